//! An interactive session: entries are compiled one at a time into the same machine.

use subpy_syntax::Diagnostic;
use subpy_syntax::ast::StmtKind;

use crate::lower::{self, Earlier};
use crate::registers::Address;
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
    earlier: Earlier,
}

impl Session {
    pub fn new(library: &'static Library, settings: Settings, host: impl Host) -> Session {
        let empty = Program::compile("", library).expect("an empty script compiles");
        Session { machine: Machine::new(&empty, settings, host), earlier: Earlier::default() }
    }

    /// The machine, for its host, the fuel that the last entry used, and making values.
    pub fn machine(&mut self) -> &mut Machine {
        &mut self.machine
    }

    /// The global variables that have a value.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        let names = self.machine.globals.iter().enumerate();
        names.filter(|&(slot, _)| self.machine.global_at(slot).is_some()).map(|(_, name)| &**name)
    }

    /// Assigns a global variable.
    pub fn define(&mut self, name: &str, value: Value) {
        let m = &mut self.machine;
        match m.global_slot(name) {
            Some(slot) => Address::global(slot).set(m, value),
            None => {
                m.registers.add_globals(m.globals.len(), &[value]);
                m.globals = m.globals.iter().cloned().chain([name.into()]).collect();
            }
        }
    }

    /// Runs one entry. If it ends with an expression that is not `None`, gives the `repr` of that.
    pub fn run(&mut self, source: &str, fuel: u64) -> Result<Option<String>, EntryError> {
        let m = &mut self.machine;
        with_stack(|| {
            let mut analysis = Analysis::of_entry(source, m.library, Some(&m.globals));
            if analysis.has_errors() {
                return Err(EntryError::Refused(analysis.diagnostics));
            }
            if let Some(last) = analysis.module.body.last_mut()
                && let StmtKind::Expr(value) = &last.kind
            {
                last.kind = StmtKind::Return(Some(value.clone()));
            }
            let initial =
                lower::lower(source, &analysis, m.library, false, &mut m.heap, &mut self.earlier);
            m.registers.add_globals(m.globals.len(), &initial[m.globals.len()..]);
            m.globals = analysis.scopes.global_names();
            m.codes = self.earlier.codes.iter().cloned().collect();
            let shown = m.enter(fuel, |m| {
                let value = m.run_top_level()?;
                if value.is_none() { Ok(None) } else { m.repr(value).map(Some) }
            });
            shown.map_err(EntryError::Raised)
        })
    }
}
