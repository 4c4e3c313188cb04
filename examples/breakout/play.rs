//! Compiles a script, and plays a game in which it moves the paddle.

use subpy::check::{self, Entry};
use subpy::{Diagnostic, Error, Library, Machine, Program, Settings, fail, syntax};

use crate::api::{self, Table};
use crate::game::{Ball, Bricks, Event, Game};
use crate::rule::Fix;

/// For the top level, and for each call of `update`.
const FUEL: u64 = 100_000;
const UPDATE: Entry = Entry { function: "update", record: "State", synonyms: &[] };

/// Fails with the script's mistakes, rendered for a person.
pub fn compile(file: &str, source: &str, library: &'static Library) -> Result<Program, String> {
    let render = |found: Vec<Diagnostic>| syntax::render(&found, file, source, false);
    let found = check::hosted(source, library, UPDATE);
    if found.iter().any(Diagnostic::is_error) {
        return Err(render(found));
    }
    Program::compile(source, library).map_err(render)
}

/// A game that has ended.
pub struct Played {
    machine: Machine,
    /// The ball at the start and after each frame, with what had just happened to it.
    pub track: Vec<(Ball, Option<Event>)>,
    pub most_fuel: u64,
    /// An error ends the game.
    pub error: Option<Box<Error>>,
}

impl Played {
    pub fn table(&self) -> &Table {
        self.machine.host()
    }

    pub fn balls_lost(&self) -> usize {
        self.track.iter().filter(|(_, event)| *event == Some(Event::Lost)).count()
    }

    fn run(&mut self, frames: u32) -> Result<(), Box<Error>> {
        let m = &mut self.machine;
        m.run(FUEL)?;
        let had_bricks = m.host::<Table>().game.bricks != Bricks::NONE;
        for _ in 0..frames {
            let wanted = m.enter(FUEL, decide)?;
            self.most_fuel = self.most_fuel.max(m.fuel_used());
            let Table { game, is_stopped, .. } = m.host_mut();
            let event = game.step(wanted);
            self.track.push((game.ball, event));
            if *is_stopped || (had_bricks && game.bricks == Bricks::NONE) {
                break;
            }
        }
        Ok(())
    }
}

/// Plays until the last brick falls, the script stops or fails, or `frames` have passed.
pub fn play(program: &Program, game: Game, seed: u64, frames: u32) -> Played {
    let track = vec![(game.ball, None)];
    let table = Table { game, printed: String::new(), is_stopped: false };
    let machine = Machine::new(program, Settings { seed, ..Settings::default() }, table);
    let mut played = Played { machine, track, most_fuel: 0, error: None };
    played.error = subpy::with_stack(|| played.run(frames)).err();
    played
}

/// Calls `update`, and reads how far it wants to move the paddle.
fn decide(m: &mut Machine) -> subpy::Result<Fix> {
    let state = api::state(m)?;
    let answer = m.call_global(UPDATE.function, &[state])?;
    match answer.as_number() {
        None if answer.is_none() => Ok(Fix::ZERO),
        Some(step) if step.is_finite() => Ok(Fix::saturating_from_num(step)),
        _ => {
            let line = m.last_return_line().map(|line| format!(" on line {line}"));
            fail!(m, ValueError, "update() returned {}{}", m.show(answer), line.unwrap_or_default();
                "return how far to move the paddle to the right, as a number, or None")
        }
    }
}
