//! Which files the arguments of a tournament name, and which of a folder's are left out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use arena_league::MAX_ENTRANTS;
use subpy_message::{Message, msg};

use crate::failure::{Failure, Result};
use crate::misnamed::{is_python, plain_name};
use crate::terminal::{self, shell_word};
use crate::{bots, files};

/// How far below an entered folder a pupil's own is looked for, as in `riku/arena/bot.py`.
const MOST_DEPTH: usize = 3;

pub struct Roster {
    pub paths: Vec<PathBuf>,
    /// What looks like someone's entry, but is none.
    pub left_out: Vec<PathBuf>,
    /// Where the entrants import from.
    pub imported: BTreeSet<PathBuf>,
}

impl Roster {
    /// Each argument, or for a folder its `.py` files. What is left out is told at once.
    pub fn of(arguments: &[PathBuf]) -> Result<Self> {
        let (mut paths, mut others) = (Vec::new(), Vec::new());
        for argument in arguments {
            if argument.is_dir() {
                for path in files::list(argument)? {
                    if is_entry(&path) { &mut paths } else { &mut others }.push(path);
                }
                continue;
            }
            // A slip in the command is not a pupil's fault.
            if argument.symlink_metadata().is_err() {
                bots::BotFile::read(argument)?;
            }
            paths.push(argument.clone());
        }
        paths.sort();
        // A file that is named twice plays once, but a link is an entrant of its own, as a copy is.
        let mut entered = BTreeSet::new();
        paths.retain(|path| entered.insert(identity(path)));
        let imported = super::helpers::set_aside(&mut paths);

        entered.extend(imported.iter().cloned());
        entered.extend(paths.iter().filter_map(|path| path.canonicalize().ok()));
        let mut left_out = Vec::new();
        for (path, advice) in others.iter().filter_map(|other| missed(other, &entered)) {
            terminal::note(advice);
            left_out.push(path);
        }
        let count = paths.len();
        if !(2..=MAX_ENTRANTS).contains(&count) {
            let wrong = msg!("a tournament needs 2 to {MAX_ENTRANTS} different bots, not {count}");
            return Err(Failure::new(wrong)
                .help(msg!("name bots, or a folder with their .py files directly in it")));
        }
        Ok(Self { paths, left_out, imported })
    }
}

/// A link that leads nowhere is someone's entry too, and forfeits.
fn is_entry(path: &Path) -> bool {
    is_python(path) && (path.is_file() || !path.exists())
}

fn identity(path: &Path) -> PathBuf {
    files::resolve_folder(path).unwrap_or_else(|_| path.to_owned())
}

/// The entry that `path` seems meant to be or to hold, and what to do about it.
fn missed(path: &Path, entered: &BTreeSet<PathBuf>) -> Option<(PathBuf, Message)> {
    if !path.is_dir() {
        let advice = advice_for_file(path).filter(|_| !entered.contains(&identity(path)))?;
        return Some((path.to_owned(), advice));
    }
    let within = files_below(path, MOST_DEPTH);
    if within.iter().any(|file| entered.contains(&identity(file))) {
        return None;
    }
    let bots = within.iter().filter(|file| is_python(file) && defines_update(file));
    let Some(bot) = bots.chain(within.iter().filter(|file| is_python(file))).next() else {
        return within.iter().find_map(|file| missed(file, entered));
    };
    let advice = msg!(
        "{path} is left out, because it is in a folder of its own. To enter it, add {word} to the \
         command.",
        path = bot.display(),
        word = shell_word(bot)
    );
    Some((bot.clone(), advice))
}

fn files_below(folder: &Path, depth: usize) -> Vec<PathBuf> {
    let listed = files::list(folder).unwrap_or_default().into_iter();
    let (folders, mut found): (Vec<_>, Vec<_>) = listed.partition(|path| path.is_dir());
    found.extend(folders.iter().filter(|_| depth > 1).flat_map(|f| files_below(f, depth - 1)));
    found
}

fn advice_for_file(file: &Path) -> Option<Message> {
    let (name, path) = (plain_name(file), file.display());
    match name.rsplit_once('.').map_or("", |(_, ending)| ending) {
        "zip" | "7z" | "rar" => Some(msg!("{path} is left out. Unpack it, if it holds a bot.")),
        "ipynb" | "rtf" | "doc" | "docx" | "odt" | "pages" => Some(msg!(
            "{path} is left out. If it holds a bot, save that as plain text in a .py file."
        )),
        "pyi" | "pyc" | "snapshot" | "md" | "html" | "csv" | "json" | "jsonl" | "log" => None,
        // An editor's backup.
        ending if ending.ends_with('~') || ending == "bak" => None,
        _ => (name.contains(".py") || defines_update(file)).then(|| {
            msg!("{path} is left out, because its name does not end in .py. Rename it to enter it.")
        }),
    }
}

fn defines_update(file: &Path) -> bool {
    // Reading a pipe would wait.
    let text =
        file.is_file().then(|| files::read_start(file, files::MAX_TEXT_BYTES).ok()).flatten();
    text.is_some_and(|text| String::from_utf8_lossy(&text).contains("def update"))
}
