//! The built-ins that are about classes and attributes.

use crate::price::ITEM;
use crate::runtime::Name;
use crate::stdlib::typed::{Str, builtin};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Function, Machine, Result, Type, fail, refuse};

const SEARCH: &str = "8 for an attribute of an own class or instance, and 200 for any other";

pub const FUNCTIONS: &[Function] = &[
    builtin!("callable(value, /) -> bool", 8, "Whether `value` can be called.", |m, value: Value| {
        m.pay_items(m.class_of(value).map_or(0, |class| 2 * m.lineage(class).count()))?;
        Ok(Value::bool(m.is_callable(value)))
    })
    .plus("2 a base"),
    builtin!(
        "getattr(object, name, default=..., /)",
        0,
        "The attribute with this name, or `default` if there is none.",
        |m, object: Value, name: Str, default: Option<Value>| match default {
            Some(default) => Ok(m.attribute_if_any(object, name.0)?.unwrap_or(default)),
            None => m.attribute_named(object, name.0),
        }
    )
    .plus(SEARCH),
    builtin!("hasattr(object, name, /) -> bool", 0, "Whether there is an attribute with this name.", |m, object: Value, name: Str| {
        m.attribute_if_any(object, name.0).map(|found| Value::bool(found.is_some()))
    })
    .plus(SEARCH),
    builtin!(
        "issubclass(type, types, /) -> bool",
        1,
        "Whether a type is or comes from another, or one of a tuple of types.",
        |m, ty: Value, types: Value| {
            if !ty.is_type() {
                return fail!(m, TypeError, "issubclass() arg 1 must be a class"; "for a value, write isinstance()");
            }
            m.is_among(ty, types, 0).map(Value::bool)
        }
    )
    .plus("1 a type in a tuple"),
    builtin!(
        "setattr(object, name, value, /) -> None",
        2,
        "Assigns the attribute with this name.",
        |m, object: Value, name: Str, value: Value| m.set_attribute_named(object, name.0, value).map(|()| Value::NONE)
    )
    .plus("8"),
];

pub const TYPES: &[Function] = &[
    builtin!(
        "object()",
        0,
        "Something that equals only itself. It is the base of all classes.",
        |m| { m.stand_in(Type::Object.value()).and_then(|class| m.new_instance(class)) }
    ),
    builtin!(
        "super(type=..., object=..., /)",
        3,
        "The methods that `object` has from the bases of `type`. A method can leave out both.",
        |m, class: Option<Value>, object: Option<Value>| {
            let (Some(class @ Value { tag: Tag::Class, .. }), Some(object)) = (class, object)
            else {
                return refuse!(m, RuntimeError, "super() needs an own class and an instance";
                    "call it in a method, whose first parameter is `self`");
            };
            if !m.is_subclass(
                if object.tag == Tag::Class { object } else { m.type_of(object) },
                class,
            )? {
                return fail!(
                    m,
                    TypeError,
                    "super(type, obj): obj must be an instance or subtype of type"
                );
            }
            m.new_object(Type::Super, &[class, object])
        }
    ),
    builtin!(
        "property(fget=None, fset=None, fdel=None, doc=None)",
        4,
        "An attribute that a method works out each time that it is read.",
        |m, getter: Value, setter: Value, deleter: Value, _doc: Value| m
            .new_object(Type::Property, &[getter, setter, deleter])
    ),
    builtin!(
        "staticmethod(function, /)",
        3,
        "A method that takes no `self`.",
        |m, function: Value| { m.new_object(Type::StaticMethod, &[function]) }
    ),
    builtin!(
        "classmethod(function, /)",
        3,
        "A method that takes the class in place of `self`.",
        |m, function: Value| { m.new_object(Type::ClassMethod, &[function]) }
    ),
];

pub const PROPERTY_METHODS: &[Function] = &[
    builtin!(
        "getter(self, function, /)",
        4,
        "A copy that is read by `function`.",
        |m, property: Value, function: Value| { with_method(m, property, 0, function) }
    ),
    builtin!(
        "setter(self, function, /)",
        4,
        "A copy that is assigned by `function`.",
        |m, property: Value, function: Value| { with_method(m, property, 1, function) }
    ),
    builtin!(
        "deleter(self, function, /)",
        4,
        "A copy that is deleted by `function`.",
        |m, property: Value, function: Value| { with_method(m, property, 2, function) }
    ),
];

fn with_method(m: &mut Machine, property: Value, at: usize, function: Value) -> Result<Value> {
    let mut methods = m.seq(property).clone();
    methods[at] = function;
    m.new_object(Type::Property, &methods)
}

/// The exceptions and the constants that need no import.
pub fn values() -> impl Iterator<Item = (&'static str, Value)> {
    let is_builtin =
        |kind: &&ErrorKind| !matches!(kind, ErrorKind::OutOfFuel | ErrorKind::FrozenInstanceError);
    let errors = ErrorKind::ALL.iter().filter(is_builtin).map(|kind| (kind.name(), kind.value()));
    errors.chain([("NotImplemented", Value::NOT_IMPLEMENTED), ("Ellipsis", Value::ELLIPSIS)])
}

impl Machine {
    /// Whether `ty` comes from `types`, or from one in a tuple or a union of them.
    pub(crate) fn is_among(&self, ty: Value, types: Value, depth: u32) -> Result<bool> {
        if types.is_type() {
            return self.is_subclass(ty, types);
        }
        let is_union = types.is_a(Type::Alias) && self.seq(types).len() == 2;
        if !is_union && (types.is_annotation() || types.is_a(Type::Alias)) {
            return refuse!(self, TypeError, "this type is only for annotations, and cannot be tested for";
                "name the types themselves, as in isinstance(value, (list, tuple))");
        }
        if !is_union && !types.is_tuple() {
            return fail!(self, TypeError, "isinstance() arg 2 must be a type or a tuple of types");
        }
        for &one in self.items_of(types).iter() {
            self.pay(ITEM)?;
            let one = if is_union && one.is_none() { Type::None.value() } else { one };
            if self.is_among(ty, one, self.deeper(depth)?)? {
                return Ok(true);
            }
        }
        Ok(false)
    }

    pub(crate) fn attribute_if_any(&mut self, object: Value, name: Value) -> Result<Option<Value>> {
        self.catching_any(&[ErrorKind::AttributeError], |m| m.attribute_named(object, name))
    }

    pub(super) fn set_attribute_named(
        &mut self,
        object: Value,
        name: Value,
        value: Value,
    ) -> Result<()> {
        let text = self.name_text(name);
        self.set_attribute(object, (Name::computed(&text), name), Some(value))
    }
}
