//! The running total of the games between two bots. Its size is bounded, and the order in which
//! rounds are added changes nothing.

use std::collections::BTreeSet;
use std::ops::AddAssign;

use arena_engine::{Side, checksum};
use serde::Serialize;

use crate::stats::{Estimate, Samples};
use crate::{Conduct, Ending, Game, Winner};

/// More different rounds than a fixed map has starting angles. With so many, the seed clearly
/// matters, and looking for repeats stops.
const ENOUGH_VARIETY: usize = 4096;
const LOSSES_KEPT: usize = 3;

/// Games won, lost and drawn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    /// Games won.
    pub wins: u64,
    /// Games lost.
    pub losses: u64,
    /// Games drawn.
    pub draws: u64,
}

impl Record {
    /// All the games.
    pub fn games(self) -> u64 {
        self.wins + self.losses + self.draws
    }

    /// The share of the points, where a draw is half a win; `None` without games.
    pub fn score(self) -> Option<f64> {
        (self.games() > 0).then(|| (2 * self.wins + self.draws) as f64 / (2 * self.games()) as f64)
    }

    /// The score as a whole number of `parts`, which must be even. A half goes to the even
    /// neighbour, so two opponents' scores always add up to `parts`.
    pub fn score_out_of(self, parts: u64) -> Option<u64> {
        let (halves, all_halves) = ((2 * self.wins + self.draws) * parts, 2 * self.games());
        let (whole, rest) = (halves.checked_div(all_halves)?, halves % all_halves);
        Some(whole + u64::from(2 * rest + whole % 2 > all_halves))
    }

    /// The same games as the opponent saw them.
    pub fn reversed(self) -> Self {
        Self { wins: self.losses, losses: self.wins, ..self }
    }
}

impl AddAssign for Record {
    fn add_assign(&mut self, other: Self) {
        self.wins += other.wins;
        self.losses += other.losses;
        self.draws += other.draws;
    }
}

impl From<Winner> for Record {
    fn from(winner: Winner) -> Self {
        let one_if = |wanted| u64::from(winner == wanted);
        Self {
            wins: one_if(Winner::First),
            losses: one_if(Winner::Second),
            draws: one_if(Winner::Neither),
        }
    }
}

/// A game that the first bot lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Loss {
    /// Its seed.
    pub seed: u64,
    /// The side that the first bot played.
    pub side: Side,
}

/// What two bots have played so far, from the first one's side.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Series {
    /// The first bot's games.
    pub record: Record,
    /// The games of whichever bot played A.
    pub side_a: Record,
    /// The frames of all the games.
    pub frames: u64,
    /// How the first bot behaved, and how the second did.
    pub conduct: [Conduct; 2],
    /// A loss from each of the few lowest seeds that have one.
    pub losses: Vec<Loss>,
    counts: [u64; 5],
    /// A hash of each different round, until there are [`ENOUGH_VARIETY`].
    variety: BTreeSet<u64>,
    is_varied: bool,
}

impl Series {
    /// Adds the games of one seed: the first bot as A, and then as B.
    pub fn add(&mut self, seed: u64, games: &[Game]) {
        let mut round = Record::default();
        for (game, side) in games.iter().zip(Side::BOTH) {
            let record = Record::from(game.winner);
            round += record;
            self.side_a += if side == Side::A { record } else { record.reversed() };
            self.frames += u64::from(game.frames);
            for (own, conduct) in self.conduct.iter_mut().enumerate() {
                *conduct += Conduct::of(game, own, seed);
            }
            if record.losses == 1 && round.losses == 1 {
                self.losses.push(Loss { seed, side });
                self.losses.sort();
                self.losses.truncate(LOSSES_KEPT);
            }
        }
        self.record += round;
        self.counts[((4 * round.wins + 2 * round.draws) / round.games().max(1)) as usize] += 1;
        if !self.is_varied {
            // Forfeits all look alike, but each seed that causes one is evidence of its own.
            let hash = |game: &Game| match game.reason {
                Ending::Forfeit => checksum(&seed.to_le_bytes()),
                _ => game.hash,
            };
            self.variety.insert(games.iter().fold(0, |all, game| all.rotate_left(1) ^ hash(game)));
            if self.variety.len() == ENOUGH_VARIETY {
                (self.is_varied, self.variety) = (true, BTreeSet::new());
            }
        }
    }

    /// The seeds as samples for the statistics.
    pub fn samples(&self) -> Samples {
        let all = Samples { counts: self.counts, repeats: 0 };
        if self.is_varied {
            all
        } else {
            Samples { repeats: all.seeds() - self.variety.len() as u64, ..all }
        }
    }

    /// The first bot's share of the points, with its interval.
    pub fn score(&self) -> Estimate {
        let by_seed = self.samples().score();
        // The two differ only if the last seed was played from one side.
        let value = self.record.score().unwrap_or(by_seed.value);
        Estimate { value, low: by_seed.low.min(value), high: by_seed.high.max(value) }
    }
}
