//! What a number of games can say about bots, and how surely.
//!
//! The two games of a seed are often one game mirrored, so the sample is always a seed.

mod matrix;
mod ratings;
mod samples;
mod sprt;

use std::f64::consts::LN_10;

pub use ratings::{AVERAGE_RATING, ratings};
pub use samples::Samples;
use serde::Serialize;
pub use sprt::{Sprt, Verdict};

/// 95% of a normal distribution lies within this many standard deviations.
const Z_95: f64 = 1.959_963_984_540_054;
/// Elo points for each unit of log odds.
const ELO_PER_LOGIT: f64 = 400.0 / LN_10;

/// A best guess, with its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Estimate {
    /// The best guess.
    pub value: f64,
    /// The lower end of the interval.
    pub low: f64,
    /// The upper end.
    pub high: f64,
}

impl Estimate {
    /// The Elo differences that go with these scores. They are infinite at 0 and 1.
    pub fn to_elo(self) -> Self {
        let elo = |score: f64| ELO_PER_LOGIT * libm::log(score / (1.0 - score));
        Self { value: elo(self.value), low: elo(self.low), high: elo(self.high) }
    }
}

/// The score to expect of a bot that is `elo` points better than its opponent.
pub fn expected_score(elo: f64) -> f64 {
    logistic(elo / ELO_PER_LOGIT)
}

fn logistic(logit: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-logit))
}
