//! Each `conformance/NAME.py` prints `NAME.out`, as CPython does, and ends as its first line says.

use std::fs;

use subpy::{Event, Host, Library, Machine, Program, Settings, Watch};

/// Looks at everything that a traced program reports.
struct Watcher(String);

impl Host for Watcher {
    fn print(&mut self, text: &str) -> bool {
        self.0.print(text)
    }

    fn watching(&self) -> Watch {
        Watch::Values
    }

    fn trace(&mut self, _event: Event<'_>) {}
}

#[derive(Debug, PartialEq)]
struct Outcome {
    printed: String,
    raised: Option<String>,
    fuel: u64,
}

fn run(program: &Program, stress_collector: bool) -> Outcome {
    let settings = Settings { stress_collector, ..Settings::default() };
    let mut machine = Machine::new(program, settings, Watcher(String::new()));
    let raised = machine.run(10_000_000).err().map(|error| error.kind.to_string());
    Outcome { printed: machine.host::<Watcher>().0.clone(), raised, fuel: machine.fuel_used() }
}

#[test]
fn programs_do_as_in_cpython_with_any_collector_and_when_traced() {
    insta::glob!("conformance/*.py", |path| {
        let (source, name) = (fs::read_to_string(path).unwrap(), path.display());
        let compiled = |program: Result<Program, _>| {
            program.unwrap_or_else(|refusal| panic!("{name}: {refusal:?}"))
        };
        let program = compiled(Program::compile(&source, &Library::SCRIPT));
        let plain = run(&program, false);
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        for (ours, theirs) in plain.printed.lines().zip(expected.lines()) {
            assert_eq!(ours, theirs, "{name}");
        }
        let raises = source.lines().next().and_then(|line| line.strip_prefix("# raises: "));
        assert_eq!((plain.raised.as_deref(), &plain.printed), (raises, &expected), "{name}");
        assert_eq!(run(&program, true), plain, "{name}, collecting at every safe point");
        let traced = compiled(Program::compile_traced(&source, &Library::SCRIPT));
        assert_eq!(run(&traced, false), plain, "{name}, traced");
    });
}
