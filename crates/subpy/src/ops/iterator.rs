//! Iterator objects: `iter`, `enumerate`, `zip`, `map`, `filter` and generators.

use smallvec::SmallVec;

use super::Cursor;

use crate::machine::LEAST_WEIGHT;
use crate::price::{CAUGHT_STOP, CURSOR_SIZE, ITERATOR_SIZE, RESUME};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Raised, Result, fail};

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
    /// `iter(function, sentinel)`; the function is unset once the sentinel has come.
    Until {
        function: Value,
        sentinel: Value,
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
    pub running: bool,
}

impl Iter {
    #[inline(always)]
    pub fn new(kind: Kind, cursor: Cursor) -> Iter {
        Iter { kind, cursors: SmallVec::from_buf_and_len([cursor, Cursor::Done], 1) }
    }

    pub fn size(&self) -> u64 {
        let cursors = match self.kind {
            Kind::Generator(generator) => generator.clauses.into(),
            Kind::Together { .. } => self.cursors.len() as u64,
            _ => 0,
        };
        ITERATOR_SIZE + cursors * CURSOR_SIZE
    }

    pub fn holds(&self, mut visit: impl FnMut(Value)) {
        self.cursors.iter().for_each(|cursor| visit(cursor.source()));
        match self.kind {
            Kind::Plain | Kind::Enumerate(_) => {}
            Kind::Together { function: held, .. }
            | Kind::Filter(held)
            | Kind::Generator(Generator { frame: held, .. }) => visit(held),
            Kind::Until { function, sentinel } => [function, sentinel].into_iter().for_each(visit),
        }
    }
}

impl Machine {
    #[inline(always)]
    pub(crate) fn iter_mut(&mut self, iterator: Value) -> &mut Iter {
        &mut self.heap.iters[iterator.handle()]
    }

    /// Steps one of an iterator's cursors.
    #[inline(always)]
    pub(crate) fn step_inner(&mut self, iterator: Value, which: usize) -> Result<Option<Value>> {
        match self.heap.iters[iterator.handle()].cursors[which]
            .step_simple(&self.heap.seqs, &self.heap.strs)
        {
            Some(item) => Ok(item),
            None => self.step_inner_copy(iterator, which),
        }
    }

    #[inline(never)]
    fn step_inner_copy(&mut self, iterator: Value, which: usize) -> Result<Option<Value>> {
        let mut cursor = self.iter_mut(iterator).cursors[which];
        let item = self.step(&mut cursor)?;
        self.iter_mut(iterator).cursors[which] = cursor;
        Ok(item)
    }

    /// A copy of the cursor of an iterator that only steps it, as `reversed` does; or else
    /// `cursor`.
    #[inline]
    pub(crate) fn plain_cursor(&self, cursor: Cursor) -> Cursor {
        let Cursor::Shared(iterator) = cursor else { return cursor };
        match &self.heap.iters[iterator.handle()] {
            Iter { kind: Kind::Plain, cursors } => cursors[0],
            _ => cursor,
        }
    }

    /// The next item of a rooted iterator.
    #[inline(never)]
    pub(super) fn resume(&mut self, iterator: Value) -> Result<Option<Value>> {
        let Iter { kind, cursors } = &self.heap.iters[iterator.handle()];
        match *kind {
            Kind::Plain => self.step_inner(iterator, 0),
            Kind::Generator(_) => self.resume_generator(iterator),
            Kind::Enumerate(_) => match self.resume_pair(iterator)? {
                Some(pair) => self.tuple(&pair).map(Some),
                None => Ok(None),
            },
            Kind::Together { function, .. } if !function.is_unset() && cursors.len() == 1 => {
                self.resume_map(iterator, function)
            }
            Kind::Together { function, strict } => {
                self.calling(|m| m.step_together(iterator, function, strict))
            }
            Kind::Filter(test) => self.calling(|m| {
                while let Some(item) = m.step_inner(iterator, 0)? {
                    let verdict = if test.is_none() {
                        item
                    } else {
                        m.holding([item], |m| m.call(test, &[item]))?
                    };
                    if m.truth(verdict) {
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
                    && !self.same(item, sentinel, 0)?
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
        let (height, text, weight) = (self.stack.len(), self.buffer.len(), self.weight);
        self.nested(step).or_else(|_| self.catch_stop(height, text, weight))
    }

    #[cold]
    fn catch_stop(&mut self, height: usize, text: usize, weight: u32) -> Result<Option<Value>> {
        if self.error.get_mut().take_if(|error| error.kind == ErrorKind::StopIteration).is_none() {
            return Err(Raised(()));
        }
        self.stack.truncate(height);
        self.buffer.truncate(text);
        self.weight = weight;
        self.pay(CAUGHT_STOP).map(|()| None)
    }

    /// Python does not let a `StopIteration` out of a generator, where it would pass for the end.
    #[cold]
    pub(crate) fn leave_generator(&mut self) {
        if let Some(error) = self.error.get_mut()
            && error.kind == ErrorKind::StopIteration
        {
            error.kind = ErrorKind::RuntimeError;
            error.message = "generator raised StopIteration".into();
        }
    }

    #[inline(always)]
    pub(super) fn nested<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        self.pay(RESUME)?;
        self.descend(LEAST_WEIGHT)?;
        let result = work(self);
        self.weight -= LEAST_WEIGHT;
        result
    }

    /// The next number and item of an `enumerate`.
    #[inline(always)]
    pub(super) fn resume_pair(&mut self, iterator: Value) -> Result<Option<[Value; 2]>> {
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
        let count = self.iter_mut(iterator).cursors.len();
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
}
