//! Refusals of what the body of an enum cannot do. Each passes on the base of any other class.

use super::typed::builtin;
use crate::error::cut;
use crate::{Function, Machine, Result, Text, Type, Value, fail, refuse};

/// For a body that CPython too would leave at that name, with nothing else done.
pub(crate) static DUPLICATE: Function =
    builtin!("class(base, name, /)", 0, "", |m, base: Value, name: Text| {
        if makes_an_enum(m, base) { already_defined(m, &name) } else { Ok(base) }
    });

pub(crate) static REASSIGNED: Function =
    builtin!("class(base, name, /)", 0, "", |m, base: Value, name: Text| {
        if !makes_an_enum(m, base) {
            return Ok(base);
        }
        refuse!(m, TypeError, "'{}' is assigned more than once in an enum, or deleted", cut(&name);
            "each member of an enum has a name of its own, and one line that gives it its value")
    });

pub(crate) static EARLY_AUTO: Function = builtin!(
    "class(base, name, /)",
    0,
    "",
    |m, base: Value, name: Text| {
        if !makes_an_enum(m, base) {
            return Ok(base);
        }
        refuse!(m, TypeError,
            "in Sub-Python '{}' gets its number from auto() only at the end of the class", cut(&name);
            "to use the number inside the class, write it in place of auto()")
    }
);

pub(super) fn already_defined(m: &Machine, name: &str) -> Result<Value> {
    fail!(m, TypeError, "'{}' is already defined", cut(name);
        "each member of an enum has a name of its own")
}

fn makes_an_enum(m: &Machine, base: Value) -> bool {
    m.is_enum(base) || matches!(Type::from_value(base), Some(Type::Enum | Type::IntEnum))
}
