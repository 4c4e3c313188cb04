//! The routes that a bot has lately asked for. A tank takes twenty frames to cross a cell, so most
//! questions come again. A remembered answer costs the same fuel.

use std::collections::VecDeque;
use std::rc::Rc;

use arena_engine::{Cell, Metered, Vec2};

use crate::snapshot::Snapshot;

const MOST_KEPT: usize = 8;

type Found = Rc<Metered<Option<Vec<Cell>>>>;

#[derive(Default)]
pub(crate) struct Routes {
    field_revision: u32,
    /// Each with its two ends, the newest first.
    known: VecDeque<([Cell; 2], Found)>,
}

impl Routes {
    /// What `Field::find_path` gives.
    pub fn between(&mut self, now: &Snapshot, from: Vec2, to: Vec2) -> Found {
        if std::mem::replace(&mut self.field_revision, now.field_revision) != now.field_revision {
            self.known.clear();
        }
        let ends = now.field.route_ends(from, to);
        if let Some((_, found)) = self.known.iter().find(|(known, _)| *known == ends) {
            return found.clone();
        }
        let found = Rc::new(now.field.route(ends));
        self.known.truncate(MOST_KEPT - 1);
        self.known.push_front((ends, found.clone()));
        found
    }
}
