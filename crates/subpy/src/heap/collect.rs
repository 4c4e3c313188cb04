//! The memory limit, and the mark-and-sweep collector that counts for it.
//!
//! What a script can observe depends only on the logical sizes that it requests, never on when
//! memory is really freed.

use std::cell::Cell;
use std::mem::take;

use super::Heap;
use super::mark::Marker;
use super::upkeep::Upkeep;
use crate::error::Raised;
use crate::price::*;
use crate::value::Value;
use crate::{ErrorKind, Machine, Result};

/// Garbage is collected at least this seldom, which is often enough to stay in the CPU's cache.
const LEAST_INTERVAL: u64 = 192 << 10;
/// A young machine collects sooner, since growing its heap would cost more than reusing it.
const FIRST_INTERVAL: u64 = 16 << 10;
/// The room that the text buffer and the stack may keep after a large use.
const SCRATCH_BYTES: usize = 1 << 20;

/// Marks on the running total of bytes requested.
pub(crate) struct Meter {
    pub limit: u64,
    requested: Cell<u64>,
    /// The next safe point from here on has one of the things below to do.
    wake_at: Cell<u64>,
    pub(super) upkeep: Upkeep,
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
    /// Safe points do nothing for now.
    paused: bool,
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
            paused: false,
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

    #[cold]
    pub(crate) fn out_of_memory(&self) -> Raised {
        let limit = self.meter.limit;
        let limit = if limit.is_multiple_of(1 << 20) {
            format!("{} MiB", limit >> 20)
        } else {
            format!("{limit} bytes")
        };
        let hint = "look for a list, dict or string that only ever grows, and drop what is no \
            longer needed";
        self.raise(
            ErrorKind::MemoryError,
            format_args!("more than {limit} of data"),
            Some(hint.into()),
        )
    }

    /// A place where every handle in use is rooted.
    #[inline(always)]
    pub(crate) fn safe_point(&mut self) -> Result<()> {
        if self.meter.requested.get() >= self.meter.wake_at.get() {
            self.collect_garbage()
        } else {
            Ok(())
        }
    }

    /// Does `work` with no collection, for the few operators that iterate or call. Nodes that hold
    /// a handle across a plain operator then need not root it.
    pub(crate) fn without_collecting<T>(
        &mut self,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        let was_paused = std::mem::replace(&mut self.meter.paused, true);
        let result = self.scoped(work);
        self.meter.paused = was_paused;
        result
    }

    #[cold]
    fn collect_garbage(&mut self) -> Result<()> {
        if self.meter.paused {
            return Ok(());
        }
        self.pay_upkeep(self.meter.requested.get())?;
        if !self.meter.schedule() {
            return Ok(());
        }
        self.buffer.shrink_to(SCRATCH_BYTES.max(2 * self.buffer.len()));
        self.stack.shrink_to((SCRATCH_BYTES / size_of::<Value>()).max(2 * self.stack.len()));
        self.heap.seqs.warm(|items| items.first().map_or(0, |item| item.bits));
        let (literals, is_tight) = (take(&mut self.heap.literals), self.meter.is_crowded);
        let mut marker = Marker::new(&mut self.heap, is_tight);
        for roots in [&self.stack, &self.kept, &literals] {
            roots.iter().for_each(|&root| marker.reach(root));
        }
        let variables = self.registers.values().map(|root| marker.reach(root)).count();
        let (size, objects) = marker.finish();
        let reachable = size + (variables + self.stack.len()) as u64 * SLOT_SIZE;
        self.heap.literals = literals;
        let slots = self.heap.sweep(!self.meter.stress);

        let counts = self.meter.requested.get() >= self.meter.count_at.get();
        if counts {
            self.meter.counted(reachable, objects);
        }
        self.meter.collected(2 * reachable + slots);
        if counts && reachable > self.meter.limit { Err(self.out_of_memory()) } else { Ok(()) }
    }
}

impl Heap {
    fn sweep(&mut self, reuse: bool) -> u64 {
        self.seqs.sweep(reuse)
            + self.strs.sweep(reuse)
            + self.tables.sweep(reuse)
            + self.deques.sweep(reuse)
            + self.cells.sweep(reuse)
            + self.iters.sweep(reuse)
            + self.foreign.sweep(reuse)
    }
}
