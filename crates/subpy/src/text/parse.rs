//! What `int()` and `float()` make of a string.

use std::borrow::Cow;
use std::num::IntErrorKind;

use super::unicode::{ascii_digit, is_space};

/// Without the spaces around it, and with ASCII digits.
fn plain(text: &str) -> Cow<'_, str> {
    let text =
        text.trim_matches(|c: char| if c.is_ascii() { c.is_whitespace() } else { is_space(c) });
    if text.is_ascii() {
        text.into()
    } else {
        text.chars().map(|c| ascii_digit(c).unwrap_or(c)).collect()
    }
}

/// Without its underscores, if each stands between two digits.
fn without_underscores(text: &str, is_digit: fn(&u8) -> bool) -> Option<Cow<'_, str>> {
    if !text.contains('_') {
        return Some(text.into());
    }
    let bytes = text.as_bytes();
    let is_between = |(at, _): (usize, &str)| {
        at > 0 && is_digit(&bytes[at - 1]) && bytes.get(at + 1).is_some_and(is_digit)
    };
    text.match_indices('_').all(is_between).then(|| text.replace('_', "").into())
}

pub(crate) fn float(text: &str) -> Option<f64> {
    without_underscores(&plain(text), u8::is_ascii_digit)?.parse().ok()
}

/// The integer that `text` spells, saturated. Base 0 means that a prefix tells the base.
pub(crate) fn int(text: &str, base: u32) -> Option<i128> {
    let text = plain(text);
    let (sign, text) = text
        .strip_prefix('-')
        .map_or((1, text.strip_prefix('+').unwrap_or(&text)), |rest| (-1, rest));
    let prefixed = match text.as_bytes() {
        [b'0', b'x' | b'X', ..] => Some(16),
        [b'0', b'o' | b'O', ..] => Some(8),
        [b'0', b'b' | b'B', ..] => Some(2),
        _ => None,
    };
    let (radix, digits) = match prefixed.filter(|&radix| base == 0 || base == radix) {
        Some(radix) => (radix, text[2..].strip_prefix('_').unwrap_or(&text[2..])),
        None if base == 0 && text.starts_with('0') && text.contains(|c| c != '0' && c != '_') => {
            return None;
        }
        None => (if base == 0 { 10 } else { base }, text),
    };
    let digits = without_underscores(digits, u8::is_ascii_alphanumeric)?;
    if !digits.chars().all(|c| c.is_digit(radix)) {
        return None;
    }
    match u64::from_str_radix(&digits, radix) {
        Ok(size) => Some(sign * i128::from(size)),
        Err(error) => (*error.kind() == IntErrorKind::PosOverflow).then_some(i128::MAX),
    }
}
