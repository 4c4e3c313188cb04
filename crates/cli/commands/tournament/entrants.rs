//! Finds, names and loads the bots of a tournament.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use arena_bot::{Bot, Match};
use arena_engine::checksum;
use arena_league::{Entrant, MAX_ENTRANTS, Schedule};

use crate::bots::{self, BotFile};
use crate::failure::{Failure, Result};
use crate::terminal::{self, WARNING, printable};

/// The bots that the arguments name. One that does not load is reported, and enters to forfeit.
pub fn gather(
    arguments: &[PathBuf],
    paths: &[PathBuf],
    schedule: &Schedule,
) -> Result<Vec<Entrant>> {
    if !(2..=MAX_ENTRANTS).contains(&paths.len()) {
        let message =
            format!("a tournament needs 2 to {MAX_ENTRANTS} different bots, not {}", paths.len());
        return Err(Failure::new(message)
            .help("name bots, or a folder with their .py files directly in it"));
    }
    let enter = |(path, name): (&PathBuf, String)| {
        let (source_checksum, bot) = match BotFile::read(path) {
            Ok(file) => (checksum(file.source.as_bytes()), load(&file, schedule)),
            // A slip in the command is not a pupil's fault.
            Err(failure) if arguments.contains(path) && !path.exists() => return Err(failure),
            Err(failure) => (0, Err(failure)),
        };
        let bot = bot.map_err(|failure| failure.text());
        if let Err(why) = &bot {
            writeln!(
                terminal::stderr(),
                "{} {WARNING}forfeits{WARNING:#}:\n{why}",
                printable(&name)
            )?;
        }
        let bot = bot.map_err(|why| strip_str(why.trim_end()).to_string());
        Ok(Entrant { name, source_checksum, bot })
    };
    subpy::with_stack(|| paths.iter().zip(names(paths)).map(enter).collect())
}

/// Compiles a bot and tries its top level in the first game's position.
fn load(file: &BotFile, schedule: &Schedule) -> Result<Bot> {
    let bot = file.compile()?;
    match Match::new([&bot, &bot], &schedule.setup, schedule.first_seed) {
        // If it loads on one side, it forfeits only the games in which it fails.
        Err(errors) if errors.len() == 2 => Err(file.load_failure(&errors[0])),
        _ => Ok(bot),
    }
}

/// Each argument, or for a folder its `.py` files. A file that is named twice plays once.
pub fn paths(arguments: &[PathBuf]) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for argument in arguments {
        if !argument.is_dir() {
            paths.push(argument.clone());
            continue;
        }
        let list = || fs::read_dir(argument)?.map(|entry| Ok(entry?.path())).collect();
        let listed: std::io::Result<Vec<_>> = list();
        let listed = listed.map_err(|error| {
            Failure::new(format!("cannot list {}: {error}", argument.display()))
        })?;
        paths.extend(listed.into_iter().filter(|path| is_bot_file(path)));
    }
    paths.sort();
    let mut seen = BTreeSet::new();
    paths.retain(|path| seen.insert(fs::canonicalize(path).unwrap_or_else(|_| path.clone())));
    Ok(paths)
}

/// Hidden files are left out: macOS and editors put `._bot.py` and `.#bot.py` beside the real ones.
fn is_bot_file(path: &Path) -> bool {
    let is_python = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"));
    is_python && !bots::name_of(path).starts_with('.') && path.is_file()
}

/// Each bot's name, with as many of its folders as tell it from the others: `ann/bot`, `ben/bot`.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let mut names: Vec<String> = paths.iter().map(|path| bots::name_of(path)).collect();
    let folders = |path: &'_ PathBuf| -> Vec<String> {
        let folders = path.parent().into_iter().flat_map(Path::components);
        let named = folders.filter(|folder| matches!(folder, std::path::Component::Normal(_)));
        named.map(|folder| folder.as_os_str().to_string_lossy().into_owned()).collect()
    };
    let mut spare: Vec<_> = paths.iter().map(folders).collect();
    loop {
        let mut holders = BTreeMap::<String, Vec<usize>>::new();
        names
            .iter()
            .enumerate()
            .for_each(|(i, name)| holders.entry(name.clone()).or_default().push(i));
        let Some(clash) = holders.into_values().find(|holders| holders.len() > 1) else {
            return names;
        };
        let has_folders = clash.iter().any(|&i| !spare[i].is_empty());
        for (i, number) in clash.into_iter().zip(1..) {
            match spare[i].pop() {
                Some(folder) => names[i] = format!("{folder}/{}", names[i]),
                None if has_folders || number == 1 => {}
                None => names[i] = format!("{} ({number})", names[i]),
            }
        }
    }
}

#[test]
fn bots_of_one_file_name_stay_distinct() {
    let paths = [
        "7a/ann/bot.py",
        "7b/ann/bot.py",
        "7b/ben/bot.py",
        "7b/cat.py",
        "lead",
        "./lead.py",
        "x/lead.py",
    ];
    let expected = ["7a/ann/bot", "7b/ann/bot", "ben/bot", "cat", "lead", "lead (2)", "x/lead"];
    assert_eq!(names(&paths.map(PathBuf::from)), expected);
}
