//! The examples in Python do what they say.

use arena_bot::{Bot, Match, Setup};
use subpy::{Diagnostic, Library, Machine, Program, Settings};
use subpy_syntax::Code;

use crate::pages;

fn is_bot(source: &str) -> bool {
    source.to_lowercase().contains("def update(")
}

fn check(source: &str) -> Vec<Diagnostic> {
    if is_bot(source) { arena_bot::check(source) } else { subpy::check::script(source) }
}

/// A bot must play without a fault, and a script must print what its `# ->` comments say.
fn assert_works(source: &str) {
    assert_eq!(check(source), [], "{source}");
    if is_bot(source) {
        let bot = Bot::compile("example", source).unwrap();
        let scenario = Setup::default().scenario.with_frames(200);
        let mut game = Match::new([&bot, &bot], &scenario.into(), 1).unwrap();
        game.play();
        assert!(game.report().a.faults.is_empty(), "{source}");
        return;
    }
    let program = Program::compile(source, &Library::SCRIPT).unwrap();
    let mut machine = Machine::new(&program, Settings::default(), String::new());
    machine.run(1_000_000).unwrap_or_else(|error| panic!("{error} in {source}"));
    let promised: Vec<_> =
        source.lines().filter_map(|line| Some(line.split_once("# -> ")?.1)).collect();
    if !promised.is_empty() {
        assert_eq!(machine.host::<String>().lines().collect::<Vec<_>>(), promised);
    }
}

#[test]
fn every_example_works() {
    let pages = pages();
    let examples: Vec<_> = pages.iter().flat_map(|page| page.blocks("python")).collect();
    assert!(examples.len() > Code::ALL.len());
    examples.into_iter().for_each(assert_works);
}

#[test]
fn every_wrong_example_gives_its_code_and_no_other() {
    let mut shown = String::new();
    for &code in Code::ALL {
        let Some(wrong) = code.explanation().wrong() else { continue };
        let diagnostics = check(wrong);
        let codes: Vec<_> = diagnostics.iter().map(|diagnostic| diagnostic.code).collect();
        assert_eq!(codes, [code], "{wrong}");
        shown += &format!("{}\n", subpy_syntax::render(&diagnostics, "bot.py", wrong, false));
    }
    insta::assert_snapshot!(shown);
}
