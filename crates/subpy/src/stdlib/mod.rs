//! The built-ins, methods and modules, each declared once, and ways to find them.
//!
//! The checker, the manual and editors read the same declarations that run.

mod attribute;
mod attribute_lookup;
mod bisect;
mod builtins;
mod by_name;
mod cache;
mod classes;
mod constructors;
mod counter;
mod counting;
mod deque;
mod dict;
pub(crate) mod enum_guards;
mod frozenset;
mod functools;
mod getters;
mod heapq;
pub(crate) mod hot;
mod itertools;
mod list;
mod math;
mod namedtuple;
mod no_attribute;
mod numbers;
mod operator;
mod ordered;
mod ordering;
mod own_module;
mod random;
mod reduce;
mod set;
mod slice;
mod str_convert;
mod str_search;
mod str_shape;
mod str_split;
mod template;
mod typed;

use std::sync::LazyLock;

use ahash::AHashMap;

pub(crate) use attribute::Attribute;
pub(crate) use by_name::most_starred;
pub(crate) use classes::arrangement::{Arrangement, Origin};
pub(crate) use own_module::own_choices;

pub use crate::runtime::Owner;
use crate::runtime::{Native, Standard};
use crate::value::{Tag, Value};
use crate::{Constant, Function, Library, Type};

/// Every standard function but the [`CONSTRUCTORS`]. An owner may have several groups.
pub static GROUPS: &[(Owner, &[Function])] = &[
    (Owner::Builtins, builtins::FUNCTIONS),
    (Owner::Builtins, numbers::FUNCTIONS),
    (Owner::Builtins, reduce::FUNCTIONS),
    (Owner::Methods(Type::Int), numbers::INT_METHODS),
    (Owner::Methods(Type::Float), numbers::FLOAT_METHODS),
    (Owner::Methods(Type::Str), str_search::METHODS),
    (Owner::Methods(Type::Str), str_split::METHODS),
    (Owner::Methods(Type::Str), str_shape::METHODS),
    (Owner::Methods(Type::Str), str_convert::METHODS),
    (Owner::Statics(Type::Str), str_convert::STATICS),
    (Owner::Methods(Type::List), list::METHODS),
    (Owner::Methods(Type::List), list::SEARCHES),
    (Owner::Methods(Type::Tuple), list::SEARCHES),
    (Owner::Methods(Type::Tuple), namedtuple::METHODS),
    // A kind's own methods come before those that it inherits.
    (Owner::Methods(Type::Counter), counter::METHODS),
    (Owner::Methods(Type::OrderedDict), ordered::METHODS),
    (Owner::Statics(Type::OrderedDict), ordered::STATICS),
    (Owner::Methods(Type::Dict), dict::METHODS),
    (Owner::Statics(Type::Dict), dict::STATICS),
    (Owner::Methods(Type::Set), set::METHODS),
    (Owner::Methods(Type::Set), set::DISJOINT),
    (Owner::Methods(Type::Set), set::TESTS),
    (Owner::Methods(Type::FrozenSet), frozenset::METHODS),
    (Owner::Methods(Type::FrozenSet), set::DISJOINT),
    (Owner::Methods(Type::FrozenSet), set::TESTS),
    (Owner::Methods(Type::Slice), slice::METHODS),
    (Owner::Types, frozenset::TYPES),
    (Owner::Types, slice::TYPES),
    (Owner::Types, counter::TYPES),
    (Owner::Types, ordered::TYPES),
    (Owner::Builtins, frozenset::HASH),
    (Owner::Methods(Type::Keys), set::DISJOINT),
    (Owner::Methods(Type::Deque), deque::METHODS),
    (Owner::Methods(Type::Deque), list::SEARCHES),
    (Owner::Module("math"), math::FUNCTIONS),
    (Owner::Module("math"), counting::FUNCTIONS),
    (Owner::Module("bisect"), bisect::FUNCTIONS),
    (Owner::Module("functools"), functools::FUNCTIONS),
    (Owner::Module("functools"), cache::FUNCTIONS),
    (Owner::Types, functools::TYPES),
    (Owner::Calls, functools::CALLS),
    (Owner::Calls, cache::CALLS),
    (Owner::Methods(Type::Cached), cache::METHODS),
    (Owner::Module("operator"), operator::ARITHMETIC),
    (Owner::Module("operator"), operator::COMPARISONS),
    (Owner::Module("operator"), operator::OTHERS),
    (Owner::Types, getters::TYPES),
    (Owner::Calls, getters::CALLS),
    (Owner::Types, itertools::CHOICES),
    (Owner::Types, itertools::GROUPS),
    (Owner::Types, itertools::STREAMS),
    (Owner::Statics(Type::Chain), itertools::CHAIN_STATICS),
    (Owner::Module("random"), random::FUNCTIONS),
    (Owner::Module("heapq"), heapq::FUNCTIONS),
    (Owner::Module("collections"), namedtuple::FUNCTIONS),
    (Owner::Builtins, classes::builtins::FUNCTIONS),
    (Owner::Types, classes::builtins::TYPES),
    (Owner::Methods(Type::Property), classes::builtins::PROPERTY_METHODS),
    (Owner::Methods(Type::Object), classes::object::METHODS),
    (Owner::Types, classes::abc::TYPES),
    (Owner::Module("abc"), classes::abc::FUNCTIONS),
    (Owner::Module("copy"), classes::copy::FUNCTIONS),
    (Owner::Module("dataclasses"), classes::dataclasses::FUNCTIONS),
    (Owner::Calls, classes::dataclasses::CALLS),
    (Owner::Calls, classes::DATA_METHODS),
    (Owner::Types, classes::enums::TYPES),
    (Owner::Calls, classes::enums::CALLS),
    (Owner::Types, classes::typing::TYPES),
    (Owner::Module("typing"), classes::typing::FUNCTIONS),
];

/// What calling a type does, in the order of [`Type::ALL`]. The last two are in `collections`.
pub static CONSTRUCTORS: &[Function] = constructors::FUNCTIONS;

pub static MATH_CONSTANTS: &[Constant] = math::CONSTANTS;

/// The members of each module that are plain values.
pub static CONSTANTS: &[(&str, &[Constant])] = &[
    ("math", MATH_CONSTANTS),
    ("dataclasses", classes::dataclasses::CONSTANTS),
    ("typing", classes::typing::CONSTANTS),
    ("collections.abc", classes::typing::COLLECTIONS),
];

pub(crate) static STANDARD: Standard = Standard {
    groups: GROUPS,
    constructors: CONSTRUCTORS,
    modules: &[
        "math",
        "random",
        "heapq",
        "collections",
        "itertools",
        "functools",
        "bisect",
        "operator",
        "copy",
        "dataclasses",
        "enum",
        "abc",
        "typing",
        "collections.abc",
    ],
    of_type: by_name::of_type,
    step: itertools::step,
};

fn named_natives(library: &Library, owner: Owner) -> impl Iterator<Item = (&'static str, Value)> {
    STANDARD
        .natives(library, move |other| other == owner)
        .map(|native| (native.function.name(), native.value()))
}

/// The standard functions and methods called `name`.
pub(crate) fn natives_named(name: &str) -> impl Iterator<Item = Native> {
    STANDARD
        .natives(&Library::SCRIPT, |_| true)
        .filter(move |native| native.function.name() == name)
}

/// The methods of the values of a type.
pub fn methods(ty: Type) -> impl Iterator<Item = &'static Function> {
    let has = move |owner| match owner {
        Owner::Methods(base) => ty.inherits(base),
        Owner::Statics(base) => base == ty,
        _ => false,
    };
    let all = move || STANDARD.natives(&Library::SCRIPT, has).map(|native| native.function);
    let is_first = move |&(at, method): &(usize, &Function)| {
        !ty.tags().is_empty() || all().take(at).all(|own| own.name() != method.name())
    };
    all().enumerate().filter(is_first).map(|(_, method)| method)
}

pub fn constructor(ty: Type) -> Option<&'static Function> {
    CONSTRUCTORS.get(ty as usize).or_else(|| by_name::of_type(Owner::Types, ty))
}

/// The declaration of a native function or a built-in type.
pub fn function(library: &Library, value: Value) -> Option<&'static Function> {
    match value.tag {
        Tag::Native => Some(STANDARD.native(library, value.handle()).function),
        _ => Type::from_value(value).and_then(constructor),
    }
}

pub(crate) fn is_standard(function: &Function) -> bool {
    let groups = GROUPS.iter().map(|&(_, functions)| functions).chain([CONSTRUCTORS]);
    groups
        .into_iter()
        .any(|functions| functions.as_ptr_range().contains(&std::ptr::from_ref(function)))
}

/// Whether, given numbers, it changes nothing and makes no object. It may pay and raise.
pub(crate) fn is_pure(function: &Function) -> bool {
    math::FUNCTIONS.as_ptr_range().contains(&std::ptr::from_ref(function))
        || matches!(function.name(), "bool" | "float" | "pow" | "round") && is_standard(function)
}

/// The types of a module that can be called. The built-ins have an empty `module`.
fn named_types(module: &str) -> impl Iterator<Item = (&'static str, Value)> {
    let named = move |&ty: &Type| {
        let name = constructor(ty)?.name();
        let owner = ty.name().strip_suffix(name)?;
        (owner.trim_end_matches('.') == module).then_some((name, ty.value()))
    };
    Type::ALL.iter().filter_map(named)
}

fn named_constants(constants: &'static [Constant]) -> impl Iterator<Item = (&'static str, Value)> {
    constants.iter().map(|constant| (constant.name, constant.value))
}

fn host_builtins(library: &Library) -> impl Iterator<Item = (&'static str, Value)> {
    named_natives(library, Owner::Host).chain(named_constants(library.constants))
}

fn standard_builtins() -> impl Iterator<Item = (&'static str, Value)> {
    let functions = named_natives(&Library::SCRIPT, Owner::Builtins);
    functions.chain(named_types("")).chain(classes::builtins::values())
}

/// Every name that needs no import, the host's first.
pub fn builtins(library: &Library) -> impl Iterator<Item = (&'static str, Value)> {
    host_builtins(library).chain(standard_builtins())
}

/// The value of a name that needs no import.
pub fn builtin(library: &Library, name: &str) -> Option<Value> {
    static BY_NAME: LazyLock<AHashMap<&str, Value>> =
        LazyLock::new(|| standard_builtins().collect());
    let hosts = host_builtins(library).find(|&(known, _)| known == name);
    hosts.map(|(_, value)| value).or_else(|| BY_NAME.get(name).copied())
}

pub fn module_names(library: &Library) -> impl Iterator<Item = &'static str> + use<> {
    STANDARD.module_names(library)
}

pub fn module(library: &Library, name: &str) -> Option<Value> {
    module_names(library)
        .position(|known| known == name)
        .map(|at| Value::object(Tag::Module, at as u32, 0))
}

/// The name of a module, or nothing if `module` is not one.
pub fn module_name(library: &Library, module: Value) -> &'static str {
    STANDARD.module_name(library, module).unwrap_or_default()
}

/// All that can be imported from `module`. The host's also has its record types, for annotations.
pub fn members(library: &Library, module: Value) -> Vec<(&'static str, Value)> {
    let name = module_name(library, module);
    let mut members = standard_members(module).to_vec();
    if Some(name) == library.module {
        members.extend(host_builtins(library));
        members.extend(
            library.records.iter().zip(0..).map(|(record, at)| (record.name, Type::record(at))),
        );
    }
    members
}

/// Nothing, for the host's module.
fn standard_members(module: Value) -> &'static [(&'static str, Value)] {
    static MEMBERS: LazyLock<Vec<Vec<(&str, Value)>>> = LazyLock::new(|| {
        let of = |&name: &&'static str| {
            let constants = CONSTANTS.iter().filter(|&&(owner, _)| owner == name);
            let constants = constants.flat_map(|&(_, constants)| named_constants(constants));
            let functions = named_natives(&Library::SCRIPT, Owner::Module(name));
            functions.chain(constants).chain(named_types(name)).collect()
        };
        STANDARD.modules.iter().map(of).collect()
    });
    MEMBERS
        .get(module.handle() as usize)
        .filter(|_| module.tag == Tag::Module)
        .map_or(&[], |all| all)
}

pub fn member(library: &Library, module: Value, name: &str) -> Option<Value> {
    let find = |all: &[(&str, Value)]| Some(all.iter().find(|&&(known, _)| known == name)?.1);
    match standard_members(module) {
        [] => find(&members(library, module)),
        all => find(all),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_two_builtins_have_one_name() {
        for (name, value) in standard_builtins() {
            assert!(builtin(&Library::SCRIPT, name).is_some_and(|found| found.is(value)), "{name}");
        }
    }

    #[test]
    fn constructors_are_in_the_order_of_their_types() {
        for (constructor, ty) in CONSTRUCTORS.iter().zip(Type::ALL) {
            assert_eq!(Some(constructor.name()), ty.name().rsplit('.').next());
        }
    }
}
