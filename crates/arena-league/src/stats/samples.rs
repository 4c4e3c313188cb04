//! The pentanomial model: a seed's two games give 0, 1/2, 1, 3/2 or 2 points.

use super::{Estimate, Z_95};

/// How often a bot took each share of a seed's points.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Samples {
    /// Seeds by the quarters of their points that the bot took, from none to all four.
    pub counts: [u64; 5],
    /// How many of them only repeated another seed's games. They count toward the score, but make
    /// nothing surer.
    pub repeats: u64,
}

impl Samples {
    /// The number of seeds.
    pub fn seeds(&self) -> u64 {
        self.counts.iter().sum()
    }

    /// The mean score, from 0 to 1, with its interval.
    ///
    /// This is Wilson's interval widened to five outcomes: all the means that a score test does not
    /// reject. Unlike the usual one it stays within 0 and 1, and has a width after a clean sweep.
    pub fn score(&self) -> Estimate {
        if self.seeds() == 0 {
            return Estimate { value: 0.5, low: 0.0, high: 1.0 };
        }
        let value = self.mean();
        let plausible = |mean| self.evidence() * self.tilt(mean) * (value - mean) <= Z_95 * Z_95;
        Estimate { value, low: bisect(value, 0.0, plausible), high: bisect(value, 1.0, plausible) }
    }

    /// The seeds that add evidence.
    pub(super) fn evidence(&self) -> f64 {
        (self.seeds() - self.repeats) as f64
    }

    pub(super) fn mean(&self) -> f64 {
        self.average(|score| score)
    }

    /// The mean over the seeds of a function of their scores.
    pub(super) fn average(&self, of: impl Fn(f64) -> f64) -> f64 {
        let seen = self.counts.iter().zip(0..).filter(|&(&count, _)| count > 0);
        let sum: f64 =
            seen.map(|(&count, quarters)| count as f64 * of(f64::from(quarters) / 4.0)).sum();
        sum / self.seeds().max(1) as f64
    }

    /// The log likelihood, less a constant, of the likeliest odds that have this `mean`.
    pub(super) fn log_likelihood(&self, mean: f64) -> f64 {
        let tilt = self.tilt(mean);
        -self.evidence() * self.average(|score| libm::log1p(tilt * (score - mean)))
    }

    /// The likeliest odds with a given mean are the seen ones, each divided by
    /// `1 + tilt * (score - mean)`. Their variance is `(seen mean - mean) / tilt`.
    fn tilt(&self, mean: f64) -> f64 {
        let pulls_up = |tilt: f64| self.average(|s| (s - mean) / (1.0 + tilt * (s - mean))) > 0.0;
        bisect(-1.0 / (1.0 - mean), 1.0 / mean, pulls_up)
    }
}

/// The point between `inside` and `outside` at which `holds` stops holding.
fn bisect(mut inside: f64, mut outside: f64, holds: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..36 {
        let middle = inside.midpoint(outside);
        if holds(middle) { inside = middle } else { outside = middle }
    }
    inside.midpoint(outside)
}
