//! A formula as a node or a statement runs it, before it turns to the general nodes.

use std::sync::OnceLock;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::Machine;
use crate::value::Value;

/// A part of a specialised formula. It gives nothing if it misses.
pub(crate) type Quick = Box<dyn Fn(&mut Machine) -> Option<Value> + Send + Sync>;

/// What takes the runs that a formula's first version does not serve.
pub(crate) trait Learner: Send + Sync {
    fn run(&self, m: &mut Machine, hot: &Hot) -> Option<Value>;
}

pub(crate) struct Hot {
    pub first: OnceLock<Quick>,
    /// The learner has nothing more to offer.
    pub is_closed: AtomicBool,
    learner: Box<dyn Learner>,
}

impl Hot {
    pub fn new(learner: impl Learner + 'static) -> Hot {
        Hot { first: OnceLock::new(), is_closed: false.into(), learner: Box::new(learner) }
    }

    /// The result, paid for. With `None` nothing has happened.
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Option<Value> {
        if let Some(first) = self.first.get()
            && let Some(result) = m.run_version(first)
        {
            return Some(result);
        }
        if self.is_closed.load(Relaxed) { None } else { self.learn(m) }
    }

    #[cold]
    #[inline(never)]
    fn learn(&self, m: &mut Machine) -> Option<Value> {
        self.learner.run(m, self)
    }
}

impl Machine {
    #[inline(always)]
    pub(crate) fn run_version(&mut self, version: &Quick) -> Option<Value> {
        let fuel = self.fuel_left();
        version(self).or_else(|| {
            self.abandon(fuel);
            None
        })
    }
}
