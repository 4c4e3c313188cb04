//! The built-in functions that are not about numbers or reducing an iterable.

use subpy_syntax::ast::Conversion;

use super::hot;
use crate::ops::{Cursor, Iter, Kind};
use crate::price::{ITEM, SEARCHED_BYTES};
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, Type, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new(
        "chr(code, /) -> str",
        1,
        "The character with this Unicode number.",
        |m, args| m.character(args.int(m, 0)?).map(Value::char),
    ),
    Function::new(
        "format(value, spec='', /) -> str",
        2,
        "`value` as text, laid out by a format spec such as `.2f`.",
        |m, args| {
            let spec =
                args.get(1).map_or(Ok(Value::short("")), |spec| args.text(m, 1).map(|_| spec))?;
            m.compose(|m, out| m.write_with_spec(out, args[0], spec))
        },
    ),
    Function::new(
        "isinstance(value, types, /) -> bool",
        1,
        "Whether `value` has the type, or one of a tuple of types.",
        |m, args| is_instance(m, args[0], args[1], 0).map(Value::bool),
    )
    .plus("1 a type in a tuple"),
    Function::new(
        "iter(iterable, sentinel=..., /)",
        4,
        "An iterator over `iterable`, or over the results of a function until it gives `sentinel`.",
        iter,
    ),
    Function::new("len(items, /) -> int", 0, "The number of items or characters.", |m, args| {
        match hot::len(m, args[0]) {
            Some(len) => Ok(len),
            None if args[0].tag == Tag::Range => m.int_overflow(),
            None => fail!(m, TypeError, "object of type '{}' has no len()", m.type_name(args[0]);
                "len() counts the items of a list, string, dict or the like"),
        }
    }),
    Function::new(
        "next(iterator, default=..., /)",
        1,
        "The iterator's next item, or `default` if there is none.",
        |m, args| {
            if args[0].tag != Tag::Iterator {
                return fail!(m, TypeError, "'{}' object is not an iterator", m.type_name(args[0]);
                    "write next(iter(items)), or items[0]");
            }
            let item = m.next(&mut Cursor::Shared(args[0]))?.or(args.get(1));
            item.map_or_else(
                || {
                    fail!(m, StopIteration, "";
                        "there are no more items; next(items, None) gives None instead")
                },
                Ok,
            )
        },
    )
    .plus("1 for the item"),
    Function::new(
        "ord(character, /) -> int",
        1,
        "The Unicode number of a character.",
        |m, args| {
            let text = args.text(m, 0)?;
            match text.as_bytes() {
                &[byte] => Ok(Value::int(byte.into())),
                _ if text.char_count() == 1 => {
                    Ok(Value::int(text.chars().map(|c| i64::from(u32::from(c))).sum()))
                }
                _ => fail!(
                    m,
                    TypeError,
                    "ord() expected a character, but string of length {} found",
                    text.char_count()
                ),
            }
        },
    ),
    Function::new(
        "print(*values, sep=' ', end='\\n', file=None, flush=False) -> None",
        10,
        "Writes the values as one line of text.",
        print,
    )
    .plus("each value as text; 1 for 4 bytes"),
    Function::new(
        "repr(value, /) -> str",
        2,
        "`value` as it would be written in a program.",
        |m, args| m.convert(args[0], Some(Conversion::Repr)),
    )
    .plus("each value as text; 1 a byte of a string"),
];

fn is_instance(m: &Machine, value: Value, types: Value, depth: u32) -> Result<bool> {
    if matches!(types.tag, Tag::Type | Tag::Class) {
        return Ok(m.is_instance(value, types));
    }
    if !types.is_tuple() {
        return fail!(m, TypeError, "isinstance() arg 2 must be a type or a tuple of types");
    }
    for &ty in m.items_of(types).iter() {
        m.pay(ITEM)?;
        if is_instance(m, value, ty, m.deeper(depth)?)? {
            return Ok(true);
        }
    }
    Ok(false)
}

fn iter(m: &mut Machine, args: &Args) -> Result<Value> {
    let source = args[0];
    if let Some(sentinel) = args.get(1) {
        if !m.is_callable(source) {
            return args.wrong_type(m, 0, "a function");
        }
        return m.new_iterator(
            Type::CallableIterator,
            Iter::new(Kind::Until { function: source, sentinel }, Cursor::Done),
        );
    }
    let cursor = m.cursor(source)?;
    let ty = match source.tag {
        Tag::Iterator => return Ok(source),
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

fn print(m: &mut Machine, args: &Args) -> Result<Value> {
    let option =
        |name: &str, default: &str| match args.keyword(name).filter(|value| !value.is_none()) {
            Some(value) if !value.is_str() => {
                fail!(m, TypeError, "{name} must be None or a string, not {}", m.type_name(value))
            }
            value => Ok(value.unwrap_or(Value::short(default))),
        };
    let (separator, end) = (option("sep", " ")?, option("end", "\n")?);
    if let Some(file) = args.keyword("file").filter(|file| !file.is_none()) {
        return fail!(m, AttributeError, "'{}' object has no attribute 'write'", m.type_name(file);
            "there are no files to print to; leave out `file=`");
    }
    let append = |m: &Machine, out: &mut String, string| {
        m.afford_text(out, m.str_of(string).size() as u64).map(|()| m.str_of(string).push_to(out))
    };
    m.with_buffer(|m, out| {
        let start = out.len();
        for (at, &value) in args.positional().iter().enumerate() {
            if at > 0 {
                append(m, out, separator)?;
            }
            m.write_plain(out, value)?;
        }
        append(m, out, end)?;
        m.pay_bulk(out.len() - start, SEARCHED_BYTES)?;
        let taken = m.host.print(&out[start..]);
        out.truncate(start);
        if taken { Ok(Value::NONE) } else { fail!(m, BrokenPipeError, "the output is closed") }
    })
}
