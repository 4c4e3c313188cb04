//! The part of a film that only a live bot can give: its fuel, prints, faults and drawings.

use std::collections::HashMap;

use arena_bot::{Fault, Figure, Shape, Turn};
use serde::Serialize;

use crate::column::Column;

/// Roughly the most that is kept of one bot's drawings, so that a browser can still open its page.
const DRAWING_BYTES: usize = 32 << 20;
const BYTES_A_SHAPE: usize = 16;
const BYTES_A_STYLE: usize = 128;

#[derive(Serialize)]
pub struct BotOutput {
    fuel_limit: u64,
    fuel: Column,
    prints: Vec<(u32, String)>,
    /// The text of each fault, and the runs of frames that had one.
    fault_texts: Catalogue<String>,
    faults: Vec<FaultRun>,
    drawings: Drawings,
}

#[derive(Serialize)]
struct FaultRun {
    first: u32,
    last: u32,
    text: u32,
}

/// A bot mostly draws the same things in the same order in each frame, so each place in that order
/// has columns of its own.
#[derive(Default, Serialize)]
struct Drawings {
    counts: Column,
    styles: Catalogue<Style>,
    places: Vec<Place>,
    /// The first frame for which there was no room.
    cut_from: Option<u32>,
    #[serde(skip)]
    bytes: usize,
}

#[derive(Default, Serialize)]
struct Place {
    style: Column,
    at: [Column<100>; 4],
}

/// All of a shape but its numbers: kind, colour and text.
type Style = (&'static str, Option<String>, String);

/// Numbers each distinct item, and is written as a list in that order.
#[derive(Default)]
struct Catalogue<T>(HashMap<T, u32>);

impl<T: Eq + std::hash::Hash> Catalogue<T> {
    fn number(&mut self, item: T) -> u32 {
        let next = self.0.len() as u32;
        *self.0.entry(item).or_insert(next)
    }
}

impl<T: Serialize> Serialize for Catalogue<T> {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items: Vec<_> = self.0.iter().collect();
        items.sort_unstable_by_key(|&(_, number)| number);
        serializer.collect_seq(items.into_iter().map(|(item, _)| item))
    }
}

impl BotOutput {
    pub fn new(fuel_limit: u64) -> Self {
        Self {
            fuel_limit,
            fuel: Column::default(),
            prints: Vec::new(),
            fault_texts: Catalogue::default(),
            faults: Vec::new(),
            drawings: Drawings::default(),
        }
    }

    pub fn add(&mut self, frame: u32, turn: &Turn) {
        self.fuel.push(turn.fuel as f64);
        self.prints.extend(turn.prints.iter().map(|line| (frame, line.text.clone())));
        self.drawings.add(frame, turn.shapes);
        let Some(fault) = turn.fault else { return };
        let text = self.fault_texts.number(describe_fault(fault));
        match self.faults.last_mut() {
            Some(run) if run.text == text && run.last + 1 == frame => run.last = frame,
            _ => self.faults.push(FaultRun { first: frame, last: frame, text }),
        }
    }
}

/// A fault in words, without its source line.
pub fn describe_fault(Fault { kind, line, message, hint, .. }: &Fault) -> String {
    let line = line.map(|line| format!(" on line {line}")).unwrap_or_default();
    let hint = hint.as_ref().map(|hint| format!("\nhelp: {hint}")).unwrap_or_default();
    format!("{kind}{line}: {message}{hint}")
}

impl Drawings {
    fn add(&mut self, frame: u32, shapes: &[Shape]) {
        if self.bytes > DRAWING_BYTES {
            self.cut_from.get_or_insert(frame);
            return;
        }
        self.counts.push(shapes.len() as u32);
        self.places.resize_with(self.places.len().max(shapes.len()), Place::default);
        for (shape, place) in shapes.iter().zip(&mut self.places) {
            let (kind, at, text) = match shape.figure {
                Figure::Line { x1, y1, x2, y2 } => ("line", [x1, y1, x2, y2], ""),
                Figure::Circle { x, y, r } => ("circle", [x, y, r, 0.0], ""),
                Figure::Text { x, y, ref text } => ("text", [x, y, 0.0, 0.0], text.as_str()),
            };
            let known = self.styles.0.len();
            place.style.push(self.styles.number((kind, shape.color.clone(), text.to_owned())));
            place.at.iter_mut().zip(at).for_each(|(column, number)| column.push(number));
            let new_styles = self.styles.0.len() - known;
            self.bytes += BYTES_A_SHAPE + new_styles * (BYTES_A_STYLE + text.len());
        }
    }
}
