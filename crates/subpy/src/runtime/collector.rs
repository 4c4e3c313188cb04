//! When garbage is collected between the counts of memory. No script can tell.

use super::Machine;
use super::unwind::Thrown;
use crate::heap::{Census, Scope};
use crate::price::SLOT_SIZE;

/// New objects take about this many bytes before they are collected, and so stay in the CPU's cache.
const NURSERY: u64 = 192 << 10;
/// A young machine collects sooner, since growing its heap would cost more than reusing it.
const FIRST_NURSERY: u64 = 32 << 10;
/// When many survive, the next are given longer to die, up to this.
const LARGEST_NURSERY: u64 = 4 << 20;
/// The room that the text buffer may keep after a large use.
const SCRATCH_BYTES: usize = 1 << 20;

pub(super) struct Pace {
    /// The total of bytes requested from which the next safe point collects.
    pub collect_at: u64,
    /// The bytes that may yet survive before those that did are looked at again.
    room: i64,
    /// Collect at every safe point and never reuse a handle.
    pub stress: bool,
}

impl Pace {
    pub fn new(stress: bool) -> Pace {
        let mut pace = Pace { collect_at: 0, room: 0, stress };
        pace.collected(0, Scope::All, &Census::default());
        pace
    }

    fn collected(&mut self, now: u64, scope: Scope, census: &Census) {
        let (survived, overhead) = (census.size.max(0) as u64, census.overhead * SLOT_SIZE);
        let nursery = (now / 64).clamp(FIRST_NURSERY, NURSERY);
        self.room = match scope {
            Scope::Young => self.room - census.size,
            _ => (3 * (survived + overhead + nursery)) as i64,
        };
        let interval = (12 * survived).clamp(nursery, LARGEST_NURSERY).max(2 * overhead);
        self.collect_at = if self.stress { 0 } else { now + interval };
    }
}

impl Machine {
    /// Frees what is cheap to find.
    pub(super) fn collect_garbage(&mut self) {
        let Pace { room, stress, .. } = self.meter.pace;
        // The second would come upon anything that the first had freed by mistake.
        if room >= 0 || stress {
            self.collect_within(Scope::Young);
        }
        if room < 0 || stress {
            self.collect_within(Scope::Recent);
        }
    }

    /// Also gives the bytes of the variables and the stack.
    pub(super) fn collect_within(&mut self, scope: Scope) -> (Census, u64) {
        self.buffer.shrink_to(SCRATCH_BYTES.max(2 * self.buffer.len()));
        self.stack.trim();
        let mut slots = self.stack.len() as u64;
        let variables = self.registers.values().inspect(|_| slots += 1);
        let handled = self.handling.0.iter().flat_map(Thrown::holds);
        let held = self.stack.iter().chain(&self.kept).chain(&self.stand_ins.0).copied();
        let roots = held.chain(variables).chain(handled);
        if self.heap.take_young_class() || scope != Scope::Young {
            self.members.forget();
        }
        let census = self.heap.collect(roots, scope, !self.meter.pace.stress);
        self.meter.pace.collected(self.meter.requested(), scope, &census);
        (census, slots * SLOT_SIZE)
    }
}
