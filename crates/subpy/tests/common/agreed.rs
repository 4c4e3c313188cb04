//! Runs a script in all the ways that must agree. The fuzzer shares this file.

use subpy::{
    Diagnostic, Event, Files, Host, Library, Machine, Optimisation, Program, Project, Settings,
    Variables, Watch, with_stack,
};

/// All that can be seen of a run.
#[derive(Debug, PartialEq)]
pub struct Outcome {
    pub printed: String,
    /// The exception's name.
    pub raised: Option<String>,
    /// No `try` could have caught it.
    pub is_final: bool,
    pub report: String,
    pub fuel: u64,
}

/// Hears all that a traced program reports, and takes so many more chances to read its variables.
struct Watcher(String, u32);

impl Host for Watcher {
    fn print(&mut self, text: &str) -> bool {
        self.0.print(text)
    }

    fn watching(&self) -> Watch {
        Watch::Values
    }

    fn trace(&mut self, _event: Event<'_>) {}

    fn inspect(&mut self, variables: Variables<'_>) {
        if let Some(left) = self.1.checked_sub(1) {
            self.1 = left;
            let all = variables.calls().flat_map(|call| call.locals()).chain(variables.globals());
            all.for_each(|(_, value)| drop(variables.show(value)));
        }
    }
}

/// Runs `source` with the optimiser off, and then optimised, collecting at every safe point, and traced.
///
/// # Panics
/// If the outcomes differ.
pub fn run(source: &str, fuel: u64, memory: u64) -> Result<Outcome, Vec<Diagnostic>> {
    run_files(&Files::alone(source), fuel, memory)
}

/// The same for a program of several files.
pub fn run_files(files: &Files, fuel: u64, memory: u64) -> Result<Outcome, Vec<Diagnostic>> {
    let (source, project) = (files.main(), || Project::again(files, &Library::SCRIPT));
    let once = |program: &Program, stress_collector| {
        let settings = Settings { memory, stress_collector, ..Settings::default() };
        let mut machine = Machine::new(program, settings, Watcher(String::new(), 200));
        let error = machine.run(fuel).err();
        Outcome {
            printed: std::mem::take(&mut machine.host_mut::<Watcher>().0),
            raised: error.as_ref().map(|error| error.name().into()),
            is_final: error.as_ref().is_some_and(|error| !error.is_catchable),
            report: error.map_or(String::new(), |error| error.render("bot.py", false)),
            fuel: machine.fuel_used(),
        }
    };
    with_stack(|| {
        let plain = once(&Program::optimised(project(), Optimisation::Off)?, false);
        let program = Program::optimised(project(), Optimisation::Eager)?;
        assert_eq!(once(&program, false), plain, "optimised:\n{source}");
        // This machine meets formulas that were specialised for the values of another.
        assert_eq!(once(&program, true), plain, "collecting at every safe point:\n{source}");
        let traced = Program::traced(project())?;
        assert_eq!(once(&traced, false), plain, "traced:\n{source}");
        Ok(plain)
    })
}
