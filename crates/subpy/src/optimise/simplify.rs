//! Gives an operator its type, and the cheapest form that has the same result.

use subpy_syntax::ast::{BinOp, CmpOp};

use super::{Between, Term, TermKind, Ty, Unary};
use crate::ops::number::quick;
use crate::value::{Tag, Value};

pub(super) fn binary(op: BinOp, a: Term, b: Term) -> Term {
    if let Some(folded) = a.value().zip(b.value()).and_then(|(a, b)| quick(op, a, b)) {
        return Term::constant(folded);
    }
    // Closures are specialised for a constant on the right.
    let is_swapped = matches!(op, BinOp::Add | BinOp::Mul) && a.value().is_some();
    let (a, b) = if is_swapped { (b, a) } else { (a, b) };
    let right = b.value().filter(|value| value.tag == Tag::Int).map(Value::i64);
    let shift = right.filter(|&n| a.ty == Ty::Int && n > 0 && n & (n - 1) == 0).map(i64::ilog2);
    let int = |n: i64| Term::constant(Value::int(n));
    let (op, b) = match (op, shift) {
        (BinOp::Pow, _) if right == Some(2) => return unary(Unary::Square, a),
        (BinOp::Mod, Some(shift)) => (BinOp::BitAnd, int((1 << shift) - 1)),
        (BinOp::FloorDiv, Some(shift)) => (BinOp::Shr, int(shift.into())),
        _ => (op, b),
    };
    Term { ty: computed_as(op, a.ty, b.ty), kind: TermKind::Binary(op, Box::new([a, b])) }
}

/// The kind of number in which an operator works, or `Any` if only the values can tell.
pub(crate) fn computed_as(op: BinOp, a: Ty, b: Ty) -> Ty {
    match (op, a, b) {
        (BinOp::Pow, ..) => Ty::Any,
        (BinOp::Div, ..) => Ty::Float,
        (_, Ty::Int, Ty::Int) => Ty::Int,
        (BinOp::Shl | BinOp::Shr | BinOp::BitAnd | BinOp::BitOr | BinOp::BitXor, ..) => Ty::Any,
        (_, Ty::Float, _) | (_, _, Ty::Float) => Ty::Float,
        _ => Ty::Any,
    }
}

pub(super) fn unary(op: Unary, operand: Term) -> Term {
    if op == Unary::Truth && operand.ty == Ty::Bool {
        return operand;
    }
    let ty = match op {
        Unary::Not | Unary::Truth => Ty::Bool,
        Unary::Sqrt => Ty::Float,
        Unary::Int | Unary::Len => Ty::Int,
        _ if operand.ty.is_number() => operand.ty,
        _ => Ty::Any,
    };
    Term { ty, kind: TermKind::Unary(op, Box::new(operand)) }
}

/// Between numbers, `>` and `>=` are turned round.
pub(super) fn compare(op: CmpOp, a: Term, b: Term) -> Term {
    let (op, operands) = match op {
        CmpOp::Gt if a.ty.is_number() && b.ty.is_number() => (CmpOp::Lt, [b, a]),
        CmpOp::Ge if a.ty.is_number() && b.ty.is_number() => (CmpOp::Le, [b, a]),
        _ => (op, [a, b]),
    };
    Term { ty: Ty::Bool, kind: TermKind::Compare(op, Box::new(operands)) }
}

/// `low < middle < high` or the like, whose second comparison has a price.
pub(super) fn between(operands: [Term; 3], ops: [CmpOp; 2], price: u64) -> Option<Term> {
    let are_numbers = operands.iter().all(|operand| operand.ty.is_number());
    let kind = TermKind::Between(Box::new(Between { operands, ops, price }));
    are_numbers.then_some(Term { ty: Ty::Bool, kind })
}
