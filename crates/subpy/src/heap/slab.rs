//! Storage for the objects of one kind, with a bit each for "in use".

use std::ops::{Index, IndexMut};

pub(super) trait Object: Default {
    /// The first so many free slots keep small buffers, which spares most allocations a `malloc`.
    const SPARE_BUFFERS: usize = 1 << 15;

    /// Empties a dead object. If `spare`, it may hold on to a small buffer for the slot's next use.
    fn release(&mut self, _spare: bool) {
        *self = Self::default();
    }
}

/// Slots are handed out a word of `used` at a time.
#[derive(Clone, Default)]
pub(super) struct Slab<T> {
    slots: Vec<T>,
    used: Vec<u64>,
    /// For each word of `used`, whether its free slots may have kept buffers.
    has_spares: Vec<bool>,
    /// The slots not yet handed out of the word that starts at `base`, which is all set in `used`.
    free: u64,
    base: u32,
    /// The words that have free slots, the next to be claimed last.
    open: Vec<u32>,
    /// The words claimed since the last sweep, which hold all the young objects.
    claimed: Vec<u32>,
    /// The end of the words claimed since all were last swept.
    busy_words: usize,
}

impl<T: Object> Slab<T> {
    /// The handle of an empty object.
    #[inline(always)]
    pub fn claim(&mut self) -> u32 {
        if self.free == 0 {
            self.claim_word();
        }
        let bit = self.free.trailing_zeros();
        self.free &= self.free - 1;
        self.base + bit
    }

    /// Takes back the handle that was claimed last, whose object is empty again.
    #[inline(always)]
    pub fn unclaim(&mut self, handle: u32) {
        debug_assert_eq!(handle / 64 * 64, self.base, "another handle has been claimed since");
        self.free |= 1 << (handle % 64);
    }

    #[inline]
    pub fn add(&mut self, object: T) -> u32 {
        let handle = self.claim();
        self[handle] = object;
        handle
    }

    #[cold]
    fn claim_word(&mut self) {
        let word = self.open.pop().unwrap_or_else(|| {
            self.resize(self.words() + 1);
            self.words() as u32 - 1
        });
        self.claimed.push(word);
        self.busy_words = self.busy_words.max(word as usize + 1);
        self.free = !std::mem::replace(&mut self.used[word as usize], u64::MAX);
        self.base = word * 64;
    }

    fn resize(&mut self, words: usize) {
        self.used.resize(words, 0);
        self.has_spares.resize(words, false);
        self.slots.resize_with(words * 64, T::default);
    }

    /// Frees what has no bit in `reached`: anywhere, or else among the young. Without `reuse`, no
    /// handle is ever given out again, so that a stale one is caught.
    pub fn sweep(&mut self, reached: &[u64], is_whole: bool, reuse: bool) {
        let mut words = std::mem::take(&mut self.claimed);
        if is_whole {
            self.open.clear();
            words.clear();
            words.extend(0..self.words() as u32);
        }
        let mut free = 0;
        for &word in &words {
            let (used, reached) = (&mut self.used[word as usize], reached[word as usize]);
            assert!(reuse || reached & !*used == 0, "a reachable object was freed");
            let unclaimed = if word * 64 == self.base { self.free } else { 0 };
            let mut dead = *used & !reached & !unclaimed;
            *used = reached | if reuse { 0 } else { unclaimed };
            free += reached.count_zeros() as usize;
            let spare = free <= T::SPARE_BUFFERS;
            if std::mem::replace(&mut self.has_spares[word as usize], spare) && !spare {
                dead = !reached;
            }
            let slots = &mut self.slots[word as usize * 64..][..64];
            while dead != 0 {
                slots[dead.trailing_zeros() as usize % 64].release(spare);
                dead &= dead - 1;
            }
        }
        if reuse {
            if is_whole {
                self.shrink();
                words.truncate(self.words());
            }
            self.open.extend(words.iter().rev().filter(|&&at| reached[at as usize] != u64::MAX));
            self.free = 0;
        }
        words.clear();
        words.extend((self.free != 0).then_some(self.base / 64));
        self.claimed = words;
    }

    fn shrink(&mut self) {
        let live_words = self.used.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
        let needed = live_words.max(std::mem::take(&mut self.busy_words));
        if self.words() > 2 * needed {
            self.resize(needed);
            self.slots.shrink_to_fit();
        }
    }
}

impl<T> Slab<T> {
    pub fn words(&self) -> usize {
        self.used.len()
    }

    /// Reads a little of each of many objects in the order of their slots, which brings them into
    /// the cache far quicker than following handles in whatever order a script has linked them.
    pub fn warm(&self, read: impl Fn(&T) -> u64) {
        if self.slots.len() > 1 << 14 {
            std::hint::black_box(self.slots.iter().map(read).fold(0, u64::wrapping_add));
        }
    }

    #[inline(always)]
    pub fn two_mut(&mut self, handles: [u32; 2]) -> [&mut T; 2] {
        debug_assert!(
            handles.iter().all(|&handle| self.is_used(handle)),
            "a handle was not rooted"
        );
        self.slots.get_disjoint_mut(handles.map(|handle| handle as usize)).expect("they differ")
    }

    fn is_used(&self, handle: u32) -> bool {
        self.used[handle as usize / 64] >> (handle % 64) & 1 == 1
    }
}

impl<T> Index<u32> for Slab<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, handle: u32) -> &T {
        debug_assert!(self.is_used(handle), "a handle was not rooted");
        &self.slots[handle as usize]
    }
}

impl<T> IndexMut<u32> for Slab<T> {
    #[inline(always)]
    fn index_mut(&mut self, handle: u32) -> &mut T {
        debug_assert!(self.is_used(handle), "a handle was not rooted");
        &mut self.slots[handle as usize]
    }
}
