//! Lines and columns of byte offsets.

use crate::Span;

/// Where each line of a source starts. As in Python, LF, CRLF and a lone CR each end a line.
#[derive(Debug, Clone)]
pub struct LineIndex {
    starts: Box<[u32]>,
}

/// The offset of the first character, which is after any byte order mark.
pub(crate) fn text_start(source: &str) -> usize {
    source.len() - source.strip_prefix('\u{feff}').unwrap_or(source).len()
}

impl LineIndex {
    pub fn new(source: &str) -> LineIndex {
        let bytes = source.as_bytes();
        let mut starts = vec![text_start(source) as u32];
        for (at, &byte) in bytes.iter().enumerate() {
            if byte == b'\n' || (byte == b'\r' && bytes.get(at + 1) != Some(&b'\n')) {
                starts.push(at as u32 + 1);
            }
        }
        LineIndex { starts: starts.into() }
    }

    /// The line that holds `offset`, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset).max(1) as u32
    }

    /// The column of `offset`, in characters from 1.
    pub fn column(&self, source: &str, offset: u32) -> u32 {
        let start = self.starts[self.line(offset) as usize - 1];
        let before = source.get(start as usize..offset as usize).unwrap_or("");
        before.chars().count() as u32 + 1
    }

    /// The text of a line without its ending. A line past the last is empty.
    pub fn span(&self, source: &str, line: u32) -> Span {
        let start_of = |index: u32| self.starts.get(index as usize).map(|&start| start as usize);
        let start = start_of(line.saturating_sub(1)).unwrap_or(source.len());
        let end = start_of(line).unwrap_or(source.len());
        Span::new(start, start + source[start..end].trim_end_matches(['\r', '\n']).len())
    }
}
