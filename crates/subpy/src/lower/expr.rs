//! Expressions: the dispatch, and the kinds that need no file of their own.

use subpy_syntax::Span;
use subpy_syntax::ast::UnaryOp;

use super::Lowering;
use super::condition::AsValue;
use super::node::{Eval, Operand, by_shape};
use super::sink::{General, Keep, Sink};
use crate::ir::{Expr, ExprKind, Priced};
use crate::ops::number::negated;
use crate::runtime::At;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

impl Lowering<'_> {
    pub(super) fn expr(&mut self, expr: Expr) -> Operand {
        let (effects, mut operand) = (expr.effects, self.expr_into(expr, Keep));
        if let Operand::Computed(computed) = &mut operand {
            computed.runs_script = effects.runs_script;
        }
        operand
    }

    pub(super) fn exprs(&mut self, exprs: Vec<Expr>) -> Box<[Operand]> {
        exprs.into_iter().map(|expr| self.expr(expr)).collect()
    }

    pub(super) fn priced(&mut self, expr: Priced<Expr>) -> Priced<Operand> {
        expr.map(|expr| self.expr(expr))
    }

    pub(super) fn expr_into<S: Sink>(&mut self, expr: Expr, sink: S) -> S::Built {
        let Some(front) = self.front_of(&expr) else { return self.general(expr, sink) };
        let finish = move |m: &mut Machine, value| Ok(sink.put(m, value));
        S::finish(self.fronted(front, finish, |this| S::reopen(this.general(expr, sink))))
    }

    /// Lowers the commonest kinds together with what takes their value.
    pub(super) fn general<S: Sink>(&mut self, expr: Expr, sink: S) -> S::Built {
        let span = expr.span;
        match expr.kind {
            ExprKind::Binary(op, operands) => {
                let [left, right] = operands.map(|operand| self.expr(operand));
                self.operation(op, false, span).node(left, right, sink)
            }
            ExprKind::Call(call) => self.call(*call, span, sink),
            ExprKind::Item(parts) => self.item(*parts, span, sink),
            ExprKind::Slice(slice) => self.slice(*slice, span, sink),
            ExprKind::Display(Tag::Tuple, items) => self.row(Tag::Tuple, items, sink),
            ExprKind::Attribute(parts) => self.read_attribute(*parts, span, sink),
            _ => sink.take(self.other_expr(expr)),
        }
    }

    fn other_expr(&mut self, expr: Expr) -> Operand {
        let span = expr.span;
        match expr.kind {
            ExprKind::Constant(value) => Operand::Constant(value),
            ExprKind::Variable(variable) => self.read(&variable),
            ExprKind::Display(Tag::Set, items) => self.table(Tag::Set, items, span),
            ExprKind::Display(tag, items) => self.row(tag, items, Keep),
            ExprKind::Dict(parts) => self.table(Tag::Dict, parts, span),
            ExprKind::NamedDict(dict) => self.named_dict(*dict),
            ExprKind::FString(parts) => self.fstring(parts),
            ExprKind::Comprehension(comprehension) => self.comprehension(*comprehension, span),
            ExprKind::Generator(generator) => self.generator(*generator),
            ExprKind::Function(parts) => self.function(parts.0, parts.1),
            ExprKind::Compare(parts) => self.comparison_value(parts.0, parts.1, span),
            ExprKind::Unary(UnaryOp::Not, _) | ExprKind::Subject(_) | ExprKind::Case(_) => {
                self.general_condition(expr).decide(AsValue)
            }
            ExprKind::Walrus(parts) => {
                let (slot, value) = (self.slot(&parts.0), self.expr(parts.1));
                Operand::node(move |m: &mut Machine| {
                    value.eval(m).inspect(|&value| slot.set(m, value))
                })
            }
            ExprKind::Either(parts) => {
                let (slot, outside) = (self.slot(&parts.0), self.expr(parts.1));
                Operand::node(move |m: &mut Machine| {
                    Some(slot.peek(m))
                        .filter(|it| !it.is_unset())
                        .map_or_else(|| outside.eval(m), Ok)
                })
            }
            ExprKind::InPlace(op, operands) => {
                let [left, right] = operands.map(|operand| self.expr(operand));
                self.operation(op, true, span).node(left, right, Keep)
            }
            ExprKind::Merge { parts, in_call } => self.merge(parts, in_call, span),
            ExprKind::Decorated(parts) => self.decorated(parts),
            ExprKind::Class(name, parts) => self.class(name, *parts),
            ExprKind::Yield(point, value) => self.yield_value(point, *value, Keep),
            ExprKind::YieldFrom(point, parts) => self.yield_from(point, *parts),
            ExprKind::Saved(point, parts) => self.saved(point, *parts),
            ExprKind::Gate(points, value) => self.gate(points, *value),
            ExprKind::Unary(op, operand) => self.unary(op, *operand, span),
            ExprKind::Chain(chain) => self.chain(chain.0, chain.1),
            ExprKind::Logic(op, operands) => self.logic(op, operands),
            ExprKind::Conditional(parts) => self.conditional(parts.0, parts.1),
            _ => unreachable!("`general` takes the rest, and `elements` takes a `*`"),
        }
    }

    fn unary(&mut self, op: UnaryOp, operand: Expr, span: Span) -> Operand {
        let (operand, general) = (self.expr(operand), Unary(op, span));
        if op != UnaryOp::Minus {
            return Keep.build_quick((operand, 0), |_, _, _| None, general);
        }
        let quick = |_: &Machine, number, _| negated(number);
        by_shape!(operand => Keep.build_quick((operand, 0), quick, general))
    }
}

struct Unary(UnaryOp, Span);

impl General for Unary {
    fn apply(&self, m: &mut Machine, operand: Value, _: Value) -> Result<Value> {
        m.unary(self.0, operand).at(m, &self.1)
    }
}
