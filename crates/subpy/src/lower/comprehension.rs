//! Comprehensions, which run in the frame around them, and generator expressions.

use std::rc::Rc;

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Comprehension, Expr, Output, Params};

use super::function::Added;
use super::loops::Iterable;
use super::node::{At, Eval, Flow, Node, Operand, both};
use super::target::Target;
use super::variable::Frame;
use super::{Code, Lowering};
use crate::ops::{Cursor, Generator, Iter, Kind};
use crate::price::{GENERATOR_NAMES, LOOP, OBJECT, RESUME};
use crate::resolve::{ScopeId, ScopeKind};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

/// One `for` with its `if`s.
pub(super) struct Clause {
    /// With its price. The first clause has none here: it belongs to the scope around.
    iterable: Option<(Iterable, u64)>,
    price: u64,
    target: Target,
    conditions: Box<[(Node<bool>, u64)]>,
}

impl Clause {
    fn open(&self, m: &mut Machine) -> Result<Cursor> {
        let (iterable, price) = self.iterable.as_ref().expect("only the first clause has none");
        m.pay(*price)?;
        iterable.open(m)
    }

    /// Binds `item`, and tells whether it passes the conditions.
    #[inline(always)]
    fn admits(&self, m: &mut Machine, item: Value) -> Result<bool> {
        m.pay(self.price)?;
        self.target.assign(m, item)?;
        for (test, price) in &self.conditions {
            m.pay(*price)?;
            if !test(m)? {
                return Ok(false);
            }
        }
        Ok(true)
    }
}

/// Calls `emit` for each combination that the clauses admit.
fn run(
    m: &mut Machine,
    clauses: &[Clause],
    mut cursor: Cursor,
    emit: &impl Fn(&mut Machine) -> Result<()>,
) -> Result<()> {
    let (clause, inner) = clauses.split_first().expect("a comprehension has a clause");
    m.scoped(
        #[inline(always)]
        |m| {
            m.root(cursor.source());
            loop {
                m.safe_point()?;
                let Some(item) = m.step(&mut cursor)? else { return Ok(()) };
                match (clause.admits(m, item)?, inner.first()) {
                    (false, _) => {}
                    (true, None) => emit(m)?,
                    (true, Some(next)) => {
                        let cursor = next.open(m)?;
                        run(m, inner, cursor, emit)?;
                    }
                }
            }
        },
    )
}

/// The variables of a comprehension: their slots, and whether each needs a cell.
struct Variables(Box<[(usize, bool)]>);

impl Variables {
    /// Each run has variables of its own.
    #[inline]
    fn renew(&self, m: &mut Machine) -> Result<()> {
        for &(slot, is_cell) in &self.0 {
            let fresh = if is_cell { m.new_cell(Value::UNSET)? } else { Value::UNSET };
            m.stack[m.base + slot] = fresh;
        }
        Ok(())
    }

    #[inline]
    fn forget(&self, m: &mut Machine) {
        self.0.iter().for_each(|&(slot, _)| m.stack[m.base + slot] = Value::UNSET);
    }
}

impl Lowering<'_> {
    pub(super) fn comprehension(
        &mut self,
        Comprehension { output, clauses }: &Comprehension,
        span: Span,
    ) -> Operand {
        let scope = self.scopes.opened_at(span);
        self.price +=
            OBJECT + self.scopes.scopes[scope].variables.len() as u64 / crate::price::VARIABLES;
        let first = self.iterable(&clauses[0].iter);
        self.nested(2 * clauses.len(), |this| match output {
            Output::Generator(item) => this.generator(scope, first, clauses, item, span),
            Output::List(item) => this.collecting(Tag::List, scope, first, clauses, span, |this| {
                let item = this.expr(item);
                move |m: &mut Machine, list| item.eval(m).and_then(|item| m.push(list, item))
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

    fn clauses(&mut self, clauses: &[ast::Clause]) -> Vec<Clause> {
        let lower = |(at, clause): (usize, &ast::Clause)| {
            let iterable = (at > 0).then(|| self.priced(|this| this.iterable(&clause.iter)));
            let (target, price) = self.priced(|this| this.target(&clause.target));
            let conditions =
                clause.conditions.iter().map(|test| self.priced(|this| this.condition(test)));
            Clause {
                iterable,
                price: price + LOOP,
                target,
                conditions: conditions.map(|(test, price)| (test, price + LOOP)).collect(),
            }
        };
        clauses.iter().enumerate().map(lower).collect()
    }

    fn variables(&mut self, scope: ScopeId) -> Variables {
        let scopes = self.scopes;
        Variables(
            scopes.scopes[scope]
                .variables
                .iter()
                .map(|&id| (self.local(id), scopes.variables[id].captured))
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
        let price = price + crate::price::ITEM;
        Operand::node(move |m: &mut Machine| {
            let cursor = first.open(m)?;
            variables.renew(m)?;
            let made = if tag == Tag::List { m.list(&[])? } else { m.new_table(tag)? };
            let fuel = m.fuel_left();
            let result = m.holding([made], |m| {
                run(m, &clauses, cursor, &|m| m.pay(price).and_then(|()| add(m, made)))
            });
            m.leave_loop(fuel, span);
            result.at(m, &span)?;
            variables.forget(m);
            Ok(made)
        })
    }

    fn generator(
        &mut self,
        scope: ScopeId,
        first: Iterable,
        clauses: &[ast::Clause],
        item: &Expr,
        span: Span,
    ) -> Operand {
        const NAME: &str = "<genexpr>";
        let (names_before, count) = (self.names, clauses.len() as u32);
        let lower = |this: &mut Self| {
            let clauses = this.clauses(clauses);
            (this.returning(item), clauses)
        };
        // One that is used up on the spot shares the frame around it, and so needs no cells.
        let (Added { id, captured }, shared) =
            if self.scopes.scopes[scope].kind == ScopeKind::Inline {
                let (variables, mentioned) = (self.variables(scope), self.frame.mentions.len());
                let (body, clauses) = lower(self);
                let mut frame = Frame::new(scope);
                (frame.mentions, frame.deepest) =
                    (self.frame.mentions.split_off(mentioned), self.frame.deepest);
                let code = self.bare_code(NAME, span, body, clauses, frame);
                (Added { id: self.add_code(code), captured: Box::default() }, Some(variables))
            } else {
                (self.code(NAME, span, scope, &Params::default(), lower), None)
            };
        let bulk = (self.names - names_before) / GENERATOR_NAMES;
        self.price += bulk + u64::from(count);
        let code =
            std::sync::Arc::get_mut(&mut self.earlier.codes[id as usize]).expect("the code is new");
        code.price = RESUME + bulk;
        Operand::node(move |m: &mut Machine| {
            let cursor = first.open(m)?;
            let frame = match &shared {
                Some(variables) => variables.renew(m).map(|()| Value::count(m.base))?,
                None => m.generator_frame(id, &captured)?,
            };
            m.new_iterator(
                Type::Generator,
                Iter::new(
                    Kind::Generator(Generator { code: id, frame, clauses: count, running: false }),
                    cursor,
                ),
            )
        })
    }
}

impl Machine {
    fn generator_frame(&mut self, id: u32, captured: &[usize]) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let code = &codes[id as usize];
        let frame = self.build(Tag::List, code.size as u64, |m, slots| {
            slots.resize(code.size, Value::UNSET);
            code.captures
                .iter()
                .zip(captured)
                .for_each(|(&slot, &outer)| slots[slot] = m.stack[m.base + outer]);
        })?;
        for &slot in &code.cells {
            self.seq_mut(frame)[slot] = self.new_cell(Value::UNSET)?;
        }
        Ok(frame)
    }

    /// The next item of a rooted generator. After an error it is finished.
    pub(crate) fn resume_generator(
        &mut self,
        iterator: Value,
        generator: Generator,
    ) -> Result<Option<Value>> {
        if generator.running {
            return fail!(self, ValueError, "generator already executing");
        }
        let codes = Rc::clone(&self.codes);
        let code = &*codes[generator.code as usize];
        self.pay(code.price)?;
        self.descend(code.weight)?;
        let (caller, top, has_own_frame) = (self.base, self.stack.len(), generator.frame.in_heap());
        if has_own_frame {
            self.stack.extend_from_slice(&self.heap.seqs[generator.frame.handle()]);
        }
        self.base = if has_own_frame { top } else { generator.frame.bits as usize };
        self.iter_mut(iterator).kind = Kind::Generator(Generator { running: true, ..generator });
        let item = self.advance(iterator, code);
        self.iter_mut(iterator).kind = Kind::Generator(generator);
        if item.is_err() {
            self.iter_mut(iterator).cursors.clear();
            return Err(self.unwind(code, caller));
        }
        if has_own_frame {
            self.heap.seqs[generator.frame.handle()].copy_from_slice(&self.stack[top..]);
            self.stack.truncate(top);
        }
        self.base = caller;
        self.weight -= code.weight;
        item
    }

    #[inline(always)]
    fn advance(&mut self, iterator: Value, code: &Code) -> Result<Option<Value>> {
        while let Some(level) = self.iter_mut(iterator).cursors.len().checked_sub(1) {
            match self.step_inner(iterator, level)? {
                None => drop(self.iter_mut(iterator).cursors.pop()),
                Some(item) if !code.clauses[level].admits(self, item)? => {}
                Some(_) => match code.clauses.get(level + 1) {
                    Some(next) => {
                        let cursor = next.open(self)?;
                        self.iter_mut(iterator).cursors.push(cursor);
                    }
                    None => {
                        return code.body.run(self).map(|flow| {
                            if let Flow::Return(item) = flow { Some(item) } else { None }
                        });
                    }
                },
            }
            self.safe_point()?;
        }
        Ok(None)
    }
}
