//! The `itertools` module.

use crate::{Machine, Result, Value};

pub(super) fn step(_: &mut Machine, _iterator: Value, _state: Value) -> Result<Option<Value>> {
    unreachable!("nothing makes a native iterator")
}
