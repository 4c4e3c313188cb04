//! Generator expressions.

use std::rc::Rc;

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Expr, Params};

use super::block::Block;
use super::comprehension::run;
use super::function::Added;
use super::loops::Iterable;
use super::node::{At, Eval, Operand};
use super::variable::Frame;
use super::{Code, Lowering};
use crate::ops::{Generator, Iter, Kind};
use crate::price::{GENERATOR, GENERATOR_NAMES, ITEM, RESUME};
use crate::registers::Address;
use crate::resolve::{ScopeId, ScopeKind};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

impl Lowering<'_> {
    pub(super) fn generator(
        &mut self,
        scope: ScopeId,
        first: Iterable,
        clauses: &[ast::Clause],
        item: &Expr,
        span: Span,
    ) -> Operand {
        const NAME: &str = "<genexpr>";
        let (names_before, count) = (self.names, clauses.len() as u32);
        let mut yielded = None;
        let mut lower = |this: &mut Self| {
            let clauses = this.clauses(clauses);
            let (value, price) = this.priced(|this| this.expr(item));
            yielded = Some(Item { value, price, span: item.span });
            (Block::default(), clauses)
        };
        // One that is used up on the spot shares the frame around it, and so needs no cells.
        let (Added { id, captured }, shared) =
            if self.scopes.scopes[scope].kind == ScopeKind::Inline {
                let (variables, mentioned) = (self.variables(scope), self.frame.mentions.len());
                let (body, clauses) = lower(self);
                let mut frame = Frame::new(scope, self.frame.window);
                (frame.mentions, frame.deepest) =
                    (self.frame.mentions.split_off(mentioned), self.frame.deepest);
                let code = self.bare_code(NAME, span, body, clauses, frame);
                (Added { id: self.add_code(code), captured: Box::default() }, Some(variables))
            } else {
                (self.code(NAME, span, scope, &Params::default(), lower), None)
            };
        let bulk = (self.names - names_before) / GENERATOR_NAMES;
        self.price += bulk + (1 + u64::from(count)) * GENERATOR;
        let code =
            std::sync::Arc::get_mut(&mut self.earlier.codes[id as usize]).expect("the code is new");
        (code.price, code.item) = (RESUME + bulk, yielded);
        Operand::node(move |m: &mut Machine| {
            let cursor = first.open(m)?;
            let frame = match &shared {
                Some(variables) => variables.renew(m).map(|()| Value::NONE)?,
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
    fn generator_frame(&mut self, id: u32, captured: &[Address]) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let code = &codes[id as usize];
        let frame = self.build(Tag::List, code.size as u64, |m, slots| {
            slots.resize(code.size, Value::UNSET);
            code.captures
                .iter()
                .zip(captured)
                .for_each(|(&slot, outer)| slots[slot] = outer.get(m));
        })?;
        for &slot in &code.cells {
            self.seq_mut(frame)[slot] = self.new_cell(Value::UNSET)?;
        }
        Ok(frame)
    }

    /// The generator that `value` is, if no script can get hold of it.
    #[inline]
    pub(crate) fn private_generator(&self, value: Value) -> Option<u32> {
        match (value.tag == Tag::Iterator).then(|| &self.heap.iters[value.handle()].kind)? {
            Kind::Generator(generator) if !generator.frame.in_heap() => Some(generator.code),
            _ => None,
        }
    }

    /// Runs a private generator as a plain loop, for the fuel that asking for each item would cost.
    pub(crate) fn drain_generator(
        &mut self,
        iterator: Value,
        code: u32,
        visit: &mut dyn FnMut(&mut Machine, Value) -> Result<bool>,
    ) -> Result<()> {
        let codes = Rc::clone(&self.codes);
        let code = &*codes[code as usize];
        let cursor = self.iter_mut(iterator).cursors.pop().unwrap_or_default();
        self.pay(code.price)?;
        self.descend(code.weight)?;
        let (fuel, mut is_visitors_error) = (self.fuel_left(), false);
        let ending = run(
            self,
            &code.clauses,
            cursor,
            #[inline(always)]
            |m| {
                let item = code.item(m)?;
                m.pay(ITEM)?;
                let goes_on = visit(m, item).inspect_err(|_| is_visitors_error = true)?;
                Ok(goes_on && m.pay(code.price).map(|()| true)?)
            },
        );
        self.leave_loop(fuel, code.span);
        self.weight -= code.weight;
        if ending.is_err() && !is_visitors_error {
            self.leave_generator();
        }
        ending.map(drop).map_err(|_| self.unwind(code))
    }

    /// Marks a generator as running or not, and gives what it was before.
    #[inline(always)]
    fn set_running(&mut self, iterator: Value, running: bool) -> Generator {
        let Kind::Generator(generator) = &mut self.iter_mut(iterator).kind else {
            unreachable!("it is a generator")
        };
        Generator { running: std::mem::replace(&mut generator.running, running), ..*generator }
    }

    /// The next item of a rooted generator. After an error it is finished.
    #[inline(never)]
    pub(crate) fn resume_generator(&mut self, iterator: Value) -> Result<Option<Value>> {
        let Generator { code, frame, running, .. } = self.set_running(iterator, true);
        if running {
            return fail!(self, ValueError, "generator already executing");
        }
        let codes = Rc::clone(&self.codes);
        let code = &*codes[code as usize];
        let has_frame = frame.in_heap();
        let height = has_frame.then(|| self.open_window(code));
        let is_traced = has_frame && !self.open_frames.is_empty();
        if is_traced {
            self.note_frame(code.window, code.size);
        }
        let slots = 0..if has_frame { code.size } else { 0 };
        slots.clone().for_each(|slot| code.window.local(slot).set(self, self.seq(frame)[slot]));
        let started = self.pay(code.price).and_then(|()| self.descend(code.weight));
        let item = started.and_then(|()| self.advance(iterator, code));
        self.set_running(iterator, false);
        if item.is_ok() {
            self.weight -= code.weight;
            slots.for_each(|slot| self.seq_mut(frame)[slot] = code.window.local(slot).get(self));
        } else {
            self.iter_mut(iterator).cursors.clear();
            self.leave_generator();
            self.unwind(code);
        }
        if is_traced {
            self.open_frames.pop();
        }
        height.into_iter().for_each(|height| self.close_window(code, height));
        item
    }

    #[inline(always)]
    fn advance(&mut self, iterator: Value, code: &Code) -> Result<Option<Value>> {
        while let Some(level) = self.iter_mut(iterator).cursors.len().checked_sub(1) {
            let Some(item) = self.step_inner(iterator, level)? else {
                self.iter_mut(iterator).cursors.pop();
                continue;
            };
            let clause = &code.clauses[level];
            self.pay(clause.feed.price)?;
            clause.feed.target.assign(self, item)?;
            if clause.admits(self)? {
                let Some(next) = code.clauses.get(level + 1) else {
                    return code.item(self).map(Some);
                };
                let cursor = next.open(self)?;
                self.iter_mut(iterator).cursors.push(cursor);
            }
            self.safe_point()?;
        }
        Ok(None)
    }
}

/// The expression before a generator's `for`.
pub(super) struct Item {
    value: Operand,
    price: u64,
    span: Span,
}

impl Code {
    #[inline(always)]
    fn item(&self, m: &mut Machine) -> Result<Value> {
        let Item { value, price, span } = self.item.as_ref().expect("it is a generator's");
        m.pay(*price).and_then(|()| value.eval(m)).at(m, span)
    }
}
