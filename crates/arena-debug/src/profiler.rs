//! Fuel by line over a whole match. The bots must have been compiled by
//! [`Bot::compile_traced`](arena_bot::Bot::compile_traced).

use std::cell::RefCell;
use std::rc::Rc;

use arena_bot::{Match, PlayedFrame};
use arena_engine::Side;

use crate::{LineCost, StepRecorder};

/// Adds up both bots' fuel by line. The top level has fuel of its own, and is left out.
#[derive(Default)]
pub struct Profiler([Rc<RefCell<StepRecorder>>; 2]);

impl Profiler {
    /// Starts to follow both bots.
    pub fn attach(game: &mut Match) -> Self {
        let profiler = Self::default();
        for side in Side::BOTH {
            game.watch(side, Some(profiler.0[side].clone()));
        }
        profiler
    }

    /// Takes each frame once it has been played.
    pub fn add(&self, frame: &PlayedFrame) {
        for (recorder, turn) in self.0.iter().zip(frame.turns.iter().flatten()) {
            recorder.borrow_mut().end_call(turn.fuel);
        }
    }

    /// The lines of a bot that have run, in order.
    pub fn costs(&self, side: Side) -> Vec<LineCost> {
        self.0[side].borrow().costs()
    }
}
