//! Comparisons, `and`, `or`, `not` and `a if c else b`, whose later parts pay when they are reached.

use subpy_syntax::ast::{self, CmpOp, LogicOp, UnaryOp};

use super::builder::Builder;
use super::{Expr, ExprKind, Priced};
use crate::price::OPERATOR;

impl Builder<'_> {
    /// An expression of which only the truth is wanted.
    pub fn condition(&mut self, expr: &ast::Expr) -> Expr {
        if self.is_before_yield() {
            return self.unsaved(expr);
        }
        let kind = self.nested(1, |this| match &expr.kind {
            ast::ExprKind::Unary { op: UnaryOp::Not, operand } => {
                this.price += OPERATOR;
                ExprKind::Unary(UnaryOp::Not, Box::new(this.condition(operand)))
            }
            ast::ExprKind::Logic { op, operands } => this.logic(*op, operands, Self::condition),
            ast::ExprKind::Compare { first, rest } => this.comparison(first, rest),
            _ => this.expr(expr).kind,
        });
        Expr::new(kind, expr.span)
    }

    /// The operand at a position of a chain that may stop before any but the first.
    pub fn link(&mut self, at: usize, build: impl FnOnce(&mut Self) -> Expr) -> Priced<Expr> {
        if at == 0 { Priced::free(build(self)) } else { self.priced(build).plus(OPERATOR) }
    }

    pub fn logic(
        &mut self,
        op: LogicOp,
        operands: &[ast::Expr],
        build: fn(&mut Self, &ast::Expr) -> Expr,
    ) -> ExprKind {
        let link = |(at, operand)| self.link(at, |this| build(this, operand));
        ExprKind::Logic(op, operands.iter().enumerate().map(link).collect())
    }

    pub fn comparison(&mut self, first: &ast::Expr, rest: &[(CmpOp, ast::Expr)]) -> ExprKind {
        self.price += OPERATOR;
        let first = self.expr(first);
        let links = rest.iter().enumerate();
        let links = links.map(|(at, (op, right))| (*op, self.link(at, |this| this.expr(right))));
        ExprKind::Compare(Box::new((first, links.collect())))
    }

    pub fn conditional(&mut self, test: &ast::Expr, arms: [&ast::Expr; 2]) -> ExprKind {
        self.price += OPERATOR;
        let test = self.condition(test);
        ExprKind::Conditional(Box::new((test, arms.map(|arm| self.priced(|this| this.expr(arm))))))
    }
}
