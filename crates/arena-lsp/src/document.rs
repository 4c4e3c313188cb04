//! An open file, and its places as the protocol counts them: lines from 0, and UTF-16 units.

use std::path::PathBuf;

use arena_ide::Mode;
use serde::{Deserialize, Serialize};
use subpy_syntax::{LineIndex, Span};

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Position {
    line: u32,
    character: u32,
}

#[derive(Serialize)]
pub(crate) struct Range {
    start: Position,
    end: Position,
}

pub(crate) struct Document {
    pub text: String,
    pub mode: Mode,
    pub version: i64,
    /// With every link followed.
    pub path: Option<PathBuf>,
    lines: LineIndex,
}

impl Document {
    pub fn new(text: String, mode: Mode, version: i64, path: Option<PathBuf>) -> Document {
        Document { lines: LineIndex::new(&text), text, mode, version, path }
    }

    /// A position past the end of its line is at that end.
    pub fn offset(&self, Position { line, character }: Position) -> usize {
        let line = self.lines.span(&self.text, line.saturating_add(1)).range();
        let mut units = 0;
        let within = self.text[line.clone()].find(|c: char| {
            units += c.len_utf16();
            units > character as usize
        });
        within.map_or(line.end, |within| line.start + within)
    }

    pub fn range(&self, span: Span) -> Range {
        Range { start: self.position(span.start), end: self.position(span.end) }
    }

    fn position(&self, offset: u32) -> Position {
        let line = self.lines.line(offset);
        let start = self.lines.span(&self.text, line).start;
        let before = self.text.get(start as usize..offset as usize).unwrap_or_default();
        Position { line: line - 1, character: before.encode_utf16().count() as u32 }
    }
}
