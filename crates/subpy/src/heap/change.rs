//! Changing objects. A plain `*_mut` allows any change, and has the collector read the whole
//! object again. Work that does not pay by the object's size uses one that names the place.

use std::ops::Range;

use super::barrier::ANYWHERE;
use super::{Cursor, Deque, Entry, Heap, Iter, Table};
use crate::value::Value;

/// The position of something new, if that is an object.
#[inline(always)]
fn place_of(is_object: bool, at: usize) -> Range<usize> {
    at..at + usize::from(is_object)
}

/// Declares the methods that reach an object of one slab.
macro_rules! reach {
    ($($get:ident, $get_mut:ident: $slab:ident => $object:ty;)*) => {$(
        #[inline(always)]
        pub fn $get(&self, value: Value) -> &$object {
            &self.$slab[value.handle()]
        }

        #[inline(always)]
        pub fn $get_mut(&mut self, value: Value) -> &mut $object {
            self.$slab.change(value.handle(), |_| ANYWHERE)
        }
    )*};
}

impl Heap {
    reach! {
        seq, seq_mut: seqs => Vec<Value>;
        table, table_mut: tables => Table;
        deque, deque_mut: deques => Deque;
        iter, iter_mut: iters => Iter;
    }

    #[inline(always)]
    pub fn cell(&self, cell: Value) -> &Value {
        &self.cells[cell.handle()]
    }

    #[inline(always)]
    pub fn set_cell(&mut self, cell: Value, content: Value) {
        *self.cells.store(cell.handle(), 0, content) = content;
    }

    /// For a change after which all but the items at `places` are where they were, or gone.
    #[inline(always)]
    pub fn seq_part_mut(&mut self, row: Value, places: Range<usize>) -> &mut Vec<Value> {
        self.seqs.change(row.handle(), |_| places)
    }

    /// Replaces an item of a row, and gives the one that was there, unless it has no such position.
    #[inline(always)]
    pub fn set_nth(&mut self, row: Value, at: usize, item: Value) -> Option<Value> {
        let place = self.seqs.store(row.handle(), at, item).get_mut(at)?;
        Some(std::mem::replace(place, item))
    }

    #[inline(always)]
    pub fn swap(&mut self, row: Value, a: usize, b: usize) {
        self.seqs.swap(row.handle(), a, b);
    }

    #[inline(always)]
    pub fn push(&mut self, row: Value, item: Value) {
        self.seqs.change(row.handle(), |items| place_of(item.in_heap(), items.len())).push(item);
    }

    #[inline(always)]
    pub fn pop(&mut self, row: Value) -> Option<Value> {
        self.seq_part_mut(row, 0..0).pop()
    }

    #[inline(always)]
    pub fn set_value(&mut self, table: Value, at: usize, value: Value) {
        self.tables.store(table.handle(), at, value).set_value(at, value);
    }

    /// Adds an entry whose key is not there yet.
    #[inline(always)]
    pub fn push_entry(&mut self, table: Value, entry: Entry) {
        let is_object = entry.key().in_heap() || entry.value().in_heap();
        self.tables.change(table.handle(), |table| place_of(is_object, table.end())).push(entry);
    }

    pub fn remove_entry(&mut self, table: Value, at: usize) -> Entry {
        let places = |table: &Table| if table.is_sparse_without_one() { ANYWHERE } else { 0..0 };
        self.tables.change(table.handle(), places).remove(at)
    }

    /// For a change after which all but the items at `places` are `shift` further right, or gone.
    #[inline(always)]
    pub fn deque_part_mut(&mut self, deque: Value, shift: i32, places: Range<usize>) -> &mut Deque {
        let first = &mut self.deques.quietly(deque.handle()).first_place;
        *first = first.wrapping_sub_signed(shift);
        self.deques.change(deque.handle(), |_| places)
    }

    #[inline(always)]
    pub fn set_cursor(&mut self, iterator: Value, which: usize, cursor: Cursor) {
        self.iters.store(iterator.handle(), which, cursor.source()).cursors[which] = cursor;
    }
}
