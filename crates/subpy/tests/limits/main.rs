//! The limits of Sub-Python, and its differences from Python. CPython cannot judge these.

mod changes;
mod classes;
mod depth;
mod differences;
mod keys;
mod library;
mod memory;
mod sizes;
mod source;
mod work;

use subpy::{ErrorKind, Library, Machine, Program, Settings};

const FUEL: u64 = 3_000_000;
const MEMORY: u64 = 1 << 20;
const IMPORTS: &str = "import heapq, math, random\nfrom collections import *\n";

/// A machine for `source`, whose top level has yet to run.
fn machine(source: &str, memory: u64) -> Machine {
    let program = Program::compile(&format!("{IMPORTS}{source}"), &Library::SCRIPT)
        .unwrap_or_else(|refusal| panic!("{source:.300}\n{refusal:?}"));
    Machine::new(&program, Settings { memory, ..Settings::default() }, String::new())
}

fn call(machine: &mut Machine, name: &str, fuel: u64) -> Result<(), ErrorKind> {
    let function = machine.global(name).unwrap();
    machine.enter(fuel, |m| m.call(function, &[])).map(drop).map_err(|error| error.kind)
}

/// Checks that each statement, run after `setup`, ends with the exception `ending`, or `"ok"`.
#[track_caller]
fn end_within(fuel: u64, memory: u64, setup: &str, ending: &str, statements: &[&str]) {
    let mut wrong = String::new();
    for statement in statements {
        let source = format!("{setup}\ndef case():\n    {}", statement.replace('\n', "\n    "));
        let mut machine = machine(&source, memory);
        machine.run(FUEL).unwrap_or_else(|error| panic!("{}", error.render("setup", false)));
        let case = machine.global("case").unwrap();
        let error = machine.enter(fuel, |m| m.call(case, &[])).err();
        let report = error.as_ref().map_or("ok".into(), |error| error.render("case", false));
        assert!(report.len() < 4000, "{statement:.300} has a report of {} bytes", report.len());
        if error.map_or("ok".into(), |error| error.kind.to_string()) != ending {
            wrong += &format!("\n{statement:.300}\n{report}\n");
        }
    }
    assert!(wrong.is_empty(), "these do not end with {ending}:\n{wrong}");
}

#[track_caller]
fn end(setup: &str, ending: &str, statements: &[&str]) {
    end_within(FUEL, MEMORY, setup, ending, statements);
}

/// Checks that each expression is true after `setup`.
#[track_caller]
fn hold(setup: &str, expressions: &[&str]) {
    expressions.iter().for_each(|test| end(setup, "ok", &[&format!("assert {test}")]));
}
