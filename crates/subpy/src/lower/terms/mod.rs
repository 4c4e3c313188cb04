//! Picks the closures of a [`Term`]. They cannot fail, and each does up to two levels of operators
//! on numbers whose kind it knows: calling a closure takes longer than all that.

mod block;
mod choice;
mod leaf;
mod operators;
mod shape;

use self::leaf::{Source, if_set};
use self::shape::{Rich, binary, lean_binary, unary};
use crate::optimise::{Term, TermKind};
use crate::runtime::Quick;
use crate::value::Tag;
use crate::{Machine, Value};

/// The value of a term as things stand, unless it misses.
pub(super) fn sample(term: &Term, m: &mut Machine) -> Option<Value> {
    let fuel = m.fuel_left();
    let value = leaf::Any::of(term).value(m);
    m.abandon(fuel);
    value
}

pub(super) fn node(term: &Term) -> Quick {
    let any = Rich::<Value>::of;
    match &term.kind {
        TermKind::Miss => Box::new(|_| None),
        &TermKind::Variable(address) => Box::new(move |m| if_set(address.get(m))),
        &TermKind::Held(place, at) => Box::new(move |m| {
            let function = Some(place.get(m)).filter(|function| function.tag == Tag::Function)?;
            if_set(*m.seq(function).get(at)?)
        }),
        &TermKind::Default(class, at) => Box::new(move |m| m.field_default(class.get(m), at)),
        TermKind::Cell(cell) => unary(
            any(cell),
            #[inline(always)]
            |m: &mut Machine, cell: Value| {
                (cell.tag == Tag::Cell).then(|| if_set(*m.heap().cell(cell)))?
            },
        ),
        &TermKind::Field(ref object, key) => {
            unary(any(object), move |m: &mut Machine, object| m.quick_field(object, key))
        }
        TermKind::Attribute(object, attribute) => {
            let (id, attribute) = (attribute.id, attribute.clone());
            unary(
                any(object),
                #[inline(always)]
                move |m: &mut Machine, object| {
                    m.quick_shared(object, id).or_else(|| {
                        let (value, price) = m.plain_attribute(object, &attribute)?;
                        m.charge(price).map(|()| value)
                    })
                },
            )
        }
        TermKind::Item(parts) => shape::indexing(any(&parts[0]), &parts[1]),
        TermKind::Lookup(parts) => match parts[1].value() {
            Some(key @ Value { tag: Tag::Short, .. }) => unary(
                any(&parts[0]),
                #[inline(always)]
                move |m: &mut Machine, dict| {
                    m.plain_value(dict, Value { tag: Tag::Short, ..key })
                        .or_else(|| m.plain_item(dict, key))
                },
            ),
            Some(key @ Value { tag: Tag::Str, .. }) => unary(
                any(&parts[0]),
                #[inline(always)]
                move |m: &mut Machine, dict| {
                    m.literal_value(dict, key).or_else(|| m.plain_item(dict, key))
                },
            ),
            _ => lean_binary::<Value>(
                parts,
                #[inline(always)]
                |m: &mut Machine, object: Value, index| match m
                    .plain_position(object, index)
                    .filter(|_| object.tag == Tag::Dict)
                {
                    Some(found) => Some(m.table(object).entry(found?).value()),
                    None => m.plain_item(object, index),
                },
            ),
        },
        TermKind::Unary(op, operand) => operators::single(*op, operand),
        TermKind::Binary(op, parts) => operators::arithmetic(*op, parts),
        TermKind::Extreme(is_max, parts) => operators::extreme(*is_max, parts),
        TermKind::Compare(op, parts) => operators::compare(*op, parts),
        TermKind::Native(function, args) => operators::native(function, args),
        &TermKind::OnFloats(quick, price, ref args) => operators::on_floats(quick, price, args),
        TermKind::Choice(parts) => choice::choice(parts),
        &TermKind::Either(settling, ref parts) => choice::either(settling, parts),
        TermKind::Between(parts) => choice::between(parts),
        TermKind::Row(tag, class, items) => block::row(*tag, *class, items),
        TermKind::Pair(items) => binary::<i64>(items, |_: &mut Machine, a, b| Value::pair(a, b)),
        TermKind::Two(items) => block::two(items),
        TermKind::Block(parts) => block::block(parts),
        &TermKind::Constant(value) => Box::new(move |_| Some(value)),
        &TermKind::Place(place) => Box::new(move |m| Some(place.get(m))),
    }
}
