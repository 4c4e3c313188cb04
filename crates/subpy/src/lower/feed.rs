//! How the items of an iterable reach the target of a `for`, in a loop or a comprehension.
//!
//! The commonest pairings of cursor and target get a loop of their own, with nothing to dispatch.

use super::Lowering;
use super::target::Target;
use crate::heap::Cursor;
use crate::ir;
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

impl Feed {
    /// It roots the cursor's source.
    #[inline(always)]
    pub fn run<R: Rounds>(&self, m: &mut Machine, cursor: Cursor, rounds: R) -> Result<R::Out> {
        let (height, target) = (m.stack.len(), &self.target);
        m.root(cursor.source());
        // Each arm's `step` gives an item, and its `assign` takes one.
        macro_rules! go {
            (|$m:ident| $step:expr, |$item:pat_param| $assign:expr) => {
                rounds.run(
                    m,
                    #[inline(always)]
                    |$m| {
                        let Some($item) = $step else { return Ok(false) };
                        $m.pay(self.price)?;
                        $assign;
                        Ok(true)
                    },
                )
            };
        }
        let ending = match (target, cursor) {
            (&Target::Plain(register), Cursor::Range(mut counter)) => {
                go!(|m| counter.step(), |item| register.set(m, item))
            }
            (&Target::Plain(register), Cursor::Row(mut row)) => {
                go!(|m| row.step(m.heap()), |item| register.set(m, item))
            }
            (
                &Target::Plain(register),
                mut cursor @ Cursor::Table { view: Value { tag: Tag::Set | Tag::Dict, .. }, .. },
            ) => {
                go!(|m| m.step_table(&mut cursor)?, |[key, _]| register.set(m, key))
            }
            (&Target::Two([first, second], _), Cursor::Row(mut row)) => {
                go!(|m| row.step(m.heap()), |item| match m.two_items(item) {
                    Some([a, b]) =>
                        [(first, a), (second, b)].into_iter().for_each(|(to, it)| to.set(m, it)),
                    None => target.assign_other(m, item)?,
                })
            }
            (_, Cursor::Row(mut row)) => {
                go!(|m| row.step(m.heap()), |item| target.assign(m, item)?)
            }
            (_, mut cursor) if !(target.takes_two() && m.yields_pairs(&cursor)) => {
                if self.owns_iterator {
                    cursor = m.plain_cursor(cursor);
                }
                go!(|m| m.step(&mut cursor)?, |item| target.assign(m, item)?)
            }
            (_, mut cursor) => match self.owns_iterator.then(|| m.zipped(&cursor)).flatten() {
                Some(mut zipped) => {
                    go!(|m| zipped.step(m)?, |[a, b]| target.assign_two(m, a, b)?)
                }
                None => go!(|m| m.step_pair(&mut cursor)?, |[a, b]| target.assign_two(m, a, b)?),
            },
        }?;
        m.stack.truncate(height);
        Ok(ending)
    }
}

impl Lowering<'_> {
    pub(super) fn feed(&mut self, ir::Feed { target, owns_iterator }: ir::Feed) -> Feed {
        Feed { price: target.price, target: self.target(target.inner), owns_iterator }
    }
}
