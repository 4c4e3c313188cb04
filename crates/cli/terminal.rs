//! Writing for people and for scripts.
//!
//! Write styles freely to [`stdout`] and [`stderr`], which drop them unless they are terminals.
//! Avoid `println!`, which panics on a closed pipe.

use std::borrow::Cow;
use std::io::{self, BufWriter, Write};
use std::path::{MAIN_SEPARATOR, Path};

use anstream::{AutoStream, ColorChoice};
use anstyle::{AnsiColor, Style};
use serde::Serialize;
use subpy_message::{Message, msg};

use crate::failure::Result;

pub const STRONG: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();
pub const GOOD: Style = AnsiColor::Green.on_default().bold();
pub const WARNING: Style = AnsiColor::Yellow.on_default().bold();
pub const BAD: Style = AnsiColor::Red.on_default().bold();
/// The colours of the two tanks; index them by `Side`.
pub const SIDES: [Style; 2] =
    [AnsiColor::Cyan.on_default().bold(), AnsiColor::Magenta.on_default().bold()];
/// The colours of the cells; index them by `Terrain`'s numbers.
pub const TERRAIN: [Style; 4] =
    [FAINT, AnsiColor::Yellow.on_default(), Style::new(), AnsiColor::Blue.on_default()];

/// Where results go. It is buffered, so end with `flush()?`.
pub fn stdout() -> BufWriter<AutoStream<io::Stdout>> {
    BufWriter::new(anstream::stdout())
}

/// Where diagnostics and progress go.
pub fn stderr() -> AutoStream<io::Stderr> {
    anstream::stderr()
}

/// Whether [`stderr`] shows colour, for renderers that ask.
pub fn stderr_has_color() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// A line such as `error: ...`. The message may hold a user's text as it is.
pub fn labelled(style: Style, label: Message, message: &Message) -> String {
    format!("{style}{label}{style:#}: {}\n", printable(&message.to_string()))
}

/// A remark that is no failure, as a line.
pub fn note_line(message: Message) -> String {
    labelled(WARNING, msg!("note"), &message)
}

/// Makes a remark on [`stderr`]. The command goes on even if nobody can read it.
pub fn note(message: Message) {
    let _ = stderr().write_all(note_line(message).as_bytes());
}

/// Prints a command's one JSON document.
pub fn print_json(document: &impl Serialize) -> Result {
    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer(&mut out, document).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

/// A user's text on one line, with every character that could steer a terminal written as an
/// escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    let steers = |c: char| {
        (c.is_control() && c != '\t')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    if !text.contains(steers) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown.into()
}

/// A path as one word of a command that the user can paste.
pub fn shell_word(path: &Path) -> String {
    let looks_like_an_option = path.as_os_str().as_encoded_bytes().starts_with(b"-");
    let path = if looks_like_an_option { &Path::new(".").join(path) } else { path };
    let is_plain = |c: char| c.is_alphanumeric() || "_-./:".contains(c) || c == MAIN_SEPARATOR;
    match path.to_str().filter(|&text| printable(text) == text && !text.contains('\t')) {
        Some(text) if !text.is_empty() && text.chars().all(is_plain) => text.to_owned(),
        _ if cfg!(windows) => format!("\"{}\"", printable(&path.to_string_lossy())),
        Some(text) => format!("'{}'", text.replace('\'', r"'\''")),
        None => format!("$'{}'", path.as_os_str().as_encoded_bytes().escape_ascii()),
    }
}

/// `1,234,567`.
pub fn grouped(number: u64) -> String {
    match number / 1000 {
        0 => number.to_string(),
        thousands => format!("{},{:03}", grouped(thousands), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_users_text_cannot_steer_the_terminal() {
        assert_eq!(printable("戦車\t\x1b[2J\r\n\u{202e}"), "戦車\t\\u{1b}[2J\\r\\n\\u{202e}");
    }

    #[test]
    fn counts_read_naturally() {
        assert_eq!([1, 1_002_030].map(grouped), ["1", "1,002,030"]);
    }
}
