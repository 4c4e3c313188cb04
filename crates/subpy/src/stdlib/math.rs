//! The `math` module. Whatever IEEE 754 does not fix comes from `libm`, the same on every machine.

use std::f64::consts::{E, PI, TAU};

use subpy_syntax::ast::BinOp;

use super::hot;
use super::reduce::accumulate;
use super::reduce::add_exactly;
use super::typed::{Arg, Rest, builtin};
use crate::ops::number::{power, remainder, remainder_price};
use crate::runtime::OnFloats::{One, Two};
use crate::{Constant, Function, Machine, Result, Value, fail};

const MOST_ANGLE: f64 = 1e6;
const LARGE_ANGLE: &str = "40 past a million radians";

pub(super) const CONSTANTS: &[Constant] = &[
    Constant { name: "pi", value: Value::float(PI), doc: "3.14159..., half a turn in radians." },
    Constant { name: "e", value: Value::float(E), doc: "2.71828..., the base of `exp` and `log`." },
    Constant { name: "tau", value: Value::float(TAU), doc: "6.28318..., a whole turn in radians." },
    Constant {
        name: "inf",
        value: Value::float(f64::INFINITY),
        doc: "Infinity, which is more than any number.",
    },
    Constant { name: "nan", value: Value::float(f64::NAN), doc: "Not a number." },
];

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!("acos(x, /) -> float", 3, "The angle in radians whose cosine is `x`.", |m, x: Arg| {
        defined(m, x, libm::acos)
    })
    .on_floats(One(libm::acos)),
    builtin!("asin(x, /) -> float", 3, "The angle in radians whose sine is `x`.", |m, x: Arg| {
        defined(m, x, libm::asin)
    })
    .on_floats(One(libm::asin)),
    builtin!(
        "atan(x, /) -> float",
        3,
        "The angle in radians whose tangent is `x`.",
        |m, x: Arg| defined(m, x, libm::atan)
    )
    .on_floats(One(libm::atan)),
    builtin!(
        "atan2(y, x, /) -> float",
        4,
        "The direction of the point `(x, y)`, in radians.",
        |m, y: f64, x: f64| Ok(libm::atan2(y, x).into())
    )
    .on_floats(Two(libm::atan2)),
    builtin!("cbrt(x, /) -> float", 4, "The cube root.", |m, x: Arg| defined(m, x, libm::cbrt)),
    builtin!("ceil(x, /) -> int", 0, "The nearest integer that is not less.", |m, x: Arg| to_int(
        m,
        x,
        f64::ceil
    )),
    builtin!("copysign(x, y, /) -> float", 0, "`x` with the sign of `y`.", |m, x: f64, y: f64| {
        // The sign of a NaN differs between processors.
        Ok(x.copysign(if y.is_nan() { 1.0 } else { y }).into())
    }),
    builtin!("cos(x, /) -> float", 3, "The cosine of an angle in radians.", |m, x: Arg| periodic(
        m,
        x,
        libm::cos
    ))
    .on_floats(One(|x| ordinary(x, libm::cos)))
    .plus(LARGE_ANGLE),
    builtin!("degrees(x, /) -> float", 0, "Radians as degrees.", |m, x: f64| {
        Ok(degrees(x).into())
    })
    .on_floats(One(degrees)),
    builtin!(
        "dist(p, q, /) -> float",
        2,
        "The distance between two points.",
        |m, p: Value, q: Value| dist(m, p, q)
    )
    .plus("2 a coordinate"),
    builtin!("exp(x, /) -> float", 3, "`e` to the power `x`.", |m, x: f64| {
        match libm::exp(x) {
            y if y.is_infinite() && x.is_finite() => too_large(m),
            y => Ok(y.into()),
        }
    })
    .on_floats(One(libm::exp)),
    builtin!("fabs(x, /) -> float", 0, "The float without its sign.", |m, x: f64| {
        Ok(x.abs().into())
    }),
    builtin!("floor(x, /) -> int", 0, "The nearest integer that is not more.", |m, x: Arg| to_int(
        m,
        x,
        f64::floor
    )),
    builtin!(
        "fmod(x, y, /) -> float",
        1,
        "The remainder of `x / y`, with the sign of `x`.",
        |m, top: Arg, bottom: Arg| {
            let (x, y) = (top.number(m)?, bottom.number(m)?);
            m.pay(remainder_price(x, y))?;
            match remainder(x, y) {
                rest if rest.is_nan() && !x.is_nan() && !y.is_nan() => {
                    outside_domain(m, &[top.value, bottom.value])
                }
                rest => Ok(rest.into()),
            }
        }
    )
    .plus("as `%`"),
    builtin!("gcd(*integers) -> int", 1, "The greatest common divisor.", |m, integers: Rest| {
        let divisor =
            integers.each().try_fold(0, |so_far, n| gcd(m, so_far, n.int(m)?.unsigned_abs()))?;
        m.narrow(divisor)
    })
    .plus("1 a division"),
    builtin!(
        "hypot(*coordinates) -> float",
        2,
        "The distance of a point from the origin.",
        |m, coordinates: Rest| length(coordinates.each().map(|x| x.number(m)))
    )
    .on_floats(Two(libm::hypot)),
    builtin!(
        "isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0) -> bool",
        1,
        "Whether two numbers are nearly equal.",
        |m, a: f64, b: f64, relative: f64, absolute: f64| {
            if relative < 0.0 || absolute < 0.0 {
                return fail!(m, ValueError, "tolerances must be non-negative");
            }
            let is_near = [(relative * a).abs(), (relative * b).abs(), absolute]
                .iter()
                .any(|&most| (b - a).abs() <= most);
            Ok(Value::bool(a == b || (a.is_finite() && b.is_finite() && is_near)))
        }
    ),
    builtin!(
        "isfinite(x, /) -> bool",
        0,
        "Whether it is neither infinite nor NaN.",
        |m, x: f64| Ok(x.is_finite().into())
    ),
    builtin!("isinf(x, /) -> bool", 0, "Whether it is infinite.", |m, x: f64| {
        Ok(x.is_infinite().into())
    }),
    builtin!("isnan(x, /) -> bool", 0, "Whether it is not a number.", |m, x: f64| {
        Ok(x.is_nan().into())
    }),
    builtin!(
        "isqrt(n, /) -> int",
        2,
        "The square root of an integer, rounded down.",
        |m, n: Arg| n
            .int(m)?
            .checked_isqrt()
            .map_or_else(|| outside_domain(m, &[n.value]), |root| Ok(root.into()))
    ),
    builtin!("lcm(*integers) -> int", 1, "The least common multiple.", |m, integers: Rest| {
        let sizes =
            integers.each().map(|n| n.int(m).map(i64::unsigned_abs)).collect::<Result<Vec<_>>>()?;
        if sizes.contains(&0) {
            return Ok(Value::int(0));
        }
        sizes.into_iter().try_fold(Value::int(1), |so_far, n| {
            m.narrow(u128::from(so_far.bits / gcd(m, so_far.bits, n)?) * u128::from(n))
        })
    })
    .plus("1 a division"),
    builtin!(
        "log(x, base=e, /) -> float",
        4,
        "The logarithm: the natural one, or to `base`.",
        |m, x: Arg, base: Option<Arg>| {
            let natural = |of: Arg| match of.number(m)? {
                ..=0.0 => outside_domain(
                    m,
                    &[x].into_iter().chain(base).map(|arg| arg.value).collect::<Vec<_>>(),
                ),
                positive => Ok(libm::log(positive).into()),
            };
            let (top, bottom) = (natural(x)?, base.map_or(Ok(Value::int(1)), natural)?);
            m.binary(BinOp::Div, false, top, bottom)
        }
    )
    .on_floats(One(libm::log)),
    builtin!("log10(x, /) -> float", 3, "The logarithm to base 10.", |m, x: Arg| defined(
        m,
        x,
        libm::log10
    )),
    builtin!("log2(x, /) -> float", 3, "The logarithm to base 2.", |m, x: Arg| defined(
        m,
        x,
        libm::log2
    )),
    builtin!(
        "pow(x, y, /) -> float",
        6,
        "`x ** y`, always as a float.",
        |m, base: Arg, exponent: Arg| {
            let (x, y) = (base.number(m)?, exponent.number(m)?);
            match power(x, y) {
                Some(result) => Ok(result.into()),
                None if x == 0.0 || (x < 0.0 && y.fract() != 0.0) => {
                    outside_domain(m, &[base.value, exponent.value])
                }
                None => too_large(m),
            }
        }
    ),
    builtin!(
        "prod(iterable, /, *, start=1)",
        1,
        "`start` times all the items.",
        |m, iterable: Value, start: Value| {
            let root = m.stack.len();
            m.stack.push(start);
            m.each(iterable, |m, item| {
                accumulate(m, BinOp::Mul, m.stack[root], item, root).map(drop)
            })?;
            Ok(m.stack[root])
        }
    )
    .plus("2 an item"),
    builtin!("radians(x, /) -> float", 0, "Degrees as radians.", |m, x: f64| {
        Ok(radians(x).into())
    })
    .on_floats(One(radians)),
    builtin!("sin(x, /) -> float", 3, "The sine of an angle in radians.", |m, x: Arg| periodic(
        m,
        x,
        libm::sin
    ))
    .on_floats(One(|x| ordinary(x, libm::sin)))
    .plus(LARGE_ANGLE),
    builtin!("sqrt(x, /) -> float", 0, "The square root.", |m, x: Arg| hot::sqrt(x.value)
        .map_or_else(|| x.number(m).and_then(|_| outside_domain(m, &[x.value])), Ok)),
    builtin!("tan(x, /) -> float", 3, "The tangent of an angle in radians.", |m, x: Arg| periodic(
        m,
        x,
        libm::tan
    ))
    .on_floats(One(|x| ordinary(x, libm::tan)))
    .plus(LARGE_ANGLE),
    builtin!("tanh(x, /) -> float", 3, "The hyperbolic tangent, between -1 and 1.", |m, x: Arg| {
        defined(m, x, libm::tanh)
    })
    .on_floats(One(libm::tanh)),
    builtin!("trunc(x, /) -> int", 0, "The number without its fraction.", |m, x: Arg| to_int(
        m,
        x,
        |x| x
    )),
];

fn degrees(radians: f64) -> f64 {
    radians * (180.0 / PI)
}

fn radians(degrees: f64) -> f64 {
    degrees * (PI / 180.0)
}

/// Leaves out an angle that costs more.
#[inline(always)]
fn ordinary(angle: f64, function: fn(f64) -> f64) -> f64 {
    if angle.abs() > MOST_ANGLE { f64::NAN } else { function(angle) }
}

#[cold]
fn too_large(m: &Machine) -> Result<Value> {
    fail!(m, OverflowError, "math range error";
        "the result is past the largest float, about 1.8e308; limit the argument with min()")
}

#[cold]
fn outside_domain(m: &Machine, given: &[Value]) -> Result<Value> {
    let given: Vec<_> = given.iter().map(|&value| m.show(value)).collect();
    fail!(m, ValueError, "math domain error";
        "the function has no result for {}; test the value first with an `if`", given.join(", "))
}

/// Applies a function for which NaN, or infinity from a finite number, means that there is no
/// result.
#[inline(always)]
fn defined(m: &Machine, arg: Arg, function: fn(f64) -> f64) -> Result<Value> {
    let x = arg.number(m)?;
    match function(x) {
        y if (y.is_nan() && !x.is_nan()) || (y.is_infinite() && x.is_finite()) => {
            outside_domain(m, &[arg.value])
        }
        y => Ok(y.into()),
    }
}

#[inline(always)]
fn periodic(m: &Machine, arg: Arg, function: fn(f64) -> f64) -> Result<Value> {
    if arg.number(m)?.abs() > MOST_ANGLE {
        m.pay(40)?;
    }
    defined(m, arg, function)
}

#[inline(always)]
fn to_int(m: &Machine, arg: Arg, round: fn(f64) -> f64) -> Result<Value> {
    arg.value.as_int().map_or_else(|| m.truncate(round(arg.number(m)?)), |n| Ok(Value::int(n)))
}

fn gcd(m: &Machine, mut a: u64, mut b: u64) -> Result<u64> {
    while b != 0 {
        m.pay(1)?;
        (a, b) = (b, a % b);
    }
    Ok(a)
}

#[inline]
fn length(mut coordinates: impl Iterator<Item = Result<f64>>) -> Result<Value> {
    let mut next = || coordinates.next().transpose();
    let (x, y) = (next()?.unwrap_or(0.0), next()?.unwrap_or(0.0));
    let Some(z) = next()? else { return Ok(libm::hypot(x, y).into()) };
    let all: Vec<f64> = [x, y, z].map(Ok).into_iter().chain(coordinates).collect::<Result<_>>()?;
    Ok(long_length(&all).into())
}

/// Chaining `hypot` would round at each step, and miss even `hypot(2, 3, 6) == 7`.
fn long_length(coordinates: &[f64]) -> f64 {
    let largest = coordinates.iter().fold(0.0, |largest: f64, x| largest.max(x.abs()));
    if largest.is_infinite() {
        return largest;
    }
    // Scaling by a power of two is exact, and keeps the squares in range.
    let exponent = libm::frexp(largest).1;
    let (mut high, mut low) = (0.0, 0.0);
    for x in coordinates.iter().map(|&x| libm::scalbn(x, -exponent)) {
        let (sum, lost) = add_exactly(high, x * x);
        (high, low) = (sum, low + lost);
    }
    libm::scalbn((high + low).sqrt(), exponent)
}

fn dist(m: &mut Machine, p: Value, q: Value) -> Result<Value> {
    let (p, q) = (m.as_row(p)?, m.as_row(q)?);
    let (p, q) = (m.items_of(p), m.items_of(q));
    if p.len() != q.len() {
        return fail!(m, ValueError, "both points must have the same number of dimensions");
    }
    m.pay_items(2 * p.len())?;
    length(p.iter().zip(q.iter()).map(|(a, b)| match (a.as_number(), b.as_number()) {
        (Some(a), Some(b)) => Ok(a - b),
        _ => fail!(m, TypeError, "the coordinates of dist() must be numbers"),
    }))
}
