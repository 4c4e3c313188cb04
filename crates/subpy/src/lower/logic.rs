//! `and` and `or` whose value is wanted, and not only its truth.

use subpy_syntax::ast::LogicOp;

use super::Lowering;
use super::node::{Eval, Operand};
use crate::ir::{Expr, ExprKind, Priced};
use crate::runtime::Node;
use crate::{Machine, Value};

impl Lowering<'_> {
    pub(super) fn logic(&mut self, op: LogicOp, operands: Vec<Priced<Expr>>) -> Operand {
        let is_logic = |operand: &Priced<Expr>| matches!(operand.inner.kind, ExprKind::Logic(..));
        if operands[..operands.len() - 1].iter().any(is_logic) {
            return self.nested_logic(op, operands);
        }
        let mut operands = operands.into_iter().map(|operand| self.priced(operand));
        let first = operands.next().expect("it has two or more").inner;
        let (rest, settling): (Box<[_]>, _) = (operands.collect(), op == LogicOp::Or);
        Operand::node(move |m: &mut Machine| {
            let mut value = first.eval(m)?;
            for operand in &rest {
                if m.is_true(value)? == settling {
                    break;
                }
                value = operand.eval(m)?;
            }
            Ok(value)
        })
    }

    /// `a and b or c`, which asks a false `a` for its truth only once.
    fn nested_logic(&mut self, op: LogicOp, mut operands: Vec<Priced<Expr>>) -> Operand {
        let last = operands.pop().expect("it has two or more");
        let (before, last) = (self.tested_logic(op, operands), self.priced(last));
        Operand::node(move |m: &mut Machine| match before(m)? {
            (value, truth) if truth == (op == LogicOp::Or) => Ok(value),
            _ => last.eval(m),
        })
    }

    /// The value of `and` or `or`, with its truth.
    fn tested_logic(&mut self, op: LogicOp, operands: Vec<Priced<Expr>>) -> Node<(Value, bool)> {
        let mut tested = |operand: Expr| -> Node<(Value, bool)> {
            if let ExprKind::Logic(op, operands) = operand.kind {
                return self.tested_logic(op, operands);
            }
            let operand = self.expr(operand);
            Box::new(move |m| operand.eval(m).and_then(|value| Ok((value, m.is_true(value)?))))
        };
        let operands: Box<[_]> = operands.into_iter().map(|it| it.map(&mut tested)).collect();
        Box::new(move |m| {
            let mut result = (operands[0].inner)(m)?;
            for operand in &operands[1..] {
                if result.1 == (op == LogicOp::Or) {
                    break;
                }
                m.pay(operand.price)?;
                result = (operand.inner)(m)?;
            }
            Ok(result)
        })
    }
}
