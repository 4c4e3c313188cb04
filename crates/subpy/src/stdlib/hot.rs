//! The parts of built-ins that nodes inline. Each built-in starts with its part here, and `None`
//! sends a node on to the whole built-in.

use std::cmp::Ordering;

use subpy_syntax::ast::CmpOp;

use crate::heap::Range;
use crate::ops::{compare_numbers, quick_compare};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, msg};

#[inline(always)]
pub(crate) fn len(m: &Machine, value: Value) -> Option<Value> {
    m.size(value)?.try_into().ok().map(Value::int)
}

#[inline(always)]
pub(crate) fn abs(value: Value) -> Option<Value> {
    match value.tag {
        Tag::Float => Some(Value::float(value.f64().abs())),
        _ => value.as_int()?.checked_abs().map(Value::int),
    }
}

#[inline(always)]
pub(crate) fn int(value: Value) -> Option<Value> {
    match value.tag {
        Tag::Float => crate::ops::number::whole_part(value.f64()).map(Value::int),
        _ => value.as_int().map(Value::int),
    }
}

#[inline(always)]
pub(crate) fn sqrt(value: Value) -> Option<Value> {
    value.as_number().filter(|x| *x >= 0.0 || x.is_nan()).map(|x| Value::float(x.sqrt()))
}

#[inline(always)]
pub(crate) fn min(a: Value, b: Value) -> Option<Value> {
    is_below(b, a).map(|wins| if wins { b } else { a })
}

#[inline(always)]
pub(crate) fn max(a: Value, b: Value) -> Option<Value> {
    is_below(a, b).map(|wins| if wins { b } else { a })
}

#[inline(always)]
fn is_below(a: Value, b: Value) -> Option<bool> {
    quick_compare(CmpOp::Lt, a, b).or_else(|| Some(compare_numbers(a, b)? == Some(Ordering::Less)))
}

/// All of `list.append`, whose own price is 0.
#[inline(always)]
pub(crate) fn append(m: &mut Machine, list: Value, item: Value) -> Result<Value> {
    m.push(list, item).map(|()| Value::NONE)
}

/// What `range` makes of one to three arguments.
#[inline(always)]
pub(crate) fn range(m: &Machine, args: &[Value]) -> Result<Range> {
    let int = |at: usize| match args[at].as_int() {
        Some(n) => Ok(n),
        None => not_a_bound(m, args[at]),
    };
    match args.len() {
        1 => Ok(Range { start: 0, stop: int(0)?, step: 1 }),
        2 => Ok(Range { start: int(0)?, stop: int(1)?, step: 1 }),
        _ => match (Range { start: int(0)?, stop: int(1)?, step: int(2)? }) {
            Range { step: 0, .. } => fail!(m, ValueError, "range() arg 3 must not be zero"),
            range => Ok(range),
        },
    }
}

#[cold]
fn not_a_bound(m: &Machine, value: Value) -> Result<i64> {
    let hint = if m.size(value).is_some() {
        msg!("write range(len(items)), or loop over the items themselves")
    } else {
        msg!("range() counts in whole numbers; write int(x), and divide with `//`")
    };
    fail!(m, TypeError, "'{}' object cannot be interpreted as an integer", m.type_name(value);
        hint)
}

/// All of `set.add`.
#[inline(always)]
pub(crate) fn add(m: &mut Machine, set: Value, item: Value) -> Result<Value> {
    m.insert(set, item, Value::NONE).map(|()| Value::NONE)
}

/// All of `dict.get`.
#[inline(always)]
pub(crate) fn get(m: &mut Machine, dict: Value, key: Value, default: Value) -> Result<Value> {
    if default.in_heap() {
        return Ok(m.holding([default], |m| m.get(dict, key))?.unwrap_or(default));
    }
    Ok(m.get(dict, key)?.unwrap_or(default))
}
