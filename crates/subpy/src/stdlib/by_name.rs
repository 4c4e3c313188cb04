//! What is found by a name: the functions of a type, a built-in, and the price of `import *`.

use std::sync::LazyLock;

use super::GROUPS;
use crate::runtime::Owner;
use crate::{Function, Machine, Result, Type, Value};

/// The function of [`Owner::Types`] or [`Owner::Calls`] that has the name of `ty`.
pub(super) fn of_type(owner: Owner, ty: Type) -> Option<&'static Function> {
    static BY_TYPE: LazyLock<Vec<[Option<&Function>; 2]>> = LazyLock::new(|| {
        let find = |owner, ty: &Type| {
            let groups = GROUPS.iter().filter(|&&(other, _)| other == owner);
            let name = ty.name().rsplit('.').next();
            groups.flat_map(|&(_, functions)| functions).find(|one| Some(one.name()) == name)
        };
        Type::ALL
            .iter()
            .map(|ty| [Owner::Types, Owner::Calls].map(|owner| find(owner, ty)))
            .collect()
    });
    BY_TYPE[ty as usize][usize::from(owner == Owner::Calls)]
}

/// The most names that `from module import *` pays for, so that its price stays as a module grows.
pub(crate) fn most_starred(module: &str) -> usize {
    match module {
        "math" => 38,
        "random" => 10,
        "heapq" | "collections" => 3,
        _ => usize::MAX,
    }
}

/// Calls the built-in `name` of a short `group` with one rooted argument.
pub(super) fn call_one(
    m: &mut Machine,
    group: &[Function],
    name: &str,
    value: Value,
) -> Result<Value> {
    let function = group.iter().find(|function| function.name() == name);
    function.expect("it is declared there").call_checked(m, &[value])
}
