//! `frozenset` and `hash`.

use subpy_syntax::ast::BinOp;

use super::set::{EACH, combined};
use super::typed::{Rest, builtin};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type};

pub(super) const HASH: &[Function] = &[builtin!(
    "hash(value, /) -> int",
    2,
    "An integer that is the same for equal values, and on every machine.",
    |m, value: Value| m.visible_hash(value).map(Value::int)
)
.plus("1 an item of a tuple, 3 of a frozenset, and 1 a byte")];

pub(super) const TYPES: &[Function] = &[builtin!(
    "frozenset(iterable=(), /) -> frozenset",
    4,
    "A set that never changes, and so can be a key or be in a set.",
    |m, iterable: Option<Value>| {
        let set = match iterable {
            Some(same) if m.kind_of(same) == Some(Type::FrozenSet) => same,
            Some(iterable) => m.set_of(iterable)?,
            None => m.new_table(Tag::Set)?,
        };
        Ok(m.with_kind(set, Type::FrozenSet))
    }
)
.plus("up to 4 an item")];

pub(super) const METHODS: &[Function] = &[
    builtin!("copy(self, /) -> frozenset", 1, "The set itself.", |_m, set: Value| Ok(set)),
    builtin!(
        "difference(self, /, *others) -> frozenset",
        2,
        "The items that are in none of the others.",
        |m, set: Value, others: Rest| frozen(m, BinOp::Sub, set, &others)
    )
    .plus(EACH),
    builtin!(
        "intersection(self, /, *others) -> frozenset",
        2,
        "The items that are in all the others too.",
        |m, set: Value, others: Rest| frozen(m, BinOp::BitAnd, set, &others)
    )
    .plus(EACH),
    builtin!(
        "symmetric_difference(self, other, /) -> frozenset",
        2,
        "The items that are in just one of the two.",
        |m, set: Value, other: Value| frozen(m, BinOp::BitXor, set, &[other])
    )
    .plus(EACH),
    builtin!(
        "union(self, /, *others) -> frozenset",
        2,
        "The items of all of them.",
        |m, set: Value, others: Rest| frozen(m, BinOp::BitOr, set, &others)
    )
    .plus(EACH),
];

fn frozen(m: &mut Machine, op: BinOp, set: Value, others: &[Value]) -> Result<Value> {
    combined(m, op, set, others).map(|made| m.with_kind(made, Type::FrozenSet))
}
