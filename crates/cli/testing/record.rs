//! Runs a test and tells what it did, a line for each fact.
//!
//! Fuel and line numbers are left out, so that tidying a bot changes nothing.

use std::fmt::Write;
use std::path::Path;

use anstream::adapter::strip_str;
use arena_bot::PlayedFrame;
use arena_debug::describe_action;
use arena_engine::{Event, Side};
use subpy::{Host, Machine, Settings};
use subpy_message::msg;

use super::{WHAT_A_TEST_IS, is_match_test, read_match_test};
use crate::bots::BotFile;
use crate::failure::{Failure, Result};
use crate::scripts;
use crate::terminal::{self, printable};
use crate::{files, summary};

/// Less than `arena exec` gives, so that an endless loop fails within seconds.
const SCRIPT_FUEL: u64 = 1_000_000_000;
const SCRIPT_MEMORY: u64 = 256 << 20;
const SCRIPT_PRINT_BYTES: usize = 4 << 20;

pub fn of(test: &Path) -> Result<String> {
    if is_match_test(test) { of_match(test) } else { of_script(test) }
}

/// Blanks at the end are written as escapes, since editors strip them.
fn shown(text: &str) -> String {
    let (words, blanks) = text.split_at(text.trim_end().len());
    format!("{}{}", printable(words), blanks.escape_unicode())
}

struct Prints(String);

impl Host for Prints {
    fn print(&mut self, text: &str) -> bool {
        self.0.push_str(text);
        self.0.len() <= SCRIPT_PRINT_BYTES
    }
}

/// A script that raises has failed whatever its snapshot says, so `assert` works in one.
fn of_script(path: &Path) -> Result<String> {
    let source = files::read_source(path)?;
    let (name, color) = (path.display().to_string(), terminal::stderr_has_color());
    let is_bot = || BotFile::read(path).is_ok_and(|file| file.compile().is_ok());
    if !super::has_ending(path, ".test.py") && is_bot() {
        return Err(Failure::new(msg!("{name} is a bot, not a test")).help(WHAT_A_TEST_IS));
    }
    let (name, program) = scripts::compile(path, &source)?;
    let settings = Settings { memory: SCRIPT_MEMORY, ..Settings::default() };
    let mut machine = Machine::new(&program, settings, Prints(String::new()));
    let ending = machine.run(SCRIPT_FUEL);
    let Prints(prints) = machine.host();
    if prints.len() > SCRIPT_PRINT_BYTES {
        let limit = SCRIPT_PRINT_BYTES >> 20;
        return Err(Failure::new(msg!("{name} prints more than a test may, {limit} MiB")));
    }
    ending.map_err(|error| Failure::Rendered(error.render(&name, color)))?;
    Ok(prints.split_terminator('\n').map(|line| format!("> {}\n", shown(line))).collect())
}

fn of_match(path: &Path) -> Result<String> {
    let mut game = read_match_test(path)?.start(false)?.game;
    let (mut record, mut last) = (String::new(), <[String; 2]>::default());
    game.play_showing(|frame| add_frame(&mut record, &mut last, frame));
    let report = game.report();
    let headline = strip_str(&summary::headline(&report).to_string()).to_string();
    Ok(format!("{record}{headline}\nhp: A {}, B {}\n", report.a.hp, report.b.hp))
}

/// An action or a fault is told only when it differs from that of the `last` frame.
fn add_frame(record: &mut String, last: &mut [String; 2], frame: &PlayedFrame) {
    let mut tell = |side: Side, fact: &str| {
        let _ = writeln!(record, "frame {:<4} {} {fact}", frame.world.frame(), side.letter());
    };
    for (side, turn) in Side::BOTH.into_iter().zip(frame.turns.iter().flatten()) {
        for line in turn.prints.iter() {
            tell(side, &format!("prints {}", shown(&line.text)));
        }
        let deed = match turn.fault {
            Some(fault) => format!("fails  {}: {}", fault.kind, shown(&fault.message.to_string())),
            None => format!("does   {}", describe_action(turn.action)),
        };
        if deed != last[side] {
            tell(side, &deed);
            last[side] = deed;
        }
    }
    for event in frame.events {
        if let &Event::TankHit { target, owner, absorbed, .. } = event {
            let what = if absorbed { "blocks a missile from" } else { "is hit by" };
            tell(target, &format!("{what} {}", owner.letter()));
        }
    }
}
