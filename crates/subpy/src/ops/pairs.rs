//! The pairs of `items()`, `enumerate` and `zip`, for the usual fuel but with no tuple made.

use crate::heap::{Counter, Cursor, Iter, Kind};
use crate::price::{ITEM, RESUME};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type};

/// The state of an `enumerate` or a `zip` whose cursors are simple, and so run no script code.
pub(crate) struct Zipped {
    pub cursors: [Cursor; 2],
    /// Of each step.
    pub price: u64,
}

impl Zipped {
    #[inline(always)]
    pub fn step(&mut self, m: &Machine) -> Result<Option<[Value; 2]>> {
        m.pay(self.price)?;
        let [a, b] = &mut self.cursors;
        let Some(a) = a.step_simple(m.heap()).flatten() else { return Ok(None) };
        Ok(b.step_simple(m.heap()).flatten().map(|b| [a, b]))
    }
}

impl Machine {
    /// Whether `step_pair` can read from `cursor`.
    #[inline]
    pub(crate) fn yields_pairs(&self, cursor: &Cursor) -> bool {
        match cursor {
            Cursor::Table { view, .. } => view.tag == Tag::Items,
            Cursor::Shared(iterator) => match self.heap().iter(*iterator) {
                Iter { kind: Kind::Together { function, strict: false }, cursors } => {
                    function.is_unset() && cursors.len() == 2
                }
                iter => matches!(iter.kind, Kind::Enumerate(_)),
            },
            _ => false,
        }
    }

    /// A copy of the state of an iterator that `yields_pairs`.
    #[inline]
    pub(crate) fn zipped(&self, cursor: &Cursor) -> Option<Zipped> {
        let Cursor::Shared(iterator) = cursor else { return None };
        let iter = self.heap().iter(*iterator);
        let (cursors, price) = match (iter.kind, &*iter.cursors) {
            // Counting from so low a number takes centuries to overflow.
            (Kind::Enumerate(Some(next @ ..=0xffff_ffff)), &[items]) => {
                ([Cursor::Range(Counter { next, step: 1, left: u64::MAX }), items], RESUME)
            }
            (_, &[a, b]) => ([a, b], RESUME + 2 * ITEM),
            _ => return None,
        };
        cursors.iter().all(Cursor::is_simple).then_some(Zipped { cursors, price })
    }

    #[inline(always)]
    pub(crate) fn step_pair(&mut self, cursor: &mut Cursor) -> Result<Option<[Value; 2]>> {
        match *cursor {
            Cursor::Shared(iterator) => self.resume_pair(iterator),
            _ => self.step_table(cursor),
        }
    }

    #[inline(never)]
    fn resume_pair(&mut self, iterator: Value) -> Result<Option<[Value; 2]>> {
        if iterator.extra() == Type::Enumerate as u32 {
            return self.resume_enumerate(iterator);
        }
        self.nested(|m| {
            m.pay_items(2)?;
            let Some(a) = m.step_inner(iterator, 0)? else { return Ok(None) };
            Ok(m.holding([a], |m| m.step_inner(iterator, 1))?.map(|b| [a, b]))
        })
    }
}
