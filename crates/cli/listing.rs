//! Lines of a bot's source, fit to be quoted in a report.

use subpy_syntax::LineIndex;

use crate::terminal::printable;

const MOST_CHARS: usize = 100;

pub struct Listing<'a> {
    source: &'a str,
    lines: LineIndex,
}

impl<'a> Listing<'a> {
    pub fn new(source: &'a str) -> Self {
        Self { source, lines: LineIndex::new(source) }
    }

    /// A line, counted from 1, and cut if it is long.
    pub fn line(&self, number: u32) -> String {
        let span = self.lines.span(self.source, number);
        let whole = &self.source[span.start as usize..span.end as usize];
        let mut chars = whole.trim_start_matches('\u{feff}').trim_end().chars();
        let start = chars.by_ref().take(MOST_CHARS).collect::<String>().replace('\t', "    ");
        printable(&start).into_owned() + if chars.next().is_some() { "..." } else { "" }
    }
}
