//! Expressions: the dispatch, operators, items and attributes.

use subpy_syntax::ast::{self, BinOp, UnaryOp};

use super::builder::Builder;
use super::{Expr, ExprKind, Slice};
use crate::ops::number::{negated, quick};
use crate::price::{ACCESS, OPERATOR, POWER, SLICE};
use crate::value::{Tag, Value};

/// A chain with more links than this is a loop, not a tree.
const MOST_NESTED_LINKS: usize = 6;

impl Builder<'_> {
    pub fn expr(&mut self, expr: &ast::Expr) -> Expr {
        if self.is_before_yield() {
            let built = self.unsaved(expr);
            return self.saved(built);
        }
        Expr::new(self.nested(1, |this| this.expr_kind(expr)), expr.span)
    }

    pub fn expr_kind(&mut self, expr: &ast::Expr) -> ExprKind {
        use ast::ExprKind as Source;
        match &expr.kind {
            Source::None => ExprKind::Constant(Value::NONE),
            &Source::Bool(b) => ExprKind::Constant(Value::bool(b)),
            &Source::Int(n) => ExprKind::Constant(Value::int(n)),
            &Source::Float(x) => ExprKind::Constant(Value::float(x)),
            Source::Str(text) => ExprKind::Constant(self.string(text)),
            Source::FString(parts) => self.fstring(parts),
            Source::Name(name) => self.name(name),
            Source::List(items) => self.display(Tag::List, items),
            Source::Tuple(items) => self.display(Tag::Tuple, items),
            Source::Set(items) => self.display(Tag::Set, items),
            Source::Dict(pairs) => self.dict(pairs),
            Source::Comprehension(comprehension) => self.comprehension(comprehension, expr.span),
            Source::Unary { op: UnaryOp::Not, .. } | Source::Compare { .. } => {
                self.condition(expr).kind
            }
            Source::Unary { op, operand } => self.unary(*op, operand),
            Source::Binary { first, rest } => self.chain(first, rest),
            Source::Logic { op, operands } => self.logic(*op, operands, Self::expr),
            Source::Conditional { test, then, orelse } => self.conditional(test, [then, orelse]),
            Source::Lambda { params, body } => self.lambda(expr.span, params, body),
            Source::Call { callee, args, keywords } => self.call(callee, args, keywords),
            Source::Attribute { object, name } => {
                match self.known(expr, |_, member| Some(member)) {
                    Some(member) => ExprKind::Constant(member),
                    None => {
                        self.price += ACCESS;
                        ExprKind::Attribute(Box::new((
                            self.expr(object),
                            self.attribute_name(name),
                        )))
                    }
                }
            }
            Source::Item { object, index } => ExprKind::Item(self.item(object, index)),
            Source::Slice { object, slice } => ExprKind::Slice(self.slice(object, slice)),
            Source::Ellipsis => ExprKind::Constant(Value::ELLIPSIS),
            Source::Walrus { name, value } => {
                self.price += OPERATOR;
                let value = self.expr(value);
                ExprKind::Walrus(Box::new((self.variable(name), value)))
            }
            Source::Yield(_) | Source::YieldFrom(_) => unreachable!("`unsaved` takes these"),
            Source::Refused => unreachable!("refused source is not built"),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: &ast::Expr) -> ExprKind {
        self.price += OPERATOR;
        let operand = self.expr(operand);
        match operand.constant().filter(|_| op == UnaryOp::Minus).and_then(negated) {
            Some(folded) => ExprKind::Constant(folded),
            None => ExprKind::Unary(op, Box::new(operand)),
        }
    }

    pub fn add_operator(&mut self, op: BinOp) {
        self.price += if op == BinOp::Pow { POWER } else { OPERATOR };
    }

    fn chain(&mut self, first: &ast::Expr, rest: &[(BinOp, ast::Expr)]) -> ExprKind {
        if self.is_before_yield() {
            return self.interrupted_chain(first, rest);
        }
        let (left, links) = self.nested(rest.len().min(MOST_NESTED_LINKS) - 1, |this| {
            let left = this.expr(first);
            let link = |(op, right): &(BinOp, ast::Expr)| {
                this.add_operator(*op);
                (*op, this.expr(right))
            };
            (left, rest.iter().map(link).collect::<Vec<_>>())
        });
        if links.len() > MOST_NESTED_LINKS {
            return ExprKind::Chain(Box::new((left, links)));
        }
        let join = |left: Expr, (op, right): (BinOp, Expr)| {
            let span = left.span.to(right.span);
            let folded = left.constant().zip(right.constant()).and_then(|(a, b)| quick(op, a, b));
            let binary = || ExprKind::Binary(op, Box::new([left, right]));
            Expr::new(folded.map_or_else(binary, ExprKind::Constant), span)
        };
        links.into_iter().fold(left, join).kind
    }

    /// The parser keeps it short. Each result is saved, so that no operator runs twice.
    fn interrupted_chain(&mut self, first: &ast::Expr, rest: &[(BinOp, ast::Expr)]) -> ExprKind {
        self.nested(2 * rest.len(), |this| {
            let mut left = this.expr(first);
            for (op, right) in rest {
                this.add_operator(*op);
                let (span, right) = (left.span.to(right.span), this.expr(right));
                left = this.saved(Expr::new(ExprKind::Binary(*op, Box::new([left, right])), span));
            }
            left.kind
        })
    }

    pub fn item(&mut self, object: &ast::Expr, index: &ast::Expr) -> Box<[Expr; 2]> {
        self.price += ACCESS;
        Box::new([self.expr(object), self.expr(index)])
    }

    pub fn slice(&mut self, object: &ast::Expr, slice: &ast::Slice) -> Box<Slice> {
        self.price += SLICE;
        let (object, bounds) = (self.expr(object), [&slice.start, &slice.stop, &slice.step]);
        let bounds = bounds.map(|bound| bound.as_ref().map(|bound| self.expr(bound)));
        Box::new(Slice { object, bounds })
    }
}
