//! A round: one seed, played from both sides.

use arena_bot::{Bot, LoadError, Match, Setup};
use arena_engine::{Reason, Side};
use serde::{Deserialize, Serialize};

/// The games that two bots play against each other.
#[derive(Clone, Debug)]
pub struct Schedule {
    /// The conditions of every game.
    pub setup: Setup,
    /// The seed of the first round. Each later round has the next.
    pub first_seed: u64,
    /// Two to a round. If the number is odd, the last round has only its first game.
    pub games: u64,
}

/// Which of a series' two bots won a game, whichever side it played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Winner {
    /// The bot that is A in the first game of each round.
    First,
    /// The other bot.
    Second,
    /// A draw.
    Neither,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Ending {
    /// A tank lost its last hit point.
    Destroyed,
    /// The frames ran out.
    Timeout,
    /// A bot's top level failed.
    Forfeit,
}

/// One game of a series.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Game {
    /// Who won.
    pub winner: Winner,
    /// Why it ended.
    pub reason: Ending,
    /// The frames played.
    pub frames: u32,
    /// Whether the first bot had a fault, and whether the second did.
    pub faulted: [bool; 2],
    /// The hash of the match.
    #[serde(with = "crate::results::hexadecimal")]
    pub hash: u64,
}

/// A game that could not start.
pub(crate) struct Forfeit {
    pub first_side: Side,
    pub errors: Vec<LoadError>,
}

impl Schedule {
    /// The number of seeds.
    pub fn rounds(&self) -> u64 {
        self.games.div_ceil(2)
    }

    pub(crate) fn seed(&self, round: u64) -> u64 {
        self.first_seed.wrapping_add(round)
    }

    /// The side of the first bot in each game of a round.
    pub(crate) fn sides(&self, round: u64) -> &'static [Side] {
        if self.games - 2 * round == 1 { &[Side::A] } else { &Side::BOTH }
    }

    pub(crate) fn play(
        &self,
        bots: [&Bot; 2],
        round: u64,
        first_side: Side,
    ) -> Result<Game, Forfeit> {
        let seated = [bots[first_side], bots[first_side.other()]];
        let mut game = Match::new(seated, &self.setup, self.seed(round))
            .map_err(|errors| Forfeit { first_side, errors })?;
        let outcome = game.play();
        Ok(Game {
            winner: Winner::of(outcome.winner, first_side),
            reason: match outcome.reason {
                Reason::Destroyed => Ending::Destroyed,
                Reason::Timeout => Ending::Timeout,
            },
            frames: game.world().frame(),
            faulted: [first_side, first_side.other()].map(|side| !game.faults(side).is_empty()),
            hash: game.world().hash(),
        })
    }
}

impl Winner {
    fn of(side: Option<Side>, first_side: Side) -> Self {
        side.map_or(
            Self::Neither,
            |side| if side == first_side { Self::First } else { Self::Second },
        )
    }
}

impl From<Forfeit> for Game {
    fn from(Forfeit { first_side, errors }: Forfeit) -> Self {
        let failed = |side| errors.iter().any(|error| error.side == side);
        Self {
            winner: Winner::of(Side::BOTH.into_iter().find(|&side| !failed(side)), first_side),
            reason: Ending::Forfeit,
            frames: 0,
            faulted: [first_side, first_side.other()].map(failed),
            hash: 0,
        }
    }
}
