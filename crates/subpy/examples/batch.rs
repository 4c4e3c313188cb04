//! Runs many scripts for `tools/differential.py`, each in all the ways that must agree.
//!
//! It reads scripts that each end with a NUL. For each it writes how it ended, its report, what it
//! printed and whether no `try` could have caught that ending, each as a line with the length in
//! bytes and then the text.

#[path = "../tests/common/agreed.rs"]
mod agreed;

use std::io::{self, BufWriter, Write};

const FUEL: u64 = 200_000;
const MEMORY: u64 = 1 << 20;

fn run(source: &str) -> [String; 4] {
    match std::panic::catch_unwind(|| agreed::run(source, FUEL, MEMORY)) {
        Ok(Ok(outcome)) => {
            let ending = outcome.raised.unwrap_or("ok".into());
            [ending, outcome.report, outcome.printed, outcome.is_final.to_string()]
        }
        Ok(Err(diagnostics)) => {
            let report = subpy::syntax::render(&diagnostics, "bot.py", source, false);
            ["refused".into(), report, String::new(), true.to_string()]
        }
        Err(_) => ["panic".into(), String::new(), String::new(), true.to_string()],
    }
}

fn main() -> io::Result<()> {
    let input = io::read_to_string(io::stdin())?;
    let mut out = BufWriter::new(io::stdout());
    subpy::with_stack(|| {
        let mut texts = input.split_terminator('\0').flat_map(run);
        texts.try_for_each(|text| write!(out, "{}\n{text}", text.len()))
    })?;
    out.flush()
}
