//! How a program's files reach the compiler, which does no I/O, and what is kept of them.

use std::collections::BTreeMap;
use std::sync::Arc;

use subpy_message::Message;
use subpy_syntax::{Diagnostic, FileId, Span};

use crate::source::Sources;
use crate::{Library, with_stack};

/// The folder of a program's main file.
pub trait Folder {
    /// What is at `path`, which is Python names joined by `/`. A file's also ends in `.py`.
    fn look(&self, path: &str) -> Found;
}

/// What a [`Folder`] has at a path.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Found {
    Nothing,
    Folder,
    File(Arc<str>),
    /// Something that may not be imported, or cannot be read.
    Refused {
        why: Message,
        help: Message,
    },
}

/// Paths and their texts are a folder.
impl Folder for Vec<(&str, &str)> {
    fn look(&self, path: &str) -> Found {
        let is_under =
            |file: &str| file.strip_prefix(path).is_some_and(|rest| rest.starts_with('/'));
        match self.iter().find(|(file, _)| *file == path) {
            Some(&(_, text)) => Found::File(text.into()),
            None if self.iter().any(|(file, _)| is_under(file)) => Found::Folder,
            None => Found::Nothing,
        }
    }
}

/// The text of a program as it was compiled. As a [`Folder`] it gives the same program again.
#[derive(Clone)]
pub struct Files {
    pub(crate) sources: Sources,
    /// `None` for a program that has no folder.
    pub(super) looked: Option<Arc<BTreeMap<Box<str>, Found>>>,
}

impl Files {
    /// A program that has no folder, and so imports only the library's modules.
    pub fn alone(source: &str) -> Files {
        let mut sources = Sources::default();
        sources.add(source);
        Files { sources, looked: None }
    }

    /// `source` with all that it imports from `folder`, for compiling later.
    pub fn read(source: &str, library: &'static Library, folder: &dyn Folder) -> Files {
        if !source.contains("import") {
            return Files::alone(source);
        }
        with_stack(|| super::search::search(source, library, folder).1)
    }

    pub fn main(&self) -> &str {
        self.text(FileId::MAIN)
    }

    pub fn text(&self, file: FileId) -> &str {
        &self.sources[file].text
    }

    /// The line on which `span` starts.
    pub fn line(&self, span: Span) -> u32 {
        self.sources.line(span)
    }

    /// Its path from the main file's folder, which the main file itself has none of.
    pub fn path(&self, file: FileId) -> Option<&str> {
        self.sources[file].path.as_deref()
    }

    /// What to call `file`, given what the main file is called.
    pub fn name(&self, file: FileId, main: &str) -> String {
        self.sources[file].name(main)
    }

    /// Each file, the main one first.
    pub fn ids(&self) -> impl Iterator<Item = FileId> {
        (0..self.sources.next_file().0).map(FileId).filter(|&file| !self.sources[file].is_folder())
    }

    /// The path and text of each imported file, in the order of their paths.
    pub fn imported(&self) -> impl Iterator<Item = (&str, &str)> {
        self.looked().filter_map(|(path, found)| match found {
            Found::File(text) => Some((path, &**text)),
            _ => None,
        })
    }

    /// Each path on which the program depends, with what was there.
    pub fn looked(&self) -> impl Iterator<Item = (&str, &Found)> {
        self.looked.iter().flat_map(|looked| looked.iter()).map(|(path, found)| (&**path, found))
    }

    /// Shows the first diagnostics, each with its line. `main` is what the main file is called.
    pub fn render(&self, diagnostics: &[Diagnostic], main: &str, color: bool) -> String {
        let file = |file| (self.name(file, main), self.text(file));
        subpy_syntax::render_in_files(diagnostics, file, color)
    }
}

impl std::fmt::Debug for Files {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_list().entries(self.ids().map(|file| self.name(file, "main"))).finish()
    }
}

impl Folder for Files {
    fn look(&self, path: &str) -> Found {
        self.looked.as_ref().and_then(|looked| looked.get(path)).cloned().unwrap_or(Found::Nothing)
    }
}
