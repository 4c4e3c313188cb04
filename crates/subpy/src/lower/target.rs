//! Assigning to names, items, slices and unpackings.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, TargetKind};

use super::Lowering;
use super::node::{At, Eval, Operand};
use super::slice::Bounds;
use super::variable::Slot;
use crate::price::{ACCESS, ITEM, STAR_TARGET};
use crate::registers::Register;
use crate::value::{Tag, Value};
use crate::{Machine, Raised, Result, fail};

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
fn assign_names(m: &mut Machine, registers: &[Register], value: Value) -> Result<()> {
    let is_ready =
        matches!(value.tag, Tag::Tuple | Tag::List) && m.seq(value).len() == registers.len();
    let row = if is_ready { value } else { unpack_plainly(m, value, registers.len())? };
    // The arms are the same, but the first one compiles to no loop.
    match (registers, &m.heap.seqs[row.handle()][..]) {
        (registers @ [_, _, _], items @ [_, _, _]) => m.registers.set_each(registers, items),
        (registers, items) => m.registers.set_each(registers, items),
    }
    Ok(())
}

impl Target {
    #[inline(never)]
    fn assign_other(&self, m: &mut Machine, value: Value) -> Result<()> {
        match self {
            Target::Variable(slot) => slot.set(m, value),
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
        // A list is copied, since the targets may change it.
        let is_ready =
            value.is_tuple() && star.is_none() && m.items_of(value).len() == targets.len();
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
    let index = if index.collects() {
        eval_holding_both(m, index, [object, value])?
    } else {
        index.eval(m)?
    };
    m.set_item(object, index, value)
}

#[inline(never)]
fn eval_holding_both(m: &mut Machine, operand: &Operand, held: [Value; 2]) -> Result<Value> {
    m.holding(held, |m| operand.eval(m))
}

/// A new, rooted list of one value for each of `count` targets.
fn unpack(m: &mut Machine, value: Value, count: usize, star: Option<usize>) -> Result<Value> {
    let mut cursor = m.iterate(value).map_err(|_| misfit(m, value, count))?;
    let items = m.list(&[])?;
    m.root(items);
    while let Some(item) = m.step(&mut cursor)? {
        if m.seq(items).len() >= count {
            if star.is_none() {
                return fail!(m, ValueError, "too many values to unpack (expected {count})")
                    .map_err(|_| misfit(m, value, count));
            }
            m.pay(ITEM)?;
        }
        m.push(items, item)?;
        m.safe_point()?;
    }
    let (got, least) = (m.seq(items).len(), count - usize::from(star.is_some()));
    if got < least {
        let bound = if star.is_some() { "at least " } else { "" };
        return fail!(
            m,
            ValueError,
            "not enough values to unpack (expected {bound}{least}, got {got})"
        )
        .map_err(|_| misfit(m, value, count));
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

#[cold]
fn misfit(m: &Machine, value: Value, count: usize) -> Raised {
    let advice = match value.tag {
        Tag::Record => "; read its parts by name, with a dot",
        Tag::None => "; a function gives None if it ends without `return`",
        Tag::Short | Tag::Str => {
            "; a loop over a dict gives only its keys, and .items() gives pairs"
        }
        _ => "",
    };
    let names = if count == 1 { "one name".into() } else { format!("{count} names") };
    m.hint(format!("{} cannot be split among {names}{advice}", m.show(value)))
}

impl Lowering<'_> {
    pub(super) fn target(&mut self, target: &ast::Target) -> Target {
        let span = target.span;
        self.nested(2, |this| match &target.kind {
            TargetKind::Name(name) => this.bound_slot(name).into(),
            TargetKind::Item { object, index } => {
                this.price += ACCESS;
                Target::Item(Box::new([this.expr(object), this.expr(index)]), span)
            }
            TargetKind::Slice { object, slice } => {
                Target::Slice(Box::new((this.expr(object), this.bounds(slice))), span)
            }
            TargetKind::Unpack { targets, star } => {
                this.price += targets.len() as u64 * ITEM + star.map_or(0, |_| STAR_TARGET);
                let targets: Box<[Target]> =
                    targets.iter().map(|target| this.target(target)).collect();
                let registers: Option<Box<[_]>> = targets.iter().map(Target::register).collect();
                match registers.filter(|_| star.is_none()) {
                    Some(registers) => match *registers {
                        [a, b] => Target::Two([a, b], span),
                        _ => Target::Names(registers, span),
                    },
                    _ => Target::Unpack(targets, *star, span),
                }
            }
            TargetKind::Refused => unreachable!("refused source is not lowered"),
        })
    }
}
