//! `class` and decorators.

use super::Lowering;
use super::node::{Eval, Operand, both};
use crate::ir::{Expr, Namespace};
use crate::runtime::{At, Flow, Node, Part};
use crate::{Machine, Value};

impl Lowering<'_> {
    pub(super) fn class(&mut self, name: Value, parts: [Expr; 2]) -> Operand {
        let [body, base] = parts.map(|part| self.expr(part));
        Operand::node(move |m: &mut Machine| {
            let (base, body) = both(m, &base, &body)?;
            m.scoped(|m| {
                let class = m.begin_class(name, base)?;
                m.invoke_counted(body, [class], &[]).map(|_| class)
            })
        })
    }

    pub(super) fn finish_class(
        &mut self,
        Namespace { class, variables, annotated, path }: Namespace,
    ) -> Node<Flow> {
        let variables: Box<[_]> =
            variables.iter().map(|(name, variable)| (*name, self.slot(variable))).collect();
        let class = self.expr(class);
        Box::new(move |m| {
            let class = class.eval(m)?;
            let all = variables.iter().map(|(name, slot)| (*name, slot.peek(m)));
            let namespace: Vec<_> = all.filter(|(_, value)| !value.is_unset()).collect();
            m.set_part(class, Part::Path, path);
            m.scoped(|m| m.finish_class(class, &namespace, annotated))?;
            Ok(Flow::Next)
        })
    }

    pub(super) fn decorated(&mut self, parts: Vec<Expr>) -> Operand {
        let spans: Box<[_]> = parts.iter().map(|part| part.span).take(parts.len() - 1).collect();
        let parts = self.elements(parts);
        Operand::node(move |m: &mut Machine| {
            let start = m.stack.len();
            parts.push(m)?;
            let made = spans
                .iter()
                .enumerate()
                .try_rfold(m.stack[start + spans.len()], |made, (at, span)| {
                    m.call(m.stack[start + at], &[made]).at(m, span)
                })?;
            m.stack.truncate(start);
            Ok(made)
        })
    }
}
