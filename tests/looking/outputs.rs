use std::fs;

use serde_json::{Value, json};

use crate::{Scratch, root};

const CHATTY: &str = r#"
import random
def update(state):
    me = state.me
    print(me.x, me.y, random.random())
    draw_text(me.x, me.y, f"{random.random():.3f}", color="red")
    for _ in range(4):
        draw_line(me.x, me.y, random.uniform(0, 21), random.uniform(0, 15))
    return {"drive": "forward", "steer": random.uniform(0, 360)}
"#;

fn result(report: &Value) -> Value {
    let hp = [&report["a"]["hp"], &report["b"]["hp"]];
    json!([report["winner"], report["reason"], report["frames"], report["hash"], hp])
}

#[test]
fn replays_of_the_bundled_bots_are_small_and_true() {
    let scratch = Scratch::with(&[]);
    let (mut bytes, mut frames) = (0, 0);
    for (seed, bots) in ["hunter starter", "starter idle", "hunter hunter"].iter().enumerate() {
        let run = scratch.json(&format!("run {bots} --seed {seed} --replay r"));
        assert_eq!(result(&scratch.json("replay r")), result(&run));
        bytes += scratch.read("r").len() as u64;
        frames += run["frames"].as_u64().unwrap();
    }
    assert!(bytes <= 2 * frames, "{bytes} bytes for {frames} frames");
}

/// These files are never made again: a replay that once played must always play.
#[test]
fn golden_replays_play_as_they_did() {
    insta::glob!("replays/*.replay", |path| {
        let scratch = Scratch::with(&[]);
        scratch.save("golden", fs::read(path).unwrap());
        insta::assert_snapshot!(result(&scratch.json("replay golden")));
    });
}

#[test]
fn looking_never_changes_the_match() {
    let scratch = Scratch::with(&[("bot.py", CHATTY)]);
    let line = "run bot.py hunter --frames 200";
    let mut seen = scratch.json(&format!("{line} --profile --html h --trace t --replay r --show"));
    let profile = seen.as_object_mut().unwrap().remove("profile").unwrap();
    assert_eq!(seen, scratch.json(line));
    for side in ["a", "b"] {
        let lines = profile[side].as_array().unwrap().iter();
        let fuel: u64 = lines.map(|line| line["fuel"].as_u64().unwrap()).sum();
        assert_eq!(fuel, seen[side]["fuel_total"]);
    }
}

#[test]
fn a_page_is_small_for_bots_that_print_and_draw_in_every_frame() {
    let scratch = Scratch::with(&[("bot.py", CHATTY)]);
    assert_eq!(scratch.json("run bot.py bot.py --html page.html")["frames"], 3600);
    let page = scratch.read("page.html");
    assert!(page.len() < 1_000_000, "{} bytes", page.len());
}

#[test]
fn a_trace_has_a_line_for_each_frame() {
    let bot = "def update(s):\n    print('hi')\n    draw_circle(1, 2, 3)\n    return {'fire': 1 / \
        (1 - s.frame)}";
    let scratch = Scratch::with(&[("bot.py", bot)]);
    scratch.json("run bot.py idle --map open --frames 2 --trace live --replay r");
    scratch.json("replay r --trace replayed");
    let traces = [scratch.read("live"), scratch.read("replayed")].join(&b'\n');
    insta::assert_snapshot!(format!("{bot}\n\n{}", String::from_utf8(traces).unwrap()));
}

#[test]
fn slips_are_named_and_cost_no_file() {
    let scratch = Scratch::with(&[("bot.py", CHATTY)]);
    let golden = fs::read(root().join("tests/looking/replays/fortress.replay")).unwrap();
    scratch.save("cut", &golden[..golden.len() / 2]);
    scratch.save("altered", [&golden[..99], &[!golden[99]], &golden[100..]].concat());
    let lines = [
        "run idle idle --html bot.py",
        "run idle idle --trace bot.py",
        "run idle idle --replay bot.py",
        "run idle idle --html same --replay same",
        "replay cut --html page",
        "replay altered",
        "replay bot.py",
        "view cut --no-open",
        "view cut --seed 2",
        "view bot.py",
        "view bot.py huntr --watch",
    ];
    let transcript = lines.map(|line| scratch.transcript(line)).concat();
    insta::assert_snapshot!(transcript);
    assert_eq!(scratch.read("bot.py"), CHATTY.as_bytes());
    assert!(!scratch.path("page").exists() && !scratch.path("same").exists());
}
