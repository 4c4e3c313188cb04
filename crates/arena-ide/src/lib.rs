//! Help with writing a bot: diagnostics, completion and hover, from the checker and the declarations
//! that everything else uses. It takes text and byte offsets, does no I/O, and knows no protocol.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod complete;
mod hover;
mod item;
mod neighbours;
mod own;

use subpy::check::Types;
use subpy::{Analysis, Diagnostic, Files, Library, with_stack};

pub use complete::{complete, word_start};
pub use hover::hover;
pub use item::{Item, ItemKind};
pub use neighbours::Neighbours;

/// What a file is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Bot,
    Script,
}

impl Mode {
    /// What the file of this name is, where most are `self`. A stub is neither.
    pub fn for_file(self, name: &str) -> Option<Mode> {
        let name = name.to_ascii_lowercase();
        let mode = if name.ends_with(".test.py") { Mode::Script } else { self };
        (!name.ends_with(".pyi")).then_some(mode)
    }

    /// What such a file can use.
    pub fn library(self) -> &'static Library {
        if self == Mode::Bot { &arena_bot::LIBRARY } else { &Library::SCRIPT }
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

/// Every error and warning of a file, in source order.
pub fn diagnostics(mode: Mode, source: &str) -> Vec<Diagnostic> {
    diagnostics_of(mode, &Files::alone(source))
}

/// The same of each file of a program in turn.
pub fn diagnostics_of(mode: Mode, files: &Files) -> Vec<Diagnostic> {
    match mode {
        Mode::Bot => arena_bot::check_files(files),
        Mode::Script => arena_bot::check_script_files(files),
    }
}
