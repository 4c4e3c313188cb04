//! The lexer, parser and diagnostics of Sub-Python.
//!
//! Text becomes tokens (`lexer`), tokens become indented logical lines (`layout`), each line is
//! parsed by itself (`parser`) and the lines are put together (`blocks`). A mistake therefore
//! costs one line, and the rest of the file is still checked.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

pub mod ast;
mod blocks;
mod diagnostic;
mod entry;
mod layout;
mod lexer;
pub mod limits;
mod line_index;
mod name;
mod parser;
mod salvage;
mod size;
mod slips;
mod span;
mod special;
mod token;
mod validate;
mod walk;

use subpy_message::msg;

pub use diagnostic::{
    Code, Diagnostic, Diagnostics, EXPLANATIONS, Explanation, Severity, Speller, excerpt,
    first_diagnostics, nearest, render, render_error, render_in_files,
};
pub use entry::is_unfinished;
pub use line_index::LineIndex;
pub use name::{continues_name, starts_name};
pub use size::Size;
pub use span::{FileId, Span};
pub use special::{SPECIAL_METHODS, is_special_method};

/// A source file, read as far as it can be.
#[derive(Debug, Clone, Default)]
pub struct Parsed {
    /// Holds `Refused` nodes only if a diagnostic is an error.
    pub module: ast::Module,
    /// In source order.
    pub diagnostics: Vec<Diagnostic>,
}

/// The place of each token, as far as the lexer alone can tell.
pub fn token_spans(source: &str) -> Vec<Span> {
    lexer::lex(source, FileId::MAIN, &mut Diagnostics::default())
        .iter()
        .map(|token| token.span)
        .collect()
}

/// Parses the main file and reports all that is wrong with it, short of what its names mean.
pub fn parse(source: &str) -> Parsed {
    parse_file(source, FileId::MAIN)
}

/// Like [`parse`], with every span in `file`.
pub fn parse_file(source: &str, file: FileId) -> Parsed {
    parse_among(source, file, &mut Size::default())
}

/// Like [`parse_file`], after other files of the program. Their `size` grows by this one's.
pub fn parse_among(source: &str, file: FileId, size: &mut Size) -> Parsed {
    let refused = |why| Parsed { module: ast::Module::default(), diagnostics: vec![why] };
    size.bytes += source.len();
    if size.bytes > limits::SOURCE_BYTES {
        let message = match source.len() > limits::SOURCE_BYTES {
            true => msg!("this file is larger than the limit of 1 MiB"),
            false => msg!("with this file, the program is larger than the limit of 1 MiB"),
        };
        let help =
            msg!("remove what is not used, and compute big tables instead of writing them out");
        return refused(Diagnostic::new(Code::SourceTooLarge, file.span(0, 0), message, help));
    }
    let mut diagnostics = Diagnostics::default();
    let tokens = lexer::lex(source, file, &mut diagnostics);
    if let Some(refusal) = size::refusal(source, &tokens, size) {
        return refused(refusal);
    }
    let layout = layout::lay_out(source, &tokens, &mut diagnostics);
    drop(tokens);
    let module = blocks::assemble(source, &layout, &mut diagnostics);
    validate::validate(source, &module, &mut diagnostics);
    let mut diagnostics = diagnostics.into_vec();
    diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    diagnostics.dedup_by_key(|diagnostic| (diagnostic.span.start, diagnostic.code));
    Parsed { module, diagnostics }
}
