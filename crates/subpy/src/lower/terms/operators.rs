//! Terms that compute. Each calls the one definition of its operator, on values whose tags the
//! compiler knows.

use subpy_syntax::ast::{BinOp, CmpOp};

use super::leaf::{Open, Source};
use super::shape::{Kind, Rich, binary, lean_binary, rare_binary, unary};
use crate::ops::number::{negated, quick};
use crate::ops::quick_compare;
use crate::optimise::{Term, Ty, Unary, computed_as};
use crate::runtime::Quick;
use crate::stdlib::{self, hot};
use crate::value::Tag;
use crate::{Function, Machine, OnFloats, Value};

pub(super) fn arithmetic(op: BinOp, parts: &[Term; 2]) -> Quick {
    macro_rules! with {
        ($build:ident, $kind:ty, $op:expr) => {
            $build::<$kind>(
                parts,
                #[inline(always)]
                move |_: &mut Machine, a, b| quick($op, a, b),
            )
        };
    }
    macro_rules! by_operator {
        ($($ty:ident $kind:ty: $($build:ident $($op:ident)*),*;)*) => {
            match (computed_as(op, parts[0].ty, parts[1].ty), op) {
                $($($((Ty::$ty, BinOp::$op) => with!($build, $kind, BinOp::$op),)*)*)*
                _ => with!(rare_binary, Value, op),
            }
        };
    }
    by_operator! {
        Float f64: binary Add Sub Mul Div, lean_binary Mod;
        Int i64: binary Add Sub Mul, lean_binary Mod FloorDiv BitAnd BitXor Shr, rare_binary BitOr Shl;
        Any Value: binary Add Sub Mul;
    }
}

pub(super) fn single(op: Unary, operand: &Term) -> Quick {
    match (op, operand.ty) {
        (Unary::Not | Unary::Truth, _) => {
            let operand = Open::of(operand);
            Box::new(move |m| Some((operand.is_true(m)? == (op == Unary::Truth)).into()))
        }
        (Unary::Len, _) => unary(Rich::<Value>::of(operand), |m: &mut Machine, x| hot::len(m, x)),
        (Unary::Sqrt, _) => unary(Rich::<f64>::of(operand), |_: &mut Machine, x| hot::sqrt(x)),
        (_, Ty::Float) => of_number::<f64>(op, operand),
        (_, Ty::Int) => of_number::<i64>(op, operand),
        _ => of_number::<Value>(op, operand),
    }
}

fn of_number<K: Kind>(op: Unary, operand: &Term) -> Quick {
    // A member of an `IntEnum` may have operators of its own.
    let plain = |x: Value| (!x.in_heap()).then_some(x);
    let operand = Rich::<K>::of(operand);
    match op {
        Unary::Negate => unary(operand, move |_: &mut Machine, x| negated(plain(x)?)),
        Unary::Abs => unary(operand, move |_: &mut Machine, x| hot::abs(plain(x)?)),
        Unary::Int => unary(operand, move |_: &mut Machine, x| hot::int(plain(x)?)),
        _ => unary(operand, |_: &mut Machine, x| quick(BinOp::Pow, x, Value::int(2))),
    }
}

pub(super) fn extreme(is_max: bool, parts: &[Term; 2]) -> Quick {
    let pick = move |_: &mut Machine, a, b| if is_max { hot::max(a, b) } else { hot::min(a, b) };
    match [parts[0].ty, parts[1].ty] {
        [Ty::Float, Ty::Float] => lean_binary::<f64>(parts, pick),
        [Ty::Int, Ty::Int] => lean_binary::<i64>(parts, pick),
        _ => rare_binary::<Value>(parts, pick),
    }
}

pub(super) fn compare(op: CmpOp, parts: &[Term; 2]) -> Quick {
    macro_rules! with {
        ($build:ident, $kind:ty, $op:expr) => {
            $build::<$kind>(
                parts,
                #[inline(always)]
                move |_: &mut Machine, a, b| quick_compare($op, a, b).map(Value::bool),
            )
        };
    }
    let test = move |m: &mut Machine, a, b| m.plain_test(op, a, b).map(Value::bool);
    let are_ints = parts.iter().all(|part| part.ty == Ty::Int);
    let are_numbers = parts.iter().all(|part| part.ty.is_number());
    match op {
        CmpOp::Lt if are_ints => with!(binary, i64, CmpOp::Lt),
        CmpOp::Le if are_ints => with!(binary, i64, CmpOp::Le),
        CmpOp::Lt if are_numbers => with!(binary, f64, CmpOp::Lt),
        CmpOp::Le if are_numbers => with!(binary, f64, CmpOp::Le),
        CmpOp::Eq | CmpOp::Ne if are_numbers && !are_ints => with!(rare_binary, f64, op),
        CmpOp::Eq | CmpOp::Ne if are_ints => {
            binary::<i64>(parts, move |_: &mut Machine, a: Value, b| {
                Some((a.is(b) == (op == CmpOp::Eq)).into())
            })
        }
        CmpOp::Eq | CmpOp::Ne => binary::<Value>(
            parts,
            #[inline(always)]
            move |m: &mut Machine, a: Value, b: Value| match m.plainly_equal(a, b) {
                Some(is_equal) => Some((is_equal == (op == CmpOp::Eq)).into()),
                None => test(m, a, b),
            },
        ),
        CmpOp::Is | CmpOp::IsNot if parts[1].value().is_some_and(Value::is_none) => {
            unary(Rich::<Value>::of(&parts[0]), move |_: &mut Machine, x: Value| {
                Some((x.is_none() == (op == CmpOp::Is)).into())
            })
        }
        CmpOp::In | CmpOp::NotIn => lean_binary::<Value>(
            parts,
            #[inline(always)]
            move |m: &mut Machine, key, table| match m.plain_position(table, key) {
                Some(found) => Some((found.is_some() == (op == CmpOp::In)).into()),
                None => test(m, key, table),
            },
        ),
        CmpOp::Is | CmpOp::IsNot => lean_binary::<Value>(
            parts,
            #[inline(always)]
            move |m: &mut Machine, a: Value, b: Value| {
                if b.tag == Tag::Instance {
                    Some((a.is(b) == (op == CmpOp::Is)).into())
                } else {
                    test(m, a, b)
                }
            },
        ),
        _ => lean_binary::<Value>(parts, move |m: &mut Machine, a, b| {
            quick_compare(op, a, b).map_or_else(|| test(m, a, b), |holds| Some(holds.into()))
        }),
    }
}

pub(super) fn on_floats(quick: OnFloats, price: u64, args: &[Term]) -> Quick {
    let give = move |m: &mut Machine, result: f64| {
        result.is_finite().then(|| m.charge(price).map(|()| result.into()))?
    };
    match quick {
        OnFloats::One(quick) => {
            unary(Rich::<f64>::of(&args[0]), move |m: &mut Machine, x: Value| {
                give(m, quick(x.f64()))
            })
        }
        OnFloats::Two(quick) => {
            let [a, b] = [0, 1].map(|at| Open::of(&args[at]));
            Box::new(move |m| {
                let result = quick(number(m, &a)?, number(m, &b)?);
                give(m, result)
            })
        }
        OnFloats::Four(quick) => {
            let [a, b, c, d] = [0, 1, 2, 3].map(|at| Open::of(&args[at]));
            Box::new(move |m| {
                let result = quick(number(m, &a)?, number(m, &b)?, number(m, &c)?, number(m, &d)?);
                give(m, result)
            })
        }
    }
}

#[inline(always)]
fn number(m: &mut Machine, arg: &Open) -> Option<f64> {
    f64::of(arg.value(m)?, true)
}

pub(super) fn native(function: &'static Function, args: &[Term]) -> Quick {
    match args.len() {
        1 => counted::<1>(function, args),
        _ => counted::<2>(function, args),
    }
}

fn counted<const N: usize>(function: &'static Function, args: &[Term]) -> Quick {
    let args: [_; N] = std::array::from_fn(|at| Open::of(&args[at]));
    let takes_anything = !stdlib::is_pure(function);
    Box::new(move |m| {
        let mut values = [Value::NONE; N];
        for (value, arg) in values.iter_mut().zip(&args) {
            *value = arg.value(m)?;
        }
        let are_numbers = values.iter().all(|value| value.tag as u8 <= Tag::Bool as u8);
        (are_numbers || takes_anything).then(|| m.attempt(|m| function.call_checked(m, &values)))?
    })
}
