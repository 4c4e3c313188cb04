use serde_json::Value;

use crate::Scratch;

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
    let scratch = Scratch::with(&[("bot.py", BOT)]);
    let lines = [
        "debug bot.py idle --map open --frame 1",
        "debug idle bot.py --map open --frame 3 --side b",
        "debug bot.py idle --map open --frame 4 --from 2000 --steps 6",
        "debug bot.py idle --frames 9 --frame 9",
        "run bot.py idle --map open --frames 3 --profile",
    ];
    insta::assert_snapshot!(format!(
        "{BOT}\n{}",
        lines.map(|line| scratch.transcript(line)).concat()
    ));
}

#[test]
fn a_call_that_burns_all_its_fuel_is_told_in_bounds() {
    let told = Scratch::with(&[("bot.py", BOT)]).transcript("debug bot.py idle --frame 4");
    assert!(told.lines().count() < 2000 && told.contains("OutOfFuel"), "{told}");
}

#[test]
fn any_window_of_steps_agrees_with_the_whole() {
    let scratch = Scratch::with(&[("bot.py", BOT)]);
    let call = |more: &str| {
        scratch.json(&format!("debug bot.py idle --frame 4 --fuel 200 {more}"))["call"].take()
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
    let scratch = Scratch::with(&[("bot.py", "def update(state):\n    return {}[state.frame]")]);
    assert!(scratch.transcript("debug bot.py idle --frame 7").contains("KeyError: 7"));
}

const SEARCH: &str = r#"from collections import deque
from heapq import heappush
calls = 0

def aim(action):
    global calls
    calls += 1
    action["fire"] = True

def update(state):
    action, calls = {}, "mine"
    aim(action)
    heap, queue, grid = [7], deque([1, 2]), [[0, 0]]
    heappush(heap, 5)
    first = queue.popleft()
    row = grid[0]
    row[1] = 9
    def bump():
        nonlocal first
        first += 1
    bump()
    return action
"#;

#[test]
fn what_a_call_or_another_name_changes_is_told() {
    let scratch = Scratch::with(&[("bot.py", SEARCH)]);
    let lines = ["--frame 2", "--frame 2 --from 6 --steps 2"];
    let told =
        lines.map(|more| scratch.transcript(&format!("debug bot.py idle --map open {more}")));
    insta::assert_snapshot!(format!("{SEARCH}\n{}", told.concat()));
}

#[test]
fn variables_that_are_left_out_are_counted() {
    let globals = String::from_iter((0..1003).map(|n| format!("v{n} = {n}\n")));
    let scratch = Scratch::with(&[("bot.py", &format!("{globals}def update(state): pass"))]);
    let told = scratch.transcript("debug bot.py idle --frame 0");
    assert!(told.contains("global v999 = 999\nglobal and 3 more variables\n"), "{told}");
}

#[test]
fn a_window_of_ever_changing_values_ends_early_and_says_so() {
    let names = String::from_iter((0..900).map(|n| format!("v{n} = ")));
    let flip = "row[0] = 'ab'[row[0][0] == 'a'] * 200";
    let bot = format!("{names}row = ['x']\ndef update(state):\n    while True: {flip}");
    let told = Scratch::with(&[("bot.py", &bot)])
        .transcript("debug bot.py idle --frame 0 --steps 1000000");
    assert!(told.len() < 40 << 20 && told.contains("goes on"), "{} bytes", told.len());
}

#[cfg(unix)]
#[test]
fn deeply_nested_values_are_shown_on_a_small_stack() {
    let bot = "deep = []\nfor _ in range(2000): deep = [deep]\n\
        def update(state):\n    same = deep\n    return {'drive': deep}";
    let scratch = Scratch::with(&[("bot.py", bot)]);
    for line in ["debug bot.py idle --frame 1", "run bot.py idle --frames 2"] {
        let script = format!("ulimit -s 768 && exec \"$0\" {line}");
        let mut shell = std::process::Command::new("sh");
        shell.current_dir(scratch.path("")).args(["-c", &script, env!("CARGO_BIN_EXE_arena")]);
        let output = shell.output().unwrap();
        let told = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        assert!(output.status.success() && told.contains("BadAction"), "{told}");
        assert!(
            line.starts_with("run") || told.contains(&format!("deep = {}...", "[".repeat(200)))
        );
    }
}

#[test]
fn steps_go_through_classes_generators_handlers_and_cases() {
    const BOT: &str = "def patrol():
    for angle in 0, 90:
        yield angle
plan = patrol()
def update(state):
    class Gun:
        shots = 0
        def __init__(self, angle):
            self.angle = angle
        def __repr__(self):
            return 1 / 0
    gun = Gun(next(plan))
    try:
        gun.angle /= gun.shots
    except KeyError:
        pass
    except ZeroDivisionError as error:
        gun.shots += 1
    finally:
        spare = gun
        del spare
    match gun:
        case Gun(angle=0):
            return None
        case Gun(angle=angle):
            return {'steer': angle}
";
    let scratch = Scratch::with(&[("bot.py", BOT)]);
    insta::assert_snapshot!(BOT.to_owned() + &scratch.transcript("debug bot.py idle --frame 1"));
    let run = scratch.json("run bot.py idle --frames 3 --profile");
    let lines = run["profile"]["a"].as_array().unwrap().iter();
    assert_eq!(
        lines.map(|line| line["fuel"].as_u64().unwrap()).sum::<u64>(),
        run["a"]["fuel_total"]
    );
}
