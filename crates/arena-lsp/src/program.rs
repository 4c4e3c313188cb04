//! The program that an open file is part of: its own, or that of the bot that imports it.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use arena_folder::Disk;
use arena_ide::{Mode, Neighbours};
use subpy::{Diagnostic, FileId, Files};
use subpy_syntax::{Code, continues_name, limits};

use crate::document::Document;

/// How many files are tried as the one that imports another.
const MOST_TRIED: usize = 100;

/// A program, checked.
pub(crate) struct Checked {
    pub files: Files,
    pub diagnostics: Vec<Diagnostic>,
    /// Which of its files the open one is.
    pub own: FileId,
    /// A change in any of these may change it.
    pub places: Vec<PathBuf>,
    /// The folder of its main file, if that is not the open one.
    pub root: Option<PathBuf>,
}

type Documents = BTreeMap<String, Document>;

pub(crate) fn check(document: &Document, open: &Documents) -> Checked {
    let Some((path, folder)) = document.path.as_deref().and_then(|it| Some((it, it.parent()?)))
    else {
        return checked(document.mode, Files::alone(&document.text), FileId::MAIN, Vec::new());
    };
    let disk = disk(folder, open);
    let files = disk.read(&document.text, document.mode.library());
    let places = disk.places(&files);
    let as_main = checked(document.mode, files, FileId::MAIN, places);
    if is_no_main_file(&as_main) { as_imported(path, document.mode, open) } else { None }
        .unwrap_or(as_main)
}

/// Asks about the other files of the program whose main file is in `root`, or else is `document`.
pub(crate) fn ask_neighbours<T>(
    document: &Document,
    root: Option<&Path>,
    open: &Documents,
    question: impl FnOnce(&Neighbours) -> T,
) -> Option<T> {
    let folder = document.path.as_deref()?.parent()?;
    let root = root.unwrap_or(folder);
    let parts = folder.strip_prefix(root).ok()?.iter().map(|part| part.to_string_lossy());
    let package = parts.collect::<Vec<_>>().join(".");
    Some(question(&Neighbours {
        mode: document.mode,
        folder: &disk(root, open),
        package: &package,
    }))
}

fn disk<'a>(folder: &Path, open: &'a Documents) -> Disk<'a> {
    Disk::at(folder)
        .with_unsaved(open.values().filter_map(|it| Some((it.path.as_deref()?, &*it.text))))
}

fn checked(mode: Mode, files: Files, own: FileId, places: Vec<PathBuf>) -> Checked {
    Checked { diagnostics: arena_ide::diagnostics_of(mode, &files), files, own, places, root: None }
}

/// Whether its main file has a mistake that would be none in an imported file.
pub(crate) fn is_no_main_file(checked: &Checked) -> bool {
    let codes = [Code::MissingUpdate, Code::MissingModule, Code::UnsupportedModule];
    let mut own = checked.diagnostics.iter().filter(|it| it.span.file == FileId::MAIN);
    own.any(|it| codes.contains(&it.code))
}

/// The nearest program, in its folder or one above, that imports `path`.
fn as_imported(path: &Path, mode: Mode, open: &Documents) -> Option<Checked> {
    let could_be_package = |inner: &Path| {
        inner == path
            || inner.file_name().is_some_and(|it| it.to_string_lossy().chars().all(continues_name))
    };
    let inner =
        path.ancestors().take(limits::FOLDER_DEPTH + 1).take_while(|it| could_be_package(it));
    let others = inner.filter_map(Path::parent).flat_map(python_files).filter(|it| it != path);
    others.take(MOST_TRIED).find_map(|main| {
        let document = open.values().find(|it| it.path.as_ref() == Some(&main));
        let text =
            document.map(|it| it.text.clone()).or_else(|| arena_folder::text_of(&main).ok())?;
        let mode = mode.for_file(&main.to_string_lossy()).filter(|&its| its == mode)?;
        let disk = disk(main.parent()?, open);
        let files = disk.read(&text, mode.library());
        let is_own =
            |file| files.path(file).and_then(|it| disk.place(it)).is_some_and(|it| it == path);
        let own = files.ids().find(|&file| is_own(file))?;
        let places = disk.places(&files).into_iter().chain([main]).collect();
        let found =
            Checked { root: Some(disk.root().to_owned()), ..checked(mode, files, own, places) };
        found.diagnostics.iter().all(|it| it.code != Code::MissingUpdate).then_some(found)
    })
}

fn python_files(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
    let is_python =
        |path: &PathBuf| path.extension().is_some_and(|it| it == "py") && path.is_file();
    let mut found: Vec<_> = paths.filter(is_python).collect();
    found.sort();
    found
}
