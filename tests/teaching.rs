//! `check`, `explain`, `syntax`, `new` and `repl`, as a player types them.

use std::fs;
use std::io::Write;
use std::process::{Command, Stdio};

use tempfile::TempDir;

/// A folder to work in, and a record of the commands that were run there.
struct Terminal {
    folder: TempDir,
    screen: String,
}

impl Terminal {
    fn with_files(files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
        Self { folder, screen: String::new() }
    }

    fn run(&mut self, arguments: &str) -> String {
        self.type_into(arguments, "")
    }

    /// Gives what the command wrote to stdout.
    fn type_into(&mut self, arguments: &str, input: &str) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arena"));
        command.args(arguments.split(' ')).current_dir(&self.folder).env_remove("CLICOLOR_FORCE");
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child.stdin.take().unwrap().write_all(input.as_bytes()).unwrap();
        let output = child.wait_with_output().unwrap();
        let [out, err] =
            [output.stdout, output.stderr].map(|text| String::from_utf8(text).unwrap());
        self.screen += &format!("$ arena {arguments}\n");
        for (stream, text) in [("stdin", input), ("stdout", &out), ("stderr", &err)] {
            if !text.is_empty() {
                self.screen += &format!("[{stream}]\n{text}");
            }
        }
        self.screen += &format!("[status {}]\n\n", output.status.code().unwrap());
        out
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.folder.path().join(name)).unwrap()
    }
}

#[test]
fn check() {
    let mut terminal = Terminal::with_files(&[
        (
            "bot.py",
            "\u{feff}def update(s):\r\n    print('戦車', s.fram, s.me.helth)\r\n".as_bytes(),
        ),
        ("script.py", b"n = 1\nn == 2\n"),
        ("sjis.py", b"# \x82\xa0\n"),
    ]);
    for arguments in
        ["check bot.py", "check bot.py sjis.py --json", "check --script script.py", "check starter"]
    {
        terminal.run(arguments);
    }
    insta::assert_snapshot!(terminal.screen);
}

#[test]
fn the_bots_that_ship_have_no_diagnostics() {
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/bots")).unwrap() {
        let path = entry.unwrap().path();
        if path.extension().is_some_and(|extension| extension == "py") {
            assert_eq!(arena_bot::check(&fs::read_to_string(&path).unwrap()), [], "{path:?}");
        }
    }
}

#[test]
fn explain_and_syntax() {
    let mut terminal = Terminal::with_files(&[]);
    for arguments in [
        "explain error[missing-colon]",
        "explain mising-colon",
        "syntax operators",
        "syntax while",
        "syntax with",
        "syntax tank.hp",
        "syntax isqrt",
        "syntax lops",
    ] {
        terminal.run(arguments);
    }
    insta::assert_snapshot!(terminal.screen);
}

#[test]
fn every_listed_topic_and_every_keyword_has_a_page() {
    let mut terminal = Terminal::with_files(&[]);
    let contents = terminal.run("syntax");
    let rows = contents.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let topics: Vec<_> = rows.filter(|topic| !topic.is_empty()).collect();
    assert!(topics.len() > 30);
    let keywords = "and as assert async await break class continue def del elif else except \
        finally \
        for from global if import in is lambda nonlocal not or pass raise return try while with \
        yield";
    for word in topics.into_iter().chain(keywords.split(' ')) {
        let page = terminal.run(&format!("syntax {word}"));
        assert!(page.lines().count() > 3, "{word}");
        assert!(!["```", "<!--", "|---", "]("].iter().any(|mark| page.contains(mark)), "{page}");
    }
}

#[test]
fn a_new_bot_is_correct_and_wins_and_nothing_is_overwritten() {
    let mut terminal = Terminal::with_files(&[]);
    terminal.run("new 戦車");
    assert!(terminal.read("arena.pyi").contains("class Tank:"));
    terminal.run("check 戦車.py");
    fs::write(terminal.folder.path().join("arena.pyi"), "mine").unwrap();
    for arguments in ["new 戦車.py", "new other", "new arena"] {
        terminal.run(arguments);
    }
    assert_eq!(terminal.read("arena.pyi"), "mine");
    insta::assert_snapshot!(terminal.screen);

    let report: serde_json::Value =
        serde_json::from_str(&terminal.run("run other.py idle --json")).unwrap();
    assert_eq!((&report["winner"], &report["a"]["faults"]), (&"a".into(), &serde_json::json!([])));
}

#[test]
fn editors_are_told_about_the_game_and_own_settings_are_kept() {
    let mut terminal =
        Terminal::with_files(&[("pyproject.toml", b"[tool.ruff]\nline-length = 70")]);
    terminal.run("new mine");
    assert!(terminal.read("__builtins__.pyi").contains("    angle_to as angle_to,\n"));
    assert!(!terminal.folder.path().join("ruff.toml").exists());
    terminal.run("learn 1");
    let settings = terminal.read("arena-lessons/ruff.toml");
    assert!(settings.contains("extend = \"../pyproject.toml\"") && settings.contains("\"STEEL\""));
    fs::write(terminal.folder.path().join("arena-lessons/ruff.toml"), "mine").unwrap();
    fs::remove_file(terminal.folder.path().join("arena-lessons/arena.pyi")).unwrap();
    terminal.run("learn 1");
    assert!(terminal.read("arena-lessons/arena.pyi").contains("class Tank:"));
    assert_eq!(terminal.read("arena-lessons/ruff.toml"), "mine");
}

#[test]
fn a_script_is_told_that_it_has_no_game() {
    let mut terminal = Terminal::with_files(&[
        ("a.test.py", b"print(distance(0, 0, 1, 1))"),
        ("b.py", b"from arena import angle_to"),
    ]);
    for arguments in ["exec a.test.py", "check a.test.py", "test a.test.py", "check --script b.py"]
    {
        terminal.run(arguments);
    }
    terminal.type_into("repl", "state.me\n");
    insta::assert_snapshot!(terminal.screen);
}

#[test]
fn repl() {
    let scenario = "map = '''\n#######\n#A...B#\n#.....#\n#######\n'''\n\
        [[missiles]]\nowner = 'b'\nx = 4.0\ny = 1.5\nangle = 180\n";
    let mut terminal = Terminal::with_files(&[("duel.toml", scenario.as_bytes())]);
    let entries = "def double(n):\n    return 2 * n\n\nxs = [1,\n  2]\ndouble(xs)\nprint('a')\n\
        doubel(1)\nif xs\n:step\nxs[0]\n:quit\n1\n";
    terminal.type_into("repl", entries);
    let entries = "state.incoming_missiles[0].eta\n:step 5\nstate.incoming_missiles[0].eta\n\
        print(line_of_sight(1.5, 1.5, 5.5, 1.5))\nfor n in (1, 2):\n  print(n)\n";
    terminal.type_into("repl --scenario duel.toml", entries);
    insta::assert_snapshot!(terminal.screen);
}
