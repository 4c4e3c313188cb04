//! Binary operators, specialised by operator, operand shapes and sink.

use subpy_syntax::Span;
use subpy_syntax::ast::{BinOp, Expr};

use super::Lowering;
use super::node::{At, Eval, Operand, by_shapes};
use super::peek::Peek;
use super::sink::{General, Keep, Sink};
use crate::ops::number::quick;
use crate::price::{OPERATOR, POWER};
use crate::{Machine, Result, Value};

/// A chain with more links than this is a loop, not a tree, so that it takes no native stack.
const MOST_NESTED_LINKS: usize = 6;

/// One use of an operator.
#[derive(Clone, Copy)]
pub(super) struct Operation {
    pub op: BinOp,
    pub in_place: bool,
    pub span: Span,
}

impl General for Operation {
    #[inline(always)]
    fn apply(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        m.binary(self.op, self.in_place, a, b).at(m, &self.span)
    }
}

impl Operation {
    /// For a node that is not specialised by its operator.
    #[inline(always)]
    pub fn apply_any(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        let result = match self.op {
            BinOp::Add => quick(BinOp::Add, a, b),
            BinOp::Sub => quick(BinOp::Sub, a, b),
            BinOp::Mul => quick(BinOp::Mul, a, b),
            _ => None,
        };
        match result {
            Some(value) => Ok(value),
            None => self.apply(m, a, b),
        }
    }

    pub fn node<S: Sink>(self, left: Operand, right: Operand, sink: S) -> S::Built {
        if let (Some(a), Some(b)) = (left.constant(), right.constant())
            && let Some(folded) = quick(self.op, a, b)
        {
            return sink.take(Operand::Constant(folded));
        }
        let Some(peeks) = Peek::both(&left, &right) else { return self.shaped(left, right, sink) };
        let general = self.shaped(left, right, sink);
        match self.op {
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
                match (self.op, right.int()) {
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
        self.price += if op == BinOp::Pow { POWER } else { OPERATOR };
        Operation { op, in_place, span }
    }

    pub(super) fn chain<S: Sink>(
        &mut self,
        first: &Expr,
        rest: &[(BinOp, Expr)],
        sink: S,
    ) -> S::Built {
        let (left, mut links) = self.nested(rest.len().min(MOST_NESTED_LINKS) - 1, |this| {
            let left = this.expr(first);
            let link = |(op, right): &(BinOp, Expr)| {
                (this.operation(*op, false, first.span.to(right.span)), this.expr(right))
            };
            (left, rest.iter().map(link).collect::<Vec<_>>())
        });
        if links.len() > MOST_NESTED_LINKS {
            return sink.take(Operand::node(move |m: &mut Machine| {
                links.iter().try_fold(left.eval(m)?, |a, (operation, right)| {
                    let b = right.eval_holding(m, a)?;
                    operation.apply_any(m, a, b)
                })
            }));
        }
        let (last, right) = links.pop().expect("a chain has a link");
        let left = links
            .into_iter()
            .fold(left, |left, (operation, right)| operation.node(left, right, Keep));
        last.node(left, right, sink)
    }
}
