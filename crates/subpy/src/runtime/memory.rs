//! The memory limit, and when data is counted for it.
//!
//! What a script can observe depends only on the logical sizes that it requests, never on when
//! memory is really freed. Most counts only add what is new to a tally, which is never less than
//! what is reachable. All is counted afresh when the tally nears the limit.

use std::cell::Cell;

use subpy_message::{Message, msg};

use super::collector::Pace;
use super::upkeep::Upkeep;
use super::{Machine, NEAR};
use crate::error::{ErrorKind, Raised, Result, cut};
use crate::heap::Scope;
use crate::price::SLOT_SIZE;
use crate::value::{Tag, Value};

/// Marks on the running total of bytes requested.
pub(super) struct Meter {
    limit: u64,
    requested: Cell<u64>,
    /// The next safe point from here on has one of the things below to do.
    wake_at: Cell<u64>,
    upkeep: Upkeep,
    pub pace: Pace,
    /// The next safe point from here on holds what is reachable against the limit.
    count_at: Cell<u64>,
    /// A request past this fails at once.
    fail_at: u64,
    /// The bytes of the objects that have been counted, though some may since have died.
    tally: u64,
}

impl Meter {
    pub fn new(limit: u64, stress: bool) -> Meter {
        let mut meter = Meter {
            // Handles and table positions are 32 bits.
            limit: limit.min(16 << 30),
            requested: Cell::new(0),
            wake_at: Cell::new(0),
            upkeep: Upkeep::default(),
            pace: Pace::new(stress),
            count_at: Cell::new(0),
            fail_at: 0,
            tally: 0,
        };
        meter.counted(0, Upkeep::default());
        meter.schedule();
        meter
    }

    pub fn requested(&self) -> u64 {
        self.requested.get()
    }

    /// The bytes requested from one count to the next.
    fn interval(&self) -> u64 {
        self.limit / 4
    }

    fn is_near_limit(&self, size: u64) -> bool {
        size > self.limit - self.interval()
    }

    /// After a count that has shown at least `reachable` bytes to be so.
    fn counted(&mut self, reachable: u64, upkeep: Upkeep) {
        self.count_at.set(self.requested() + self.interval());
        self.fail_at = self.requested() + (2 * self.limit).saturating_sub(reachable);
        self.upkeep = upkeep;
    }

    fn schedule(&self) {
        let count_at = self.count_at.get();
        self.wake_at.set(self.pace.collect_at.min(count_at).min(self.upkeep.due_at(count_at)));
    }
}

impl Machine {
    /// Asks for a fixed, small number of bytes.
    #[inline(always)]
    pub(crate) fn request(&self, size: u64) -> Result<()> {
        let total = self.meter.requested.get() + size;
        if total > self.meter.fail_at {
            return Err(self.refuse_request());
        }
        self.meter.requested.set(total);
        Ok(())
    }

    /// Asks for `size` bytes if that neither fails nor leaves a safe point with work to do.
    #[inline(always)]
    pub(super) fn request_unnoticed(&self, size: u64) -> bool {
        self.meter.requested.get() + size < self.meter.wake_at.get().min(self.meter.fail_at)
            && self.request(size).is_ok()
    }

    /// Fails if one thing of `size` bytes could not be had, before any of it is put together.
    #[inline(always)]
    pub(crate) fn afford(&self, size: u64) -> Result<()> {
        if size > self.meter.limit {
            Err(self.out_of_memory())
        } else if self.meter.requested.get() + size > self.meter.fail_at {
            Err(self.refuse_request())
        } else {
            Ok(())
        }
    }

    /// Asks for a number of bytes that the script chose.
    #[inline(always)]
    pub(crate) fn request_large(&self, size: u64) -> Result<()> {
        self.afford(size).map(|()| self.meter.requested.update(|total| total + size))
    }

    #[inline(always)]
    pub(crate) fn request_slots(&self, header: u64, slots: u64) -> Result<()> {
        self.request_large(slots.saturating_mul(SLOT_SIZE).saturating_add(header))
    }

    /// Brings the next count nearer, so that a script that has let go of its data recovers.
    /// Counting at once would let it have the whole heap walked for no fuel.
    #[cold]
    fn refuse_request(&self) -> Raised {
        let meter = &self.meter;
        meter.count_at.set(meter.count_at.get().saturating_sub(meter.limit / 64));
        meter.schedule();
        self.out_of_memory()
    }

    /// Slots on the stack are not requested, so whatever adds many of them calls this.
    #[inline(always)]
    pub(crate) fn check_stack(&self) -> Result<()> {
        if self.is_stack_full() { Err(self.out_of_memory()) } else { Ok(()) }
    }

    #[inline(always)]
    pub(super) fn is_stack_full(&self) -> bool {
        self.would_fill_stack(0)
    }

    #[inline(always)]
    pub(super) fn would_fill_stack(&self, more: u64) -> bool {
        self.stack.len() as u64 + more > self.meter.limit / SLOT_SIZE
    }

    #[cold]
    pub(super) fn out_of_memory(&self) -> Raised {
        let message = match self.meter.limit {
            bytes if !bytes.is_multiple_of(1 << 20) => msg!("more than {bytes} bytes of data"),
            bytes => msg!("more than {mebibytes} MiB of data", mebibytes = bytes >> 20),
        };
        let hint = msg!(
            "look for a list, dict or string that only ever grows, and drop what is no longer needed"
        );
        self.raise(ErrorKind::MemoryError, message, Some(hint))
    }

    /// Names the longest of the first globals, if it is long enough to be the cause.
    pub(super) fn memory_hint(&self) -> Option<Message> {
        let globals = self.global_names.iter().zip(0..NEAR);
        let lengths = globals.filter_map(|(name, slot)| {
            let value = self.global_at(slot).filter(|v| v.tag != Tag::Range && !v.is_str())?;
            Some((self.size(value)?, name))
        });
        let (len, name) = lengths.max().filter(|&(len, _)| len >= 1000)?;
        Some(msg!(
            "`{name}` has {len} items; if it only ever grows, drop those that are no longer needed",
            name = cut(name)
        ))
    }

    /// Whether making data now costs more than its own price.
    pub(super) fn pays_upkeep(&self) -> bool {
        self.meter.upkeep.is_owed()
    }

    /// A place where every handle in use is rooted.
    #[inline(always)]
    pub(crate) fn safe_point(&mut self) -> Result<()> {
        if self.is_due() { self.wake() } else { Ok(()) }
    }

    /// Whether the next safe point has work to do.
    #[inline(always)]
    pub(super) fn is_due(&self) -> bool {
        self.meter.requested.get() >= self.meter.wake_at.get()
    }

    /// Marks the start of an operation that is allowed to run script code. A debug build's stress
    /// collector collects here, which proves that callers root what they hold across it.
    #[inline(always)]
    pub(crate) fn may_run_script<const N: usize>(&mut self, operands: [Value; N]) {
        if cfg!(debug_assertions) && self.meter.pace.stress && !self.draft.is_attempting {
            let height = self.stack.len();
            self.stack.extend(operands);
            self.collect_garbage();
            self.stack.truncate(height);
        }
    }

    #[cold]
    fn wake(&mut self) -> Result<()> {
        let (now, fuel) = (self.meter.requested(), self.fuel_left());
        let distance = self.meter.count_at.get().saturating_sub(now);
        let owed = self.meter.upkeep.settle(distance, fuel);
        self.pay(owed)?;
        let mut reachable = 0;
        if distance == 0 {
            reachable = self.count_memory();
        } else if now >= self.meter.pace.collect_at {
            self.collect_garbage();
        }
        self.meter.schedule();
        if reachable > self.meter.limit { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// The bytes that are reachable, or 0 if they are sure to be well within the limit.
    fn count_memory(&mut self) -> u64 {
        if !self.meter.is_near_limit(self.meter.tally) {
            let (census, variables) = self.collect_within(Scope::Tally);
            self.meter.tally = self.meter.tally.strict_add_signed(census.size);
            if !self.meter.is_near_limit(self.meter.tally + variables) {
                self.meter.counted(0, Upkeep::default());
                return 0;
            }
        }
        let (census, variables) = self.collect_within(Scope::All);
        self.meter.tally = census.size as u64;
        let reachable = self.meter.tally + variables;
        self.meter.counted(reachable, Upkeep::new(&census, self.meter.interval()));
        reachable
    }
}
