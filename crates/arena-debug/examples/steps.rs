//! Follows a script as the debugger follows a call, for `tools/debugger.py`.
//!
//! It reads the script from its input, and writes each window of steps as a line of JSON: first as
//! the page is told them, then as `arena debug` is.

use std::io::{self, BufWriter, Write};

use arena_bot::Tracer;
use arena_debug::{Call, Detail, StepRecorder};
use subpy::{Event, Host, Library, Machine, Program, Settings, Variables, Watch};

const FUEL: u64 = 1_000_000_000;
/// Small, so that the seams between windows are tried too.
const WINDOW: u64 = 997;

struct Followed(StepRecorder);

impl Host for Followed {
    fn print(&mut self, _text: &str) -> bool {
        true
    }

    fn watching(&self) -> Watch {
        self.0.watching()
    }

    fn trace(&mut self, event: Event<'_>) {
        self.0.trace(event);
    }

    fn trace_file(&mut self, path: Option<&str>) {
        self.0.trace_file(path);
    }

    fn inspect(&mut self, variables: Variables<'_>) {
        self.0.inspect(variables);
    }
}

fn follow(program: &Program, from: u64, detail: Detail) -> Call {
    let host = Followed(StepRecorder::new(from..from + WINDOW, detail));
    let mut machine = Machine::new(program, Settings::default(), host);
    let _raised = machine.run(FUEL);
    std::mem::take(&mut machine.host_mut::<Followed>().0).finish(machine.fuel_used())
}

fn main() -> io::Result<()> {
    let source = io::read_to_string(io::stdin())?;
    let program = Program::compile_traced(&source, &Library::SCRIPT).expect("it is Sub-Python");
    let mut out = BufWriter::new(io::stdout());
    for detail in [Detail::Everything, Detail::Changes] {
        let (mut from, mut total) = (0, 1);
        while from < total {
            let call = follow(&program, from, detail);
            (from, total) = (from + call.steps.len() as u64, call.total);
            serde_json::to_writer(&mut out, &call)?;
            writeln!(out)?;
        }
    }
    out.flush()
}
