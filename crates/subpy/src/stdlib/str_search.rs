//! The methods of strings that look for a part.

use std::ops::Range;

use crate::heap::Text;
use crate::ops::clamp_index;
use crate::price::{COPIED_BYTES, SEARCHED_BYTES};
use crate::text::find_bytes;
use crate::{Args, Function, Machine, Result, Value, fail};

const SEARCH: &str = "1 for 4 bytes";

pub(super) const METHODS: &[Function] = &[
    Function::new(
        "count(self, part, start=None, end=None, /) -> int",
        3,
        "How often `part` occurs, without overlap.",
        |m, args| {
            let (text, part) = (m.str_of(args[0]), args.text(m, 1)?);
            let Some(window) = searched(m, args, text, part)? else { return Ok(Value::int(0)) };
            if let &[byte] = part.as_bytes() {
                let count = memchr::memchr_iter(byte, &text.as_bytes()[window]).count();
                return m.pay_items(count).map(|()| Value::count(count));
            }
            let mut count = 0;
            each_match(&text[window], &part, |_| {
                count += 1;
                m.pay(1).map(|()| true)
            })?;
            Ok(Value::int(count))
        },
    )
    .plus("1 for 4 bytes, and 1 a match"),
    Function::new(
        "endswith(self, suffix, start=None, end=None, /) -> bool",
        1,
        "Whether it ends with `suffix`, or with one of a tuple.",
        |m, args| has_affix(m, args, <[u8]>::ends_with),
    )
    .plus("1 a suffix and 1 for 8 of its bytes"),
    Function::new(
        "find(self, part, start=None, end=None, /) -> int",
        3,
        "The first position of `part`, or -1.",
        |m, args| find(m, args, false).map(|at| at.unwrap_or(Value::int(-1))),
    )
    .plus(SEARCH),
    Function::new(
        "index(self, part, start=None, end=None, /) -> int",
        3,
        "The first position of `part`, which must be there.",
        |m, args| {
            find(m, args, false)?.map_or_else(
                || fail!(m, ValueError, "substring not found"; "find() gives -1 instead"),
                Ok,
            )
        },
    )
    .plus(SEARCH),
    Function::new(
        "removeprefix(self, prefix, /) -> str",
        2,
        "The string without `prefix` at its start.",
        |m, args| {
            let (text, prefix) = (m.str_of(args[0]), args.text(m, 1)?);
            m.pay_bulk(prefix.size(), COPIED_BYTES)?;
            let start =
                if text.as_bytes().starts_with(prefix.as_bytes()) { prefix.size() } else { 0 };
            m.substring(args[0], start..text.size())
        },
    )
    .plus("1 for 8 bytes"),
    Function::new(
        "removesuffix(self, suffix, /) -> str",
        2,
        "The string without `suffix` at its end.",
        |m, args| {
            let (text, suffix) = (m.str_of(args[0]), args.text(m, 1)?);
            m.pay_bulk(suffix.size(), COPIED_BYTES)?;
            let cut = if text.as_bytes().ends_with(suffix.as_bytes()) { suffix.size() } else { 0 };
            m.substring(args[0], 0..text.size() - cut)
        },
    )
    .plus("1 for 8 bytes"),
    Function::new(
        "replace(self, old, new, /, count=-1) -> str",
        6,
        "The string with `new` for each `old`, or for the first `count`.",
        replace,
    )
    .plus("1 for 4 bytes, and 2 a match"),
    Function::new(
        "rfind(self, part, start=None, end=None, /) -> int",
        3,
        "The last position of `part`, or -1.",
        |m, args| find(m, args, true).map(|at| at.unwrap_or(Value::int(-1))),
    )
    .plus(SEARCH),
    Function::new(
        "startswith(self, prefix, start=None, end=None, /) -> bool",
        1,
        "Whether it starts with `prefix`, or with one of a tuple.",
        |m, args| has_affix(m, args, <[u8]>::starts_with),
    )
    .plus("1 a prefix and 1 for 8 of its bytes"),
];

/// The byte offsets of the matches of `part`, from the left and without overlap.
#[inline(always)]
pub(super) fn each_match(
    text: &str,
    part: &str,
    mut visit: impl FnMut(usize) -> Result<bool>,
) -> Result<()> {
    let mut from = 0;
    while let Some(found) =
        text.as_bytes().get(from..).and_then(|rest| find_bytes(rest, part.as_bytes()))
    {
        let at = from + found;
        // Only an empty part can match inside a character.
        if text.is_char_boundary(at) && !visit(at)? {
            break;
        }
        from = at + part.len().max(1);
    }
    Ok(())
}

/// The bytes between the `start` and `end` arguments, unless they are the wrong way round.
#[inline(always)]
fn window(m: &Machine, args: &Args, text: Text) -> Result<Option<Range<usize>>> {
    if args.positional().len() <= 2 {
        return Ok(Some(0..text.size()));
    }
    let (len, bound) = (text.char_count(), |at| m.bound(args.get(at).unwrap_or(Value::NONE)));
    let (start, end) = (bound(2)?.unwrap_or(0), clamp_index(bound(3)?.unwrap_or(i64::MAX), len));
    if !text.all_ascii() {
        m.pay_bulk(text.size(), COPIED_BYTES)?;
    }
    Ok((start <= end as i64 && clamp_index(start, len) <= end)
        .then(|| text.offset(clamp_index(start, len))..text.offset(end)))
}

#[inline(always)]
fn searched(m: &Machine, args: &Args, text: Text, part: Text) -> Result<Option<Range<usize>>> {
    let window = window(m, args, text)?;
    m.pay_bulk(window.as_ref().map_or(0, Range::len) + part.size(), SEARCHED_BYTES).map(|()| window)
}

fn find(m: &Machine, args: &Args, from_right: bool) -> Result<Option<Value>> {
    let (text, part) = (m.str_of(args[0]), args.text(m, 1)?);
    let Some(window) = searched(m, args, text, part)? else { return Ok(None) };
    let (start, within, mut found) = (window.start, &text[window], None);
    if from_right {
        found = within.rfind(&*part);
    } else {
        each_match(within, &part, |at| Ok(found.replace(at).is_some()))?;
    }
    Ok(found.map(|at| {
        Value::count(if text.all_ascii() { start + at } else { text[..start + at].chars().count() })
    }))
}

#[inline(always)]
fn has_affix(m: &Machine, args: &Args, test: impl Fn(&[u8], &[u8]) -> bool) -> Result<Value> {
    let (text, one) = (m.str_of(args[0]), [args[1]]);
    let (window, many) = (window(m, args, text)?, m.items(args[1]).filter(|_| args[1].is_tuple()));
    for &affix in many.as_deref().unwrap_or(&one) {
        let Some(affix) = m.text(affix) else {
            return args.wrong_type(m, 1, "a string or a tuple of strings");
        };
        m.pay(1 + affix.size() as u64 / COPIED_BYTES)?;
        if window.clone().is_some_and(|window| test(&text.as_bytes()[window], affix.as_bytes())) {
            return Ok(Value::bool(true));
        }
    }
    Ok(Value::bool(false))
}

fn replace(m: &mut Machine, args: &Args) -> Result<Value> {
    // A negative count becomes a huge one, which means all.
    let (_, _, mut left) = (args.text(m, 1)?, args.text(m, 2)?, args.int_or(m, 3, -1)? as u64);
    m.compose(|m, out| {
        let (text, old, new) = (m.str_of(args[0]), m.str_of(args[1]), m.str_of(args[2]));
        let (text, old, mut copied) = (&*text, &*old, 0);
        m.pay_bulk(text.len() + old.len(), SEARCHED_BYTES)?;
        each_match(text, old, |at| {
            let Some(fewer) = left.checked_sub(1) else { return Ok(false) };
            m.pay(2)?;
            m.afford_text(out, new.size() as u64)?;
            out.push_str(&text[copied..at]);
            new.push_to(out);
            (copied, left) = (at + old.len(), fewer);
            Ok(true)
        })?;
        out.push_str(&text[copied..]);
        Ok(())
    })
}
