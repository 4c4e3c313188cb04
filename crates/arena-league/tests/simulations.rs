//! The statistics keep their promises on simulated results, whose truth is known.

use arena_league::stats::{
    AVERAGE_RATING, Estimate, Samples, Sprt, Verdict, expected_score, ratings,
};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

/// Two bots with a known expected score.
#[derive(Clone, Copy, Debug)]
struct Truth {
    score: f64,
    /// The share of games that are drawn, as far as the score leaves room.
    draws: f64,
    /// The share of seeds whose second game is the first one mirrored.
    mirrored: f64,
}

impl Truth {
    fn add_seed(self, samples: &mut Samples, random: &mut Pcg32) {
        let mut chance = || f64::from(random.next_u32()) / 4_294_967_296.0;
        let draws = self.draws.min(2.0 * self.score.min(1.0 - self.score));
        let half_points = |roll: f64| {
            usize::from(roll < self.score - draws / 2.0)
                + usize::from(roll < self.score + draws / 2.0)
        };
        let first = half_points(chance());
        let second = if chance() < self.mirrored { first } else { half_points(chance()) };
        samples.counts[first + second] += 1;
    }

    fn series(self, seeds: u32, random: &mut Pcg32) -> Samples {
        let mut samples = Samples::default();
        (0..seeds).for_each(|_| self.add_seed(&mut samples, random));
        samples
    }
}

fn covers(estimate: Estimate, truth: f64) -> bool {
    (estimate.low..=estimate.high).contains(&truth)
}

#[test]
fn the_interval_covers_the_truth_about_95_times_in_100() {
    let mut random = Pcg32::seed_from_u64(1);
    for (score, draws, mirrored, seeds) in [
        (0.5, 0.0, 1.0, 100),
        (0.5, 0.1, 0.0, 100),
        (0.6, 0.6, 0.5, 50),
        (0.8, 0.1, 0.9, 200),
        (0.97, 0.02, 0.7, 100),
        (0.35, 0.2, 0.5, 10),
    ] {
        let truth = Truth { score, draws, mirrored };
        let covered = (0..600).filter(|_| covers(truth.series(seeds, &mut random).score(), score));
        let share = covered.count() as f64 / 600.0;
        assert!((0.925..=0.985).contains(&share), "{truth:?}: {share}");
    }
}

#[test]
fn with_only_wins_and_losses_the_interval_is_wilsons() {
    for (wins, losses, low, high) in
        [(81, 182, 0.2553, 0.3662), (20, 0, 0.8389, 1.0), (0, 1, 0.0, 0.7935)]
    {
        let score = Samples { counts: [losses, 0, 0, 0, wins], repeats: 0 }.score();
        assert!((score.low - low).abs() < 1e-4 && (score.high - high).abs() < 1e-4, "{score:?}");
    }
}

#[test]
fn repeats_make_nothing_surer() {
    let once = Samples { counts: [0, 0, 0, 0, 1], repeats: 0 };
    assert_eq!(Samples { counts: [0, 0, 0, 0, 500], repeats: 499 }.score(), once.score());
}

#[test]
fn elo_and_score_agree() {
    let elo = Estimate { value: expected_score(100.0), low: 0.5, high: 1.0 }.to_elo();
    assert!(
        (expected_score(400.0) - 10.0 / 11.0).abs() < 1e-12 && (elo.value - 100.0).abs() < 1e-9
    );
    assert_eq!((elo.low, elo.high), (0.0, f64::INFINITY));
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    let (sprt, mut random) = (Sprt { margin: 80.0 }, Pcg32::seed_from_u64(2));
    for (elo, right) in [(0.0, Verdict::Even), (80.0, Verdict::Better), (-80.0, Verdict::Worse)] {
        let mut errors = 0;
        for run in 0..500 {
            let mirrored = f64::from(run % 2);
            let truth = Truth { score: expected_score(elo), draws: 0.2, mirrored };
            let mut samples = Samples::default();
            while sprt.verdict(&samples) == Verdict::Undecided {
                truth.add_seed(&mut samples, &mut random);
            }
            errors += u32::from(sprt.verdict(&samples) != right);
        }
        // 5% would be 25, give or take 10.
        assert!((8..=35).contains(&errors), "{elo}: {errors}");
    }
}

#[test]
fn rating_intervals_cover_the_truth_about_95_times_in_100() {
    let (elos, mut random) = ([-250.0, -80.0, 0.0, 30.0, 300.0], Pcg32::seed_from_u64(3));
    for (draws, mirrored, seeds) in [(0.0, 1.0, 10), (0.3, 0.0, 50), (0.1, 0.7, 25)] {
        let mut covered = 0;
        for _ in 0..200 {
            let pairs = (0..elos.len()).flat_map(|i| (0..i).map(move |j| (i, j)));
            let play = |(i, j): (usize, usize)| {
                let truth = Truth { score: expected_score(elos[i] - elos[j]), draws, mirrored };
                (i, j, truth.series(seeds, &mut random))
            };
            let rated = ratings(elos.len(), &pairs.map(play).collect::<Vec<_>>());
            covered +=
                rated.iter().zip(elos).filter(|&(&r, elo)| covers(r, AVERAGE_RATING + elo)).count();
        }
        assert!((925..=980).contains(&covered), "{seeds} seeds: {covered} of 1000");
    }
}

#[test]
fn a_ladder_of_clean_sweeps_has_finite_ratings_in_order() {
    for (bots, seeds) in [(2, 1), (3, 50_000), (40, 1000)] {
        let sweep = Samples { counts: [0, 0, 0, 0, seeds], repeats: 0 };
        let pairings: Vec<_> = (0..bots).flat_map(|i| (0..i).map(move |j| (i, j, sweep))).collect();
        let rated = ratings(bots, &pairings);
        assert!(
            rated.iter().all(|r| r.low.is_finite() && r.low < r.value && r.high.is_finite()),
            "{rated:?}"
        );
        assert!(rated.is_sorted_by(|a, b| a.value < b.value), "{rated:?}");
    }
}
