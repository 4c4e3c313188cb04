//! The text of a program's files, for the places in errors and traces.

use std::ops::Index;
use std::sync::Arc;

use subpy_syntax::{FileId, LineIndex, Span};

/// The text of one file, with its line starts.
pub(crate) struct Source {
    pub text: Box<str>,
    pub lines: LineIndex,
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
        self.0.push(Arc::new(Source { text: text.into(), lines: LineIndex::new(text) }));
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
