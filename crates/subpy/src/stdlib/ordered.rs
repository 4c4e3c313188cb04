//! `collections.OrderedDict`

use super::dict;
use super::typed::{Named, builtin};
use crate::price::ENTRY;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, fail};

pub(super) const TYPES: &[Function] = &[builtin!(
    "OrderedDict(pairs=(), /, **named) -> OrderedDict",
    4,
    "A dict whose keys can be moved, and which equals another only in the same order.",
    |m, pairs: Option<Value>, named: Named| {
        let made = new(m)?;
        dict::update(m, made, pairs, named).map(|()| made)
    }
)
.plus("as `dict`")];

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "copy(self, /) -> OrderedDict",
        1,
        "A new one of the same keys and values.",
        |m, dict: Value| m.copy_table(dict).map(|copy| m.with_kind(copy, Type::OrderedDict))
    )
    .plus("3, and 3 a key"),
    builtin!(
        "move_to_end(self, key, last=True) -> None",
        1,
        "Makes `key` the last, or else the first.",
        |m, dict: Value, key: Value, last: Value| {
            let is_last = m.is_true(last)?;
            let found = if m.truth(dict) { m.find(dict, key)? } else { None };
            let Some(at) = found else { return m.key_error(dict, key) };
            move_to_end(m, dict, at, is_last).map(|()| Value::NONE)
        }
    )
    .plus("6; to the front, 3 for each key"),
    builtin!(
        "pop(self, key, default=...)",
        0,
        "Removes `key` and returns its value, or `default` if it is not there.",
        |m, dict: Value, key: Value, default: Option<Value>| {
            m.remove(dict, key)?.or(default).map_or_else(|| m.key_error(dict, key), Ok)
        }
    )
    .plus("3 if it is there"),
    builtin!(
        "popitem(self, last=True) -> tuple",
        2,
        "Removes and returns the last `(key, value)` pair, or else the first.",
        |m, dict: Value, last: Value| {
            let is_last = m.is_true(last)?;
            let Some(at) = end(m, dict, is_last) else {
                return fail!(m, KeyError, "'dictionary is empty'");
            };
            let entry = m.remove_at(dict, at)?;
            m.tuple(&[entry.key(), entry.value()])
        }
    )
    .plus("3"),
    builtin!(
        "setdefault(self, key, default=None)",
        1,
        "The value of `key`, which is first set to `default` if it is not there.",
        |m, dict: Value, key: Value, default: Value| dict::set_default(m, dict, key, default)
    )
    .plus("3 if it is new"),
];

pub(super) const STATICS: &[Function] = &[builtin!(
    "fromkeys(iterable, value=None) -> OrderedDict",
    4,
    "A new one in which every key has `value`.",
    |m, keys: Value, value: Value| {
        let dict = new(m)?;
        m.root(dict);
        m.each(keys, |m, key| m.insert(dict, key, value)).map(|()| dict)
    }
)
.plus("up to 4 a key")];

fn new(m: &mut Machine) -> Result<Value> {
    m.new_table(Tag::Dict).map(|dict| m.with_kind(dict, Type::OrderedDict))
}

fn end(m: &Machine, dict: Value, is_last: bool) -> Option<usize> {
    if is_last { m.table(dict).previous(usize::MAX) } else { m.table(dict).next(0) }
}

/// Moves the key at a position of any dict.
pub(super) fn move_to_end(m: &mut Machine, dict: Value, at: usize, is_last: bool) -> Result<()> {
    m.pay(2 * ENTRY)?;
    if end(m, dict, is_last) == Some(at) {
        return Ok(());
    }
    if is_last {
        let entry = m.remove_entry(dict, at);
        m.push_entry(dict, entry);
    } else {
        m.pay(m.table(dict).len() as u64 * ENTRY)?;
        m.table_mut(dict).move_to_front(at);
    }
    Ok(())
}
