//! The operands that a closure reads by itself: constants, variables, and paths from those.

use std::sync::Arc;

use super::node;
use crate::optimise::{Term, TermKind};
use crate::runtime::{Key, Place, Question, Quick};
use crate::stdlib::Attribute;
use crate::value::Tag;
use crate::{Machine, Value};

/// Something that gives a value, or misses.
pub(super) trait Source: Send + Sync + 'static {
    fn value(&self, m: &mut Machine) -> Option<Value>;

    #[inline(always)]
    fn get(&self, m: &mut Machine) -> Value {
        let value = self.value(m);
        or_miss(m, value)
    }

    #[inline(always)]
    fn is_true(&self, m: &mut Machine) -> bool {
        match self.get(m) {
            Value { tag: Tag::Bool, bits } => bits != 0,
            other => truth(m, other),
        }
    }
}

#[inline(always)]
fn truth(m: &mut Machine, value: Value) -> bool {
    if matches!(value.tag, Tag::Int | Tag::None) {
        return value.bits != 0;
    }
    m.plain_truth(value).unwrap_or_else(|| or_miss(m, None).bits != 0)
}

#[inline(always)]
pub(super) fn or_miss(m: &mut Machine, value: Option<Value>) -> Value {
    value.unwrap_or_else(|| {
        m.miss();
        Value::NONE
    })
}

#[inline(always)]
pub(super) fn if_set(value: Value) -> Option<Value> {
    (!value.is_unset()).then_some(value)
}

#[inline(always)]
pub(super) fn field(
    m: &mut Machine,
    object: Value,
    key: Key,
    attribute: &Attribute,
) -> Option<Value> {
    match m.quick_field(object, key) {
        None => other_attribute(m, object, attribute),
        found => found,
    }
}

#[cold]
#[inline(never)]
pub(super) fn other_attribute(
    m: &mut Machine,
    object: Value,
    attribute: &Attribute,
) -> Option<Value> {
    let (value, price) = m.plain_attribute(object, attribute)?;
    m.charge(price);
    Some(value)
}

#[inline(always)]
pub(super) fn item(m: &mut Machine, object: Value, index: Value) -> Option<Value> {
    match m.quick_item(object, index) {
        None => m.plain_item(object, index),
        found => found,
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
        Some(self(m))
    }
}

#[derive(Clone, Copy)]
pub(super) enum Atom {
    Place(Place),
    Constant(Value),
}

impl Atom {
    fn of(term: &Term) -> Option<Atom> {
        term.place().map(Atom::Place).or(term.value().map(Atom::Constant))
    }
}

impl Source for Atom {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        match self {
            Atom::Place(place) => place.value(m),
            Atom::Constant(value) => Some(*value),
        }
    }
}

enum Step {
    Attribute(Key, Arc<Attribute>),
    Item(Atom),
}

/// Such as `2`, `x`, `self.place.x` or `grid[y][x]`.
pub(super) struct Leaf {
    start: Atom,
    path: Vec<Step>,
}

impl Leaf {
    pub fn of(term: &Term) -> Option<Leaf> {
        let (mut leaf, step) = match &term.kind {
            TermKind::Attribute(object, name) => {
                (Leaf::of(object)?, Step::Attribute(name.key(Question::Read), name.clone()))
            }
            TermKind::Item(parts) => (Leaf::of(&parts[0])?, Step::Item(Atom::of(&parts[1])?)),
            _ => return Some(Leaf { start: Atom::of(term)?, path: Vec::new() }),
        };
        leaf.path.reserve_exact(1);
        leaf.path.push(step);
        Some(leaf)
    }
}

impl Source for Leaf {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        let mut value = self.start.value(m)?;
        for step in &self.path {
            value = match step {
                Step::Attribute(key, attribute) => field(m, value, *key, attribute)?,
                Step::Item(index) => {
                    let index = index.value(m)?;
                    item(m, value, index)?
                }
            };
        }
        Some(value)
    }
}

/// Any term, for a closure that has too many operands to be specialised by their shapes.
pub(super) enum Any {
    Node(Quick),
    Atom(Atom),
}

impl Any {
    pub fn of(term: &Term) -> Any {
        Atom::of(term).map_or_else(|| Any::Node(node(term)), Any::Atom)
    }
}

impl Source for Any {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        match self {
            Any::Node(node) => node.value(m),
            Any::Atom(atom) => atom.value(m),
        }
    }
}

/// As [`Any`], where more code is worth a call less.
pub(super) enum Open {
    Node(Quick),
    Leaf(Leaf),
}

impl Open {
    pub fn of(term: &Term) -> Open {
        Leaf::of(term).map_or_else(|| Open::Node(node(term)), Open::Leaf)
    }
}

impl Source for Open {
    #[inline(always)]
    fn value(&self, m: &mut Machine) -> Option<Value> {
        match self {
            Open::Node(node) => node.value(m),
            Open::Leaf(leaf) => leaf.value(m),
        }
    }
}
