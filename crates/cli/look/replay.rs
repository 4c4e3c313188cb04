//! Replay files.

use std::io;
use std::path::Path;

use arena_engine::{MAX_REPLAY_BYTES, Replay, ReplayError, World};
use arena_viewer::{Film, look_back};

use super::Look;
use crate::failure::{Failure, Result};
use crate::files::{self, OutputKind};

pub const REPLAY: OutputKind = OutputKind { noun: "a replay", recognise: Replay::is_replay };

/// A replay whose match has been worked out again and found to be the recorded one.
pub struct Verified {
    pub replay: Replay,
    pub end: World,
}

impl Verified {
    pub fn read(path: &Path) -> Result<Self> {
        let bytes = files::read_bytes(path, MAX_REPLAY_BYTES)?;
        let verify = |replay: Replay| Ok(Self { end: replay.verify()?, replay });
        Replay::from_bytes(&bytes).and_then(verify).map_err(|error| {
            let failure = Failure::new(format!("{}: {error}", path.display()));
            match error {
                ReplayError::NotAReplay => failure.help("`arena run A B --replay FILE` writes one"),
                _ => failure,
            }
        })
    }

    pub fn names(&self) -> [&str; 2] {
        self.replay.names().each_ref().map(String::as_str)
    }

    pub fn empty_film(&self) -> Film {
        let seed = self.replay.seed();
        Film::new(self.names(), &self.replay.scenario().world(seed), seed, None)
    }

    /// Hands over each frame until `look` fails, and gives the world at the end.
    pub fn play(&self, look: Look) -> io::Result<World> {
        let mut looked = Ok(());
        let end = look_back(&self.replay, |frame| {
            if looked.is_ok() {
                looked = look(frame);
            }
        });
        looked.and(end.map_err(io::Error::other))
    }
}
