//! The methods of lists, and those that tuples and deques share with them.

use std::ops::Range;

use super::hot;
use super::typed::builtin;
use crate::ops::clamp_index;
use crate::price::SLOT_SIZE;
use crate::value::Value;
use crate::{Function, Machine, Result, fail};

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "append(self, item, /) -> None",
        0,
        "Adds `item` at the end.",
        |m, list: Value, item: Value| { hot::append(m, list, item) }
    ),
    builtin!("clear(self, /) -> None", 1, "Removes every item.", |m, list: Value| {
        m.seq_mut(list).clear();
        Ok(Value::NONE)
    }),
    builtin!("copy(self, /) -> list", 3, "A new list of the same items.", |m, list: Value| {
        m.collect(list)
    })
    .plus("1 an item"),
    builtin!(
        "extend(self, iterable, /) -> None",
        1,
        "Adds all the items at the end.",
        |m, list: Value, iterable: Value| m.extend(list, iterable).map(|()| Value::NONE)
    )
    .plus("1 an item"),
    builtin!(
        "insert(self, index, item, /) -> None",
        1,
        "Puts `item` before the one at `index`.",
        |m, list: Value, index: i64, item: Value| {
            let len = m.seq(list).len();
            let at = clamp_index(index, len);
            m.pay_items(len - at)?;
            m.request(SLOT_SIZE)?;
            m.seq_part_mut(list, at..len + 1).insert(at, item);
            Ok(Value::NONE)
        }
    )
    .plus("1 an item that moves"),
    builtin!(
        "pop(self, index=-1, /)",
        0,
        "Removes and returns the item at `index`, or the last.",
        |m, list: Value, index: i64| {
            if index == -1
                && let Some(last) = m.pop(list)
            {
                return Ok(last);
            }
            let at = m.index(list, Value::int(index), m.seq(list).len() as u64)?;
            m.take_item(list, at as usize)
        }
    )
    .plus("1 an item that moves"),
    builtin!(
        "remove(self, item, /) -> None",
        1,
        "Removes the first item that equals `item`.",
        |m, list: Value, item: Value| remove(m, list, item)
    )
    .plus("1 an item"),
    builtin!("reverse(self, /) -> None", 1, "Turns the order round.", |m, list: Value| {
        m.pay_items(m.seq(list).len())?;
        m.seq_mut(list).reverse();
        Ok(Value::NONE)
    })
    .plus("1 an item"),
    builtin!(
        "sort(self, /, *, key=None, reverse=False) -> None",
        8,
        "Puts the items in order. Equal ones keep theirs.",
        |m, list: Value, key: Option<Value>, reverse: Value| {
            let reverse = m.is_true(reverse)?;
            m.sort(list, key, reverse).map(|()| Value::NONE)
        }
    )
    .plus("sorting"),
];

pub(super) const SEARCHES: &[Function] = &[
    builtin!(
        "count(self, item, /) -> int",
        1,
        "How many items equal `item`.",
        |m, sequence: Value, item: Value| {
            let mut count = 0;
            m.each(sequence, |m, other| m.same(other, item).map(|same| count += i64::from(same)))?;
            Ok(Value::int(count))
        }
    )
    .plus("1 an item"),
    builtin!(
        "index(self, item, start=0, stop=..., /) -> int",
        1,
        "The position of the first item that equals `item`.",
        |m, sequence: Value, item: Value, start: i64, stop: Option<i64>| {
            let len = m.size(sequence).unwrap_or(0) as usize;
            let within = clamp_index(start, len)..stop.map_or(len, |stop| clamp_index(stop, len));
            locate(m, sequence, item, within).map(Value::count)
        }
    )
    .plus("1 an item looked at"),
];

fn locate(m: &mut Machine, sequence: Value, item: Value, within: Range<usize>) -> Result<usize> {
    match m.position(sequence, within, item)? {
        Some(at) => Ok(at),
        None => fail!(m, ValueError, "{} is not in the {}", m.show(item), m.type_name(sequence);
            "it is not there; test for it with `in` first"),
    }
}

pub(super) fn remove(m: &mut Machine, sequence: Value, item: Value) -> Result<Value> {
    let at = locate(m, sequence, item, 0..usize::MAX)?;
    // The comparison may have shortened it.
    if m.nth(sequence, at).is_some() {
        m.take_item(sequence, at)?;
    }
    Ok(Value::NONE)
}
