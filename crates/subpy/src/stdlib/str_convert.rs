//! The methods of strings that go through them character by character, and their rarer tests.

use subpy_syntax::{continues_name, starts_name};

use super::str_shape::{EACH_BYTE, examined, is_all, recased};
use super::template::fill_from_mapping;
use super::typed::{Str, builtin};
use crate::price::{ACCESS, ENTRY, EXAMINED_BYTES};
use crate::text::push_repeated;
use crate::text::unicode::*;
use crate::value::Tag;
use crate::{ErrorKind, Function, Machine, Result, Text, Type, Value, fail};

const ONE_BY_ONE: &str = "1 a byte, 9 if it is not ASCII";

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "casefold(self, /) -> str",
        6,
        "The string in a lower case that is made for comparing.",
        |m, string: Value| recased(m, string, folded)
    )
    .plus(EACH_BYTE),
    builtin!(
        "expandtabs(self, /, tabsize=8) -> str",
        4,
        "The string with spaces up to the next stop for each tab.",
        |m, string: Value, size: i64| expand_tabs(m, string, size.max(0) as u64)
    )
    .plus("1 a byte, and 1 for 8 bytes made"),
    builtin!(
        "format_map(self, mapping, /) -> str",
        6,
        "The string with each `{name}` field filled in from a dict.",
        |m, template: Value, mapping: Value| fill_from_mapping(m, template, mapping)
    )
    .plus("as `format`"),
    builtin!("isascii(self, /) -> bool", 1, "Whether it is all ASCII.", |_m, text: Text| {
        Ok(text.all_ascii().into())
    }),
    builtin!(
        "isdecimal(self, /) -> bool",
        1,
        "Whether it is all digits that `int` can read, and not empty.",
        |m, string: Value| is_all(m, string, is_decimal)
    )
    .plus(EACH_BYTE),
    builtin!(
        "isidentifier(self, /) -> bool",
        1,
        "Whether it is spelt as a name must be.",
        |m, string: Value| {
            let text = examined(m, string)?;
            Ok((text.starts_with(starts_name) && text.chars().all(continues_name)).into())
        }
    )
    .plus(EACH_BYTE),
    builtin!(
        "isnumeric(self, /) -> bool",
        1,
        "Whether it is all characters that stand for numbers, and not empty.",
        |m, string: Value| is_all(m, string, is_numeric)
    )
    .plus(EACH_BYTE),
    builtin!(
        "isprintable(self, /) -> bool",
        1,
        "Whether `repr` shows each character as it is.",
        |m, string: Value| Ok(examined(m, string)?.chars().all(is_printable).into())
    )
    .plus(EACH_BYTE),
    builtin!(
        "istitle(self, /) -> bool",
        1,
        "Whether it has words, and just their first letters are capitals.",
        |m, string: Value| Ok(is_titled(&examined(m, string)?).into())
    )
    .plus(EACH_BYTE),
    builtin!(
        "swapcase(self, /) -> str",
        6,
        "The string with upper and lower case swapped.",
        |m, string: Value| one_by_one(m, string, swapped)
    )
    .plus(ONE_BY_ONE),
    builtin!(
        "title(self, /) -> str",
        6,
        "The string with a capital at the start of each word, and nowhere else.",
        |m, string: Value| one_by_one(m, string, titled)
    )
    .plus(ONE_BY_ONE),
    builtin!(
        "translate(self, table, /) -> str",
        4,
        "The string with its characters replaced as a table from `maketrans` says.",
        |m, string: Value, table: Value| translate(m, string, table)
    )
    .plus("2 a character, and 1 for 8 bytes made"),
];

pub(super) const STATICS: &[Function] = &[builtin!(
    "maketrans(old, new=..., removed=..., /) -> dict",
    4,
    "A table for `translate`, from two strings of one length or from a dict of characters.",
    |m, old: Value, new: Option<Str>, removed: Option<Str>| {
        let table = m.new_table(Tag::Dict)?;
        m.root(table);
        match new {
            Some(Str(new)) => pair_up(m, table, old, new, removed)?,
            None => number_keys(m, table, old)?,
        }
        Ok(table)
    }
)
.plus("up to 7 a character")];

fn one_by_one(m: &mut Machine, string: Value, change: fn(&str) -> String) -> Result<Value> {
    let text = m.str_of(string);
    m.pay_bulk(if text.all_ascii() { 0 } else { 6 * text.size() }, EXAMINED_BYTES)?;
    recased(m, string, change)
}

fn expand_tabs(m: &mut Machine, string: Value, size: u64) -> Result<Value> {
    m.pay_bulk(m.str_of(string).size(), EXAMINED_BYTES)?;
    m.compose(|m, out| {
        let mut column = 0;
        for c in m.str_of(string).chars() {
            if c == '\t' {
                let spaces = if size == 0 { 0 } else { size - column % size };
                m.afford_text(out, spaces)?;
                push_repeated(out, ' ', spaces);
                column = 0;
            } else {
                out.push(c);
                column = if matches!(c, '\n' | '\r') { 0 } else { column + 1 };
            }
        }
        Ok(())
    })
}

/// `ord(value)`, if that is one character.
fn code(m: &Machine, value: Value) -> Option<Value> {
    let c = m.text(value).filter(|text| text.char_count() == 1)?.chars().next()?;
    Some(Value::int(u32::from(c).into()))
}

fn pair_up(
    m: &mut Machine,
    table: Value,
    old: Value,
    new: Value,
    removed: Option<Str>,
) -> Result<()> {
    if !old.is_str() {
        return fail!(m, TypeError, "with two arguments, maketrans() takes strings");
    }
    if m.size(old) != m.size(new) {
        return fail!(m, ValueError, "the first two maketrans arguments must have equal length");
    }
    let mut news = m.cursor(new)?;
    for string in [Some(old), removed.map(|Str(removed)| removed)].into_iter().flatten() {
        m.each(string, |m, c| {
            m.pay(ENTRY)?;
            let to = m.step(&mut news)?.and_then(|to| code(m, to));
            m.insert(table, code(m, c).unwrap_or(Value::NONE), to.unwrap_or(Value::NONE))
        })?;
    }
    Ok(())
}

fn number_keys(m: &mut Machine, table: Value, source: Value) -> Result<()> {
    if !m.type_of(source).is(Type::Dict.value()) {
        return fail!(m, TypeError, "if you give only one argument to maketrans it must be a dict");
    }
    m.each_entry(source, |m, key, value| match code(m, key) {
        Some(code) => m.insert(table, code, value),
        None if key.as_int().is_some() => m.insert(table, key, value),
        None if key.is_str() => {
            fail!(m, ValueError, "string keys in translate table must be of length 1")
        }
        None => fail!(m, TypeError, "keys in translate table must be strings or integers"),
    })
}

/// `table[code]`, unless that is a `LookupError`.
fn look_up(m: &mut Machine, table: Value, code: Value) -> Result<Option<Value>> {
    match table.tag {
        Tag::Dict if m.type_of(table).is(Type::Dict.value()) => m.get(table, code),
        Tag::List | Tag::Tuple | Tag::Pair => Ok(m.nth(table, code.i64() as usize)),
        _ => m.catching_any(&[ErrorKind::LookupError], |m| m.item(table, code)),
    }
}

fn translate(m: &mut Machine, string: Value, table: Value) -> Result<Value> {
    let start = m.start_text();
    m.each(string, |m, c| {
        m.pay(ACCESS)?;
        let found = look_up(m, table, code(m, c).unwrap_or(Value::NONE))?.unwrap_or(c);
        let text = match found.as_int() {
            Some(code) => Value::char(m.character(code)?),
            None if found.is_none() => return Ok(()),
            None if found.is_str() => found,
            None => {
                return fail!(m, TypeError, "character mapping must return integer, None or str");
            }
        };
        m.with_buffer(|m, out| {
            let text = m.str_of(text);
            m.afford_text(out, text.size() as u64).map(|()| text.push_to(out))
        })
    })?;
    m.finish_text(start)
}
