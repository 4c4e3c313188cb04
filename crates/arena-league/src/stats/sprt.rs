//! A sequential test, which says when enough games have been played.

use serde::Serialize;

use super::{Samples, expected_score};

/// How often each of the two tests may name a winner between equal bots: 5% together.
const FALSE_WINNER: f64 = 0.025;
/// How often a bot that is better by the margin may fail to be named.
const MISSED_WINNER: f64 = 0.05;

/// What the games so far have made clear about the first bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Verdict {
    /// It is the better one.
    Better,
    /// It is the worse one.
    Worse,
    /// The two differ by less than the margin.
    Even,
    /// Nothing yet.
    Undecided,
}

/// Two generalised sequential probability ratio tests: "better by the margin" and "worse by the
/// margin", each against "equal". With a single test, equal bots would get a winner by chance.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sprt {
    /// The smallest Elo difference that matters.
    pub margin: f64,
}

impl Sprt {
    /// Ask after each seed, in order, and stop at the first answer that is not `Undecided`.
    pub fn verdict(self, samples: &Samples) -> Verdict {
        let accept = libm::log((1.0 - MISSED_WINNER) / FALSE_WINNER);
        let reject = libm::log(MISSED_WINNER / (1.0 - FALSE_WINNER));
        // The side that is ahead has the larger ratio, so its test speaks for both.
        let (winner, elo) = if samples.mean() >= 0.5 {
            (Verdict::Better, self.margin)
        } else {
            (Verdict::Worse, -self.margin)
        };
        match samples.log_likelihood(expected_score(elo)) - samples.log_likelihood(0.5) {
            ratio if ratio >= accept => winner,
            ratio if ratio <= reject => Verdict::Even,
            _ => Verdict::Undecided,
        }
    }
}
