//! Assigning to names, items, slices and unpackings.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, TargetKind};

use super::Lowering;
use super::expr::Bounds;
use super::node::{At, Eval, Operand, both};
use super::variable::{Place, Slot};
use crate::price::{ACCESS, ITEM, OBJECT};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

pub(super) enum Target {
    Plain(Place),
    /// An unpacking into plain variables alone.
    Names(Box<[Place]>, Span),
    Other(Box<Other>, Span),
}

pub(super) enum Other {
    Cell(Place),
    Item(Operand, Operand),
    Slice(Operand, Bounds),
    Unpack(Box<[Target]>, Option<usize>),
}

impl From<Slot> for Target {
    fn from(slot: Slot) -> Target {
        if slot.is_cell() {
            Target::Other(Box::new(Other::Cell(slot.place)), slot.span)
        } else {
            Target::Plain(slot.place)
        }
    }
}

impl Target {
    /// It roots `value` if it needs to.
    #[inline(always)]
    pub fn assign(&self, m: &mut Machine, value: Value) -> Result<()> {
        match self {
            Target::Plain(place) => place.set(m, value),
            Target::Names(places, _) if value.tag == Tag::Pair && places.len() == 2 => {
                let [a, b] = value.halves();
                places[0].set(m, a);
                places[1].set(m, b);
            }
            Target::Names(places, span) => assign_names(m, places, value).at(m, span)?,
            Target::Other(other, span) => other.assign(m, value).at(m, span)?,
        }
        Ok(())
    }
}

#[inline(never)]
fn assign_names(m: &mut Machine, places: &[Place], value: Value) -> Result<()> {
    let is_ready =
        matches!(value.tag, Tag::Tuple | Tag::List) && m.seq(value).len() == places.len();
    let row = if is_ready { value } else { m.scoped(|m| unpack(m, value, places.len(), None))? };
    for (place, &item) in places.iter().zip(&m.heap.seqs[row.handle()]) {
        m.stack[place.position(m.base)] = item;
    }
    Ok(())
}

impl Other {
    #[inline(never)]
    fn assign(&self, m: &mut Machine, value: Value) -> Result<()> {
        match self {
            Other::Cell(place) => {
                let cell = place.get(m);
                m.heap.cells[cell.handle()] = value;
                Ok(())
            }
            Other::Item(object, index) => store_item(m, object, index, value),
            Other::Slice(object, bounds) => m.holding([value], |m| {
                let object = object.eval(m)?;
                let bounds = bounds.eval(m, object)?;
                m.set_slice(object, bounds, value)
            }),
            Other::Unpack(targets, star) => m.scoped(|m| {
                // A list is copied, since the targets may change it.
                let is_ready =
                    value.is_tuple() && star.is_none() && m.items_of(value).len() == targets.len();
                let row = if is_ready { value } else { unpack(m, value, targets.len(), *star)? };
                m.root(row);
                targets
                    .iter()
                    .enumerate()
                    .try_for_each(|(at, target)| target.assign(m, m.items_of(row)[at]))
            }),
        }
    }
}

/// `object[index] = value`
#[inline(always)]
pub(super) fn store_item(
    m: &mut Machine,
    object: &impl Eval,
    index: &impl Eval,
    value: Value,
) -> Result<()> {
    let (object, index) = if value.in_heap() {
        m.holding([value], |m| both(m, object, index))?
    } else {
        both(m, object, index)?
    };
    m.set_item(object, index, value)
}

/// A new, rooted list of one value for each of `count` targets.
fn unpack(m: &mut Machine, value: Value, count: usize, star: Option<usize>) -> Result<Value> {
    let mut cursor = m.iterate(value)?;
    let items = m.list(&[])?;
    m.root(items);
    while let Some(item) = m.step(&mut cursor)? {
        if m.seq(items).len() >= count {
            if star.is_none() {
                return fail!(m, ValueError, "too many values to unpack (expected {count})"; "the right side is {}", m.show(value));
            }
            m.pay(ITEM)?;
        }
        m.push(items, item)?;
        m.safe_point()?;
    }
    let (got, least) = (m.seq(items).len(), count - usize::from(star.is_some()));
    if got < least {
        let bound = if star.is_some() { "at least " } else { "" };
        return fail!(m, ValueError, "not enough values to unpack (expected {bound}{least}, got {got})"; "the right side is {}", m.show(value));
    }
    if let Some(star) = star {
        let middle = star..star + got - least;
        let rest = m.build(Tag::List, middle.len() as u64, |m, out| {
            out.extend_from_slice(&m.seq(items)[middle.clone()])
        })?;
        m.seq_mut(items).splice(middle, [rest]);
    }
    Ok(items)
}

impl Lowering<'_> {
    pub(super) fn target(&mut self, target: &ast::Target) -> Target {
        let other = match &target.kind {
            TargetKind::Name(name) => return self.slot(name).into(),
            TargetKind::Item { object, index } => {
                self.price += ACCESS;
                self.nested(2, |this| Other::Item(this.expr(object), this.expr(index)))
            }
            TargetKind::Slice { object, slice } => {
                self.nested(2, |this| Other::Slice(this.expr(object), this.bounds(slice)))
            }
            TargetKind::Unpack { targets, star } => {
                self.price += targets.len() as u64 * ITEM + star.map_or(0, |_| OBJECT);
                let targets: Box<[Target]> = self
                    .nested(2, |this| targets.iter().map(|target| this.target(target)).collect());
                let places = targets.iter().map(|target| {
                    if let Target::Plain(place) = target { Some(*place) } else { None }
                });
                match places.collect() {
                    Some(places) if star.is_none() => return Target::Names(places, target.span),
                    _ => Other::Unpack(targets, *star),
                }
            }
            TargetKind::Refused => unreachable!("refused source is not lowered"),
        };
        Target::Other(Box::new(other), target.span)
    }
}
