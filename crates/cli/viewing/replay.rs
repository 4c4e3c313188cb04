//! Replay files.

use std::ops::ControlFlow;
use std::path::Path;

use arena_bot::PlayedFrame;
use arena_debug::{Film, play_back};
use arena_engine::{MAX_REPLAY_BYTES, Replay, ReplayError, World};
use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::files;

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
            let failure = Failure::new(msg!(
                "{path}: {wrong}",
                path = path.display(),
                wrong = error.message()
            ));
            match error {
                ReplayError::NotAReplay => {
                    failure.help(msg!("`arena run A B --replay FILE` writes one"))
                }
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

    /// Shows `observer` each frame until it breaks, or else gives the world at the end.
    pub fn play_with<B>(
        &self,
        observer: impl FnMut(&PlayedFrame) -> ControlFlow<B>,
    ) -> ControlFlow<B, World> {
        play_back(&self.replay, observer).expect("it has been verified")
    }
}
