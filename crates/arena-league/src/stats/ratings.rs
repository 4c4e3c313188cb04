//! Bradley-Terry ratings: the strengths that best explain all the results at once.

use super::matrix::Factored;
use super::{ELO_PER_LOGIT, Estimate, Samples, Z_95, logistic};

/// The mean of all the ratings in a tournament.
pub const AVERAGE_RATING: f64 = 1500.0;
/// Each bot is given one drawn game, half a seed, against a bot of fixed strength. That keeps an
/// unbeaten bot's rating finite.
const PRIOR_SEEDS: f64 = 0.5;

/// Two bots by their numbers, and the first one's results.
type Pairing = (usize, usize, Samples);

/// The Elo ratings of `bots` bots, with their intervals.
pub fn ratings(bots: usize, pairings: &[Pairing]) -> Vec<Estimate> {
    let (strengths, curvature) = fit(bots, pairings);
    let mean = strengths.iter().sum::<f64>() / bots as f64;
    // The spread of each pairing's points is measured, not assumed, since draws and mirrored games
    // both change it. One seed's worth of the widest spread keeps a short series honest.
    let spread = |&(i, j, samples): &Pairing| {
        let expected = logistic(strengths[i] - strengths[j]);
        let (seeds, evidence) = (samples.seeds() as f64, samples.evidence().max(1.0));
        let seen = samples.average(|score| (score - expected) * (score - expected));
        let of_one = (evidence * seen + expected * (1.0 - expected)) / (evidence + 1.0);
        of_one * seeds * seeds / evidence
    };
    let spreads: Vec<f64> = pairings.iter().map(spread).collect();
    let rate = |bot: usize| {
        let less_mean: Vec<f64> =
            (0..bots).map(|i| f64::from(i == bot) - 1.0 / bots as f64).collect();
        // How far the rating moves for each extra point that each bot takes.
        let pull = curvature.solve(&less_mean);
        let of_games = pairings
            .iter()
            .zip(&spreads)
            .map(|(&(i, j, _), spread)| spread * (pull[i] - pull[j]) * (pull[i] - pull[j]));
        let of_prior = pull.iter().map(|pull| PRIOR_SEEDS / 4.0 * pull * pull);
        let margin = Z_95 * ELO_PER_LOGIT * of_games.chain(of_prior).sum::<f64>().sqrt();
        let value = AVERAGE_RATING + ELO_PER_LOGIT * (strengths[bot] - mean);
        Estimate { value, low: value - margin, high: value + margin }
    };
    (0..bots).map(rate).collect()
}

/// The likeliest strengths in log odds, by Newton's method, and the likelihood's curvature there.
fn fit(bots: usize, pairings: &[Pairing]) -> (Vec<f64>, Factored) {
    let mut strengths = vec![0.0; bots];
    let mut rounds = 0;
    loop {
        let mut slope = vec![0.0; bots];
        let mut curvature = vec![vec![0.0; bots]; bots];
        for (i, &strength) in strengths.iter().enumerate() {
            let expected = logistic(strength);
            slope[i] = PRIOR_SEEDS * (0.5 - expected);
            curvature[i][i] = PRIOR_SEEDS * expected * (1.0 - expected);
        }
        for &(i, j, samples) in pairings {
            let (seeds, expected) = (samples.seeds() as f64, logistic(strengths[i] - strengths[j]));
            let surprise = seeds * (samples.mean() - expected);
            let weight = seeds * expected * (1.0 - expected);
            for (bot, other, surprise) in [(i, j, surprise), (j, i, -surprise)] {
                slope[bot] += surprise;
                curvature[bot][bot] += weight;
                curvature[bot][other] -= weight;
            }
        }
        let curvature = Factored::new(&curvature);
        let step = curvature.solve(&slope);
        let longest = step.iter().fold(0.0, |longest: f64, step| longest.max(step.abs()));
        rounds += 1;
        if longest < 1e-8 || rounds == 200 {
            return (strengths, curvature);
        }
        // A full step can overshoot far from the answer.
        let shortening = (longest / 2.0).max(1.0);
        strengths.iter_mut().zip(step).for_each(|(strength, step)| *strength += step / shortening);
    }
}
