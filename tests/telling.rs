//! Whatever is amiss with a bot or a class's folder is said, where it will be seen.

mod scratch;

use std::fs::{self, File};
use std::time::{Duration, SystemTime};

use scratch::Scratch;

const GUNNER: &str = "def update(state):\n    return {\"fire\": True}\n";
const FORGETFUL: &str = "def update(state):\n    {\"fire\": True}\n";
const SHORT: &str = "--games 4 --map pit --frames 5";

fn class(files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(&[]);
    for (name, text) in files {
        fs::create_dir_all(scratch.path(name).parent().unwrap()).unwrap();
        scratch.save(name, text);
    }
    scratch
}

/// What stays on a terminal of 80 by 24 above its prompt.
fn last_screen(scratch: &Scratch, line: &str) -> String {
    let screen = File::create(scratch.path("screen")).unwrap();
    scratch.command(line).stdout(screen.try_clone().unwrap()).stderr(screen).status().unwrap();
    let text = String::from_utf8(scratch.read("screen")).unwrap();
    let rows: Vec<_> = text.lines().flat_map(|line| textwrap::wrap(line, 80)).collect();
    rows[rows.len().saturating_sub(23)..].join("\n")
}

#[test]
fn a_forgotten_return_is_told_by_each_command_that_plays() {
    let scratch = class(&[("ann.py", GUNNER), ("bob.py", FORGETFUL)]);
    let lines = [
        "run bob.py idle --frames 5".to_owned(),
        format!("duel bob.py idle {SHORT}"),
        format!("tournament . idle {SHORT}"),
    ];
    for line in lines {
        let shown = scratch.transcript(&line);
        assert_eq!(shown.matches("your tank never acted").count(), 1, "{shown}");
        assert!(shown.contains("warning[") && shown.contains("bob.py:"), "{shown}");
    }
}

#[test]
fn view_tells_the_terminal_too() {
    use std::io::{BufRead, BufReader, Read};
    use std::process::Stdio;

    let scratch = class(&[("bob.py", FORGETFUL)]);
    let mut command = scratch.command("view bob.py idle --frames 5 --no-open");
    let mut server = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (mut address, mut said) = (String::new(), String::new());
    BufReader::new(server.stdout.take().unwrap()).read_line(&mut address).unwrap();
    server.kill().unwrap();
    server.wait().unwrap();
    server.stderr.unwrap().read_to_string(&mut said).unwrap();
    assert!(said.contains("warning[") && said.contains("your tank never acted"), "{said}");
}

#[test]
fn faults_stay_on_a_small_screen() {
    let one = "def update(state):\n    print(state.frame)\n    return {'steer': 1 / 0}\n";
    let lines: String = (0..20).map(|n| format!("    if state.frame == {n}: [][{n}]\n")).collect();
    let scratch = class(&[("one.py", one), ("many.py", &format!("def update(state):\n{lines}"))]);
    let screen = last_screen(&scratch, "run one.py idle --frames 50 --profile");
    assert!(
        screen.contains("one (A) stood idle in 50 frames") && screen.contains("1 / 0"),
        "{screen}"
    );
    let screen = last_screen(&scratch, "run one.py many.py --frames 50");
    assert!(screen.contains("one.py:3: ZeroDivisionError"), "{screen}");
    assert!(screen.contains("many.py:2: IndexError"), "{screen}");
}

#[test]
fn what_is_left_out_of_a_tournament_is_named() {
    let entries = [
        "ann.py",
        "bob.PY",
        "kenji.py.txt",
        "mei",
        "sora.txt",
        "yui．ｐｙ",
        "aoi.ipynb",
        "ren.zip",
        "riku/bot.py",
        "two words/arena/bot.py",
        "hana/bot.py.txt",
        "entered/bot.py",
        "ann.py~",
        ".hidden.py",
        "arena.pyi",
        "README.md",
        "__pycache__/ann.pyc",
    ];
    let scratch = class(&entries.map(|name| (name, GUNNER)));
    scratch.save("map.txt", "####\n#AB#\n#..#\n####\n");
    let shown = scratch.transcript(&format!("tournament . entered/bot.py {SHORT}"));
    insta::assert_snapshot!(shown.replace('\\', "/"));
}

#[test]
fn a_file_with_a_name_like_the_one_asked_for_is_pointed_out() {
    let names =
        ["mybot.py.txt", "twice.py.py", "plain.txt", "word.py.docx", "riku/bot.py", "s.toml.txt"];
    let scratch = class(&names.map(|name| (name, GUNNER)));
    scratch.save(
        "utf16.txt",
        "####\n#AB#\n#..#\n####\n".bytes().flat_map(|b| [b, 0]).collect::<Vec<_>>(),
    );
    let lines = [
        "run mybot.py idle",
        "check twice.py",
        "duel idle plain.py",
        "exec word.py",
        "run riku idle",
        "run idle idle --scenario s.toml",
        "run idle idle --map utf16.txt",
    ];
    insta::assert_snapshot!(lines.map(|line| scratch.transcript(line)).concat().replace('\\', "/"));
}

#[test]
fn a_later_save_under_another_name_is_pointed_out() {
    let scratch = class(&[("bot.py", GUNNER), ("arena-lessons/01_drive.py", GUNNER)]);
    let lines = [
        ("bot.py", "run bot.py idle --frames 1"),
        ("arena-lessons/01_drive.py", "learn 1 --check"),
    ];
    for (name, line) in lines {
        let copy = File::create(scratch.path(&format!("{name}.txt"))).unwrap();
        let hour = Duration::from_secs(3600);
        for (saved, is_told) in
            [(SystemTime::now() + hour, true), (SystemTime::now() - hour, false)]
        {
            copy.set_modified(saved).unwrap();
            assert_eq!(
                scratch.transcript(line).contains(".py.txt is newer than"),
                is_told,
                "{line}"
            );
        }
    }
}

#[test]
fn a_bot_that_fails_on_the_first_seed_plays_the_others() {
    let flaky = format!("import random\nassert random.random() > 0.25\n{GUNNER}");
    let scratch = class(&[("flaky.py", &flaky), ("ann.py", GUNNER)]);
    let line = "tournament . --map pit --frames 5 --seed 13";
    assert!(scratch.json(&format!("{line} --games 2"))["bots"][1]["error"].is_string());
    let flaky = &scratch.json(&format!("{line} --games 100"))["bots"][1];
    assert!(flaky["error"].is_null() && flaky["forfeits"].as_u64().unwrap() < 50, "{flaky}");
    let shown = scratch.transcript(&format!("{line} --games 100"));
    let again = shown.lines().find_map(|line| line.split_once("failed: arena ")).unwrap().1;
    assert!(scratch.transcript(again).contains("AssertionError in the top level"));
}

#[cfg(unix)]
#[test]
fn a_link_is_an_entrant_and_one_that_leads_nowhere_forfeits() {
    let scratch = class(&[("mia.py", GUNNER), ("zed.py", GUNNER)]);
    for (link, target) in [("abe.py", "zed.py"), ("gone.py", "nowhere.py")] {
        std::os::unix::fs::symlink(target, scratch.path(link)).unwrap();
    }
    for bots in [".", "abe.py gone.py mia.py zed.py ./zed.py"] {
        let bots = scratch.json(&format!("tournament {bots} {SHORT}"))["bots"].clone();
        let names: Vec<_> = bots.as_array().unwrap().iter().map(|bot| &bot["name"]).collect();
        assert_eq!(names, ["abe", "mia", "zed", "gone"]);
        assert!(bots[3]["error"].as_str().unwrap().contains("a link to nowhere.py"));
    }
}

#[test]
fn a_bot_that_never_returns_is_named_as_the_cause_of_the_wait() {
    let endless = "def update(state):\n    while True:\n        pass\n";
    let scratch = class(&[("ann.py", GUNNER), ("loop.py", endless)]);
    for command in ["tournament .", "duel ann.py loop.py"] {
        let shown = scratch.transcript(&format!("{command} --games 2 --frames 55"));
        let notes: Vec<_> = shown.lines().filter(|line| line.contains("makes this slow")).collect();
        assert!(notes.len() == 1 && notes[0].starts_with("note: loop"), "{shown}");
    }
    scratch.save("loop.py", format!("while True:\n    pass\n{GUNNER}"));
    assert!(scratch.transcript("tournament . --games 2").contains("loop.py makes this slow"));
}

#[cfg(unix)]
#[test]
fn every_suggested_command_runs_in_a_shell() {
    use std::process::Command;

    for name in ["ann's(2)", "a b $HOME \"*\" `x`!", "-n", "~戦車", "tab\tand\nline"] {
        let (scratch, bot) = (class(&[]), format!("./{name}.py"));
        let suggested = |arguments: &[&str], start: &str| {
            let mut arena = Command::new(env!("CARGO_BIN_EXE_arena"));
            let output = arena.current_dir(scratch.path("")).args(arguments).output().unwrap();
            let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
            let line = text.lines().find_map(|line| line.split_once(start)).expect(&text).1;
            line.strip_suffix('`').unwrap_or(line).to_owned()
        };
        let names_a_file = |words: String| {
            let script = format!("set -- {words}; test -e \"$1\" && [[ $1 != -* ]]");
            let mut shell = Command::new("bash");
            let status =
                shell.current_dir(scratch.path("")).args(["-c", &script]).status().unwrap();
            assert!(status.success(), "{words}");
        };
        names_a_file(suggested(&["new", "--", name], "arena run "));
        names_a_file(suggested(&["view", "--", &bot[2..]], "arena view "));
        names_a_file(suggested(&["learn", "1", &format!("--folder={name}")], "--folder "));
        scratch.save(&bot, FORGETFUL);
        names_a_file(suggested(&["duel", &bot, "hunter", "--games=2", "--map=pit"], "arena view "));
        names_a_file(suggested(&["tournament", &bot, "idle", "--frames=1"], "arena check "));
        let test = format!("./{name}.test.toml");
        scratch.save(&test, "a = 'idle'\nframes = 1");
        scratch.save(&format!("{test}.snapshot"), "# Arena snapshot, version 1\nframe 0 x\n");
        names_a_file(suggested(&["test", &test], "arena view "));
    }
}
