//! The part of a film that only a live bot can give: its fuel, prints, faults and drawings.

use arena_bot::Turn;
use serde::Serialize;
use subpy_message::Message;
use ts_rs::TS;

use crate::catalogue::Catalogue;
use crate::column::Column;
use crate::drawings::Drawings;
use crate::wording::{describe_fault, place_of_fault};

/// After so many different messages, a fault is told by its kind and line alone.
const MOST_FAULT_TEXTS: u32 = 10_000;

#[derive(Default, Serialize, TS)]
pub struct BotOutput {
    fuel_limit: u64,
    fuel: Column,
    /// Every printed line, with its end.
    printed: String,
    /// The frame of each of those lines.
    print_frames: Column,
    #[ts(as = "Vec<String>")]
    fault_texts: Catalogue<Message>,
    faults: Vec<FaultRun>,
    drawings: Drawings,
    #[serde(skip)]
    has_enough_texts: bool,
}

/// The first and the last frame of a run of calls that ended in the same fault.
#[derive(Serialize, TS)]
struct FaultRun {
    first: u32,
    last: u32,
    /// A number in `fault_texts`.
    text: u32,
}

impl BotOutput {
    pub fn new(fuel_limit: u64) -> Self {
        Self { fuel_limit, ..Self::default() }
    }

    pub fn add(&mut self, frame: u32, turn: &Turn) {
        self.fuel.push(turn.fuel as f64);
        for line in turn.prints.iter() {
            self.printed.extend([&line.text, "\n"]);
            self.print_frames.push(frame);
        }
        self.drawings.add(frame, turn.shapes);
        let Some(fault) = turn.fault else { return };
        let describe = if self.has_enough_texts { place_of_fault } else { describe_fault };
        let (text, _) = self.fault_texts.number(describe(fault));
        self.has_enough_texts |= text >= MOST_FAULT_TEXTS;
        match self.faults.last_mut() {
            Some(run) if run.text == text && run.last + 1 == frame => run.last = frame,
            _ => self.faults.push(FaultRun { first: frame, last: frame, text }),
        }
    }
}
