//! What the checker says of bots, and what it must not say.

use arena_bot::{Bot, Match, Setup, check};
use arena_engine::Side;

fn report(source: &str) -> String {
    subpy_syntax::render(&check(source), "bot.py", source, false)
}

#[test]
fn mistakes() {
    insta::glob!("check/wrong_*.py", |path| {
        insta::assert_snapshot!(report(&std::fs::read_to_string(path).unwrap()));
    });
}

#[test]
fn correct_bots_get_no_diagnostics() {
    insta::glob!("check/right_*.py", |path| {
        assert_eq!(report(&std::fs::read_to_string(path).unwrap()), "");
    });
}

#[test]
fn bots_that_play_without_a_fault_get_nothing_at_all() {
    let idle = Bot::compile("idle", "def update(state): pass").unwrap();
    let mut wrong = String::new();
    for case in include_str!("check/correct_bots.txt").split("\n## ").skip(1) {
        let (name, source) = case.split_once('\n').unwrap();
        let bot = Bot::compile(name, source).unwrap();
        let mut game = Match::new([&bot, &idle], &Setup::default(), 1).expect(name);
        (0..4).for_each(|_| game.step());
        assert!(game.faults(Side::A).is_empty(), "{name}");
        wrong += &subpy_syntax::render(&check(source), name, source, false);
    }
    assert!(wrong.is_empty(), "{wrong}");
}

#[test]
fn a_match_gives_the_same_advice_on_an_action_as_the_checker() {
    let idle = Bot::compile("idle", "def update(state): pass").unwrap();
    for (action, advice) in [
        (r#"{"shoot": True}"#, r#"did you mean "fire"?"#),
        (r#"{"drive": "reverse"}"#, r#"did you mean "backward"?"#),
        (r#"{"steer": None}"#, r#"to keep the angle, leave "steer" out or give state.me.angle"#),
        (r#""stop""#, r#"write it like this: return {"drive": "stop"}"#),
    ] {
        let source = format!("def update(state):\n    return {action}");
        let bot = Bot::compile("bot", &source).unwrap();
        let mut game = Match::new([&bot, &idle], &Setup::default(), 1).unwrap();
        game.step();
        let (fault, found) = (&game.faults(Side::A)[0], &check(&source)[0]);
        assert_eq!(found.help.to_string(), advice);
        assert_eq!(fault.hint.as_ref().unwrap().to_string(), advice);
        assert_eq!(fault.message.to_string().replace('\'', "\""), found.message.to_string());
    }
}

#[test]
fn a_misplaced_nonlocal_is_no_update() {
    assert!(report("def f():\n    nonlocal update").starts_with("error[bad-declaration]"));
}

#[test]
fn update_must_be_a_global_function_of_one_argument() {
    let bots = [
        "x = 1",
        "def Update(state):\n    pass",
        "def main():\n    def update(state):\n        pass",
        "def update():\n    pass",
        "def update(state, memory):\n    pass",
        "update = {}",
        "def update(state, *, memory):\n    pass",
        "def update(state):\n    yield",
        "class Bot:\n    def update(self, state):\n        pass",
    ];
    insta::assert_snapshot!(bots.map(report).join("\n"));
    for source in ["def update(*a): pass", "def update(s, m=[]): pass", "update = lambda s: None"] {
        assert_eq!(report(source), "");
    }
}

#[test]
fn a_bot_whose_mistakes_are_faults_can_still_play() {
    let source = "def update(state):\n    return {'fier': distance(state.enemy.helth)}";
    assert_eq!(check(source).iter().filter(|diagnostic| diagnostic.is_error()).count(), 3);
    assert!(Bot::compile("faulty", source).is_ok());
}
