//! The text of a program's files, for the places in errors and traces.

use std::ops::Index;
use std::sync::Arc;

use subpy_syntax::{FileId, LineIndex, Span};

/// The text of one file, with its line starts.
pub(crate) struct Source {
    pub text: Box<str>,
    pub lines: LineIndex,
    /// From the main file's folder, if it is imported. That of a mere folder ends in `/`.
    pub path: Option<Box<str>>,
}

impl Source {
    /// What to call it, given what the main file is called.
    pub fn name(&self, main: &str) -> String {
        let folder = main.trim_end_matches(|c| !std::path::is_separator(c));
        self.path.as_ref().map_or_else(|| main.to_owned(), |path| format!("{folder}{path}"))
    }

    /// Whether it stands for a package that has no `__init__.py`.
    pub fn is_folder(&self) -> bool {
        self.path.as_ref().is_some_and(|path| path.ends_with('/'))
    }

    pub fn is_package(&self) -> bool {
        self.is_folder() || self.path.as_ref().is_some_and(|path| path.ends_with("/__init__.py"))
    }
}

/// Each file of a program, or each entry of a session.
#[derive(Clone, Default)]
pub(crate) struct Sources(Vec<Arc<Source>>);

impl Sources {
    /// What the next file to be added will be known by.
    pub fn next_file(&self) -> FileId {
        FileId(self.0.len() as u32)
    }

    pub fn add(&mut self, text: &str) {
        self.add_at(None, text);
    }

    pub fn add_at(&mut self, path: Option<String>, text: &str) {
        let (lines, path) = (LineIndex::new(text), path.map(Box::from));
        self.0.push(Arc::new(Source { text: text.into(), lines, path }));
    }

    pub fn line(&self, span: Span) -> u32 {
        self[span.file].lines.line(span.start)
    }

    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text[span.range()]
    }
}

impl Index<FileId> for Sources {
    type Output = Arc<Source>;

    fn index(&self, FileId(at): FileId) -> &Arc<Source> {
        &self.0[at as usize]
    }
}
