//! Walking through an iterable. A cursor is plain data, so a loop allocates nothing.

use super::Range;
use crate::heap::{Slab, Str, Text};

use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

/// A place in an iterable.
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
    row: Value,
    at: usize,
}

impl InRow {
    #[inline(always)]
    pub fn step(&mut self, rows: &Slab<Vec<Value>>) -> Option<Value> {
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
    pub fn step_simple(
        &mut self,
        rows: &Slab<Vec<Value>>,
        strings: &Slab<Str>,
    ) -> Option<Option<Value>> {
        match self {
            Cursor::Row(row) => Some(row.step(rows)),
            Cursor::Range(counter) => Some(counter.step()),
            Cursor::Text { string, at, back: false } => {
                let item = character_from(Text::new(*string, strings).as_bytes(), *at);
                *at += item.map_or(0, |item| (item.bits >> 56) as usize);
                Some(item)
            }
            _ => None,
        }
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

impl Machine {
    /// The start of `iterable`, which the caller keeps rooted.
    #[inline(always)]
    pub(crate) fn cursor(&self, iterable: Value) -> Result<Cursor> {
        Ok(match iterable.tag {
            Tag::List | Tag::Tuple => Cursor::Row(InRow { row: iterable, at: 0 }),
            Tag::Iterator => Cursor::Shared(iterable),
            Tag::Range => Cursor::over(self.range(iterable)),
            Tag::Pair => {
                let [a, b] = iterable.halves().map(Value::i64);
                Cursor::Range(Counter { next: a, step: b - a, left: 2 })
            }
            Tag::Short | Tag::Str => Cursor::Text { string: iterable, at: 0, back: false },
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items => Cursor::Table {
                view: iterable,
                at: 0,
                version: self.table(iterable).version,
                back: false,
            },
            Tag::Deque => Cursor::Deque {
                deque: iterable,
                at: 0,
                version: self.deque(iterable).version,
                back: false,
            },
            _ => return self.not_iterable(iterable),
        })
    }

    #[cold]
    fn not_iterable(&self, value: Value) -> Result<Cursor> {
        let hint = match value.tag {
            Tag::Int => format!(
                "{0} is one number, and a list or the like is needed; range({0}) counts up to it",
                value.i64()
            ),
            Tag::None => {
                "the value is None, which is also what a function gives if it ends without \
                          `return`; test for it with `is None`"
                    .into()
            }
            Tag::Record => "read its parts by name, with a dot".into(),
            Tag::Function | Tag::Native | Tag::Method => {
                "this is a function; call it with ()".into()
            }
            _ => format!(
                "a list, tuple or the like is needed here, and this is {}",
                self.show(value)
            ),
        };
        fail!(self, TypeError, "'{}' object is not iterable", self.type_name(value); "{hint}")
    }

    /// The end of `sequence`, going back.
    pub(crate) fn cursor_back(&self, sequence: Value) -> Result<Cursor> {
        if !matches!(sequence.tag, Tag::Set | Tag::Iterator) && self.size(sequence).is_some() {
            return Ok(match self.cursor(sequence)? {
                Cursor::Range(Counter { next, step, left }) => {
                    let last = Range { start: next, stop: 0, step }.at(left.saturating_sub(1));
                    Cursor::Range(Counter { next: last, step: step.wrapping_neg(), left })
                }
                Cursor::Row(InRow { row, .. }) => Cursor::RowBack { row, end: self.seq(row).len() },
                Cursor::Text { string, .. } => {
                    Cursor::Text { string, at: self.str_of(string).size(), back: true }
                }
                Cursor::Table { view, version, .. } => {
                    Cursor::Table { view, at: u32::MAX, version, back: true }
                }
                Cursor::Deque { deque, version, .. } => Cursor::Deque {
                    deque,
                    at: self.deque(deque).items.len() as u32,
                    version,
                    back: true,
                },
                other => other,
            });
        }
        fail!(self, TypeError, "'{}' object is not reversible", self.type_name(sequence);
            "make a list of it first, with list(...)")
    }

    /// The start of `iterable`, which this roots.
    #[inline(always)]
    pub(crate) fn iterate(&mut self, iterable: Value) -> Result<Cursor> {
        self.root(iterable);
        self.cursor(iterable)
    }

    /// The next item, for which the caller pays. It may run script code.
    #[inline(always)]
    pub(crate) fn step(&mut self, cursor: &mut Cursor) -> Result<Option<Value>> {
        match cursor.step_simple(&self.heap.seqs, &self.heap.strs) {
            Some(item) => Ok(item),
            None => match cursor {
                Cursor::Shared(iterator) => self.resume(*iterator),
                _ => self.step_other(cursor),
            },
        }
    }

    #[inline(never)]
    fn step_other(&mut self, cursor: &mut Cursor) -> Result<Option<Value>> {
        let item = match cursor {
            Cursor::Done | Cursor::Range(_) | Cursor::Row(_) | Cursor::Shared(_) => None,
            Cursor::Text { string, at, .. } => {
                let text = self.str_of(*string);
                let before = &text.as_bytes()[..*at];
                before.iter().rposition(|byte| byte & 0xc0 != 0x80).and_then(|start| {
                    *at = start;
                    character_from(before, start)
                })
            }
            Cursor::RowBack { row, end } => {
                *end = end.wrapping_sub(1);
                self.seq(*row).get(*end).copied()
            }
            Cursor::Table { view, .. } => match (view.tag, self.step_table(cursor)?) {
                (_, None) => None,
                (Tag::Items, Some(pair)) => Some(self.tuple(&pair)?),
                (Tag::Values, Some([_, value])) => Some(value),
                (_, Some([key, _])) => Some(key),
            },
            // Going back, Python sees the end before it sees a change.
            Cursor::Deque { at: 0, back: true, .. } => None,
            Cursor::Deque { deque, at, version, back } => {
                let deque = self.deque(*deque);
                if deque.version != *version {
                    return fail!(self, RuntimeError, "deque mutated during iteration";
                        "loop over a copy, made with list(...)");
                }
                *at = if *back { *at - 1 } else { *at + 1 };
                deque.items.get((*at - u32::from(!*back)) as usize).copied()
            }
        };
        if item.is_none() {
            *cursor = Cursor::Done;
        }
        Ok(item)
    }

    /// The next key and value of a `Cursor::Table`.
    #[inline(always)]
    pub(crate) fn step_table(&self, cursor: &mut Cursor) -> Result<Option<[Value; 2]>> {
        let Cursor::Table { view, at, version, back } = cursor else { return Ok(None) };
        let table = self.table(*view);
        if table.version != *version {
            return self.changed_in_loop(*view);
        }
        let found = if *back { table.previous(*at as usize) } else { table.next(*at as usize) };
        Ok(found.map(|found| {
            *at = found as u32 + u32::from(!*back);
            [table.entry(found).key(), table.entry(found).value()]
        }))
    }

    #[cold]
    fn changed_in_loop<T>(&self, view: Value) -> Result<T> {
        let kind = if view.tag == Tag::Set { "Set" } else { "dictionary" };
        fail!(self, RuntimeError, "{kind} changed size during iteration";
            "nothing may be added or removed while a loop goes through it; loop over a copy, made \
             with list(...)")
    }
}

/// The character that starts at the byte `at`.
#[inline(always)]
fn character_from(bytes: &[u8], at: usize) -> Option<Value> {
    let &first = bytes.get(at)?;
    Some(if first.is_ascii() {
        Value::short_word(first.into(), 1)
    } else {
        wide_character(&bytes[at..])
    })
}

#[inline(never)]
fn wide_character(bytes: &[u8]) -> Value {
    Value::short_bytes(&bytes[..bytes[0].leading_ones() as usize])
}
