//! Wall time for a unit of fuel, at each operation's worst input, as a ratio to a plain loop.
//!
//! `cargo bench --bench fuel [-- PART_OF_A_NAME...]` fails if a ratio is above the limit, or if
//! a declared function has no case in `fuel.txt`. The bots of `greedy.txt` are held to the same
//! limit, for all the fuel that they are given.

#[path = "../crates/cli/allocator.rs"]
mod allocator;

use std::process::ExitCode;
use std::time::Instant;

use arena_bot::{Bot, CALL_FUEL, LIBRARY, MAX_CALL_FUEL, Match, Setup};
use arena_engine::{Scenario, Side};
use subpy::stdlib::{CONSTRUCTORS, GROUPS, Owner};

const CASES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/fuel.txt");
const GREEDY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/greedy.txt");
const MOST_RATIO: f64 = 15.0;
/// No interpreter can hide the time that main memory takes to answer.
const MOST_WAITING_RATIO: f64 = 35.0;
/// Enough for a greedy bot to reach its limits, and to go on there.
const FRAMES: u64 = 600;
/// Enough for a measurement to take in several collections of garbage.
const FUEL: u64 = 3_000_000;
/// The quickest of several measurements is the one that other programs disturbed least.
const TRIES: usize = 3;
/// The copies of a statement in each round, which keep the loop's own cheap fuel a small part.
const COPIES: usize = 16;

/// What the cases can import.
const OWN_FILES: &[(&str, &str)] = &[
    ("own.py", "first = second = third = a_rather_long_name = 1"),
    ("failing.py", "first = 1\nassert not first"),
    ("deep/er/still.py", "first = 1"),
];

#[derive(Clone, Copy, Default)]
struct Case<'a> {
    name: &'a str,
    statement: &'a str,
    setup: &'a str,
    map: &'a str,
    is_greedy: bool,
}

impl Case<'_> {
    fn limit(&self) -> f64 {
        if self.name.starts_with("waiting for memory") { MOST_WAITING_RATIO } else { MOST_RATIO }
    }
}

fn cases(text: &str) -> Vec<Case<'_>> {
    let (mut cases, mut next) = (Vec::new(), Case::default());
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        let (name, rest) = line.split_once("  ").expect("two spaces follow the name");
        match name {
            "given" => next.setup = rest.trim(),
            "on" => next.map = rest.trim(),
            _ => cases.push(Case { name, statement: rest.trim(), ..next }),
        }
    }
    cases
}

fn greedy_bots(text: &str) -> impl Iterator<Item = Case<'_>> {
    text.split("\n## ").skip(1).map(|block| {
        let (name, source) = block.trim().split_once('\n').expect("a bot follows the name");
        let (setup, statement) = source.rsplit_once('\n').expect("it has a top level");
        Case { name, statement, setup, is_greedy: true, ..Case::default() }
    })
}

fn declared() -> Vec<String> {
    let standard = GROUPS.iter().copied().chain([(Owner::Builtins, CONSTRUCTORS)]);
    let groups = standard.chain(LIBRARY.functions.iter().map(|&group| (Owner::Host, group)));
    let names = groups.flat_map(|(owner, functions)| {
        functions.iter().map(move |function| match owner {
            Owner::Builtins | Owner::Types | Owner::Host => function.name().to_owned(),
            Owner::Calls => format!("{}()", function.name()),
            Owner::Module(module) => format!("{module}.{}", function.name()),
            Owner::Methods(ty) | Owner::Statics(ty) => {
                format!("{}.{}", ty.name().rsplit('.').next().unwrap_or_default(), function.name())
            }
        })
    });
    names.collect()
}

/// The largest field, empty or with one winding corridor, and with the most missiles.
fn scenario(map: &str) -> Scenario {
    let cell = |x: usize, y: usize| match (x, y) {
        (0 | 63, _) | (_, 0 | 63) => '#',
        (1, 1) => 'A',
        (62, 61) => 'B',
        _ if map == "winding" && y.is_multiple_of(2) && x != [1, 62][y / 2 % 2] => '#',
        _ => '.',
    };
    let rows: String =
        (0..64).flat_map(|y| (0..64).map(move |x| cell(x, y)).chain(['\n'])).collect();
    let missile =
        |n| format!("[[missiles]]\nowner = 'b'\nx = {}\ny = 59.5\nangle = 224\n", n as f32 / 2.0);
    let missiles: String = (58..122).map(missile).collect();
    Scenario::parse(&format!("map = '''\n{rows}'''\n{missiles}")).expect("it is valid")
}

/// A match of a bot with this top level and `update` against one that does nothing.
fn start(top: &str, update: &str, setup: &Setup) -> Match {
    let source = format!(
        "import bisect, functools, heapq, itertools, math, operator, random\n\
         from collections import *\n{top}\ndef update(state):\n    {update}"
    );
    let compile = |source: &str| {
        let files = subpy::Files::read(source, &LIBRARY, &OWN_FILES.to_vec());
        Bot::of("bot", &files).unwrap_or_else(|errors| panic!("{source}{errors:?}"))
    };
    let bots = [compile(&source), compile("def update(state): pass")];
    Match::new(bots.each_ref(), setup, 1).unwrap_or_else(|errors| panic!("{source}{errors:?}"))
}

/// Nanoseconds for each unit of fuel that a greedy bot is given.
fn measure_frames(case: Case) -> f64 {
    let mut game = start(case.setup, case.statement, &Setup::default());
    let start = Instant::now();
    for _ in 0..FRAMES {
        let actions = game.decide();
        game.advance(actions, |_| {});
    }
    start.elapsed().as_nanos() as f64 / (FRAMES * CALL_FUEL) as f64
}

/// Nanoseconds for a unit of fuel, or the fault that stopped the bot.
fn measure(case: Case, copies: usize) -> Result<f64, String> {
    if case.is_greedy {
        return Ok(measure_frames(case));
    }
    let round =
        format!("        {}\n", case.statement.replace("\\n ", "\n        ")).repeat(copies);
    let update = format!("while fuel_left() > {}:\n{round}", MAX_CALL_FUEL - FUEL);
    let setup = Setup { scenario: scenario(case.map), fuel: MAX_CALL_FUEL };
    let mut game = start(&case.setup.replace("\\n ", "\n"), &update, &setup);
    let mut once = || {
        let start = Instant::now();
        let actions = game.decide();
        let (elapsed, turn) = (start.elapsed(), game.turn(Side::A));
        if let Some(fault) = &turn.fault {
            return Err(format!("{}: {}", fault.kind, fault.message));
        }
        let rate = elapsed.as_nanos() as f64 / turn.fuel as f64;
        game.advance(actions, |_| {});
        Ok(rate)
    };
    (0..TRIES).try_fold(f64::INFINITY, |best, _| once().map(|rate| best.min(rate)))
}

fn run() -> ExitCode {
    let filters: Vec<_> = std::env::args().skip(1).filter(|arg| !arg.starts_with('-')).collect();
    let read = |path| std::fs::read_to_string(path).expect("the cases are beside this file");
    let (text, bots) = (read(CASES), read(GREEDY));
    let mut cases = cases(&text);
    cases.extend(greedy_bots(&bots));
    let mut missing = declared();
    missing.retain(|name| cases.iter().all(|case| case.name != name));
    cases.retain(|case| filters.is_empty() || filters.iter().any(|part| case.name.contains(part)));

    let statement = "total = 0\\n for i in range(1000): total = (total + i * 3) % 1000";
    let plain = (0..10).map(|_| measure(Case { statement, ..Case::default() }, 1).unwrap());
    let plain = plain.fold(f64::INFINITY, f64::min);
    let ratio = |&case: &Case| {
        // A case that looks too slow is measured again, in case the machine was busy.
        let mut best = f64::INFINITY;
        (0..TRIES).any(|_| {
            // The garbage of many large results in a row can pass the memory limit.
            let rate = measure(case, COPIES).or_else(|_| measure(case, 1));
            let failed = |fault| {
                eprintln!("{}: {fault}", case.statement);
                f64::INFINITY
            };
            best = best.min(rate.unwrap_or_else(failed) / plain);
            best <= case.limit()
        });
        best
    };
    let mut results: Vec<_> = cases.iter().map(|case| (ratio(case), case)).collect();
    results.sort_by(|a, b| a.0.total_cmp(&b.0));
    for (ratio, Case { name, statement, setup, .. }) in &results {
        let setup = setup.replace('\n', "\\n ");
        println!("{ratio:6.1}x  {name:24} {statement:44} {setup:.60}");
    }
    let slow = results.iter().filter(|(ratio, case)| *ratio > case.limit()).count();
    println!("a plain loop takes {plain:.2} ns a unit");
    println!("{} cases, {slow} above their limit; without a case: {missing:?}", results.len());
    if slow == 0 && missing.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

fn main() -> ExitCode {
    allocator::suit_to(arena_bot::MEMORY);
    subpy::with_stack(run)
}
