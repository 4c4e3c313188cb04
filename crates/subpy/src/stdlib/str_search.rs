//! The methods of strings that look for a part.

use std::ops::Range;

use smallvec::SmallVec;

use super::typed::{Arg, Str, builtin};
use crate::heap::Text;
use crate::ops::clamp_index;
use crate::price::{COPIED_BYTES, SEARCHED_BYTES};
use crate::text::find_bytes;
use crate::{Function, Machine, Result, Value, fail, msg};

const SEARCH: &str = "1 for 4 bytes";

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "count(self, part, start=None, end=None, /) -> int",
        3,
        "How often `part` occurs, without overlap.",
        |m, text: Text, part: Text, start: Arg, end: Arg| {
            let Some(window) = searched(m, text, part, [start, end])? else {
                return Ok(Value::int(0));
            };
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
        }
    )
    .plus("1 for 4 bytes, and 1 a match"),
    builtin!(
        "endswith(self, suffix, start=None, end=None, /) -> bool",
        1,
        "Whether it ends with `suffix`, or with one of a tuple.",
        |m, text: Text, suffix: Arg, start: Arg, end: Arg| has_affix(
            m,
            text,
            suffix,
            [start, end],
            <[u8]>::ends_with
        )
    )
    .plus("1 a suffix and 1 for 8 of its bytes"),
    builtin!(
        "find(self, part, start=None, end=None, /) -> int",
        3,
        "The first position of `part`, or -1.",
        |m, text: Text, part: Text, start: Arg, end: Arg| Ok(find(
            m,
            text,
            part,
            [start, end],
            false
        )?
        .unwrap_or(Value::int(-1)))
    )
    .plus(SEARCH),
    builtin!(
        "index(self, part, start=None, end=None, /) -> int",
        3,
        "The first position of `part`, which must be there.",
        |m, text: Text, part: Text, start: Arg, end: Arg| match find(
            m,
            text,
            part,
            [start, end],
            false
        )? {
            Some(at) => Ok(at),
            None => fail!(m, ValueError, "substring not found"; "find() gives -1 instead"),
        }
    )
    .plus(SEARCH),
    builtin!(
        "removeprefix(self, prefix, /) -> str",
        2,
        "The string without `prefix` at its start.",
        |m, string: Value, prefix: Text| {
            let text = m.str_of(string);
            m.pay_bulk(prefix.size(), COPIED_BYTES)?;
            let start =
                if text.as_bytes().starts_with(prefix.as_bytes()) { prefix.size() } else { 0 };
            m.substring(string, start..text.size())
        }
    )
    .plus("1 for 8 bytes"),
    builtin!(
        "removesuffix(self, suffix, /) -> str",
        2,
        "The string without `suffix` at its end.",
        |m, string: Value, suffix: Text| {
            let text = m.str_of(string);
            m.pay_bulk(suffix.size(), COPIED_BYTES)?;
            let cut = if text.as_bytes().ends_with(suffix.as_bytes()) { suffix.size() } else { 0 };
            m.substring(string, 0..text.size() - cut)
        }
    )
    .plus("1 for 8 bytes"),
    builtin!(
        "replace(self, old, new, /, count=-1) -> str",
        6,
        "The string with `new` for each `old`, or for the first `count`.",
        |m, string: Value, old: Str, new: Str, count: i64| replace(m, string, old, new, count)
    )
    .plus("1 for 4 bytes, and 2 a match"),
    builtin!(
        "rfind(self, part, start=None, end=None, /) -> int",
        3,
        "The last position of `part`, or -1.",
        |m, text: Text, part: Text, start: Arg, end: Arg| Ok(find(
            m,
            text,
            part,
            [start, end],
            true
        )?
        .unwrap_or(Value::int(-1)))
    )
    .plus(SEARCH),
    builtin!(
        "rindex(self, part, start=None, end=None, /) -> int",
        3,
        "The last position of `part`, which must be there.",
        |m, text: Text, part: Text, start: Arg, end: Arg| {
            let missing =
                || fail!(m, ValueError, "substring not found"; "rfind() gives -1 instead");
            find(m, text, part, [start, end], true)?.map_or_else(missing, Ok)
        }
    )
    .plus(SEARCH),
    builtin!(
        "startswith(self, prefix, start=None, end=None, /) -> bool",
        1,
        "Whether it starts with `prefix`, or with one of a tuple.",
        |m, text: Text, prefix: Arg, start: Arg, end: Arg| has_affix(
            m,
            text,
            prefix,
            [start, end],
            <[u8]>::starts_with
        )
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

/// As `each_match`, from the right. An empty part is good for one match only.
pub(super) fn each_match_back(
    text: &str,
    part: &str,
    mut visit: impl FnMut(usize) -> Result<bool>,
) -> Result<()> {
    // Only a search from the left takes many bytes at a time.
    let reversed = |text: &str| {
        let mut bytes = SmallVec::<[u8; 64]>::from_slice(text.as_bytes());
        bytes.reverse();
        bytes
    };
    let (text, part, mut from) = (reversed(text), reversed(part), 0);
    while let Some(found) = find_bytes(&text[from..], &part) {
        from += found + part.len();
        if !visit(text.len() - from)? {
            break;
        }
    }
    Ok(())
}

#[inline(always)]
pub(super) fn first_match(text: &str, part: &str, from_right: bool) -> Result<Option<usize>> {
    let mut found = None;
    let note = |at| Ok(found.replace(at).is_some());
    if from_right { each_match_back(text, part, note) } else { each_match(text, part, note) }?;
    Ok(found)
}

/// The `start` and `end` arguments.
type Bounds<'a> = [Arg<'a>; 2];

/// The bytes between the bounds, unless they are the wrong way round.
#[inline(always)]
fn window(m: &Machine, text: Text, [start, end]: Bounds) -> Result<Option<Range<usize>>> {
    if !start.is_given() {
        return Ok(Some(0..text.size()));
    }
    let len = text.char_count();
    let (start, end) = (
        m.bound(start.value)?.unwrap_or(0),
        clamp_index(m.bound(end.value)?.unwrap_or(i64::MAX), len),
    );
    if !text.all_ascii() {
        m.pay_bulk(text.size(), COPIED_BYTES)?;
    }
    Ok((start <= end as i64 && clamp_index(start, len) <= end)
        .then(|| text.offset(clamp_index(start, len))..text.offset(end)))
}

#[inline(always)]
fn searched(m: &Machine, text: Text, part: Text, bounds: Bounds) -> Result<Option<Range<usize>>> {
    let window = window(m, text, bounds)?;
    m.pay_bulk(window.as_ref().map_or(0, Range::len) + part.size(), SEARCHED_BYTES).map(|()| window)
}

fn find(
    m: &Machine,
    text: Text,
    part: Text,
    bounds: Bounds,
    from_right: bool,
) -> Result<Option<Value>> {
    let Some(window) = searched(m, text, part, bounds)? else { return Ok(None) };
    let (start, found) = (window.start, first_match(&text[window], &part, from_right)?);
    Ok(found.map(|at| {
        Value::count(if text.all_ascii() { start + at } else { text[..start + at].chars().count() })
    }))
}

#[inline(always)]
fn has_affix(
    m: &Machine,
    text: Text,
    affixes: Arg,
    bounds: Bounds,
    test: impl Fn(&[u8], &[u8]) -> bool,
) -> Result<Value> {
    let one @ [given] = [affixes.value];
    let (window, many) = (window(m, text, bounds)?, m.items(given).filter(|_| given.is_tuple()));
    for &affix in many.as_deref().unwrap_or(&one) {
        let Some(affix) = m.text(affix) else {
            return affixes.wrong_type(m, msg!("a string or a tuple of strings"));
        };
        m.pay(1 + affix.size() as u64 / COPIED_BYTES)?;
        if window.clone().is_some_and(|window| test(&text.as_bytes()[window], affix.as_bytes())) {
            return Ok(Value::bool(true));
        }
    }
    Ok(Value::bool(false))
}

fn replace(m: &mut Machine, string: Value, old: Str, new: Str, count: i64) -> Result<Value> {
    // A negative count becomes a huge one, which means all.
    let mut left = count as u64;
    m.compose(|m, out| {
        let (text, old, new) = (m.str_of(string), m.str_of(old.0), m.str_of(new.0));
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
