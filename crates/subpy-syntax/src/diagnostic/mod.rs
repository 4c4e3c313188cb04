//! What is said about a source file before it runs.

mod code;
mod explanation;
mod list;
mod render;
mod wording;

pub use code::Code;
pub use explanation::{EXPLANATIONS, Explanation};
pub use list::Diagnostics;
pub use render::{first_diagnostics, render, render_error, render_in_files};
pub use wording::{Speller, excerpt, nearest};

use subpy_message::{Message, msg};

use crate::Span;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Severity {
    Error,
    Warning,
}

impl Severity {
    pub fn name(self) -> &'static str {
        match self {
            Severity::Error => "error",
            Severity::Warning => "warning",
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    /// What is wrong, in one plain sentence.
    pub message: Message,
    /// What to write instead.
    pub help: Message,
}

impl Diagnostic {
    pub fn new(code: Code, span: Span, message: Message, help: Message) -> Diagnostic {
        Diagnostic { code, severity: code.severity(), span, message, help }
    }

    /// The refusal of valid Python, where `what` is code or a noun phrase that stands by itself.
    pub fn unsupported(code: Code, span: Span, what: Message, help: Message) -> Diagnostic {
        Diagnostic::new(code, span, msg!("{what} is not part of Sub-Python"), help)
    }

    pub(crate) fn too_deep(span: Span, what: Message, limit: usize) -> Diagnostic {
        let message = msg!("{what} are nested more than {limit} deep here");
        let help = msg!("give an inner part a name of its own, as a variable or a function");
        Diagnostic::new(Code::TooDeeplyNested, span, message, help)
    }

    pub(crate) fn braces(span: Span) -> Diagnostic {
        let message = msg!("Python marks a block by indenting it, not with braces");
        let help = msg!("write `:` in place of `{{`, and delete the `}}`");
        Diagnostic::new(Code::ForeignSyntax, span, message, help)
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}
