//! Statements that do nothing.

use subpy_syntax::ast::{CmpOp, Expr, ExprKind, Stmt, StmtKind, UnaryOp};
use subpy_syntax::{Code, Diagnostic};

use super::{Linter, Ty, each_stmt};

impl<'a> Linter<'_, 'a> {
    pub(super) fn statements(&mut self) {
        each_stmt(&self.types.analysis.module.body, &mut |stmt| {
            if let StmtKind::Expr(value) = &stmt.kind {
                self.found.extend(self.unused_value(value));
            }
            stmt.each_block(&mut |block| self.found.extend(unreachable(block)));
        });
    }

    fn unused_value(&self, value: &'a Expr) -> Option<Diagnostic> {
        let text = || self.text(value.span);
        let help = match &value.kind {
            ExprKind::Compare { first, rest } if matches!(rest[..], [(CmpOp::Eq, _)]) => {
                format!(
                    "`==` compares; to assign, write `{} = {}`",
                    self.text(first.span),
                    self.text(rest[0].1.span)
                )
            }
            ExprKind::Name(_) | ExprKind::Attribute { .. } => match self.types.of(value) {
                Ty::Native(_) | Ty::Method(_) | Ty::Def(..) => {
                    format!("to call it, write `{}()`", text())
                }
                _ => "use it in an assignment, a `return` or a call, or delete the line".into(),
            },
            ExprKind::Unary { op: op @ (UnaryOp::Plus | UnaryOp::Minus), operand } => {
                let ExprKind::Unary { operand: variable, .. } = &operand.kind else { return None };
                let sign = if *op == UnaryOp::Plus { '+' } else { '-' };
                format!(
                    "Python has no `{sign}{sign}`: write `{} {sign}= 1`",
                    self.text(variable.span)
                )
            }
            ExprKind::Dict(_) => "to give it back, put `return` before it".into(),
            ExprKind::Binary { first, rest }
                if rest.len() == 1 && matches!(first.kind, ExprKind::Name(_)) =>
            {
                let (op, operand) = &rest[0];
                format!(
                    "to keep it, write `{} {}= {}`",
                    self.text(first.span),
                    op.symbol(),
                    self.text(operand.span)
                )
            }
            _ => return None,
        };
        Some(Diagnostic::new(Code::UnusedValue, value.span, "this value is not used", help))
    }
}

fn unreachable(block: &[Stmt]) -> Option<Diagnostic> {
    block.windows(2).find_map(|pair| {
        let keyword = match pair[0].kind {
            StmtKind::Return(_) => "return",
            StmtKind::Break => "break",
            StmtKind::Continue => "continue",
            _ => return None,
        };
        let help = format!("move it before the `{keyword}`, or indent it less");
        Some(Diagnostic::new(Code::UnreachableCode, pair[1].span, "this line can never run", help))
    })
}
