//! Iterator objects: `iter`, `enumerate`, `zip`, `map`, `filter` and generators.

use crate::heap::{Cursor, Iter, Kind};
use crate::price::{CAUGHT_STOP, RESUME};
use crate::runtime::LEAST_WEIGHT;
use crate::value::Value;
use crate::{ErrorKind, Machine, Result, fail};

impl Machine {
    /// Steps one of an iterator's cursors.
    #[inline(always)]
    pub(crate) fn step_inner(&mut self, iterator: Value, which: usize) -> Result<Option<Value>> {
        match self.step_within(iterator, which) {
            Some(item) => Ok(item),
            None => self.step_inner_other(iterator, which),
        }
    }

    #[inline(never)]
    fn step_inner_other(&mut self, iterator: Value, which: usize) -> Result<Option<Value>> {
        if let Cursor::Shared(inner) = self.heap().iter(iterator).cursors[which] {
            return self.resume(inner);
        } else if let Some(item) = self.step_plainly_within(iterator, which) {
            return Ok(item);
        }
        let mut cursor = self.heap().iter(iterator).cursors[which];
        let item = self.step(&mut cursor)?;
        self.set_cursor(iterator, which, cursor);
        Ok(item)
    }

    /// An iterator that goes on from `cursor`.
    pub(crate) fn iterator_over(&mut self, cursor: Cursor) -> Result<Value> {
        match cursor {
            Cursor::Shared(iterator) => Ok(iterator),
            _ => self.new_iterator(crate::Type::Iterator, Iter::new(Kind::Plain, cursor)),
        }
    }

    /// A copy of the cursor of an iterator that only steps it, as `reversed` does; or else
    /// `cursor`.
    #[inline]
    pub(crate) fn plain_cursor(&self, cursor: Cursor) -> Cursor {
        let Cursor::Shared(iterator) = cursor else { return cursor };
        match self.heap().iter(iterator) {
            Iter { kind: Kind::Plain, cursors } => cursors[0],
            _ => cursor,
        }
    }

    /// The next item of a rooted iterator.
    #[inline(never)]
    pub(super) fn resume(&mut self, iterator: Value) -> Result<Option<Value>> {
        let Iter { kind, cursors } = self.heap().iter(iterator);
        match *kind {
            Kind::Plain => self.step_inner(iterator, 0),
            Kind::Generator(_) => self.resume_generator(iterator),
            Kind::Enumerate(_) => match self.resume_enumerate(iterator)? {
                Some(pair) => self.tuple(&pair).map(Some),
                None => Ok(None),
            },
            Kind::Together { function, .. } if !function.is_unset() && cursors.len() == 1 => {
                self.resume_map(iterator, function)
            }
            Kind::Together { function, strict } => {
                self.calling(|m| m.step_together(iterator, function, strict))
            }
            Kind::Native(state) => self.calling(|m| m.step_native(iterator, state)),
            Kind::Object(object) => self.step_object(object),
            Kind::Indexed { object, next, step } => self.step_indexed(iterator, object, next, step),
            Kind::Filter(test) => self.calling(|m| {
                while let Some(item) = m.step_inner(iterator, 0)? {
                    let passes = m.holding([item], |m| {
                        let verdict = if test.is_none() { item } else { m.call(test, &[item])? };
                        m.is_true(verdict)
                    })?;
                    if passes {
                        return Ok(Some(item));
                    }
                    m.pay(RESUME)?;
                    m.safe_point()?;
                }
                Ok(None)
            }),
            Kind::Until { function, .. } if function.is_unset() => Ok(None),
            Kind::Until { function, sentinel } => {
                let item = self.calling(|m| m.call(function, &[]).map(Some))?;
                if let Some(item) = item
                    && !self.same(item, sentinel)?
                {
                    return Ok(Some(item));
                }
                self.iter_mut(iterator).kind = Kind::Until { function: Value::UNSET, sentinel };
                Ok(None)
            }
        }
    }

    /// A step that calls a function. As in Python, a `StopIteration` from that means "no more".
    #[inline(always)]
    fn calling(
        &mut self,
        step: impl FnOnce(&mut Machine) -> Result<Option<Value>>,
    ) -> Result<Option<Value>> {
        match self.catching(ErrorKind::StopIteration, |m| m.nested(step))? {
            Some(item) => Ok(item),
            None => self.pay(CAUGHT_STOP).map(|()| None),
        }
    }

    #[inline(always)]
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        self.pay(RESUME)?;
        self.descending(LEAST_WEIGHT, work)
    }

    /// The next number and item of an `enumerate`.
    #[inline(always)]
    pub(super) fn resume_enumerate(&mut self, iterator: Value) -> Result<Option<[Value; 2]>> {
        let Some(item) = self.nested(|m| m.step_inner(iterator, 0))? else {
            return Ok(None);
        };
        let Kind::Enumerate(next @ Some(_)) = &mut self.iter_mut(iterator).kind else {
            return self.int_overflow();
        };
        let number = next.unwrap_or_default();
        *next = number.checked_add(1);
        Ok(Some([Value::int(number), item]))
    }

    /// The next item of a `map` over one iterable.
    #[inline(never)]
    fn resume_map(&mut self, iterator: Value, function: Value) -> Result<Option<Value>> {
        self.calling(|m| {
            m.pay_items(1)?;
            m.step_inner(iterator, 0)?.map(|item| m.call(function, &[item])).transpose()
        })
    }

    fn step_together(
        &mut self,
        iterator: Value,
        function: Value,
        strict: bool,
    ) -> Result<Option<Value>> {
        let count = self.heap().iter(iterator).cursors.len();
        self.pay_items(count)?;
        let start = self.stack.len();
        for which in 0..count {
            let Some(item) = self.step_inner(iterator, which)? else {
                self.stack.truncate(start);
                return if strict { self.check_lengths(iterator, which, count) } else { Ok(None) };
            };
            self.stack.push(item);
        }
        match count {
            0 => Ok(None),
            _ if function.is_unset() => self.tuple_from_stack(start).map(Some),
            _ => self.call_on_stack(function, start).map(Some),
        }
    }

    #[cold]
    fn check_lengths(
        &mut self,
        iterator: Value,
        ended: usize,
        count: usize,
    ) -> Result<Option<Value>> {
        for which in 1..count {
            if ended > 0 || self.step_inner(iterator, which)?.is_some() {
                return fail!(
                    self,
                    ValueError,
                    "with strict=True, the arguments must have the same length"
                );
            }
        }
        Ok(None)
    }
}
