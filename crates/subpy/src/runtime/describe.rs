//! `str()` and `repr()` of what has a class, by its own methods or else as `object` does it.

use super::{Machine, Special};
use crate::error::{ErrorKind, Result};
use crate::fail;
use crate::types::Type;
use crate::value::{Tag, Value};

/// The containers whose `repr` is under way, outermost first, so that one inside itself is `...`.
#[derive(Default)]
pub(super) struct Printing(pub Vec<Value>);

impl Machine {
    /// The string that a special method gives, if the class has it.
    pub(crate) fn special_text<const N: usize>(
        &mut self,
        which: Special,
        args: [Value; N],
    ) -> Result<Option<Value>> {
        match self.call_special(which, args)? {
            Some(other) if !other.is_str() => fail!(self, TypeError,
                "{} returned non-string (type {})", which.name().text, self.type_name(other);
                "it must `return` a string, not print one"),
            text => Ok(text),
        }
    }

    pub(super) fn object_repr(&mut self, object: Value) -> Result<Value> {
        self.special_text(Special::REPR, [object])?.map_or_else(|| self.default_repr(object), Ok)
    }

    pub(super) fn object_str(&mut self, object: Value) -> Result<Value> {
        self.special_text(Special::STR, [object])?.map_or_else(|| self.default_str(object), Ok)
    }

    pub(crate) fn default_repr(&mut self, object: Value) -> Result<Value> {
        self.holding([object], |m| m.compose(|m, out| m.write_default_repr(out, object)))
    }

    pub(crate) fn default_str(&mut self, object: Value) -> Result<Value> {
        let ty = self.type_of(object);
        if object.tag == Tag::IntMember {
            return self.to_str(object.plain());
        }
        if let Some(name) = self.stored(object, "name").filter(|_| self.is_enum(ty)) {
            return self.str(&format!("{}.{}", self.name_of_type(ty), &*self.str_of(name)));
        }
        let (Some(kind), Some(args)) = (self.error_kind(ty), self.slot_value(object, 0)) else {
            return self.object_repr(object);
        };
        self.descending(super::LEAST_WEIGHT, |m| match m.items(args).as_deref() {
            Some([]) => Ok(Value::short("")),
            Some(&[key]) if kind == ErrorKind::KeyError => {
                m.compose(|m, out| m.write_repr(out, key))
            }
            Some(&[only]) => m.to_str(only),
            _ => m.to_str(args),
        })
    }

    /// Does `work` while `object` counts as being printed; or gives `None` if it already is.
    pub(crate) fn printing<T>(
        &mut self,
        object: Value,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<Option<T>> {
        self.pay_items(self.printing.0.len() / 8)?;
        if self.printing.0.iter().any(|open| open.is(object)) {
            return Ok(None);
        }
        self.printing.0.push(object);
        let result = work(self);
        self.printing.0.pop();
        result.map(Some)
    }

    /// The `__name__` of a class, a type or a function of any kind.
    pub(crate) fn name_of(&self, value: Value) -> Option<String> {
        Some(match value.tag {
            Tag::Class => self.str_of(self.seq(value)[0]).to_string(),
            Tag::Type | Tag::ErrorType => self.name_of_type(value).rsplit('.').next()?.into(),
            // `wraps` leaves a new name in a function's last slot.
            Tag::Function => match self.seq(value).last() {
                Some(&new) if new.is_a(Type::NewName) => self.str_of(self.seq(new)[0]).to_string(),
                _ => self.codes[value.extra() as usize].name.to_string(),
            },
            Tag::Native => self.native(value.handle()).function.name().into(),
            Tag::Method if value.object_type().is_none() => {
                self.native(value.extra()).function.name().into()
            }
            _ if value.is_a(Type::Function) || value.is_a(Type::Cached) => {
                self.text(self.seq(value)[1])?.to_string()
            }
            _ if value.tag == Tag::Bound || value.is_a(Type::StaticMethod) => {
                let inner = self.seq(value)[0];
                return if inner.tag == Tag::Function
                    || inner.is_a(Type::Function)
                    || inner.is_a(Type::Cached)
                {
                    self.name_of(inner)
                } else {
                    None
                };
            }
            _ => return None,
        })
    }
}
