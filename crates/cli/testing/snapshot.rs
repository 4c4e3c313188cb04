//! What a test did when it was last accepted, kept in a file beside it.

use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use anstyle::{AnsiColor, Style};
use similar::{ChangeTag, TextDiff};
use subpy_message::msg;

use crate::failure::{Failure, Result};
use crate::files;
use crate::terminal::{FAINT, grouped, printable};

const HEADING: &str = "# Arena snapshot, version 1";
/// More than the longest match can fill.
const MAX_BYTES: usize = 1 << 30;
const MOST_DIFF_LINES: usize = 40;

pub struct Snapshot {
    pub path: PathBuf,
    /// `None` if there is no file yet.
    pub stored: Option<String>,
    /// The lines that the player has added with `#`, which an update keeps.
    comments: String,
}

/// Takes out what editors and version control may change: line ends, blanks and comments.
pub fn tidy(text: &str) -> String {
    let facts =
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with('#'));
    facts.flat_map(|line| [line, "\n"]).collect()
}

impl Snapshot {
    pub fn of(test: &Path) -> Result<Self> {
        let path = test.with_added_extension("snapshot");
        if !path.exists() {
            return Ok(Self { path, stored: None, comments: String::new() });
        }
        let text = files::decode(&path, files::read_bytes(&path, MAX_BYTES)?)?;
        let text = text.trim_start_matches('\u{feff}').trim_start();
        if text.lines().next().is_some_and(|heading| heading.trim_end() != HEADING) {
            return Err(Failure::new(msg!(
                "{path} does not start with `{HEADING}`",
                path = path.display()
            ))
            .help(msg!("delete it, and `arena test --update` will write it anew")));
        }
        let comments = text.lines().skip(1).filter(|line| line.trim_start().starts_with('#'));
        let comments = comments.flat_map(|line| [line, "\n"]).collect();
        Ok(Self { stored: Some(tidy(text)), comments, path })
    }

    pub fn store(&self, record: &str) -> Result {
        files::replace(&self.path, format!("{HEADING}\n{}{record}", self.comments).as_bytes())
    }

    /// Shows how `record` differs from what is stored, and gives the earliest frame among that.
    pub fn write_diff(&self, out: &mut impl Write, record: &str) -> io::Result<Option<u32>> {
        let stored = self.stored.as_deref().unwrap_or_default();
        // Past its time, the search settles for a longer diff that is just as true.
        let diff = TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(stored, record);
        let groups = diff.grouped_ops(2);
        let (mut room, mut left_out, mut frame) = (MOST_DIFF_LINES, 0_u64, None);
        for (i, group) in groups.iter().enumerate() {
            if i > 0 && room > 0 {
                writeln!(out, "    {FAINT}...{FAINT:#}")?;
            }
            // A long run of removed lines must not crowd out those that replace them.
            let mut rooms = [room.div_ceil(2); 2];
            for change in group.iter().flat_map(|op| diff.iter_changes(op)) {
                let (text, tag) = (change.value().trim_end(), change.tag());
                let own = &mut rooms[usize::from(tag == ChangeTag::Insert)];
                if tag != ChangeTag::Equal {
                    frame = frame.into_iter().chain(frame_of(text)).min();
                }
                if *own > 0 && room > 0 {
                    (*own, room) = (*own - 1, room - 1);
                    let style = style_of(tag);
                    writeln!(out, "  {style}{tag} {}{style:#}", printable(text))?;
                } else {
                    left_out += u64::from(tag != ChangeTag::Equal);
                }
            }
        }
        if left_out > 0 {
            let more = msg!(left_out => "and {lines} more changed line", "and {lines} more changed lines",
                lines = grouped(left_out));
            writeln!(out, "    {FAINT}{more}{FAINT:#}")?;
        }
        Ok(frame)
    }
}

fn frame_of(fact: &str) -> Option<u32> {
    fact.strip_prefix("frame ")?.split(' ').next()?.parse().ok()
}

fn style_of(tag: ChangeTag) -> Style {
    match tag {
        ChangeTag::Equal => FAINT,
        ChangeTag::Delete => AnsiColor::Red.on_default(),
        ChangeTag::Insert => AnsiColor::Green.on_default(),
    }
}
