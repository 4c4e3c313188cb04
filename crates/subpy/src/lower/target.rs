//! Assigning to names, items, slices and unpackings.

use subpy_syntax::Span;

use super::Lowering;
use super::attribute::Site;
use super::node::{Eval, Operand, eval_holding_all};
use super::slice::Bounds;
use crate::ir;
use crate::ops::unpack;
use crate::runtime::{At, Register, Slot};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

#[repr(u8)]
pub(super) enum Target {
    Plain(Register),
    /// One that is not simply a register.
    Variable(Slot),
    /// Unpackings into plain variables alone.
    Two([Register; 2], Span),
    Names(Box<[Register]>, Span),
    /// With the position of the starred target.
    Unpack(Box<[Target]>, Option<usize>, Span),
    /// One to delete, and what it then holds.
    Unbound(Slot, Value),
    Attribute(Box<(Operand, Site)>),
    Item(Box<[Operand; 2]>, Span),
    Slice(Box<(Operand, Bounds)>, Span),
}

impl From<Slot> for Target {
    fn from(slot: Slot) -> Target {
        slot.register().map_or(Target::Variable(slot), Target::Plain)
    }
}

impl Target {
    pub fn register(&self) -> Option<Register> {
        if let Target::Plain(register) = self { Some(*register) } else { None }
    }

    #[inline(always)]
    pub fn takes_two(&self) -> bool {
        match self {
            Target::Two(..) => true,
            Target::Unpack(targets, star, _) => targets.len() == 2 && star.is_none(),
            _ => false,
        }
    }

    /// For a target that `takes_two`. It roots what it needs.
    #[inline(always)]
    pub fn assign_two(&self, m: &mut Machine, a: Value, b: Value) -> Result<()> {
        let Target::Two([first, second], _) = self else { return self.assign_any_two(m, a, b) };
        first.set(m, a);
        second.set(m, b);
        Ok(())
    }

    #[inline(never)]
    fn assign_any_two(&self, m: &mut Machine, a: Value, b: Value) -> Result<()> {
        let Target::Unpack(targets, ..) = self else { unreachable!("`takes_two` has held") };
        m.holding([b], |m| targets[0].assign(m, a))?;
        targets[1].assign(m, b)
    }

    /// It roots `value` if it needs to.
    #[inline(always)]
    pub fn assign(&self, m: &mut Machine, value: Value) -> Result<()> {
        match self {
            Target::Plain(register) => register.set(m, value),
            Target::Two(..) => match m.two_items(value) {
                Some([a, b]) => self.assign_two(m, a, b)?,
                _ => self.assign_other(m, value)?,
            },
            Target::Names(registers, span) => assign_names(m, registers, value).at(m, span)?,
            _ => self.assign_other(m, value)?,
        }
        Ok(())
    }
}

#[inline(never)]
fn unpack_plainly(m: &mut Machine, value: Value, count: usize) -> Result<Value> {
    m.scoped(|m| unpack(m, value, count, None))
}

#[inline(always)]
pub(super) fn assign_names(m: &mut Machine, registers: &[Register], value: Value) -> Result<()> {
    let is_ready =
        matches!(value.tag, Tag::Tuple | Tag::List) && m.seq(value).len() == registers.len();
    let row = if is_ready { value } else { unpack_plainly(m, value, registers.len())? };
    Register::set_from_row(m, registers, row);
    Ok(())
}

impl Target {
    #[inline(never)]
    pub fn assign_other(&self, m: &mut Machine, value: Value) -> Result<()> {
        match self {
            Target::Variable(slot) | Target::Unbound(slot, _) => slot.set(m, value),
            Target::Attribute(parts) => {
                let object = parts.0.eval_holding(m, value)?;
                parts.1.store(m, object, value)?
            }
            Target::Item(parts, span) => store_item(m, &parts[0], &parts[1], value).at(m, span)?,
            Target::Slice(parts, span) => assign_slice(m, parts, value).at(m, span)?,
            Target::Unpack(targets, star, span) => {
                assign_each(m, targets, *star, value).at(m, span)?
            }
            Target::Two(registers, span) => assign_names(m, registers, value).at(m, span)?,
            Target::Plain(_) | Target::Names(..) => unreachable!("`assign` takes these"),
        }
        Ok(())
    }
}

#[inline(never)]
fn assign_slice(m: &mut Machine, (object, bounds): &(Operand, Bounds), value: Value) -> Result<()> {
    m.holding([value], |m| {
        let object = object.eval(m)?;
        let bounds = bounds.eval(m, object)?;
        m.set_slice(object, bounds, value)
    })
}

#[inline(never)]
fn assign_each(
    m: &mut Machine,
    targets: &[Target],
    star: Option<usize>,
    value: Value,
) -> Result<()> {
    m.scoped(|m| {
        if value.tag == Tag::Tuple && star.is_none() && m.seq(value).len() == targets.len() {
            m.stack.push(value);
            let mut each = targets.iter().enumerate();
            return each
                .try_for_each(|(at, target)| target.assign(m, m.seq(value)[at].fieldwise()));
        }
        // A list is copied, since the targets may change it.
        let is_ready = value.tag == Tag::Pair && star.is_none() && targets.len() == 2;
        let row = if is_ready { value } else { unpack(m, value, targets.len(), star)? };
        m.root(row);
        targets
            .iter()
            .enumerate()
            .try_for_each(|(at, target)| target.assign(m, m.items_of(row)[at]))
    })
}

/// `object[index] = value`
#[inline(always)]
pub(super) fn store_item(
    m: &mut Machine,
    object: &Operand,
    index: &Operand,
    value: Value,
) -> Result<()> {
    let object = object.eval_holding(m, value)?;
    let index = eval_holding_all(m, index, [object, value])?;
    m.set_item(object, index, value)
}

impl Lowering<'_> {
    pub(super) fn targets(&mut self, targets: Vec<ir::Target>) -> Box<[Target]> {
        targets.into_iter().map(|target| self.target(target)).collect()
    }

    pub(super) fn target(&mut self, target: ir::Target) -> Target {
        match target {
            ir::Target::Variable(variable) => self.slot(&variable).into(),
            ir::Target::Unbound(variable, hidden) => Target::Unbound(self.slot(&variable), hidden),
            ir::Target::Attribute(parts, span) => {
                Target::Attribute(Box::new(self.site(*parts, span)))
            }
            ir::Target::Item(parts, span) => {
                Target::Item(Box::new(parts.map(|part| self.expr(part))), span)
            }
            ir::Target::Slice(slice, span) => {
                Target::Slice(Box::new(self.slice_parts(*slice)), span)
            }
            ir::Target::Unpack(targets, star, span) => {
                let targets = self.targets(targets);
                let registers: Option<Box<[_]>> = targets.iter().map(Target::register).collect();
                match registers.filter(|_| star.is_none()) {
                    Some(registers) => match *registers {
                        [a, b] => Target::Two([a, b], span),
                        _ => Target::Names(registers, span),
                    },
                    _ => Target::Unpack(targets, star, span),
                }
            }
        }
    }
}
