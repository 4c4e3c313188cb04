//! Places in source text.

use std::ops::Range;

/// One of the source files of a program, which whoever holds the sources numbers.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FileId(pub u32);

impl FileId {
    /// The file that a program starts from, and the default.
    pub const MAIN: FileId = FileId(0);

    /// Offsets fit, because a source that is too large is refused before it is read.
    pub fn span(self, start: usize, end: usize) -> Span {
        Span { file: self, start: start as u32, end: end as u32 }
    }
}

/// A range of bytes in a source file as it was given, BOM and CRLF included.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Span {
    pub file: FileId,
    pub start: u32,
    pub end: u32,
}

impl Span {
    /// A span in the main file.
    pub fn new(start: usize, end: usize) -> Span {
        FileId::MAIN.span(start, end)
    }

    pub fn contains(self, offset: u32) -> bool {
        (self.start..self.end).contains(&offset)
    }

    /// The span from the start of this one to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { end: last.end, ..self }
    }

    /// The empty span just after this one.
    pub fn after(self) -> Span {
        Span { start: self.end, ..self }
    }

    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl std::fmt::Debug for Span {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}..{}", self.start, self.end)
    }
}
