//! The type of each value.

use super::{Machine, Owner};
use crate::error::cut;
use crate::types::Type;
use crate::value::{Tag, Value};

impl Machine {
    /// What `type(value)` gives.
    pub(crate) fn type_of(&self, value: Value) -> Value {
        if let Some(kind) = self.kind_of(value).or_else(|| self.ordered_view(value)) {
            return kind.value();
        }
        let builtin = match value.tag {
            Tag::Record => return Type::record(value.extra()),
            Tag::Tuple => return value.class().unwrap_or(Type::Tuple.value()),
            Tag::Int => Type::Int,
            Tag::Float => Type::Float,
            Tag::Bool => Type::Bool,
            Tag::None | Tag::Unset | Tag::Cell | Tag::Foreign => Type::None,
            Tag::Short | Tag::Str => Type::Str,
            Tag::Pair => Type::Tuple,
            Tag::Native => match self.native(value.handle()).owner {
                Owner::Methods(_) => Type::MethodDescriptor,
                _ => Type::Builtin,
            },
            Tag::Method => Type::Builtin,
            Tag::Type | Tag::Class => Type::Type,
            Tag::Module => Type::Module,
            Tag::List => Type::List,
            Tag::Function => Type::Function,
            Tag::Range => Type::Range,
            Tag::Dict if self.table(value).factory.is_unset() => Type::Dict,
            Tag::Dict => Type::DefaultDict,
            Tag::Set => Type::Set,
            Tag::Keys => Type::Keys,
            Tag::Values => Type::Values,
            Tag::Items => Type::Items,
            Tag::Deque => Type::Deque,
            Tag::Iterator => Type::ALL[value.extra() as usize],
        };
        builtin.value()
    }

    /// The name of the type of `value`, for messages.
    pub fn type_name(&self, value: Value) -> String {
        self.name_of_type(self.type_of(value))
    }

    pub(crate) fn name_of_type(&self, ty: Value) -> String {
        match Type::from_value(ty) {
            Some(builtin) => builtin.name().into(),
            None if ty.tag == Tag::Class => cut(&self.str_of(self.seq(ty)[0])),
            None => self.library().records[ty.handle() as usize - Type::ALL.len()].name.into(),
        }
    }

    pub(crate) fn is_instance(&self, value: Value, ty: Value) -> bool {
        self.type_of(value).is(ty)
            || match Type::from_value(ty) {
                Some(base @ (Type::Int | Type::Tuple | Type::Dict)) => {
                    base.tags().contains(&value.tag)
                }
                _ => false,
            }
    }
}
