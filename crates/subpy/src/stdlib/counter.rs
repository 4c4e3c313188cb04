//! `collections.Counter`

use subpy_syntax::ast::BinOp;

use super::typed::{Named, Strict, builtin};
use crate::price::ENTRY;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type};

const EACH: &str = "5 an item, and 3 a new key";

pub(super) const TYPES: &[Function] = &[builtin!(
    "Counter(iterable=None, /, **counts) -> Counter",
    4,
    "A dict of how often each item comes, in which a missing key counts 0. `+`, `-`, `&`, `|` \
     and `^` combine two, and keep the positive counts.",
    |m, source: Option<Value>, counts: Named| {
        let counter = m.new_counter()?;
        count(m, BinOp::Add, counter, source, counts).map(|_| counter)
    }
)
.plus(EACH)];

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "copy(self, /) -> Counter",
        1,
        "A new counter of the same counts.",
        |m, counter: Value| { m.copy_table(counter).map(|copy| m.with_kind(copy, Type::Counter)) }
    )
    .plus("3, and 3 a key"),
    builtin!(
        "elements(self, /)",
        16,
        "An iterator that gives each key as often as it counts.",
        |m, counter: Value| super::itertools::repeated_keys(m, counter)
    )
    .plus("4, 20 a key and 5 an item"),
    builtin!(
        "most_common(self, n=None) -> list",
        10,
        "The `n` largest `(key, count)` pairs, or all of them, the largest first.",
        |m, counter: Value, n: Option<Strict<i64>>| {
            let n = n.map_or(usize::MAX, |n| n.0.max(0) as usize);
            if n == 0 {
                return m.list(&[]);
            }
            let view = m.new_view(Tag::Items, counter);
            let pairs = m.collect(view)?;
            let key = m.new_object(Type::ItemGetter, &[Value::int(1)])?;
            m.root(key);
            m.sort(pairs, Some(key), true)?;
            m.seq_mut(pairs).truncate(n);
            Ok(pairs)
        }
    )
    .plus("6 a key, and sorting"),
    builtin!(
        "subtract(self, iterable=None, /, **counts) -> None",
        1,
        "Counts the items down, or takes away the counts of a dict.",
        |m, counter: Value, source: Option<Value>, counts: Named| count(
            m,
            BinOp::Sub,
            counter,
            source,
            counts
        )
    )
    .plus(EACH),
    builtin!("total(self, /)", 1, "The sum of the counts.", |m, counter: Value| {
        let counts = m.new_view(Tag::Values, counter);
        super::reduce::sum(m, counts, Value::int(0))
    })
    .plus("1 a key"),
    builtin!(
        "update(self, iterable=None, /, **counts) -> None",
        1,
        "Counts the items, or adds the counts of a dict.",
        |m, counter: Value, source: Option<Value>, counts: Named| count(
            m,
            BinOp::Add,
            counter,
            source,
            counts
        )
    )
    .plus(EACH),
];

/// Counts up or down in a rooted counter.
fn count(
    m: &mut Machine,
    op: BinOp,
    counter: Value,
    source: Option<Value>,
    counts: Named,
) -> Result<Value> {
    let change = |m: &mut Machine, key: Value, by: Value, is_first: bool| {
        let old = m.count_of(counter, key)?;
        let new = if is_first { m.count_with(op, by, old)? } else { m.count_with(op, old, by)? };
        m.insert(counter, key, new)
    };
    let from_dict = |m: &mut Machine, dict: Value| match op {
        BinOp::Add if !m.truth(counter) => m.update_dict(counter, dict),
        _ => m.each_entry(dict, |m, key, by| change(m, key, by, op == BinOp::Add)),
    };
    match source {
        Some(dict) if dict.tag == Tag::Dict => from_dict(m, dict)?,
        Some(items) => m.each(items, |m, item| {
            m.pay(ENTRY)?;
            m.holding([item], |m| change(m, item, Value::int(1), false))
        })?,
        None => {}
    }
    if counts.each().next().is_some() {
        let dict = m.new_table(Tag::Dict)?;
        super::dict::update(m, dict, None, counts)?;
        from_dict(m, dict)?;
    }
    Ok(Value::NONE)
}
