//! The `bisect` module.

use super::by_name::call_one;
use super::typed::{Arg, builtin};
use crate::price::{ACCESS, COMPARISON};
use crate::runtime::Special;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail};

/// Declares functions that have the same parameters.
macro_rules! searches {
    ($($signature:literal, $doc:literal, $price:expr, $body:ident, $is_left:literal;)*) => {
        &[$(builtin!($signature, 2, $doc,
            |m, items: Value, x: Value, lo: i64, hi: Option<Arg>, key: Option<Value>| {
                $body(m, Search { items, lo, hi, key, is_left: $is_left }, x)
            }
        ).plus($price),)*]
    };
}

const FINDING: &str = "2 a halving";
const INSERTING: &str = "2 a halving, and 1 an item after it";

pub(super) const FUNCTIONS: &[Function] = searches! {
    "bisect(a, x, lo=0, hi=None, *, key=None) -> int", "The same as `bisect_right`.",
        FINDING, place, false;
    "bisect_left(a, x, lo=0, hi=None, *, key=None) -> int",
        "The position for `x` in a sorted sequence, before any that equal it.",
        FINDING, place, true;
    "bisect_right(a, x, lo=0, hi=None, *, key=None) -> int",
        "The position for `x` in a sorted sequence, after any that equal it.",
        FINDING, place, false;
    "insort(a, x, lo=0, hi=None, *, key=None) -> None", "The same as `insort_right`.",
        INSERTING, insert, false;
    "insort_left(a, x, lo=0, hi=None, *, key=None) -> None",
        "Inserts `x` into a sorted list, before any that equal it.",
        INSERTING, insert, true;
    "insort_right(a, x, lo=0, hi=None, *, key=None) -> None",
        "Inserts `x` into a sorted list, after any that equal it.",
        INSERTING, insert, false;
};

#[derive(Clone, Copy)]
struct Search<'a> {
    items: Value,
    lo: i64,
    /// Python looks at its type only after `lo`.
    hi: Option<Arg<'a>>,
    key: Option<Value>,
    is_left: bool,
}

impl Search<'_> {
    fn rank(self, m: &mut Machine, item: Value) -> Result<Value> {
        self.key.map_or(Ok(item), |key| m.call(key, &[item]))
    }
}

fn place(m: &mut Machine, search: Search, wanted: Value) -> Result<Value> {
    let Search { items, mut lo, .. } = search;
    if lo < 0 {
        return fail!(m, ValueError, "lo must be non-negative");
    }
    let hi = search.hi.map(|hi| hi.int(m)).transpose()?;
    let is_sequence = match items.tag {
        Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items => false,
        Tag::Instance => m.special(items, Special::GET_ITEM)?.is_some(),
        _ => m.size(items).is_some() || m.is_enum(items),
    };
    if !is_sequence {
        return fail!(m, TypeError, "{} is not a sequence", m.type_name(items);
            "make a list of it first, with sorted(...)");
    }
    // Python has -1 for "the length" too.
    let mut hi = match hi {
        None | Some(-1) => call_one(m, super::builtins::FUNCTIONS, "len", items)?.i64(),
        Some(hi) => hi,
    };
    while lo < hi {
        m.pay(ACCESS + COMPARISON)?;
        let middle = lo.midpoint(hi);
        let rank = m.item(items, Value::int(middle)).and_then(|item| search.rank(m, item))?;
        let is_after = if search.is_left { m.less(rank, wanted)? } else { !m.less(wanted, rank)? };
        (lo, hi) = if is_after { (middle + 1, hi) } else { (lo, middle) };
    }
    Ok(Value::int(lo))
}

fn insert(m: &mut Machine, search: Search, item: Value) -> Result<Value> {
    let wanted = search.rank(m, item)?;
    m.root(wanted);
    let (at, list) = (place(m, search, wanted)?, search.items);
    if list.tag != Tag::List {
        let method = m.attribute_named(list, Value::short("insert"))?;
        m.root(method);
        return m.call(method, &[at, item]).map(|_| Value::NONE);
    }
    let len = m.seq(list).len();
    let at = len.min(at.i64() as usize);
    m.pay_items(len - at)?;
    m.push(list, item)?;
    m.seq_part_mut(list, at..len + 1)[at..].rotate_right(1);
    Ok(Value::NONE)
}
