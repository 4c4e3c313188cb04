use serde_json::Value;

use crate::Desk;

const BOT: &str = r#"seen = []

def halve(n):
    return 8 // n

def update(state):
    frame = state.frame
    seen.append(frame)
    for n in (2, 3 - frame):
        turn = halve(n)
    print("turning", turn, "\x1b[2J")
    while frame == 4:
        turn += halve(turn % 5 + 1)
    return {"steer": turn, "fire": True}
"#;

#[test]
fn a_call_is_told_line_by_line() {
    let desk = Desk::with(&[("bot.py", BOT)]);
    let lines = [
        "debug bot.py idle --map open --frame 1",
        "debug idle bot.py --map open --frame 3 --side b",
        "debug bot.py idle --map open --frame 4 --from 2000 --steps 6",
        "debug bot.py idle --frames 9 --frame 9",
        "run bot.py idle --map open --frames 3 --profile",
    ];
    insta::assert_snapshot!(format!("{BOT}\n{}", lines.map(|line| desk.transcript(line)).concat()));
}

#[test]
fn a_call_that_burns_all_its_fuel_is_told_in_bounds() {
    let told = Desk::with(&[("bot.py", BOT)]).transcript("debug bot.py idle --frame 4");
    assert!(told.lines().count() < 2000 && told.contains("OutOfFuel"), "{told}");
}

#[test]
fn any_window_of_steps_agrees_with_the_whole() {
    let desk = Desk::with(&[("bot.py", BOT)]);
    let call = |more: &str| {
        desk.json(&format!("debug bot.py idle --frame 4 --fuel 200 {more}"))["call"].take()
    };
    let whole = call("--from 1");
    let steps = whole["steps"].as_array().unwrap();
    assert_eq!(steps.iter().map(|step| step["fuel"].as_u64().unwrap()).sum::<u64>(), 200);
    for from in 1..20 {
        let part = call(&format!("--from {} --steps 3", from + 1));
        assert_eq!(part["steps"], Value::from(&steps[from..from + 3]));
        assert_eq!(part["stack"].as_array().unwrap().len(), steps[from - 1]["depth"]);
        assert_eq!(part["lines"], whole["lines"]);
    }
}

#[test]
fn a_fault_that_recurs_is_shown_with_the_values_of_the_chosen_frame() {
    let desk = Desk::with(&[("bot.py", "def update(state):\n    return {}[state.frame]")]);
    assert!(desk.transcript("debug bot.py idle --frame 7").contains("KeyError: 7"));
}
