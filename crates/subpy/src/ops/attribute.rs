//! Reading, assigning and deleting the attributes of instances and classes.

use crate::error::cut;
use crate::price::NAME_SEARCH;
use crate::runtime::{Flag, Found, Name, Part, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail, msg, refuse};

impl Machine {
    /// What the script's own classes say that `object.name` is.
    #[inline(always)]
    pub(crate) fn own_attribute(&mut self, object: Value, name: Name) -> Result<Option<Found>> {
        let (class, instance) = match self.class_of(object) {
            _ if name.text.is_empty() => return Ok(None),
            Some(class) => (class, Some(object)),
            None if object.tag == Tag::Class => (object, None),
            None if object.is_a(Type::Super) => return self.inherited(object, name),
            None => return Ok(None),
        };
        let member = self.member(class, name)?;
        let held = self.class_value(&member);
        if !held.is_some_and(|held| held.is_a(Type::Property))
            && let Some(value) =
                instance.zip(member.slot()).and_then(|(it, slot)| self.slot_value(it, slot))
        {
            return Ok(Some(Found::Value(value)));
        }
        if held.is_some()
            && instance.and(member.slot()).is_some()
            && self.is_hidden_by_slot(class, name.text)?
        {
            return Ok(None);
        }
        if held.is_none() && instance.is_none() {
            self.refuse_slot(class, name.text)?;
        }
        held.map(|held| self.reached(held, instance, class)).transpose()
    }

    /// Whether `__slots__` has the name below the base that defines it, and so hides that.
    fn is_hidden_by_slot(&self, class: Value, name: &str) -> Result<bool> {
        for class in self.lineage(class).take_while(|&class| self.defined(class, name).is_none()) {
            let slots = self.defined(class, "__slots__").and_then(|slots| self.items(slots));
            let slots = slots.as_deref().unwrap_or_default();
            self.pay(NAME_SEARCH + slots.len() as u64)?;
            if slots.iter().any(|&slot| self.text(slot).is_some_and(|slot| &*slot == name)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// In CPython each name in `__slots__` is an attribute of the class too: a descriptor.
    #[cold]
    fn refuse_slot(&self, class: Value, name: &str) -> Result<()> {
        let has_slots = |&class: &Value| {
            self.has_flag(class, Flag::Closed) || self.defined(class, "__slots__").is_some()
        };
        let layout =
            self.lineage(class).find(has_slots).and_then(|class| self.part(class, Part::Layout));
        if layout.is_some_and(|layout| self.find_name(layout, name).is_some()) {
            return refuse!(self, AttributeError,
                "`{}` is a slot, which in Sub-Python only an instance has", cut(name);
                "reach it through an instance, as `self.name` does");
        }
        Ok(())
    }

    /// `super().name`. A `super` holds the class to look above, and an instance or a subclass.
    fn inherited(&mut self, above: Value, name: Name) -> Result<Option<Found>> {
        let (class, receiver) = (self.seq(above)[0], self.seq(above)[1]);
        let Some(base) = self.part(class, Part::Base) else { return Ok(None) };
        let member = self.member(base, name)?;
        if self.class_value(&member).is_none() {
            self.refuse_slot(base, name.text)?;
        }
        let own_class = self.class_of(receiver);
        let (instance, class) = (own_class.map(|_| receiver), own_class.unwrap_or(receiver));
        self.class_value(&member).map(|held| self.reached(held, instance, class)).transpose()
    }

    /// `object.name = value`, or `del object.name` if there is no value. `string` is the name.
    #[inline(never)]
    pub(crate) fn change_attribute(
        &mut self,
        object: Value,
        (name, string): (Name, Value),
        value: Option<Value>,
    ) -> Result<()> {
        self.may_run_script([object, string, value.unwrap_or(Value::NONE)]);
        if name.text.is_empty()
            || name.text.starts_with("__")
                && name.text.ends_with("__")
                && !Special::is_one(name.text)
        {
            return refuse!(
                self,
                AttributeError,
                "`{}` cannot be changed in Sub-Python",
                cut(name.text)
            );
        }
        if object.tag == Tag::Class {
            return self.change_class(object, string, value);
        }
        let Some(class) = self.class_of(object) else {
            return self.has_fixed_attributes(object, name);
        };
        let member = self.member(class, name)?;
        if let Some(frozen) = self.frozen_by(class, name) {
            return fail!(self, FrozenInstanceError, "cannot assign to field '{}'", cut(name.text);
                "`{}` is frozen; make a changed copy with replace()", self.name_of_type(frozen));
        }
        if let Some(property) = self.class_value(&member).filter(|held| held.is_a(Type::Property)) {
            return self.change_property(object, property, name, value);
        }
        if object.tag == Tag::Tuple
            || (self.is_enum(class) && matches!(name.text, "name" | "value"))
        {
            return self.has_fixed_attributes(object, name);
        }
        if name.text == "args" && self.error_kind(class).is_some() {
            return self.change_args(object, value);
        }
        match (member.slot(), value) {
            (Some(slot), Some(value)) => self.set_slot(object, slot, value),
            (Some(slot), None) if self.slot_value(object, slot).is_some() => {
                self.set_slot(object, slot, Value::UNSET)
            }
            (None, Some(value)) if !self.has_flag(class, Flag::Closed) => {
                self.store(object, string, value)
            }
            (_, Some(_)) => fail!(self, AttributeError,
                "'{}' object has no attribute '{}'", self.type_name(object), cut(name.text);
                "it can have only the attributes that its class lists in `__slots__`"),
            (_, None) => fail!(
                self,
                AttributeError,
                "'{}' object has no attribute '{}'",
                self.type_name(object),
                cut(name.text)
            ),
        }
    }

    /// The `args` of an exception are always a tuple.
    fn change_args(&mut self, exception: Value, items: Option<Value>) -> Result<()> {
        let Some(items) = items else { return fail!(self, TypeError, "args may not be deleted") };
        self.holding([exception], |m| {
            let start = m.stack.len();
            m.push_items(items)?;
            m.tuple_from_stack(start).and_then(|args| m.set_slot(exception, 0, args))
        })
    }

    /// The frozen dataclass that forbids changing the attribute. A plain subclass may add others.
    fn frozen_by(&self, class: Value, name: Name) -> Option<Value> {
        let frozen = self.lineage(class).find(|&class| self.has_flag(class, Flag::Frozen))?;
        let fields = self.sure_part(frozen, Part::Members);
        let field =
            self.find_name(fields, name.text).map(|at| self.table(fields).entry(at).value());
        (frozen.is(class) || field.is_some_and(|field| !field.is_none())).then_some(frozen)
    }

    fn change_property(
        &mut self,
        object: Value,
        property: Value,
        name: Name,
        value: Option<Value>,
    ) -> Result<()> {
        let method = self.seq(property)[if value.is_some() { 1 } else { 2 }];
        let (name, ty) = (name.text, || self.type_name(object));
        match value {
            Some(_) if method.is_none() => fail!(self, AttributeError,
                "property '{name}' of '{}' object has no setter", ty();
                "add a method under `@{name}.setter`, or assign the attribute that it reads"),
            None if method.is_none() => {
                fail!(self, AttributeError, "property '{name}' of '{}' object has no deleter", ty())
            }
            Some(value) => self.call(method, &[object, value]).map(drop),
            None => self.call(method, &[object]).map(drop),
        }
    }

    fn change_class(&mut self, class: Value, name: Value, value: Option<Value>) -> Result<()> {
        let text = cut(&self.str_of(name));
        self.pay(NAME_SEARCH)?;
        self.open_class(class)?;
        if self.is_enum(class)
            && self.defined(class, &text).is_some_and(|old| self.type_of(old).is(class))
        {
            return fail!(self, AttributeError, "cannot reassign member '{text}'");
        }
        self.check_attribute_of(class, &text)?;
        if self.defined(class, &text).is_none() {
            self.refuse_slot(class, &text)?;
        }
        match value {
            Some(value) => self.define_attribute(class, name, value),
            None if self.undefine(class, &text)? => Ok(()),
            None => fail!(
                self,
                AttributeError,
                "type object '{}' has no attribute '{text}'",
                self.name_of_type(class)
            ),
        }
    }

    /// A named tuple is read as a plain one in many places, so it cannot change how that is done.
    pub(crate) fn check_attribute_of(&self, class: Value, name: &str) -> Result<()> {
        let fixed = [
            Special::INIT,
            Special::LEN,
            Special::ITER,
            Special::NEXT,
            Special::REVERSED,
            Special::CONTAINS,
            Special::GET_ITEM,
        ];
        if self.part(class, Part::Fields).is_some()
            && fixed.iter().any(|which| which.name().text == name)
        {
            return refuse!(self, TypeError, "a named tuple cannot define `{name}` in Sub-Python";
                "write a dataclass instead");
        }
        Ok(())
    }

    #[cold]
    fn has_fixed_attributes(&self, object: Value, name: Name) -> Result<()> {
        let (ty, name) = (self.type_name(object), cut(name.text));
        let message = msg!("cannot change the attribute '{name}' of a '{ty}' object");
        let is_subclassed =
            object.class().is_some_and(|class| self.part(class, Part::Base).is_some());
        match object.tag {
            Tag::Record => fail!(self, AttributeError, message;
                "this is read-only; keep your own notes in a variable or in an object of your own"),
            Tag::Tuple if !is_subclassed => fail!(self, AttributeError, message;
                "a tuple never changes; `_replace` makes a changed copy of a named one"),
            Tag::Type | Tag::ErrorType => fail!(self, TypeError, message),
            Tag::Function | Tag::Method | Tag::Module | Tag::Tuple | Tag::Dict => {
                refuse!(self, AttributeError, message;
                    "in Sub-Python only your own classes and their instances take attributes")
            }
            _ => fail!(self, AttributeError, message),
        }
    }
}
