//! The `abc` module.

use crate::runtime::Part;
use crate::stdlib::typed::builtin;
use crate::{Function, Machine, Result, Type, Value};

pub const TYPES: &[Function] = &[builtin!(
    "ABC()",
    0,
    "The base of a class that has no instances until each of its abstract methods is defined.",
    |m| m.stand_in(Type::Abc.value()).and_then(|class| m.new_instance(class))
)];

pub const FUNCTIONS: &[Function] = &[builtin!(
    "abstractmethod(function, /)",
    4,
    "Marks a method that a subclass must define.",
    |m, function: Value| {
        let name = m.str(&m.name_of(function).unwrap_or_default())?;
        // A function's wrapper, with one slot more as the mark.
        m.new_object(Type::Function, &[function, name, Value::NOT_IMPLEMENTED])
    }
)
.narrowed()];

fn is_abstract(m: &Machine, value: Value) -> bool {
    let is_marked = |value: &Value| {
        value.is_a(Type::Function)
            && m.seq(*value).last().is_some_and(|last| last.is(Value::NOT_IMPLEMENTED))
    };
    match value.object_type() {
        Some(Type::Property | Type::StaticMethod | Type::ClassMethod) => {
            m.seq(value).iter().any(is_marked)
        }
        _ => is_marked(&value),
    }
}

/// Lists the abstract methods that a new class has or inherits.
pub(super) fn note_abstract(
    m: &mut Machine,
    class: Value,
    namespace: &[(Value, Value)],
) -> Result<()> {
    let inherited = m.part(class, Part::Base).and_then(|base| m.part(base, Part::Abstract));
    let inherited = inherited.map_or(&[][..], |names| m.seq(names));
    m.pay_items(8 * inherited.len())?;
    let left =
        inherited.iter().copied().filter(|&name| m.defined(class, &m.str_of(name)).is_none());
    let own = namespace.iter().filter(|&&(_, value)| is_abstract(m, value)).map(|&(name, _)| name);
    let names: Vec<_> = left.chain(own).collect();
    if !names.is_empty() {
        let names = m.list(&names)?;
        m.set_part(class, Part::Abstract, names);
    }
    Ok(())
}
