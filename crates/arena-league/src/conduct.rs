//! What a bot's games show of it, besides who won.

use std::ops::AddAssign;

use serde::Serialize;

use crate::{Ending, Game};

/// How one bot has behaved in its games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Conduct {
    /// The games in which it had a fault, or its top level failed.
    pub faulty_games: u64,
    /// The games that it gave up because its top level failed, or because it does not load at all.
    pub forfeits: u64,
    /// The lowest seed in which its top level failed.
    #[serde(skip)]
    pub forfeited_seed: Option<u64>,
    #[serde(skip)]
    has_acted: bool,
    #[serde(skip)]
    has_idled: bool,
}

impl Conduct {
    /// `own` is the bot's place in the game's pairs.
    pub(crate) fn of(game: &Game, own: usize, seed: u64) -> Self {
        let (was_played, faulted) = (game.reason != Ending::Forfeit, game.faulted[own]);
        let forfeited_seed = (faulted && !was_played).then_some(seed);
        Self {
            faulty_games: faulted.into(),
            forfeits: forfeited_seed.is_some().into(),
            forfeited_seed,
            has_acted: was_played && !game.idle[own],
            has_idled: game.idle[own] && !faulted,
        }
    }

    /// Of a bot that does not load, and so gives up this many games.
    pub(crate) fn absent(forfeits: u64) -> Self {
        Self { forfeits, ..Self::default() }
    }

    /// Whether it has asked for nothing in any game, even in one with no fault to explain that.
    pub fn never_acted(&self) -> bool {
        self.has_idled && !self.has_acted
    }
}

impl AddAssign for Conduct {
    fn add_assign(&mut self, other: Self) {
        self.faulty_games += other.faulty_games;
        self.forfeits += other.forfeits;
        self.forfeited_seed = self.forfeited_seed.into_iter().chain(other.forfeited_seed).min();
        self.has_acted |= other.has_acted;
        self.has_idled |= other.has_idled;
    }
}
