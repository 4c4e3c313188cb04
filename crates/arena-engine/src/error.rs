//! What is wrong with a map or scenario file, and where.

use subpy_message::{Message, msg};

/// A fault in a map or a scenario.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{line}:{column}: {message}")]
pub struct ReadError {
    /// The line, from 1.
    pub line: usize,
    /// The character in that line, from 1.
    pub column: usize,
    /// The cause.
    pub message: Message,
    /// How to mend it.
    pub help: Option<Message>,
}

impl ReadError {
    /// A fault at byte `offset` of `text`.
    pub(crate) fn at(text: &str, offset: usize, message: Message) -> Self {
        let before = &text[..text.floor_char_boundary(offset)];
        let line_start = before.rfind(['\n', '\r']).map_or(0, |newline| newline + 1);
        Self {
            line: before.matches(['\n', '\r']).count() - before.matches("\r\n").count() + 1,
            column: before[line_start..].chars().count() + 1,
            message,
            help: None,
        }
    }

    pub(crate) fn help(self, help: Message) -> Self {
        Self { help: Some(help), ..self }
    }
}

/// The text of a file without its byte order mark, if it is small enough to read.
pub(crate) fn admit(text: &str) -> Result<&str, ReadError> {
    if text.len() > crate::constants::MAX_TEXT_BYTES {
        return Err(ReadError::at(text, 0, msg!("this file is larger than 1 MiB")));
    }
    Ok(text.strip_prefix('\u{feff}').unwrap_or(text))
}
