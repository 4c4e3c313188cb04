//! The methods of sets.

use subpy_syntax::ast::BinOp;

use crate::price::ENTRY;
use crate::{Args, Function, Machine, Result, Value, fail};

const EACH: &str = "up to 7 an item of each side";

pub(super) const METHODS: &[Function] = &[
    Function::new(
        "add(self, item, /) -> None",
        0,
        "Adds `item`, unless it is there.",
        |m, args| super::hot::add(m, args[0], args[1]),
    )
    .plus("3 if it is new"),
    Function::new("clear(self, /) -> None", 2, "Removes every item.", |m, args| {
        m.clear_table(args[0])
    }),
    Function::new("copy(self, /) -> set", 1, "A new set of the same items.", |m, args| {
        m.copy_table(args[0])
    })
    .plus("3, and 3 an item"),
    Function::new(
        "difference(self, /, *others) -> set",
        2,
        "The items that are in none of the others.",
        |m, args| combined(m, args, BinOp::Sub),
    )
    .plus(EACH),
    Function::new(
        "difference_update(self, /, *others) -> None",
        2,
        "Removes the items of the others.",
        |m, args| updated(m, args, BinOp::Sub),
    )
    .plus(EACH),
    Function::new(
        "discard(self, item, /) -> None",
        0,
        "Removes `item` if it is there.",
        |m, args| m.remove(args[0], args[1]).map(|_| Value::NONE),
    )
    .plus("3 if it is there"),
    Function::new(
        "intersection(self, /, *others) -> set",
        2,
        "The items that are in all the others too.",
        |m, args| combined(m, args, BinOp::BitAnd),
    )
    .plus(EACH),
    Function::new(
        "intersection_update(self, /, *others) -> None",
        2,
        "Keeps only the items that are in all the others.",
        |m, args| updated(m, args, BinOp::BitAnd),
    )
    .plus(EACH),
    Function::new(
        "issubset(self, other, /) -> bool",
        2,
        "Whether every item is in `other`.",
        |m, args| {
            let other = m.as_set(args[1])?;
            m.is_subset(args[0], other, 0).map(Value::bool)
        },
    )
    .plus(EACH),
    Function::new(
        "issuperset(self, other, /) -> bool",
        2,
        "Whether every item of `other` is in it.",
        |m, args| membership_is_always(m, args, true),
    )
    .plus("4 an item"),
    Function::new("pop(self, /)", 0, "Removes and returns the oldest item.", |m, args| {
        match m.table(args[0]).next(0) {
            Some(first) => m.remove_at(args[0], first).map(|entry| entry.key()),
            None => fail!(m, KeyError, "'pop from an empty set'"),
        }
    })
    .plus("3"),
    Function::new(
        "remove(self, item, /) -> None",
        0,
        "Removes `item`, which must be there.",
        |m, args| {
            m.remove(args[0], args[1])?
                .map_or_else(|| m.key_error(args[0], args[1]), |_| Ok(Value::NONE))
        },
    )
    .plus("3"),
    Function::new(
        "symmetric_difference(self, other, /) -> set",
        2,
        "The items that are in just one of the two.",
        |m, args| combined(m, args, BinOp::BitXor),
    )
    .plus(EACH),
    Function::new(
        "symmetric_difference_update(self, other, /) -> None",
        2,
        "Keeps the items that are in just one of the two.",
        |m, args| updated(m, args, BinOp::BitXor),
    )
    .plus(EACH),
    Function::new("union(self, /, *others) -> set", 2, "The items of all of them.", |m, args| {
        combined(m, args, BinOp::BitOr)
    })
    .plus(EACH),
    Function::new(
        "update(self, /, *others) -> None",
        2,
        "Adds the items of the others.",
        |m, args| updated(m, args, BinOp::BitOr),
    )
    .plus("up to 4 an item"),
];

/// The one method that the views of keys and items share with sets.
pub(super) const DISJOINT: &[Function] = &[Function::new(
    "isdisjoint(self, other, /) -> bool",
    2,
    "Whether the two have no item in common.",
    |m, args| membership_is_always(m, args, false),
)
.plus("4 an item")];

fn combined(m: &mut Machine, args: &Args, op: BinOp) -> Result<Value> {
    let Some((&first, others)) = args.positional()[1..].split_first() else {
        return m.copy_table(args[0]);
    };
    let set = m.set_operator(op, false, args[0], first)?;
    others.iter().try_for_each(|&other| m.update_set(op, set, other)).map(|()| set)
}

fn updated(m: &mut Machine, args: &Args, op: BinOp) -> Result<Value> {
    args.positional()[1..]
        .iter()
        .try_for_each(|&other| m.update_set(op, args[0], other))
        .map(|()| Value::NONE)
}

fn membership_is_always(m: &mut Machine, args: &Args, wanted: bool) -> Result<Value> {
    let mut cursor = m.cursor(args[1])?;
    while let Some(item) = m.next(&mut cursor)? {
        m.pay(ENTRY)?;
        // Unlike `in`, these methods refuse a set as an item.
        if item.tag == crate::value::Tag::Set && args[0].tag == item.tag {
            m.hash(item)?;
        }
        if m.has_member(args[0], item)? != wanted {
            return Ok(Value::bool(false));
        }
    }
    Ok(Value::bool(true))
}
