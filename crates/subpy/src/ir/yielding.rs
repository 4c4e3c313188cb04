//! What lets a generator function go on from a `yield` in the middle of any statement.
//!
//! Resuming runs that statement again. So each operand that comes before a `yield` is saved in a
//! slot, and each test that leads to one is a gate that remembers the way.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, LogicOp, UnaryOp};

use super::builder::Builder;
use super::{Expr, ExprKind, Point, Priced, Variable};
use crate::price::{OBJECT, OPERATOR};
use crate::value::Value;

/// The `yield`s of the function being built.
#[derive(Default)]
pub(super) struct Yields {
    pub is_generator: bool,
    /// The last that has been built.
    pub point: Point,
    /// The last in the expressions being built.
    ahead: Point,
    /// Slots that each statement may use for its own operands, and how many this one has.
    spare: Vec<Variable>,
    used: usize,
}

fn count(expr: &ast::Expr) -> Point {
    let mut found = Point::from(expr.is_yield());
    expr.each_child(&mut |child| found += count(child));
    found
}

impl Builder<'_> {
    pub fn point(&self) -> Point {
        self.layout.yields.point
    }

    /// Whether a `yield` will interrupt what is being built.
    pub fn is_before_yield(&self) -> bool {
        self.point() < self.layout.yields.ahead
    }

    /// Comes before building the expressions that `each` visits, which run together.
    pub fn look_ahead<'e>(&mut self, each: impl FnOnce(&mut dyn FnMut(&'e ast::Expr))) {
        let yields = &mut self.layout.yields;
        if yields.is_generator {
            (yields.ahead, yields.used) = (yields.point, 0);
            each(&mut |expr| yields.ahead += count(expr));
        }
    }

    fn spare(&mut self, span: Span) -> Variable {
        if self.layout.yields.used == self.layout.yields.spare.len() {
            let temporary = self.temporary(span);
            self.layout.yields.spare.push(temporary);
        }
        self.layout.yields.used += 1;
        self.layout.yields.spare[self.layout.yields.used - 1]
    }

    /// Saves the value if a `yield` is still to come.
    pub fn saved(&mut self, expr: Expr) -> Expr {
        if !self.is_before_yield() || expr.constant().is_some() {
            return expr;
        }
        let span = expr.span;
        Expr::new(ExprKind::Saved(self.point(), Box::new((self.spare(span), expr))), span)
    }

    /// Gives the value of something that `saved` has made, again.
    pub fn again(saved: &Expr) -> Expr {
        let kind = match &saved.kind {
            ExprKind::Saved(_, parts) => ExprKind::Variable(parts.0),
            _ => ExprKind::Constant(saved.constant().expect("only a constant is not saved")),
        };
        Expr::new(kind, saved.span)
    }

    /// `test` ended at the first of `points`, and holds for each `yield` up to the second.
    pub fn gated(&self, test: Expr, points: [Point; 2]) -> Expr {
        let span = test.span;
        if self.point() == points[0] {
            test
        } else {
            Expr::new(ExprKind::Gate(points, Box::new(test)), span)
        }
    }

    /// An expression that comes before a `yield` or has one, and whose value is not saved.
    pub fn unsaved(&mut self, expr: &ast::Expr) -> Expr {
        let ahead = self.layout.yields.ahead;
        if !expr.yields() {
            self.layout.yields.ahead = 0;
        }
        let kind = self.nested(2, |this| this.interrupted(expr));
        self.layout.yields.ahead = ahead;
        Expr::new(kind, expr.span)
    }

    fn next_point(&mut self) -> Point {
        self.layout.yields.point += 1;
        self.point()
    }

    fn interrupted(&mut self, expr: &ast::Expr) -> ExprKind {
        use ast::ExprKind as Source;
        match &expr.kind {
            _ if !self.is_before_yield() => self.expr_kind(expr),
            Source::Yield(value) => {
                let none = Expr::new(ExprKind::Constant(Value::NONE), expr.span);
                let value = value.as_ref().map_or(none, |value| self.unsaved(value));
                ExprKind::Yield(self.next_point(), Box::new(value))
            }
            Source::YieldFrom(value) => {
                self.price += OBJECT;
                let parts = (self.spare(expr.span), self.unsaved(value));
                ExprKind::YieldFrom(self.next_point(), Box::new(parts))
            }
            Source::Unary { op: UnaryOp::Not, operand } => {
                self.price += OPERATOR;
                ExprKind::Unary(UnaryOp::Not, Box::new(self.unsaved(operand)))
            }
            Source::Compare { first, rest } => self.comparison(first, rest),
            Source::Logic { op, operands } => {
                let until = if *op == LogicOp::And { Point::MAX } else { 0 };
                let link =
                    |(at, operand)| (self.link(at, |this| this.unsaved(operand)), self.point());
                let links: Vec<_> = operands.iter().enumerate().map(link).collect();
                let gate = |(link, point): (Priced<Expr>, _)| {
                    link.map(|test| self.gated(test, [point, until]))
                };
                ExprKind::Logic(*op, links.into_iter().map(gate).collect())
            }
            Source::Conditional { test, then, orelse } => {
                self.price += OPERATOR;
                let (test, after) = (self.unsaved(test), self.point());
                let (then, until) = (self.priced(|this| this.unsaved(then)), self.point());
                let orelse = self.priced(|this| this.unsaved(orelse));
                ExprKind::Conditional(Box::new((self.gated(test, [after, until]), [then, orelse])))
            }
            _ => self.expr_kind(expr),
        }
    }
}
