//! Making objects. Each asks for its memory before it takes any.

use std::ops::Range;

use super::Machine;
use crate::error::Result;
use crate::heap::{self, Cursor, Entry, InRow, Iter, Kind};
use crate::price::*;
use crate::types::Type;
use crate::value::{Tag, Value};

impl Machine {
    /// A row of `len` values that `fill` pushes. The caller pays the fuel.
    #[inline(always)]
    pub(crate) fn build(
        &mut self,
        tag: Tag,
        len: u64,
        fill: impl FnOnce(&Machine, &mut Vec<Value>),
    ) -> Result<Value> {
        self.request_slots(OBJECT_SIZE, len)?;
        let (handle, items) = self.heap.claim_row(tag, len as usize);
        let (row, mut items) = (Value::object(tag, handle, 0), std::mem::take(items));
        fill(self, &mut items);
        *self.seq_mut(row) = items;
        Ok(row)
    }

    /// Like `build`, for a list or a plain tuple, and it pays for the items.
    #[inline]
    pub(crate) fn build_sequence(
        &mut self,
        tag: Tag,
        len: u64,
        fill: impl FnOnce(&Machine, &mut Vec<Value>),
    ) -> Result<Value> {
        self.pay(len.saturating_mul(ITEM))?;
        let made = self.build(tag, len, fill)?;
        Ok(match (tag, self.seq(made).as_slice()) {
            (Tag::Tuple, &[a, b]) => Value::pair(a, b).unwrap_or(made),
            _ => made,
        })
    }

    #[inline(always)]
    pub(crate) fn row(&mut self, tag: Tag, extra: u32, items: &[Value]) -> Result<Value> {
        self.request(OBJECT_SIZE + items.len() as u64 * SLOT_SIZE)?;
        Ok(self.heap.add_row(tag, extra, items))
    }

    /// Frees the tuple that a [fresh](crate::Function::fresh) function has just returned. Its
    /// memory stays requested, so no script can tell.
    #[inline(always)]
    pub(crate) fn free_fresh(&mut self, result: Value) {
        if result.tag == Tag::Tuple {
            self.heap.free_newest_row(result);
        }
    }

    /// The fuel and the memory for a list of `len` copied items.
    #[inline(always)]
    pub(crate) fn pay_for_list(&self, len: usize) -> Result<()> {
        self.pay_items(len)?;
        self.request_large(OBJECT_SIZE + len as u64 * SLOT_SIZE)
    }

    /// A new list of these parts of other rows, paid for.
    #[inline(never)]
    pub(crate) fn list_from<const N: usize>(
        &mut self,
        parts: [(Value, Range<usize>); N],
    ) -> Result<Value> {
        let len = parts.iter().map(|(_, part)| part.len()).sum();
        self.pay_for_list(len)?;
        let list = self.heap.add_empty_row(Tag::List, len);
        for (source, part) in parts {
            self.heap.extend_row(list, source, part);
        }
        Ok(list)
    }

    /// A row of the values on the stack from `start` on, which it takes off.
    #[inline]
    pub(crate) fn row_from_stack(&mut self, tag: Tag, extra: u32, start: usize) -> Result<Value> {
        let items = &self.stack[start..];
        self.request_slots(OBJECT_SIZE, items.len() as u64)?;
        let row = self.heap.add_row(tag, extra, items);
        self.stack.truncate(start);
        Ok(row)
    }

    /// The tuple of the values on the stack from `start` on, which it takes off.
    #[inline]
    pub(crate) fn tuple_from_stack(&mut self, start: usize) -> Result<Value> {
        if let [a, b] = self.stack[start..]
            && let Some(pair) = Value::pair(a, b)
        {
            self.stack.truncate(start);
            return Ok(pair);
        }
        self.row_from_stack(Tag::Tuple, 0, start)
    }

    /// A dict of different strings with their hashes, and the values on the stack from `start` on,
    /// which it takes off.
    #[inline(always)]
    pub(crate) fn dict_from_stack(&mut self, keys: &[(Value, u32)], start: usize) -> Result<Value> {
        self.request(keys.len() as u64 * ENTRY_SIZE)?;
        let dict = self.new_table(Tag::Dict)?;
        let pairs = keys.iter().zip(&self.stack[start..]);
        let entries = pairs.map(|(&(key, hash), &value)| Entry::new(key, value, hash));
        self.heap.table_mut(dict).fill(entries);
        self.stack.truncate(start);
        Ok(dict)
    }

    /// A new list. It costs memory but no fuel: a host function's price covers its result.
    #[inline]
    pub fn list(&mut self, items: &[Value]) -> Result<Value> {
        self.row(Tag::List, 0, items)
    }

    #[inline(always)]
    pub(crate) fn list_with_room(&mut self, room: usize) -> Result<Value> {
        self.request(OBJECT_SIZE).map(|()| self.heap.add_empty_row(Tag::List, room))
    }

    /// A new tuple. It costs memory but no fuel.
    #[inline(always)]
    pub fn tuple(&mut self, items: &[Value]) -> Result<Value> {
        if let [a, b] = *items
            && let Some(pair) = Value::pair(a, b)
        {
            return Ok(pair);
        }
        self.row(Tag::Tuple, 0, items)
    }

    /// Adds to the end of a list.
    #[inline(always)]
    pub(crate) fn push(&mut self, list: Value, item: Value) -> Result<()> {
        self.request(SLOT_SIZE)?;
        self.heap.push(list, item);
        Ok(())
    }

    /// An empty dict or set.
    #[inline]
    pub(crate) fn new_table(&mut self, tag: Tag) -> Result<Value> {
        self.request(TABLE_SIZE)?;
        Ok(self.heap.add_table(tag))
    }

    pub(crate) fn copy_table(&mut self, table: Value) -> Result<Value> {
        let len = self.table(table).len() as u64;
        self.pay(OBJECT + len * ENTRY)?;
        self.request_large(len * ENTRY_SIZE)?;
        let copy = self.new_table(table.tag)?;
        let mut empty = std::mem::take(self.table_mut(copy));
        empty.copy_from(self.table(table));
        *self.table_mut(copy) = empty;
        Ok(copy)
    }

    pub(crate) fn new_deque(&mut self, maxlen: Option<u64>) -> Result<Value> {
        self.pay(DEQUE)?;
        self.request(DEQUE_SIZE)?;
        Ok(self.heap.add_deque(maxlen))
    }

    #[inline]
    pub(crate) fn new_cell(&mut self, content: Value) -> Result<Value> {
        self.request(CELL_SIZE)?;
        Ok(self.heap.add_cell(content))
    }

    #[inline]
    pub(crate) fn new_iterator(&mut self, ty: Type, iter: Iter) -> Result<Value> {
        self.request(iter.size())?;
        Ok(self.heap.add_iter(ty as u32, iter))
    }

    /// A `zip` or `map` of lists and tuples. It is put together in its slot, since an iterator is
    /// slow to move.
    #[inline(always)]
    pub(crate) fn new_iterator_over_rows(
        &mut self,
        ty: Type,
        kind: Kind,
        rows: &[Value],
    ) -> Result<Value> {
        self.request(ITERATOR_SIZE + rows.len() as u64 * CURSOR_SIZE)?;
        let (iterator, iter) = self.heap.add_empty_iter(ty as u32);
        iter.kind = kind;
        iter.cursors.extend(rows.iter().map(|&row| Cursor::Row(InRow { row, at: 0 })));
        Ok(iterator)
    }

    pub(crate) fn new_range(&mut self, range: heap::Range) -> Result<Value> {
        self.row(Tag::Range, 0, &[range.start, range.stop, range.step].map(Value::int))
    }
}
