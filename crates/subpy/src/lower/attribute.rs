//! Reading and assigning `object.name`.

use std::sync::Arc;

use subpy_syntax::Span;

use super::Lowering;
use super::arithmetic::Operation;
use super::node::{Eval, Operand, by_shape};
use super::peek::Peek;
use super::sink::{General, Sink};
use crate::ir::{AttributeName, Expr};
use crate::runtime::{At, Flow, Key, Node, Question};
use crate::stdlib::Attribute;
use crate::value::Tag;
use crate::{Machine, Result, Type, Value};

/// One use of an attribute's name.
pub(super) struct Site {
    id: u32,
    write: Key,
    attribute: Arc<Attribute>,
    span: Span,
}

impl General for Site {
    #[inline(always)]
    fn apply(&self, m: &mut Machine, object: Value, _: Value) -> Result<Value> {
        if object.tag == Tag::Record {
            return m.attribute(object, &self.attribute).at(m, &self.span);
        }
        if let Some(shared) = m.quick_shared(object, self.id) {
            return Ok(shared);
        }
        match m
            .quick_method(object, self.id)
            .filter(|held| held.is_a(Type::Property))
            .map(|held| m.seq(held)[0])
        {
            Some(getter) if getter.tag == Tag::Function => m.call(getter, &[object]),
            _ => m.attribute(object, &self.attribute),
        }
        .at(m, &self.span)
    }
}

impl Site {
    #[inline(always)]
    pub fn store(&self, m: &mut Machine, object: Value, value: Value) -> Result<()> {
        if m.quick_store(object, self.write, value) {
            Ok(())
        } else {
            self.change(m, object, Some(value))
        }
    }

    /// With no value, it deletes the attribute.
    #[inline(never)]
    pub fn change(&self, m: &mut Machine, object: Value, value: Option<Value>) -> Result<()> {
        let class = object.class().filter(|_| object.tag == Tag::Instance);
        if let Some(slot) =
            class.and_then(|it| m.free_member(it, self.attribute.name().0)?.writable())
        {
            m.remember(object, self.write, slot as u64);
            if value.is_some_and(|value| m.quick_store(object, self.write, value)) {
                return Ok(());
            }
        }
        m.set_attribute(object, self.attribute.name(), value).at(m, &self.span)
    }

    /// `object.name = value`
    pub fn assign(self, object: Operand, value: Operand) -> Node<Flow> {
        by_shape!(object => by_shape!(value => Box::new(move |m| {
            let value = value.eval(m)?;
            let object = object.eval_holding(m, value)?;
            self.store(m, object, value).map(|()| Flow::Next)
        })))
    }

    /// `object.name op= value`
    pub fn augment(self, object: Operand, operation: Operation, value: Operand) -> Node<Flow> {
        let key = self.attribute.key(Question::Read);
        by_shape!(value => Box::new(move |m| {
            let object = object.eval(m)?;
            m.stack.push(object);
            let old = match m.quick_field(object, key) {
                Some(old) => old,
                None => self.apply(m, object, Value::NONE)?,
            };
            let value = value.eval_holding(m, old)?;
            let new = operation.apply_any(m, old, value)?;
            m.stack.pop();
            self.store(m, object, new).map(|()| Flow::Next)
        }))
    }
}

impl Lowering<'_> {
    pub(super) fn site(
        &mut self,
        (object, name): (Expr, AttributeName),
        span: Span,
    ) -> (Operand, Site) {
        (self.expr(object), self.site_of(name, span))
    }

    pub(super) fn site_of(&mut self, name: AttributeName, span: Span) -> Site {
        let attribute = self.attribute(name);
        Site { id: attribute.id, write: attribute.key(Question::Write), attribute, span }
    }

    pub(super) fn read_attribute<S: Sink>(
        &mut self,
        parts: (Expr, AttributeName),
        span: Span,
        sink: S,
    ) -> S::Built {
        let (object, site) = self.site(parts, span);
        let key = site.attribute.key(Question::Read);
        let quick = move |m: &Machine, object, _| m.quick_field(object, key);
        let peek = Peek::field(&object, key);
        S::peekable(by_shape!(object => sink.build_quick((object, 0), quick, site)), peek)
    }
}
