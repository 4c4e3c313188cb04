//! A compiled bot.

use subpy::{Analysis, Diagnostic, Program};
use subpy_message::{Message, msg};

use crate::LIBRARY;
use crate::check::missing_update;

/// The function that a match calls in each frame.
pub(crate) const UPDATE: &str = "update";
pub(crate) const UPDATE_HELP: Message = msg!(
    "a bot needs `def update(state):`, which is called in each frame and returns the tank's action"
);

/// A bot that is ready to play. It is `Send + Sync`, and holds nothing of any match.
pub struct Bot {
    name: String,
    pub(crate) program: Program,
}

impl Bot {
    /// Compiles a bot, or gives the diagnostics if any of them is an error.
    pub fn compile(name: &str, source: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::new(name, source, Program::compile(source, &LIBRARY)?)
    }

    /// Compiles a bot that [`Match::watch`](crate::Match::watch) can follow line by line. It plays
    /// the same, more slowly.
    pub fn compile_traced(name: &str, source: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::new(name, source, Program::compile_traced(source, &LIBRARY)?)
    }

    fn new(name: &str, source: &str, program: Program) -> Result<Self, Vec<Diagnostic>> {
        if !program.defines(UPDATE) {
            return Err(vec![missing_update(&Analysis::new(source, &LIBRARY))]);
        }
        Ok(Self { name: name.to_owned(), program })
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }
}
