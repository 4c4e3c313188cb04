//! The methods of dicts.

use super::typed::{Named, builtin};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail};

pub(super) const METHODS: &[Function] = &[
    builtin!("clear(self, /) -> None", 2, "Removes every key.", |m, dict: Value| {
        m.clear_table(dict)
    }),
    builtin!(
        "copy(self, /) -> dict",
        1,
        "A new dict of the same keys and values.",
        |m, dict: Value| m.copy_table(dict)
    )
    .plus("3, and 3 a key"),
    builtin!(
        "get(self, key, default=None, /)",
        0,
        "The value of `key`, or `default` if it is not there.",
        |m, dict: Value, key: Value, default: Value| super::hot::get(m, dict, key, default)
    ),
    builtin!("items(self, /)", 0, "A live view of the `(key, value)` pairs.", |m, dict: Value| {
        Ok(m.new_view(Tag::Items, dict))
    }),
    builtin!("keys(self, /)", 0, "A live view of the keys.", |m, dict: Value| {
        Ok(m.new_view(Tag::Keys, dict))
    }),
    builtin!(
        "pop(self, key, default=..., /)",
        0,
        "Removes `key` and returns its value, or `default` if it is not there.",
        |m, dict: Value, key: Value, default: Option<Value>| {
            // CPython does not look at the key of an empty dict.
            let removed = if m.truth(dict) { m.remove(dict, key)? } else { None };
            removed.or(default).map_or_else(|| m.key_error(dict, key), Ok)
        }
    )
    .plus("3 if it is there"),
    builtin!(
        "popitem(self, /) -> tuple",
        2,
        "Removes and returns the newest `(key, value)` pair.",
        |m, dict: Value| {
            let Some(last) = m.table(dict).previous(usize::MAX) else {
                return fail!(m, KeyError, "'popitem(): dictionary is empty'");
            };
            let entry = m.remove_at(dict, last)?;
            m.tuple(&[entry.key(), entry.value()])
        }
    )
    .plus("3"),
    builtin!(
        "setdefault(self, key, default=None, /)",
        1,
        "The value of `key`, which is first set to `default` if it is not there.",
        |m, dict: Value, key: Value, default: Value| set_default(m, dict, key, default)
    )
    .plus("3 if it is new"),
    builtin!(
        "update(self, pairs=(), /, **named) -> None",
        1,
        "Sets keys from another dict, from pairs or from keywords.",
        |m, dict: Value, pairs: Option<Value>, named: Named| update(m, dict, pairs, named)
            .map(|()| Value::NONE)
    )
    .plus("up to 6 a key"),
    builtin!("values(self, /)", 0, "A live view of the values.", |m, dict: Value| {
        Ok(m.new_view(Tag::Values, dict))
    }),
];

pub(super) const STATICS: &[Function] = &[builtin!(
    "fromkeys(keys, value=None, /) -> dict",
    4,
    "A new dict in which every key has `value`.",
    |m, keys: Value, value: Value| {
        let dict = m.new_table(Tag::Dict)?;
        m.root(dict);
        m.each(keys, |m, key| m.insert(dict, key, value)).map(|()| dict)
    }
)
.plus("up to 4 a key")];

pub(super) fn set_default(
    m: &mut Machine,
    dict: Value,
    key: Value,
    default: Value,
) -> Result<Value> {
    match m.get(dict, key)? {
        Some(value) => Ok(value),
        None => m.insert(dict, key, default).map(|()| default),
    }
}

/// Roots `dict`, and sets its keys from `source` and then from the keyword arguments.
pub(super) fn update(
    m: &mut Machine,
    dict: Value,
    source: Option<Value>,
    named: Named,
) -> Result<()> {
    m.root(dict);
    source.map_or(Ok(()), |source| m.update_dict(dict, source))?;
    named
        .each()
        .try_for_each(|(name, value)| m.str(name).and_then(|key| m.insert(dict, key, value)))
}
