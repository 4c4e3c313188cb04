//! Comprehensions, and the clauses that generator expressions have too.

use subpy_syntax::Span;

use super::Lowering;
use super::feed::{Feed, Rounds};
use super::loops::Iterable;
use super::node::{Eval, Operand, both};
use crate::heap::Cursor;
use crate::ir::{self, Output, Priced};
use crate::runtime::{Address, At, Node};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// The most items that a new list has room for before they are paid for.
const MOST_ROOM: usize = 32;

/// One `for` with its `if`s.
pub(super) struct Clause {
    /// The first clause has none here.
    iterable: Option<Priced<Iterable>>,
    pub feed: Feed,
    conditions: Box<[Priced<Node<bool>>]>,
}

impl Clause {
    #[inline(never)]
    pub fn open(&self, m: &mut Machine, cursor: &mut Cursor) -> Result<()> {
        let iterable = self.iterable.as_ref().expect("only the first clause has none");
        m.pay(iterable.price)?;
        iterable.inner.open(m, cursor)
    }

    /// Whether the item that was just bound passes the conditions.
    #[inline(always)]
    pub fn admits(&self, m: &mut Machine) -> Result<bool> {
        for test in &self.conditions {
            if !test.holds(m)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Calls `emit` for each combination that the clauses admit, and stops if it gives `false`.
#[inline(always)]
pub(super) fn run(
    m: &mut Machine,
    clauses: &[Clause],
    cursor: &Cursor,
    mut emit: impl FnMut(&mut Machine) -> Result<bool>,
) -> Result<bool> {
    run_level(m, clauses, cursor, &mut emit)
}

fn run_level(
    m: &mut Machine,
    clauses: &[Clause],
    cursor: &Cursor,
    emit: &mut impl FnMut(&mut Machine) -> Result<bool>,
) -> Result<bool> {
    let (clause, inner) = clauses.split_first().expect("a comprehension has a clause");
    clause.feed.run(m, cursor, Level { clause, inner, emit })
}

/// One clause of a comprehension under way.
struct Level<'a, E> {
    clause: &'a Clause,
    inner: &'a [Clause],
    emit: &'a mut E,
}

impl<E: FnMut(&mut Machine) -> Result<bool>> Rounds for Level<'_, E> {
    type Out = bool;

    #[inline(always)]
    fn run(
        self,
        m: &mut Machine,
        mut another: impl FnMut(&mut Machine) -> Result<bool>,
    ) -> Result<bool> {
        loop {
            m.safe_point()?;
            if !another(m)? {
                return Ok(true);
            }
            let goes_on = match (self.clause.admits(m)?, self.inner.first()) {
                (false, _) => true,
                (true, None) => (self.emit)(m)?,
                (true, Some(next)) => {
                    let mut cursor = Cursor::Done;
                    next.open(m, &mut cursor)?;
                    run_level(m, self.inner, &cursor, self.emit)?
                }
            };
            if !goes_on {
                return Ok(false);
            }
        }
    }
}

/// The variables of a comprehension: their addresses, and whether each needs a cell.
pub(super) struct Variables(Box<[(Address, bool)]>);

impl Variables {
    /// Each run has variables of its own.
    #[inline(always)]
    pub fn renew(&self, m: &mut Machine) -> Result<()> {
        for &(address, is_cell) in &self.0 {
            let fresh = if is_cell { m.new_cell(Value::UNSET)? } else { Value::UNSET };
            address.set(m, fresh);
        }
        Ok(())
    }

    #[inline]
    pub fn forget(&self, m: &mut Machine) {
        self.0.iter().for_each(|&(address, _)| address.set(m, Value::UNSET));
    }
}

impl Lowering<'_> {
    pub(super) fn comprehension(
        &mut self,
        comprehension: ir::Comprehension,
        span: Span,
    ) -> Operand {
        let ir::Comprehension { first, variables, clauses, output } = comprehension;
        let (first, variables) = (self.iterable(first), self.variables(&variables));
        let head =
            Head { first, variables, clauses: self.clauses(clauses), price: output.price, span };
        match output.inner {
            Output::List(item) => {
                let item = self.expr(item);
                head.collecting(
                    Tag::List,
                    #[inline(always)]
                    move |m, list| {
                        let item = item.eval(m)?;
                        m.push(list, item)
                    },
                )
            }
            Output::Set(item) => {
                let item = self.expr(item);
                head.collecting(Tag::Set, move |m, set| {
                    item.eval(m).and_then(|item| m.insert(set, item, Value::NONE))
                })
            }
            Output::Dict(key, value) => {
                let (key, value) = (self.expr(key), self.expr(value));
                head.collecting(Tag::Dict, move |m, dict| {
                    both(m, &key, &value).and_then(|(key, value)| m.insert(dict, key, value))
                })
            }
        }
    }

    pub(super) fn clauses(&mut self, clauses: Vec<ir::Clause>) -> Box<[Clause]> {
        let lower = |ir::Clause { iterable, feed, conditions }| Clause {
            iterable: iterable.map(|iterable| iterable.map(|iterable| self.iterable(iterable))),
            feed: self.feed(feed),
            conditions: conditions.into_iter().map(|test| self.priced_condition(test)).collect(),
        };
        clauses.into_iter().map(lower).collect()
    }

    pub(super) fn variables(&self, variables: &[ir::Variable]) -> Variables {
        Variables(
            variables
                .iter()
                .map(|variable| (self.slot(variable).address, variable.is_cell))
                .collect(),
        )
    }
}

/// As far as that is quick to tell.
#[inline(always)]
fn items_ahead(m: &Machine, cursor: &Cursor) -> usize {
    match cursor {
        Cursor::Range(counter) => counter.left as usize,
        Cursor::Row(place) => m.seq(place.row).len(),
        _ => 0,
    }
}

/// All of a comprehension but what it adds in each round.
struct Head {
    first: Iterable,
    variables: Variables,
    clauses: Box<[Clause]>,
    /// Of adding.
    price: u64,
    span: Span,
}

impl Head {
    fn collecting(
        self,
        tag: Tag,
        add: impl Fn(&mut Machine, Value) -> Result<()> + Send + Sync + 'static,
    ) -> Operand {
        let Head { first, variables, clauses, price, span } = self;
        let is_one_each = clauses.iter().all(|clause| clause.conditions.is_empty());
        Operand::node(move |m: &mut Machine| {
            let mut cursor = Cursor::Done;
            first.open(m, &mut cursor)?;
            variables.renew(m)?;
            let room = if is_one_each { items_ahead(m, &cursor).min(MOST_ROOM) } else { 0 };
            let made = if tag == Tag::List { m.list_with_room(room)? } else { m.new_table(tag)? };
            let fuel = m.fuel_left();
            let result = m.holding([made], |m| {
                run(
                    m,
                    &clauses,
                    &cursor,
                    #[inline(always)]
                    |m| m.pay(price).and_then(|()| add(m, made)).map(|()| true),
                )
            });
            m.leave_loop(fuel, span);
            result.at(m, &span)?;
            variables.forget(m);
            Ok(made)
        })
    }
}
