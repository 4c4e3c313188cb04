//! However a bot fails, what is kept of it stays small, and every faulty frame is counted.

use arena_bot::{Bot, MAX_FAULTS, Match, Setup};
use arena_engine::{Scenario, Side};
use subpy::{Library, Machine, Program, Settings};

#[test]
fn faults_past_the_limit_are_counted_by_their_kind() {
    let frames = MAX_FAULTS + 50;
    let lines: String = (0..frames).map(|k| format!("    lambda: 1 / 0,  # {k}\n")).collect();
    let source = format!("FAILING = [\n{lines}]\ndef update(state):\n    FAILING[state.frame]()\n");
    let bots = [&source, "def update(state): pass"].map(|text| Bot::compile("bot", text).unwrap());
    let setup = Setup::from(Scenario::parse(&format!("map = 'open'\nframes = {frames}")).unwrap());
    let mut game = Match::new(bots.each_ref(), &setup, 1).unwrap();
    game.play();
    let (last, apart) = game.faults(Side::A).split_last().unwrap();
    assert_eq!(apart.len(), MAX_FAULTS);
    assert!(
        apart.iter().zip(2..).all(|(fault, line)| (fault.line, fault.count) == (Some(line), 1))
    );
    assert_eq!((last.line, last.count), (None, 50));
    assert!(last.hint.as_ref().unwrap().to_string().starts_with("only the first 1000 faults"));
}

#[test]
fn an_error_keeps_few_of_its_calls_and_counts_them_all() {
    let calls = |source: &str| {
        let program = Program::compile(source, &Library::SCRIPT).unwrap();
        let mut machine = Machine::new(&program, Settings::default(), String::new());
        let error = machine.run(100_000).unwrap_err();
        (error.frames.iter().map(|frame| frame.times).collect::<Vec<_>>(), error.more_calls)
    };
    assert_eq!(calls("def f(n):\n  if n: f(n - 1)\n  1 / 0\nf(990)"), (vec![1, 990, 1], 0));
    assert_eq!(calls("def f(n): g(n)\ndef g(n): f(n - 1 + 0 / n)\nf(400)"), (vec![1; 9], 794));
}
