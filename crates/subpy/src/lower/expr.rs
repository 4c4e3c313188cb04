//! Expressions: the dispatch, and the kinds that need no file of their own.

use std::sync::Arc;

use subpy_syntax::Span;
use subpy_syntax::ast::{Expr, ExprKind, Name, UnaryOp};

use super::Lowering;
use super::condition::AsValue;
use super::node::{At, Operand, by_shape};
use super::peek::Peek;
use super::sink::{General, Keep, Sink};
use crate::ops::Attribute;
use crate::ops::number::negated;
use crate::price::{ACCESS, OPERATOR};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: &Expr) -> Operand {
        let safe_points = self.safe_points;
        let mut operand = self.expr_into(expr, Keep);
        if let Operand::Computed(computed) = &mut operand {
            computed.collects = self.safe_points > safe_points;
        }
        operand
    }

    /// Lowers the commonest kinds together with what takes their value.
    pub(super) fn expr_into<S: Sink>(&mut self, expr: &Expr, sink: S) -> S::Built {
        let span = expr.span;
        self.nested(1, |this| match &expr.kind {
            ExprKind::Binary { first, rest } => this.chain(first, rest, sink),
            ExprKind::Call { callee, args, keywords } => {
                this.call(span, callee, args, keywords, sink)
            }
            ExprKind::Item { object, index } => this.item(object, index, span, sink),
            ExprKind::Slice { object, slice } => this.slice(object, slice, span, sink),
            ExprKind::Tuple(items) => this.tuple(items, sink),
            ExprKind::Attribute { object, name } => {
                if let Some(member) = this.known(expr, |_, member| Some(member)) {
                    return sink.take(Operand::Constant(member));
                }
                let object = this.expr(object);
                this.read_attribute(object, name, span, sink)
            }
            _ => sink.take(this.other_expr(expr)),
        })
    }

    fn other_expr(&mut self, expr: &Expr) -> Operand {
        let span = expr.span;
        match &expr.kind {
            ExprKind::None => Operand::Constant(Value::NONE),
            &ExprKind::Bool(b) => Operand::Constant(Value::bool(b)),
            &ExprKind::Int(n) => Operand::Constant(Value::int(n)),
            &ExprKind::Float(x) => Operand::Constant(Value::float(x)),
            ExprKind::Str(text) => Operand::Constant(self.string(text)),
            ExprKind::FString(parts) => self.fstring(parts),
            ExprKind::Name(name) => self.read(name),
            ExprKind::List(items) => self.display(Tag::List, items, span),

            ExprKind::Set(items) => self.display(Tag::Set, items, span),
            ExprKind::Dict(pairs) => self.dict(pairs, span),
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension, span),
            ExprKind::Unary { op: UnaryOp::Not, .. } | ExprKind::Compare { .. } => {
                self.open_condition(expr).decide(AsValue)
            }
            ExprKind::Unary { op, operand } => self.unary(*op, operand, span),
            ExprKind::Logic { op, operands } => self.logic(*op, operands),
            ExprKind::Conditional { test, then, orelse } => self.conditional(test, then, orelse),
            ExprKind::Lambda { params, body } => self.lambda(span, params, body),
            _ => unreachable!("`expr_into` takes the rest, and refused source is not lowered"),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: &Expr, span: Span) -> Operand {
        self.price += OPERATOR;
        match (op, self.expr(operand)) {
            (UnaryOp::Minus, operand) => {
                if let Some(folded) = operand.constant().and_then(negated) {
                    return Operand::Constant(folded);
                }
                let quick = |_: &Machine, number, _| negated(number);
                by_shape!(operand => Keep.build_quick((operand, 0), quick, Unary(op, span)))
            }
            (_, operand) => Keep.build_quick((operand, 0), |_, _, _| None, Unary(op, span)),
        }
    }

    fn read_attribute<S: Sink>(
        &mut self,
        object: Operand,
        name: &Name,
        span: Span,
        sink: S,
    ) -> S::Built {
        self.price += ACCESS;
        let attribute = self.attribute(&name.text);
        let (fields, general) = (attribute.fields(), ReadAttribute(attribute, span));
        let peek = Peek::field(&object, fields);
        let quick = move |m: &Machine, object, _| m.quick_field(object, &fields);
        S::peekable(by_shape!(object => sink.build_quick((object, 0), quick, general)), peek)
    }
}

struct Unary(UnaryOp, Span);

impl General for Unary {
    fn apply(&self, m: &mut Machine, operand: Value, _: Value) -> Result<Value> {
        m.unary(self.0, operand).at(m, &self.1)
    }
}

struct ReadAttribute(Arc<Attribute>, Span);

impl General for ReadAttribute {
    #[inline(always)]
    fn apply(&self, m: &mut Machine, object: Value, _: Value) -> Result<Value> {
        m.attribute(object, &self.0).at(m, &self.1)
    }
}
