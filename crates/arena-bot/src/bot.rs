//! A compiled bot.

use subpy::{Diagnostic, FileId, Files, Program, Project};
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
    /// Compiles a bot of one file, or gives the diagnostics if any of them is an error.
    pub fn compile(name: &str, source: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::of(name, &Files::alone(source))
    }

    /// Compiles a bot that [`Match::watch`](crate::Match::watch) can follow line by line. It plays
    /// the same, more slowly.
    pub fn compile_traced(name: &str, source: &str) -> Result<Self, Vec<Diagnostic>> {
        Self::traced(name, &Files::alone(source))
    }

    /// As [`Bot::compile`], for a bot that may have several files.
    pub fn of(name: &str, files: &Files) -> Result<Self, Vec<Diagnostic>> {
        Self::new(name, Program::of(Project::again(files, &LIBRARY))?)
    }

    /// As [`Bot::compile_traced`], for a bot that may have several files.
    pub fn traced(name: &str, files: &Files) -> Result<Self, Vec<Diagnostic>> {
        Self::new(name, Program::traced(Project::again(files, &LIBRARY))?)
    }

    fn new(name: &str, program: Program) -> Result<Self, Vec<Diagnostic>> {
        if !program.defines(UPDATE) {
            let project = Project::again(program.files(), &LIBRARY);
            return Err(vec![missing_update(project.analysis(FileId::MAIN))]);
        }
        Ok(Self { name: name.to_owned(), program })
    }

    /// The text that it was compiled from.
    pub fn files(&self) -> &Files {
        self.program.files()
    }

    /// What results call it.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// Whether the main file defines or imports an `update`, whatever else is wrong with it.
pub fn has_update(files: &Files) -> bool {
    Project::again(files, &LIBRARY).analysis(FileId::MAIN).scopes.global(UPDATE).is_some()
}
