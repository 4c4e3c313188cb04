//! Working out a formula on trial.
//!
//! A formula has no effect but on fuel and memory, so it needs no errors and roots nothing. Where
//! anything is not as it expects, it misses: it gives up with no value. Its caller then
//! puts the fuel back, and lets the general nodes do the work or raise the error.

use super::Machine;
use crate::error::Result;
use crate::value::{Tag, Value};

#[derive(Default)]
pub(super) struct Draft {
    /// The memory that it will request if it does not miss.
    bytes: u64,
    /// Only a debug build keeps this, for the stress collector.
    pub is_attempting: bool,
}

impl Machine {
    /// Undoes a formula that began with so much fuel left.
    #[inline(always)]
    pub(crate) fn abandon(&mut self, fuel: u64) {
        self.draft.bytes = 0;
        self.set_fuel_left(fuel);
    }

    /// Pays, or else misses.
    #[inline(always)]
    pub(crate) fn charge(&mut self, price: u64) -> Option<()> {
        self.fuel_left().checked_sub(price).map(|left| self.set_fuel_left(left))
    }

    #[inline(always)]
    pub(crate) fn owe_memory(&mut self, bytes: u64) {
        self.draft.bytes += bytes;
    }

    /// A row whose memory is owed.
    #[inline(always)]
    pub(crate) fn draft_row(&mut self, tag: Tag, extra: u32, items: &[Value]) -> Value {
        self.heap.add_row(tag, extra, items)
    }

    /// Ends a formula that stands for calls of this weight, by requesting what it owes. It misses
    /// if a limit or a safe point might have had something to say on the way.
    #[inline(always)]
    pub(crate) fn settle(&mut self, weight: u32, bytes: u64) -> Option<()> {
        let bytes = bytes + std::mem::take(&mut self.draft.bytes);
        (self.has_room_for(weight) && self.request_unnoticed(bytes)).then_some(())
    }

    /// Does `work`, which runs no script code and requests no memory, and drops any error.
    #[inline(always)]
    pub(crate) fn attempt<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Option<T> {
        self.note_attempt(true);
        let result = work(self).inspect_err(|_| self.drop_rising()).ok();
        self.note_attempt(false);
        result
    }

    #[inline(always)]
    fn note_attempt(&mut self, is_attempting: bool) {
        if cfg!(debug_assertions) {
            self.draft.is_attempting = is_attempting;
        }
    }

    #[cold]
    #[inline(never)]
    fn drop_rising(&mut self) {
        self.take_rising(|_| true);
    }
}
