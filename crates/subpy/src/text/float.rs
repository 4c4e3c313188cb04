//! The decimal digits of floats, exactly as CPython gives them.

use super::{push_digits, push_display, push_repeated};
use crate::price::{FLOAT_TEXT, LONG_FLOAT_TEXT};
use crate::{Machine, Result, fail};

/// Past this many places a float has only zeros.
const MOST_PLACES: u64 = 1100;

/// The significant digits of a float that is not negative.
pub(super) struct Decimal {
    pub digits: String,
    /// The power of ten of the first digit.
    pub exponent: i64,
}

impl Decimal {
    /// The fewest digits that read back as `x`.
    pub fn shortest(x: f64) -> Decimal {
        let mut decimal = Decimal::read(ryu::Buffer::new().format_finite(x));
        decimal.trim();
        decimal
    }

    fn read(text: &str) -> Decimal {
        let (mantissa, exponent) = text.split_once('e').unwrap_or((text, "0"));
        let mut digits = mantissa.replace('.', "");
        let zeros = digits.find(|c| c != '0').unwrap_or(0);
        digits.drain(..zeros);
        let whole = mantissa.find('.').unwrap_or(mantissa.len());
        Decimal {
            digits,
            exponent: exponent.parse().unwrap_or(0) + whole as i64 - 1 - zeros as i64,
        }
    }

    pub fn trim(&mut self) {
        self.digits.truncate(self.digits.trim_end_matches('0').len().max(1));
    }

    /// As `1.5e+07`. `point` keeps a `.` that no digit follows.
    pub fn push_scientific(&self, out: &mut String, point: bool) {
        let (first, rest) = self.digits.split_at(1);
        let point = if point || !rest.is_empty() { "." } else { "" };
        push_display(out, format_args!("{first}{point}{rest}e{:+03}", self.exponent));
    }

    /// As `15000000`, with `ending` after a whole number.
    pub fn push_positional(&self, out: &mut String, ending: &str) {
        let whole = self.exponent + 1;
        if whole <= 0 {
            out.push_str("0.");
            push_repeated(out, '0', whole.unsigned_abs());
            out.push_str(&self.digits);
        } else if let Some(zeros) = (whole as usize).checked_sub(self.digits.len()) {
            out.push_str(&self.digits);
            push_repeated(out, '0', zeros as u64);
            out.push_str(ending);
        } else {
            let (before, after) = self.digits.split_at(whole as usize);
            out.extend([before, ".", after]);
        }
    }
}

/// `repr(x)`
pub(super) fn push_repr(out: &mut String, x: f64) {
    if x.is_nan() {
        return out.push_str("nan");
    }
    if x == 0.0 || (1e-4..1e16).contains(&x.abs()) {
        return out.push_str(ryu::Buffer::new().format_finite(x));
    }
    out.push_str(if x < 0.0 { "-" } else { "" });
    if x.is_infinite() {
        out.push_str("inf")
    } else {
        Decimal::shortest(x.abs()).push_scientific(out, false)
    }
}

/// `x * 10 ** places`, rounded half to even, if integers can do that exactly.
#[inline]
fn scaled(x: f64, places: u64) -> Option<u64> {
    let scale = 10u64.checked_pow(places.try_into().ok()?)?;
    let shift =
        1075u32.checked_sub((x.to_bits() >> 52) as u32 & 0x7ff).filter(|&shift| shift > 0)?;
    if shift > 120 {
        return Some(0);
    }
    let product = u128::from(x.to_bits() & ((1 << 52) - 1) | 1 << 52) * u128::from(scale);
    let is_odd = product >> shift & 1;
    ((product + (1 << (shift - 1)) - 1 + is_odd) >> shift).try_into().ok()
}

impl Machine {
    /// Pays for digits that take arithmetic on big numbers.
    fn pay_long_digits(&self, x: f64, digits: u64) -> Result<()> {
        let exponent = if x == 0.0 { 0 } else { libm::ilogb(x).unsigned_abs() };
        self.pay(LONG_FLOAT_TEXT + 4 * digits.min(MOST_PLACES) + 2 * u64::from(exponent))
    }

    /// A finite `x` that is not negative, with `places` digits after the point.
    pub(super) fn push_fixed(&self, out: &mut String, x: f64, places: u64) -> Result<()> {
        if let Some(scaled) = scaled(x, places) {
            let scale = 10u64.pow(places as u32);
            push_digits(out, scaled / scale, 1);
            if places > 0 {
                out.push('.');
                push_digits(out, scaled % scale, places as usize);
            }
            return Ok(());
        }
        self.pay_long_digits(x, places)?;
        push_display(out, format_args!("{x:.*}", places.min(MOST_PLACES) as usize));
        push_repeated(out, '0', places.saturating_sub(MOST_PLACES));
        Ok(())
    }

    /// The first `count` digits of a finite `x` that is not negative.
    pub(super) fn significant(&self, x: f64, count: u64) -> Result<Decimal> {
        self.pay_long_digits(x, count)?;
        let mut decimal = Decimal::read(&format!("{x:.*e}", count.min(MOST_PLACES) as usize - 1));
        push_repeated(&mut decimal.digits, '0', count.saturating_sub(MOST_PLACES));
        Ok(decimal)
    }

    /// `round(x, places)`
    pub(crate) fn round_float(&self, x: f64, places: i64) -> Result<f64> {
        if !x.is_finite() || places > 323 {
            return Ok(x);
        }
        let mut text = String::new();
        match u64::try_from(places).map(|places| (places, scaled(x, places))) {
            // Both numbers are exact as floats, so the quotient is rounded once.
            Ok((places, Some(scaled))) if scaled < 1 << 53 => {
                return Ok((scaled as f64 / 10u64.pow(places as u32) as f64).copysign(x));
            }
            Ok((places, _)) => self.push_fixed(&mut text, x.abs(), places)?,
            Err(_) => {
                text = self.round_to_tens(x.abs(), places.unsigned_abs().min(310) as usize)?
            }
        }
        self.pay(2 * FLOAT_TEXT)?;
        match text.parse::<f64>() {
            Ok(rounded) if rounded.is_finite() => Ok(rounded.copysign(x)),
            _ => fail!(self, OverflowError, "rounded value too large to represent"),
        }
    }

    /// The digits of `x` rounded, half to even, to a multiple of `10 ** tens`.
    fn round_to_tens(&self, x: f64, tens: usize) -> Result<String> {
        self.pay_long_digits(x, tens as u64)?;
        let mut digits = format!("0{:0tens$.0}", x.trunc()).into_bytes();
        let dropped = digits.split_off(digits.len() - tens);
        let is_tie = x.fract() == 0.0
            && dropped[0] == b'5'
            && dropped[1..].iter().all(|&digit| digit == b'0');
        if dropped[0] >= b'5' && !(is_tie && digits[digits.len() - 1].is_multiple_of(2)) {
            let last = digits.iter().rposition(|&digit| digit != b'9').unwrap_or(0);
            digits[last] += 1;
            digits[last + 1..].fill(b'0');
        }
        Ok(format!("{}e{tens}", String::from_utf8_lossy(&digits)))
    }
}
