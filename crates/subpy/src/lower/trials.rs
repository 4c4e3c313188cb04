//! When a formula is specialised, and which of its drafts become its versions.
//!
//! All of a program's machines share it, on any thread. Whichever version runs, or none, the result
//! is the same, so it does not matter who learns what first.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU32};
use std::sync::{Arc, Mutex, OnceLock};

use super::terms;
use crate::optimise::{Body, Formula, Optimisation, Seen, specialise};
use crate::runtime::{Hot, Learner, Quick};
use crate::{Machine, Value};

/// The runs that no version serves before the first trial. Each later one waits four times as long.
const FIRST_WAIT: u32 = 24;
const LAST_WAIT: u32 = 1 << 16;
/// The runs of a trial, and how many of them may specialise.
const TRIAL_RUNS: u8 = 32;
const TRIAL_DRAFTS: u8 = 4;
/// Specialising costs no fuel, so a program gets only so much of it, in parts of terms.
const MOST_WORK: isize = 200_000;

/// What the formulas of one program share.
pub(super) struct Workshop {
    /// By their codes, once all are lowered.
    pub bodies: OnceLock<Vec<Option<Box<Body>>>>,
    is_eager: bool,
    work: AtomicIsize,
    /// The parts that versions may still keep.
    room: AtomicIsize,
}

impl Workshop {
    pub fn new(optimisation: Optimisation, room: usize) -> Workshop {
        let (work, room) = (MOST_WORK.into(), (room as isize).into());
        let is_eager = optimisation == Optimisation::Eager;
        Workshop { bodies: OnceLock::new(), is_eager, work, room }
    }
}

pub(super) struct Trials {
    formula: Formula,
    workshop: Arc<Workshop>,
    /// For what the first has turned out to miss.
    second: OnceLock<Quick>,
    /// The runs that no version has served, and at how many the next trial is.
    misses: AtomicU32,
    trial_at: AtomicU32,
    trial: Mutex<Option<Box<Trial>>>,
}

#[derive(Default)]
struct Trial {
    /// It is kept for the next trial.
    seen: Seen,
    /// With its number of parts.
    draft: Option<(Quick, usize)>,
    drafts: u8,
    runs: u8,
    hits: u8,
}

impl Learner for Trials {
    fn run(&self, m: &mut Machine, hot: &Hot) -> Option<Value> {
        if let Some(second) = self.second.get() {
            return m.run_version(second);
        }
        let misses = self.misses.load(Relaxed);
        self.misses.store(misses.saturating_add(1), Relaxed);
        if misses < self.trial_at.load(Relaxed) { None } else { self.try_out(m, hot) }
    }
}

impl Trials {
    pub fn new(formula: Formula, workshop: &Arc<Workshop>) -> Trials {
        let trial_at = AtomicU32::new(if workshop.is_eager { 0 } else { FIRST_WAIT });
        let (second, misses, trial) = Default::default();
        Trials { formula, workshop: workshop.clone(), second, misses, trial_at, trial }
    }

    #[inline(never)]
    fn try_out(&self, m: &mut Machine, hot: &Hot) -> Option<Value> {
        let mut trial = self.trial.try_lock().ok()?;
        let trial = trial.get_or_insert_default();
        let result = trial.draft.as_ref().and_then(|(draft, _)| m.run_version(draft));
        let result = result.or_else(|| self.redraft(trial, m));
        trial.runs += 1;
        trial.hits += u8::from(result.is_some());
        if self.workshop.is_eager || trial.runs == TRIAL_RUNS {
            self.end(trial, hot);
        }
        result
    }

    fn redraft(&self, trial: &mut Trial, m: &mut Machine) -> Option<Value> {
        let Workshop { bodies, work, .. } = &*self.workshop;
        if trial.drafts == TRIAL_DRAFTS || work.load(Relaxed) < 0 {
            return None;
        }
        trial.drafts += 1;
        let (term, parts) =
            specialise(&self.formula, bodies.get()?, &mut trial.seen, (m, terms::sample));
        work.fetch_sub(parts as isize, Relaxed);
        let draft = terms::node(&term?);
        let result = m.run_version(&draft)?;
        trial.draft = Some((draft, parts));
        Some(result)
    }

    fn end(&self, trial: &mut Trial, hot: &Hot) {
        if let Some((draft, parts)) =
            trial.draft.take().filter(|_| 4 * trial.hits >= 3 * trial.runs)
            && self.workshop.room.fetch_sub(parts as isize, Relaxed) > 0
        {
            let next = if hot.first.get().is_none() { &hot.first } else { &self.second };
            next.get_or_init(|| draft);
        }
        (trial.drafts, trial.runs, trial.hits) = (0, 0, 0);
        let misses = self.misses.load(Relaxed);
        let is_soon = self.workshop.is_eager && misses < FIRST_WAIT;
        self.trial_at.store(if is_soon { 0 } else { misses.saturating_mul(4) }, Relaxed);
        // Counting for good would have threads take this from each other's caches.
        hot.is_closed.store(misses > LAST_WAIT / 4 && self.second.get().is_none(), Relaxed);
    }
}
