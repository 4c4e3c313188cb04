//! Two bots and the conditions of their match, as arguments or a test file name them.

use std::path::PathBuf;

use arena_bot::{Bot, Match, Setup};

use crate::bots::{self, BotFile};
use crate::failure::Result;
use crate::options::MatchOptions;

#[derive(clap::Args, Clone)]
#[command(about = None, long_about = None)]
pub struct Pairing {
    /// The first bot: a file, or the name of a built-in one
    pub a: PathBuf,
    /// The second bot
    pub b: PathBuf,
    #[command(flatten)]
    pub options: MatchOptions,
}

/// A match before its first frame, and what it was made from.
pub struct Ready {
    pub files: [BotFile; 2],
    pub bots: [Bot; 2],
    pub setup: Setup,
    pub game: Match,
}

impl Pairing {
    /// `traced` bots can be followed line by line.
    pub fn start(&self, traced: bool) -> Result<Ready> {
        let files = [BotFile::read(&self.a)?, BotFile::read(&self.b)?];
        let setup = self.options.setup()?;
        let compile = if traced { bots::compile_traced_pair } else { bots::compile_pair };
        let bots = compile(&files)?;
        let game = bots::start(&files, bots.each_ref(), &setup, self.options.seed)?;
        Ok(Ready { files, bots, setup, game })
    }

    /// Every argument that may be a file, and what the bots import.
    pub fn paths(&self) -> Vec<PathBuf> {
        let bots = [&self.a, &self.b].into_iter().flat_map(|bot| bots::places_of(bot));
        bots.chain(self.options.paths().cloned()).collect()
    }
}
