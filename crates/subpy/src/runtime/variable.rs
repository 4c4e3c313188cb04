//! A variable as running code reaches it.

use subpy_message::msg;
use subpy_syntax::Span;

use super::{Address, Machine, Register};
use crate::advice;
use crate::error::{ErrorKind, Raised, Result, cut};
use crate::value::{Tag, Value};

/// One mention of a variable.
#[derive(Clone, Copy)]
pub(crate) struct Slot {
    pub address: Address,
    pub span: Span,
    /// The address holds a cell, which holds the value.
    pub is_cell: bool,
    /// It belongs to the running function.
    pub is_local: bool,
}

impl Slot {
    /// The register that holds the value itself, as one does for nearly every variable.
    pub fn register(&self) -> Option<Register> {
        self.address.register().filter(|_| !self.is_cell)
    }

    /// The register that holds its cell.
    pub fn cell(&self) -> Option<Register> {
        self.address.register().filter(|_| self.is_cell)
    }

    /// The variable's value, which may be unset.
    #[inline(always)]
    pub fn peek(&self, m: &Machine) -> Value {
        let held = self.address.get(m);
        if held.tag == Tag::Cell { *m.heap.cell(held) } else { held }
    }

    #[inline(always)]
    pub fn set(&self, m: &mut Machine, value: Value) {
        if self.is_cell {
            m.set_cell(self.address.get(m), value);
        } else {
            self.address.set(m, value);
        }
    }

    /// `value`, which was read from this variable, unless it has none.
    #[inline(always)]
    pub fn checked(&self, m: &Machine, value: Value) -> Result<Value> {
        if value.is_unset() { Err(self.unassigned(m)) } else { Ok(value) }
    }

    #[cold]
    #[inline(never)]
    fn unassigned(&self, m: &Machine) -> Raised {
        let name = m.sources.text(self.span);
        let is_global = || match m.module_slot(self.span.file, name) {
            Some(slot) => m.module_global(self.span.file, slot).is_some(),
            None => m.modules().files.is_empty() && m.global(name).is_some(),
        };
        let (hides_global, name) = (self.is_local && is_global(), cut(name));
        let hint = if hides_global {
            advice::outer_variable_is_hidden(&name, "global")
        } else {
            msg!(
                "no line that gives `{name}` a value has run yet; put its `=` or `def` earlier, \
                 where it always runs"
            )
        };
        let (kind, message) = if self.is_local {
            let message = msg!(
                "cannot access local variable '{name}' where it is not associated with a value"
            );
            (ErrorKind::UnboundLocalError, message)
        } else {
            (ErrorKind::NameError, msg!("name '{name}' is not defined"))
        };
        m.raise(kind, message, Some(hint));
        m.at(self.span)
    }
}
