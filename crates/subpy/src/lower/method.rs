//! Calls of methods, which are not bound first.

use std::sync::Arc;

use subpy_syntax::Span;

use super::Lowering;
use super::arguments::{Arguments, pass};
use super::display::eval_all;
use super::node::{Eval, Operand};
use super::sink::Sink;
use crate::ir::AttributeName;
use crate::runtime::{At, Key, Question};
use crate::stdlib::{Attribute, hot};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result};

pub(super) struct MethodCall {
    attribute: Arc<Attribute>,
    key: Key,
    attribute_span: Span,
    args: Arguments,
    /// By the receiver's tag, the built-in method if these arguments fit it as they are.
    fitting: Fitting,
}

/// All calls of one name with as many arguments share it.
pub(super) type Fitting = Arc<[Option<&'static Function>; Tag::COUNT]>;

impl Lowering<'_> {
    pub(super) fn method_call(
        &mut self,
        name: AttributeName,
        attribute_span: Span,
        args: Arguments,
    ) -> MethodCall {
        let (attribute, count) = (self.attribute(name), args.plain_count());
        let fits =
            |method: &&Function| count.is_some_and(|count| method.signature.takes(count + 1));
        let work_out = || Arc::new(std::array::from_fn(|tag| attribute.method(tag).filter(fits)));
        let fitting = self
            .fittings
            .entry(count.filter(|_| attribute.has_methods()).map(|count| (attribute.id, count)))
            .or_insert_with(work_out)
            .clone();
        MethodCall {
            key: attribute.key(Question::Function),
            attribute,
            attribute_span,
            args,
            fitting,
        }
    }
}

impl MethodCall {
    pub fn node<S: Sink>(self, receiver: Operand, sink: S) -> S::Built {
        match (self.attribute.text(), self.args.plain_count()) {
            ("append", Some(1)) => self
                .inlined(receiver, sink, Tag::List, |m, list, [item]| hot::append(m, list, item)),
            ("add", Some(1)) => {
                self.inlined(receiver, sink, Tag::Set, |m, set, [item]| hot::add(m, set, item))
            }
            ("get", Some(1)) => self.inlined(receiver, sink, Tag::Dict, |m, dict, [key]| {
                hot::get(m, dict, key, Value::NONE)
            }),
            ("get", Some(2)) => {
                self.inlined(receiver, sink, Tag::Dict, |m, dict, [key, default]| {
                    hot::get(m, dict, key, default)
                })
            }
            (_, Some(0)) => self.counted::<1, S>(receiver, sink),
            (_, Some(1)) => self.counted::<2, S>(receiver, sink),
            (_, Some(2)) => self.counted::<3, S>(receiver, sink),
            (_, Some(3)) => self.counted::<4, S>(receiver, sink),
            _ => sink.build(move |m: &mut Machine| {
                receiver.eval(m).and_then(|receiver| self.on_any(m, receiver))
            }),
        }
    }

    /// With the whole of the method of one type, which has no price of its own, in the node.
    fn inlined<const N: usize, S: Sink>(
        self,
        receiver: Operand,
        sink: S,
        tag: Tag,
        method: impl Fn(&mut Machine, Value, [Value; N]) -> Result<Value> + Send + Sync + 'static,
    ) -> S::Built {
        let runs_script = self.args.elements.operands.iter().any(Operand::runs_script);
        sink.build(move |m: &mut Machine| {
            let receiver = receiver.eval(m)?;
            let Some(operands) = self.args.elements.operands.first_chunk().filter(|_| {
                receiver.tag == tag && !(tag == Tag::Set && Attribute::goes_by_kind(m, receiver))
            }) else {
                return self.on_any(m, receiver);
            };
            let args = eval_all(m, operands, runs_script.then_some(receiver))?;
            method(m, receiver, args).at(m, &self.args.span)
        })
    }

    /// For `N` plain arguments, the receiver included.
    fn counted<const N: usize, S: Sink>(self, receiver: Operand, sink: S) -> S::Built {
        sink.build(move |m: &mut Machine| {
            let (receiver, args) = (receiver.eval(m)?, &self.args);
            match self.fitting[receiver.tag as usize] {
                Some(method) if !Attribute::goes_by_kind(m, receiver) => pass::<N>(
                    m,
                    method,
                    Some(receiver),
                    &args.elements.operands[..N - 1],
                    &args.span,
                ),
                None if receiver.tag == Tag::Instance => self.on_instance::<N>(m, receiver),
                _ => self.on_any(m, receiver),
            }
        })
    }

    /// For `N` plain arguments, the receiver included.
    #[inline(never)]
    fn on_instance<const N: usize>(&self, m: &mut Machine, receiver: Value) -> Result<Value> {
        let Some(method) = m.recall(receiver, self.key).or_else(|| self.plain_method(m, receiver))
        else {
            return self.on_other(m, receiver);
        };
        let method = Value { tag: Tag::Function, bits: method };
        let (height, mut args) = (m.stack.len(), [receiver; N]);
        for (at, operand) in self.args.elements.operands[..N - 1].iter().enumerate() {
            if operand.runs_script() {
                m.root(method);
                args[..=at].iter().for_each(|&earlier| m.root(earlier));
            }
            args[at + 1] = operand.eval(m)?;
        }
        m.stack.truncate(height);
        m.invoke_counted(method, args, &[]).at(m, &self.args.span)
    }

    /// The bits of the function, if that is all that the name means.
    #[cold]
    fn plain_method(&self, m: &mut Machine, instance: Value) -> Option<u64> {
        let method = m.free_member(instance.class()?, self.attribute.name().0)?.method();
        let bits = method.filter(|method| method.tag == Tag::Function)?.bits;
        m.remember(instance, self.key, bits);
        Some(bits)
    }

    #[inline(never)]
    fn on_any(&self, m: &mut Machine, receiver: Value) -> Result<Value> {
        if receiver.tag == Tag::Instance {
            return match self.args.plain_count() {
                Some(1) => self.on_instance::<2>(m, receiver),
                Some(2) => self.on_instance::<3>(m, receiver),
                Some(4) => self.on_instance::<5>(m, receiver),
                _ => self.on_other(m, receiver),
            };
        }
        if m.kind_of(receiver).is_some() {
            return match self.attribute.method_on(m, receiver) {
                Some(method) => self.args.pass_on_stack(m, method.function, Some(receiver)),
                None => self.on_other(m, receiver),
            };
        }
        let tag = receiver.tag as usize;
        match (self.fitting[tag], self.attribute.method(tag)) {
            (Some(method), _) => self.args.pass_directly(m, method, Some(receiver)),
            (None, Some(method)) => self.args.pass_on_stack(m, method, Some(receiver)),
            (None, None) => self.on_other(m, receiver),
        }
    }

    #[inline(never)]
    fn on_other(&self, m: &mut Machine, receiver: Value) -> Result<Value> {
        let found = m.find_attribute(receiver, &self.attribute).at(m, &self.attribute_span)?;
        self.args.pass_found(m, found)
    }
}
