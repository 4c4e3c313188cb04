//! Pieces of messages.

use std::cell::Cell;

/// Longer names are not typing slips, and comparing them would take quadratic time.
const LONGEST_COMPARED: usize = 64;
/// The pairs of letters that one speller compares: some milliseconds, and plenty for any real file.
const MOST_WORK: usize = 1 << 22;
const BRIEF_WORK: usize = 1 << 13;
const LONGEST_EXCERPT: usize = 60;

/// Finds what names are misspellings of. All its searches share one budget of work, and find
/// nothing once that is spent.
#[derive(Debug, Default)]
pub struct Speller {
    work: Cell<usize>,
}

impl Speller {
    /// For an error of a running script, which pays no fuel for its hint.
    pub fn brief() -> Speller {
        Speller { work: (MOST_WORK - BRIEF_WORK).into() }
    }

    /// The candidate that `name` is most likely a misspelling of. Ties go to the first in
    /// alphabetical order, so the order of the candidates does not matter.
    pub fn nearest<'a>(
        &self,
        name: &str,
        candidates: impl IntoIterator<Item = &'a str>,
    ) -> Option<&'a str> {
        if name.len() > LONGEST_COMPARED {
            return None;
        }
        let (folded, length) = (name.to_lowercase(), name.chars().count());
        let mut best = None;
        for candidate in candidates {
            self.spend(1)?;
            if candidate.len() > LONGEST_COMPARED || candidate == name {
                continue;
            }
            let other_length = candidate.chars().count();
            let allowed = (length.max(other_length) / 3).min(3);
            if length.abs_diff(other_length) <= allowed {
                self.spend(length * other_length)?;
                let found = (strsim::osa_distance(&folded, &candidate.to_lowercase()), candidate);
                if found.0 <= allowed && best.is_none_or(|best| found < best) {
                    best = Some(found);
                }
            }
        }
        best.map(|(_, candidate)| candidate)
    }

    fn spend(&self, work: usize) -> Option<()> {
        self.work.set(self.work.get().saturating_add(work));
        (self.work.get() <= MOST_WORK).then_some(())
    }
}

/// One search by a [`Speller`] of its own.
pub fn nearest<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    Speller::default().nearest(name, candidates)
}

/// The start of `text`, short enough to quote in a message and on one line.
pub fn excerpt(text: &str) -> String {
    let mut shown: String =
        text.chars().take_while(|c| !matches!(c, '\r' | '\n')).take(LONGEST_EXCERPT).collect();
    if shown.len() < text.len() {
        shown.push_str("...");
    }
    shown
}
