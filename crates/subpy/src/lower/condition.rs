//! Comparisons, `and`, `or`, `not` and `a if c else b`. A condition yields a `bool` directly.

use subpy_syntax::Span;
use subpy_syntax::ast::{CmpOp, LogicOp, UnaryOp};

use super::Lowering;
use super::node::{Eval, Operand, Run, both, by_shape, by_shapes};
use super::peek::Peek;
use super::sink::{General, Keep, Sink};
use crate::ir::{Comparison, Expr, ExprKind, Priced};
use crate::ops::quick_compare;
use crate::optimise::Formula;
use crate::runtime::{At, Hot, Node};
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

struct Compared(CmpOp, Span);

impl General for Compared {
    fn apply(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        m.other_comparison(self.0, a, b).at(m, &self.1)
    }
}

/// The arms of `a if c else b`.
struct Choice([Priced<Operand>; 2]);

impl Decider for Choice {
    type Built = Operand;

    fn build(self, test: impl Run<bool>) -> Operand {
        Operand::node(move |m: &mut Machine| {
            let arm = if test(m)? { &self.0[0] } else { &self.0[1] };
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
    /// A formula, and what runs if it misses.
    Hot(Box<Hot>, Node<bool>),
    /// `is None`, or `is not None`.
    None {
        value: Operand,
        wanted: bool,
    },
    /// `and` or `or` of two tests. The second is skipped after `settling`.
    Two {
        first: Node<bool>,
        settling: bool,
        second: Priced<Node<bool>>,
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
            Condition::Hot(hot, general) => {
                let hot = *hot;
                return decider.build(move |m: &mut Machine| {
                    hot.run(m).map_or_else(|| general(m), |holds| Ok(holds.bits != 0))
                });
            }
            Condition::Other(test) => return decider.build(test),
            Condition::Two { first, settling, second } => {
                return decider.build(move |m: &mut Machine| {
                    if first(m)? == settling { Ok(settling) } else { second.holds(m) }
                });
            }
            Condition::Truth { value, wanted } => {
                return by_shape!(value => decider.build(move |m: &mut Machine| {
                    let value = value.eval(m)?;
                    Ok(m.is_true(value)? == wanted)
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
    low: Operand,
    middle: Operand,
    high: Priced<Operand>,
    span: Span,
}

impl Between {
    #[inline(always)]
    fn test(&self, m: &mut Machine, lower: CmpOp, upper: CmpOp) -> Result<bool> {
        let (low, x) = both(m, &self.low, &self.middle)?;
        if !m.compare(lower, low, x).at(m, &self.span)? {
            return Ok(false);
        }
        let high = self.high.eval_holding(m, x)?;
        m.compare(upper, x, high).at(m, &self.span)
    }
}

impl Lowering<'_> {
    pub(super) fn condition(&mut self, expr: Expr) -> Node<bool> {
        self.open_condition(expr).close()
    }

    pub(super) fn priced_condition(&mut self, test: Priced<Expr>) -> Priced<Node<bool>> {
        test.map(|test| self.condition(test))
    }

    pub(super) fn open_condition(&mut self, expr: Expr) -> Condition {
        let Some(front) = self.front(|it| it.whole(&expr).map(Formula::truth)) else {
            return self.general_condition(expr);
        };
        let (hot, general) = self.behind(front, |this| this.general_condition(expr));
        Condition::Hot(Box::new(hot), general.close())
    }

    pub(super) fn general_condition(&mut self, expr: Expr) -> Condition {
        match expr.kind {
            ExprKind::Unary(UnaryOp::Not, operand) => match self.open_condition(*operand) {
                Condition::Truth { value, wanted } => Condition::Truth { value, wanted: !wanted },
                other => {
                    let test = other.close();
                    Condition::Other(Box::new(move |m| test(m).map(|holds| !holds)))
                }
            },
            ExprKind::Logic(op, operands) => {
                let tests = operands.into_iter().map(|test| self.priced_condition(test));
                joined(op == LogicOp::Or, tests.collect())
            }
            ExprKind::Compare(parts) => {
                let first = self.expr(parts.0);
                let links = parts.1.into_iter().map(|(op, right)| (op, self.priced(right)));
                comparison(first, links.collect(), expr.span)
            }
            ExprKind::Subject(parts) => {
                let (slot, subject) = (self.slot(&parts.0), self.expr(parts.1));
                Condition::Other(Box::new(move |m| {
                    subject.eval(m).map(|subject| slot.set(m, subject)).map(|()| false)
                }))
            }
            ExprKind::Case(case) => Condition::Other(self.case(*case)),
            ExprKind::Gate(points, test) => Condition::Other(self.gate_test(points, *test)),
            _ => Condition::Truth { value: self.general(expr, Keep), wanted: true },
        }
    }

    /// Comparisons whose value is wanted, which a special method may make anything.
    pub(super) fn comparison_value(
        &mut self,
        first: Expr,
        links: Vec<Comparison>,
        span: Span,
    ) -> Operand {
        let left = self.expr(first);
        let mut links: Vec<_> =
            links.into_iter().map(|(op, right)| (op, self.priced(right))).collect();
        match links[..] {
            [(CmpOp::In | CmpOp::NotIn | CmpOp::Is | CmpOp::IsNot, _)] => {
                comparison(left, links, span).decide(AsValue)
            }
            [(op, _)] => {
                let (right, general) = (links.remove(0).1.inner, Compared(op, span));
                macro_rules! by_operator {
                    ($($op:ident)*) => {
                        match op {
                            $(CmpOp::$op => by_shapes!(left, right => {
                                let quick = |_: &Machine, a, b| quick_compare(CmpOp::$op, a, b).map(Value::bool);
                                Keep.build_quick((left, right), quick, general)
                            }),)*
                            _ => unreachable!("the arm above takes the others"),
                        }
                    };
                }
                by_operator!(Eq Ne Lt Le Gt Ge)
            }
            _ => Operand::node(move |m: &mut Machine| {
                let (mut a, mut answer) = (left.eval(m)?, Value::bool(true));
                for (op, right) in &links {
                    if !m.holding([a], |m| m.is_true(answer))? {
                        break;
                    }
                    let b = right.eval_holding(m, a)?;
                    (answer, a) = (m.holding([b], |m| m.comparison(*op, a, b)).at(m, &span)?, b);
                }
                Ok(answer)
            }),
        }
    }

    pub(super) fn conditional(&mut self, test: Expr, arms: [Priced<Expr>; 2]) -> Operand {
        self.open_condition(test).decide(Choice(arms.map(|arm| self.priced(arm))))
    }
}

/// Tests joined by `and` or `or`, which end at the first that gives `settling`.
fn joined(settling: bool, mut tests: Vec<Priced<Node<bool>>>) -> Condition {
    let first = tests.remove(0).inner;
    let rest = match <[_; 1]>::try_from(tests) {
        Ok([second]) => return Condition::Two { first, settling, second },
        Err(rest) => rest.into_boxed_slice(),
    };
    Condition::Other(Box::new(move |m| {
        let mut holds = first(m)?;
        for test in &rest {
            if holds == settling {
                break;
            }
            holds = test.holds(m)?;
        }
        Ok(holds)
    }))
}

fn comparison(left: Operand, mut links: Vec<(CmpOp, Priced<Operand>)>, span: Span) -> Condition {
    use CmpOp::{Le, Lt};
    if let [(op, _)] = links[..] {
        return single_comparison(op, left, links.remove(0).1.inner, span);
    }
    if let [(lower @ (Lt | Le), _), (upper @ (Lt | Le), _)] = links[..] {
        let (middle, high) = (links.remove(0).1.inner, links.remove(0).1);
        let between = Between { low: left, middle, high, span };
        return Condition::Other(match (lower, upper) {
            (Lt, Lt) => Box::new(move |m| between.test(m, Lt, Lt)),
            (Lt, _) => Box::new(move |m| between.test(m, Lt, Le)),
            (_, Lt) => Box::new(move |m| between.test(m, Le, Lt)),
            _ => Box::new(move |m| between.test(m, Le, Le)),
        });
    }
    Condition::Other(Box::new(move |m| {
        let mut a = left.eval(m)?;
        for (op, right) in &links {
            let b = right.eval_holding(m, a)?;
            if !m.holding([b], |m| m.test(*op, a, b)).at(m, &span)? {
                return Ok(false);
            }
            a = b;
        }
        Ok(true)
    }))
}

fn single_comparison(op: CmpOp, left: Operand, right: Operand, span: Span) -> Condition {
    if matches!(op, CmpOp::Is | CmpOp::IsNot) && right.constant().is_some_and(Value::is_none) {
        return Condition::None { value: left, wanted: op == CmpOp::Is };
    }
    let peeks = Peek::both(&left, &right).filter(|_| !matches!(op, CmpOp::In | CmpOp::NotIn));
    let general = Condition::Compare { op, left, right, span };
    match peeks {
        Some(peeks) => Condition::Peeking { op, peeks, general: general.close() },
        None => general,
    }
}
