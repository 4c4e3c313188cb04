//! The methods of strings that classify, change case, pad and format.

use super::template::fill_template;
use super::typed::{Named, Rest, Str, builtin};
use crate::price::EXAMINED_BYTES;
use crate::text::push_repeated;
use crate::text::unicode::*;
use crate::value::Tag;
use crate::{Function, Machine, Result, Text, Value, fail};

pub(super) const EACH_BYTE: &str = "1 a byte, 3 if it is not ASCII";
const PADDING: &str = "1 for 8 bytes";

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "capitalize(self, /) -> str",
        6,
        "The first character in upper case and the rest in lower.",
        |m, string: Value| recased(m, string, capitalized)
    )
    .plus(EACH_BYTE),
    builtin!(
        "center(self, width, fill=' ', /) -> str",
        3,
        "The string in the middle of `width` characters.",
        |m, string: Value, width: i64, fill: Str| padded(
            m,
            string,
            width,
            fill,
            |missing, width| missing / 2 + (missing & width & 1)
        )
    )
    .plus(PADDING),
    builtin!(
        "format(self, /, *values, **named) -> str",
        6,
        "The string with each `{}` field filled in.",
        |m, template: Value, values: Rest, named: Named| fill_template(m, template, &values, named)
    )
    .plus("1 a byte, 4 a field, 200 an attribute, and each value as text"),
    builtin!(
        "isalnum(self, /) -> bool",
        1,
        "Whether it is all letters and digits, and not empty.",
        |m, string: Value| is_all(m, string, is_alnum)
    )
    .plus(EACH_BYTE),
    builtin!(
        "isalpha(self, /) -> bool",
        1,
        "Whether it is all letters, and not empty.",
        |m, string: Value| is_all(m, string, is_alpha)
    )
    .plus(EACH_BYTE),
    builtin!(
        "isdigit(self, /) -> bool",
        1,
        "Whether it is all digits, and not empty.",
        |m, string: Value| is_all(m, string, is_digit)
    )
    .plus(EACH_BYTE),
    builtin!(
        "islower(self, /) -> bool",
        1,
        "Whether it has lower-case letters and no others.",
        |m, string: Value| has_case(m, string, is_lower, is_upper)
    )
    .plus(EACH_BYTE),
    builtin!(
        "isspace(self, /) -> bool",
        1,
        "Whether it is all white space, and not empty.",
        |m, string: Value| is_all(m, string, is_space)
    )
    .plus(EACH_BYTE),
    builtin!(
        "isupper(self, /) -> bool",
        1,
        "Whether it has upper-case letters and no others.",
        |m, string: Value| has_case(m, string, is_upper, is_lower)
    )
    .plus(EACH_BYTE),
    builtin!(
        "ljust(self, width, fill=' ', /) -> str",
        3,
        "The string on the left of `width` characters.",
        |m, string: Value, width: i64, fill: Str| padded(m, string, width, fill, |_, _| 0)
    )
    .plus(PADDING),
    builtin!("lower(self, /) -> str", 3, "The string in lower case.", |m, string: Value| {
        recased_ascii(m, string, <[u8]>::make_ascii_lowercase, str::make_ascii_lowercase, to_lower)
    })
    .plus(EACH_BYTE),
    builtin!(
        "rjust(self, width, fill=' ', /) -> str",
        3,
        "The string on the right of `width` characters.",
        |m, string: Value, width: i64, fill: Str| padded(m, string, width, fill, |missing, _| {
            missing
        })
    )
    .plus(PADDING),
    builtin!("upper(self, /) -> str", 3, "The string in upper case.", |m, string: Value| {
        recased_ascii(m, string, <[u8]>::make_ascii_uppercase, str::make_ascii_uppercase, to_upper)
    })
    .plus(EACH_BYTE),
    builtin!(
        "zfill(self, width, /) -> str",
        3,
        "The string with zeros after its sign, up to `width` characters.",
        |m, string: Value, width: i64| {
            let (text, missing) = (m.str_of(string), shortfall(m, string, width));
            m.build_str(missing + text.size() as u64, text.all_ascii(), |m, out| {
                let text = m.str_of(string);
                let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
                out.push_str(sign);
                push_repeated(out, '0', missing);
                out.push_str(digits);
            })
        }
    )
    .plus(PADDING),
];

#[inline(always)]
pub(super) fn examined(m: &Machine, string: Value) -> Result<Text<'_>> {
    let text = m.str_of(string);
    m.pay_bulk(text.size() * if text.all_ascii() { 1 } else { 3 }, EXAMINED_BYTES).map(|()| text)
}

#[inline(always)]
pub(super) fn is_all(m: &Machine, string: Value, test: impl Fn(char) -> bool) -> Result<Value> {
    // Most are one character, taken from a longer string.
    if string.is(Value::short_word(string.bits, 1)) {
        return m
            .pay_bulk(1, EXAMINED_BYTES)
            .map(|()| Value::bool(test((string.bits as u8).into())));
    }
    let text = examined(m, string)?;
    let holds = if text.all_ascii() {
        text.as_bytes().iter().all(|&byte| test(byte.into()))
    } else {
        text.chars().all(test)
    };
    Ok(Value::bool(holds && text.size() > 0))
}

fn has_case(
    m: &Machine,
    string: Value,
    wanted: fn(char) -> bool,
    other: fn(char) -> bool,
) -> Result<Value> {
    let text = examined(m, string)?;
    Ok(Value::bool(!text.chars().any(|c| other(c) || is_title(c)) && text.chars().any(wanted)))
}

pub(super) fn recased(m: &mut Machine, string: Value, change: fn(&str) -> String) -> Result<Value> {
    m.afford(m.str_of(string).size() as u64)?;
    let changed = change(&examined(m, string)?);
    m.str(&changed)
}

/// As `recased`, with no string in between if it is all ASCII.
#[inline(always)]
fn recased_ascii(
    m: &mut Machine,
    string: Value,
    change_bytes: fn(&mut [u8]),
    change_ascii: fn(&mut str),
    change: fn(&str) -> String,
) -> Result<Value> {
    if !m.str_of(string).all_ascii() {
        return recased(m, string, change);
    }
    let size = examined(m, string)?.size();
    if string.tag == Tag::Short {
        let mut bytes = string.bits.to_le_bytes();
        change_bytes(&mut bytes);
        return Ok(Value::short_word(u64::from_le_bytes(bytes), size));
    }
    m.build_str(size as u64, true, |m, out| {
        let start = out.len();
        m.str_of(string).push_to(out);
        change_ascii(&mut out[start..]);
    })
}

/// How many characters the string lacks of `width`.
fn shortfall(m: &Machine, string: Value, width: i64) -> u64 {
    (width.max(0) as u64).saturating_sub(m.str_of(string).char_count() as u64)
}

/// `before` says how many of the missing characters go on the left, given the width.
fn padded(
    m: &mut Machine,
    string: Value,
    width: i64,
    Str(fill): Str,
    before: fn(u64, u64) -> u64,
) -> Result<Value> {
    let (missing, fill) = (shortfall(m, string, width), m.str_of(fill));
    let Some(fill) = fill.chars().next().filter(|_| fill.char_count() == 1) else {
        return fail!(m, TypeError, "The fill character must be exactly one character long");
    };
    let (before, size) =
        (before(missing, width as u64), missing.saturating_mul(fill.len_utf8() as u64));
    m.build_str(size.saturating_add(m.str_of(string).size() as u64), false, |m, out| {
        push_repeated(out, fill, before);
        m.str_of(string).push_to(out);
        push_repeated(out, fill, missing - before);
    })
}
