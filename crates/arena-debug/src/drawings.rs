//! All that one bot has drawn.
//!
//! A bot mostly draws the same things in the same order in each frame. So each place in that order
//! has columns of its own, with a row only for the frames in which its shape changes.

use arena_bot::{Figure, Shape};
use serde::Serialize;
use ts_rs::TS;

use crate::catalogue::Catalogue;
use crate::column::Column;

/// Roughly the most that is kept of one bot's drawings, so that a browser can still open its page.
const MOST_BYTES: usize = 20 << 20;
const BYTES_A_STYLE: usize = 192;

#[derive(Default, Serialize, TS)]
pub struct Drawings {
    /// How many places each frame filled.
    counts: Column,
    #[ts(as = "Vec<Style>")]
    styles: Catalogue<Style>,
    places: Vec<Place>,
    /// The first frame for which there was no room.
    cut_from: Option<u32>,
    #[serde(skip)]
    bytes: usize,
}

#[derive(Default, Serialize, TS)]
struct Place {
    /// The frame from which each row holds.
    since: Column,
    /// A number in `styles`.
    style: Column,
    /// Two points, a centre and a radius, or one point.
    at: [Column<100>; 4],
    #[serde(skip)]
    latest: Option<Shape>,
}

/// All of a shape but its numbers.
#[derive(PartialEq, Eq, Hash, Serialize, TS)]
struct Style {
    kind: ShapeKind,
    color: Option<String>,
    text: String,
}

#[derive(PartialEq, Eq, Hash, Serialize, TS)]
#[serde(rename_all = "lowercase")]
enum ShapeKind {
    Line,
    Circle,
    Text,
}

impl Drawings {
    pub fn add(&mut self, frame: u32, shapes: &[Shape]) {
        if self.bytes > MOST_BYTES {
            self.cut_from.get_or_insert(frame);
            return;
        }
        self.counts.push(shapes.len() as u32);
        self.places.resize_with(self.places.len().max(shapes.len()), Place::default);
        for (shape, place) in shapes.iter().zip(&mut self.places) {
            if place.latest.as_ref() == Some(shape) {
                continue;
            }
            let (kind, at, text) = match shape.figure {
                Figure::Line { x1, y1, x2, y2 } => (ShapeKind::Line, [x1, y1, x2, y2], "".into()),
                Figure::Circle { x, y, r } => (ShapeKind::Circle, [x, y, r, 0.0], "".into()),
                Figure::Text { x, y, ref text, is_cut } => (
                    ShapeKind::Text,
                    [x, y, 0.0, 0.0],
                    format!("{text}{}", if is_cut { "…" } else { "" }),
                ),
            };
            let (before, style_bytes) = (place.bytes(), BYTES_A_STYLE + text.len());
            let (style, is_new) =
                self.styles.number(Style { kind, color: shape.color.clone(), text });
            place.since.push(frame);
            place.style.push(style);
            place.at.iter_mut().zip(at).for_each(|(column, number)| column.push(number));
            place.latest = Some(shape.clone());
            self.bytes += place.bytes() - before + if is_new { style_bytes } else { 0 };
        }
    }
}

impl Place {
    fn bytes(&self) -> usize {
        self.since.bytes() + self.style.bytes() + self.at.iter().map(Column::bytes).sum::<usize>()
    }
}
