//! What goes wrong in a bot's calls, kept once for each kind and line.

use std::collections::BTreeMap;

use serde::Serialize;
use subpy::{Error, Files, Message, Span, msg};

/// One kind of failure on one line. The message and hint are those of its first frame.
#[derive(Clone, Debug, Serialize)]
pub struct Fault {
    /// Python's name for the error, `OutOfFuel` or `BadAction`.
    pub kind: String,
    /// The path of the file from the bot's folder, unless it is the bot's main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    /// The line of that file, unless it happened outside any.
    pub line: Option<u32>,
    /// The first frame in which it happened.
    pub first_frame: u32,
    /// The number of frames in which it happened.
    pub count: u32,
    /// What went wrong. It may quote the bot's own text.
    pub message: Message,
    /// What to do about it.
    pub hint: Option<Message>,
    #[serde(skip)]
    origin: Origin,
}

#[derive(Clone, Debug)]
enum Origin {
    Raised(Box<Error>),
    /// The `return` that gave a bad action.
    Returned(Option<Span>),
}

impl Fault {
    pub(crate) fn raised(error: Box<Error>, frame: u32) -> Self {
        Self {
            kind: error.name().into(),
            file: error.frames.first().and_then(|frame| frame.file()).map(str::to_owned),
            line: error.line(),
            first_frame: frame,
            count: 1,
            message: error.message.clone(),
            hint: error.hint.clone(),
            origin: Origin::Raised(error),
        }
    }

    pub(crate) fn bad_action(
        bad: crate::bad_action::BadAction,
        m: &subpy::Machine,
        frame: u32,
    ) -> Self {
        Self {
            kind: "BadAction".to_owned(),
            file: m.last_return_file().map(str::to_owned),
            line: m.last_return_line(),
            first_frame: frame,
            count: 1,
            message: bad.message,
            hint: Some(bad.hint),
            origin: Origin::Returned(m.last_return()),
        }
    }

    /// The whole report for a terminal, with its line. `main` is what the bot's main file is called.
    pub fn render(&self, main: &str, files: &Files, color: bool) -> String {
        match &self.origin {
            Origin::Raised(error) => error.render(main, color),
            Origin::Returned(span) => {
                let title = format!("{}: {}", self.kind, self.message);
                let (span, hint) =
                    (span.unwrap_or_default(), self.hint.as_ref().map(Message::to_string));
                let (file, source) = (files.name(span.file, main), files.text(span.file));
                subpy_syntax::render_error(&title, span, hint.as_deref(), &file, source, color)
            }
        }
    }
}

/// The faults that are kept apart. Further ones are counted by their kind alone, since a long match
/// could otherwise store one for each line of a large file.
pub const MAX_FAULTS: usize = 1000;

/// A bot's faults in the order of their first frames.
#[derive(Default)]
pub(crate) struct Faults {
    list: Vec<Fault>,
    positions: BTreeMap<(Option<u32>, Option<String>, String), usize>,
}

impl Faults {
    /// Counts a fault, and keeps it if it is the first of its kind on its line.
    pub fn add(&mut self, fault: &Fault) {
        let new = self.list.len();
        let mut key = (fault.line, fault.file.clone(), fault.kind.clone());
        if new >= MAX_FAULTS && !self.positions.contains_key(&key) {
            (key.0, key.1) = (None, None);
        }
        let line = key.0;
        let position = *self.positions.entry(key).or_insert(new);
        match self.list.get_mut(position) {
            Some(known) => known.count += 1,
            None if line == fault.line => self.list.push(fault.clone()),
            None => self.list.push(Fault {
                file: None,
                line,
                hint: Some(msg!(
                    "only the first {MAX_FAULTS} faults are kept apart, so this also counts each \
                     further {kind} on other lines",
                    kind = fault.kind
                )),
                ..fault.clone()
            }),
        }
    }

    pub fn list(&self) -> &[Fault] {
        &self.list
    }
}
