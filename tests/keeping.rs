//! No command loses a user's file or a game that has been played. The files in `stored/` were
//! written by version 0.1.0, and are never made again.

mod scratch;

use std::fs::{self, File};

use scratch::Scratch;

const GUNNER: &str =
    "def update(state):\n    return {\"fire\": True, \"steer\": state.frame * 7}\n";
const DRIVER: &str = "def update(state):\n    return {\"drive\": \"forward\"}\n";
const TOURNAMENT: &str = "tournament . --games 4 --map pit --frames 200";
const RUN: &str = "run ann.py bob.py --frames 9";
const STORED_GAMES: &str = include_str!("stored/games.jsonl");

/// Each way to ask for a file that is written whole.
fn writers() -> [String; 5] {
    let (tournament, run) = (TOURNAMENT, RUN);
    [(tournament, "csv"), (tournament, "html"), (run, "html"), (run, "trace"), (run, "replay")]
        .map(|(command, option)| format!("{command} --{option}"))
}

fn class() -> Scratch {
    let reverser = DRIVER.replace("forward", "backward");
    Scratch::with(&[("ann.py", GUNNER), ("bob.py", DRIVER), ("\u{c9}mile.py", &reverser)])
}

fn files(scratch: &Scratch) -> usize {
    fs::read_dir(scratch.path("")).unwrap().count()
}

#[test]
fn an_output_is_replaced_only_while_it_is_untouched() {
    for writer in writers() {
        let (scratch, line) = (class(), format!("{writer} out"));
        scratch.json(&format!("{line} --seed 2"));
        let first = scratch.read("out");
        scratch.json(&line);
        let own = scratch.read("out");
        assert!(own != first && files(&scratch) == 4, "{line}");

        let (middle, last) = (own.len() / 2, own.len() - 1);
        let changed = [&own[..middle], &[own[middle] ^ 1], &own[middle + 1..]].concat();
        for edit in [changed, [&own[..], b"my notes\n"].concat(), own[..last].to_vec()] {
            scratch.save("out", &edit);
            let refusal = scratch.transcript(&line);
            assert!(refusal.contains("out has been changed since Arena wrote it"), "{refusal}");
            assert_eq!(scratch.read("out"), edit);
        }
    }
}

#[test]
fn a_teachers_column_is_kept_whichever_version_wrote_the_sheet() {
    let (scratch, line) = (class(), format!("{TOURNAMENT} --csv t.csv"));
    scratch.json(&line);
    for sheet in [&scratch.read("t.csv")[..], include_bytes!("stored/standings.csv")] {
        let marked = str::from_utf8(sheet).unwrap().replace('\n', ",A+\n");
        scratch.save("t.csv", &marked);
        assert!(scratch.transcript(&line).ends_with("do not need it\n[status 1]\n\n"));
        assert_eq!(scratch.read("t.csv"), marked.as_bytes());
    }
}

#[test]
fn an_output_with_no_checksum_is_set_aside_once_and_the_command_goes_on() {
    let outputs: [(_, _, &[u8]); 4] = [
        (TOURNAMENT, "csv", include_bytes!("stored/standings.csv")),
        (TOURNAMENT, "html", b"<!doctype html>\n<!-- Arena tournament -->\n<html>"),
        (RUN, "html", b"<!doctype html>\n<!-- Arena match page -->\n<html>"),
        (RUN, "trace", include_bytes!("stored/trace.jsonl")),
    ];
    for (command, option, old) in outputs {
        let (scratch, line) = (class(), format!("{command} --{option} t.out"));
        scratch.save("t.out", old);
        scratch.save("t.old.out", "mine");
        assert!(scratch.transcript(&line).contains("so it is kept as t.old-2.out."));
        scratch.json(&line);
        assert_eq!([scratch.read("t.old.out"), scratch.read("t.old-2.out")], [b"mine", old]);
        assert_eq!(files(&scratch), 6);
    }
}

#[test]
fn outputs_are_checked_before_any_game_is_played() {
    let scratch = class();
    fs::create_dir(scratch.path("out")).unwrap();
    ["empty", "locked"].into_iter().for_each(|name| scratch.save(name, ""));
    let mut permissions = fs::metadata(scratch.path("locked")).unwrap().permissions();
    permissions.set_readonly(true);
    fs::set_permissions(scratch.path("locked"), permissions).unwrap();
    let options = [
        "--results out/g --html out/../out/g",
        "--results out/g --csv locked",
        "--results locked",
        "--results out/g --csv nowhere/t.csv",
        "--results nowhere/g",
        "--results out/g --html out",
        "--merge empty --csv ./empty",
        "--results out/../ann.py",
    ];
    let refusals = options.map(|options| scratch.transcript(&format!("tournament . {options}")));
    insta::assert_snapshot!(refusals.concat());
    assert_eq!((files(&scratch), fs::read_dir(scratch.path("out")).unwrap().count()), (6, 0));
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_modes_are_kept() {
    use std::os::unix::fs::{PermissionsExt, symlink};

    let scratch = class();
    symlink("games", scratch.path("link")).unwrap();
    symlink(".", scratch.path("here")).unwrap();
    for other in ["link", "here/games"] {
        let refusal = scratch.transcript(&format!("{TOURNAMENT} --results games --html {other}"));
        assert!(refusal.contains("two outputs would both go to"), "{refusal}");
    }
    for writer in writers() {
        scratch.json(&format!("{writer} link"));
        fs::set_permissions(scratch.path("games"), fs::Permissions::from_mode(0o600)).unwrap();
        scratch.json(&format!("{writer} link --seed 2"));
        assert!(scratch.path("link").is_symlink());
        assert_eq!(
            fs::metadata(scratch.path("games")).unwrap().permissions().mode() & 0o777,
            0o600
        );
        fs::remove_file(scratch.path("games")).unwrap();
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_standings_print_even_if_the_disk_is_full() {
    let scratch = class();
    let shown =
        scratch.transcript(&format!("{TOURNAMENT} --results /dev/full --csv /dev/full --html t"));
    assert!(shown.contains("95% interval") && shown.contains("12 games"), "{shown}");
    assert!(shown.contains("cannot write /dev/full") && shown.ends_with("[status 1]\n\n"));
    assert!(scratch.path("t").is_file());
}

#[test]
fn an_output_that_is_stdout_too_loses_neither_document() {
    for path in if cfg!(unix) { &["both", "/dev/stdout"][..] } else { &["both"] } {
        let scratch = class();
        let mut command = scratch.command(&format!("{RUN} --trace {path} --json"));
        assert!(
            command.stdout(File::create(scratch.path("both")).unwrap()).status().unwrap().success()
        );
        let both = String::from_utf8(scratch.read("both")).unwrap();
        let lines: Vec<serde_json::Value> =
            both.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        assert_eq!((&lines[8]["frame"], &lines[9]), (&8.into(), &scratch.json(RUN)));
    }
}

#[test]
fn an_update_keeps_the_comments_in_a_snapshot() {
    let scratch = Scratch::with(&[
        ("a.test.py", "print(2)"),
        ("a.test.py.snapshot", "# Arena snapshot, version 1\n1\n# why it matters\n"),
    ]);
    scratch.transcript("test --update");
    assert_eq!(
        scratch.read("a.test.py.snapshot"),
        b"# Arena snapshot, version 1\n# why it matters\n> 2\n"
    );
}

/// In the stored games, `bob.py` had CRLF and a byte order mark, and `Émile` was decomposed.
#[test]
fn the_games_of_the_first_release_count_however_the_files_are_saved_again() {
    let line = format!("{TOURNAMENT} --results games.jsonl");
    let standings = class().json(TOURNAMENT);
    for (bom, line_end) in [("", "\n"), ("", "\r\n"), ("\u{feff}", "\n"), ("\u{feff}", "\r\n")] {
        let (scratch, saved) =
            (class(), |text: &str| format!("{bom}{}", text.replace('\n', line_end)));
        scratch.save("ann.py", saved(GUNNER));
        scratch.save("bob.py", saved(DRIVER));
        scratch.save("games.jsonl", saved(STORED_GAMES));
        assert_eq!(scratch.json(&line), standings);
        assert_eq!(scratch.read("games.jsonl"), saved(STORED_GAMES).as_bytes());
    }
}

#[test]
fn new_games_count_after_a_bot_is_saved_again_or_its_name_is_decomposed() {
    let (scratch, line) = (class(), format!("{TOURNAMENT} --results games.jsonl"));
    scratch.save("bob.py", DRIVER.replacen('\n', "\r\n", 1));
    let (standings, games) = (scratch.json(&line), scratch.read("games.jsonl"));
    scratch.save("bob.py", format!("\u{feff}{DRIVER}"));
    fs::rename(scratch.path("\u{c9}mile.py"), scratch.path("E\u{301}mile.py")).unwrap();
    assert_eq!((scratch.json(&line), scratch.read("games.jsonl")), (standings, games));
}

#[test]
fn a_cut_shard_can_be_joined_to_another() {
    let scratch = class();
    let [first, second] = [1, 2].map(|shard| {
        scratch.json(&format!("{TOURNAMENT} --shard {shard}/2 --results {shard}.jsonl"));
        scratch.read(&format!("{shard}.jsonl"))
    });
    scratch.save("joined.jsonl", [&first[..first.len() - 40], &second].concat());
    let line = format!("{TOURNAMENT} --merge joined.jsonl");
    assert!(scratch.transcript(&line).contains("Found 10 games already played; 2 left"));
    assert_eq!(scratch.json(&line), scratch.json(TOURNAMENT));
}
