//! Storage for the objects of one kind, with a bit each for "in use" and "reached".

use std::ops::{Index, IndexMut};

pub(super) trait Object: Default {
    /// The first so many free slots keep small buffers, which spares most allocations a `malloc`.
    const SPARE_BUFFERS: usize = 1 << 15;

    /// Empties a dead object. If `spare`, it may hold on to a small buffer for the slot's next use.
    fn release(&mut self, _spare: bool) {
        *self = Self::default();
    }
}

#[derive(Clone, Default)]
pub(super) struct Slab<T> {
    slots: Vec<T>,
    used: Vec<u64>,
    reached: Vec<u64>,
    /// The slots not yet handed out of the word before `next_word`, which is all set in `used`.
    free: u64,
    next_word: usize,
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
        (self.next_word as u32 - 1) * 64 + bit
    }

    #[inline]
    pub fn add(&mut self, object: T) -> u32 {
        let handle = self.claim();
        self[handle] = object;
        handle
    }

    #[cold]
    fn claim_word(&mut self) {
        while self.used.get(self.next_word) == Some(&u64::MAX) {
            self.next_word += 1;
        }
        if self.next_word == self.used.len() {
            self.resize(self.next_word + 1);
        }
        self.free = !std::mem::replace(&mut self.used[self.next_word], u64::MAX);
        self.next_word += 1;
    }

    fn resize(&mut self, words: usize) {
        self.used.resize(words, 0);
        self.reached.resize(words, 0);
        self.slots.resize_with(words * 64, T::default);
    }

    /// Notes that an object is reachable, and tells whether that is news.
    #[inline]
    pub fn reach(&mut self, handle: u32) -> bool {
        let (word, bit) = (&mut self.reached[handle as usize / 64], 1 << (handle % 64));
        let news = *word & bit == 0;
        *word |= bit;
        news
    }

    /// Frees what was not reached, and returns the number of slots. Without `reuse`, no handle is
    /// ever given out again, so that a stale one is caught.
    pub fn sweep(&mut self, reuse: bool) -> u64 {
        let mut free = 0;
        for (word, (used, reached)) in self.used.iter_mut().zip(&mut self.reached).enumerate() {
            let unclaimed = if word + 1 == self.next_word { self.free } else { 0 };
            let mut dead = *used & !*reached & !unclaimed;
            free += reached.count_zeros() as usize;
            while dead != 0 {
                self.slots[word * 64 + dead.trailing_zeros() as usize]
                    .release(free <= T::SPARE_BUFFERS);
                dead &= dead - 1;
            }
            *used = std::mem::take(reached) | if reuse { 0 } else { unclaimed };
        }
        if reuse {
            let live_words =
                self.used.iter().rposition(|&word| word != 0).map_or(0, |last| last + 1);
            let needed = live_words.max(self.next_word);
            if self.used.len() > 2 * needed {
                self.resize(needed);
                self.slots.shrink_to_fit();
            }
            (self.free, self.next_word) = (0, 0);
        }
        self.slots.len() as u64
    }
}

impl<T> Slab<T> {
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
