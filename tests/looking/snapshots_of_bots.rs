use crate::{Scratch, command, root};

#[test]
fn the_worked_examples_pass() {
    let output = command(root(), "test examples").output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stdout));
}

#[test]
fn a_change_is_shown_until_it_is_accepted() {
    let bot = |frame| {
        format!(
            "def update(s):\n    if s.frame == {frame}:\n        print('now ')\n        return \
             {{'fire': True}}\n"
        )
    };
    let case = "a = 'bot.py'\nmap = 'open'\nframes = 9\n";
    let scratch = Scratch::with(&[
        ("bot.py", &bot(3)),
        ("x.test.toml", case),
        ("y.test.py", "print(1)\nprint()"),
    ]);
    let mut story = scratch.transcript("test") + &scratch.transcript("test --update");

    // Neither an editor's habits nor moving the bot's lines is a change.
    let stored = String::from_utf8(scratch.read("x.test.toml.snapshot")).unwrap();
    scratch.save("x.test.toml.snapshot", format!("\u{feff}{}", stored.replace('\n', " \r\n\r\n")));
    scratch.save("bot.py", format!("# A comment.\n{}", bot(3)));
    story += &scratch.transcript("test");

    scratch.save("bot.py", bot(5));
    for line in ["test", "test x.test.toml --update", "test"] {
        story += &scratch.transcript(line);
    }
    insta::assert_snapshot!(story);
}

#[test]
fn a_test_that_cannot_run_fails_even_with_update() {
    let scratch = Scratch::with(&[]);
    let mut story = scratch.transcript("test");
    for (name, text) in [
        ("assert.test.py", "assert 1 + 1 == 3, 'sums'"),
        ("key.test.toml", "a = 'idle'\nsede = 2"),
        ("range.test.toml", "a = 'idle'\nframes = 0"),
        ("missing.test.toml", "a = 'nobody.py'"),
        ("bot.py", "def update(state): pass"),
        ("notes.txt", ""),
    ] {
        scratch.save(name, text);
        story += &format!("{text}\n{}", scratch.transcript(&format!("test {name} --update")));
        assert!(!scratch.path(&format!("{name}.snapshot")).exists());
    }
    scratch.save("mine.test.py", "");
    scratch.save("mine.test.py.snapshot", "my notes");
    story += &scratch.transcript("test mine.test.py --update");
    assert_eq!(scratch.read("mine.test.py.snapshot"), b"my notes");
    // The list of built-in bots is not this test's concern.
    let lines = story.lines().filter(|line| !line.contains("or one of:"));
    insta::assert_snapshot!(lines.collect::<Vec<_>>().join("\n"));
}
