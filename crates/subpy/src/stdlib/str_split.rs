//! The methods of strings that take them apart and put them together.

use std::ops::Range;

use smallvec::SmallVec;

use super::str_search::{each_match, each_match_back, first_match};
use super::typed::{Str, builtin};
use crate::price::{EXAMINED_BYTES, SEARCHED_BYTES, SLOT_SIZE};
use crate::text::unicode::{is_line_break, is_space};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Text, fail};

const PIECE: u64 = 3;
const SPLITTING: &str = "1 for 4 bytes (1 a byte at spaces), and 3 a piece";
const STRIPPING: &str = "1 a byte of `chars`, and 1 a character removed, more if `chars` is long";

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "join(self, strings, /) -> str",
        4,
        "The strings joined, with this one between them.",
        |m, separator: Value, strings: Value| join(m, separator, strings)
    )
    .plus("2 an item"),
    builtin!(
        "lstrip(self, chars=None, /) -> str",
        2,
        "The string without spaces, or any of `chars`, at its start.",
        |m, string: Value, chars: Option<Str>| strip(m, string, chars, true, false)
    )
    .plus(STRIPPING),
    builtin!(
        "partition(self, separator, /) -> tuple",
        8,
        "What comes before the first `separator`, that itself, and the rest.",
        |m, string: Value, separator: Str| partition(m, string, separator, false)
    )
    .plus("1 for 4 bytes"),
    builtin!(
        "rpartition(self, separator, /) -> tuple",
        8,
        "What comes before the last `separator`, that itself, and the rest.",
        |m, string: Value, separator: Str| partition(m, string, separator, true)
    )
    .plus("1 for 4 bytes"),
    builtin!(
        "rsplit(self, /, sep=None, maxsplit=-1) -> list[str]",
        5,
        "As `split`, but counts `maxsplit` from the right.",
        |m, string: Value, sep: Option<Str>, maxsplit: i64| split(m, string, sep, maxsplit, true)
    )
    .plus(SPLITTING),
    builtin!(
        "rstrip(self, chars=None, /) -> str",
        2,
        "The string without spaces, or any of `chars`, at its end.",
        |m, string: Value, chars: Option<Str>| strip(m, string, chars, false, true)
    )
    .plus(STRIPPING),
    builtin!(
        "split(self, /, sep=None, maxsplit=-1) -> list[str]",
        5,
        "The pieces between each `sep`, or between runs of spaces.",
        |m, string: Value, sep: Option<Str>, maxsplit: i64| split(m, string, sep, maxsplit, false)
    )
    .plus(SPLITTING),
    builtin!(
        "splitlines(self, /, keepends=False) -> list[str]",
        5,
        "The lines.",
        |m, string: Value, keepends: Value| {
            let keeps_ends = m.is_true(keepends)?;
            split_lines(m, string, keeps_ends)
        }
    )
    .plus("1 a byte, and 3 a line"),
    builtin!(
        "strip(self, chars=None, /) -> str",
        2,
        "The string without spaces, or any of `chars`, at either end.",
        |m, string: Value, chars: Option<Str>| strip(m, string, chars, true, true)
    )
    .plus(STRIPPING),
];

/// The byte ranges of the pieces of a string, paid for as they are found.
#[derive(Default)]
struct Pieces(SmallVec<[Range<usize>; 16]>);

impl Pieces {
    #[inline(always)]
    fn add(&mut self, m: &Machine, piece: Range<usize>) -> Result<()> {
        m.pay(PIECE)?;
        m.request(SLOT_SIZE).map(|()| self.0.push(piece))
    }

    fn count(&self) -> u64 {
        self.0.len() as u64
    }

    fn list(&self, m: &mut Machine, string: Value) -> Result<Value> {
        let list = m.build(Tag::List, 0, |_, out| out.reserve_exact(self.0.len()))?;
        for piece in &self.0 {
            let piece = m.substring(string, piece.clone())?;
            m.seq_mut(list).push(piece);
        }
        Ok(list)
    }
}

fn not_empty<'m>(m: &Machine, separator: Text<'m>) -> Result<Text<'m>> {
    if separator.size() == 0 {
        fail!(m, ValueError, "empty separator"; "list(text) gives the characters")
    } else {
        Ok(separator)
    }
}

fn split(
    m: &mut Machine,
    string: Value,
    separator: Option<Str>,
    most: i64,
    from_right: bool,
) -> Result<Value> {
    // A negative count becomes a huge one, which means all.
    let (text, most, mut pieces) = (m.str_of(string), most as u64, Pieces::default());
    let (text, mut rest) = (&*text, 0..text.size());
    if let Some(Str(separator)) = separator {
        let separator = not_empty(m, m.str_of(separator))?;
        m.pay_bulk(text.len() + separator.size(), SEARCHED_BYTES)?;
        if most > 0 && from_right {
            each_match_back(text, &separator, |at| {
                pieces.add(m, at + separator.size()..std::mem::replace(&mut rest.end, at))?;
                Ok(pieces.count() < most)
            })?;
        } else if most > 0 {
            each_match(text, &separator, |at| {
                pieces.add(m, std::mem::replace(&mut rest.start, at + separator.size())..at)?;
                Ok(pieces.count() < most)
            })?;
        }
        pieces.add(m, rest)?;
    } else {
        m.pay_bulk(text.len(), EXAMINED_BYTES)?;
        split_at_spaces(m, text, most, from_right, &mut pieces)?;
    }
    if from_right {
        pieces.0.reverse();
    }
    pieces.list(m, string)
}

fn split_at_spaces(
    m: &Machine,
    text: &str,
    most: u64,
    from_right: bool,
    pieces: &mut Pieces,
) -> Result<()> {
    let mut words = text.split(is_space).filter(|word| !word.is_empty());
    while let Some(word) = if from_right { words.next_back() } else { words.next() } {
        let start = word.as_ptr().addr() - text.as_ptr().addr();
        if pieces.count() == most {
            return pieces
                .add(m, if from_right { 0..start + word.len() } else { start..text.len() });
        }
        pieces.add(m, start..start + word.len())?;
    }
    Ok(())
}

fn split_lines(m: &mut Machine, string: Value, keeps_ends: bool) -> Result<Value> {
    let text = m.str_of(string);
    let (text, mut start, mut pieces) = (&*text, 0, Pieces::default());
    m.pay_bulk(text.len(), EXAMINED_BYTES)?;
    while start < text.len() {
        let end = text[start..].find(is_line_break).map_or(text.len(), |at| start + at);
        let next = end
            + if text[end..].starts_with("\r\n") {
                2
            } else {
                text[end..].chars().next().map_or(0, char::len_utf8)
            };
        pieces.add(m, start..if keeps_ends { next } else { end })?;
        start = next;
    }
    pieces.list(m, string)
}

fn strip(
    m: &mut Machine,
    string: Value,
    chars: Option<Str>,
    at_start: bool,
    at_end: bool,
) -> Result<Value> {
    let (text, chars) = (m.str_of(string), chars.map(|Str(chars)| m.str_of(chars)));
    let (text, chars) = (&*text, chars.as_deref());
    m.pay_bulk(chars.map_or(0, str::len), EXAMINED_BYTES)?;
    let (price, mut paid) = (1 + chars.map_or(0, str::len) as u64 / SEARCHED_BYTES, Ok(()));
    let mut goes = |c: char| {
        chars.map_or_else(|| is_space(c), |chars| has_char(chars, c)) && {
            paid = m.pay(price);
            paid.is_ok()
        }
    };
    let end = if at_end { text.trim_end_matches(&mut goes).len() } else { text.len() };
    let start = if at_start { end - text[..end].trim_start_matches(&mut goes).len() } else { 0 };
    paid?;
    m.substring(string, start..end)
}

#[inline(always)]
fn has_char(text: &str, c: char) -> bool {
    if c.is_ascii() && text.len() < 16 {
        text.bytes().any(|byte| byte == c as u8)
    } else {
        text.contains(c)
    }
}

fn join(m: &mut Machine, string: Value, strings: Value) -> Result<Value> {
    let row = m.as_row(strings)?;
    let items = m.items_of(row);
    m.pay_items(2 * items.len())?;
    let mut size = m.str_of(string).size() as u64 * items.len().saturating_sub(1) as u64;
    let mut is_ascii = m.str_of(string).all_ascii();
    for (at, &item) in items.iter().enumerate() {
        let Some(text) = m.text(item) else {
            return fail!(m, TypeError,
                "sequence item {at}: expected str instance, {} found", m.type_name(item);
                "make strings of the items first: join(str(item) for item in items)");
        };
        size += text.size() as u64;
        is_ascii &= text.all_ascii();
    }
    m.build_str(size, is_ascii, |m, out| {
        let separator = m.str_of(string);
        for (at, &item) in m.items_of(row).iter().enumerate() {
            if at > 0 && separator.size() > 0 {
                separator.push_to(out);
            }
            m.str_of(item).push_to(out);
        }
    })
}

fn partition(m: &mut Machine, string: Value, separator: Str, from_right: bool) -> Result<Value> {
    let (text, separator) = (m.str_of(string), not_empty(m, m.str_of(separator.0))?);
    m.pay_bulk(text.size() + separator.size(), SEARCHED_BYTES)?;
    let len = text.size();
    let (found, end) =
        (first_match(&text, &separator, from_right)?, if from_right { 0 } else { len });
    let found = found.map_or(end..end, |at| at..at + separator.size());
    let parts = [
        m.substring(string, 0..found.start)?,
        m.substring(string, found.clone())?,
        m.substring(string, found.end..len)?,
    ];
    m.tuple(&parts)
}
