//! The built-ins that work through a whole iterable.

use subpy_syntax::ast::{BinOp, CmpOp};

use super::hot;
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
    let mut found = false;
    m.each_while(iterable, |m, item| {
        found = m.truth(item) == wanted;
        Ok(!found)
    })?;
    Ok(found)
}

#[inline(always)]
fn extreme(m: &mut Machine, args: &Args, beats: CmpOp) -> Result<Value> {
    let pick = |a, &b| if beats == CmpOp::Gt { hot::max(a, b) } else { hot::min(a, b) };
    if let ([first, others @ ..], None) = (args.positional(), args.keywords().next())
        && let Some(number) = others.iter().try_fold(*first, pick).filter(|_| !others.is_empty())
    {
        return Ok(number);
    }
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
                "there are no items; test for that first, or write {name}(items, default=None)")
        },
        Ok,
    )
}

/// How `sum` is adding. As in CPython it takes integers exactly, then floats with compensation,
/// then whatever `+` does, and never goes back.
#[derive(Clone, Copy)]
enum Adding {
    Integers,
    /// What rounding has lost so far.
    Floats(f64),
    Anything,
}

impl Adding {
    fn from(total: Value) -> Adding {
        match total.tag {
            Tag::Int => Adding::Integers,
            Tag::Float => Adding::Floats(0.0),
            _ => Adding::Anything,
        }
    }

    fn settle(self, total: Value) -> Value {
        match self {
            Adding::Floats(lost) if lost != 0.0 && lost.is_finite() => {
                Value::float(total.f64() + lost)
            }
            _ => total,
        }
    }
}

fn sum(m: &mut Machine, args: &Args) -> Result<Value> {
    let mut total = args.get(1).unwrap_or(Value::int(0));
    if total.is_str() {
        return fail!(m, TypeError, "sum() can't sum strings"; "write ''.join(items)");
    }
    let (mut adding, root) = (Adding::from(total), m.stack.len());
    m.stack.push(total);
    m.each(args[0], |m, item| {
        match (adding, item.as_number()) {
            (Adding::Integers, Some(_)) => {
                total = quick(BinOp::Add, total, item)
                    .map_or_else(|| m.binary(BinOp::Add, false, total, item), Ok)?;
                adding = Adding::from(total);
            }
            (Adding::Floats(lost), Some(x)) => {
                let (after, error) = add_exactly(total.f64(), x);
                (total, adding) = (Value::float(after), Adding::Floats(lost + error));
            }
            _ => {
                total = accumulate(m, BinOp::Add, adding.settle(total), item, root)?;
                adding = Adding::Anything;
            }
        }
        Ok(())
    })?;
    Ok(adding.settle(total))
}

/// `a + b`, and what rounding lost of it.
#[inline(always)]
pub(super) fn add_exactly(a: f64, b: f64) -> (f64, f64) {
    let sum = a + b;
    (sum, if a.abs() >= b.abs() { (a - sum) + b } else { (b - sum) + a })
}

/// `total op item`, which it roots at the position `root` of the stack.
pub(super) fn accumulate(
    m: &mut Machine,
    op: BinOp,
    total: Value,
    item: Value,
    root: usize,
) -> Result<Value> {
    m.pay(OPERATOR)?;
    m.binary(op, false, total, item).inspect(|&result| m.stack[root] = result)
}
