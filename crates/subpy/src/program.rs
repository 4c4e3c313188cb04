//! Compiling: source is parsed, resolved, checked, built and lowered once, for any number of machines.

use subpy_syntax::Diagnostic;

use crate::check::Analysis;
use crate::heap::{Heap, Literals};
use crate::lower::{self, Output};
use crate::runtime::Compiled;
use crate::stdlib::STANDARD;
use crate::{Host, Library, Machine, Settings, ir, with_stack};

/// A compiled script. It is `Send + Sync`: compile once, then make a [`Machine`] for each use.
///
/// [`Machine`]: crate::Machine
pub struct Program {
    compiled: Compiled,
    literals: Literals,
    library: &'static Library,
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
            let (mut heap, mut output) = (Heap::default(), Output::default());
            analysis.add_to(&mut output, source, library, traced, &mut heap);
            Ok(Program { compiled: output.compiled, literals: heap.into(), library })
        })
    }

    /// Whether the script has a global variable of this name.
    pub fn defines(&self, name: &str) -> bool {
        self.compiled.global_names.iter().any(|global| **global == *name)
    }
}

impl Analysis {
    /// Adds a file that has no errors to a program, and its literals to `heap`.
    pub(crate) fn add_to(
        self,
        output: &mut Output,
        source: &str,
        library: &'static Library,
        traced: bool,
        heap: &mut Heap,
    ) {
        let file = output.compiled.sources.next_file();
        output.compiled.sources.add(source);
        output.compiled.global_names = self.scopes.global_names();
        let module = ir::build((file, &self.module), &self.scopes, library, heap);
        // The three trees of a large file need not all be in memory at once.
        drop(self);
        lower::lower(module, library, traced, output);
    }
}

impl Machine {
    /// A fresh instance, whose top level has not yet [`run`](Machine::run).
    pub fn new(program: &Program, settings: Settings, host: impl Host) -> Machine {
        let heap = program.literals.clone().into();
        let mut machine =
            Machine::empty((&STANDARD, program.library), heap, settings, Box::new(host));
        machine.load(&program.compiled);
        machine
    }
}
