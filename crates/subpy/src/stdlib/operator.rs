//! The functions of the `operator` module. Each costs what its operator does.

use subpy_syntax::ast::{BinOp, CmpOp, UnaryOp};

use super::by_name::call_one;
use super::typed::builtin;
use crate::price::{ACCESS, OPERATOR, POWER};
use crate::value::Tag;
use crate::{Function, Machine, Result, Value, fail};

const AS_OPERATOR: &str = "as the operator";

macro_rules! binary {
    ($($op:ident $price:ident: $plain:literal $doc:literal, $in_place:literal $changes:literal;)*) => {
        &[$(
            builtin!($plain, $price, $doc, |m, a: Value, b: Value| m.binary(BinOp::$op, false, a, b))
                .plus(AS_OPERATOR),
            builtin!($in_place, $price, $changes, |m, a: Value, b: Value| {
                m.binary(BinOp::$op, true, a, b)
            })
            .plus(AS_OPERATOR),
        )*]
    };
}

pub(super) const ARITHMETIC: &[Function] = binary! {
    Add OPERATOR: "add(a, b, /)" "`a + b`", "iadd(a, b, /)" "`a += b`, and gives `a`.";
    Sub OPERATOR: "sub(a, b, /)" "`a - b`", "isub(a, b, /)" "`a -= b`, and gives `a`.";
    Mul OPERATOR: "mul(a, b, /)" "`a * b`", "imul(a, b, /)" "`a *= b`, and gives `a`.";
    Div OPERATOR: "truediv(a, b, /)" "`a / b`", "itruediv(a, b, /)" "`a /= b`, and gives `a`.";
    FloorDiv OPERATOR:
        "floordiv(a, b, /)" "`a // b`", "ifloordiv(a, b, /)" "`a //= b`, and gives `a`.";
    Mod OPERATOR: "mod(a, b, /)" "`a % b`", "imod(a, b, /)" "`a %= b`, and gives `a`.";
    Pow POWER: "pow(a, b, /)" "`a ** b`", "ipow(a, b, /)" "`a **= b`, and gives `a`.";
    Shl OPERATOR: "lshift(a, b, /)" "`a << b`", "ilshift(a, b, /)" "`a <<= b`, and gives `a`.";
    Shr OPERATOR: "rshift(a, b, /)" "`a >> b`", "irshift(a, b, /)" "`a >>= b`, and gives `a`.";
    BitAnd OPERATOR: "and_(a, b, /)" "`a & b`", "iand(a, b, /)" "`a &= b`, and gives `a`.";
    BitOr OPERATOR: "or_(a, b, /)" "`a | b`", "ior(a, b, /)" "`a |= b`, and gives `a`.";
    BitXor OPERATOR: "xor(a, b, /)" "`a ^ b`", "ixor(a, b, /)" "`a ^= b`, and gives `a`.";
};

macro_rules! comparisons {
    ($($op:ident: $signature:literal $doc:literal;)*) => {
        &[$(builtin!($signature, OPERATOR, $doc, |m, a: Value, b: Value| {
            m.other_comparison(CmpOp::$op, a, b)
        })
        .plus(AS_OPERATOR),)*]
    };
}

pub(super) const COMPARISONS: &[Function] = comparisons! {
    Eq: "eq(a, b, /)" "`a == b`";
    Ne: "ne(a, b, /)" "`a != b`";
    Lt: "lt(a, b, /)" "`a < b`";
    Le: "le(a, b, /)" "`a <= b`";
    Gt: "gt(a, b, /)" "`a > b`";
    Ge: "ge(a, b, /)" "`a >= b`";
    Is: "is_(a, b, /) -> bool" "`a is b`";
    IsNot: "is_not(a, b, /) -> bool" "`a is not b`";
};

pub(super) const OTHERS: &[Function] = &[
    builtin!("abs(a, /)", OPERATOR, "`abs(a)`", |m, a: Value| call_one(
        m,
        super::numbers::FUNCTIONS,
        "abs",
        a
    )),
    builtin!("neg(a, /)", OPERATOR, "`-a`", |m, a: Value| m.unary(UnaryOp::Minus, a)),
    builtin!("pos(a, /)", OPERATOR, "`+a`", |m, a: Value| m.unary(UnaryOp::Plus, a)),
    builtin!("inv(a, /)", OPERATOR, "`~a`", |m, a: Value| m.unary(UnaryOp::Invert, a)),
    builtin!("invert(a, /)", OPERATOR, "`~a`", |m, a: Value| m.unary(UnaryOp::Invert, a)),
    builtin!("not_(a, /) -> bool", OPERATOR, "`not a`", |m, a: Value| m.unary(UnaryOp::Not, a)),
    builtin!("truth(a, /) -> bool", OPERATOR, "`bool(a)`", |m, a: Value| m
        .is_true(a)
        .map(Value::bool)),
    builtin!("index(a, /) -> int", OPERATOR, "`a`, which must be an integer.", |_m, a: i64| Ok(
        a.into()
    )),
    builtin!("is_none(a, /) -> bool", OPERATOR, "`a is None`", |_m, a: Value| Ok(a
        .is_none()
        .into())),
    builtin!("is_not_none(a, /) -> bool", OPERATOR, "`a is not None`", |_m, a: Value| {
        Ok(Value::bool(!a.is_none()))
    }),
    builtin!("contains(a, b, /) -> bool", OPERATOR, "`b in a`", |m, a: Value, b: Value| {
        m.contains(a, b).map(Value::bool)
    })
    .plus(AS_OPERATOR),
    builtin!("concat(a, b, /)", OPERATOR, "`a + b` for sequences.", |m, a: Value, b: Value| {
        concatenate(m, false, a, b)
    })
    .plus(AS_OPERATOR),
    builtin!("iconcat(a, b, /)", OPERATOR, "`a += b` for sequences.", |m, a: Value, b: Value| {
        concatenate(m, true, a, b)
    })
    .plus(AS_OPERATOR),
    builtin!("getitem(a, b, /)", ACCESS, "`a[b]`", |m, a: Value, b: Value| m.item(a, b))
        .plus(AS_OPERATOR),
    builtin!(
        "setitem(a, b, c, /) -> None",
        ACCESS,
        "`a[b] = c`",
        |m, a: Value, b: Value, c: Value| { m.set_item(a, b, c).map(|()| Value::NONE) }
    )
    .plus(AS_OPERATOR),
    builtin!("delitem(a, b, /) -> None", ACCESS, "`del a[b]`", |m, a: Value, b: Value| {
        m.delete_item(a, b).map(|()| Value::NONE)
    })
    .plus(AS_OPERATOR),
];

fn concatenate(m: &mut Machine, in_place: bool, a: Value, b: Value) -> Result<Value> {
    if a.tag == Tag::Instance || b.tag == Tag::Instance {
        return crate::refuse!(m, TypeError, "concat() takes only built-in sequences in Sub-Python"; "write `a + b`");
    }
    if a.as_number().is_some() || a.tag == Tag::Dict {
        return fail!(m, TypeError, "'{}' object can't be concatenated", m.type_name(a));
    }
    m.binary(BinOp::Add, in_place, a, b)
}
