//! Reading and changing objects in place. None of it costs fuel or runs script code.

use std::collections::VecDeque;
use std::ops;

use super::Machine;
use crate::heap::{Cursor, Deque, Entry, Heap, Items, Iter, Range, Table, Text};
use crate::value::{Tag, Value};

impl Machine {
    /// The characters of `value`, if it is a string.
    #[inline]
    pub fn text(&self, value: Value) -> Option<Text<'_>> {
        value.is_str().then(|| self.str_of(value))
    }

    /// The items of `value`, if it is a list or a tuple.
    #[inline]
    pub fn items(&self, value: Value) -> Option<Items<'_>> {
        matches!(value.tag, Tag::List | Tag::Tuple | Tag::Pair).then(|| self.items_of(value))
    }

    /// The items of a list or tuple of two.
    #[inline(always)]
    pub(crate) fn two_items(&self, value: Value) -> Option<[Value; 2]> {
        match value.tag {
            Tag::Pair => Some(value.halves()),
            Tag::List | Tag::Tuple => match &self.seq(value)[..] {
                [a, b] => Some([a.fieldwise(), b.fieldwise()]),
                _ => None,
            },
            _ => None,
        }
    }

    /// The keys and values of `value`, if it is a dict.
    #[inline]
    pub fn entries(&self, value: Value) -> Option<impl Iterator<Item = (Value, Value)>> {
        (value.tag == Tag::Dict)
            .then(|| self.table(value).iter().map(|entry| (entry.key(), entry.value())))
    }

    /// The number of items, if `value` has one.
    #[inline(always)]
    pub(crate) fn size(&self, value: Value) -> Option<u64> {
        match value.tag {
            Tag::List | Tag::Tuple => Some(self.seq(value).len() as u64),
            Tag::Short if self.str_of(value).all_ascii() => Some(self.str_of(value).size() as u64),
            _ => self.size_of_other(value),
        }
    }

    fn size_of_other(&self, value: Value) -> Option<u64> {
        let len = match value.tag {
            Tag::Pair => 2,
            Tag::Short | Tag::Str => self.str_of(value).char_count(),
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items => self.table(value).len(),
            Tag::Deque => self.deque(value).items.len(),
            Tag::Range => return Some(self.range(value).len()),
            _ => return None,
        };
        Some(len as u64)
    }

    /// The item at a position of a list, tuple, record or deque, unless that is past its end.
    #[inline(always)]
    pub(crate) fn nth(&self, sequence: Value, at: usize) -> Option<Value> {
        match sequence.tag {
            Tag::Deque => self.deque(sequence).items.get(at).copied(),
            _ => self.items_of(sequence).get(at).copied(),
        }
    }

    #[inline(always)]
    pub(crate) fn heap(&self) -> &Heap {
        &self.heap
    }

    #[inline(always)]
    pub(crate) fn str_of(&self, string: Value) -> Text<'_> {
        self.heap.text(string)
    }

    #[inline(always)]
    pub(crate) fn items_of(&self, row: Value) -> Items<'_> {
        self.heap.items(row)
    }

    #[inline(always)]
    pub(crate) fn seq(&self, row: Value) -> &Vec<Value> {
        self.heap.seq(row)
    }

    #[inline(always)]
    pub(crate) fn seq_mut(&mut self, row: Value) -> &mut Vec<Value> {
        self.heap.seq_mut(row)
    }

    /// [`Heap::seq_part_mut`]
    #[inline(always)]
    pub(crate) fn seq_part_mut(
        &mut self,
        row: Value,
        places: ops::Range<usize>,
    ) -> &mut Vec<Value> {
        self.heap.seq_part_mut(row, places)
    }

    /// [`Heap::set_nth`]
    #[inline(always)]
    pub(crate) fn set_nth(&mut self, row: Value, at: usize, item: Value) -> Option<Value> {
        self.heap.set_nth(row, at, item)
    }

    #[inline(always)]
    pub(crate) fn swap(&mut self, row: Value, a: usize, b: usize) {
        self.heap.swap(row, a, b);
    }

    #[inline(always)]
    pub(crate) fn pop(&mut self, row: Value) -> Option<Value> {
        self.heap.pop(row)
    }

    #[inline(always)]
    pub(crate) fn set_value(&mut self, table: Value, at: usize, value: Value) {
        self.heap.set_value(table, at, value);
    }

    /// [`Heap::push_entry`]. The caller asks for the memory.
    #[inline(always)]
    pub(crate) fn push_entry(&mut self, table: Value, entry: Entry) {
        self.heap.push_entry(table, entry);
    }

    pub(crate) fn remove_entry(&mut self, table: Value, at: usize) -> Entry {
        self.heap.remove_entry(table, at)
    }

    #[inline(always)]
    pub(crate) fn table(&self, table: Value) -> &Table {
        self.heap.table(table)
    }

    #[inline(always)]
    pub(crate) fn table_mut(&mut self, table: Value) -> &mut Table {
        self.heap.table_mut(table)
    }

    #[inline]
    pub(crate) fn deque(&self, deque: Value) -> &Deque {
        self.heap.deque(deque)
    }

    /// A deque that is about to change, which ends any iteration over it.
    #[inline]
    pub(crate) fn deque_mut(&mut self, deque: Value) -> &mut Deque {
        self.heap.deque_mut(deque).changed()
    }

    /// As `deque_mut`, by [`Heap::deque_part_mut`].
    #[inline(always)]
    pub(crate) fn deque_part_mut(
        &mut self,
        deque: Value,
        shift: i32,
        places: ops::Range<usize>,
    ) -> &mut Deque {
        self.heap.deque_part_mut(deque, shift, places).changed()
    }

    /// For a change at `places` that, as in Python, a loop over the deque does not notice.
    pub(crate) fn deque_items_mut(
        &mut self,
        deque: Value,
        places: ops::Range<usize>,
    ) -> &mut VecDeque<Value> {
        &mut self.heap.deque_part_mut(deque, 0, places).items
    }

    #[inline(always)]
    pub(crate) fn set_cursor(&mut self, iterator: Value, which: usize, cursor: Cursor) {
        self.heap.set_cursor(iterator, which, cursor);
    }

    #[inline(always)]
    pub(crate) fn set_cell(&mut self, cell: Value, content: Value) {
        self.heap.set_cell(cell, content);
    }

    #[inline(always)]
    pub(crate) fn iter_mut(&mut self, iterator: Value) -> &mut Iter {
        self.heap.iter_mut(iterator)
    }

    /// [`Heap::step_within`]
    #[inline(always)]
    pub(crate) fn step_within(&mut self, iterator: Value, which: usize) -> Option<Option<Value>> {
        self.heap.step_within(iterator, which)
    }

    /// [`Heap::step_plainly_within`]
    #[inline(always)]
    pub(crate) fn step_plainly_within(
        &mut self,
        iterator: Value,
        which: usize,
    ) -> Option<Option<Value>> {
        self.heap.step_plainly_within(iterator, which)
    }

    pub(crate) fn range(&self, range: Value) -> Range {
        let parts = self.seq(range);
        Range { start: parts[0].i64(), stop: parts[1].i64(), step: parts[2].i64() }
    }
}
