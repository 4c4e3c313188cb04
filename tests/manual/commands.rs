//! The commands, maps and scenarios that the manual shows.

use std::fs;

use crate::scratch::Scratch;
use crate::{Page, pages};

const BOT: &str = "def update(state):\n    return {'drive': 'forward', 'fire': True}\n";

fn assert_succeeds(scratch: &Scratch, line: &str) {
    let transcript = scratch.transcript(line);
    assert!(transcript.ends_with("[status 0]\n\n"), "{transcript}");
}

/// The arguments of each `arena` in a shell script, as for the first of eight shards.
fn commands(script: &str) -> Vec<String> {
    let script = script.replace("\\\n", " ").replace('"', "");
    let variables = ["$SLURM_CPUS_PER_TASK", "$SLURM_ARRAY_TASK_ID", "{}", "*"];
    let script = variables.iter().fold(script, |script, variable| script.replace(variable, "1"));
    let command = |line: &str| {
        let line = line.trim_start_matches("parallel ").strip_prefix("arena ")?;
        let words = line.split_whitespace().take_while(|word| !["#", ":::"].contains(word));
        Some(words.collect::<Vec<_>>().join(" "))
    };
    script.lines().filter_map(command).collect()
}

#[test]
fn every_command_in_a_block_runs() {
    let mut count = 0;
    for page in pages() {
        let scratch = Scratch::with(&["my_bot.py", "new.py", "old.py"].map(|name| (name, BOT)));
        fs::create_dir(scratch.path("class")).unwrap();
        ["class/ann.py", "class/ken.py"].into_iter().for_each(|name| scratch.save(name, BOT));
        for line in page.blocks("sh").into_iter().flat_map(commands) {
            let more = match line.split(' ').next().unwrap() {
                "duel" | "tournament" => " --frames 2",
                // It serves until it is stopped.
                "view" => " --help",
                _ => "",
            };
            assert_succeeds(&scratch, &format!("{line}{more}"));
            count += 1;
        }
    }
    assert!(count > 15);
}

#[test]
fn every_option_in_the_text_exists() {
    let (scratch, pages) = (Scratch::with(&[]), pages());
    let quoted =
        pages.iter().flat_map(Page::prose).flat_map(|text| text.split('`').skip(1).step_by(2));
    for line in quoted.filter_map(|code| code.strip_prefix("arena ")) {
        let mut words = line.split_whitespace();
        let help = scratch.transcript(&format!("{} --help", words.next().unwrap()));
        assert!(help.ends_with("[status 0]\n\n"), "{line}");
        for option in words.filter(|word| word.starts_with("--")) {
            assert!(help.contains(option.split('=').next().unwrap()), "{line}");
        }
    }
}

#[test]
fn the_files_shown_can_be_played() {
    let (formats, debugging) = (Page::read("docs/formats.md"), Page::read("docs/debugging.md"));
    let scratch = Scratch::with(&[
        ("map.txt", formats.blocks("text")[0]),
        ("under_fire.toml", formats.blocks("toml")[0]),
        ("guard.test.toml", debugging.blocks("toml")[0]),
        ("guard.py", BOT),
    ]);
    assert_succeeds(&scratch, "run guard.py idle --map map.txt");
    assert_succeeds(&scratch, "test --update");
    assert_succeeds(&scratch, "test");
}

#[test]
fn the_first_bot_scores_as_its_guide_says() {
    let (guide, scratch) = (Page::read("docs/first-bot.md"), Scratch::with(&[]));
    assert_succeeds(&scratch, "new mybot");
    assert_eq!(scratch.json("run mybot.py starter")["winner"], "a");
    let plain = String::from_utf8(scratch.read("mybot.py")).unwrap();
    let line = plain.lines().find(|line| line.contains("in_sight =")).unwrap();
    scratch.save("better.py", plain.replace(line, guide.blocks("py")[0]));
    for (row, bot) in [("the new bot", "mybot.py"), ("with that line", "better.py")] {
        let [starter, hunter] = ["starter", "hunter"].map(|enemy| {
            let duel = scratch.json(&format!("duel {bot} {enemy} --games 200"));
            (duel["score"].as_f64().unwrap() * 1000.0).round() / 10.0
        });
        let row = format!("| {row} | {starter}% | {hunter}% |");
        assert!(guide.text.contains(&row), "{row}");
    }
}
