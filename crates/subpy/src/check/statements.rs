//! Statements that do nothing.

use subpy_message::msg;
use subpy_syntax::ast::{CmpOp, Expr, ExprKind, Stmt, StmtKind, UnaryOp};
use subpy_syntax::{Code, Diagnostic};

use super::caught::Caught;
use super::{Linter, Ty, each_stmt};

impl<'a> Linter<'_, 'a> {
    pub(super) fn statements(&mut self) {
        each_stmt(&self.types.analysis.module.body, &mut |stmt| {
            // In a `try`, the point may be to see whether it fails.
            if let StmtKind::Expr(value) = &stmt.kind
                && self.types.sources.caught(value.span) == Caught::No
            {
                self.found.extend(self.unused_value(value));
            }
            stmt.each_block(&mut |block| self.found.extend(unreachable(block)));
        });
    }

    fn unused_value(&self, value: &'a Expr) -> Option<Diagnostic> {
        let text = || self.text(value.span);
        let help = match &value.kind {
            ExprKind::Compare { first, rest } if matches!(rest[..], [(CmpOp::Eq, _)]) => {
                msg!(
                    "`==` compares; to assign, write `{target} = {value}`",
                    target = self.text(first.span),
                    value = self.text(rest[0].1.span)
                )
            }
            ExprKind::Name(_) | ExprKind::Attribute { .. } => match self.types.of(value) {
                Ty::Native(_) | Ty::Method(_) | Ty::Def(..) | Ty::Bound(..) => {
                    msg!("to call it, write `{function}()`", function = text())
                }
                _ => msg!("use it in an assignment, a `return` or a call, or delete the line"),
            },
            ExprKind::Unary { op: op @ (UnaryOp::Plus | UnaryOp::Minus), operand } => {
                let ExprKind::Unary { operand: variable, .. } = &operand.kind else { return None };
                let sign = if *op == UnaryOp::Plus { '+' } else { '-' };
                msg!(
                    "Python has no `{sign}{sign}`: write `{variable} {sign}= 1`",
                    variable = self.text(variable.span)
                )
            }
            ExprKind::Dict(_) => msg!("to give it back, put `return` before it"),
            ExprKind::Binary { first, rest }
                if rest.len() == 1 && matches!(first.kind, ExprKind::Name(_)) =>
            {
                let (op, operand) = &rest[0];
                msg!(
                    "to keep it, write `{variable} {operator}= {value}`",
                    variable = self.text(first.span),
                    operator = op.symbol(),
                    value = self.text(operand.span)
                )
            }
            _ => return None,
        };
        Some(Diagnostic::new(Code::UnusedValue, value.span, msg!("this value is not used"), help))
    }
}

fn unreachable(block: &[Stmt]) -> Option<Diagnostic> {
    block.windows(2).find_map(|pair| {
        let keyword = match pair[0].kind {
            // That is how a generator with no values is written.
            _ if matches!(&pair[1].kind, StmtKind::Expr(next) if next.is_yield()) => return None,
            StmtKind::Return(_) => "return",
            StmtKind::Raise { .. } => "raise",
            StmtKind::Break => "break",
            StmtKind::Continue => "continue",
            _ => return None,
        };
        let help = msg!("move it before the `{keyword}`, or indent it less");
        Some(Diagnostic::new(
            Code::UnreachableCode,
            pair[1].span,
            msg!("this line can never run"),
            help,
        ))
    })
}
