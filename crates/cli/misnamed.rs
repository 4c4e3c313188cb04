//! Files that did not get the name that their owners meant, as when Notepad adds `.txt`.

use std::fs;
use std::path::{Path, PathBuf};

use subpy_message::{Message, msg};
use unicode_normalization::UnicodeNormalization;

use crate::files;

/// What editors and browsers add to a name.
const ADDED_ENDINGS: [&str; 4] = [".txt", ".py", ".rtf", ".docx"];

/// A file's name without the differences that are hard to see: case, width and spaces at its ends.
pub fn plain_name(path: &Path) -> String {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    name.trim().nfkc().collect::<String>().to_lowercase()
}

/// The files beside `path` that were likely meant to have its name.
fn lookalikes(path: &Path) -> impl Iterator<Item = PathBuf> {
    let name = plain_name(path);
    let is_alike = move |other: &PathBuf| {
        let other = plain_name(other);
        let stem = name.strip_suffix(".py").unwrap_or(&name);
        let added = other.strip_prefix(&name).or(other.strip_prefix(stem));
        added.is_some_and(|added| added.is_empty() || ADDED_ENDINGS.contains(&added))
    };
    let beside = files::list(files::folder_of(path)).unwrap_or_default().into_iter();
    let beside = beside.filter_map(|other| Some(path.with_file_name(other.file_name()?)));
    beside.filter(is_alike).filter(move |other| other != path && other.is_file())
}

/// What to do if `path` is no file, but one like it is.
pub fn advice_for_missing(path: &Path) -> Option<Message> {
    if path.is_file() {
        return None;
    }
    let with_extension = path.with_added_extension("py");
    let within = files::list(path).unwrap_or_default().into_iter().filter(|p| is_python(p));
    if let Some(meant) = [with_extension].into_iter().chain(within).find(|path| path.is_file()) {
        return Some(msg!("did you mean {meant}?", meant = meant.display()));
    }
    let (found, path) = (lookalikes(path).next()?, path.display());
    Some(match found.extension().is_some_and(|ending| ending == "rtf" || ending == "docx") {
        true => {
            msg!("there is {found}: save it as plain text, named {path}", found = found.display())
        }
        false => msg!("there is {found}: rename it to {path}", found = found.display()),
    })
}

/// A warning if the latest save of `path` seems to have gone to a name with another ending.
pub fn newer_copy(path: &Path) -> Option<Message> {
    let saved = |path: &Path| fs::metadata(path).and_then(|file| file.modified()).ok();
    let own = saved(path)?;
    let mut copies = ADDED_ENDINGS.iter().map(|ending| path.with_added_extension(&ending[1..]));
    let copy = copies.find(|copy| saved(copy) > Some(own))?;
    Some(msg!(
        "{copy} is newer than {path}, but is not what plays. If it is your latest work, save it as \
         {path}.",
        copy = copy.display(),
        path = path.display()
    ))
}

pub fn is_python(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("py"))
}
