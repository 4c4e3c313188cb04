//! Parsing, resolving and checking a file, in one step.

use subpy_syntax::{Diagnostic, FileId, Parsed, ast};

use crate::resolve::{self, Links, Scopes};
use crate::{Library, with_stack};

/// A parsed script with the meaning of each name, and all that can be said without running it.
pub struct Analysis {
    pub module: ast::Module,
    pub scopes: Scopes,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn new(source: &str, library: &'static Library) -> Analysis {
        Analysis::of_file((FileId::MAIN, source), library, None)
    }

    /// `session` holds the globals so far, if `source` is one entry of an interactive session.
    pub(crate) fn of_file(
        (file, source): (FileId, &str),
        library: &'static Library,
        session: Option<&[Box<str>]>,
    ) -> Analysis {
        with_stack(|| {
            let parsed = subpy_syntax::parse_file(source, file);
            Analysis::linked(parsed, library, session, Links::default())
        })
    }

    /// For a file whose imports have been followed.
    pub(crate) fn linked(
        Parsed { module, mut diagnostics, .. }: Parsed,
        library: &'static Library,
        session: Option<&[Box<str>]>,
        links: Links,
    ) -> Analysis {
        let scopes = resolve::resolve(&module, library, session, links, &mut diagnostics);
        super::check(&module, &scopes, library, &mut diagnostics);
        diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
        Analysis { module, scopes, diagnostics }
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}
