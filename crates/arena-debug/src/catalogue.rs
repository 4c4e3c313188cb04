//! Keeps each distinct item once, so that others can refer to it by number.

use std::collections::HashMap;
use std::hash::Hash;

use serde::{Serialize, Serializer};

/// Numbers each distinct item, and is written as a list in that order.
#[derive(Debug)]
pub struct Catalogue<T>(HashMap<T, u32>);

impl<T> Default for Catalogue<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T: Eq + Hash> Catalogue<T> {
    /// The item's number, and whether it is new.
    pub fn number(&mut self, item: T) -> (u32, bool) {
        let next = self.0.len() as u32;
        let number = *self.0.entry(item).or_insert(next);
        (number, number == next)
    }
}

impl<T: Serialize> Serialize for Catalogue<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut items: Vec<_> = self.0.iter().collect();
        items.sort_unstable_by_key(|&(_, number)| number);
        serializer.collect_seq(items.into_iter().map(|(item, _)| item))
    }
}
