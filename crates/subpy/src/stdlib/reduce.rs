//! The built-ins that work through a whole iterable.

use subpy_syntax::ast::{BinOp, CmpOp};

use super::hot;
use super::typed::{Rest, builtin};
use crate::ops::number::quick;
use crate::price::{ITEM, OPERATOR};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!("all(iterable, /) -> bool", 1, "Whether every item is true.", |m, iterable: Value| {
        finds(m, iterable, false).map(|found| Value::bool(!found))
    })
    .plus("1 an item"),
    builtin!("any(iterable, /) -> bool", 1, "Whether some item is true.", |m, iterable: Value| {
        finds(m, iterable, true).map(Value::bool)
    })
    .plus("1 an item"),
    builtin!(
        "max(first, /, *others, key=None, default=...)",
        0,
        "The largest item of an iterable, or the largest argument.",
        |m, _first: Value, others: Rest, key: Option<Value>, default: Option<Value>| extreme(
            m,
            CmpOp::Gt,
            others.with_previous(),
            key,
            default
        )
    )
    .plus("1 an item of an iterable"),
    builtin!(
        "min(first, /, *others, key=None, default=...)",
        0,
        "The smallest item of an iterable, or the smallest argument.",
        |m, _first: Value, others: Rest, key: Option<Value>, default: Option<Value>| extreme(
            m,
            CmpOp::Lt,
            others.with_previous(),
            key,
            default
        )
    )
    .plus("1 an item of an iterable"),
    builtin!(
        "sorted(iterable, /, *, key=None, reverse=False) -> list",
        10,
        "A new list of the items in order.",
        |m, iterable: Value, key: Option<Value>, reverse: Value| {
            let list = m.collect(iterable)?;
            let reverse = m.is_true(reverse)?;
            m.sort(list, key, reverse).map(|()| list)
        }
    )
    .plus("1 an item, and sorting"),
    builtin!(
        "sum(iterable, /, start=0)",
        1,
        "`start` plus all the items.",
        |m, iterable: Value, start: Value| sum(m, iterable, start)
    )
    .plus("1 an item"),
];

fn finds(m: &mut Machine, iterable: Value, wanted: bool) -> Result<bool> {
    let mut found = false;
    m.each_while(iterable, |m, item| {
        found = m.is_true(item)? == wanted;
        Ok(!found)
    })?;
    Ok(found)
}

#[inline(always)]
fn extreme(
    m: &mut Machine,
    beats: CmpOp,
    given: &[Value],
    key: Option<Value>,
    default: Option<Value>,
) -> Result<Value> {
    if key.is_none() && default.is_none() {
        let pick = |a, &b: &Value| if beats == CmpOp::Gt { hot::max(a, b) } else { hot::min(a, b) };
        let of_numbers = |items: &[Value]| match items {
            [first, others @ ..] if !others.is_empty() => others.iter().try_fold(*first, pick),
            _ => None,
        };
        if let Some(number) = of_numbers(given) {
            return Ok(number);
        }
        if let &[row] = given
            && let Some(number) = m.at_once(row, of_numbers)
        {
            return Ok(number);
        }
    }
    // The best item so far and its key, and the item in hand, stay rooted on the stack.
    let best = m.stack.len();
    m.stack.extend([Value::UNSET; 3]);
    let compete = |m: &mut Machine, item: Value, rank: Value| {
        if m.stack[best].is_unset() || m.compare(beats, rank, m.stack[best + 1])? {
            (m.stack[best], m.stack[best + 1]) = (item, rank);
        }
        Ok(())
    };
    let consider = |m: &mut Machine, item: Value| {
        let Some(key) = key else { return compete(m, item, item) };
        m.stack[best + 2] = item;
        m.call(key, &[item]).and_then(|rank| compete(m, item, rank))
    };
    match (given, key) {
        (&[row @ Value { tag: Tag::List | Tag::Tuple, .. }], Some(key)) => {
            m.call_each(key, row, ITEM, compete)?
        }
        (&[iterable], _) => m.each(iterable, consider)?,
        _ if default.is_some() => {
            return fail!(
                m,
                TypeError,
                "cannot specify a default with multiple positional arguments"
            );
        }
        (items, _) => items.iter().try_for_each(|&item| consider(m, item))?,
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

/// A sum under way.
#[derive(Clone, Copy)]
struct Sum(Value, Adding);

impl Sum {
    #[inline(always)]
    fn from(total: Value) -> Sum {
        Sum(
            total,
            match total.tag {
                Tag::Int => Adding::Integers,
                Tag::Float => Adding::Floats(0.0),
                _ => Adding::Anything,
            },
        )
    }

    /// With `item` added, if that is a matter of numbers and cannot fail.
    #[inline(always)]
    fn plus(self, item: Value) -> Option<Sum> {
        let (Sum(total, adding), x) = (self, item.as_number()?);
        match adding {
            Adding::Integers => {
                quick(BinOp::Add, Value::int(total.i64()), item.plain()).map(Sum::from)
            }
            Adding::Floats(lost) => {
                let (after, error) = add_exactly(total.f64(), x);
                Some(Sum(Value::float(after), Adding::Floats(lost + error)))
            }
            Adding::Anything => None,
        }
    }

    fn settle(self) -> Value {
        match self {
            Sum(total, Adding::Floats(lost)) if lost != 0.0 && lost.is_finite() => {
                Value::float(total.f64() + lost)
            }
            Sum(total, _) => total,
        }
    }
}

pub(super) fn sum(m: &mut Machine, iterable: Value, start: Value) -> Result<Value> {
    if start.is_str() {
        return fail!(m, TypeError, "sum() can't sum strings"; "write ''.join(items)");
    }
    let (mut sum, root) = (Sum::from(start), m.stack.len());
    if let Some(sum) =
        m.at_once(iterable, |items| items.iter().try_fold(sum, |sum, &item| sum.plus(item)))
    {
        return Ok(sum.settle());
    }
    m.stack.push(start);
    m.each(
        iterable,
        #[inline(always)]
        |m, item| {
            sum = match (sum.plus(item), sum.1) {
                (Some(sum), _) => sum,
                (None, Adding::Integers) if item.as_int().is_some() => return m.int_overflow(),
                _ => Sum(accumulate(m, BinOp::Add, sum.settle(), item, root)?, Adding::Anything),
            };
            Ok(())
        },
    )?;
    Ok(sum.settle())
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
