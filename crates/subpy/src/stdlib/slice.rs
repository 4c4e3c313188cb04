//! Slices as values.

use super::typed::builtin;
use crate::{Function, Value, fail};

pub(super) const TYPES: &[Function] = &[builtin!(
    "slice(start, stop=..., step=None, /) -> slice",
    3,
    "What `start:stop:step` means between square brackets; one argument is `stop`. It has those \
     three attributes.",
    |m, start: Value, stop: Option<Value>, step: Value| match stop {
        Some(stop) => m.new_slice([start, stop, step]),
        None => m.new_slice([Value::NONE, start, step]),
    }
)];

pub(super) const METHODS: &[Function] = &[builtin!(
    "indices(self, length, /) -> tuple",
    4,
    "The arguments of the `range` of the positions that it picks from `length` items.",
    |m, slice: Value, length: i64| {
        let Ok(length) = u64::try_from(length) else {
            return fail!(m, ValueError, "length should not be negative");
        };
        let bounds = m.slice_bounds(slice).expect("it is a method of slices");
        let (start, stop, step) = m.resolve_slice(&bounds, length)?;
        m.tuple(&[start as i64, stop as i64, step].map(Value::int))
    }
)];
