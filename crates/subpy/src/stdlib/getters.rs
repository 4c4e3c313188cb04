//! `operator.itemgetter` and `operator.attrgetter`.

use super::typed::builtin;
use crate::price::ACCESS;
use crate::{Function, Machine, Result, Value};

pub(super) const CALLS: &[Function] = &[builtin!(
    "itemgetter(self, object, /)",
    0,
    "Its items of `object`.",
    |m, getter: Value, object: Value| gather(m, getter, |m, key| {
        m.pay(ACCESS)?;
        m.item(object, key)
    })
)
.plus("1 an item")];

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
