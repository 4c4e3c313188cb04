//! Walking through an iterable with a cursor.

use crate::heap::{Counter, Cursor, InRow, Range};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, msg};

impl Machine {
    /// The start of `iterable`. The caller keeps the cursor's source rooted.
    #[inline(always)]
    pub(crate) fn cursor(&mut self, iterable: Value) -> Result<Cursor> {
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
            _ => {
                return self
                    .object_cursor(iterable)?
                    .map_or_else(|| self.not_iterable(iterable), Ok);
            }
        })
    }

    #[cold]
    fn not_iterable(&self, value: Value) -> Result<Cursor> {
        let hint = match value.tag {
            Tag::Int => msg!(
                "{0} is one number, and a list or the like is needed; range({0}) counts up to it",
                value.i64()
            ),
            Tag::None => {
                msg!(
                    "the value is None, which is also what a function gives if it ends without \
                          `return`; test for it with `is None`"
                )
            }
            Tag::Instance => {
                msg!("for a loop to go through it, its class needs a method `__iter__`")
            }
            Tag::Record => msg!("read its parts by name, with a dot"),
            Tag::Function | Tag::Native | Tag::Method => {
                msg!("this is a function; call it with ()")
            }
            _ => msg!("a list, tuple or the like is needed here, and this is {}", self.show(value)),
        };
        fail!(self, TypeError, "'{}' object is not iterable", self.type_name(value); hint)
    }

    /// The end of `sequence`, going back.
    pub(crate) fn cursor_back(&mut self, sequence: Value) -> Result<Cursor> {
        let sequence = self.enum_members(sequence).unwrap_or(sequence);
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
        let cursor = self.cursor(iterable)?;
        if matches!(iterable.tag, Tag::Instance | Tag::IntMember) {
            self.root(cursor.source());
        }
        Ok(cursor)
    }

    /// The next item, for which the caller pays. It may run script code.
    #[inline(always)]
    pub(crate) fn step(&mut self, cursor: &mut Cursor) -> Result<Option<Value>> {
        match cursor.step_simple(self.heap()) {
            Some(item) => Ok(item),
            None => match cursor {
                Cursor::Shared(iterator) => self.resume(*iterator),
                _ => self.step_other(cursor),
            },
        }
    }

    #[inline(never)]
    fn step_other(&mut self, cursor: &mut Cursor) -> Result<Option<Value>> {
        if let Some(item) = cursor.step_plainly(self.heap()) {
            return Ok(item);
        }
        if matches!(cursor, Cursor::Deque { .. }) {
            return fail!(self, RuntimeError, "deque mutated during iteration";
                "loop over a copy, made with list(...)");
        }
        let Some(pair) = self.step_table(cursor)? else {
            *cursor = Cursor::Done;
            return Ok(None);
        };
        self.tuple(&pair).map(Some)
    }

    /// The next key and value of a `Cursor::Table`.
    #[inline(always)]
    pub(crate) fn step_table(&self, cursor: &mut Cursor) -> Result<Option<[Value; 2]>> {
        let Cursor::Table { view, at, version, back } = cursor else { return Ok(None) };
        let table = self.table(*view);
        if table.version != *version {
            return self.changed_in_loop(*view);
        }
        Ok(table.step(at, *back).map(|entry| [entry.key(), entry.value()]))
    }

    #[cold]
    fn changed_in_loop<T>(&self, view: Value) -> Result<T> {
        let message = match view.tag {
            Tag::Set => msg!("Set changed size during iteration"),
            _ => msg!("dictionary changed size during iteration"),
        };
        fail!(self, RuntimeError, message;
            "nothing may be added or removed while a loop goes through it; loop over a copy, made \
             with list(...)")
        // CPython lets an `OrderedDict` change in the last round.
        .map_err(|raised| if self.is_ordered(view) { self.refusal() } else { raised })
    }
}
