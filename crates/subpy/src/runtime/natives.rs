//! How a value names a native function, a constructor or a module.

use super::{Function, Library, Machine};
use crate::error::Result;
use crate::types::Type;
use crate::value::{Tag, Value};

/// Where a group of functions is found.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Owner {
    Builtins,
    Module(&'static str),
    /// Their first parameter is `self`.
    Methods(Type),
    /// Attributes of the type that take no `self`.
    Statics(Type),
    /// Each is what calling the type of its name does.
    Types,
    /// Each is what calling an object of the type of its name does.
    Calls,
    /// The library's.
    Host,
}

/// The standard library, which the runtime is given and does not otherwise know.
pub(crate) struct Standard {
    pub groups: &'static [(Owner, &'static [Function])],
    /// What calling a type does, in the order of [`Type::ALL`].
    pub constructors: &'static [Function],
    pub modules: &'static [&'static str],
    /// The function of [`Owner::Types`] or [`Owner::Calls`] that a type has.
    pub of_type: fn(Owner, Type) -> Option<&'static Function>,
    /// The next item of a native iterator, given the iterator and its state.
    pub step: fn(&mut Machine, Value, Value) -> Result<Option<Value>>,
}

/// A native function, and the number by which values name it.
#[derive(Clone, Copy)]
pub(crate) struct Native {
    pub id: u32,
    pub owner: Owner,
    pub function: &'static Function,
}

impl Native {
    pub fn value(self) -> Value {
        Value::object(Tag::Native, self.id, 0)
    }
}

impl Standard {
    #[inline]
    pub fn native(&self, library: &Library, id: u32) -> Native {
        let group = id as usize >> 16;
        let (owner, functions) = (self.groups.get(group).copied())
            .unwrap_or_else(|| (Owner::Host, library.functions[group - self.groups.len()]));
        Native { id, owner, function: &functions[id as usize & 0xffff] }
    }

    /// The functions of each owner that is `wanted`, the library's last.
    pub fn natives(
        &self,
        library: &Library,
        wanted: impl Fn(Owner) -> bool,
    ) -> impl Iterator<Item = Native> {
        let hosts = library.functions.iter().map(|&functions| (Owner::Host, functions));
        let groups = self.groups.iter().copied().chain(hosts).zip(0u32..);
        groups.filter(move |&((owner, _), _)| wanted(owner)).flat_map(
            |((owner, functions), group)| {
                functions.iter().zip(group << 16..).map(move |(function, id)| Native {
                    id,
                    owner,
                    function,
                })
            },
        )
    }

    /// In the order of the numbers by which values name them.
    pub fn module_names(&self, library: &Library) -> impl Iterator<Item = &'static str> + use<> {
        self.modules.iter().copied().chain(library.module)
    }

    pub fn module_name(&self, library: &Library, module: Value) -> Option<&'static str> {
        self.module_names(library)
            .nth(module.handle() as usize)
            .filter(|_| module.tag == Tag::Module)
    }
}

impl Machine {
    #[inline]
    pub(super) fn native(&self, id: u32) -> Native {
        self.standard.native(self.library(), id)
    }

    /// What calling `value` does, if it is a built-in type.
    #[inline]
    pub(super) fn constructor(&self, value: Value) -> Option<&'static Function> {
        let ty = Type::from_value(value)?;
        let later = || (self.standard.of_type)(Owner::Types, ty);
        self.standard.constructors.get(ty as usize).or_else(later)
    }
}
