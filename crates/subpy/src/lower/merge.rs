//! `**` in dict displays and calls.

use subpy_syntax::Span;

use super::Lowering;
use super::arguments::Arguments;
use super::node::{Eval, Operand};
use crate::ir::Expr;
use crate::runtime::At;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

impl Lowering<'_> {
    pub(super) fn merge(
        &mut self,
        parts: Vec<(Option<Expr>, Expr)>,
        in_call: bool,
        span: Span,
    ) -> Operand {
        let lower =
            |(key, value): (Option<Expr>, _)| (key.map(|key| self.expr(key)), self.expr(value));
        let parts: Box<[_]> = parts.into_iter().map(lower).collect();
        Operand::node(move |m: &mut Machine| {
            let dict = m.new_table(Tag::Dict)?;
            // All the pairs between two `**` are worked out before any is added.
            for run in parts.chunk_by(|a, b| a.0.is_some() && b.0.is_some()) {
                m.scoped(|m| {
                    m.root(dict);
                    let start = m.stack.len();
                    for (key, value) in run {
                        let key = key.as_ref().map_or(Ok(Value::NONE), |key| key.eval(m))?;
                        m.stack.push(key);
                        value.eval(m).map(|value| m.stack.push(value))?;
                    }
                    run.iter().zip((start..).step_by(2)).try_for_each(|((key, _), at)| {
                        let (key, value) = (key.as_ref().map(|_| m.stack[at]), m.stack[at + 1]);
                        m.merge_part(dict, key, value, in_call).at(m, &span)
                    })
                })?;
            }
            Ok(dict)
        })
    }
}

/// A call whose last argument is the dict of its keyword arguments.
pub(super) fn call_merged(m: &mut Machine, callee: Value, args: &Arguments) -> Result<Value> {
    m.holding([callee], |m| {
        let start = m.stack.len();
        args.elements.push_arguments(m, 1)?;
        let named = m.stack[m.stack.len() - 1];
        m.stack.pop();
        m.invoke_with_dict(callee, start, named).at(m, &args.span)
    })
}
