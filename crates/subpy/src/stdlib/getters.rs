//! `operator.itemgetter` and `operator.attrgetter`.

use super::typed::{Rest, builtin};
use crate::price::{ACCESS, EXAMINED_BYTES};
use crate::{Function, Machine, Result, Type, Value, fail};

pub(super) const TYPES: &[Function] = &[
    builtin!(
        "attrgetter(name, /, *names)",
        3,
        "A function that gives an attribute of its argument, or a tuple of several. A name may have \
         dots.",
        |m, _first: Value, others: Rest| {
            if !others.with_previous().iter().all(|name| name.is_str()) {
                return fail!(m, TypeError, "attribute name must be a string");
            }
            m.new_object(Type::AttrGetter, others.with_previous())
        }
    ),
    builtin!(
        "itemgetter(key, /, *keys)",
        3,
        "A function that gives an item of its argument, or a tuple of several.",
        |m, _first: Value, others: Rest| m.new_object(Type::ItemGetter, others.with_previous())
    ),
];

pub(super) const CALLS: &[Function] = &[
    builtin!(
        "attrgetter(self, object, /)",
        0,
        "Its attributes of `object`.",
        |m, getter: Value, object: Value| gather(m, getter, |m, path| follow(m, object, path))
    )
    .plus("1 a byte, and as `getattr` for each name"),
    builtin!(
        "itemgetter(self, object, /)",
        0,
        "Its items of `object`.",
        |m, getter: Value, object: Value| gather(m, getter, |m, key| {
            m.pay(ACCESS)?;
            m.item(object, key)
        })
    )
    .plus("1 an item"),
];

/// Reads each of the names in a rooted `path`, which has dots between them.
fn follow(m: &mut Machine, mut object: Value, path: Value) -> Result<Value> {
    let (size, mut start) = (m.str_of(path).size(), 0);
    m.pay_bulk(size, EXAMINED_BYTES)?;
    while start <= size {
        let end = m.str_of(path)[start..].find('.').map_or(size, |len| start + len);
        let name = if end - start == size { path } else { m.substring(path, start..end)? };
        (object, start) = (m.attribute_named(object, name)?, end + 1);
    }
    Ok(object)
}

/// What `get` makes of each slot of a getter: the only one, or else a tuple.
fn gather(
    m: &mut Machine,
    getter: Value,
    get: impl Fn(&mut Machine, Value) -> Result<Value>,
) -> Result<Value> {
    if let [only] = m.seq(getter)[..] {
        return get(m, only);
    }
    let start = m.stack.len();
    for at in 0..m.seq(getter).len() {
        let part = m.scoped(|m| get(m, m.seq(getter)[at]))?;
        m.stack.push(part);
    }
    m.tuple_from_stack(start)
}
