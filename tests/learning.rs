//! `arena learn`, as a player goes through it.

mod scratch;

use std::fs;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::path::{Path, PathBuf};
use std::process::{Child, ChildStdout, Stdio};

use scratch::Scratch;

/// The folders of `lessons/`, by name.
fn lessons() -> Vec<String> {
    let names = fs::read_dir(source("")).unwrap().map(|entry| entry.unwrap().file_name());
    let mut names: Vec<_> = names.map(|name| name.into_string().unwrap()).collect();
    names.sort();
    names
}

fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("lessons").join(path)
}

fn solution(lesson: &str) -> String {
    fs::read_to_string(source(lesson).join("solution.py")).unwrap()
}

fn file(lesson: &str) -> String {
    format!("arena-lessons/{lesson}.py")
}

/// A folder in which the first lesson has been opened.
fn started() -> Scratch {
    let scratch = Scratch::with(&[]);
    scratch.transcript("learn");
    scratch
}

#[test]
fn each_starter_fails_and_each_solution_passes() {
    let (scratch, mut shown) = (Scratch::with(&[]), String::new());
    assert!(lessons().len() >= 12);
    for lesson in lessons() {
        let check = || scratch.transcript(&format!("learn {lesson} --check"));
        scratch.transcript(&format!("learn {lesson}"));
        let starter = check();
        scratch.save(&file(&lesson), solution(&lesson));
        let solved = check();
        assert!(starter.contains("not yet") && starter.ends_with("[status 1]\n\n"), "{starter}");
        assert!(solved.contains("Well done!") && solved.ends_with("[status 0]\n\n"), "{solved}");
        for text in [&starter, &solved] {
            assert!(!text.contains("warning") && !text.contains("error"), "{text}");
        }
        shown += &starter;
    }
    insta::assert_snapshot!(shown + &scratch.transcript("learn"));
}

/// Each changes one piece of a lesson's solution.
fn variants(changes: &[(&str, &str, &str)]) -> Vec<String> {
    let scratch = started();
    let check = |&(lesson, old, new): &(&str, &str, &str)| {
        assert!(solution(lesson).contains(old), "{lesson} has no {old}");
        scratch.save(&file(lesson), solution(lesson).replace(old, new));
        format!("{old:?} -> {new:?}\n{}", scratch.transcript(&format!("learn {lesson} --check")))
    };
    changes.iter().map(check).collect()
}

#[test]
fn other_right_answers_pass() {
    for transcript in variants(&[
        ("01_drive", "\n", "\r\n"),
        ("01_drive", "def", "\u{feff}# 前へ\ndef"),
        ("03_steer", "True", "True, \"drive\": \"forward\""),
        ("04_park", "> 3", "> 2.5"),
        ("05_aim", "< 2", "< 5"),
        ("06_radar", "0, 360, 2", "0, 360, 5"),
        ("07_count", "<", "!="),
        ("08_grid", "270", "-90"),
        ("09_corner", "< 30", "< 999"),
        ("10_memory", "state.frame == 0", "home_x == 0"),
        ("11_dodge", "+ 90", "- 90"),
        ("11_dodge", "forward", "backward"),
        ("12_barrier", "<= 2", "< 10"),
    ]) {
        assert!(transcript.contains("Well done!"), "{transcript}");
    }
}

#[test]
fn wrong_answers_are_told_what_happened() {
    let transcripts = variants(&[
        ("01_drive", "forward", "foward"),
        ("01_drive", "forward", "backward"),
        ("01_drive", "return ", ""),
        ("01_drive", "def", "print(1 / 0)\ndef"),
        ("01_drive", "    return", "    while True:\n        pass\n    return"),
        ("04_park", "\"backward\"", "\"stop\""),
        ("04_park", "= \"stop\"", "= \"forward\""),
        ("05_aim", "< 2", "== 0"),
        ("05_aim", " and in_sight", ""),
        ("07_count", "< state.enemy.hp", "== 0"),
        ("08_grid", "[y + dy][x + dx]", "[x + dx][y + dy]"),
        ("08_grid", "90), (", "90) ("),
        ("09_corner", "< 30", "< 0"),
        ("10_memory", "state.frame == 0", "state.frame < 0"),
        ("11_dodge", "< 60", "< 10"),
        ("11_dodge", "missile.eta < 60", "True"),
        ("12_barrier", "<= 2", "== 0"),
        ("14_lead", "(b + math", "(b - math"),
    ]);
    for transcript in &transcripts {
        assert!(transcript.ends_with("[status 1]\n\n"), "{transcript}");
    }
    let is_picture = |line: &&str| line.starts_with("  ##") || line.starts_with("  at the start");
    let shown = transcripts.concat().replace("arena-lessons\\", "arena-lessons/");
    let shown: String = shown.split_inclusive('\n').filter(|line| !is_picture(line)).collect();
    insta::assert_snapshot!(shown);
}

#[test]
fn the_mirror_lesson_has_no_fuel_to_try_every_angle() {
    assert!(variants(&[("15_mirror", "[0, -1, 1]", "range(180, 540)")])[0].contains("OutOfFuel"));
}

#[test]
fn without_a_terminal_each_step_is_a_command() {
    let scratch = Scratch::with(&[("taken", "")]);
    let run =
        |lines: &[&str]| lines.iter().map(|line| scratch.transcript(line)).collect::<String>();
    let mut shown = run(&["learn --check", "learn", "learn --hint", "learn 1 --hint=9"]);
    shown +=
        &run(&["learn drive --solution", "learn 16", "learn mirorr", "learn 1 --folder taken"]);
    let mine = format!("# mine\n{}", solution("01_drive"));
    scratch.save(&file("01_drive"), &mine);
    scratch.transcript("learn 1");
    shown += &run(&["learn arena-lessons/01_drive.py --check", "learn ２", "learn --list"]);
    assert_eq!(scratch.read(&file("01_drive")), mine.as_bytes());

    let inside =
        scratch::command(&scratch.path("arena-lessons"), "learn 1 --check").output().unwrap();
    assert!(inside.status.success());
    // The system words this error, and separates paths, in its own way.
    let (before, cause) = shown.split_once("the folder taken: ").unwrap();
    let shown = format!("{before}the folder taken: ...\n{}", cause.split_once('\n').unwrap().1);
    insta::assert_snapshot!(shown.replace("arena-lessons\\", "arena-lessons/"));
}

struct Session(Child, BufReader<ChildStdout>);

impl Session {
    /// All that is shown up to the next prompt, or the end.
    fn screen(&mut self) -> String {
        let mut text = Vec::new();
        while !text.ends_with(b"\n>") && self.1.read_until(b'>', &mut text).unwrap() > 0 {}
        String::from_utf8(text).unwrap()
    }

    fn enter(&mut self, line: &str) -> String {
        writeln!(self.0.stdin.as_ref().unwrap(), "{line}").unwrap();
        self.screen()
    }
}

fn fetch(url: &str, page: &str) -> String {
    let (host, path) = url.trim_start_matches("http://").split_once('/').unwrap();
    let mut stream = TcpStream::connect(host).unwrap();
    write!(stream, "GET /{path}{page} HTTP/1.0\r\nHost: {host}\r\n\r\n").unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    response.split_once("\r\n\r\n").unwrap().1.to_owned()
}

#[test]
fn a_session_checks_each_save_and_takes_commands() {
    let scratch = Scratch::with(&[]);
    let mut command = scratch.command("learn --watch");
    command.env("BROWSER", "no-such-browser").stderr(Stdio::null());
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let out = BufReader::new(child.stdout.take().unwrap());
    let mut session = Session(child, out);
    assert!(session.screen().contains("Lesson 1 of"));
    assert!(session.enter("").contains("Your tank did not move"));
    assert!(session.enter("h").contains("Hint 1 of 2"));
    assert!(session.enter("Ｈ").contains("Hint 2 of 2"));
    assert!(session.enter("hint").contains("Those are all the hints"));
    assert!(session.enter("s").contains("{\"drive\": \"forward\"}"));
    assert!(session.enter("return 1").contains("Your code goes in the file"));

    let screen = session.enter("v");
    let url = screen.split_whitespace().find(|word| word.starts_with("http://")).unwrap();
    let standing = fetch(url, "match");
    scratch.save(&file("01_drive"), "def update(state)\n    pass\n");
    assert!(session.screen().contains("missing-colon"));
    assert!(fetch(url, "status").contains("missing-colon"));
    scratch.save(&file("01_drive"), solution("01_drive"));
    assert!(session.screen().contains("Well done!"));
    assert_ne!(fetch(url, "match"), standing);

    assert!(session.enter("").contains("Lesson 2 of"));
    assert!(session.enter("n").contains("Lesson 3 of"));
    assert!(session.enter("l").contains("1 of 15 done"));
    assert!(session.enter("1").contains("Well done!"));
    session.enter("q");
    assert!(session.0.wait().unwrap().success());
}

#[test]
fn the_first_bot_wins_and_gains_from_the_change_that_the_manual_gives() {
    let page = include_str!("../docs/first-bot.md");
    let line = page.split_once("```py\n").unwrap().1.lines().next().unwrap();
    let scratch = Scratch::with(&[]);
    scratch.transcript("new mybot");
    assert_eq!(scratch.json("run mybot.py starter")["winner"], "a");
    let score = || scratch.json("duel mybot.py starter --games 20")["score"].as_f64().unwrap();
    let (before, bot) = (score(), String::from_utf8(scratch.read("mybot.py")).unwrap());
    let old = bot.lines().find(|line| line.contains("in_sight =")).unwrap();
    scratch.save("mybot.py", bot.replace(old, line));
    assert!(score() > before);
}
