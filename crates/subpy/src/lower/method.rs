//! Calls of methods, which are not bound first.

use std::sync::Arc;

use subpy_syntax::Span;

use super::Lowering;
use super::arguments::{Arguments, pass};
use super::display::eval_all;
use super::node::{Eval, Operand};
use super::sink::Sink;
use crate::ir::AttributeName;
use crate::runtime::{At, Key, Part, Question};
use crate::stdlib::{Attribute, hot};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type};

pub(super) struct MethodCall {
    attribute: Arc<Attribute>,
    key: Key,
    attribute_span: Span,
    args: Arguments,
    /// Some argument may.
    runs_script: bool,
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
            runs_script: args.elements.operands.iter().any(Operand::runs_script),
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
        let count = self.args.count().filter(|_| !self.attribute.has_methods());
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
            _ if count.is_some() => match count {
                Some(0) => self.own::<0, 1, S>(receiver, sink),
                Some(1) => self.own::<1, 2, S>(receiver, sink),
                Some(2) => self.own::<2, 3, S>(receiver, sink),
                Some(3) => self.own::<3, 4, S>(receiver, sink),
                Some(4) => self.own::<4, 5, S>(receiver, sink),
                _ => self.own::<5, 6, S>(receiver, sink),
            },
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
        sink.build(move |m: &mut Machine| {
            let receiver = receiver.eval(m)?;
            let Some(operands) = self.args.elements.operands.first_chunk().filter(|_| {
                receiver.tag == tag && !(tag == Tag::Set && Attribute::goes_by_kind(m, receiver))
            }) else {
                return self.on_any(m, receiver);
            };
            let args = eval_all(m, operands, self.runs_script.then_some(receiver))?;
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
                _ => self.on_any(m, receiver),
            }
        })
    }

    /// For a name that no built-in type has, and `N` arguments with no star, which are `ALL` with the receiver.
    fn own<const N: usize, const ALL: usize, S: Sink>(
        self,
        receiver: Operand,
        sink: S,
    ) -> S::Built {
        sink.build(move |m: &mut Machine| {
            let receiver = receiver.eval(m)?;
            self.on_instance::<N, ALL>(m, receiver)
        })
    }

    #[inline(always)]
    fn on_instance<const N: usize, const ALL: usize>(
        &self,
        m: &mut Machine,
        holder: Value,
    ) -> Result<Value> {
        let known = m.recall(holder, self.key).map(|method| (method, holder));
        let (Some((bits, receiver)), Some(operands)) = (
            known.or_else(|| self.plain_method(m, holder)),
            self.args.elements.operands.first_chunk::<N>(),
        ) else {
            return self.on_other(m, holder);
        };
        let (method, height) = (Value { tag: Tag::Function, bits }, m.stack.len());
        if self.runs_script {
            m.stack.push(method);
        }
        let args = eval_all(m, operands, self.runs_script.then_some(receiver))?;
        if self.runs_script {
            m.stack.truncate(height);
        }
        let all = std::array::from_fn(|at| if at == 0 { receiver } else { args[at - 1] });
        m.invoke_counted::<ALL>(method, all, &self.args.keywords).at(m, &self.args.span)
    }

    /// The bits of the function and its first argument, if that is all that the name means for an
    /// instance or after `super()`.
    #[cold]
    #[inline(never)]
    fn plain_method(&self, m: &mut Machine, holder: Value) -> Option<(u64, Value)> {
        let (class, receiver) = match holder.class() {
            Some(class) => (class, holder),
            None if holder.is_a(Type::Super) => {
                (m.part(m.seq(holder)[0], Part::Base)?, m.seq(holder)[1])
            }
            None => return None,
        };
        let method = m.free_member(class, self.attribute.name().0)?.method();
        let method =
            method.filter(|method| method.tag == Tag::Function && receiver.class().is_some())?;
        if receiver.is(holder) {
            m.remember(holder, self.key, method.bits);
        }
        Some((method.bits, receiver))
    }

    #[inline(never)]
    fn on_any(&self, m: &mut Machine, receiver: Value) -> Result<Value> {
        if receiver.tag == Tag::Instance {
            return match self.args.count() {
                Some(0) => self.on_instance::<0, 1>(m, receiver),
                Some(1) => self.on_instance::<1, 2>(m, receiver),
                Some(2) => self.on_instance::<2, 3>(m, receiver),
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
