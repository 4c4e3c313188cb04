//! The specialised versions of a formula, as a node or a statement runs them without a call of its own.

use std::sync::OnceLock;
use std::sync::atomic::AtomicU8;
use std::sync::atomic::Ordering::Relaxed;

use super::Machine;
use crate::value::Value;

/// A part of a specialised formula. It may [miss](Machine::miss).
pub(crate) type Quick = Box<dyn Fn(&mut Machine) -> Value + Send + Sync>;

pub(crate) struct Versions {
    /// The last is never set, and stands for none.
    all: [OnceLock<Quick>; Versions::MOST + 1],
    current: AtomicU8,
}

impl Default for Versions {
    fn default() -> Versions {
        Versions { all: Default::default(), current: AtomicU8::new(Versions::MOST as u8) }
    }
}

impl Versions {
    pub const MOST: usize = 3;

    /// The result, paid for. With `None` nothing has happened.
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Option<Value> {
        m.run_version(self.all[usize::from(self.current.load(Relaxed)) % self.all.len()].get()?)
    }

    pub fn count(&self) -> usize {
        self.all.iter().map_while(OnceLock::get).count()
    }

    pub fn last(&self) -> Option<&Quick> {
        self.all[self.count().checked_sub(1)?].get()
    }

    /// There must be fewer than the most.
    pub fn add(&self, version: Quick) {
        self.all[..Versions::MOST][self.count()].get_or_init(|| version);
    }

    /// Lets the last one run from now on, or none.
    pub fn switch(&self, is_on: bool) {
        let last = self.count().checked_sub(1).filter(|_| is_on);
        self.current.store(last.unwrap_or(Versions::MOST) as u8, Relaxed);
    }
}

impl Machine {
    #[inline(always)]
    pub(crate) fn run_version(&mut self, version: &Quick) -> Option<Value> {
        let fuel = self.fuel_left();
        let result = version(self);
        if self.has_missed() {
            self.abandon(fuel);
            return None;
        }
        Some(result)
    }
}
