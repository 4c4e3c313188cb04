//! The methods of lists, and those that tuples and deques share with them.

use super::hot;
use crate::ops::clamp_index;
use crate::price::SLOT_SIZE;
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, fail};

pub(super) const METHODS: &[Function] = &[
    Function::new("append(self, item, /) -> None", 0, "Adds `item` at the end.", |m, args| {
        hot::append(m, args[0], args[1])
    }),
    Function::new("clear(self, /) -> None", 1, "Removes every item.", |m, args| {
        m.seq_mut(args[0]).clear();
        Ok(Value::NONE)
    }),
    Function::new("copy(self, /) -> list", 3, "A new list of the same items.", |m, args| {
        m.collect(args[0])
    })
    .plus("1 an item"),
    Function::new(
        "extend(self, iterable, /) -> None",
        1,
        "Adds all the items at the end.",
        |m, args| m.extend(args[0], args[1]).map(|()| Value::NONE),
    )
    .plus("1 an item"),
    Function::new(
        "insert(self, index, item, /) -> None",
        1,
        "Puts `item` before the one at `index`.",
        |m, args| {
            let len = m.seq(args[0]).len();
            let at = clamp_index(args.int(m, 1)?, len);
            m.pay_items(len - at)?;
            m.request(SLOT_SIZE)?;
            m.seq_mut(args[0]).insert(at, args[2]);
            Ok(Value::NONE)
        },
    )
    .plus("1 an item that moves"),
    Function::new(
        "pop(self, index=-1, /)",
        0,
        "Removes and returns the item at `index`, or the last.",
        |m, args| {
            if args.get(1).is_none()
                && let Some(last) = m.seq_mut(args[0]).pop()
            {
                return Ok(last);
            }
            let at =
                m.index(args[0], Value::int(args.int_or(m, 1, -1)?), m.seq(args[0]).len() as u64)?;
            m.take_item(args[0], at as usize)
        },
    )
    .plus("1 an item that moves"),
    Function::new(
        "remove(self, item, /) -> None",
        1,
        "Removes the first item that equals `item`.",
        remove,
    )
    .plus("1 an item"),
    Function::new("reverse(self, /) -> None", 1, "Turns the order round.", |m, args| {
        m.pay_items(m.seq(args[0]).len())?;
        m.seq_mut(args[0]).reverse();
        Ok(Value::NONE)
    })
    .plus("1 an item"),
    Function::new(
        "sort(self, /, *, key=None, reverse=False) -> None",
        8,
        "Puts the items in order. Equal ones keep theirs.",
        |m, args| {
            m.sort(args[0], args.some(1), args.get(2).is_some_and(|reverse| m.truth(reverse)))
                .map(|()| Value::NONE)
        },
    )
    .plus("sorting"),
];

pub(super) const SEARCHES: &[Function] = &[
    Function::new("count(self, item, /) -> int", 1, "How many items equal `item`.", |m, args| {
        let mut count = 0;
        m.each(args[0], |m, item| m.same(item, args[1], 0).map(|same| count += i64::from(same)))?;
        Ok(Value::int(count))
    })
    .plus("1 an item"),
    Function::new(
        "index(self, item, start=0, stop=..., /) -> int",
        1,
        "The position of the first item that equals `item`.",
        |m, args| {
            let len = m.size(args[0]).unwrap_or(0) as usize;
            let (start, stop) = (
                clamp_index(args.int_or(m, 2, 0)?, len),
                clamp_index(args.int_or(m, 3, i64::MAX)?, len),
            );
            locate(m, args[0], args[1], start..stop.max(start)).map(Value::count)
        },
    )
    .plus("1 an item looked at"),
];

fn locate(
    m: &Machine,
    sequence: Value,
    item: Value,
    within: std::ops::Range<usize>,
) -> Result<usize> {
    let start = within.start;
    let found = match sequence.tag {
        Tag::Deque => m.position(m.deque(sequence).items.range(within), item)?,
        _ => m.position(&m.items_of(sequence)[within], item)?,
    };
    let absent = || {
        fail!(m, ValueError, "{} is not in the {}", m.show(item), m.type_name(sequence);
            "it is not there; test for it with `in` first")
    };
    found.map_or_else(absent, |at| Ok(start + at))
}

pub(super) fn remove(m: &mut Machine, args: &Args) -> Result<Value> {
    let at = locate(m, args[0], args[1], 0..m.size(args[0]).unwrap_or(0) as usize)?;
    m.take_item(args[0], at).map(|_| Value::NONE)
}
