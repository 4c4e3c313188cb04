//! What a `class` statement does before and after its body.

use super::{abc, enums};
use crate::error::cut;
use crate::price::BASES;
use crate::runtime::{Flag, Part};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail, refuse};

impl Machine {
    /// A rooted class, with nothing of its own yet.
    pub(crate) fn begin_class(&mut self, name: Value, base: Value) -> Result<Value> {
        use Type::{Abc, Enum, IntEnum, NamedTuple, Object};
        if self.enum_members(base).is_some_and(|members| !self.seq(members).is_empty()) {
            return fail!(self, TypeError, "cannot extend the enum '{}'", self.name_of_type(base);
                "an enum that has members cannot be a base");
        }
        if matches!(base.tag, Tag::Class | Tag::ErrorType)
            || matches!(Type::from_value(base), Some(Object | Abc | Enum | IntEnum | NamedTuple))
        {
            return self.new_class(name, base);
        }
        refuse!(self, TypeError, "{} cannot be the base of a class in Sub-Python", self.show(base);
            "a base is an own class, an exception, Enum, IntEnum, NamedTuple or ABC; keep a list or a dict \
             in an attribute")
    }

    /// Gives a rooted class what its body has assigned. `annotated` is a tuple of the names that it
    /// annotates, with that of each `ClassVar` in a tuple of its own.
    pub(crate) fn finish_class(
        &mut self,
        class: Value,
        namespace: &[(Value, Value)],
        annotated: Value,
    ) -> Result<()> {
        self.set_part(class, Part::Annotated, annotated);
        for &(name, value) in namespace {
            if value.is_a(Type::CachedProperty) {
                self.seq_mut(value)[1] = name;
            }
            self.define_attribute(class, name, value)?;
        }
        // The methods of a `NamedTuple` are moved to a class that has a hash already.
        if !self.origin(class).is(Type::NamedTuple.value())
            && self.defined(class, "__eq__").is_some()
            && self.defined(class, "__hash__").is_none()
        {
            self.define_named(class, "__hash__", Value::NONE)?;
        }
        if let Some(slots) = self.defined(class, "__slots__") {
            self.declare_slots(class, slots)?;
        }
        match Type::from_value(self.origin(class)) {
            Some(Type::NamedTuple) => self.make_named_tuple(class, annotated)?,
            Some(Type::Enum | Type::IntEnum) => enums::add_members(self, class, namespace)?,
            Some(Type::Abc) => abc::note_abstract(self, class, namespace)?,
            _ => {}
        }
        namespace
            .iter()
            .try_for_each(|&(name, _)| self.check_attribute_of(class, &self.str_of(name)))
    }

    pub(super) fn define_named(&mut self, class: Value, name: &str, value: Value) -> Result<()> {
        let name = self.str(name)?;
        self.define_attribute(class, name, value)
    }

    /// Lets the instances of `class` have no more attributes than it has slots, if its bases agree.
    pub(super) fn close_class(&mut self, class: Value) -> Result<()> {
        let is_plain =
            matches!(Type::from_value(self.origin(class)), Some(Type::Object | Type::Abc));
        let is_closed =
            self.part(class, Part::Base).map_or(is_plain, |base| self.has_flag(base, Flag::Closed));
        self.set_flag(class, Flag::Closed, is_closed);
        let Some(base) = self.part(class, Part::Base).filter(|_| is_closed) else { return Ok(()) };
        let Some(slots) = self.part(base, Part::Layout) else { return Ok(()) };
        // In CPython the slot could then be neither assigned nor copied.
        let hiding = self.table(self.sure_part(class, Part::Attributes)).iter().find(|entry| {
            !(entry.value().is_unset() || entry.value().is_a(Type::Property))
                && self.find_name(slots, &self.str_of(entry.key())).is_some()
        });
        match hiding {
            Some(entry) => {
                refuse!(self, TypeError, "in Sub-Python {} cannot hide a slot of the base", self.show(entry.key());
                "give it another name, or assign it in `__init__`")
            }
            None => Ok(()),
        }
    }

    /// Lets a slot of `class` hide what a base defines by its name.
    pub(super) fn hide_inherited(&mut self, class: Value, name: Value) -> Result<()> {
        let text = self.name_text(name);
        self.pay_bulk(self.lineage(class).count(), BASES)?;
        if self.lineage(class).skip(1).any(|base| self.defined(base, &text).is_some()) {
            self.define_attribute(class, name, Value::UNSET)?;
        }
        Ok(())
    }

    fn declare_slots(&mut self, class: Value, slots: Value) -> Result<()> {
        let names = if slots.is_str() { self.list(&[slots])? } else { self.collect(slots)? };
        let mut is_open = false;
        for at in 0..self.seq(names).len() {
            let name = self.seq(names)[at];
            let Some(text) = self.text(name) else {
                return fail!(self, TypeError, "__slots__ items must be strings");
            };
            if self.defined(class, &text).is_some() {
                return fail!(self, ValueError, "'{}' in __slots__ conflicts with class variable", cut(&text);
                    "give it its first value in `__init__`");
            }
            is_open |= &*text == "__dict__";
            let name = if text.starts_with("__") && !text.ends_with("__") {
                let owner = self.str_of(self.sure_part(class, Part::Name));
                self.str(&format!("_{}{}", owner.trim_start_matches('_'), &*text))?
            } else {
                name
            };
            self.slot_for(class, name)?;
            self.hide_inherited(class, name)?;
        }
        if !is_open {
            self.close_class(class)?;
        }
        Ok(())
    }

    fn make_named_tuple(&mut self, class: Value, fields: Value) -> Result<()> {
        let defaults = self.list(&[])?;
        for at in 0..self.seq(fields).len() {
            let Some(name) = self.text(self.seq(fields)[at]).map(|name| name.to_string()) else {
                return refuse!(self, TypeError, "a NamedTuple cannot have a ClassVar";
                    "assign it without an annotation");
            };
            if name.starts_with('_') {
                return fail!(
                    self,
                    ValueError,
                    "Field names cannot start with an underscore: '{}'",
                    cut(&name)
                );
            }
            match self.defined(class, &name) {
                Some(default) => self
                    .push(defaults, default)
                    .and_then(|()| self.undefine(class, &name).map(drop))?,
                None if self.seq(defaults).is_empty() => self.pay_items(1)?,
                None => {
                    return fail!(self, TypeError, "Non-default namedtuple field {} cannot follow a default field", cut(&name);
                        "put the fields that have defaults last");
                }
            }
        }
        self.set_part(class, Part::Fields, fields);
        self.set_part(class, Part::Defaults, defaults);
        self.set_part(class, Part::Origin, Type::Tuple.value());
        self.set_flag(class, Flag::Closed, true);
        Ok(())
    }
}
