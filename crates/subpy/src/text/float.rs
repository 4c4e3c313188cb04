//! The decimal digits of floats, exactly as CPython gives them.

use super::{push_display, push_repeated};

/// The significant digits of a float that is not negative.
pub(crate) struct Decimal {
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

    pub fn read(text: &str) -> Decimal {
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
pub(crate) fn push_repr(out: &mut String, x: f64) {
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
pub(crate) fn scaled(x: f64, places: u64) -> Option<u64> {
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
