//! Compiling: source is parsed, resolved, checked, built and lowered once, for any number of machines.

use std::sync::Arc;

use ahash::AHashMap;
use subpy_syntax::{Diagnostic, FileId};

use crate::check::Analysis;
use crate::heap::{Heap, Literals};
use crate::lower::{self, Manner, Optimiser, Output};
use crate::optimise::{Optimisation, Survey};
use crate::resolve::{MODULE, Meaning, Scopes};
use crate::runtime::{Compiled, Global, Modules, OwnModule, Places};
use crate::stdlib::STANDARD;
use crate::{Files, Host, Library, Machine, Project, Settings, Value, ir, with_stack};

/// A compiled script. It is `Send + Sync`: compile once, then make a [`Machine`] for each use.
///
/// [`Machine`]: crate::Machine
pub struct Program {
    compiled: Compiled,
    literals: Literals,
    library: &'static Library,
    files: Files,
}

impl Program {
    /// Compiles `source`, or gives the diagnostics if any of them is an error.
    pub fn compile(source: &str, library: &'static Library) -> Result<Program, Vec<Diagnostic>> {
        Program::of(Project::alone(source, library))
    }

    /// Compiles a program that reports to [`Host::trace`](crate::Host::trace). It runs slower, with
    /// the same results, fuel and memory.
    pub fn compile_traced(
        source: &str,
        library: &'static Library,
    ) -> Result<Program, Vec<Diagnostic>> {
        Program::traced(Project::alone(source, library))
    }

    /// As [`Program::compile`], for a program that may have several files.
    pub fn of(project: Project) -> Result<Program, Vec<Diagnostic>> {
        Program::optimised(project, Optimisation::default())
    }

    /// As [`Program::of`], for testing that the optimiser changes nothing but the speed.
    pub fn optimised(project: Project, when: Optimisation) -> Result<Program, Vec<Diagnostic>> {
        with_stack(|| Program::build(project, when, false))
    }

    /// As [`Program::compile_traced`], for a program that may have several files.
    pub fn traced(project: Project) -> Result<Program, Vec<Diagnostic>> {
        with_stack(|| Program::build(project, Optimisation::Off, true))
    }

    fn build(
        project: Project,
        when: Optimisation,
        traced: bool,
    ) -> Result<Program, Vec<Diagnostic>> {
        if project.has_errors() {
            return Err(project.diagnostics());
        }
        let Project { files, library, analyses } = project;
        let (mut heap, mut output) = (Heap::default(), Output::default());
        output.compiled.sources = files.sources.clone();
        output.compiled.global_names = analyses[0].scopes.global_names();
        let mut modules =
            if analyses.len() > 1 { modules(&analyses, &files) } else { Modules::default() };
        output.places = std::mem::take(&mut modules.places);
        let mut optimiser = (when != Optimisation::Off).then(|| {
            Optimiser::new(Survey::of(analyses.iter().map(|it| &it.module), library), when)
        });
        let (mut first_values, mut top_levels) = (Vec::new(), Vec::new());
        for (analysis, file) in analyses.into_iter().zip(0..) {
            let manner = if traced { Manner::Traced } else { Manner::Plain(optimiser.as_mut()) };
            analysis.add_to(&mut output, FileId(file), library, manner, &mut heap);
            first_values.append(&mut output.compiled.first_values);
            top_levels.push(output.compiled.codes.len() - 1);
        }
        optimiser.into_iter().for_each(Optimiser::finish);
        let Output { mut compiled, places, .. } = output;
        for (module, &id) in modules.files.iter_mut().zip(&top_levels) {
            module.code = module.code.and(Some(id as u32));
        }
        for (global, &value) in modules.globals.iter_mut().zip(&first_values) {
            global.first_value = value;
            global.hides_builtin = !value.is_unset() && &*global.name != "__name__";
        }
        if !modules.files.is_empty() {
            first_values.extend(modules.files.iter().map(|_| Value::UNSET));
            compiled.codes.push(compiled.codes[top_levels[0]].clone());
        }
        compiled.first_values = first_values;
        compiled.modules = Arc::new(Modules { places, ..modules });
        Ok(Program { compiled, literals: heap.into(), library, files })
    }

    /// Whether the main file has a global variable of this name.
    pub fn defines(&self, name: &str) -> bool {
        self.compiled.global_names.iter().any(|global| **global == *name)
    }

    /// The text that it was compiled from.
    pub fn files(&self) -> &Files {
        &self.files
    }
}

/// Lays out the globals of several files. Their codes and first values are still to come.
fn modules(analyses: &[Analysis], files: &Files) -> Modules {
    let all = || analyses.iter().map(|analysis| &analysis.scopes);
    let count: usize = all().map(|scopes| scopes.scopes[MODULE].variables.len()).sum();
    let (mut modules, mut places) = (Modules::default(), AHashMap::<_, Vec<_>>::new());
    for scopes @ Scopes { links, .. } in all() {
        for variable in scopes.scopes[MODULE].variables.iter().map(|&id| &scopes.variables[id]) {
            let slot = modules.globals.len() as u32;
            places.entry(variable.name.clone()).or_default().push((links.file, slot));
            modules.globals.push(Global {
                name: variable.name.clone(),
                first_value: Value::UNSET,
                hides_builtin: false,
                is_bound: !variable.bindings.is_empty(),
                submodule: links.submodule(&variable.name),
            });
        }
        let source = &files.sources[links.file];
        let builtins =
            scopes.occurrences.iter().filter(|at| matches!(at.meaning, Meaning::Builtin(_)));
        modules.files.push(OwnModule {
            name: if links.file == FileId::MAIN { "__main__".into() } else { links.name.clone() },
            package: links.package,
            is_package: source.is_package(),
            code: (!source.is_folder()).then_some(0),
            slots: links.first_global..modules.globals.len(),
            extras: count + modules.files.len(),
            builtins: builtins.map(|at| at.name.text.clone()).collect(),
            may_restart: links.may_restart,
        });
    }
    modules.places = places.into_iter().map(|(name, at)| (name, Places(at.into()))).collect();
    modules
}

impl Analysis {
    /// Adds a file that has no errors to a program that has its source, and its literals to `heap`.
    pub(crate) fn add_to(
        self,
        output: &mut Output,
        file: FileId,
        library: &'static Library,
        manner: Manner,
        heap: &mut Heap,
    ) {
        let module = ir::build((file, &self.module), &self.scopes, library, heap);
        // The three trees of a large file need not all be in memory at once.
        drop(self);
        lower::lower(module, library, manner, output);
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
