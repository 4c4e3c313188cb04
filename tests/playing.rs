//! `run`, `duel`, `tournament` and `maps`, as a player types them. The bots are the tests' own, so
//! that the built-in ones can change.

mod scratch;

use std::io::Read;
use std::process::Stdio;

use scratch::Scratch;

const CHASER: &str = r#"def update(state):
    me, enemy = state.me, state.enemy
    aim = angle_to(me.x, me.y, enemy.x, enemy.y)
    if state.incoming_missiles and state.incoming_missiles[0].eta < 3:
        return {"barrier": True}
    return {"drive": "forward", "steer": aim, "fire": abs(angle_diff(me.angle, aim)) < 4}
"#;
const SPINNER: &str = r#"import random
print("戦車 \x1b[2J")
def update(state):
    if state.frame in (3, 4):
        return {"drive": "fowrard"}
    return {"drive": "forward", "steer": state.me.angle + random.uniform(-2, 6), "fire": True}
"#;
const IDLE: &str = "def update(state):\n    return None\n";
const FACING: &str =
    "map = 'open'\na = { x = 3, angle = 0, hp = 1 }\nb = { x = 7, angle = 180, hp = 1 }\n";

fn scratch() -> Scratch {
    Scratch::with(&[
        ("chaser.py", CHASER),
        ("spinner.py", SPINNER),
        ("still.py", IDLE),
        ("broken.py", "def update(state)\n    return None\n"),
        ("facing.toml", FACING),
    ])
}

fn transcript(scratch: &Scratch, lines: &[&str]) -> String {
    lines.iter().map(|line| scratch.transcript(line)).collect()
}

#[test]
fn whole_matches() {
    insta::assert_snapshot!(transcript(
        &scratch(),
        &[
            "run chaser.py spinner.py --map pit",
            "run chaser.py still.py --seed 2 --frames 200",
            "run chaser.py chaser.py --map open --frames 900",
            "run spinner.py chaser.py --scenario facing.toml --json",
        ]
    ));
}

#[test]
fn options_override_the_scenario() {
    let scratch = scratch();
    scratch.save("wall.txt", "#########\n#A...+.B#\n#.......#\n#########\n");
    let play =
        |options| scratch.json(&format!("run chaser.py still.py --scenario facing.toml{options}"));
    assert_eq!(play("")["frames"], 25);
    assert_eq!(play(" --frames 7")["frames"], 7);
    assert_eq!(play(" --frames 25 --map wall.txt")["reason"], "timeout");
    assert_eq!(play(" --frames 1 --fuel 9")["a"]["faults"][0]["kind"], "OutOfFuel");
}

#[test]
fn bad_input_is_named() {
    let scratch = scratch();
    scratch.save("sjis.py", b"x = 1\n# \x82\xa0\n");
    scratch.save("huge.py", " ".repeat((1 << 20) + 1));
    scratch.save("late.py", format!("import random\nassert random.random() < 0.9\n{IDLE}"));
    scratch.save("ragged.txt", "\u{feff}#####\r\n#A.B#\r\n#..#\r\n#####\r\n");
    scratch.save("typo.toml", "map = 'open'\n[a]\nangel = 3\n");
    insta::assert_snapshot!(transcript(
        &scratch,
        &[
            "run chaser still.py",
            "run still.py idel",
            "run . still.py",
            "run sjis.py still.py",
            "run huge.py still.py",
            "run broken.py broken.py",
            "run still.py still.py --map ragged.txt",
            "run still.py still.py --map opne",
            "run still.py still.py --scenario typo.toml",
            "run still.py still.py --frames 0",
            "duel still.py late.py --frames 1",
            "tournament still.py still.py",
            "tournament still.py hunter.py",
            "tournament still.py chaser.py --results chaser.py",
            "tournament still.py chaser.py --merge chaser.py",
            "tournament still.py chaser.py --csv out --html out",
            "tournament still.py chaser.py --shard 3/2 --results r",
        ]
    ));
    assert_eq!(scratch.read("chaser.py"), CHASER.as_bytes());
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let scratch = scratch();
    scratch.save("chatty.py", "def update(state):\n    print('x' * 4000)\n");
    for json in ["", " --json"] {
        let mut command = scratch.command(&format!("run chatty.py still.py --frames 100{json}"));
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), output.stderr), (Some(0), vec![]));
    }
}

#[test]
fn duels() {
    let scratch = scratch();
    insta::assert_snapshot!(transcript(
        &scratch,
        &[
            "duel spinner.py chaser.py --games 12 --map pit --frames 400 --seed 5",
            "duel chaser.py still.py --games 10 --scenario facing.toml",
            "duel chaser.py still.py --map open --sprt --margin 400",
            "duel chaser.py still.py --games 3 --map open --json",
        ]
    ));
}

#[test]
fn a_lost_game_of_a_duel_is_the_game_that_run_plays() {
    let scratch = scratch();
    let lost = scratch.json("duel spinner.py chaser.py --games 8 --map pit")["lost"].clone();
    for loss in lost.as_array().unwrap() {
        let (bots, winner) = if loss["side"] == "a" {
            ("spinner.py chaser.py", "b")
        } else {
            ("chaser.py spinner.py", "a")
        };
        assert_eq!(
            scratch.json(&format!("run {bots} --map pit --seed {}", loss["seed"]))["winner"],
            winner
        );
    }
    assert_ne!(lost[0]["seed"], lost[1]["seed"]);
}

const CLASS: &str = "tournament . --games 4 --map pit --frames 300";

#[test]
fn a_class_tournament() {
    let scratch = scratch();
    scratch.save("=1+1&戦車.py", CHASER);
    scratch.save("._chaser.py", [0xff]);
    let shown = scratch.transcript(&format!("{CLASS} --csv t.csv --html t.html"));
    let [csv, html] =
        ["t.csv", "t.html"].map(|name| String::from_utf8(scratch.read(name)).unwrap());
    let page = html.split_once("<main>").unwrap().1;
    insta::assert_snapshot!(format!("{shown}{csv}\n{page}").replace(".\\broken", "./broken"));
}

#[test]
fn a_tournament_resumes_from_a_file_that_was_cut_anywhere() {
    let scratch = scratch();
    let with_results = format!("{CLASS} --results games.jsonl");
    let whole = scratch.json(&with_results);
    let stored = scratch.read("games.jsonl");
    for end in [3, stored.len() / 2, stored.len() - 1] {
        scratch.save("games.jsonl", &stored[..end]);
        assert_eq!(scratch.json(&with_results), whole);
        assert!(
            scratch.transcript(&with_results).contains("Found 12 games already played; 0 left")
        );
    }
    scratch.save("still.py", CHASER);
    assert!(scratch.transcript(&with_results).contains("Found 4 games already played; 8 left"));
}

#[test]
fn merged_shards_give_the_whole() {
    let scratch = scratch();
    for shard in 1..=2 {
        let done = scratch.json(&format!("{CLASS} --shard {shard}/2 --results {shard}.jsonl"));
        assert_eq!(done["played"], 6);
    }
    assert_eq!(scratch.json(&format!("{CLASS} --merge 2.jsonl 1.jsonl")), scratch.json(CLASS));
}

#[test]
fn a_printed_map_is_the_map_that_is_played() {
    let scratch = scratch();
    scratch.save("nine.txt", scratch.command("maps --seed 9").output().unwrap().stdout);
    let hash = |map| {
        scratch.json(&format!("run chaser.py still.py --seed 9 --frames 99{map}"))["hash"].clone()
    };
    assert_eq!(hash(" --map nine.txt"), hash(""));
}
