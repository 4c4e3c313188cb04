//! The built-ins that work through a whole iterable.

use subpy_syntax::ast::{BinOp, CmpOp};

use crate::ops::number::quick;
use crate::price::OPERATOR;
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("all(iterable, /) -> bool", 1, "Whether every item is true.", |m, args| {
        finds(m, args[0], false).map(|found| Value::bool(!found))
    })
    .plus("1 an item"),
    Function::new("any(iterable, /) -> bool", 1, "Whether some item is true.", |m, args| {
        finds(m, args[0], true).map(Value::bool)
    })
    .plus("1 an item"),
    Function::new(
        "max(first, /, *others, key=None, default=...)",
        0,
        "The largest item of an iterable, or the largest argument.",
        |m, args| extreme(m, args, CmpOp::Gt),
    )
    .plus("1 an item of an iterable"),
    Function::new(
        "min(first, /, *others, key=None, default=...)",
        0,
        "The smallest item of an iterable, or the smallest argument.",
        |m, args| extreme(m, args, CmpOp::Lt),
    )
    .plus("1 an item of an iterable"),
    Function::new(
        "sorted(iterable, /, *, key=None, reverse=False) -> list",
        10,
        "A new list of the items in order.",
        |m, args| {
            let list = m.collect(args[0])?;
            m.sort(list, args.some(1), args.get(2).is_some_and(|reverse| m.truth(reverse)))
                .map(|()| list)
        },
    )
    .plus("1 an item, and sorting"),
    Function::new("sum(iterable, /, start=0)", 1, "`start` plus all the items.", sum)
        .plus("1 an item"),
];

fn finds(m: &mut Machine, iterable: Value, wanted: bool) -> Result<bool> {
    let mut cursor = m.cursor(iterable)?;
    while let Some(item) = m.next(&mut cursor)? {
        if m.truth(item) == wanted {
            return Ok(true);
        }
    }
    Ok(false)
}

#[inline(always)]
fn extreme(m: &mut Machine, args: &Args, beats: CmpOp) -> Result<Value> {
    let (key, default) =
        (args.keyword("key").filter(|key| !key.is_none()), args.keyword("default"));
    // The best item so far and its key, and the item in hand, stay rooted on the stack.
    let best = m.stack.len();
    m.stack.extend([Value::UNSET; 3]);
    let consider = |m: &mut Machine, item: Value| {
        m.stack[best + 2] = item;
        let rank = key.map_or(Ok(item), |key| m.call(key, &[item]))?;
        if m.stack[best].is_unset() || m.compare(beats, rank, m.stack[best + 1])? {
            (m.stack[best], m.stack[best + 1]) = (item, rank);
        }
        Ok(())
    };
    match args.positional() {
        &[iterable] => m.each(iterable, consider)?,
        _ if default.is_some() => {
            return fail!(
                m,
                TypeError,
                "cannot specify a default with multiple positional arguments"
            );
        }
        items => items.iter().try_for_each(|&item| consider(m, item))?,
    }
    let name = if beats == CmpOp::Gt { "max" } else { "min" };
    let found = Some(m.stack[best]).filter(|item| !item.is_unset()).or(default);
    found.map_or_else(
        || {
            fail!(m, ValueError, "{name}() iterable argument is empty";
                "give it a fallback: {name}(items, default=None)")
        },
        Ok,
    )
}

/// As in CPython: integers exactly, then floats with compensation, then whatever `+` does.
fn sum(m: &mut Machine, args: &Args) -> Result<Value> {
    let mut cursor = m.cursor(args[0])?;
    let mut total = args.get(1).unwrap_or(Value::int(0));
    if total.is_str() {
        return fail!(m, TypeError, "sum() can't sum strings"; "write ''.join(items)");
    }
    while total.tag == Tag::Int {
        let Some(item) = m.next(&mut cursor)? else { return Ok(total) };
        total = quick(BinOp::Add, total, item)
            .map_or_else(|| m.binary(BinOp::Add, false, total, item), Ok)?;
    }
    if total.tag == Tag::Float {
        let (mut high, mut low) = (total.f64(), 0.0);
        let other = loop {
            let item = m.next(&mut cursor)?;
            let Some(x) = item.and_then(Value::as_number) else { break item };
            let rounded = high + x;
            low += if high.abs() >= x.abs() { (high - rounded) + x } else { (x - rounded) + high };
            high = rounded;
        };
        total = Value::float(if low != 0.0 && low.is_finite() { high + low } else { high });
        let Some(other) = other else { return Ok(total) };
        total = m.binary(BinOp::Add, false, total, other)?;
    }
    fold(m, BinOp::Add, total, cursor)
}

/// Applies `op` from the left to `total` and the items that remain, whose source is rooted.
pub(super) fn fold(
    m: &mut Machine,
    op: BinOp,
    mut total: Value,
    mut cursor: crate::ops::Cursor,
) -> Result<Value> {
    while let Some(item) = m.holding([total], |m| m.next(&mut cursor))? {
        m.pay(OPERATOR)?;
        total = m.binary(op, false, total, item)?;
    }
    Ok(total)
}
