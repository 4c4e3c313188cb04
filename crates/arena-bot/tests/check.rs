//! What the checker says of bots, and what it must not say.

use arena_bot::{Bot, check};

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
fn update_must_be_a_global_function_of_one_argument() {
    let bots = [
        "x = 1",
        "def Update(state):\n    pass",
        "def main():\n    def update(state):\n        pass",
        "def update():\n    pass",
        "def update(state, memory):\n    pass",
        "update = {}",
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
