//! The built-ins and methods of numbers.

use subpy_syntax::ast::BinOp;

use super::hot;
use super::typed::{Arg, builtin};
use crate::runtime::Special;
use crate::text::Spec;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!("abs(number, /)", 0, "The number without its sign.", |m, number: Value| {
        match hot::abs(number) {
            Some(size) => Ok(size),
            None if number.tag == Tag::Int => m.int_overflow(),
            None => match m.call_special(Special::ABS, [number])? {
                None => hot::abs(number.plain()).map_or_else(|| m.bad_operand("abs()", number), Ok),
                Some(size) => Ok(size),
            },
        }
    }),
    builtin!("bin(number, /) -> str", 10, "An integer in binary, as `0b101`.", |m, number: i64| {
        in_base(m, number, 'b')
    }),
    builtin!("divmod(a, b, /) -> tuple", 4, "`(a // b, a % b)`", |m, a: Arg, b: Arg| {
        a.number(m).and_then(|_| b.number(m))?;
        let pair = [
            m.binary(BinOp::FloorDiv, false, a.value, b.value)?,
            m.binary(BinOp::Mod, false, a.value, b.value)?,
        ];
        m.tuple(&pair)
    }),
    builtin!(
        "hex(number, /) -> str",
        6,
        "An integer in hexadecimal, as `0xff`.",
        |m, number: i64| in_base(m, number, 'x')
    ),
    builtin!("oct(number, /) -> str", 6, "An integer in octal, as `0o17`.", |m, number: i64| {
        in_base(m, number, 'o')
    }),
    builtin!(
        "pow(base, exp, mod=None)",
        6,
        "`base ** exp`, or its remainder by `mod`.",
        |m, base: Arg, exp: Arg, modulus: Option<Arg>| match modulus {
            None => m.binary(BinOp::Pow, false, base.value, exp.value),
            Some(modulus) => modular_power(m, base.int(m)?, exp.int(m)?, modulus.int(m)?),
        }
    )
    .plus("with `mod`, 4 a binary digit of `exp`, and 200 if it is negative"),
    builtin!(
        "round(number, ndigits=None)",
        3,
        "The nearest integer, or the nearest number with `ndigits` decimals. Halves go to the even \
         side.",
        |m, number: Arg, ndigits: Option<Arg>| round(m, number, ndigits)
    )
    .plus("24 for a float if `ndigits` is negative or keeps about 16 digits or more"),
];

pub(super) const INT_METHODS: &[Function] = &[
    builtin!(
        "bit_length(self, /) -> int",
        0,
        "The number of binary digits, without the sign.",
        |m, number: Value| Ok(Value::int(
            (u64::BITS - number.plain().i64().unsigned_abs().leading_zeros()).into()
        ))
    ),
    builtin!("is_integer(self, /) -> bool", 0, "Always true.", |m, _number: Value| Ok(
        Value::bool(true)
    )),
];

pub(super) const FLOAT_METHODS: &[Function] = &[builtin!(
    "is_integer(self, /) -> bool",
    0,
    "Whether it has no fraction.",
    |m, number: Value| { Ok(Value::bool(number.f64().fract() == 0.0)) }
)];

#[inline(always)]
fn round(m: &mut Machine, number: Arg, ndigits: Option<Arg>) -> Result<Value> {
    if m.is_object(number.value)
        && let Some(method) = m.special(number.value, Special::ROUND)?
    {
        return match ndigits {
            Some(places) => m.call_method(method, [number.value, places.value]),
            None => m.call_method(method, [number.value]),
        };
    }
    let x = number.number(m)?;
    match (number.value.as_int(), ndigits.map(|places| places.int(m)).transpose()?) {
        (None, None) => m.truncate(x.round_ties_even()),
        (None, Some(places)) => m.round_float(x, places).map(Value::float),
        (Some(n), Some(places @ ..0)) => {
            let (n, unit) = (i128::from(n), 10i128.pow(places.unsigned_abs().min(20) as u32));
            let is_odd = n.div_euclid(unit) & 1;
            m.narrow((n + unit / 2 - 1 + is_odd).div_euclid(unit) * unit)
        }
        (Some(n), _) => Ok(Value::int(n)),
    }
}

fn in_base(m: &mut Machine, n: i64, kind: char) -> Result<Value> {
    m.compose(|m, out| m.write_formatted(out, Value::int(n), &Spec::prefixed(kind)))
}

fn modular_power(m: &Machine, base: i64, exponent: i64, modulus: i64) -> Result<Value> {
    if modulus == 0 {
        return fail!(m, ValueError, "pow() 3rd argument cannot be 0");
    }
    let (size, mut bits) = (i128::from(modulus).abs(), exponent.unsigned_abs());
    m.pay(4 * u64::from(u64::BITS - bits.leading_zeros()) + if exponent < 0 { 200 } else { 0 })?;
    let mut square = i128::from(base).rem_euclid(size);
    if exponent < 0 {
        square = inverse(square, size).map_or_else(
            || fail!(m, ValueError, "base is not invertible for the given modulus"),
            Ok,
        )?;
    }
    let mut result = 1 % size;
    while bits > 0 {
        if bits & 1 == 1 {
            result = result * square % size;
        }
        (square, bits) = (square * square % size, bits >> 1);
    }
    m.narrow(if modulus < 0 && result > 0 { result - size } else { result })
}

/// By the extended Euclidean algorithm.
fn inverse(n: i128, modulus: i128) -> Option<i128> {
    let (mut rests, mut factors) = ((n, modulus), (1, 0));
    while rests.1 != 0 {
        let times = rests.0 / rests.1;
        rests = (rests.1, rests.0 - times * rests.1);
        factors = (factors.1, factors.0 - times * factors.1);
    }
    (rests.0 == 1).then(|| factors.0.rem_euclid(modulus))
}
