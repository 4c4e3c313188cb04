//! Comparisons, `and`, `or`, `not` and `a if c else b`. A condition yields a `bool` directly.

use subpy_syntax::Span;
use subpy_syntax::ast::{CmpOp, Expr, ExprKind, LogicOp, UnaryOp};

use super::Lowering;
use super::node::{At, Eval, Node, Operand, Run, both, by_shape, by_shapes};
use super::peek::Peek;
use crate::ops::quick_compare;
use crate::price::OPERATOR;
use crate::{Machine, Result, Value};

/// What is built around a condition.
pub(super) trait Decider {
    type Built;

    fn build(self, test: impl Run<bool>) -> Self::Built;
}

/// The condition stands alone.
struct Alone;

impl Decider for Alone {
    type Built = Node<bool>;

    fn build(self, test: impl Run<bool>) -> Node<bool> {
        Box::new(test)
    }
}

/// The condition is a value.
pub(super) struct AsValue;

impl Decider for AsValue {
    type Built = Operand;

    fn build(self, test: impl Run<bool>) -> Operand {
        Operand::node(move |m: &mut Machine| test(m).map(Value::bool))
    }
}

/// The arms of `a if c else b`, with their prices.
struct Choice([(Operand, u64); 2]);

impl Decider for Choice {
    type Built = Operand;

    fn build(self, test: impl Run<bool>) -> Operand {
        Operand::node(move |m: &mut Machine| {
            let (arm, price) = if test(m)? { &self.0[0] } else { &self.0[1] };
            m.pay(*price)?;
            arm.eval(m)
        })
    }
}

/// A lowered condition whose last step is still open, so that it can merge with what it decides.
pub(super) enum Condition {
    Compare {
        op: CmpOp,
        left: Operand,
        right: Operand,
        span: Span,
    },
    Truth {
        value: Operand,
        wanted: bool,
    },
    /// A comparison that first tries to read its operands by itself.
    Peeking {
        op: CmpOp,
        peeks: [Peek; 2],
        general: Node<bool>,
    },
    /// `is None`, or `is not None`.
    None {
        value: Operand,
        wanted: bool,
    },
    /// `and` or `or` of two tests. The second has this price, and is skipped after `settling`.
    Two {
        first: Node<bool>,
        settling: bool,
        second: Node<bool>,
        price: u64,
    },
    Other(Node<bool>),
}

impl Condition {
    pub fn close(self) -> Node<bool> {
        match self {
            Condition::Other(test) => test,
            open => open.decide(Alone),
        }
    }

    pub fn decide<D: Decider>(self, decider: D) -> D::Built {
        let (op, left, right, span) = match self {
            Condition::Compare { op, left, right, span } => (op, left, right, span),
            Condition::Peeking { op, peeks: [left, right], general } => {
                macro_rules! by_operator {
                    ($($op:ident)*) => {
                        match op {
                            $(CmpOp::$op => decider.build(move |m: &mut Machine| {
                                let quick = |a| quick_compare(CmpOp::$op, a, right.read(m)?);
                                left.read(m).and_then(quick).map_or_else(|| general(m), Ok)
                            }),)*
                            _ => decider.build(general),
                        }
                    };
                }
                return by_operator!(Eq Ne Lt Le Gt Ge);
            }
            Condition::Other(test) => return decider.build(test),
            Condition::Two { first, settling, second, price } => {
                return decider.build(move |m: &mut Machine| {
                    if first(m)? == settling {
                        Ok(settling)
                    } else {
                        m.pay(price).and_then(|()| second(m))
                    }
                });
            }
            Condition::Truth { value, wanted } => {
                return by_shape!(value => decider.build(move |m: &mut Machine| {
                    value.eval(m).map(|value| m.truth(value) == wanted)
                }));
            }
            Condition::None { value, wanted } => {
                return by_shape!(value => decider.build(move |m: &mut Machine| {
                    value.eval(m).map(|value| value.is_none() == wanted)
                }));
            }
        };
        macro_rules! node {
            ($op:expr, $left:ident, $right:ident) => {
                decider.build(move |m: &mut Machine| {
                    let (a, b) = both(m, &$left, &$right)?;
                    m.test($op, a, b).at(m, &span)
                })
            };
        }
        macro_rules! by_operator {
            ($($shaped:ident)*; $($plain:ident)*) => {
                match op {
                    $(CmpOp::$shaped => {
                        by_shapes!(left, right => node!(CmpOp::$shaped, left, right))
                    })*
                    $(CmpOp::$plain => node!(CmpOp::$plain, left, right),)*
                }
            };
        }
        by_operator!(Eq Ne Lt Le Gt Ge; In NotIn Is IsNot)
    }
}

/// `low <= x < high` and the like.
struct Between {
    operands: [Operand; 3],
    /// Of the second half.
    price: u64,
    span: Span,
}

impl Between {
    #[inline(always)]
    fn test(&self, m: &mut Machine, lower: CmpOp, upper: CmpOp) -> Result<bool> {
        let (low, x) = both(m, &self.operands[0], &self.operands[1])?;
        if !m.compare(lower, low, x).at(m, &self.span)? {
            return Ok(false);
        }
        m.pay(self.price)?;
        let high = self.operands[2].eval_holding(m, x)?;
        m.compare(upper, x, high).at(m, &self.span)
    }
}

impl Lowering<'_> {
    pub(super) fn condition(&mut self, expr: &Expr) -> Node<bool> {
        self.open_condition(expr).close()
    }

    pub(super) fn open_condition(&mut self, expr: &Expr) -> Condition {
        self.nested(1, |this| match &expr.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => {
                this.price += OPERATOR;
                match this.open_condition(operand) {
                    Condition::Truth { value, wanted } => {
                        Condition::Truth { value, wanted: !wanted }
                    }
                    other => {
                        let test = other.close();
                        Condition::Other(Box::new(move |m| test(m).map(|holds| !holds)))
                    }
                }
            }
            ExprKind::Logic { op, operands } => {
                let (first, rest) =
                    (this.condition(&operands[0]), this.later_operands(operands, Self::condition));
                let settling = *op == LogicOp::Or;
                let rest = match <Box<[_; 1]>>::try_from(rest).map(|only| *only) {
                    Ok([(second, price)]) => {
                        return Condition::Two { first, settling, second, price };
                    }
                    Err(rest) => rest,
                };
                Condition::Other(Box::new(move |m| {
                    let mut holds = first(m)?;
                    for (test, price) in &rest {
                        if holds == settling {
                            break;
                        }
                        m.pay(*price)?;
                        holds = test(m)?;
                    }
                    Ok(holds)
                }))
            }
            ExprKind::Compare { first, rest } => this.comparison(first, rest, expr.span),
            _ => Condition::Truth { value: this.expr(expr), wanted: true },
        })
    }

    /// The operands of `and` or `or` after the first, which pay when they are reached.
    fn later_operands<T>(
        &mut self,
        operands: &[Expr],
        lower: fn(&mut Self, &Expr) -> T,
    ) -> Box<[(T, u64)]> {
        let later = operands[1..].iter().map(|operand| self.priced(|this| lower(this, operand)));
        later.map(|(lowered, price)| (lowered, price + OPERATOR)).collect()
    }

    fn comparison(&mut self, first: &Expr, rest: &[(CmpOp, Expr)], span: Span) -> Condition {
        self.price += OPERATOR;
        // `in` may walk an iterator.
        self.safe_points +=
            rest.iter().filter(|(op, _)| matches!(op, CmpOp::In | CmpOp::NotIn)).count() as u64;
        let (op, left, right) = (rest[0].0, self.expr(first), self.expr(&rest[0].1));
        if rest.len() == 1 {
            if matches!(op, CmpOp::Is | CmpOp::IsNot)
                && right.constant().is_some_and(Value::is_none)
            {
                return Condition::None { value: left, wanted: op == CmpOp::Is };
            }
            let peeks = Peek::both(&left, &right);
            let general = Condition::Compare { op, left, right, span };
            return match peeks {
                Some(peeks) if !matches!(op, CmpOp::In | CmpOp::NotIn) => {
                    Condition::Peeking { op, peeks, general: general.close() }
                }
                _ => general,
            };
        }
        if let [(CmpOp::Lt | CmpOp::Le, _), (upper @ (CmpOp::Lt | CmpOp::Le), high)] = rest {
            let (high, price) = self.priced(|this| this.expr(high));
            let between = Between { operands: [left, right, high], price: price + OPERATOR, span };
            return Condition::Other(match (op, upper) {
                (CmpOp::Lt, CmpOp::Lt) => Box::new(move |m| between.test(m, CmpOp::Lt, CmpOp::Lt)),
                (CmpOp::Lt, _) => Box::new(move |m| between.test(m, CmpOp::Lt, CmpOp::Le)),
                (_, CmpOp::Lt) => Box::new(move |m| between.test(m, CmpOp::Le, CmpOp::Lt)),
                _ => Box::new(move |m| between.test(m, CmpOp::Le, CmpOp::Le)),
            });
        }
        let later = rest[1..].iter().map(|(op, right)| {
            let (right, price) = self.priced(|this| this.expr(right));
            (*op, right, price + OPERATOR)
        });
        let links: Box<[_]> = [(op, right, 0)].into_iter().chain(later).collect();
        Condition::Other(Box::new(move |m| {
            let mut a = left.eval(m)?;
            for (op, right, price) in &links {
                m.pay(*price)?;
                let b = right.eval_holding(m, a)?;
                if !m.holding([b], |m| m.test(*op, a, b)).at(m, &span)? {
                    return Ok(false);
                }
                a = b;
            }
            Ok(true)
        }))
    }

    /// `and` or `or` whose value is wanted.
    pub(super) fn logic(&mut self, op: LogicOp, operands: &[Expr]) -> Operand {
        let (first, rest) = (self.expr(&operands[0]), self.later_operands(operands, Self::expr));
        let settling = op == LogicOp::Or;
        Operand::node(move |m: &mut Machine| {
            let mut value = first.eval(m)?;
            for (operand, price) in &rest {
                if m.truth(value) == settling {
                    break;
                }
                m.pay(*price)?;
                value = operand.eval(m)?;
            }
            Ok(value)
        })
    }

    pub(super) fn conditional(&mut self, test: &Expr, then: &Expr, orelse: &Expr) -> Operand {
        self.price += OPERATOR;
        let test = self.open_condition(test);
        test.decide(Choice([then, orelse].map(|arm| self.priced(|this| this.expr(arm)))))
    }
}
