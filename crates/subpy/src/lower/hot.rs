//! A formula in the tree: when it is specialised, and which version of it runs.
//!
//! All of a program's machines share it, on any thread. Whichever version runs, or none, the result
//! is the same, so it does not matter who learns what first.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicIsize, AtomicU32};
use std::sync::{Arc, Mutex, OnceLock};

use super::terms;
use crate::optimise::{Body, Formula, Optimisation, Seen, specialise};
use crate::runtime::{Quick, Versions};
use crate::{Machine, Value};

/// The runs without a version before the first trial. Each later one waits four times as long.
const FIRST_WAIT: u32 = 24;
const LAST_WAIT: u32 = 1 << 20;
/// The runs of a trial, and how many of them may specialise.
const TRIAL_RUNS: u8 = 8;
const TRIAL_DRAFTS: u8 = 3;
/// Specialising costs no fuel, so a program gets only so much of it, in parts of terms.
const MOST_WORK: isize = 300_000;

/// What the formulas of one program share.
pub(crate) struct Workshop {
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
        Workshop {
            bodies: OnceLock::new(),
            is_eager: optimisation == Optimisation::Eager,
            work,
            room,
        }
    }
}

pub(super) struct Hot {
    pub versions: Arc<Versions>,
    /// The runs that no version has served, and at how many the next trial is.
    misses: AtomicU32,
    trial_at: AtomicU32,
    formula: Box<Formula>,
    learner: Mutex<Option<Box<Learner>>>,
    workshop: Arc<Workshop>,
}

struct Learner {
    seen: Seen,
    /// Of the trial under way.
    draft: Option<(Quick, usize)>,
    drafts: u8,
    runs: u8,
    hits: u8,
}

impl Hot {
    pub fn new(formula: Formula, workshop: &Arc<Workshop>) -> Hot {
        Hot {
            versions: Default::default(),
            misses: AtomicU32::new(0),
            trial_at: AtomicU32::new(if workshop.is_eager { 0 } else { FIRST_WAIT }),
            formula: Box::new(formula),
            learner: Mutex::new(None),
            workshop: workshop.clone(),
        }
    }

    /// The result, paid for. With `None` nothing has happened, and the general nodes must run.
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Option<Value> {
        self.versions.run(m).or_else(|| self.missed(m))
    }

    #[cold]
    #[inline(never)]
    fn missed(&self, m: &mut Machine) -> Option<Value> {
        let (misses, trial_at) = (self.misses.load(Relaxed), self.trial_at.load(Relaxed));
        // In the end it is only read, so that threads do not take it from each other's caches.
        if trial_at > LAST_WAIT {
            return None;
        }
        self.misses.store(misses + 1, Relaxed);
        if misses < trial_at { None } else { self.try_out(m) }
    }

    /// One run of a trial, which sees them all, and so can tell whether a version mostly serves.
    #[inline(never)]
    fn try_out(&self, m: &mut Machine) -> Option<Value> {
        let mut learner = self.learner.try_lock().ok()?;
        let learner = learner.get_or_insert_with(|| {
            let seen = Seen::default();
            Box::new(Learner { seen, draft: None, drafts: 0, runs: 0, hits: 0 })
        });
        self.versions.switch(false);
        let newest = learner.draft.as_ref().map(|(draft, _)| draft).or(self.versions.last());
        let result = newest.and_then(|it| m.run_version(it)).or_else(|| self.redraft(learner, m));
        learner.runs += 1;
        learner.hits += u8::from(result.is_some());
        if self.workshop.is_eager || learner.runs == TRIAL_RUNS {
            self.end_trial(learner);
        }
        result
    }

    fn redraft(&self, learner: &mut Learner, m: &mut Machine) -> Option<Value> {
        let Workshop { bodies, work, .. } = &*self.workshop;
        if self.versions.count() == Versions::MOST
            || learner.drafts == TRIAL_DRAFTS
            || work.load(Relaxed) < 0
        {
            return None;
        }
        learner.drafts += 1;
        let (term, parts) =
            specialise(&self.formula, bodies.get()?, &mut learner.seen, (m, terms::sample));
        work.fetch_sub(parts as isize, Relaxed);
        let draft = terms::node(&term?);
        let result = m.run_version(&draft)?;
        learner.draft = Some((draft, parts));
        Some(result)
    }

    fn end_trial(&self, learner: &mut Learner) {
        let serves = 2 * learner.hits > learner.runs;
        if let Some((draft, parts)) = learner.draft.take().filter(|_| serves)
            && self.workshop.room.fetch_sub(parts as isize, Relaxed) > 0
        {
            self.versions.add(draft);
        }
        self.versions.switch(serves);
        (learner.drafts, learner.runs, learner.hits) = (0, 0, 0);
        let misses = self.misses.load(Relaxed);
        let is_soon = self.workshop.is_eager && misses < FIRST_WAIT;
        self.trial_at.store(if is_soon { 0 } else { 4 * misses }, Relaxed);
    }
}
