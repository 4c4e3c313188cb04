//! Comprehensions, which run in the frame around them, and generator expressions.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Comprehension, Output};

use super::Lowering;
use super::feed::{Feed, Rounds};
use super::loops::Iterable;
use super::node::{At, Eval, Node, Operand, both};

use crate::ops::Cursor;
use crate::price::{ITEM, LOOP, OBJECT, VARIABLES};
use crate::registers::Address;
use crate::resolve::ScopeId;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// One `for` with its `if`s.
pub(super) struct Clause {
    /// With its price. The first clause has none here: it belongs to the scope around.
    iterable: Option<(Iterable, u64)>,
    pub feed: Feed,
    conditions: Box<[(Node<bool>, u64)]>,
}

impl Clause {
    #[inline(never)]
    pub fn open(&self, m: &mut Machine) -> Result<Cursor> {
        let (iterable, price) = self.iterable.as_ref().expect("only the first clause has none");
        m.pay(*price)?;
        iterable.open(m)
    }

    /// Whether the item that was just bound passes the conditions.
    #[inline(always)]
    pub fn admits(&self, m: &mut Machine) -> Result<bool> {
        for (test, price) in &self.conditions {
            m.pay(*price)?;
            if !test(m)? {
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
    cursor: Cursor,
    mut emit: impl FnMut(&mut Machine) -> Result<bool>,
) -> Result<bool> {
    run_level(m, clauses, &cursor, &mut emit)
}

fn run_level(
    m: &mut Machine,
    clauses: &[Clause],
    cursor: &Cursor,
    emit: &mut impl FnMut(&mut Machine) -> Result<bool>,
) -> Result<bool> {
    let (clause, inner) = clauses.split_first().expect("a comprehension has a clause");
    clause.feed.run(m, *cursor, Level { clause, inner, emit })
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
                    next.open(m).and_then(|cursor| run_level(m, self.inner, &cursor, self.emit))?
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
        Comprehension { output, clauses }: &Comprehension,
        span: Span,
    ) -> Operand {
        let scope = self.scopes.opened_at(span);
        self.price += OBJECT + self.scopes.scopes[scope].variables.len() as u64 / VARIABLES;
        self.safe_points += 1;
        let first = self.iterable(&clauses[0].iter);
        self.nested(2 * clauses.len(), |this| match output {
            Output::Generator(item) => this.generator(scope, first, clauses, item, span),
            Output::List(item) => this.collecting(Tag::List, scope, first, clauses, span, |this| {
                let item = this.expr(item);
                adder(
                    #[inline(always)]
                    move |m, list| {
                        let item = item.eval(m)?;
                        m.push(list, item)
                    },
                )
            }),
            Output::Set(item) => this.collecting(Tag::Set, scope, first, clauses, span, |this| {
                let item = this.expr(item);
                move |m: &mut Machine, set| {
                    item.eval(m).and_then(|item| m.insert(set, item, Value::NONE))
                }
            }),
            Output::Dict(key, value) => {
                this.collecting(Tag::Dict, scope, first, clauses, span, |this| {
                    let (key, value) = (this.expr(key), this.expr(value));
                    move |m: &mut Machine, dict| {
                        both(m, &key, &value).and_then(|(key, value)| m.insert(dict, key, value))
                    }
                })
            }
        })
    }

    pub(super) fn clauses(&mut self, clauses: &[ast::Clause]) -> Vec<Clause> {
        let lower = |(at, clause): (usize, &ast::Clause)| {
            let iterable = (at > 0).then(|| self.priced(|this| this.iterable(&clause.iter)));
            let feed = self.feed(&clause.target, &clause.iter);
            let conditions =
                clause.conditions.iter().map(|test| self.priced(|this| this.condition(test)));
            Clause {
                iterable,
                feed,
                conditions: conditions.map(|(test, price)| (test, price + LOOP)).collect(),
            }
        };
        clauses.iter().enumerate().map(lower).collect()
    }

    pub(super) fn variables(&mut self, scope: ScopeId) -> Variables {
        let scopes = self.scopes;
        Variables(
            scopes.scopes[scope]
                .variables
                .iter()
                .map(|&id| (self.address(id), scopes.variables[id].needs_cell()))
                .collect(),
        )
    }

    fn collecting<Add: Fn(&mut Machine, Value) -> Result<()> + Send + Sync + 'static>(
        &mut self,
        tag: Tag,
        scope: ScopeId,
        first: Iterable,
        clauses: &[ast::Clause],
        span: Span,
        add: impl FnOnce(&mut Self) -> Add,
    ) -> Operand {
        let (variables, clauses) = (self.variables(scope), self.clauses(clauses));
        let (add, price) = self.priced(add);
        let price = price + ITEM;
        Operand::node(move |m: &mut Machine| {
            let cursor = first.open(m)?;
            variables.renew(m)?;
            let made = if tag == Tag::List { m.list(&[])? } else { m.new_table(tag)? };
            let fuel = m.fuel_left();
            let result = m.holding([made], |m| {
                run(
                    m,
                    &clauses,
                    cursor,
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

/// Lets a closure with an attribute be the value of a block.
fn adder<F: Fn(&mut Machine, Value) -> Result<()>>(add: F) -> F {
    add
}
