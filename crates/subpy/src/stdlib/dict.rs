//! The methods of dicts.

use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, fail};

pub(super) const METHODS: &[Function] = &[
    Function::new("clear(self, /) -> None", 2, "Removes every key.", |m, args| {
        m.clear_table(args[0])
    }),
    Function::new(
        "copy(self, /) -> dict",
        1,
        "A new dict of the same keys and values.",
        |m, args| m.copy_table(args[0]),
    )
    .plus("3, and 3 a key"),
    Function::new(
        "get(self, key, default=None, /)",
        0,
        "The value of `key`, or `default` if it is not there.",
        |m, args| super::hot::get(m, args[0], args[1], args.get(2).unwrap_or(Value::NONE)),
    ),
    Function::new("items(self, /)", 0, "A live view of the `(key, value)` pairs.", |m, args| {
        Ok(view(m, Tag::Items, args[0]))
    }),
    Function::new("keys(self, /)", 0, "A live view of the keys.", |m, args| {
        Ok(view(m, Tag::Keys, args[0]))
    }),
    Function::new(
        "pop(self, key, default=..., /)",
        0,
        "Removes `key` and returns its value, or `default` if it is not there.",
        |m, args| {
            // CPython does not look at the key of an empty dict.
            let removed = if m.truth(args[0]) { m.remove(args[0], args[1])? } else { None };
            removed.or(args.get(2)).map_or_else(|| m.key_error(args[0], args[1]), Ok)
        },
    )
    .plus("3 if it is there"),
    Function::new(
        "popitem(self, /) -> tuple",
        2,
        "Removes and returns the newest `(key, value)` pair.",
        |m, args| {
            let Some(last) = m.table(args[0]).previous(usize::MAX) else {
                return fail!(m, KeyError, "'popitem(): dictionary is empty'");
            };
            let entry = m.remove_at(args[0], last)?;
            m.tuple(&[entry.key(), entry.value()])
        },
    )
    .plus("3"),
    Function::new(
        "setdefault(self, key, default=None, /)",
        1,
        "The value of `key`, which is first set to `default` if it is not there.",
        |m, args| {
            let default = args.get(2).unwrap_or(Value::NONE);
            m.get(args[0], args[1])?
                .map_or_else(|| m.insert(args[0], args[1], default).map(|()| default), Ok)
        },
    )
    .plus("3 if it is new"),
    Function::new(
        "update(self, pairs=(), /, **named) -> None",
        1,
        "Sets keys from another dict, from pairs or from keywords.",
        |m, args| update(m, args[0], args.get(1), args).map(|()| Value::NONE),
    )
    .plus("up to 6 a key"),
    Function::new("values(self, /)", 0, "A live view of the values.", |m, args| {
        Ok(view(m, Tag::Values, args[0]))
    }),
];

pub(super) const STATICS: &[Function] = &[Function::new(
    "fromkeys(keys, value=None, /) -> dict",
    4,
    "A new dict in which every key has `value`.",
    |m, args| {
        let (dict, value) = (m.new_table(Tag::Dict)?, args.get(1).unwrap_or(Value::NONE));
        m.root(dict);
        m.each(args[0], |m, key| m.insert(dict, key, value)).map(|()| dict)
    },
)
.plus("up to 4 a key")];

fn view(m: &mut Machine, tag: Tag, dict: Value) -> Value {
    m.views_made = m.views_made.wrapping_add(1);
    Value::object(tag, dict.handle(), m.views_made)
}

/// Roots `dict`, and sets its keys from `source` and then from the keyword arguments.
pub(super) fn update(
    m: &mut Machine,
    dict: Value,
    source: Option<Value>,
    args: &Args,
) -> Result<()> {
    m.root(dict);
    source.map_or(Ok(()), |source| m.update_dict(dict, source))?;
    args.keywords()
        .try_for_each(|(name, value)| m.str(name).and_then(|key| m.insert(dict, key, value)))
}
