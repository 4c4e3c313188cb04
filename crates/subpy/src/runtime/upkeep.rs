//! The fuel that pays for counting a heap of very many objects.
//!
//! Counting visits every object, and each may be a wait for main memory. Paying for that all at
//! once would fail a call at random, so it is paid in instalments on the way to the next count.

use crate::price::{FREE_OBJECTS, UPKEEP};

const INSTALMENTS: u64 = 1024;

#[derive(Default)]
pub(super) struct Upkeep {
    /// The fuel of one instalment, and the bytes requested that it covers.
    price: u64,
    bytes: u64,
    /// The total of bytes requested that has been paid for.
    paid_to: u64,
}

impl Upkeep {
    /// For a count that found `objects` at the total `now`, with the next `interval` bytes away.
    pub fn new(objects: u64, now: u64, interval: u64) -> Upkeep {
        let price = objects.saturating_sub(FREE_OBJECTS) * UPKEEP / INSTALMENTS;
        Upkeep { price, bytes: interval.div_ceil(INSTALMENTS).max(1), paid_to: now }
    }

    /// The total at which the next instalment is due.
    pub fn due_at(&self) -> u64 {
        if self.price == 0 { u64::MAX } else { self.paid_to + self.bytes }
    }

    pub fn is_owed(&self) -> bool {
        self.price > 0
    }

    /// The fuel that is due at the total `now`. What `fuel` does not cover stays owed, or running
    /// out would be a way to pay less.
    pub fn settle(&mut self, now: u64, fuel: u64) -> u64 {
        let Some(affordable) = fuel.checked_div(self.price) else { return 0 };
        let owed = (now - self.paid_to) / self.bytes;
        self.paid_to += owed.min(affordable) * self.bytes;
        owed * self.price
    }
}
