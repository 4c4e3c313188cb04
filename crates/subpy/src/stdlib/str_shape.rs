//! The methods of strings that classify, change case, pad and format.

use crate::price::EXAMINED_BYTES;
use crate::text::push_repeated;
use crate::text::unicode::*;
use crate::value::Tag;
use crate::{Args, Function, Machine, Result, Value, fail};

const EACH_BYTE: &str = "1 a byte, 3 if it is not ASCII";
const PADDING: &str = "1 for 8 bytes";

pub(super) const METHODS: &[Function] = &[
    Function::new(
        "capitalize(self, /) -> str",
        6,
        "The first character in upper case and the rest in lower.",
        |m, args| recased(m, args, capitalized),
    )
    .plus(EACH_BYTE),
    Function::new(
        "center(self, width, fill=' ', /) -> str",
        3,
        "The string in the middle of `width` characters.",
        |m, args| padded(m, args, |missing, width| missing / 2 + (missing & width & 1)),
    )
    .plus(PADDING),
    Function::new(
        "format(self, /, *values, **named) -> str",
        6,
        "The string with each `{}` field filled in.",
        Machine::fill_template,
    )
    .plus("1 a byte, 4 a field, 200 an attribute, and each value as text"),
    Function::new(
        "isalnum(self, /) -> bool",
        1,
        "Whether it is all letters and digits, and not empty.",
        |m, args| is_all(m, args, is_alnum),
    )
    .plus(EACH_BYTE),
    Function::new(
        "isalpha(self, /) -> bool",
        1,
        "Whether it is all letters, and not empty.",
        |m, args| is_all(m, args, is_alpha),
    )
    .plus(EACH_BYTE),
    Function::new(
        "isdigit(self, /) -> bool",
        1,
        "Whether it is all digits, and not empty.",
        |m, args| is_all(m, args, is_digit),
    )
    .plus(EACH_BYTE),
    Function::new(
        "islower(self, /) -> bool",
        1,
        "Whether it has lower-case letters and no others.",
        |m, args| has_case(m, args, is_lower, is_upper),
    )
    .plus(EACH_BYTE),
    Function::new(
        "isspace(self, /) -> bool",
        1,
        "Whether it is all white space, and not empty.",
        |m, args| is_all(m, args, is_space),
    )
    .plus(EACH_BYTE),
    Function::new(
        "isupper(self, /) -> bool",
        1,
        "Whether it has upper-case letters and no others.",
        |m, args| has_case(m, args, is_upper, is_lower),
    )
    .plus(EACH_BYTE),
    Function::new(
        "ljust(self, width, fill=' ', /) -> str",
        3,
        "The string on the left of `width` characters.",
        |m, args| padded(m, args, |_, _| 0),
    )
    .plus(PADDING),
    Function::new("lower(self, /) -> str", 3, "The string in lower case.", |m, args| {
        recased_ascii(m, args, <[u8]>::make_ascii_lowercase, str::make_ascii_lowercase, to_lower)
    })
    .plus(EACH_BYTE),
    Function::new(
        "rjust(self, width, fill=' ', /) -> str",
        3,
        "The string on the right of `width` characters.",
        |m, args| padded(m, args, |missing, _| missing),
    )
    .plus(PADDING),
    Function::new("upper(self, /) -> str", 3, "The string in upper case.", |m, args| {
        recased_ascii(m, args, <[u8]>::make_ascii_uppercase, str::make_ascii_uppercase, to_upper)
    })
    .plus(EACH_BYTE),
    Function::new(
        "zfill(self, width, /) -> str",
        3,
        "The string with zeros after its sign, up to `width` characters.",
        |m, args| {
            let text = m.str_of(args[0]);
            let missing = shortfall(m, args)?;
            m.build_str(missing + text.size() as u64, text.all_ascii(), |m, out| {
                let text = m.str_of(args[0]);
                let (sign, digits) = text.split_at(usize::from(text.starts_with(['+', '-'])));
                out.push_str(sign);
                push_repeated(out, '0', missing);
                out.push_str(digits);
            })
        },
    )
    .plus(PADDING),
];

#[inline(always)]
fn examined<'m>(m: &'m Machine, args: &Args) -> Result<crate::Text<'m>> {
    let text = m.str_of(args[0]);
    m.pay_bulk(text.size() * if text.all_ascii() { 1 } else { 3 }, EXAMINED_BYTES).map(|()| text)
}

#[inline(always)]
fn is_all(m: &Machine, args: &Args, test: impl Fn(char) -> bool) -> Result<Value> {
    let text = examined(m, args)?;
    let holds = if text.all_ascii() {
        text.as_bytes().iter().all(|&byte| test(byte.into()))
    } else {
        text.chars().all(test)
    };
    Ok(Value::bool(holds && text.size() > 0))
}

fn has_case(
    m: &Machine,
    args: &Args,
    wanted: fn(char) -> bool,
    other: fn(char) -> bool,
) -> Result<Value> {
    let text = examined(m, args)?;
    Ok(Value::bool(!text.chars().any(|c| other(c) || is_title(c)) && text.chars().any(wanted)))
}

fn recased(m: &mut Machine, args: &Args, change: fn(&str) -> String) -> Result<Value> {
    m.afford(m.str_of(args[0]).size() as u64)?;
    let changed = change(&examined(m, args)?);
    m.str(&changed)
}

/// As `recased`, with no string in between if it is all ASCII.
#[inline(always)]
fn recased_ascii(
    m: &mut Machine,
    args: &Args,
    change_bytes: fn(&mut [u8]),
    change_ascii: fn(&mut str),
    change: fn(&str) -> String,
) -> Result<Value> {
    if !m.str_of(args[0]).all_ascii() {
        return recased(m, args, change);
    }
    let size = examined(m, args)?.size();
    if args[0].tag == Tag::Short {
        let mut bytes = args[0].bits.to_le_bytes();
        change_bytes(&mut bytes);
        return Ok(Value::short_word(u64::from_le_bytes(bytes), size));
    }
    m.build_str(size as u64, true, |m, out| {
        let start = out.len();
        m.str_of(args[0]).push_to(out);
        change_ascii(&mut out[start..]);
    })
}

/// How many characters the string lacks of the width that is its first argument.
fn shortfall(m: &Machine, args: &Args) -> Result<u64> {
    Ok((args.int(m, 1)?.max(0) as u64).saturating_sub(m.str_of(args[0]).char_count() as u64))
}

/// `before` says how many of the missing characters go on the left, given the width.
fn padded(m: &mut Machine, args: &Args, before: fn(u64, u64) -> u64) -> Result<Value> {
    let missing = shortfall(m, args)?;
    let fill = match args.get(2).map(|_| args.text(m, 2)).transpose()? {
        Some(fill) if fill.char_count() != 1 => {
            return fail!(m, TypeError, "The fill character must be exactly one character long");
        }
        fill => fill.and_then(|fill| fill.chars().next()).unwrap_or(' '),
    };
    let (before, size) =
        (before(missing, args[1].bits), missing.saturating_mul(fill.len_utf8() as u64));
    m.build_str(size.saturating_add(m.str_of(args[0]).size() as u64), false, |m, out| {
        push_repeated(out, fill, before);
        m.str_of(args[0]).push_to(out);
        push_repeated(out, fill, missing - before);
    })
}
