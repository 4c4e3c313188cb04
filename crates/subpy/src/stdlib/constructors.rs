//! What calling a built-in type does.

use super::typed::{Arg, Named, Rest, builtin};
use super::{dict, hot};
use crate::heap::{Iter, Kind};
use crate::price::{CURSOR_SIZE, EXAMINED_BYTES};
use crate::runtime::Special;
use crate::text::parse;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Message, Result, Type, fail, msg};

/// Reading a number from text, besides its length.
const PARSING: u64 = 6;
const NUMBER_OR_STRING: Message = msg!("a number or a string");

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "bool(value=False, /) -> bool",
        0,
        "Whether `if` would take `value` as true.",
        |m, value: Value| m.is_true(value).map(Value::bool)
    ),
    builtin!(
        "int(value=0, /, base=10) -> int",
        0,
        "A number without its fraction, or the integer that a string spells.",
        |m, value: Arg, base: Arg| int(m, value, base)
    )
    .plus("6 and 1 a byte for a string, 20 a byte if it is not ASCII"),
    builtin!(
        "float(value=0.0, /) -> float",
        0,
        "A number as a float, or the float that a string spells.",
        |m, value: Arg| float(m, value)
    )
    .plus("as `int`, and 600 more past 19 bytes"),
    builtin!(
        "str(object='') -> str",
        2,
        "A value as text, as `print` shows it.",
        |m, object: Value| m.to_str(object)
    )
    .narrowed()
    .plus("each value as text"),
    builtin!("list(iterable=(), /) -> list", 3, "A new list of the items.", |m,
                                                                             iterable: Option<
        Value,
    >| {
        match iterable {
            Some(iterable) => m.collect(iterable),
            None => m.list(&[]),
        }
    })
    .plus("1 an item"),
    builtin!("tuple(iterable=(), /) -> tuple", 3, "A tuple of the items.", |m,
                                                                            iterable: Option<
        Value,
    >| {
        let Some(iterable) = iterable else { return m.tuple(&[]) };
        let list = m.collect(iterable)?;
        let pair = if let [a, b] = m.seq(list)[..] { Value::pair(a, b) } else { None };
        Ok(pair.unwrap_or(Value { tag: Tag::Tuple, ..list }))
    })
    .plus("1 an item"),
    builtin!(
        "dict(pairs=(), /, **named) -> dict",
        4,
        "A new dict, from another, from pairs or from keywords.",
        |m, pairs: Option<Value>, named: Named| {
            let made = m.new_table(Tag::Dict)?;
            dict::update(m, made, pairs, named).map(|()| made)
        }
    )
    .plus("3 to 6 a key"),
    builtin!("set(iterable=(), /) -> set", 4, "A new set of the items.", |m,
                                                                          iterable: Option<
        Value,
    >| match iterable {
        Some(iterable) => m.set_of(iterable),
        None => m.new_table(Tag::Set),
    })
    .plus("up to 4 an item"),
    builtin!(
        "range(start, stop=..., step=1, /) -> range",
        2,
        "The integers from `start` (0 if there is one argument) up to but without `stop`.",
        |m, start: Value, stop: Option<Value>, step: Value| {
            let range = match stop {
                Some(stop) => hot::range(m, &[start, stop, step])?,
                None => hot::range(m, &[start])?,
            };
            m.new_range(range)
        }
    ),
    builtin!("type(value, /)", 1, "The type of `value`.", |m, value: Value| Ok(m.type_of(value)))
        .narrowed(),
    builtin!(
        "enumerate(iterable, start=0)",
        4,
        "Pairs of a counting number and an item.",
        |m, iterable: Value, start: i64| {
            let kind = Kind::Enumerate(Some(start));
            let cursor = m.cursor(iterable)?;
            m.new_iterator(Type::Enumerate, Iter::new(kind, cursor))
        }
    ),
    builtin!(
        "zip(*iterables, strict=False)",
        4,
        "Tuples of one item from each iterable, until one ends.",
        |m, iterables: Rest, strict: Value| together(
            m,
            Type::Zip,
            Value::UNSET,
            &iterables,
            strict
        )
    )
    .plus("2 an iterable"),
    builtin!(
        "map(function, iterable, /, *iterables, strict=False)",
        4,
        "The results of `function` for each item.",
        |m, function: Value, _first: Value, others: Rest, strict: Value| together(
            m,
            Type::Map,
            function,
            others.with_previous(),
            strict
        )
    )
    .plus("2 an iterable"),
    builtin!(
        "filter(function, iterable, /)",
        4,
        "The items for which `function` is true; with `None`, those that are true.",
        |m, function: Value, iterable: Value| {
            let cursor = m.cursor(iterable)?;
            m.new_iterator(Type::Filter, Iter::new(Kind::Filter(function), cursor))
        }
    ),
    builtin!("reversed(sequence, /)", 4, "The items from last to first.", |m, sequence: Value| {
        if m.is_object(sequence)
            && let Some(iterator) = m.object_reversed(sequence)?
        {
            return Ok(iterator);
        }
        let ty = match sequence.tag {
            _ if m.is_ordered(sequence) => Type::OrderedIterator,
            Tag::List => Type::ListReverseIterator,
            Tag::Range => Type::RangeIterator,
            Tag::Dict | Tag::Keys => Type::ReverseKeyIterator,
            Tag::Values => Type::ReverseValueIterator,
            Tag::Items => Type::ReverseItemIterator,
            Tag::Deque => Type::ReverseDequeIterator,
            _ => Type::Reversed,
        };
        let cursor = m.cursor_back(sequence)?;
        m.new_iterator(ty, Iter::new(Kind::Plain, cursor))
    }),
    builtin!(
        "deque(iterable=(), maxlen=None) -> deque",
        6,
        "A queue that is quick at both ends. With `maxlen`, adding at one end drops from the \
         other.",
        |m, iterable: Option<Value>, maxlen: Option<i64>| {
            let Ok(maxlen) = maxlen.map(u64::try_from).transpose() else {
                return fail!(m, ValueError, "maxlen must be non-negative");
            };
            let deque = m.new_deque(maxlen)?;
            m.root(deque);
            iterable
                .map_or(Ok(()), |iterable| m.extend_deque(deque, iterable, true))
                .map(|()| deque)
        }
    )
    .plus("1 an item"),
    builtin!(
        "defaultdict(factory=None, pairs=(), /, **named) -> dict",
        4,
        "A dict that calls `factory()` for the value of a missing key.",
        |m, factory: Arg, pairs: Option<Value>, named: Named| {
            if !factory.value.is_none() && !m.is_callable(factory.value) {
                return factory.wrong_type(m, msg!("a function such as `int` or `list`"));
            }
            let made = m.new_table(Tag::Dict)?;
            m.table_mut(made).factory = factory.value;
            dict::update(m, made, pairs, named).map(|()| made)
        }
    )
    .plus("as `dict`"),
];

fn together(
    m: &mut Machine,
    ty: Type,
    function: Value,
    iterables: &[Value],
    strict: Value,
) -> Result<Value> {
    let strict = m.is_true(strict)?;
    m.pay_items(2 * iterables.len())?;
    m.afford(iterables.len() as u64 * CURSOR_SIZE)?;
    let kind = Kind::Together { function, strict };
    if iterables.iter().all(|it| matches!(it.tag, Tag::List | Tag::Tuple)) {
        return m.new_iterator_over_rows(ty, kind, iterables);
    }
    let cursors = match *iterables {
        [a, b] => [m.iterate(a)?, m.iterate(b)?].into(),
        _ => iterables.iter().map(|&iterable| m.iterate(iterable)).collect::<Result<_>>()?,
    };
    m.new_iterator(ty, Iter { kind, cursors })
}

fn pay_parsing(m: &Machine, string: Value) -> Result<()> {
    let text = m.str_of(string);
    m.pay(PARSING + text.size() as u64 / EXAMINED_BYTES * if text.all_ascii() { 1 } else { 20 })
}

fn int(m: &mut Machine, given: Arg, base: Arg) -> Result<Value> {
    let (value, has_base, base) = (given.value, base.is_given(), base.int(m)?);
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
        _ if has_base => {
            fail!(m, TypeError, "int() can't convert non-string with explicit base")
        }
        Some(n) => Ok(n),
        None if value.tag == Tag::Float => m.truncate(value.f64()),
        None => match m.call_special(Special::INT, [value])?.unwrap_or(value).as_int() {
            Some(n) => Ok(Value::int(n)),
            None if m.special(value, Special::INT)?.is_some() => {
                fail!(m, TypeError, "__int__ returned non-int")
            }
            None => given.wrong_type(m, NUMBER_OR_STRING),
        },
    }
}

fn float(m: &mut Machine, given: Arg) -> Result<Value> {
    let value = given.value;
    match m.call_special(Special::FLOAT, [value])? {
        Some(x) if x.tag == Tag::Float => return Ok(x),
        Some(other) => {
            return fail!(
                m,
                TypeError,
                "__float__ returned non-float (type {})",
                m.type_name(other)
            );
        }
        None => {}
    }
    let Some(text) = m.text(value) else {
        return value
            .as_number()
            .map_or_else(|| given.wrong_type(m, NUMBER_OR_STRING), |x| Ok(Value::float(x)));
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
