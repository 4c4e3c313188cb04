//! How the items of an iterable reach the target of a `for`, in a loop or a comprehension.
//!
//! The commonest pairings of cursor and target get a loop of their own, with nothing to dispatch.

use super::Lowering;
use super::target::Target;
use crate::heap::{Cursor, InRow};
use crate::ir;
use crate::ops::Zipped;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// What goes round.
pub(super) trait Rounds {
    type Out;

    /// Makes a round each time that `another` says that one has begun.
    fn run(
        self,
        m: &mut Machine,
        another: impl FnMut(&mut Machine) -> Result<bool>,
    ) -> Result<Self::Out>;
}

pub(super) struct Feed {
    pub target: Target,
    /// Of each round.
    pub price: u64,
    /// Nothing else can reach the iterator, so the loop may step copies of its cursors.
    owns_iterator: bool,
}

/// Goes round with a `step` that gives an item, and an `assign` that takes one.
macro_rules! go {
    ($feed:ident, $rounds:ident, |$m:ident| $step:expr, |$item:pat_param| $assign:expr) => {
        $rounds.run(
            $m,
            #[inline(always)]
            |$m| {
                let Some($item) = $step else { return Ok(false) };
                $m.pay($feed.price)?;
                $assign;
                Ok(true)
            },
        )
    };
}

// The loops are in several functions, so that each has the processor's registers to itself.
impl Feed {
    /// It roots the cursor's source.
    #[inline(always)]
    pub fn run<R: Rounds>(&self, m: &mut Machine, cursor: &Cursor, rounds: R) -> Result<R::Out> {
        match (&self.target, cursor) {
            (&Target::Plain(register), &Cursor::Range(mut counter)) => {
                go!(self, rounds, |m| counter.step(), |item| register.set(m, item))
            }
            (_, Cursor::Row(items)) if m.seq(items.row).is_empty() => rounds.run(m, |_| Ok(false)),
            (_, Cursor::Row(InRow { row, at })) => self.run_row(m, row.fieldwise(), *at, rounds),
            _ => self.run_other(m, cursor, rounds),
        }
    }

    #[inline(never)]
    fn run_row<R: Rounds>(
        &self,
        m: &mut Machine,
        row: Value,
        at: usize,
        rounds: R,
    ) -> Result<R::Out> {
        let (mut items, target) = (InRow { row, at }, &self.target);
        let height = m.stack.len();
        m.stack.push(row);
        let ending = match *target {
            Target::Plain(register) => {
                go!(self, rounds, |m| items.step(m.heap()), |item| register.set(m, item))
            }
            Target::Two([first, second], _) => {
                go!(self, rounds, |m| items.step(m.heap()), |item| match m.two_items(item) {
                    Some([a, b]) => {
                        first.set(m, a);
                        second.set(m, b);
                    }
                    None => target.assign_other(m, item)?,
                })
            }
            _ => go!(self, rounds, |m| items.step(m.heap()), |item| target.assign(m, item)?),
        }?;
        m.stack.truncate(height);
        Ok(ending)
    }

    #[inline(never)]
    fn run_other<R: Rounds>(&self, m: &mut Machine, cursor: &Cursor, rounds: R) -> Result<R::Out> {
        let (height, target) = (m.stack.len(), &self.target);
        m.root(cursor.source());
        let is_pairs = target.takes_two() && m.yields_pairs(cursor);
        let ending = match (
            target,
            is_pairs.then(|| self.owns_iterator.then(|| m.zipped(cursor)).flatten()),
        ) {
            (_, Some(Some(zipped))) => self.run_zipped(m, zipped, rounds),
            (_, Some(None)) => {
                let mut cursor = *cursor;
                go!(self, rounds, |m| m.step_pair(&mut cursor)?, |[a, b]| target
                    .assign_two(m, a, b)?)
            }
            (&Target::Plain(register), _)
                if matches!(
                    cursor,
                    Cursor::Table { view: Value { tag: Tag::Set | Tag::Dict, .. }, .. }
                ) =>
            {
                let mut cursor = *cursor;
                go!(self, rounds, |m| m.step_table(&mut cursor)?, |[key, _]| register.set(m, key))
            }
            _ => {
                let mut cursor = if self.owns_iterator { m.plain_cursor(*cursor) } else { *cursor };
                go!(self, rounds, |m| m.step(&mut cursor)?, |item| target.assign(m, item)?)
            }
        }?;
        m.stack.truncate(height);
        Ok(ending)
    }

    #[inline(never)]
    fn run_zipped<R: Rounds>(&self, m: &mut Machine, zipped: Zipped, rounds: R) -> Result<R::Out> {
        let (price, target) = (zipped.price, &self.target);
        match zipped.cursors {
            [Cursor::Range(mut counter), Cursor::Row(mut row)] => go!(
                self,
                rounds,
                |m| m
                    .pay(price)
                    .map(|()| counter.step().and_then(|a| Some((a, row.step(m.heap())?))))?,
                |(a, b)| target.assign_two(m, a, b)?
            ),
            [Cursor::Row(mut first), Cursor::Row(mut row)] => go!(
                self,
                rounds,
                |m| m
                    .pay(price)
                    .map(|()| first.step(m.heap()).and_then(|a| Some((a, row.step(m.heap())?))))?,
                |(a, b)| target.assign_two(m, a, b)?
            ),
            _ => {
                let mut zipped = zipped;
                go!(self, rounds, |m| zipped.step(m)?, |[a, b]| target.assign_two(m, a, b)?)
            }
        }
    }
}

impl Lowering<'_> {
    pub(super) fn feed(&mut self, ir::Feed { target, owns_iterator }: ir::Feed) -> Feed {
        Feed { price: target.price, target: self.target(target.inner), owns_iterator }
    }
}
