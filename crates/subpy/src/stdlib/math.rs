//! The `math` module. Whatever IEEE 754 does not fix comes from `libm`, the same on every machine.

use std::f64::consts::{E, PI, TAU};

use subpy_syntax::ast::BinOp;

use super::hot;
use super::reduce::accumulate;
use super::reduce::add_exactly;
use crate::ops::number::{power, remainder, remainder_price};
use crate::{Args, Constant, Function, Machine, Result, Value, fail};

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
    Function::new(
        "acos(x, /) -> float",
        3,
        "The angle in radians whose cosine is `x`.",
        |m, args| defined(m, args, libm::acos),
    ),
    Function::new(
        "asin(x, /) -> float",
        3,
        "The angle in radians whose sine is `x`.",
        |m, args| defined(m, args, libm::asin),
    ),
    Function::new(
        "atan(x, /) -> float",
        3,
        "The angle in radians whose tangent is `x`.",
        |m, args| defined(m, args, libm::atan),
    ),
    Function::new(
        "atan2(y, x, /) -> float",
        4,
        "The direction of the point `(x, y)`, in radians.",
        |m, args| Ok(libm::atan2(args.number(m, 0)?, args.number(m, 1)?).into()),
    ),
    Function::new("cbrt(x, /) -> float", 4, "The cube root.", |m, args| {
        defined(m, args, libm::cbrt)
    }),
    Function::new("ceil(x, /) -> int", 0, "The nearest integer that is not less.", |m, args| {
        to_int(m, args, f64::ceil)
    }),
    Function::new("copysign(x, y, /) -> float", 0, "`x` with the sign of `y`.", |m, args| {
        let (x, y) = (args.number(m, 0)?, args.number(m, 1)?);
        // The sign of a NaN differs between processors.
        Ok(x.copysign(if y.is_nan() { 1.0 } else { y }).into())
    }),
    Function::new("cos(x, /) -> float", 3, "The cosine of an angle in radians.", |m, args| {
        periodic(m, args, libm::cos)
    })
    .plus(LARGE_ANGLE),
    Function::new("degrees(x, /) -> float", 0, "Radians as degrees.", |m, args| {
        Ok((args.number(m, 0)? * (180.0 / PI)).into())
    }),
    Function::new("dist(p, q, /) -> float", 2, "The distance between two points.", dist)
        .plus("2 a coordinate"),
    Function::new("exp(x, /) -> float", 3, "`e` to the power `x`.", |m, args| {
        let x = args.number(m, 0)?;
        match libm::exp(x) {
            y if y.is_infinite() && x.is_finite() => too_large(m),
            y => Ok(y.into()),
        }
    }),
    Function::new("fabs(x, /) -> float", 0, "The float without its sign.", |m, args| {
        Ok(args.number(m, 0)?.abs().into())
    }),
    Function::new("floor(x, /) -> int", 0, "The nearest integer that is not more.", |m, args| {
        to_int(m, args, f64::floor)
    }),
    Function::new(
        "fmod(x, y, /) -> float",
        1,
        "The remainder of `x / y`, with the sign of `x`.",
        |m, args| {
            let (x, y) = (args.number(m, 0)?, args.number(m, 1)?);
            m.pay(remainder_price(x, y))?;
            match remainder(x, y) {
                rest if rest.is_nan() && !x.is_nan() && !y.is_nan() => outside_domain(m, args),
                rest => Ok(rest.into()),
            }
        },
    )
    .plus("as `%`"),
    Function::new("gcd(*integers) -> int", 1, "The greatest common divisor.", |m, args| {
        let divisor = (0..args.positional().len())
            .try_fold(0, |so_far, at| gcd(m, so_far, args.int(m, at)?.unsigned_abs()))?;
        m.narrow(divisor)
    })
    .plus("1 a division"),
    Function::new(
        "hypot(*coordinates) -> float",
        2,
        "The distance of a point from the origin.",
        |m, args| length((0..args.positional().len()).map(|at| args.number(m, at))),
    ),
    Function::new(
        "isclose(a, b, *, rel_tol=1e-09, abs_tol=0.0) -> bool",
        1,
        "Whether two numbers are nearly equal.",
        |m, args| {
            let tolerance = |at, default| args.get(at).map_or(Ok(default), |_| args.number(m, at));
            let (a, b, relative, absolute) =
                (args.number(m, 0)?, args.number(m, 1)?, tolerance(2, 1e-9)?, tolerance(3, 0.0)?);
            if relative < 0.0 || absolute < 0.0 {
                return fail!(m, ValueError, "tolerances must be non-negative");
            }
            let is_near = [(relative * a).abs(), (relative * b).abs(), absolute]
                .iter()
                .any(|&most| (b - a).abs() <= most);
            Ok(Value::bool(a == b || (a.is_finite() && b.is_finite() && is_near)))
        },
    ),
    Function::new(
        "isfinite(x, /) -> bool",
        0,
        "Whether it is neither infinite nor NaN.",
        |m, args| Ok(args.number(m, 0)?.is_finite().into()),
    ),
    Function::new("isinf(x, /) -> bool", 0, "Whether it is infinite.", |m, args| {
        Ok(args.number(m, 0)?.is_infinite().into())
    }),
    Function::new("isnan(x, /) -> bool", 0, "Whether it is not a number.", |m, args| {
        Ok(args.number(m, 0)?.is_nan().into())
    }),
    Function::new(
        "isqrt(n, /) -> int",
        2,
        "The square root of an integer, rounded down.",
        |m, args| {
            args.int(m, 0)?
                .checked_isqrt()
                .map_or_else(|| outside_domain(m, args), |root| Ok(root.into()))
        },
    ),
    Function::new("lcm(*integers) -> int", 1, "The least common multiple.", |m, args| {
        let sizes = (0..args.positional().len())
            .map(|at| args.int(m, at).map(i64::unsigned_abs))
            .collect::<Result<Vec<_>>>()?;
        if sizes.contains(&0) {
            return Ok(Value::int(0));
        }
        sizes.into_iter().try_fold(Value::int(1), |so_far, n| {
            m.narrow(u128::from(so_far.bits / gcd(m, so_far.bits, n)?) * u128::from(n))
        })
    })
    .plus("1 a division"),
    Function::new(
        "log(x, base=e, /) -> float",
        4,
        "The logarithm: the natural one, or to `base`.",
        |m, args| {
            let natural = |at| {
                args.number(m, at).and_then(|x| {
                    if x <= 0.0 { outside_domain(m, args) } else { Ok(libm::log(x).into()) }
                })
            };
            let (top, bottom) =
                (natural(0)?, args.get(1).map_or(Ok(Value::int(1)), |_| natural(1))?);
            m.binary(BinOp::Div, false, top, bottom)
        },
    ),
    Function::new("log10(x, /) -> float", 3, "The logarithm to base 10.", |m, args| {
        defined(m, args, libm::log10)
    }),
    Function::new("log2(x, /) -> float", 3, "The logarithm to base 2.", |m, args| {
        defined(m, args, libm::log2)
    }),
    Function::new("pow(x, y, /) -> float", 6, "`x ** y`, always as a float.", |m, args| {
        let (x, y) = (args.number(m, 0)?, args.number(m, 1)?);
        match power(x, y) {
            Some(result) => Ok(result.into()),
            None if x == 0.0 || (x < 0.0 && y.fract() != 0.0) => outside_domain(m, args),
            None => too_large(m),
        }
    }),
    Function::new("prod(iterable, /, *, start=1)", 1, "`start` times all the items.", |m, args| {
        let root = m.stack.len();
        m.stack.push(args.get(1).unwrap_or(Value::int(1)));
        m.each(args[0], |m, item| accumulate(m, BinOp::Mul, m.stack[root], item, root).map(drop))?;
        Ok(m.stack[root])
    })
    .plus("2 an item"),
    Function::new("radians(x, /) -> float", 0, "Degrees as radians.", |m, args| {
        Ok((args.number(m, 0)? * (PI / 180.0)).into())
    }),
    Function::new("sin(x, /) -> float", 3, "The sine of an angle in radians.", |m, args| {
        periodic(m, args, libm::sin)
    })
    .plus(LARGE_ANGLE),
    Function::new("sqrt(x, /) -> float", 0, "The square root.", |m, args| {
        hot::sqrt(args[0])
            .map_or_else(|| args.number(m, 0).and_then(|_| outside_domain(m, args)), Ok)
    }),
    Function::new("tan(x, /) -> float", 3, "The tangent of an angle in radians.", |m, args| {
        periodic(m, args, libm::tan)
    })
    .plus(LARGE_ANGLE),
    Function::new(
        "tanh(x, /) -> float",
        3,
        "The hyperbolic tangent, between -1 and 1.",
        |m, args| defined(m, args, libm::tanh),
    ),
    Function::new("trunc(x, /) -> int", 0, "The number without its fraction.", |m, args| {
        to_int(m, args, |x| x)
    }),
];

#[cold]
fn too_large(m: &Machine) -> Result<Value> {
    fail!(m, OverflowError, "math range error";
        "the result is past the largest float, about 1.8e308; limit the argument with min()")
}

#[cold]
fn outside_domain(m: &Machine, args: &Args) -> Result<Value> {
    let given: Vec<_> = args.positional().iter().map(|&value| m.show(value)).collect();
    fail!(m, ValueError, "math domain error";
        "the function has no result for {}; test the value first with an `if`", given.join(", "))
}

/// Applies a function for which NaN, or infinity from a finite number, means that there is no
/// result.
#[inline(always)]
fn defined(m: &Machine, args: &Args, function: fn(f64) -> f64) -> Result<Value> {
    let x = args.number(m, 0)?;
    match function(x) {
        y if (y.is_nan() && !x.is_nan()) || (y.is_infinite() && x.is_finite()) => {
            outside_domain(m, args)
        }
        y => Ok(y.into()),
    }
}

#[inline(always)]
fn periodic(m: &Machine, args: &Args, function: fn(f64) -> f64) -> Result<Value> {
    if args.number(m, 0)?.abs() > 1e6 {
        m.pay(40)?;
    }
    defined(m, args, function)
}

#[inline(always)]
fn to_int(m: &Machine, args: &Args, round: fn(f64) -> f64) -> Result<Value> {
    args[0].as_int().map_or_else(|| m.truncate(round(args.number(m, 0)?)), |n| Ok(Value::int(n)))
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

fn dist(m: &mut Machine, args: &Args) -> Result<Value> {
    let (p, q) = (m.as_row(args[0])?, m.as_row(args[1])?);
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
