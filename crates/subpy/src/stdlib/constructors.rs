//! What calling a built-in type does.

use super::{dict, hot};
use crate::ops::{Iter, Kind};
use crate::price::{CURSOR_SIZE, EXAMINED_BYTES};
use crate::text::parse;
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, Type, fail};

/// Reading a number from text, besides its length.
const PARSING: u64 = 6;

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new(
        "bool(value=False, /) -> bool",
        0,
        "Whether `if` would take `value` as true.",
        |m, args| Ok(Value::bool(args.get(0).is_some_and(|value| m.truth(value)))),
    ),
    Function::new(
        "int(value=0, /, base=10) -> int",
        0,
        "A number without its fraction, or the integer that a string spells.",
        int,
    )
    .plus("6 and 1 a byte for a string, 20 a byte if it is not ASCII"),
    Function::new(
        "float(value=0.0, /) -> float",
        0,
        "A number as a float, or the float that a string spells.",
        float,
    )
    .plus("as `int`, and 600 more past 19 bytes"),
    Function::new(
        "str(object='') -> str",
        2,
        "A value as text, as `print` shows it.",
        |m, args| args.get(0).map_or(Ok(Value::short("")), |value| m.to_str(value)),
    )
    .plus("each value as text"),
    Function::new("list(iterable=(), /) -> list", 3, "A new list of the items.", |m, args| {
        match args.get(0) {
            Some(iterable) => m.collect(iterable),
            None => m.list(&[]),
        }
    })
    .plus("1 an item"),
    Function::new("tuple(iterable=(), /) -> tuple", 3, "A tuple of the items.", |m, args| {
        let Some(iterable) = args.get(0) else { return m.tuple(&[]) };
        let list = m.collect(iterable)?;
        let pair = if let [a, b] = m.seq(list)[..] { Value::pair(a, b) } else { None };
        Ok(pair.unwrap_or(Value { tag: Tag::Tuple, ..list }))
    })
    .plus("1 an item"),
    Function::new(
        "dict(pairs=(), /, **named) -> dict",
        4,
        "A new dict, from another, from pairs or from keywords.",
        |m, args| {
            let made = m.new_table(Tag::Dict)?;
            dict::update(m, made, args.get(0), args).map(|()| made)
        },
    )
    .plus("3 to 6 a key"),
    Function::new("set(iterable=(), /) -> set", 4, "A new set of the items.", |m, args| match args
        .get(0)
    {
        Some(iterable) => m.set_of(iterable),
        None => m.new_table(Tag::Set),
    })
    .plus("up to 4 an item"),
    Function::new(
        "range(start, stop=..., step=1, /) -> range",
        2,
        "The integers from `start` (0 if there is one argument) up to but without `stop`.",
        |m, args| {
            let range = hot::range(m, args.positional())?;
            m.new_range(range)
        },
    ),
    Function::new("type(value, /)", 1, "The type of `value`.", |m, args| Ok(m.type_of(args[0]))),
    Function::new(
        "enumerate(iterable, start=0)",
        4,
        "Pairs of a counting number and an item.",
        |m, args| {
            let kind = Kind::Enumerate(Some(args.int_or(m, 1, 0)?));
            m.new_iterator(Type::Enumerate, Iter::new(kind, m.cursor(args[0])?))
        },
    ),
    Function::new(
        "zip(*iterables, strict=False)",
        4,
        "Tuples of one item from each iterable, until one ends.",
        |m, args| together(m, Type::Zip, Value::UNSET, args.positional(), args),
    )
    .plus("2 an iterable"),
    Function::new(
        "map(function, iterable, /, *iterables, strict=False)",
        4,
        "The results of `function` for each item.",
        |m, args| together(m, Type::Map, args[0], &args.positional()[1..], args),
    )
    .plus("2 an iterable"),
    Function::new(
        "filter(function, iterable, /)",
        4,
        "The items for which `function` is true; with `None`, those that are true.",
        |m, args| {
            m.new_iterator(Type::Filter, Iter::new(Kind::Filter(args[0]), m.cursor(args[1])?))
        },
    ),
    Function::new("reversed(sequence, /)", 4, "The items from last to first.", |m, args| {
        let ty = match args[0].tag {
            Tag::List => Type::ListReverseIterator,
            Tag::Range => Type::RangeIterator,
            Tag::Dict | Tag::Keys => Type::ReverseKeyIterator,
            Tag::Values => Type::ReverseValueIterator,
            Tag::Items => Type::ReverseItemIterator,
            Tag::Deque => Type::ReverseDequeIterator,
            _ => Type::Reversed,
        };
        m.new_iterator(ty, Iter::new(Kind::Plain, m.cursor_back(args[0])?))
    }),
    Function::new(
        "deque(iterable=(), maxlen=None) -> deque",
        6,
        "A queue that is quick at both ends. With `maxlen`, adding at one end drops from the \
         other.",
        |m, args| {
            let maxlen = args.some(1).map(|_| args.int(m, 1)).transpose()?;
            let Ok(maxlen) = maxlen.map(u64::try_from).transpose() else {
                return fail!(m, ValueError, "maxlen must be non-negative");
            };
            let deque = m.new_deque(maxlen)?;
            m.root(deque);
            args.get(0)
                .map_or(Ok(()), |iterable| m.extend_deque(deque, iterable, true))
                .map(|()| deque)
        },
    )
    .plus("1 an item"),
    Function::new(
        "defaultdict(factory=None, pairs=(), /, **named) -> dict",
        4,
        "A dict that calls `factory()` for the value of a missing key.",
        |m, args| {
            let factory = args.get(0).unwrap_or(Value::NONE);
            if !factory.is_none() && !m.is_callable(factory) {
                return args.wrong_type(m, 0, "a function such as `int` or `list`");
            }
            let made = m.new_table(Tag::Dict)?;
            m.table_mut(made).factory = factory;
            dict::update(m, made, args.get(1), args).map(|()| made)
        },
    )
    .plus("as `dict`"),
];

fn together(
    m: &mut Machine,
    ty: Type,
    function: Value,
    iterables: &[Value],
    args: &Args,
) -> Result<Value> {
    let strict = args.keyword("strict").is_some_and(|strict| m.truth(strict));
    m.pay_items(2 * iterables.len())?;
    m.afford(iterables.len() as u64 * CURSOR_SIZE)?;
    let cursors = match *iterables {
        [a, b] => [m.cursor(a)?, m.cursor(b)?].into(),
        _ => iterables.iter().map(|&iterable| m.cursor(iterable)).collect::<Result<_>>()?,
    };
    m.new_iterator(ty, Iter { kind: Kind::Together { function, strict }, cursors })
}

fn pay_parsing(m: &Machine, string: Value) -> Result<()> {
    let text = m.str_of(string);
    m.pay(PARSING + text.size() as u64 / EXAMINED_BYTES * if text.all_ascii() { 1 } else { 20 })
}

fn int(m: &mut Machine, args: &Args) -> Result<Value> {
    let (value, base) = (args.get(0).unwrap_or(Value::int(0)), args.int_or(m, 1, 10)?);
    if base != 0 && !(2..=36).contains(&base) {
        return fail!(m, ValueError, "int() base must be >= 2 and <= 36, or 0");
    }
    if value.is_str() {
        pay_parsing(m, value)?;
        return match parse::int(&m.str_of(value), base as u32) {
            Some(n) => m.narrow(n),
            None => {
                fail!(m, ValueError,
                    "invalid literal for int() with base {base}: {}", m.show(value);
                "the text must be a whole number; for one with a fraction, write int(float(text))")
            }
        };
    }
    match hot::int(value) {
        _ if args.get(1).is_some() => {
            fail!(m, TypeError, "int() can't convert non-string with explicit base")
        }
        Some(n) => Ok(n),
        None if value.tag == Tag::Float => m.truncate(value.f64()),
        None => args.wrong_type(m, 0, "a number or a string"),
    }
}

fn float(m: &mut Machine, args: &Args) -> Result<Value> {
    let value = args.get(0).unwrap_or(Value::int(0));
    let Some(text) = m.text(value) else {
        return value.as_number().map_or_else(
            || args.wrong_type(m, 0, "a number or a string"),
            |x| Ok(Value::float(x)),
        );
    };
    pay_parsing(m, value)?;
    // Many digits can call for arithmetic on big numbers.
    m.pay(if text.size() > 19 { 600 } else { 0 })?;
    parse::float(&text).map_or_else(
        || {
            fail!(m, ValueError, "could not convert string to float: {}", m.show(value);
                "the text must be one number, such as \"-1.5\"")
        },
        |x| Ok(Value::float(x)),
    )
}
