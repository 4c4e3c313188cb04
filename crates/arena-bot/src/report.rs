//! The result of a match, in the shape of its JSON.

use arena_engine::{Reason, Side, Tally, World};
use serde::Serialize;

use crate::{Fault, Prints};

/// The pace at which a match is shown, and by which its length is told in seconds.
pub const FRAMES_A_SECOND: u32 = 60;

/// Why a match ended as it did, for putting into words. A side is the winner's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// Its tank is the only one left.
    Survived(Side),
    /// Time ran out, and it had more hp.
    MoreHp(Side),
    /// Time ran out with equal hp, and it was nearer the centre.
    NearerCentre(Side),
    /// A draw: both tanks were destroyed.
    BothDestroyed,
    /// A draw: time ran out with nothing between them.
    Level,
}

/// The result of a match.
#[derive(Clone, Debug, Serialize)]
pub struct Report<'a> {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Why it ended; `None` if it has not.
    pub reason: Option<Reason>,
    /// The frames played.
    pub frames: u32,
    /// The seed of the match.
    pub seed: u64,
    /// A checksum of every frame, as 16 hexadecimal digits.
    pub hash: String,
    /// The first bot.
    pub a: SideReport<'a>,
    /// The second bot.
    pub b: SideReport<'a>,
}

/// One bot's part of a [`Report`].
#[derive(Clone, Debug, Serialize)]
pub struct SideReport<'a> {
    /// What the bot is called.
    pub name: &'a str,
    /// The hit points that it has left.
    pub hp: u8,
    /// What its missiles did.
    #[serde(flatten)]
    pub tally: Tally,
    /// The most fuel that one call of `update` used.
    pub fuel_max: u64,
    /// The fuel of all those calls.
    pub fuel_total: u64,
    /// What went wrong in them.
    pub faults: &'a [Fault],
    /// What it printed.
    pub log: Prints<'a>,
}

impl<'a> Report<'a> {
    /// All that a world alone can tell, as after a replay: no fuel, faults or prints.
    pub fn of_world(world: &World, seed: u64, names: [&'a str; 2]) -> Self {
        Self::with_sides(
            world,
            seed,
            Side::BOTH.map(|side| SideReport::new(world, side, names[side])),
        )
    }

    pub(crate) fn with_sides(world: &World, seed: u64, [a, b]: [SideReport<'a>; 2]) -> Self {
        let outcome = world.outcome();
        Self {
            winner: outcome.and_then(|outcome| outcome.winner),
            reason: outcome.map(|outcome| outcome.reason),
            frames: world.frame(),
            seed,
            hash: format!("{:016x}", world.hash()),
            a,
            b,
        }
    }

    /// A match that has not ended counts as [`Ending::Level`].
    pub fn ending(&self) -> Ending {
        match (self.winner, self.reason == Some(Reason::Destroyed)) {
            (Some(side), true) => Ending::Survived(side),
            (Some(side), false) if self.a.hp == self.b.hp => Ending::NearerCentre(side),
            (Some(side), false) => Ending::MoreHp(side),
            (None, true) => Ending::BothDestroyed,
            (None, false) => Ending::Level,
        }
    }

    /// `a` or `b`.
    pub fn side(&self, side: Side) -> &SideReport<'a> {
        [&self.a, &self.b][side]
    }
}

impl<'a> SideReport<'a> {
    pub(crate) fn new(world: &World, side: Side, name: &'a str) -> Self {
        let (hp, tally) = (world.tanks()[side].hp, world.tallies()[side]);
        Self { name, hp, tally, fuel_max: 0, fuel_total: 0, faults: &[], log: Prints::default() }
    }
}
