//! The types that have no tag of their own: kinds of dict and set, and native objects, which are
//! rows with the tag of a bound method.

use super::{Function, Machine, Owner};
use crate::error::Result;
use crate::types::Type;
use crate::value::{Tag, Value};

impl Machine {
    /// The type of `value`, if it is one of those.
    #[inline]
    pub(crate) fn kind_of(&self, value: Value) -> Option<Type> {
        match value.tag {
            Tag::Dict | Tag::Set => self.table(value).kind,
            _ => value.object_type(),
        }
    }

    /// Makes a new dict or set one of that kind.
    pub(crate) fn with_kind(&mut self, table: Value, kind: Type) -> Value {
        self.table_mut(table).kind = Some(kind);
        table
    }

    #[inline]
    pub(crate) fn is_counter(&self, value: Value) -> bool {
        self.kind_of(value) == Some(Type::Counter)
    }

    /// Whether it is an `OrderedDict` or a view of one.
    pub(crate) fn is_ordered(&self, value: Value) -> bool {
        matches!(value.tag, Tag::Dict | Tag::Keys | Tag::Values | Tag::Items)
            && self.table(value).kind == Some(Type::OrderedDict)
    }

    /// The type of a view of an `OrderedDict`.
    pub(super) fn ordered_view(&self, value: Value) -> Option<Type> {
        let ty = match value.tag {
            Tag::Keys => Type::OrderedKeys,
            Tag::Values => Type::OrderedValues,
            Tag::Items => Type::OrderedItems,
            _ => return None,
        };
        self.is_ordered(value).then_some(ty)
    }

    pub(super) fn has_methods_of(&self, value: Value, ty: Type) -> bool {
        (ty == Type::Object && self.class_of(value).is_some())
            || (ty == Type::Int && value.tag == Tag::IntMember)
            || self.kind_of(value).map_or(ty.tags().contains(&value.tag), |kind| kind.inherits(ty))
    }

    pub(crate) fn new_object(&mut self, ty: Type, slots: &[Value]) -> Result<Value> {
        self.row(Tag::Method, ty.object_extra(), slots)
    }

    /// One of the [`Type::fields`] of a native object.
    pub(crate) fn object_field(&self, object: Value, name: &str) -> Option<Value> {
        let at = object.object_type()?.fields().iter().position(|&field| field == name)?;
        Some(self.nth(object, at).filter(|field| !field.is_unset()).unwrap_or(Value::NONE))
    }

    /// What calling a native object does.
    pub(super) fn call_of(&self, object: Value) -> Option<&'static Function> {
        (self.standard.of_type)(Owner::Calls, object.object_type()?)
    }

    pub(crate) fn step_native(&mut self, iterator: Value, state: Value) -> Result<Option<Value>> {
        (self.standard.step)(self, iterator, state)
    }

    /// `slice(start, stop, step)`
    pub(crate) fn new_slice(&mut self, bounds: [Value; 3]) -> Result<Value> {
        self.new_object(Type::Slice, &bounds)
    }

    /// The start, stop and step of `value`, if it is a slice.
    #[inline]
    pub(crate) fn slice_bounds(&self, value: Value) -> Option<[Value; 3]> {
        value.object_type().filter(|&ty| ty == Type::Slice)?;
        self.seq(value).first_chunk().copied()
    }
}
