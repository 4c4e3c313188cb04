//! The built-in functions that are not about numbers or reducing an iterable.

use subpy_syntax::ast::Conversion;

use super::hot;
use super::typed::{Arg, Rest, Str, builtin};
use crate::heap::{Cursor, Iter, Kind};
use crate::price::SEARCHED_BYTES;
use crate::value::{Tag, Value};
use crate::{ErrorKind, Function, Machine, Result, Text, Type, fail, msg};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "chr(code, /) -> str",
        1,
        "The character with this Unicode number.",
        |m, code: i64| m.character(code).map(Value::char)
    ),
    builtin!(
        "format(value, spec='', /) -> str",
        2,
        "`value` as text, laid out by a format spec such as `.2f`.",
        |m, value: Value, spec: Str| m.compose(|m, out| m.write_with_spec(out, value, spec.0))
    ),
    builtin!(
        "isinstance(value, types, /) -> bool",
        1,
        "Whether `value` has the type, or one of a tuple of types.",
        |m, value: Value, types: Value| m.is_among(m.type_of(value), types, 0).map(Value::bool)
    )
    .plus("1 a type in a tuple"),
    builtin!(
        "iter(iterable, sentinel=..., /)",
        4,
        "An iterator over `iterable`, or over the results of a function until it gives `sentinel`.",
        |m, iterable: Arg, sentinel: Option<Value>| iter(m, iterable, sentinel)
    ),
    builtin!("len(items, /) -> int", 0, "The number of items or characters.", |m, items: Value| {
        match hot::len(m, items) {
            Some(len) => Ok(len),
            None if items.tag == Tag::Range => m.int_overflow(),
            None => m.object_len(items)?.map(Value::int).map_or_else(|| fail!(m, TypeError, "object of type '{}' has no len()", m.type_name(items);
                "len() counts the items of a list, string, dict or the like"), Ok),
        }
    }),
    builtin!(
        "next(iterator, default=..., /)",
        1,
        "The iterator's next item, or `default` if there is none.",
        |m, iterator: Value, default: Option<Value>| {
            if iterator.tag != Tag::Iterator {
                let Some(default) = default else { return m.next_of_object(iterator) };
                return Ok(m.catching_any(&[ErrorKind::StopIteration], |m| m.next_of_object(iterator))?.unwrap_or(default));
            }
            let item = m.next(&mut Cursor::Shared(iterator))?.or(default);
            item.map_or_else(
                || {
                    let returned = m.stop_value(iterator);
                    fail!(m, StopIteration, ""; "there are no more items; next(items, None) gives None instead")
                        .map_err(|raised| if returned.is_none() { raised } else { m.with_argument(returned) })
                },
                Ok,
            )
        }
    )
    .plus("1 for the item"),
    builtin!(
        "ord(character, /) -> int",
        1,
        "The Unicode number of a character.",
        |m, character: Text| {
            match character.as_bytes() {
                &[byte] => Ok(Value::int(byte.into())),
                _ if character.char_count() == 1 => {
                    Ok(Value::int(character.chars().map(|c| i64::from(u32::from(c))).sum()))
                }
                _ => fail!(
                    m,
                    TypeError,
                    "ord() expected a character, but string of length {} found",
                    character.char_count()
                ),
            }
        }
    ),
    builtin!(
        "print(*values, sep=' ', end='\\n', file=None, flush=False) -> None",
        10,
        "Writes the values as one line of text.",
        |m,
         values: Rest,
         sep: Option<Value>,
         end: Option<Value>,
         file: Option<Value>,
         _flush: Value| print(m, &values, sep, end, file)
    )
    .plus("each value as text; 1 for 4 bytes"),
    builtin!(
        "repr(value, /) -> str",
        2,
        "`value` as it would be written in a program.",
        |m, value: Value| m.convert(value, Some(Conversion::Repr))
    )
    .plus("each value as text; 1 a byte of a string"),
];

fn iter(m: &mut Machine, iterable: Arg, sentinel: Option<Value>) -> Result<Value> {
    let source = iterable.value;
    if let Some(sentinel) = sentinel {
        if !m.is_callable(source) {
            return iterable.wrong_type(m, msg!("a function"));
        }
        return m.new_iterator(
            Type::CallableIterator,
            Iter::new(Kind::Until { function: source, sentinel }, Cursor::Done),
        );
    }
    if m.is_object(source)
        && let Some(iterator) = m.object_iterator(source)?
    {
        return Ok(iterator);
    }
    let cursor = m.cursor(source)?;
    let ty = match source.tag {
        Tag::Iterator => return Ok(source),
        _ if m.is_ordered(source) => Type::OrderedIterator,
        Tag::List => Type::ListIterator,
        Tag::Range => Type::RangeIterator,
        Tag::Short | Tag::Str if m.str_of(source).all_ascii() => Type::AsciiIterator,
        Tag::Short | Tag::Str => Type::StrIterator,
        Tag::Set => Type::SetIterator,
        Tag::Dict | Tag::Keys => Type::KeyIterator,
        Tag::Values => Type::ValueIterator,
        Tag::Items => Type::ItemIterator,
        Tag::Deque => Type::DequeIterator,
        _ => Type::TupleIterator,
    };
    m.new_iterator(ty, Iter::new(Kind::Plain, cursor))
}

fn print(
    m: &mut Machine,
    values: &[Value],
    sep: Option<Value>,
    end: Option<Value>,
    file: Option<Value>,
) -> Result<Value> {
    // `None` also stands for the default.
    let option =
        |name: &str, given: Option<Value>, default| match given.filter(|value| !value.is_none()) {
            Some(value) if !value.is_str() => {
                fail!(m, TypeError, "{name} must be None or a string, not {}", m.type_name(value))
            }
            value => Ok(value.unwrap_or(Value::short(default))),
        };
    let (separator, end) = (option("sep", sep, " ")?, option("end", end, "\n")?);
    if let Some(file) = file {
        return fail!(m, AttributeError, "'{}' object has no attribute 'write'", m.type_name(file);
            "there are no files to print to; leave out `file=`");
    }
    let append = |m: &Machine, out: &mut String, string| {
        m.afford_text(out, m.str_of(string).size() as u64).map(|()| m.str_of(string).push_to(out))
    };
    m.with_buffer(|m, out| {
        let (start, mut unpaid) = (out.len(), 0);
        let mut flush = |m: &mut Machine, out: &mut String| {
            unpaid += out.len() - start;
            m.pay_bulk(unpaid, SEARCHED_BYTES)?;
            unpaid %= SEARCHED_BYTES as usize;
            let taken = m.print(&out[start..]);
            out.truncate(start);
            if taken { Ok(Value::NONE) } else { fail!(m, BrokenPipeError, "the output is closed") }
        };
        for (at, &value) in values.iter().enumerate() {
            if at > 0 {
                append(m, out, separator)?;
            }
            // Its `__str__`, or the `__repr__` of what it holds, may print too, or raise.
            let may_hold_objects =
                m.has_used_classes() && !value.is_str() && value.as_number().is_none();
            if (may_hold_objects || m.is_object(value)) && out.len() > start {
                flush(m, out)?;
            }
            m.write_plain(out, value)?;
        }
        append(m, out, end)?;
        flush(m, out)
    })
}
