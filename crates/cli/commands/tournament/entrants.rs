//! Names and loads the bots of a tournament.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::{Path, PathBuf};

use anstream::adapter::strip_str;
use arena_bot::{Bot, LIBRARY, LoadError};
use arena_league::{Entrant, Schedule, composed};
use subpy::{ErrorKind, Files};
use subpy_message::msg;

use crate::bots::{self, BotFile};
use crate::failure::Result;
use crate::terminal::{self, WARNING, printable};
use crate::troubles;

/// What the notes on the standings need to know of an entrant.
pub struct Origin {
    pub path: PathBuf,
    pub is_built_in: bool,
    pub has_warnings: bool,
}

/// Loads each bot and shows its warnings. One that does not load is reported, and enters to
/// forfeit. The origins are by name.
pub fn gather(
    paths: &[PathBuf],
    schedule: &Schedule,
    jobs: usize,
) -> (Vec<Entrant>, BTreeMap<String, Origin>) {
    let real: Vec<_> = paths.iter().filter_map(|path| path.canonicalize().ok()).collect();
    let enter = |(path, name): (&PathBuf, String)| {
        let (file, bot) = match BotFile::read_among(path, &LIBRARY, &real) {
            Ok(file) => (Some(file.clone()), load(&file, schedule, jobs)),
            Err(failure) => (None, Err(failure)),
        };
        let (bot, shown) = (bot.map_err(|failure| failure.text()), printable(&name));
        let (heading, trouble) = match &bot {
            Ok(_) => (msg!("{shown} plays, but:"), troubles::warnings(file.as_slice())),
            Err(why) => (msg!("{shown} forfeits:"), why.clone()),
        };
        if !trouble.is_empty() {
            // The games matter more than a reader of these.
            let _ = writeln!(
                terminal::stderr(),
                "{WARNING}{heading}{WARNING:#}\n{}",
                trouble.trim_start()
            );
        }
        let origin = Origin {
            path: path.clone(),
            is_built_in: file.as_ref().is_some_and(BotFile::is_built_in),
            has_warnings: bot.is_ok() && !trouble.is_empty(),
        };
        let bot = bot.map_err(|why| strip_str(why.trim_end()).to_string());
        let code = file.map_or_else(|| Files::alone(""), |file| file.code);
        (Entrant::new(&name, &code, bot), (name, origin))
    };
    subpy::with_stack(|| paths.iter().zip(names(paths)).map(enter).unzip())
}

fn load(file: &BotFile, schedule: &Schedule, jobs: usize) -> Result<Bot> {
    let bot = file.compile()?;
    let tell_of_wait = |failed: &LoadError| {
        if failed.error.kind == ErrorKind::OutOfFuel {
            terminal::note(msg!(
                "{bot} makes this slow: its top level runs out of fuel, and is tried with each seed.",
                bot = file.label
            ));
        }
    };
    schedule
        .never_loads(&bot, jobs, tell_of_wait)
        .map_or(Ok(bot), |error| Err(file.load_failure(&error)))
}

/// Each bot's name, with as many of its folders as tell it from the others: `ann/bot`, `ben/bot`.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let mut names: Vec<String> = paths.iter().map(|path| composed(&bots::name_of(path))).collect();
    let folders = |path: &'_ PathBuf| -> Vec<String> {
        let folders = path.parent().into_iter().flat_map(Path::components);
        let named = folders.filter(|folder| matches!(folder, std::path::Component::Normal(_)));
        named.map(|folder| composed(&folder.as_os_str().to_string_lossy())).collect()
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
