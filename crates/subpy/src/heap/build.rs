//! Making objects. Each asks for its memory before it takes any.

use std::ops::Range;

use super::{Deque, SPARE_ITEMS, Slab};
use crate::ops::Iter;
use crate::price::*;
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type};

impl Slab<Vec<Value>> {
    #[inline(always)]
    fn add_row(&mut self, items: &[Value]) -> u32 {
        let handle = self.claim_row(items.len());
        self[handle].extend(items.iter().map(Value::fieldwise));
        handle
    }

    /// An empty row with room for `len` items.
    #[inline(always)]
    fn claim_row(&mut self, len: usize) -> u32 {
        let handle = self.claim();
        if self[handle].capacity() < len {
            make_room(&mut self[handle], len);
        }
        handle
    }
}

/// A new buffer is quicker to get than a longer one, which would be searched for and copied.
#[cold]
fn make_room(empty: &mut Vec<Value>, len: usize) {
    // A slot that has outgrown one small buffer is likely to outgrow the next.
    let is_regrowing = empty.capacity() > 0 && len <= SPARE_ITEMS;
    *empty = Vec::with_capacity(if is_regrowing { len.next_power_of_two().max(4) } else { len });
}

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
        let handle = self.heap.seqs.claim_row(len as usize);
        let mut items = std::mem::take(&mut self.heap.seqs[handle]);
        fill(self, &mut items);
        self.heap.seqs[handle] = items;
        Ok(Value::object(tag, handle, 0))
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
        Ok(Value::object(tag, self.heap.seqs.add_row(items), extra))
    }

    /// A new list of these parts of other rows, paid for.
    #[inline(never)]
    pub(crate) fn list_from<const N: usize>(
        &mut self,
        parts: [(Value, Range<usize>); N],
    ) -> Result<Value> {
        let len = parts.iter().map(|(_, part)| part.len()).sum();
        self.pay_items(len)?;
        self.request_large(OBJECT_SIZE + len as u64 * SLOT_SIZE)?;
        let handle = self.heap.seqs.claim_row(len);
        for (source, part) in parts {
            let [made, source] = self.heap.seqs.two_mut([handle, source.handle()]);
            made.extend_from_slice(&source[part]);
        }
        Ok(Value::object(Tag::List, handle, 0))
    }

    /// A row of the values on the stack from `start` on, which it takes off.
    #[inline]
    pub(crate) fn row_from_stack(&mut self, tag: Tag, extra: u32, start: usize) -> Result<Value> {
        let items = &self.stack[start..];
        self.request_slots(OBJECT_SIZE, items.len() as u64)?;
        let handle = self.heap.seqs.add_row(items);
        self.stack.truncate(start);
        Ok(Value::object(tag, handle, extra))
    }

    /// A new list. It costs memory but no fuel: a host function's price covers its result.
    #[inline]
    pub fn list(&mut self, items: &[Value]) -> Result<Value> {
        self.row(Tag::List, 0, items)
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
        self.seq_mut(list).push(item);
        Ok(())
    }

    /// An empty dict or set.
    #[inline]
    pub(crate) fn new_table(&mut self, tag: Tag) -> Result<Value> {
        self.request(TABLE_SIZE)?;
        Ok(Value::object(tag, self.heap.tables.claim(), 0))
    }

    pub(crate) fn new_deque(&mut self, maxlen: Option<u64>) -> Result<Value> {
        self.pay(DEQUE)?;
        self.request(DEQUE_SIZE)?;
        Ok(Value::object(Tag::Deque, self.heap.deques.add(Deque { maxlen, ..Deque::default() }), 0))
    }

    #[inline]
    pub(crate) fn new_cell(&mut self, content: Value) -> Result<Value> {
        self.request(CELL_SIZE)?;
        Ok(Value::object(Tag::Cell, self.heap.cells.add(content), 0))
    }

    #[inline]
    pub(crate) fn new_iterator(&mut self, ty: Type, iter: Iter) -> Result<Value> {
        self.request(iter.size())?;
        Ok(Value::object(Tag::Iterator, self.heap.iters.add(iter), ty as u32))
    }
}
