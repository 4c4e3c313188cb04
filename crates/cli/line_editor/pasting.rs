//! Tells pasted lines from typed ones where the terminal does not mark them, as on Windows. There a
//! paste is only keys, but keys that are already waiting when their prompt is shown.

use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use rustyline::{
    Cmd, ConditionalEventHandler, Event, EventContext, KeyCode, KeyEvent, Modifiers, Movement,
    RepeatCount,
};

/// Less than any typist takes from one key to the next.
const AT_ONCE: Duration = Duration::from_millis(30);
const LINE_FEED: KeyEvent = KeyEvent(KeyCode::Char('J'), Modifiers::CTRL);

/// Watches the keys of each line. Its clones are the same watcher.
#[derive(Clone)]
pub struct PasteWatcher(Arc<Mutex<Line>>);

struct Line {
    /// When its prompt was shown, or its last key came.
    since: Instant,
    last_key: Option<KeyEvent>,
    has_keys: bool,
    is_pasted: bool,
    /// A key can do only one thing, so one that removes the indentation goes in with the next.
    held: Option<char>,
}

impl PasteWatcher {
    pub fn new() -> Self {
        let line = Line {
            since: Instant::now(),
            last_key: None,
            has_keys: false,
            is_pasted: false,
            held: None,
        };
        Self(Arc::new(Mutex::new(line)))
    }

    /// Call this just before a prompt is shown.
    pub fn start_line(&self) {
        let mut line = self.0.lock().unwrap();
        (line.since, line.has_keys, line.is_pasted, line.held) =
            (Instant::now(), false, false, None);
    }

    /// Completes the line that was read, and says whether it was pasted.
    pub fn end_line(&self, text: &mut String) -> bool {
        let mut line = self.0.lock().unwrap();
        text.extend(line.held.take());
        line.is_pasted
    }
}

impl ConditionalEventHandler for PasteWatcher {
    fn handle(
        &self,
        event: &Event,
        _: RepeatCount,
        _: bool,
        context: &EventContext,
    ) -> Option<Cmd> {
        let mut line = self.0.lock().unwrap();
        let at_once = std::mem::replace(&mut line.since, Instant::now()).elapsed() < AT_ONCE;
        line.take(*event.get(0)?, at_once, !context.line().is_empty())
    }
}

impl Line {
    /// What to do in place of the usual for a key.
    fn take(&mut self, key: KeyEvent, at_once: bool, is_indented: bool) -> Option<Cmd> {
        let follows_return =
            self.last_key.replace(key) == Some(KeyEvent(KeyCode::Enter, Modifiers::NONE));
        if key == LINE_FEED && follows_return && at_once {
            return Some(Cmd::Noop);
        }
        let is_first = !std::mem::replace(&mut self.has_keys, true);
        self.is_pasted |= is_first && at_once;
        let character = match key {
            KeyEvent(KeyCode::Char(character), Modifiers::NONE) => character,
            KeyEvent(KeyCode::Tab, Modifiers::NONE) if at_once => '\t',
            KeyEvent(KeyCode::Enter, _) | LINE_FEED => return None,
            _ => {
                self.held = None;
                return None;
            }
        };
        // A line that brings its own indentation, or none, takes the place of the one offered.
        if is_first && is_indented && (at_once || character == ' ') {
            self.held = Some(character);
            return Some(Cmd::Kill(Movement::BeginningOfLine));
        }
        (self.held.is_some() || character == '\t')
            .then(|| Cmd::Insert(1, self.held.take().into_iter().chain([character]).collect()))
    }
}
