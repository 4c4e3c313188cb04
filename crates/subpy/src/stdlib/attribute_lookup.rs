//! The attributes of what has a class, and those whose name is a value.

use super::Attribute;
use super::template::ATTRIBUTE_SEARCH;
use crate::price::NAME_SEARCH;
use crate::runtime::{Found, Name, Owner, Part};
use crate::value::{Tag, Value};
use crate::{Library, Machine, Result, Type, stdlib};

impl Machine {
    /// What `object.name` is by its class, unless it is left to the built-in types.
    #[inline(always)]
    pub(super) fn class_attribute(
        &mut self,
        object: Value,
        (name, string): (Name, Value),
    ) -> Result<Option<Found>> {
        let is_own = match object.tag {
            Tag::Tuple => self.is_object(object),
            Tag::Class => self.part(object, Part::Attributes).is_some(),
            tag => matches!(tag, Tag::Instance | Tag::IntMember | Tag::Method),
        };
        if is_own && let Some(found) = self.own_attribute(object, name)? {
            return Ok(Some(found));
        }
        if name.text.starts_with("__")
            && let Some(found) = self.given_attribute(object, name.text)?
        {
            return Ok(Some(found));
        }
        if object.tag == Tag::Instance || object.is_a(Type::Super) {
            self.no_attribute(object, string)
        } else {
            Ok(None)
        }
    }

    /// The special attributes that no class needs to define.
    #[inline(never)]
    fn given_attribute(&mut self, object: Value, name: &str) -> Result<Option<Found>> {
        self.pay(NAME_SEARCH)?;
        match name {
            "__class__" => return Ok(Some(Found::Value(self.type_of(object)))),
            "__name__" => {
                return self
                    .name_of(object)
                    .map(|name| self.str(&name).map(Found::Value))
                    .transpose();
            }
            _ => {}
        }
        let receiver = if object.is_a(Type::Super) { self.seq(object)[1] } else { object };
        let mut methods = stdlib::STANDARD
            .natives(&Library::SCRIPT, |owner| owner == Owner::Methods(Type::Object));
        let Some(method) =
            methods.find(|method| method.function.name() == name).map(|method| method.value())
        else {
            return Ok(None);
        };
        Ok(match receiver.tag {
            Tag::Class | Tag::ErrorType => Some(Found::Value(method)),
            _ => self.class_of(receiver).map(|_| Found::Method(method, receiver)),
        })
    }

    /// A string as the name of an attribute. No class has one that is longer than this gives.
    pub(crate) fn name_text(&self, string: Value) -> String {
        let text = self.str_of(string);
        text[..text.ceil_char_boundary(Name::MOST_BYTES + 1)].into()
    }

    /// What an instance holds by a name that its class, which has no base, does not define.
    #[inline(always)]
    fn plain_field(&self, instance: Value, name: Value) -> Result<Option<Value>> {
        let class = instance.class().filter(|&class| self.part(class, Part::Base).is_none());
        let dicts = class
            .map(|class| [Part::Layout, Part::Attributes].map(|part| self.sure_part(class, part)));
        let slot = dicts
            .filter(|&[_, defined]| self.find_immediate(defined, name).is_none())
            .and_then(|[layout, _]| self.find_immediate(layout, name));
        let field = slot
            .filter(|_| !name.is(Name::HIDDEN))
            .and_then(|(slot, _)| self.slot_value(instance, slot));
        field.map(|field| self.pay(NAME_SEARCH).map(|()| field)).transpose()
    }

    /// `getattr(object, name)`
    pub(crate) fn attribute_named(&mut self, object: Value, name: Value) -> Result<Value> {
        if object.tag == Tag::Instance
            && let Some(field) = self.plain_field(object, name)?
        {
            return Ok(field);
        }
        self.holding([object, name], |m| {
            if m.is_object(object) || object.tag == Tag::Class || object.is_a(Type::Super) {
                let text = m.name_text(name);
                if let Some(found) = m.class_attribute(object, (Name::computed(&text), name))? {
                    return m.as_value(found);
                }
            }
            m.pay(ATTRIBUTE_SEARCH + m.str_of(name).size() as u64 / 256)?;
            let attribute = Attribute::new(m.library(), &m.str_of(name), name);
            m.attribute(object, &attribute)
        })
    }

    /// `object.name = value`, or `del object.name` if there is no value.
    pub(crate) fn set_attribute(
        &mut self,
        object: Value,
        name: (Name, Value),
        value: Option<Value>,
    ) -> Result<()> {
        match (object.own_module(), value) {
            (None, _) => self.change_attribute(object, name, value),
            // Only the start of a computed name is in its `text`.
            (Some(_), Some(value)) if name.0.text.len() > Name::MOST_BYTES => {
                let whole = self.str_of(name.1).to_string();
                self.set_module_attribute(object, &whole, value)
            }
            (Some(_), Some(value)) => self.set_module_attribute(object, name.0.text, value),
            (Some(_), None) => self.delete_module_attribute(object, name.0.text),
        }
    }
}
