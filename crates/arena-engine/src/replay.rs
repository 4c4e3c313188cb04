//! Replays: a start position and both tanks' moves, from which a match is worked out again.

mod file;

use subpy_message::{Message, msg};

use crate::constants::RULES_VERSION;
use crate::tank::turn;
use crate::{Action, Drive, Event, Scenario, Side, Tank, World};

use file::FORMAT_VERSION;
pub use file::MAX_REPLAY_BYTES;

/// A checksum is kept after every so many frames, to tell where a playback goes astray.
const CHECKPOINT_FRAMES: usize = 256;
/// Longer names are cut, so that each fits its length byte.
const MAX_NAME_BYTES: usize = 255;

/// Why a replay cannot be played.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.message())]
pub enum ReplayError {
    /// The file does not start as a replay does.
    NotAReplay,
    /// The file has this other version of the format.
    FormatVersion(u8),
    /// The match was played by this other version of the rules.
    RulesVersion(u8),
    /// The file is shorter than it says, and has only so many bytes.
    Cut(usize),
    /// The file's own length is not the one that it gives.
    WrongLength,
    /// The file is not as it was written.
    WrongChecksum,
    /// The checksum is right, but what it covers is no replay.
    Malformed,
    /// By this frame the moves do not give the match that was recorded.
    Diverged(u32),
}

impl ReplayError {
    /// What to tell the user.
    pub fn message(&self) -> Message {
        let version = |what: Message, found: u8, known: u8| {
            let unknown = msg!(
                "this replay has {what} version {found}, but this Arena knows only version {known}"
            );
            if found > known { msg!("{unknown}; a newer Arena can play it") } else { unknown }
        };
        match *self {
            Self::NotAReplay => msg!("this is not an Arena replay"),
            Self::FormatVersion(found) => version(msg!("format"), found, FORMAT_VERSION),
            Self::RulesVersion(found) => version(msg!("rules"), found, RULES_VERSION),
            Self::Cut(bytes) => msg!("this replay is cut short: it ends after {bytes} bytes"),
            Self::WrongLength => msg!("this replay is damaged: it gives a wrong length for itself"),
            Self::WrongChecksum => msg!(
                "this replay is damaged: its checksum does not match, so it has changed since it \
                 was saved"
            ),
            Self::Malformed => {
                msg!("this replay is damaged: its contents are not laid out as a replay's")
            }
            Self::Diverged(frame) => msg!(
                "this replay has been altered: by frame {frame} the match differs from the \
                 recorded one"
            ),
        }
    }
}

/// The part of an action that has an effect. Most of what bots ask for has none, and leaving it
/// out is what makes replays small.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Move {
    drive: Drive,
    /// Tenths of a degree.
    turn: i8,
    fire: bool,
    barrier: bool,
}

impl Move {
    fn of(action: Action, tank: &Tank) -> Self {
        let barrier = action.barrier && tank.barrier_cooldown == 0;
        let fire = action.fire && tank.can_fire() && !barrier;
        Self { drive: action.drive, turn: turn(tank.angle, action.steer) as i8, fire, barrier }
    }

    fn action(self, tank: &Tank) -> Action {
        let steer = (self.turn != 0).then(|| tank.angle.turned(self.turn.into()));
        Action { drive: self.drive, steer, fire: self.fire, barrier: self.barrier }
    }
}

/// A recorded match. It holds no source code.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Replay {
    names: [String; 2],
    seed: u64,
    start: Scenario,
    moves: Vec<[Move; 2]>,
    /// The low half of the world's hash before frame 0 and every [`CHECKPOINT_FRAMES`] after it.
    checkpoints: Vec<u32>,
    hash: u64,
}

/// Builds a [`Replay`] while a match is played.
#[derive(Clone, Debug)]
pub struct Recorder(Replay);

impl Recorder {
    /// Starts to record the match that begins with `scenario.world(seed)`.
    pub fn new(names: [&str; 2], scenario: &Scenario, seed: u64) -> Self {
        Self(Replay {
            names: names.map(|name| name[..name.floor_char_boundary(MAX_NAME_BYTES)].to_owned()),
            seed,
            start: scenario.pinned(seed),
            moves: Vec::new(),
            checkpoints: Vec::new(),
            hash: 0,
        })
    }

    /// Notes the actions that `world` is about to be stepped with.
    pub fn record(&mut self, world: &World, actions: [Action; 2]) {
        if self.0.moves.len().is_multiple_of(CHECKPOINT_FRAMES) {
            self.0.checkpoints.push(world.hash() as u32);
        }
        self.0.moves.push(Side::BOTH.map(|side| Move::of(actions[side], &world.tanks()[side])));
    }

    /// The replay of the match that has ended in `world`.
    pub fn finish(self, world: &World) -> Replay {
        Replay { hash: world.hash(), ..self.0 }
    }
}

impl Replay {
    /// The bots' names. They are a stranger's text.
    pub fn names(&self) -> &[String; 2] {
        &self.names
    }

    /// The seed of the match.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// The start position.
    pub fn scenario(&self) -> &Scenario {
        &self.start
    }

    /// The number of frames played.
    pub fn frames(&self) -> u32 {
        self.moves.len() as u32
    }

    /// Works the match out again, checks it, and returns the world at its end.
    pub fn verify(&self) -> Result<World, ReplayError> {
        self.play(|_, _, _| {})
    }

    /// As [`Self::verify`], and calls `each_frame` with the world after each frame, the actions as
    /// far as they had an effect, and the events. `scenario().world(seed())` is the world before.
    pub fn play(
        &self,
        mut each_frame: impl FnMut(&World, [Action; 2], &[Event]),
    ) -> Result<World, ReplayError> {
        let mut world = self.start.world(self.seed);
        let mut events = Vec::new();
        for (stretch, &checkpoint) in self.moves.chunks(CHECKPOINT_FRAMES).zip(&self.checkpoints) {
            if world.hash() as u32 != checkpoint {
                return Err(ReplayError::Diverged(world.frame()));
            }
            for moves in stretch {
                if world.outcome().is_some() {
                    return Err(ReplayError::Diverged(world.frame()));
                }
                let actions = Side::BOTH.map(|side| moves[side].action(&world.tanks()[side]));
                events.clear();
                world.step_with(actions, |event| events.push(event));
                each_frame(&world, actions, &events);
            }
        }
        if world.hash() != self.hash || world.outcome().is_none() {
            return Err(ReplayError::Diverged(world.frame()));
        }
        Ok(world)
    }
}
