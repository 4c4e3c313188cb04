//! The special methods that every class has from `object`, for `super()` and for calls by name.

use subpy_syntax::ast::CmpOp;

use crate::ops::share_a_builtin;
use crate::stdlib::typed::{Rest, Str, builtin};
use crate::{Function, Machine, Result, Value, fail};

pub const METHODS: &[Function] = &[
    builtin!(
        "__init__(self, /, *args) -> None",
        0,
        "Keeps the `args` of an exception.",
        |m, object: Value, args: Rest| {
            if m.error_kind(m.type_of(object)).is_some() {
                let start = m.stack.len();
                m.stack.extend(args.iter().copied());
                m.set_args(object, start..start + args.len())?;
            } else if !args.is_empty() {
                return fail!(m, TypeError, "object.__init__() takes exactly one argument";
                "no base of this class has an `__init__`");
            }
            Ok(Value::NONE)
        }
    )
    .plus("1 an argument"),
    builtin!("__repr__(self, /) -> str", 2, "The plain `repr`.", |m, object: Value| m
        .default_repr(object)),
    builtin!("__str__(self, /) -> str", 2, "The plain `str`.", |m, object: Value| m
        .default_str(object)),
    builtin!(
        "__format__(self, spec, /) -> str",
        2,
        "The plain `format`.",
        |m, object: Value, spec: Str| {
            m.compose(|m, out| m.write_by_default(out, object, spec.0))
        }
    ),
    builtin!("__hash__(self, /) -> int", 2, "The plain `hash`.", |m, object: Value| m
        .default_hash(object, 0)
        .map(Value::int)),
    builtin!("__eq__(self, other, /)", 1, "The plain `==`.", |m, a: Value, b: Value| compare(
        m,
        CmpOp::Eq,
        a,
        b
    )),
    builtin!("__ne__(self, other, /)", 1, "The plain `!=`.", |m, a: Value, b: Value| {
        match m.call_special(crate::runtime::Special::EQ, [a, b])?.filter(|_| !a.is_tuple()) {
            Some(equal) if equal.is(Value::NOT_IMPLEMENTED) => Ok(equal),
            Some(equal) => m.is_true(equal).map(|equal| Value::bool(!equal)),
            None => compare(m, CmpOp::Ne, a, b),
        }
    }),
    builtin!("__lt__(self, other, /)", 1, "The plain `<`.", |m, a: Value, b: Value| compare(
        m,
        CmpOp::Lt,
        a,
        b
    )),
    builtin!("__le__(self, other, /)", 1, "The plain `<=`.", |m, a: Value, b: Value| compare(
        m,
        CmpOp::Le,
        a,
        b
    )),
    builtin!("__gt__(self, other, /)", 1, "The plain `>`.", |m, a: Value, b: Value| compare(
        m,
        CmpOp::Gt,
        a,
        b
    )),
    builtin!("__ge__(self, other, /)", 1, "The plain `>=`.", |m, a: Value, b: Value| compare(
        m,
        CmpOp::Ge,
        a,
        b
    )),
];

fn compare(m: &mut Machine, op: CmpOp, a: Value, b: Value) -> Result<Value> {
    if share_a_builtin(a, b) || (a.is(b) && matches!(op, CmpOp::Eq | CmpOp::Ne)) {
        return m.plain_comparison(op, a, b).map(Value::bool);
    }
    Ok(Value::NOT_IMPLEMENTED)
}
