//! Rounding a float to so many digits, for a price.

use crate::price::{FLOAT_TEXT, LONG_FLOAT_TEXT};
use crate::text::float::{Decimal, scaled};
use crate::text::{push_digits, push_display, push_repeated};
use crate::{Machine, Result, fail};

/// Past this many places a float has only zeros.
const MOST_PLACES: u64 = 1100;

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
