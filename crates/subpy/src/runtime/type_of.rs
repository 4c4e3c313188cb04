//! The type of each value.

use super::{Flag, Machine, Owner, Part};
use crate::error::{ErrorKind, Result, cut};
use crate::price::BASES;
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
            Tag::Instance | Tag::IntMember => {
                let class = self.class_of(value).expect("an instance has a class");
                return if self.has_flag(class, Flag::StandIn) {
                    self.origin(class)
                } else {
                    class
                };
            }
            Tag::Bound => Type::BoundMethod,
            Tag::Singleton => Type::ALL[value.handle() as usize],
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
            Tag::Type | Tag::ErrorType | Tag::Class => Type::Type,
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
            None if ty.tag == Tag::ErrorType => ErrorKind::ALL[ty.handle() as usize].name().into(),
            None if ty.tag == Tag::Class => cut(&self.str_of(self.seq(ty)[0])),
            None => self.library().records[ty.handle() as usize - Type::ALL.len()].name.into(),
        }
    }

    /// Whether the type `ty` is `base` or comes from it.
    pub(crate) fn is_subclass(&self, ty: Value, base: Value) -> Result<bool> {
        if ty.is(base) || base.is(Type::Object.value()) {
            return Ok(true);
        }
        if ty.tag == Tag::Class && base.tag == Tag::Class {
            self.pay(self.part(ty, Part::Depth).map_or(0, |depth| depth.bits / BASES))?;
            return Ok(self.lineage(ty).any(|class| class.is(base)));
        }
        let origin = if ty.tag == Tag::Class { self.origin(ty) } else { ty };
        if let (Some(kind), Some(base)) =
            (ErrorKind::from_value(origin), ErrorKind::from_value(base))
        {
            return Ok(kind.is_a(base));
        }
        Ok(match (Type::from_value(origin), Type::from_value(base)) {
            (Some(Type::IntEnum), Some(Type::Int | Type::Enum)) => true,
            (Some(origin), Some(base)) => origin.inherits(base),
            _ => false,
        })
    }
}
