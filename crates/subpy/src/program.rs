//! Compiling: source is parsed, resolved, checked and lowered once, for any number of machines.

use std::sync::Arc;

use subpy_syntax::{Diagnostic, ast};

use crate::heap::{Heap, Literals};
use crate::lower::{self, Code, Earlier};
use crate::resolve::{self, Scopes};
use crate::{Library, Value, check, with_stack};

/// A parsed script with the meaning of each name, and all that can be said without running it.
pub struct Analysis {
    pub module: ast::Module,
    pub scopes: Scopes,
    /// Errors and warnings, in source order.
    pub diagnostics: Vec<Diagnostic>,
}

impl Analysis {
    pub fn new(source: &str, library: &'static Library) -> Analysis {
        Analysis::of_entry(source, library, None)
    }

    /// `session` holds the globals so far, if `source` is one entry of an interactive session.
    pub(crate) fn of_entry(
        source: &str,
        library: &'static Library,
        session: Option<&[Box<str>]>,
    ) -> Analysis {
        with_stack(|| {
            let subpy_syntax::Parsed { module, mut diagnostics, .. } = subpy_syntax::parse(source);
            let scopes = resolve::resolve(&module, library, session, &mut diagnostics);
            check::check(&module, &scopes, library, &mut diagnostics);
            diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
            Analysis { module, scopes, diagnostics }
        })
    }

    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }
}

/// A compiled script. It is `Send + Sync`: compile once, then make a [`Machine`] for each use.
///
/// [`Machine`]: crate::Machine
pub struct Program {
    /// The top level comes last.
    pub(crate) codes: Vec<Arc<Code>>,
    pub(crate) globals: Arc<[Box<str>]>,
    pub(crate) initial_globals: Vec<Value>,
    pub(crate) literals: Literals,
    pub(crate) library: &'static Library,
}

impl Program {
    /// Compiles `source`, or gives the diagnostics if any of them is an error.
    pub fn compile(source: &str, library: &'static Library) -> Result<Program, Vec<Diagnostic>> {
        Program::build(source, library, false)
    }

    /// Compiles a program that reports to [`Host::trace`](crate::Host::trace). It runs slower, with
    /// the same results, fuel and memory.
    pub fn compile_traced(
        source: &str,
        library: &'static Library,
    ) -> Result<Program, Vec<Diagnostic>> {
        Program::build(source, library, true)
    }

    fn build(
        source: &str,
        library: &'static Library,
        traced: bool,
    ) -> Result<Program, Vec<Diagnostic>> {
        with_stack(|| {
            let analysis = Analysis::new(source, library);
            if analysis.has_errors() {
                return Err(analysis.diagnostics);
            }
            let (mut heap, mut earlier) = (Heap::default(), Earlier::default());
            let initial_globals =
                lower::lower(source, &analysis, library, traced, &mut heap, &mut earlier);
            let globals = analysis.scopes.global_names();
            Ok(Program {
                codes: earlier.codes,
                globals,
                initial_globals,
                literals: heap.into(),
                library,
            })
        })
    }

    /// Whether the script has a global variable of this name.
    pub fn defines(&self, name: &str) -> bool {
        self.globals.iter().any(|global| **global == *name)
    }
}
