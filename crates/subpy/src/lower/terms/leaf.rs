//! The operands that a closure reads by itself. None of them makes a call, so a closure
//! that has only these saves no registers.

use super::node;
use crate::optimise::{Term, TermKind};
use crate::runtime::{Key, Place, Quick};
use crate::value::Tag;
use crate::{Machine, Value};

/// Something that gives a value, or misses.
pub(super) trait Source: Send + Sync + 'static {
    fn value(&self, m: &mut Machine) -> Option<Value>;

    #[inline(always)]
    fn is_true(&self, m: &mut Machine) -> Option<bool> {
        self.value(m).and_then(|value| truth(m, value))
    }
}

#[inline(always)]
pub(super) fn truth(m: &mut Machine, value: Value) -> Option<bool> {
    match value.tag {
        Tag::Bool | Tag::Int | Tag::None => Some(value.bits != 0),
        _ => m.plain_truth(value),
    }
}

#[inline(always)]
pub(super) fn if_set(value: Value) -> Option<Value> {
    (!value.is_unset()).then_some(value)
}

/// `variable.name`, where that is a field.
pub(super) struct Field(Place, Key);

/// `variable[variable]` or `variable[1]`, in a list or a tuple.
pub(super) struct Item(Place, Place);

impl Field {
    pub fn of(term: &Term) -> Option<Field> {
        let TermKind::Field(object, key) = &term.kind else { return None };
        Some(Field(object.place()?, *key))
    }
}

impl Item {
    pub fn of(term: &Term) -> Option<Item> {
        let TermKind::Item(parts) = &term.kind else { return None };
        let index = parts[1].place().or_else(|| Place::of_constant(parts[1].value()?));
        Some(Item(parts[0].place()?, index?))
    }
}

impl Source for Field {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        m.quick_field(Place::get(self.0, m), self.1)
    }
}

impl Source for Item {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        m.quick_item(Place::get(self.0, m), Place::get(self.1, m))
    }
}

impl Source for Place {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        if_set(Place::get(*self, m))
    }
}

impl Source for Quick {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        self(m)
    }
}

/// Any term, for a closure that has too many operands to be specialised by their shapes.
pub(super) enum Any {
    Node(Quick),
    Place(Place),
    Constant(Value),
}

impl Any {
    pub fn of(term: &Term) -> Any {
        let simple = term.place().map(Any::Place).or(term.value().map(Any::Constant));
        simple.unwrap_or_else(|| Any::Node(node(term)))
    }
}

impl Source for Any {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        match self {
            Any::Node(node) => node.value(m),
            Any::Place(place) => place.value(m),
            Any::Constant(value) => Some(*value),
        }
    }
}

/// As [`Any`], where a field is as likely as a constant.
pub(super) enum Open {
    Node(Quick),
    Place(Place),
    Field(Field),
}

impl Open {
    pub fn of(term: &Term) -> Open {
        let place = term.place().or_else(|| Place::of_constant(term.value()?));
        let simple = place.map(Open::Place).or_else(|| Field::of(term).map(Open::Field));
        simple.unwrap_or_else(|| Open::Node(node(term)))
    }
}

impl Source for Open {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        match self {
            Open::Node(node) => node.value(m),
            Open::Place(place) => place.value(m),
            Open::Field(field) => field.value(m),
        }
    }
}
