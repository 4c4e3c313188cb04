//! Reading and writing variables where their slots are.

use super::Lowering;
use super::node::{Eval, Operand, by_shape};
use super::sink::Sink;
use crate::Machine;
use crate::ir::{Home, Variable};
use crate::runtime::{Address, Flow, Node, Slot};

impl Lowering<'_> {
    pub(super) fn slot(&self, variable: &Variable) -> Slot {
        let &Variable { slot, span, home, is_cell, .. } = variable;
        let address = match home {
            Home::Global => Address::global(slot as usize),
            Home::Local | Home::Outer => self.window.local(slot as usize),
        };
        Slot { address, span, is_cell, is_local: home == Home::Local }
    }

    pub(super) fn read(&self, variable: &Variable) -> Operand {
        let slot = self.slot(variable);
        match (slot.register(), slot.cell()) {
            (Some(register), _) if variable.is_assigned => {
                Operand::Variable { register, is_shared: variable.is_shared }
            }
            (Some(register), _) => {
                Operand::node(move |m: &mut Machine| slot.checked(m, register.get(m)))
            }
            (None, Some(cell)) => {
                Operand::node(move |m: &mut Machine| slot.checked(m, *m.heap().cell(cell.get(m))))
            }
            (None, _) => Operand::node(move |m: &mut Machine| slot.checked(m, slot.peek(m))),
        }
    }
}

/// `variable = value`
pub(super) fn store(slot: Slot, value: Operand) -> Node<Flow> {
    if let Some(register) = slot.register() {
        return register.take(value);
    }
    if let Some(cell) = slot.cell() {
        return by_shape!(value => Box::new(move |m| {
            let (value, cell) = (value.eval(m)?, cell.get(m));
            m.set_cell(cell, value);
            Ok(Flow::Next)
        }));
    }
    Box::new(move |m| {
        let value = value.eval(m)?;
        slot.set(m, value);
        Ok(Flow::Next)
    })
}
