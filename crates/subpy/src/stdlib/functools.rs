//! The `functools` module, but for its caches.

use super::typed::builtin;
use crate::{Function, Value, fail};

pub(super) const FUNCTIONS: &[Function] = &[builtin!(
    "reduce(function, iterable, /, initial=...)",
    2,
    "What is left after `total = function(total, item)` for each item.",
    |m, function: Value, iterable: Value, initial: Option<Value>| {
        let total = m.stack.len();
        m.stack.push(initial.unwrap_or(Value::UNSET));
        m.each(iterable, |m, item| {
            let before = m.stack[total];
            m.stack[total] =
                if before.is_unset() { item } else { m.call(function, &[before, item])? };
            Ok(())
        })?;
        match m.stack[total] {
            none if none.is_unset() => {
                fail!(m, TypeError, "reduce() of empty iterable with no initial value";
                    "give a third argument to start from")
            }
            total => Ok(total),
        }
    }
)
.plus("1 an item")];
