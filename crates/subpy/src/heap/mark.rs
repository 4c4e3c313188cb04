//! The mark-and-sweep collector, which also measures all that is reachable.

use std::mem::take;

use super::{Heap, is_roomy, trim};
use crate::price::*;
use crate::value::{Tag, Value};

/// What a collection found.
pub(crate) struct Census {
    /// The bytes and the number of the reachable objects.
    pub size: u64,
    pub objects: u64,
    /// The slots that it swept, live or dead.
    pub slots: u64,
}

impl Heap {
    /// Frees what neither `roots` nor the literals reach. With `is_tight`, survivors keep no room to
    /// grow. Without `reuse`, no handle is ever given out again, so that a stale one is caught.
    pub fn collect(
        &mut self,
        roots: impl Iterator<Item = Value>,
        is_tight: bool,
        reuse: bool,
    ) -> Census {
        self.seqs.warm(|items| items.first().map_or(0, |item| item.bits));
        let literals = take(&mut self.literals);
        let mut marker = Marker { heap: self, work: Vec::new(), is_tight, size: 0, objects: 0 };
        roots.chain(literals.iter().copied()).for_each(|root| marker.reach(root));
        let (size, objects) = marker.finish();
        self.literals = literals;
        let slots = self.seqs.sweep(reuse)
            + self.strs.sweep(reuse)
            + self.tables.sweep(reuse)
            + self.deques.sweep(reuse)
            + self.cells.sweep(reuse)
            + self.iters.sweep(reuse)
            + self.foreign.sweep(reuse);
        Census { size, objects, slots }
    }
}

/// Walks the heap from a work list, so that data of any depth takes no native stack.
struct Marker<'a> {
    heap: &'a mut Heap,
    work: Vec<Value>,
    /// Survivors keep no room to grow.
    is_tight: bool,
    size: u64,
    objects: u64,
}

impl Marker<'_> {
    #[inline(always)]
    fn reach(&mut self, value: Value) {
        if !value.in_heap() {
            return;
        }
        let (heap, handle) = (&mut *self.heap, value.handle());
        let news = match value.tag {
            Tag::Str => heap.strs.reach(handle),
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items => {
                heap.tables.reach(handle)
            }
            Tag::Deque => heap.deques.reach(handle),
            Tag::Cell => heap.cells.reach(handle),
            Tag::Iterator => heap.iters.reach(handle),
            Tag::Foreign => heap.foreign.reach(handle),
            _ => heap.seqs.reach(handle),
        };
        if news {
            self.objects += 1;
            match self.leaf_size(value) {
                Some(size) => self.size += size,
                None => self.work.push(value),
            }
        }
    }

    /// The size of a string, or of a short row that holds no object. Most large heaps are made of
    /// these, and counting them on the spot keeps the work list short.
    #[inline(always)]
    fn leaf_size(&mut self, value: Value) -> Option<u64> {
        if value.tag == Tag::Str {
            let text = &mut self.heap.strs[value.handle()].text;
            if text.capacity() > text.len() + 40 {
                text.shrink_to_fit();
            }
            return Some(STR_SIZE + text.len() as u64);
        }
        let is_plain_row = matches!(value.tag, Tag::List | Tag::Tuple) && value.extra() == 0;
        let items = is_plain_row.then(|| &self.heap.seqs[value.handle()])?;
        let is_leaf = items.capacity() == items.len()
            && items.len() <= 8
            && !items.iter().any(|item| item.in_heap());
        is_leaf.then(|| OBJECT_SIZE + items.len() as u64 * SLOT_SIZE)
    }

    /// The size and the number of all the objects reached.
    fn finish(mut self) -> (u64, u64) {
        while let Some(value) = self.work.pop() {
            let size = self.scan(value);
            self.size += size;
        }
        (self.size, self.objects)
    }

    /// Reaches what an object holds, and returns the object's own size.
    #[inline(always)]
    fn scan(&mut self, value: Value) -> u64 {
        let handle = value.handle();
        match value.tag {
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items => {
                let mut table = take(&mut self.heap.tables[handle]);
                self.reach(table.factory);
                for entry in table.iter() {
                    self.reach(entry.key());
                    self.reach(entry.value());
                }
                table.trim();
                let size = TABLE_SIZE + table.len() as u64 * ENTRY_SIZE;
                self.heap.tables[handle] = table;
                size
            }
            Tag::Deque => {
                let mut items = take(&mut self.heap.deques[handle].items);
                items.iter().for_each(|&item| self.reach(item));
                if self.is_tight || is_roomy(items.len(), items.capacity()) {
                    items.shrink_to_fit();
                }
                let size = DEQUE_SIZE + items.len() as u64 * SLOT_SIZE;
                self.heap.deques[handle].items = items;
                size
            }
            Tag::Cell => {
                self.reach(self.heap.cells[handle]);
                CELL_SIZE
            }
            Tag::Iterator => {
                let iter = take(&mut self.heap.iters[handle]);
                iter.holds(|held| self.reach(held));
                let size = iter.size();
                self.heap.iters[handle] = iter;
                size
            }
            Tag::Foreign => self.heap.foreign[handle].size,
            _ => {
                let mut items = take(&mut self.heap.seqs[handle]);
                items.iter().for_each(|&item| self.reach(item));
                let owner = if value.tag == Tag::IntMember { items[0] } else { value };
                self.reach(owner.class().unwrap_or_default());
                if self.is_tight {
                    items.shrink_to_fit()
                } else {
                    trim(&mut items)
                }
                let size = OBJECT_SIZE + items.len() as u64 * SLOT_SIZE;
                self.heap.seqs[handle] = items;
                size
            }
        }
    }
}
