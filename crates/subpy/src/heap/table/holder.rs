//! A table, as the collector sees it.

use hashbrown::HashTable;

use super::{SPARE, Table};
use crate::heap::barrier::Holder;
use crate::heap::holders::trim;
use crate::heap::slab::Object;
use crate::price::{ENTRY_SIZE, TABLE_SIZE};
use crate::value::Value;

impl Holder for Table {
    fn size(&self) -> u64 {
        TABLE_SIZE + self.len() as u64 * ENTRY_SIZE
    }

    #[inline(always)]
    fn holds(&self, mut visit: impl FnMut(Value)) {
        visit(self.factory);
        for entry in &self.entries {
            visit(entry.key());
            visit(entry.value());
        }
    }

    fn places(&self) -> usize {
        self.entries.len()
    }

    fn holds_in(&self, place: u32, mut visit: impl FnMut(Value)) {
        if let Some(entry) = self.entries.get(place as usize) {
            visit(entry.key());
            visit(entry.value());
        }
    }

    fn trim(&mut self, _: bool) {
        trim(&mut self.entries);
        if self.is_small() && self.index.capacity() > 0 {
            self.index = HashTable::new();
        }
    }
}

impl Object for Table {
    const SPARE_BUFFERS: usize = 1 << 11;

    #[inline]
    fn release(&mut self, spare: bool) {
        let room = if spare { SPARE } else { 0 };
        if self.entries.capacity() <= room && self.index.capacity() <= room {
            self.entries.clear();
            (self.kind, self.has_compounds, self.is_visible) = (None, false, false);
            if !self.index.is_empty() {
                self.index.clear();
            }
            (self.len, self.has_aliases, self.factory) = (0, false, Value::UNSET);
        } else {
            *self = Table::default();
        }
    }
}
