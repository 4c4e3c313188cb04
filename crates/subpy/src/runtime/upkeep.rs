//! The fuel that pays for counting all of a large heap.
//!
//! Counting visits every object, and each may be a wait for main memory. Paying for that all at
//! once would fail a call at random, so it is paid in instalments on the way to the next count.

use crate::heap::Census;
use crate::price::{COUNTED_BYTES, FREE_BYTES, FREE_OBJECTS, UPKEEP};

const INSTALMENTS: u64 = 1024;

#[derive(Default)]
pub(super) struct Upkeep {
    /// The fuel of one instalment, and the bytes requested that it covers.
    price: u64,
    bytes: u64,
    /// The instalments that are not yet due, and the fuel that is due but unpaid.
    left: u64,
    debt: u64,
}

impl Upkeep {
    /// For a count of the whole heap, with the next count `interval` bytes away.
    pub fn new(census: &Census, interval: u64) -> Upkeep {
        let total = census.objects.saturating_sub(FREE_OBJECTS) * UPKEEP
            + census.holder_size.saturating_sub(FREE_BYTES) / COUNTED_BYTES;
        let price = total / INSTALMENTS;
        let left = if price == 0 { 0 } else { INSTALMENTS };
        Upkeep { price, bytes: interval.div_ceil(INSTALMENTS), left, debt: 0 }
    }

    /// The total of bytes requested at which fuel is next due. The last is due with the count, so
    /// whatever brings that nearer pays for it.
    pub fn due_at(&self, count_at: u64) -> u64 {
        match self.left.checked_sub(1) {
            _ if self.debt > 0 => 0,
            Some(later) => count_at.saturating_sub(later * self.bytes),
            None => u64::MAX,
        }
    }

    pub fn is_owed(&self) -> bool {
        self.price > 0
    }

    /// The fuel that is due when the count is `distance` bytes away. What `fuel` does not cover
    /// stays owed, or running out would be a way to pay less.
    pub fn settle(&mut self, distance: u64, fuel: u64) -> u64 {
        let left = self.left.min(distance.div_ceil(self.bytes.max(1)));
        let owed = self.debt + (self.left - left) * self.price;
        (self.left, self.debt) = (left, owed.saturating_sub(fuel));
        owed
    }
}
