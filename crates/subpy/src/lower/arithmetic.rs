//! Binary operators, specialised by operator, operand shapes and sink.

use std::sync::Arc;

use subpy_syntax::Span;
use subpy_syntax::ast::BinOp;

use super::Lowering;
use super::formula::Given;
use super::node::{Eval, Operand, by_shapes};
use super::peek::Peek;
use super::sink::{General, Sink};
use crate::ir::Expr;
use crate::ops::number::quick;
use crate::runtime::At;
use crate::{Machine, Result, Value};

/// One use of an operator.
#[derive(Clone)]
struct Plain {
    op: BinOp,
    in_place: bool,
    span: Span,
}

impl General for Plain {
    #[inline(always)]
    fn apply(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        m.binary(self.op, self.in_place, a, b).at(m, &self.span)
    }
}

/// One that may have a formula.
#[derive(Clone)]
pub(super) struct Operation {
    plain: Plain,
    /// For instances.
    overloaded: Option<Arc<Given>>,
}

impl General for Operation {
    #[inline(always)]
    fn apply(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        if let Some(overloaded) = &self.overloaded
            && (a.class().is_some() || b.class().is_some())
            && let Some(result) = overloaded.run(m, 2, |_, nth| [a, b][nth])
        {
            return Ok(result);
        }
        self.plain.apply(m, a, b)
    }
}

impl Operation {
    /// For a node that is not specialised by its operator.
    #[inline(always)]
    pub fn apply_any(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        let result = match self.plain.op {
            BinOp::Add => quick(BinOp::Add, a, b),
            BinOp::Sub => quick(BinOp::Sub, a, b),
            BinOp::Mul => quick(BinOp::Mul, a, b),
            _ => None,
        };
        match result {
            Some(value) => Ok(value),
            None => self.apply_apart(m, a, b),
        }
    }

    #[inline(never)]
    fn apply_apart(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        self.apply(m, a, b)
    }

    pub fn node<S: Sink>(self, left: Operand, right: Operand, sink: S) -> S::Built {
        let Some(peeks) = Peek::both(&left, &right) else { return self.shaped(left, right, sink) };
        let (op, general) = (self.plain.op, self.shaped(left, right, sink));
        match op {
            BinOp::Add => sink.build_peeking(peeks, |a, b| quick(BinOp::Add, a, b), general),
            BinOp::Sub => sink.build_peeking(peeks, |a, b| quick(BinOp::Sub, a, b), general),
            BinOp::Mul => sink.build_peeking(peeks, |a, b| quick(BinOp::Mul, a, b), general),
            BinOp::Div => sink.build_peeking(peeks, |a, b| quick(BinOp::Div, a, b), general),
            _ => general,
        }
    }

    fn shaped<S: Sink>(self, left: Operand, right: Operand, sink: S) -> S::Built {
        macro_rules! node {
            ($op:ident, $left:ident, $right:ident) => {
                sink.build_quick(($left, $right), |_, a, b| quick(BinOp::$op, a, b), self)
            };
        }
        macro_rules! by_operator {
            ($($shaped:ident)*; $($plain:ident)*) => {
                match (self.plain.op, right.int()) {
                    // Powers nest, and so make more nodes for their tokens than any other operator.
                    (BinOp::Pow, None) if self.overloaded.is_none() => {
                        sink.build_quick((left, right), |_, a, b| quick(BinOp::Pow, a, b), self.plain)
                    }
                    $((BinOp::$shaped, _) => {
                        by_shapes!(left, right => node!($shaped, left, right))
                    })*
                    $((BinOp::$plain, Some(right)) => node!($plain, left, right),
                    (BinOp::$plain, None) => node!($plain, left, right),)*
                }
            };
        }
        by_operator!(Add Sub Mul Div Mod; FloorDiv Pow Shl Shr BitAnd BitOr BitXor)
    }
}

impl Lowering<'_> {
    pub(super) fn operation(&mut self, op: BinOp, in_place: bool, span: Span) -> Operation {
        Operation { plain: Plain { op, in_place, span }, overloaded: self.overloaded(op, in_place) }
    }

    pub(super) fn chain(&mut self, first: Expr, links: Vec<(BinOp, Expr)>) -> Operand {
        let (start, first) = (first.span, self.expr(first));
        let lower = |(op, right): (BinOp, Expr)| {
            (self.operation(op, false, start.to(right.span)), self.expr(right))
        };
        let links: Box<[_]> = links.into_iter().map(lower).collect();
        Operand::node(move |m: &mut Machine| {
            links.iter().try_fold(first.eval(m)?, |a, (operation, right)| {
                let b = right.eval_holding(m, a)?;
                operation.apply_any(m, a, b)
            })
        })
    }
}
