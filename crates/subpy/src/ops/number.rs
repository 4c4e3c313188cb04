//! Arithmetic on `int` and `float`, with Python's rounding.

use subpy_syntax::ast::BinOp;

use crate::price::EXPONENT_STEPS;
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, refuse};

/// `a op b` for the commonest operands, or `None` to take the general way, which also raises
/// errors.
#[inline(always)]
pub(crate) fn quick(op: BinOp, a: Value, b: Value) -> Option<Value> {
    // `Int` is 0 and `Float` is 1, so one test covers both operands.
    let (x, y) = match a.tag as u8 | b.tag as u8 {
        0 => return ints(op, a.i64(), b.i64()),
        1 => (widen(a), widen(b)),
        // A `Bool` is 2, and counts as an `Int` in these.
        2 if matches!(op, BinOp::Add | BinOp::Mul) => return ints(op, a.i64(), b.i64()),
        _ => return None,
    };
    if matches!(op, BinOp::Mod | BinOp::FloorDiv) && remainder_price(x, y) > 0 {
        return None;
    }
    floats(op, x, y).map(Value::float)
}

/// `-number`, if that fits.
#[inline(always)]
pub(crate) fn negated(number: Value) -> Option<Value> {
    match number.tag {
        Tag::Float => Some(Value::float(-number.f64())),
        _ => number.as_int()?.checked_neg().map(Value::int),
    }
}

#[inline(always)]
fn widen(number: Value) -> f64 {
    if number.tag == Tag::Int { number.i64() as f64 } else { number.f64() }
}

#[inline(always)]
fn ints(op: BinOp, a: i64, b: i64) -> Option<Value> {
    let result = match op {
        BinOp::Add => a.checked_add(b)?,
        BinOp::Sub => a.checked_sub(b)?,
        BinOp::Mul => a.checked_mul(b)?,
        BinOp::Div => return (b != 0).then(|| Value::float(divide(a, b))),
        BinOp::FloorDiv if b > 0 => a.div_euclid(b),
        BinOp::FloorDiv => a.checked_div(b)? - i64::from(a % b > 0),
        BinOp::Mod if b > 0 => a.rem_euclid(b),
        BinOp::Mod if b == 0 => return None,
        BinOp::Mod => match a.wrapping_rem(b) {
            rest @ 1.. => rest + b,
            rest => rest,
        },
        BinOp::Pow if b < 0 => return power(a as f64, b as f64).map(Value::float),
        // Past 64 only 0, 1 and -1 fit, and for them only the parity matters.
        BinOp::Pow => a.checked_pow(b.min(64 + (b & 1)) as u32)?,
        BinOp::Shl | BinOp::Shr if b < 0 => return None,
        BinOp::Shl => i64::try_from(i128::from(a) << b.min(64)).ok()?,
        BinOp::Shr => a >> b.min(63),
        BinOp::BitAnd => a & b,
        BinOp::BitOr => a | b,
        BinOp::BitXor => a ^ b,
    };
    Some(Value::int(result))
}

/// `a / b`, rounded once.
#[inline(always)]
fn divide(a: i64, b: i64) -> f64 {
    let (top, bottom) = (a.unsigned_abs(), b.unsigned_abs());
    if (top | bottom) < 1 << 53 || a == 0 {
        return a as f64 / b as f64;
    }
    // The quotient has at least 64 bits, so its last one can stand for the remainder.
    let shift = 64 + top.leading_zeros();
    let (top, bottom) = (u128::from(top) << shift, u128::from(bottom));
    let size =
        libm::scalbn(((top / bottom) | u128::from(top % bottom != 0)) as f64, -(shift as i32));
    if (a < 0) == (b < 0) { size } else { -size }
}

#[inline(always)]
fn floats(op: BinOp, x: f64, y: f64) -> Option<f64> {
    match op {
        BinOp::Add => Some(x + y),
        BinOp::Sub => Some(x - y),
        BinOp::Mul => Some(x * y),
        BinOp::Div | BinOp::FloorDiv | BinOp::Mod if y == 0.0 => None,
        BinOp::Div => Some(x / y),
        BinOp::FloorDiv => Some(floor_divide(x, y)),
        BinOp::Mod => Some(modulo(x, y)),
        BinOp::Pow => power(x, y),
        _ => None,
    }
}

/// C's `fmod`, whose time grows with `remainder_price`.
#[inline]
pub(crate) fn remainder(x: f64, y: f64) -> f64 {
    if x.abs() < y.abs() { x } else { libm::fmod(x, y) }
}

#[inline]
pub(crate) fn remainder_price(x: f64, y: f64) -> u64 {
    let exponent = |x: f64| x.abs().to_bits() >> 52;
    exponent(x).saturating_sub(exponent(y)) / EXPONENT_STEPS
}

#[inline]
fn modulo(x: f64, y: f64) -> f64 {
    match remainder(x, y) {
        0.0 => 0f64.copysign(y),
        rest if (rest < 0.0) != (y < 0.0) => rest + y,
        rest => rest,
    }
}

fn floor_divide(x: f64, y: f64) -> f64 {
    let rest = remainder(x, y);
    let borrows = rest != 0.0 && (rest < 0.0) != (y < 0.0);
    let quotient = (x - rest) / y - f64::from(u8::from(borrows));
    if quotient == 0.0 {
        return 0f64.copysign(x / y);
    }
    // The division may land just under the whole number that it should be.
    let whole = quotient.floor();
    if quotient - whole > 0.5 { whole + 1.0 } else { whole }
}

/// `x ** y`, unless finite operands give no finite result.
#[inline]
pub(crate) fn power(x: f64, y: f64) -> Option<f64> {
    let result = if y == 2.0 { x * x } else { libm::pow(x, y) };
    (result.is_finite() || !x.is_finite() || !y.is_finite()).then_some(result)
}

/// `x` without its fraction, if that fits.
#[inline(always)]
pub(crate) fn whole_part(x: f64) -> Option<i64> {
    (x.abs() < -(i64::MIN as f64) || x == i64::MIN as f64).then_some(x as i64)
}

/// The integer that equals `x`, if there is one.
#[inline]
pub(crate) fn exact_int(x: f64) -> Option<i64> {
    whole_part(x).filter(|&n| n as f64 == x)
}

impl Machine {
    /// `a op b` if both are numbers and `op` is defined on them.
    pub(super) fn numeric(&self, op: BinOp, a: Value, b: Value) -> Option<Result<Value>> {
        let (x, y) = (a.as_number()?, b.as_number()?);
        let is_bitwise = matches!(op, BinOp::BitAnd | BinOp::BitOr | BinOp::BitXor);
        let result = match (a.as_int(), b.as_int()) {
            (Some(p), Some(q)) if is_bitwise && a.tag == Tag::Bool && b.tag == Tag::Bool => {
                ints(op, p, q).map(|bit| Value::bool(bit.bits == 1))
            }
            (Some(p), Some(q)) => ints(op, p, q),
            _ if is_bitwise || matches!(op, BinOp::Shl | BinOp::Shr) => return None,
            _ => {
                if matches!(op, BinOp::Mod | BinOp::FloorDiv)
                    && y != 0.0
                    && let Err(raised) = self.pay(remainder_price(x, y))
                {
                    return Some(Err(raised));
                }
                floats(op, x, y).map(Value::float)
            }
        };
        Some(result.map_or_else(|| self.no_result(op, a, b, x, y), Ok))
    }

    #[cold]
    fn no_result(&self, op: BinOp, a: Value, b: Value, x: f64, y: f64) -> Result<Value> {
        match op {
            BinOp::Div | BinOp::FloorDiv | BinOp::Mod if y == 0.0 => {
                fail!(self, ZeroDivisionError, "division by zero";
                    "the right side of `{}` is 0; test for that first with an `if`", op.symbol())
            }
            BinOp::Shl | BinOp::Shr if y < 0.0 => fail!(self, ValueError, "negative shift count"),
            BinOp::Pow if x == 0.0 => fail!(self, ZeroDivisionError, "zero to a negative power"),
            BinOp::Pow if x < 0.0 && y.fract() != 0.0 => {
                refuse!(self, ValueError, "a negative number cannot be raised to a fractional power";
                    "the result would be a complex number; check the sign first, or use abs()")
            }
            _ if a.tag == Tag::Float || b.tag == Tag::Float => {
                fail!(self, OverflowError, "result too large for a float")
            }
            _ => self.int_overflow(),
        }
    }

    #[cold]
    pub(crate) fn int_overflow<T>(&self) -> Result<T> {
        refuse!(self, OverflowError, "integer does not fit in 64 bits";
            "integers end at about 9.2e18; keep them small with `%`, or use floats")
    }

    /// `n` as a value, if it fits.
    pub(crate) fn narrow(&self, n: impl TryInto<i64>) -> Result<Value> {
        n.try_into().map_or_else(|_| self.int_overflow(), |n| Ok(Value::int(n)))
    }

    /// `x` without its fraction, as an `int`.
    #[inline(always)]
    pub(crate) fn truncate(&self, x: f64) -> Result<Value> {
        whole_part(x).map_or_else(|| self.not_an_int(x), |n| Ok(Value::int(n)))
    }

    #[cold]
    fn not_an_int(&self, x: f64) -> Result<Value> {
        if x.is_nan() {
            fail!(self, ValueError, "cannot convert float NaN to integer")
        } else if x.is_infinite() {
            fail!(self, OverflowError, "cannot convert float infinity to integer";
                "test with math.isinf() first")
        } else {
            self.int_overflow()
        }
    }
}
