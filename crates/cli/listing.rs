//! Lines of a bot's source, fit to be quoted in a report.

use std::collections::BTreeMap;

use subpy::Files;
use subpy_syntax::LineIndex;

use crate::terminal::printable;

const MOST_CHARS: usize = 100;

/// By path, with none for the main file.
pub struct Listing<'a>(BTreeMap<Option<&'a str>, (&'a str, LineIndex)>);

impl<'a> Listing<'a> {
    pub fn new(files: &'a Files) -> Self {
        let indexed =
            |file| (files.path(file), (files.text(file), LineIndex::new(files.text(file))));
        Self(files.ids().map(indexed).collect())
    }

    /// A line, counted from 1, and cut if it is long.
    pub fn line(&self, path: Option<&'a str>, number: u32) -> String {
        let (source, lines) = &self.0[&path];
        let whole = &source[lines.span(source, number).range()];
        let mut chars = whole.trim_start_matches('\u{feff}').trim_end().chars();
        let start = chars.by_ref().take(MOST_CHARS).collect::<String>().replace('\t', "    ");
        printable(&start).into_owned() + if chars.next().is_some() { "..." } else { "" }
    }
}
