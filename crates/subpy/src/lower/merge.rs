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
            for (key, value) in &parts {
                m.holding([dict], |m| {
                    let key = key.as_ref().map(|key| key.eval(m)).transpose()?;
                    let value = value.eval_holding(m, key.unwrap_or(Value::NONE))?;
                    m.merge_part(dict, key, value, in_call).at(m, &span)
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
