//! Reports each wrong word by what becomes of it on its way to the game.

use std::collections::BTreeMap;

use subpy_syntax::{Severity, excerpt, nearest};

use super::fate::{Fate, Part};
use super::{Tracer, Way, diagnostic};
use crate::bad_action::{BadAction, drives, keys};

/// Each takes a walk through a function. Words past this many are left to the match.
const MOST_HOPS_JUDGED: usize = 200;

/// A key or a way to drive that the game does not have.
pub(super) struct WrongWord<'a> {
    pub word: &'a str,
    pub part: Part,
    /// It is a string, and not the name of an argument.
    pub is_literal: bool,
    pub ways: Vec<Way>,
}

impl Tracer<'_, '_> {
    pub(super) fn report_words(&mut self) {
        let mut written = BTreeMap::<&str, usize>::new();
        for wrong in self.wrong_words.values().filter(|wrong| wrong.is_literal) {
            *written.entry(wrong.word).or_default() += 1;
        }
        let mut budget = MOST_HOPS_JUDGED;
        for (span, WrongWord { word, part, ways, .. }) in std::mem::take(&mut self.wrong_words) {
            // A word that also stands elsewhere is one that the bot looks up, tests or removes.
            let is_own = self.survey.mentions(word) > written.get(word).copied().unwrap_or(0);
            let ways = ways.into_iter().filter(|way| way.is_direct || !is_own);
            let Some(fate) = ways.filter_map(|way| self.fate(way, part, &mut budget)).max() else {
                continue;
            };
            let shown = format!("\"{}\"", excerpt(word));
            let (bad, words) = match part {
                Part::Key => (BadAction::key(&shown, Some(word)), keys()),
                Part::Drive => (BadAction::drive(&shown, Some(word)), drives()),
            };
            let is_misspelt =
                nearest(word, words).is_some_and(|near| !near.eq_ignore_ascii_case(word));
            match fate {
                Fate::Sure => self.found.push(diagnostic(bad, span, Severity::Error)),
                Fate::Mended if !is_misspelt => {}
                _ => self.found.push(diagnostic(bad, span, Severity::Warning)),
            }
        }
    }

    fn fate(&self, mut way: Way, part: Part, budget: &mut usize) -> Option<Fate> {
        let mut fate =
            if part == Part::Drive && way.is_overlaid { Fate::Mended } else { way.at_best };
        let mut is_chosen = way.is_chosen;
        while let Some((hop, onward)) = way.hop.map(|at| self.hops[at]) {
            *budget = budget.checked_sub(1)?;
            fate = fate.min(hop.fate(part, &mut is_chosen, self.types, &self.survey));
            is_chosen |= onward.is_chosen;
            way = onward;
        }
        Some(fate)
    }
}
