//! A round: one seed, played from both sides.

use std::ops::ControlFlow;

use arena_bot::{Bot, LoadError, Match, Setup};
use arena_engine::{Reason, Side};
use serde::{Deserialize, Serialize};

use crate::parallel::in_order;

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
    /// Whether each bot asked for nothing in any frame.
    #[serde(default, skip_serializing_if = "is_neither")]
    pub idle: [bool; 2],
    /// The fuel that each bot used. It is not stored, since it only explains a wait.
    #[serde(skip)]
    pub fuel: [u64; 2],
    /// The hash of the match.
    #[serde(with = "crate::results::hexadecimal")]
    pub hash: u64,
}

fn is_neither(flags: &[bool; 2]) -> bool {
    *flags == [false; 2]
}

impl Game {
    /// As it is told with the other bot first.
    pub(crate) fn swapped(mut self) -> Self {
        self.winner = match self.winner {
            Winner::First => Winner::Second,
            Winner::Second => Winner::First,
            Winner::Neither => Winner::Neither,
        };
        self.faulted.reverse();
        self.idle.reverse();
        self.fuel.reverse();
        self
    }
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

    /// The first error of a bot whose top level fails on both sides of every seed. A bot that
    /// loads even once can play, and forfeits only the games in which it fails. `on_doubt`
    /// is given that error before the other seeds are tried.
    pub fn never_loads(
        &self,
        bot: &Bot,
        jobs: usize,
        on_doubt: impl FnOnce(&LoadError),
    ) -> Option<LoadError> {
        let failure = |round| {
            let errors = Match::new([bot, bot], &self.setup, self.seed(round)).err();
            errors.filter(|errors| errors.len() == 2)?.into_iter().next()
        };
        let first = failure(0).inspect(on_doubt)?;
        let loads = |round| failure(round).is_none();
        let stop_if =
            |loads| if loads { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
        in_order(1..self.rounds(), jobs, loads, stop_if).is_continue().then_some(first)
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
        let (outcome, sides) = (game.play(), [first_side, first_side.other()]);
        Ok(Game {
            winner: Winner::of(outcome.winner, first_side),
            reason: match outcome.reason {
                Reason::Destroyed => Ending::Destroyed,
                Reason::Timeout => Ending::Timeout,
            },
            frames: game.world().frame(),
            faulted: sides.map(|side| !game.faults(side).is_empty()),
            idle: sides.map(|side| !game.has_acted(side)),
            fuel: sides.map(|side| game.fuel_used(side)),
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
            idle: [false; 2],
            fuel: [0; 2],
            hash: 0,
        }
    }
}
