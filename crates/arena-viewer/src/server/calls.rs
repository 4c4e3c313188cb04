//! Answers the page's debugger: `/call?side=a&frame=120&step=0`.

use std::sync::mpsc::{self, Sender};
use std::thread;

use arena_debug::{Debuggee, Debugger};
use arena_engine::Side;

use super::field;

/// The side, frame and step, and where the answer goes.
type Question = (Side, u32, u64, Sender<Option<String>>);

/// A debugger on a thread of its own, as a match cannot move between threads. The thread ends
/// with the last clone of this.
#[derive(Clone)]
pub(super) struct Calls(Sender<Question>);

impl Calls {
    pub fn start(debuggee: Debuggee) -> Self {
        let (sender, questions) = mpsc::channel::<Question>();
        thread::spawn(move || {
            let mut debugger = Debugger::new(debuggee);
            for (side, frame, step, answer) in questions {
                let view = debugger.view(side, frame, step);
                let _ = answer.send(view.and_then(|view| serde_json::to_string(&view).ok()));
            }
        });
        Self(sender)
    }

    /// The call that `url` asks for, as JSON, if the match has it.
    pub fn answer(&self, url: &str) -> Option<String> {
        let side = Side::BOTH.into_iter().find(|side| field(url, "side") == Some(side.key()))?;
        let (frame, step) = (field(url, "frame")?.parse().ok()?, field(url, "step")?.parse().ok()?);
        let (sender, answer) = mpsc::channel();
        self.0.send((side, frame, step, sender)).ok()?;
        answer.recv().ok()?
    }
}
