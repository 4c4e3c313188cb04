//! The language server: diagnostics, completion and hover, from the checker and the declarations
//! that everything else uses.

mod complete;
mod document;
mod hover;
mod item;
mod server;

use subpy::check::Types;
use subpy::{Analysis, Diagnostic, Library, with_stack};

pub use complete::{complete, word_start};
pub use hover::hover;
pub use item::{Item, ItemKind};
pub use server::{serve, serve_stdio};

/// What the files are.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Bot,
    Script,
}

impl Mode {
    fn check(self, source: &str) -> Vec<Diagnostic> {
        match self {
            Mode::Bot => arena_bot::check(source),
            Mode::Script => subpy::check::script(source),
        }
    }

    /// Analyses `source` and asks a question of its types.
    fn ask<T>(self, source: &str, question: impl FnOnce(&Types<'_>) -> T) -> T {
        let (library, entry) = match self {
            Mode::Bot => (&arena_bot::LIBRARY, Some(arena_bot::ENTRY)),
            Mode::Script => (&Library::SCRIPT, None),
        };
        with_stack(|| question(&Types::new(&Analysis::new(source, library), library, entry)))
    }
}
