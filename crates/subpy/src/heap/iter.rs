//! What an iterator object holds.

use smallvec::SmallVec;

use super::Cursor;
use super::barrier::Holder;
use super::slab::Object;
use crate::price::{CURSOR_SIZE, ITERATOR_SIZE};
use crate::value::Value;

/// An iterator: the cursors that it reads, and what it makes of their items.
#[derive(Default)]
pub(crate) struct Iter {
    pub kind: Kind,
    pub cursors: SmallVec<[Cursor; 2]>,
}

#[derive(Clone, Copy, Default)]
pub(crate) enum Kind {
    #[default]
    Plain,
    /// The next number, or `None` once it has passed the largest.
    Enumerate(Option<i64>),
    /// `zip`, or `map` if there is a function.
    Together {
        function: Value,
        strict: bool,
    },
    Filter(Value),
    /// One of the standard library's, which steps it by its type. This is a list of what it keeps.
    Native(Value),
    /// `iter(function, sentinel)`; the function is unset once the sentinel has come.
    Until {
        function: Value,
        sentinel: Value,
    },
    /// An instance that has `__next__`.
    Object(Value),
    /// `object[next]` and so on; `next` is negative at the end.
    Indexed {
        object: Value,
        next: i64,
        step: i8,
    },
    /// Has a cursor for each `for` that is under way, and none once it has finished.
    Generator(Generator),
}

#[derive(Clone, Copy)]
pub(crate) struct Generator {
    pub code: u32,
    /// A list of its variables, or `None` if it shares the frame of the built-in call that uses it
    /// up.
    pub frame: Value,
    pub clauses: u32,
    /// The number of the `yield` at which a function waits, or 0.
    pub point: u32,
    pub running: bool,
    /// A `yield from` has taken it over.
    pub is_lent: bool,
}

impl Iter {
    #[inline(always)]
    pub fn new(kind: Kind, cursor: Cursor) -> Iter {
        Iter { kind, cursors: SmallVec::from_buf_and_len([cursor, Cursor::Done], 1) }
    }

    pub fn size(&self) -> u64 {
        let cursors = match self.kind {
            Kind::Generator(generator) => generator.clauses.into(),
            Kind::Together { .. } | Kind::Native(_) => self.cursors.len() as u64,
            _ => 0,
        };
        ITERATOR_SIZE + cursors * CURSOR_SIZE
    }
}

impl Object for Iter {}

impl Holder for Iter {
    fn size(&self) -> u64 {
        Iter::size(self)
    }

    fn places(&self) -> usize {
        self.cursors.len()
    }

    fn holds_in(&self, place: u32, visit: impl FnMut(Value)) {
        self.cursors.get(place as usize).map(Cursor::source).into_iter().for_each(visit);
    }

    fn holds(&self, mut visit: impl FnMut(Value)) {
        self.cursors.iter().for_each(|cursor| visit(cursor.source()));
        match self.kind {
            Kind::Plain | Kind::Enumerate(_) => {}
            Kind::Together { function: held, .. }
            | Kind::Filter(held)
            | Kind::Object(held)
            | Kind::Indexed { object: held, .. }
            | Kind::Native(held)
            | Kind::Generator(Generator { frame: held, .. }) => visit(held),
            Kind::Until { function, sentinel } => [function, sentinel].into_iter().for_each(visit),
        }
    }
}
