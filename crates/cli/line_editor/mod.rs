//! Reads the entries of the REPL from a terminal, with history, indentation and completion.

mod lines;
mod pasting;

use std::path::PathBuf;

use arena_ide::Mode;
use rustyline::completion::Completer;
use rustyline::error::ReadlineError;
use rustyline::highlight::Highlighter;
use rustyline::hint::Hinter;
use rustyline::history::FileHistory;
use rustyline::validate::Validator;
use rustyline::{CompletionType, Config, Context, Editor, Event, EventHandler, Helper};
use subpy_message::msg;

use crate::failure::{Failure, Result};
use lines::{INDENT, Lines};
use pasting::PasteWatcher;

pub enum Typed {
    Text(String),
    Cancelled,
    End,
}

pub struct LineEditor {
    editor: Editor<Names, FileHistory>,
    history: Option<PathBuf>,
    pasting: PasteWatcher,
}

impl From<ReadlineError> for Failure {
    fn from(error: ReadlineError) -> Self {
        Failure::new(msg!("cannot read from the terminal: {error}"))
    }
}

impl LineEditor {
    pub fn new(mode: Mode) -> Result<Self> {
        let config = Config::builder().completion_type(CompletionType::List).build();
        let mut editor = Editor::with_config(config)?;
        editor.set_helper(Some(Names { mode, definitions: String::new() }));
        let pasting = PasteWatcher::new();
        editor.bind_sequence(Event::Any, EventHandler::Conditional(Box::new(pasting.clone())));
        let history = std::env::home_dir().map(|home| home.join(".arena_history"));
        if let Some(path) = &history {
            // There is none the first time, and the session is as useful without it.
            let _ = editor.load_history(path);
        }
        Ok(Self { editor, history, pasting })
    }

    /// Reads one entry, of one line or several. What `definitions` defines can be completed.
    pub fn read(&mut self, definitions: String) -> Result<Typed> {
        if let Some(names) = self.editor.helper_mut() {
            names.definitions = definitions;
        }
        let mut lines = Lines::default();
        let entry = loop {
            let prompt = if lines.text.is_empty() { ">>> " } else { "... " };
            self.pasting.start_line();
            match self.editor.readline_with_initial(prompt, (&lines.next_indent(), "")) {
                Ok(mut line) => {
                    let is_pasted = self.pasting.end_line(&mut line);
                    if lines.add(&line, is_pasted) {
                        break lines.text;
                    }
                }
                Err(ReadlineError::Interrupted) => return Ok(Typed::Cancelled),
                Err(ReadlineError::Eof) => return Ok(Typed::End),
                Err(error) => return Err(error.into()),
            }
        };
        if self.editor.add_history_entry(entry.trim_end())?
            && let Some(path) = &self.history
        {
            let _ = self.editor.append_history(path);
        }
        Ok(Typed::Text(entry))
    }
}

struct Names {
    mode: Mode,
    /// A line for each variable of the session, so that the completer sees it.
    definitions: String,
}

impl Completer for Names {
    type Candidate = String;

    fn complete(
        &self,
        line: &str,
        at: usize,
        _: &Context<'_>,
    ) -> rustyline::Result<(usize, Vec<String>)> {
        let typed = line[..at].trim_start();
        if typed.is_empty() {
            return Ok((at, vec![INDENT.to_owned()]));
        }
        let source = format!("{}{typed}", self.definitions);
        let start = arena_ide::word_start(line, at);
        let labels = arena_ide::complete(self.mode, &source, source.len())
            .into_iter()
            .map(|item| item.label);
        Ok((start, labels.filter(|label| label.starts_with(&line[start..at])).collect()))
    }
}

impl Hinter for Names {
    type Hint = String;
}

impl Highlighter for Names {}
impl Validator for Names {}
impl Helper for Names {}
