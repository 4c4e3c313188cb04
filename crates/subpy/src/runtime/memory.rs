//! The memory limit, and when garbage is collected and counted for it.
//!
//! What a script can observe depends only on the logical sizes that it requests, never on when
//! memory is really freed.

use std::cell::Cell;

use subpy_message::{Message, msg};

use super::unwind::Thrown;
use super::upkeep::Upkeep;
use super::{Machine, NEAR};
use crate::error::{ErrorKind, Raised, Result, cut};
use crate::heap::Census;
use crate::price::SLOT_SIZE;
use crate::value::{Tag, Value};

/// Garbage is collected at least this seldom, which is often enough to stay in the CPU's cache.
const LEAST_INTERVAL: u64 = 192 << 10;
/// A young machine collects sooner, since growing its heap would cost more than reusing it.
const FIRST_INTERVAL: u64 = 16 << 10;
/// The room that the text buffer may keep after a large use.
const SCRATCH_BYTES: usize = 1 << 20;

/// Marks on the running total of bytes requested.
pub(super) struct Meter {
    limit: u64,
    requested: Cell<u64>,
    /// The next safe point from here on has one of the things below to do.
    wake_at: Cell<u64>,
    upkeep: Upkeep,
    /// The next safe point from here on collects.
    collect_at: u64,
    /// The next safe point from here on also holds what is reachable against the limit.
    count_at: Cell<u64>,
    /// A request past this fails at once.
    fail_at: u64,
    /// The last count found over half of the limit, so survivors keep no room to grow.
    is_crowded: bool,
    /// Collect at every safe point and never reuse a handle.
    stress: bool,
}

impl Meter {
    pub fn new(limit: u64, stress: bool) -> Meter {
        let mut meter = Meter {
            // Handles and table positions are 32 bits.
            limit: limit.min(16 << 30),
            requested: Cell::new(0),
            wake_at: Cell::new(0),
            upkeep: Upkeep::default(),
            collect_at: 0,
            count_at: Cell::new(0),
            fail_at: 0,
            is_crowded: false,
            stress,
        };
        meter.counted(0, 0);
        meter.collected(0);
        meter
    }

    fn counted(&mut self, reachable: u64, objects: u64) {
        let now = self.requested.get();
        self.count_at.set(now + self.limit / 4);
        self.fail_at = now + (2 * self.limit).saturating_sub(reachable);
        self.upkeep = Upkeep::new(objects, now, self.limit / 4);
        self.is_crowded = reachable > self.limit / 2;
    }

    fn collected(&mut self, work: u64) {
        let least = (self.requested.get() / 64).clamp(FIRST_INTERVAL, LEAST_INTERVAL);
        let due = self.requested.get() + work.max(least);
        self.collect_at = if self.stress { 0 } else { due };
        self.schedule();
    }

    /// Sets `wake_at`, and tells whether a collection is due already.
    fn schedule(&self) -> bool {
        let collect_at = self.collect_at.min(self.count_at.get());
        self.wake_at.set(collect_at.min(self.upkeep.due_at()));
        self.requested.get() >= collect_at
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
        self.stack.len() as u64 > self.meter.limit / SLOT_SIZE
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
        if cfg!(debug_assertions) && self.meter.stress {
            let height = self.stack.len();
            self.stack.extend(operands);
            self.collect_garbage();
            self.stack.truncate(height);
        }
    }

    #[cold]
    fn wake(&mut self) -> Result<()> {
        let (now, fuel) = (self.meter.requested.get(), self.fuel_left());
        let owed = self.meter.upkeep.settle(now, fuel);
        self.pay(owed)?;
        if !self.meter.schedule() {
            return Ok(());
        }
        self.buffer.shrink_to(SCRATCH_BYTES.max(2 * self.buffer.len()));
        self.stack.trim();
        let Census { size, objects, slots } = self.collect_garbage();
        let counts = now >= self.meter.count_at.get();
        if counts {
            self.meter.counted(size, objects);
        }
        self.meter.collected(2 * size + slots);
        if counts && size > self.meter.limit { Err(self.out_of_memory()) } else { Ok(()) }
    }

    /// The size that it gives includes the variables and the stack.
    fn collect_garbage(&mut self) -> Census {
        let mut slots = self.stack.len() as u64;
        let variables = self.registers.values().inspect(|_| slots += 1);
        let handled = self.handling.0.iter().flat_map(Thrown::holds);
        let held = self.stack.iter().chain(&self.kept).chain(&self.stand_ins.0).copied();
        let roots = held.chain(variables).chain(handled);
        self.members.forget();
        let census = self.heap.collect(roots, self.meter.is_crowded, !self.meter.stress);
        Census { size: census.size + slots * SLOT_SIZE, ..census }
    }
}
