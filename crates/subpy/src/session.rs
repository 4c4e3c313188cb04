//! An interactive session: entries are compiled one at a time into the same machine.

use subpy_syntax::Diagnostic;
use subpy_syntax::ast::StmtKind;

use crate::lower::{Manner, Output};
use crate::{Analysis, Error, Host, Library, Machine, Program, Settings, Value, with_stack};

/// Why an entry did not finish.
#[derive(Debug)]
pub enum EntryError {
    Refused(Vec<Diagnostic>),
    Raised(Box<Error>),
}

/// A machine that takes its program piece by piece, as a REPL does.
pub struct Session {
    machine: Machine,
    output: Output,
}

impl Session {
    pub fn new(library: &'static Library, settings: Settings, host: impl Host) -> Session {
        let empty = Program::compile("", library).expect("an empty script compiles");
        Session { machine: Machine::new(&empty, settings, host), output: Output::default() }
    }

    /// The machine, for its host, the fuel that the last entry used, and making values.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The global variables that have a value.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.machine.global_names().iter().enumerate();
        names.filter(|&(slot, _)| self.machine.global_at(slot).is_some()).map(|(_, name)| &**name)
    }

    /// Assigns a global variable.
    pub fn define(&mut self, name: &str, value: Value) {
        self.machine.define(name, value);
    }

    /// Runs one entry. If it ends with an expression that is not `None`, gives the `repr` of that.
    pub fn run(&mut self, source: &str, fuel: u64) -> Result<Option<String>, EntryError> {
        let m = &mut self.machine;
        with_stack(|| {
            let (file, library) = (self.output.compiled.sources.next_file(), m.library());
            let mut analysis = Analysis::of_file((file, source), library, Some(m.global_names()));
            if analysis.has_errors() {
                return Err(EntryError::Refused(analysis.diagnostics));
            }
            if let Some(last) = analysis.module.body.last_mut()
                && let StmtKind::Expr(value) = &last.kind
            {
                last.kind = StmtKind::Return(Some(value.clone()));
            }
            self.output.compiled.sources.add(source);
            self.output.compiled.global_names = analysis.scopes.global_names();
            analysis.add_to(&mut self.output, file, library, Manner::Plain(None), m.literal_heap());
            m.load(&self.output.compiled);
            let shown = m.enter(fuel, |m| {
                let value = m.run_top_level()?;
                if value.is_none() { Ok(None) } else { m.repr(value).map(Some) }
            });
            shown.map_err(EntryError::Raised)
        })
    }
}
