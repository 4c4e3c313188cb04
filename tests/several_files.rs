//! Bots and scripts of several files, in every command that takes one.

#[allow(dead_code)]
mod scratch;

use std::fs;

use scratch::Scratch;

const BOT: &str = "import geometry
from brain import aim

def update(state):
    geometry.count()
    return aim.decide(state)
";
const GEOMETRY: &str = "calls = 0

def count():
    global calls
    calls += 1
";
const AIM: &str = "def decide(state):
    if state.frame == 2:
        return {'fire': 1 / 0}
    if state.frame == 3:
        return [state.frame][0]
    return {'steer': 90}
";
const IDLE: &str = "def update(state):\n    return {'steer': 0}\n";

fn with(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(&[]);
    for (name, text) in files {
        fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
        scratch.save(name, text);
    }
    scratch
}

fn bot() -> Scratch {
    with(&[("my/bot.py", BOT), ("my/geometry.py", GEOMETRY), ("my/brain/aim.py", AIM)])
}

#[test]
fn faults_profiles_and_steps_name_their_file() {
    let scratch = bot();
    let commands = ["run my/bot.py idle --frames 5 --profile", "debug my/bot.py idle --frame 2"];
    insta::assert_snapshot!(commands.map(|line| scratch.transcript(line)).concat());
    scratch.save("my/bot.py", "from brain.aim import decide as update");
    let faults = &scratch.json("run my/bot.py idle --frames 5")["a"]["faults"];
    assert_eq!([&faults[0]["file"], &faults[1]["file"]], ["brain/aim.py"; 2]);
    scratch.save("my/bot.py", "def update(state):\n    1 / state.frame");
    assert_eq!(scratch.json("run my/bot.py idle --frames 5")["a"]["faults"][0].get("file"), None);
}

#[test]
fn mistakes_are_found_in_every_file() {
    let scratch = bot();
    scratch.save("my/try.test.py", "import geometry\ngeometry.count()\nprint(geometry.calls)");
    let mut said = ["exec my/try.test.py", "test --update my", "check my/geometry.py my/bot.py"]
        .map(|line| scratch.transcript(line))
        .concat();
    scratch.save("my/geometry.py", "def count():\n    return distance(0, 0, 1, oen)");
    scratch.save("my/brain/aim.py", b"# \x83\x65\n");
    for line in ["check my/bot.py", "duel my/bot.py idle", "exec my/try.test.py"] {
        said += &scratch.transcript(line);
    }
    insta::assert_snapshot!(said);
    let json = scratch.transcript("check my/bot.py --json");
    assert!(json.contains("\"my/geometry.py\""), "{json}");
}

#[test]
fn a_lesson_may_import_from_the_lessons_folder() {
    let scratch = with(&[("mine/mind.py", "def update(state):\n    return {}[state.frame]")]);
    scratch.transcript("learn 1 --folder mine");
    let mut paths = fs::read_dir(scratch.path("mine")).unwrap().map(|entry| entry.unwrap().path());
    let is_lesson = |path: &std::path::PathBuf| {
        path.extension().is_some_and(|it| it == "py") && !path.ends_with("mind.py")
    };
    fs::write(paths.find(is_lesson).unwrap(), "from mind import update").unwrap();
    let said = scratch.transcript("learn 1 --folder mine --check");
    assert!(said.contains("mind.py:2:12"), "{said}");
}

#[cfg(unix)]
#[test]
fn nothing_outside_the_folder_is_read() {
    use std::os::unix::fs::symlink;

    let scratch = with(&[
        ("other/secret.py", "WORD = not_to_be_shown"),
        ("my/inner/kept.py", "WORD = 'kept'"),
        ("my/out.py", "import linked\nimport away.secret\nimport other.secret\nimport hunter"),
        ("my/within.py", "import near\nprint(near.WORD)"),
        ("geometry.py", "print('not for a built-in bot')"),
    ]);
    symlink("../other/secret.py", scratch.path("my/linked.py")).unwrap();
    symlink("../other", scratch.path("my/away")).unwrap();
    symlink("inner/kept.py", scratch.path("my/near.py")).unwrap();
    symlink("my/within.py", scratch.path("link.py")).unwrap();
    let said = ["exec my/out.py", "exec my/within.py", "exec link.py"];
    let said = said.map(|line| scratch.transcript(line)).concat();
    assert!(!said.contains("not_to_be_shown"));
    assert_eq!(said.matches("leads out of").count(), 2, "{said}");
    assert_eq!(said.matches("kept\n[status 0]").count(), 2, "{said}");
}

#[test]
fn an_entrant_imports_helpers_but_no_rival() {
    let scratch = with(&[
        ("class/ann.py", BOT),
        ("class/geometry.py", GEOMETRY),
        ("class/brain/aim.py", "def decide(state):\n    return {'steer': 9}"),
        ("class/ben.py", IDLE),
        ("class/cat.py", "from ben import update"),
        ("class/dan.py", "from eve.mind import update"),
        ("class/eve/bot.py", "from mind import update"),
        ("class/eve/mind.py", IDLE),
        ("class/fay.py", "def updat(state):\n    pass"),
    ]);
    let line = "tournament class class/eve/bot.py --games 2 --frames 5";
    let said = scratch.transcript(line);
    assert_eq!(said.matches("belongs to another entrant").count(), 2, "{said}");
    assert!(!said.contains("left out"), "{said}");
    let standings = scratch.json(line);
    let bots = standings["bots"].as_array().unwrap().iter();
    let mut bots: Vec<_> =
        bots.map(|it| (it["name"].as_str().unwrap(), it["error"].is_null())).collect();
    bots.sort_unstable();
    let plays = [true, true, true, false, false, false];
    assert_eq!(
        bots,
        Vec::from_iter(["ann", "ben", "bot", "cat", "dan", "fay"].into_iter().zip(plays))
    );
}

#[test]
fn stored_games_count_until_any_file_changes() {
    let scratch = bot();
    let played = || {
        let line = "tournament my/bot.py idle --games 2 --frames 5 --results g.jsonl --shard 1/1";
        scratch.json(line)["played"].as_u64().unwrap()
    };
    assert_eq!([played(), played()], [2, 0]);
    scratch.save("my/brain/aim.py", format!("\u{feff}{}", AIM.replace('\n', "\r\n")));
    assert_eq!(played(), 0);
    scratch.save("my/brain/aim.py", AIM.replace("90", "91"));
    assert_eq!(played(), 2);
}

#[test]
fn an_output_does_not_replace_an_imported_file() {
    let scratch = with(&[("bot.py", &format!("import empty\n{IDLE}")), ("empty.py", "")]);
    for line in ["run bot.py idle --trace empty.py", "tournament bot.py idle --results empty.py"] {
        assert!(scratch.transcript(line).contains("is an input too"), "{line}");
    }
    assert_eq!(scratch.read("empty.py"), b"");
}
