//! Rows, deques and cells, as the collector sees them.

use std::collections::VecDeque;

use super::barrier::Holder;
use super::slab::Object;
use crate::price::{CELL_SIZE, DEQUE_SIZE, OBJECT_SIZE, SLOT_SIZE};
use crate::value::Value;

/// The most items in a buffer that a dead row keeps.
pub(super) const SPARE_ITEMS: usize = 16;

/// Memory is counted by length, so a survivor may not keep much more room than that.
#[inline]
fn is_roomy(len: usize, capacity: usize) -> bool {
    capacity > 2 * len + 4
}

#[inline]
pub(super) fn trim<T>(items: &mut Vec<T>) {
    if is_roomy(items.len(), items.capacity()) {
        items.shrink_to(items.len() + items.len() / 2);
    }
}

/// Visits at least those that are in the heap. A run of numbers is passed over in one step.
#[inline(always)]
fn visit_objects(items: &[Value], mut visit: impl FnMut(Value)) {
    let (runs, rest) = items.as_chunks::<4>();
    for run in runs {
        if run.iter().fold(false, |any, item| any | item.in_heap()) {
            run.iter().for_each(|&item| visit(item));
        }
    }
    rest.iter().for_each(|&item| visit(item));
}

impl Object for Vec<Value> {
    #[inline]
    fn release(&mut self, spare: bool) {
        if spare && self.capacity() <= SPARE_ITEMS { self.clear() } else { *self = Vec::new() }
    }
}

impl Holder for Vec<Value> {
    #[inline(always)]
    fn size(&self) -> u64 {
        OBJECT_SIZE + self.len() as u64 * SLOT_SIZE
    }

    #[inline(always)]
    fn holds(&self, visit: impl FnMut(Value)) {
        visit_objects(self, visit);
    }

    fn places(&self) -> usize {
        self.len()
    }

    fn holds_in(&self, place: u32, visit: impl FnMut(Value)) {
        self.get(place as usize).copied().into_iter().for_each(visit);
    }

    #[inline(always)]
    fn trim(&mut self, is_tight: bool) {
        if is_tight { self.shrink_to_fit() } else { trim(self) }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Deque {
    pub items: VecDeque<Value>,
    pub maxlen: Option<u64>,
    /// Changes whenever an item comes, goes or moves.
    pub version: u32,
    /// The place of the first item, which falls as items come on the left.
    pub(super) first_place: u32,
}

impl Deque {
    #[inline(always)]
    pub fn changed(&mut self) -> &mut Deque {
        self.version = self.version.wrapping_add(1);
        self
    }
}

impl Object for Deque {}

impl Holder for Deque {
    fn size(&self) -> u64 {
        DEQUE_SIZE + self.items.len() as u64 * SLOT_SIZE
    }

    fn holds(&self, mut visit: impl FnMut(Value)) {
        let halves: [&[Value]; 2] = self.items.as_slices().into();
        halves.into_iter().for_each(|half| visit_objects(half, &mut visit));
    }

    fn places(&self) -> usize {
        self.items.len()
    }

    fn place(&self, at: usize) -> u32 {
        self.first_place.wrapping_add(at as u32)
    }

    fn holds_in(&self, place: u32, visit: impl FnMut(Value)) {
        self.items
            .get(place.wrapping_sub(self.first_place) as usize)
            .copied()
            .into_iter()
            .for_each(visit);
    }

    fn trim(&mut self, is_tight: bool) {
        if is_tight || is_roomy(self.items.len(), self.items.capacity()) {
            self.items.shrink_to_fit();
        }
    }
}

/// A cell.
impl Object for Value {}

impl Holder for Value {
    fn size(&self) -> u64 {
        CELL_SIZE
    }

    fn holds(&self, mut visit: impl FnMut(Value)) {
        visit(*self);
    }
}
