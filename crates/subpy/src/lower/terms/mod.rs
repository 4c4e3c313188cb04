//! Picks the closures of a [`Term`]. They cannot fail, and each does up to two levels of operators
//! on numbers whose kind it knows: calling a closure takes longer than all that.

mod block;
mod choice;
mod leaf;
mod operators;
mod shape;

use self::leaf::{Source, if_set, or_miss};
use self::shape::{Rich, lean_binary, unary};
use crate::optimise::{Term, TermKind};
use crate::runtime::Quick;
use crate::value::Tag;
use crate::{Machine, Value};

/// The value of a term as things stand, unless it misses.
pub(super) fn sample(term: &Term, m: &mut Machine) -> Option<Value> {
    let fuel = m.fuel_left();
    let value = Some(leaf::Any::of(term).get(m)).filter(|_| !m.has_missed());
    m.abandon(fuel);
    value
}

pub(super) fn node(term: &Term) -> Quick {
    let any = Rich::<Value>::of;
    match &term.kind {
        TermKind::Miss => closure(|_| None),
        &TermKind::Variable(address) => closure(move |m| if_set(address.get(m))),
        &TermKind::Held(place, at) => closure(move |m| {
            let function = Some(place.get(m)).filter(|function| function.tag == Tag::Function)?;
            if_set(*m.seq(function).get(at)?)
        }),
        &TermKind::Default(class, at) => closure(move |m| m.field_default(class.get(m), at)),
        TermKind::Cell(cell) => unary(any(cell), |m: &mut Machine, cell: Value| {
            (cell.tag == Tag::Cell).then(|| if_set(*m.heap().cell(cell)))?
        }),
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
                        m.charge(price);
                        Some(value)
                    })
                },
            )
        }
        TermKind::Item(parts) => shape::indexing(any(&parts[0]), &parts[1]),
        TermKind::Lookup(parts) => match parts[1].value().filter(|key| key.tag == Tag::Short) {
            Some(key) => unary(any(&parts[0]), move |m: &mut Machine, dict| {
                m.plain_value(dict, Value { tag: Tag::Short, ..key })
                    .or_else(|| m.plain_item(dict, key))
            }),
            None => lean_binary::<Value>(parts, |m: &mut Machine, object, index| {
                m.plain_item(object, index)
            }),
        },
        TermKind::Unary(op, operand) => operators::single(*op, operand),
        TermKind::Binary(op, parts) => operators::arithmetic(*op, parts),
        TermKind::Extreme(is_max, parts) => operators::extreme(*is_max, parts),
        TermKind::Compare(op, parts) => operators::compare(*op, parts),
        TermKind::Native(function, args) => operators::native(function, args),
        TermKind::Choice(parts) => choice::choice(parts),
        TermKind::Between(parts) => choice::between(parts),
        TermKind::Row(tag, class, items) => block::row(*tag, *class, items),
        TermKind::Two(items) => block::two(items),
        TermKind::Block(parts) => block::block(parts),
        &TermKind::Constant(value) => Box::new(move |_| value),
        &TermKind::Place(place) => Box::new(move |m| place.get(m)),
    }
}

/// It misses where `run` gives nothing.
fn closure(run: impl Fn(&mut Machine) -> Option<Value> + Send + Sync + 'static) -> Quick {
    Box::new(move |m| {
        let value = run(m);
        or_miss(m, value)
    })
}
