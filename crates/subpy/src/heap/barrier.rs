//! The write barrier: objects that hold others, and what has changed in those that a collection
//! passes over.
//!
//! The places of a large object that change are listed, until there are so many that reading all
//! of it costs little more. So a collection's work is bounded by the stores that were paid for.

use std::ops::{Index, Range};

use super::slab::{Object, Slab};
use crate::value::Value;

/// What an object has survived, which decides the collections that pass over it.
#[derive(Clone, Copy)]
pub(super) enum Age {
    /// Any collection.
    Old,
    /// One that counts memory.
    Counted,
}

/// Any place in an object.
pub(super) const ANYWHERE: Range<usize> = 0..usize::MAX;

/// An object with no more places than this is read whole after any change.
const FEW_PLACES: usize = 32;
/// The room that a list of changes may keep after a large use.
const SPARE_NOTES: usize = 1 << 15;
const UNCHANGED: u32 = u32::MAX;

pub(super) trait Holder: Object {
    /// In the bytes of `price::SIZES`.
    fn size(&self) -> u64;

    fn holds(&self, visit: impl FnMut(Value));

    /// The number of its places. One with none is always read whole.
    fn places(&self) -> usize {
        0
    }

    /// A name for the place at a position, which stays with an item that only shifts.
    fn place(&self, at: usize) -> u32 {
        at as u32
    }

    /// Visits what is in a place, if there still is such a place.
    fn holds_in(&self, _place: u32, visit: impl FnMut(Value)) {
        self.holds(visit);
    }

    /// Gives back room, since memory is counted by length. If `is_tight`, it keeps none to grow.
    fn trim(&mut self, _is_tight: bool) {}
}

#[derive(Clone, Default)]
pub(super) struct Watched<T> {
    pub object: T,
    /// For each `Age`: `UNCHANGED`, or how many more places may be listed. It is 0 if the object
    /// is younger or has to be read whole, so that nothing more is to be noted.
    watch: [u32; 2],
}

impl<T: Object> Object for Watched<T> {
    const SPARE_BUFFERS: usize = T::SPARE_BUFFERS;

    #[inline(always)]
    fn release(&mut self, spare: bool) {
        self.watch = [0; 2];
        self.object.release(spare);
    }
}

/// What has happened to the objects of one `Age` since they were last read.
#[derive(Clone, Default)]
struct Changes {
    /// Each handle, with the size that the object had.
    holders: Vec<(u32, u64)>,
    /// Each handle, with one of its places.
    places: Vec<(u32, u32)>,
}

#[derive(Clone, Default)]
struct Log {
    changes: [Changes; 2],
    /// Places are listed even for small objects, which puts each caller's word to the test.
    is_exacting: bool,
}

impl Log {
    #[cold]
    #[inline(never)]
    fn note<T: Holder>(&mut self, slot: &mut Watched<T>, handle: u32, places: Range<usize>) {
        for (watch, changes) in slot.watch.iter_mut().zip(&mut self.changes) {
            if *watch == UNCHANGED {
                changes.holders.push((handle, slot.object.size()));
                *watch = match slot.object.places() {
                    _ if self.is_exacting => 1 << 12,
                    ..=FEW_PLACES => 0,
                    many => (many / 4) as u32,
                };
            }
            *watch = (*watch as usize).saturating_sub(places.len()) as u32;
            if *watch != 0 {
                places.clone().for_each(|at| changes.places.push((handle, slot.object.place(at))));
            }
        }
    }
}

/// The objects of one kind that hold others. All changes to them pass through it.
#[derive(Clone, Default)]
pub(super) struct Holders<T> {
    slab: Slab<Watched<T>>,
    log: Log,
}

impl<T: Holder> Holders<T> {
    /// The handle of an empty object, and itself.
    #[inline(always)]
    pub fn claim(&mut self) -> (u32, &mut T) {
        let handle = self.slab.claim();
        (handle, &mut self.slab[handle].object)
    }

    /// Takes back the handle that was claimed last, and gives its object to be emptied.
    #[inline(always)]
    pub fn unclaim(&mut self, handle: u32) -> &mut T {
        self.slab.unclaim(handle);
        &mut self.slab[handle].object
    }

    #[inline]
    pub fn add(&mut self, object: T) -> u32 {
        self.slab.add(Watched { object, watch: [0; 2] })
    }

    /// For a change to its size, and one that puts objects only at the positions that `places`
    /// gives.
    #[inline(always)]
    pub fn change(&mut self, handle: u32, places: impl FnOnce(&T) -> Range<usize>) -> &mut T {
        let slot = &mut self.slab[handle];
        if slot.watch != [0; 2] {
            let places = places(&slot.object);
            if !places.is_empty() || slot.watch[Age::Old as usize] == UNCHANGED {
                self.log.note(slot, handle, places);
            }
        }
        &mut slot.object
    }

    /// For putting `value` at a position, with no change of size.
    #[inline(always)]
    pub fn store(&mut self, handle: u32, at: usize, value: Value) -> &mut T {
        let slot = &mut self.slab[handle];
        if value.in_heap() && slot.watch != [0; 2] {
            self.log.note(slot, handle, at..at.saturating_add(1));
        }
        &mut slot.object
    }

    /// For a change that leaves its size, and each object that it holds in its place.
    #[inline(always)]
    pub fn quietly(&mut self, handle: u32) -> &mut T {
        &mut self.slab[handle].object
    }

    /// An object made since the last collection, to be filled from another.
    #[inline(always)]
    pub fn new_and_source(&mut self, new: u32, source: u32) -> (&mut T, &T) {
        let [new, source] = self.slab.two_mut([new, source]);
        debug_assert_eq!(new.watch, [0; 2]);
        (&mut new.object, &source.object)
    }

    pub fn slab(&self) -> &Slab<Watched<T>> {
        &self.slab
    }

    /// Starts to watch an object that has reached an age.
    #[inline(always)]
    pub fn promote(&mut self, handle: u32, age: Age) -> &mut T {
        let slot = &mut self.slab[handle];
        slot.watch[..=age as usize].fill(UNCHANGED);
        &mut slot.object
    }

    /// Visits all that may be new in the objects of an age, and gives the bytes that they have
    /// gained.
    pub fn revisit(&self, age: Age, mut visit: impl FnMut(Value)) -> i64 {
        let Changes { holders, places } = &self.log.changes[age as usize];
        let is_whole = |handle: u32| self.slab[handle].watch[age as usize] == 0;
        for &(handle, place) in places.iter().filter(|&&(handle, _)| !is_whole(handle)) {
            self[handle].holds_in(place, &mut visit);
        }
        let mut growth = 0;
        for &(handle, size) in holders {
            if is_whole(handle) {
                self[handle].holds(&mut visit);
            }
            growth += self[handle].size() as i64 - size as i64;
        }
        growth
    }

    /// Forgets the changes to the objects of an age, now that all they hold is as old.
    pub fn settle(&mut self, age: Age) {
        let Changes { holders, places } = &mut self.log.changes[age as usize];
        for (handle, _) in holders.drain(..) {
            let slot = &mut self.slab[handle];
            slot.watch[age as usize] = UNCHANGED;
            if matches!(age, Age::Counted) {
                slot.object.trim(false);
            }
        }
        places.clear();
        holders.shrink_to(SPARE_NOTES);
        places.shrink_to(SPARE_NOTES);
    }

    /// [`Slab::sweep`]
    pub fn sweep(&mut self, reached: &[u64], is_whole: bool, reuse: bool) {
        self.log.is_exacting = !reuse;
        self.slab.sweep(reached, is_whole, reuse);
    }
}

impl Holders<Vec<Value>> {
    #[inline(always)]
    pub fn swap(&mut self, handle: u32, a: usize, b: usize) {
        let slot = &mut self.slab[handle];
        let (x, y) = (slot.object[a].fieldwise(), slot.object[b].fieldwise());
        (slot.object[a], slot.object[b]) = (y, x);
        if slot.watch != [0; 2] && (x.in_heap() || y.in_heap()) {
            self.log.note(slot, handle, a..a + 1);
            self.log.note(slot, handle, b..b + 1);
        }
    }
}

impl<T> Index<u32> for Holders<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: u32) -> &T {
        &self.slab[handle].object
    }
}
