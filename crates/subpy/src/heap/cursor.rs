//! A place in an iterable. A cursor is plain data, so a loop allocates nothing.

use super::{Deque, Heap, Holders, Range, Slab, Str, Table, Text};
use crate::value::{Tag, Value};

#[derive(Clone, Copy, Default)]
pub(crate) enum Cursor {
    #[default]
    Done,
    Range(Counter),
    Row(InRow),
    RowBack {
        row: Value,
        end: usize,
    },
    /// `at` counts bytes, from the start or, going back, to the end.
    Text {
        string: Value,
        at: usize,
        back: bool,
    },
    /// A dict, a set or a view.
    Table {
        view: Value,
        at: u32,
        version: u32,
        back: bool,
    },
    Deque {
        deque: Value,
        at: u32,
        version: u32,
        back: bool,
    },
    /// An iterator object, which keeps its own place.
    Shared(Value),
}

#[derive(Clone, Copy)]
pub(crate) struct Counter {
    pub next: i64,
    pub step: i64,
    pub left: u64,
}

impl Counter {
    #[inline(always)]
    pub fn step(&mut self) -> Option<Value> {
        self.left = self.left.checked_sub(1)?;
        let after = self.next.wrapping_add(self.step);
        Some(Value::int(std::mem::replace(&mut self.next, after)))
    }
}

/// A place in a list, or in a tuple in the heap.
#[derive(Clone, Copy)]
pub(crate) struct InRow {
    pub row: Value,
    pub at: usize,
}

impl InRow {
    #[inline(always)]
    pub fn step(&mut self, heap: &Heap) -> Option<Value> {
        self.step_in(&heap.seqs)
    }

    #[inline(always)]
    fn step_in(&mut self, rows: &Holders<Vec<Value>>) -> Option<Value> {
        let item = rows[self.row.handle()].get(self.at).copied();
        // A list that grows after its end was seen gives no more.
        self.at = if item.is_some() { self.at + 1 } else { usize::MAX };
        item
    }
}

impl Cursor {
    #[inline(always)]
    pub fn over(range: Range) -> Cursor {
        Cursor::Range(Counter { next: range.start, step: range.step, left: range.len() })
    }

    #[inline(always)]
    pub fn is_simple(&self) -> bool {
        matches!(self, Cursor::Row(_) | Cursor::Range(_) | Cursor::Text { back: false, .. })
    }

    /// Steps forward through a range, list, tuple or string; `None` for any other cursor.
    #[inline(always)]
    pub fn step_simple(&mut self, heap: &Heap) -> Option<Option<Value>> {
        self.step_in(&heap.seqs, &heap.strs)
    }

    #[inline(always)]
    fn step_in(
        &mut self,
        rows: &Holders<Vec<Value>>,
        strings: &Slab<Str>,
    ) -> Option<Option<Value>> {
        match self {
            Cursor::Row(row) => Some(row.step_in(rows)),
            Cursor::Range(counter) => Some(counter.step()),
            Cursor::Text { string, at, back: false } => {
                let item = character_from(Text::new(*string, strings).as_bytes(), *at);
                *at += item.map_or(0, |item| (item.bits >> 56) as usize);
                Some(item)
            }
            _ => None,
        }
    }

    /// Steps a cursor that is not simple, unless that makes a tuple, runs an iterator or fails.
    #[inline(always)]
    pub fn step_plainly(&mut self, heap: &Heap) -> Option<Option<Value>> {
        self.step_among(&heap.seqs, &heap.strs, &heap.tables, &heap.deques)
    }

    #[inline(always)]
    fn step_among(
        &mut self,
        rows: &Holders<Vec<Value>>,
        strings: &Slab<Str>,
        tables: &Holders<Table>,
        deques: &Holders<Deque>,
    ) -> Option<Option<Value>> {
        let item = match self {
            Cursor::Range(_) | Cursor::Row(_) | Cursor::Shared(_) => return None,
            // Going back, Python sees the end of a deque before it sees a change.
            Cursor::Done | Cursor::Deque { at: 0, back: true, .. } => None,
            Cursor::Text { string, at, .. } => {
                let text = Text::new(*string, strings);
                let before = &text.as_bytes()[..*at];
                before.iter().rposition(|byte| byte & 0xc0 != 0x80).and_then(|start| {
                    *at = start;
                    character_from(before, start)
                })
            }
            Cursor::RowBack { row, end } => {
                *end = end.wrapping_sub(1);
                rows[row.handle()].get(*end).copied()
            }
            Cursor::Table { view, at, version, back } => {
                let table = &tables[view.handle()];
                if table.version != *version || view.tag == Tag::Items {
                    return None;
                }
                let is_values = view.tag == Tag::Values;
                table.step(at, *back).map(|it| if is_values { it.value() } else { it.key() })
            }
            Cursor::Deque { deque, at, version, back } => {
                let deque = Some(&deques[deque.handle()]).filter(|it| it.version == *version)?;
                *at = if *back { *at - 1 } else { *at + 1 };
                deque.items.get((*at - u32::from(!*back)) as usize).copied()
            }
        };
        if item.is_none() {
            *self = Cursor::Done;
        }
        Some(item)
    }

    /// The object that must stay alive while this is in use.
    #[inline(always)]
    pub fn source(&self) -> Value {
        match *self {
            Cursor::Done | Cursor::Range(_) => Value::NONE,
            Cursor::Row(InRow { row: source, .. })
            | Cursor::RowBack { row: source, .. }
            | Cursor::Text { string: source, .. }
            | Cursor::Table { view: source, .. }
            | Cursor::Deque { deque: source, .. }
            | Cursor::Shared(source) => source,
        }
    }
}

/// The character that starts at the byte `at`.
#[inline(always)]
fn character_from(bytes: &[u8], at: usize) -> Option<Value> {
    let &first = bytes.get(at)?;
    Some(if first.is_ascii() {
        Value::short_word(first.into(), 1)
    } else {
        wide_character(bytes, at)
    })
}

#[inline(never)]
fn wide_character(bytes: &[u8], at: usize) -> Value {
    Value::short_part(bytes, at..at + bytes[at].leading_ones() as usize)
}

impl Heap {
    /// [`Cursor::step_simple`], for one of an iterator's cursors.
    #[inline(always)]
    pub fn step_within(&mut self, iterator: Value, which: usize) -> Option<Option<Value>> {
        self.iters.quietly(iterator.handle()).cursors[which].step_in(&self.seqs, &self.strs)
    }

    /// [`Cursor::step_plainly`], for one of an iterator's cursors.
    #[inline(always)]
    pub fn step_plainly_within(&mut self, iterator: Value, which: usize) -> Option<Option<Value>> {
        let cursor = &mut self.iters.quietly(iterator.handle()).cursors[which];
        cursor.step_among(&self.seqs, &self.strs, &self.tables, &self.deques)
    }
}
