//! The methods of sets.

use subpy_syntax::ast::BinOp;

use super::typed::{Rest, builtin};
use crate::price::ENTRY;
use crate::value::Tag;
use crate::{Function, Machine, Result, Value, fail};

pub(super) const EACH: &str = "up to 7 an item of each side";

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "add(self, item, /) -> None",
        0,
        "Adds `item`, unless it is there.",
        |m, set: Value, item: Value| super::hot::add(m, set, item)
    )
    .plus("3 if it is new"),
    builtin!("clear(self, /) -> None", 2, "Removes every item.", |m, set: Value| {
        m.clear_table(set)
    }),
    builtin!("copy(self, /) -> set", 1, "A new set of the same items.", |m, set: Value| {
        m.copy_table(set)
    })
    .plus("3, and 3 an item"),
    builtin!(
        "difference(self, /, *others) -> set",
        2,
        "The items that are in none of the others.",
        |m, set: Value, others: Rest| combined(m, BinOp::Sub, set, &others)
    )
    .plus(EACH),
    builtin!(
        "difference_update(self, /, *others) -> None",
        2,
        "Removes the items of the others.",
        |m, set: Value, others: Rest| updated(m, BinOp::Sub, set, &others)
    )
    .plus(EACH),
    builtin!(
        "discard(self, item, /) -> None",
        0,
        "Removes `item` if it is there.",
        |m, set: Value, item: Value| m.remove(set, item).map(|_| Value::NONE)
    )
    .plus("3 if it is there"),
    builtin!(
        "intersection(self, /, *others) -> set",
        2,
        "The items that are in all the others too.",
        |m, set: Value, others: Rest| combined(m, BinOp::BitAnd, set, &others)
    )
    .plus(EACH),
    builtin!(
        "intersection_update(self, /, *others) -> None",
        2,
        "Keeps only the items that are in all the others.",
        |m, set: Value, others: Rest| {
            // An error in any of the others leaves it as it was.
            if !others.is_empty() {
                combined(m, BinOp::BitAnd, set, &others).map(|common| m.narrow_set(set, common))?;
            }
            Ok(Value::NONE)
        }
    )
    .plus(EACH),
    builtin!("pop(self, /)", 0, "Removes and returns the oldest item.", |m, set: Value| {
        match m.table(set).next(0) {
            Some(first) => m.remove_at(set, first).map(|entry| entry.key()),
            None => fail!(m, KeyError, "'pop from an empty set'"),
        }
    })
    .plus("3"),
    builtin!(
        "remove(self, item, /) -> None",
        0,
        "Removes `item`, which must be there.",
        |m, set: Value, item: Value| {
            m.remove(set, item)?.map_or_else(|| m.key_error(set, item), |_| Ok(Value::NONE))
        }
    )
    .plus("3"),
    builtin!(
        "symmetric_difference(self, other, /) -> set",
        2,
        "The items that are in just one of the two.",
        |m, set: Value, other: Value| combined(m, BinOp::BitXor, set, &[other])
    )
    .plus(EACH),
    builtin!(
        "symmetric_difference_update(self, other, /) -> None",
        2,
        "Keeps the items that are in just one of the two.",
        |m, set: Value, other: Value| updated(m, BinOp::BitXor, set, &[other])
    )
    .plus(EACH),
    builtin!(
        "union(self, /, *others) -> set",
        2,
        "The items of all of them.",
        |m, set: Value, others: Rest| combined(m, BinOp::BitOr, set, &others)
    )
    .plus(EACH),
    builtin!(
        "update(self, /, *others) -> None",
        2,
        "Adds the items of the others.",
        |m, set: Value, others: Rest| updated(m, BinOp::BitOr, set, &others)
    )
    .plus("up to 4 an item"),
];

/// Those that a `frozenset` has as they are.
pub(super) const TESTS: &[Function] = &[
    builtin!(
        "issubset(self, other, /) -> bool",
        2,
        "Whether every item is in `other`.",
        |m, set: Value, other: Value| {
            let other = m.as_set_against(other, set)?;
            m.is_subset(set, other).map(Value::bool)
        }
    )
    .plus(EACH),
    builtin!(
        "issuperset(self, other, /) -> bool",
        2,
        "Whether every item of `other` is in it.",
        |m, set: Value, other: Value| membership_is_always(m, set, other, true)
    )
    .plus("4 an item"),
];

/// The one method that the views of keys and items share with sets.
pub(super) const DISJOINT: &[Function] = &[builtin!(
    "isdisjoint(self, other, /) -> bool",
    2,
    "Whether the two have no item in common.",
    |m, set: Value, other: Value| membership_is_always(m, set, other, false)
)
.plus("4 an item")];

pub(super) fn combined(m: &mut Machine, op: BinOp, set: Value, others: &[Value]) -> Result<Value> {
    let Some((&first, others)) = others.split_first() else {
        return m.copy_table(set);
    };
    let set = m.set_operator(op, false, set, first)?;
    others.iter().try_for_each(|&other| m.update_set(op, set, other)).map(|()| set)
}

fn updated(m: &mut Machine, op: BinOp, set: Value, others: &[Value]) -> Result<Value> {
    others.iter().try_for_each(|&other| m.update_set(op, set, other)).map(|()| Value::NONE)
}

fn membership_is_always(m: &mut Machine, set: Value, other: Value, wanted: bool) -> Result<Value> {
    let mut cursor = m.iterate(other)?;
    while let Some(item) = m.next(&mut cursor)? {
        m.pay(ENTRY)?;
        // Unlike `in`, these methods refuse a set as an item.
        if item.tag == Tag::Set && set.tag == item.tag && m.kind_of(item).is_none() {
            m.hash(item)?;
        }
        if m.has_member(set, item)? != wanted {
            return Ok(Value::bool(false));
        }
    }
    Ok(Value::bool(true))
}
