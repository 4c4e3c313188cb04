//! Terms that work out a part only on a condition, and then pay for it.

use subpy_syntax::ast::CmpOp;

use super::leaf::{Any, Open, Source, truth};
use super::shape::{Get, Kind, Rich, Shape, by_shape};
use crate::ir::Priced;
use crate::ops::quick_compare;
use crate::optimise::{Between, Term, TermKind, Ty};
use crate::runtime::Quick;
use crate::{Machine, Value};

type Choice = (Term, [Priced<Term>; 2]);

/// If it is an `and` or an `or`: what settles it, and what follows otherwise.
fn as_link((_, arms): &Choice) -> Option<(bool, &Priced<Term>)> {
    [true, false].into_iter().find_map(|settling| {
        let (settled, next) = (&arms[usize::from(!settling)], &arms[usize::from(settling)]);
        let is_so = settled.inner.value().is_some_and(|value| value.is(settling.into()));
        (is_so && settled.price == 0).then_some((settling, next))
    })
}

pub(super) fn choice(parts: &Choice) -> Quick {
    if let Some((settling, _)) = as_link(parts) {
        return chain(settling, parts);
    }
    let test = Any::of(&parts.0);
    let arms = parts.1.each_ref().map(|arm| (arm.price, Any::of(&arm.inner)));
    Box::new(move |m| {
        let take = |m: &mut Machine, (price, arm): &(u64, Any)| {
            m.charge(*price)?;
            arm.value(m)
        };
        if test.is_true(m)? { take(m, &arms[0]) } else { take(m, &arms[1]) }
    })
}

/// All the tests of an `and` or an `or` in one closure.
fn chain(settling: bool, mut parts: &Choice) -> Quick {
    let mut links = Vec::new();
    let last = loop {
        let (_, next) = as_link(parts).expect("only a link is followed");
        links.push((Any::of(&parts.0), next.price));
        match &next.inner.kind {
            TermKind::Choice(more) if as_link(more).is_some_and(|it| it.0 == settling) => {
                parts = more
            }
            _ => break Any::of(&next.inner),
        }
    };
    Box::new(move |m| {
        for (test, price) in &links {
            if test.is_true(m)? == settling {
                return Some(settling.into());
            }
            m.charge(*price)?;
        }
        last.value(m)
    })
}

pub(super) fn either(settling: bool, (first, second): &(Term, Priced<Term>)) -> Quick {
    let (first, price, second) = (Open::of(first), second.price, Open::of(&second.inner));
    Box::new(move |m| {
        let value = first.value(m)?;
        if truth(m, value)? == settling {
            Some(value)
        } else {
            m.charge(price).and_then(|()| second.value(m))
        }
    })
}

pub(super) fn between(parts: &Between) -> Quick {
    let are_ints = parts.operands.iter().all(|operand| operand.ty == Ty::Int);
    if are_ints { between_as::<i64>(parts) } else { between_as::<f64>(parts) }
}

fn between_as<K: Kind>(&Between { ref operands, ops, price }: &Between) -> Quick {
    let (low, high) = (Shape::<K>::of(&operands[0]), Shape::<K>::of(&operands[2]));
    let middle = Rich::<K>::of(&operands[1]);
    let holds = |op, a, b| match op {
        CmpOp::Lt => quick_compare(CmpOp::Lt, a, b),
        _ => quick_compare(CmpOp::Le, a, b),
    };
    by_shape!(middle: K => Box::new(move |m| {
        let middle = Get::<K>::get(&middle, m)?;
        if !holds(ops[0], low.get(m)?, middle)? {
            return Some(false.into());
        }
        m.charge(price)?;
        holds(ops[1], middle, high.get(m)?).map(Value::bool)
    }))
}
