//! Gives each variable its place in a frame, and reads and writes it there.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::Span;
use subpy_syntax::ast::Name;

use super::Lowering;
use super::node::Operand;
use crate::error::cut;
use crate::registers::{Address, Register, Window};
use crate::resolve::{MODULE, Meaning, ScopeId, VariableId};
use crate::value::Tag;
use crate::{ErrorKind, Machine, Raised, Result, Value};

/// One mention of a variable.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    address: Address,
    pub span: Span,
    /// The address holds a cell, which holds the value.
    is_cell: bool,
    /// It belongs to the running function.
    is_local: bool,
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
        if held.tag == Tag::Cell { m.heap.cells[held.handle()] } else { held }
    }

    #[inline(always)]
    pub fn set(&self, m: &mut Machine, value: Value) {
        if self.is_cell {
            let cell = self.address.get(m);
            m.heap.cells[cell.handle()] = value;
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
        // The message needs the source, which `Machine::unwind` has.
        let kind = if self.is_local { ErrorKind::UnboundLocalError } else { ErrorKind::NameError };
        m.raise(kind, format_args!(""), None);
        m.at(self.span)
    }
}

/// The message and hint for reading `name` too early.
pub(super) fn explain_unassigned(m: &Machine, kind: ErrorKind, name: &str) -> (String, String) {
    let (is_global, name) = (m.global(name).is_some(), cut(name));
    let hint = if kind == ErrorKind::UnboundLocalError && is_global {
        format!(
            "assigning `{name}` in a function makes a new variable there; to use the outer one, \
             start the function with `global {name}`"
        )
    } else {
        format!(
            "no line that gives `{name}` a value has run yet; put its `=` or `def` earlier, where \
             it always runs"
        )
    };
    match kind {
        ErrorKind::NameError => (format!("name '{name}' is not defined"), hint),
        _ => (
            format!(
                "cannot access local variable '{name}' where it is not associated with a value"
            ),
            hint,
        ),
    }
}

/// The layout of the function being lowered.
pub(super) struct Frame {
    scope: ScopeId,
    pub window: Window,
    slots: AHashMap<VariableId, usize>,
    /// The variables of functions around it that it needs, with their slots.
    pub captures: Vec<(VariableId, usize)>,
    /// Every variable but the globals that is named in it or in a function inside it.
    pub named: AHashSet<VariableId>,
    /// The variables that it reads, for showing their values after an error.
    pub mentions: Vec<Slot>,
    pub depth: u32,
    pub deepest: u32,
}

impl Frame {
    pub fn new(scope: ScopeId, window: Window) -> Frame {
        Frame {
            scope,
            window,
            slots: AHashMap::new(),
            captures: Vec::new(),
            named: AHashSet::new(),
            mentions: Vec::new(),
            depth: 0,
            deepest: 0,
        }
    }

    pub fn size(&self) -> usize {
        self.slots.len()
    }

    /// Each variable that has a slot so far, in no order.
    pub fn slots(&self) -> impl Iterator<Item = (VariableId, usize)> {
        self.slots.iter().map(|(&id, &slot)| (id, slot))
    }
}

impl Lowering<'_> {
    /// The index in the frame of a variable that is not global.
    pub(super) fn local(&mut self, id: VariableId) -> usize {
        let (next, is_own) = (self.frame.size(), self.is_own(id));
        self.frame.named.insert(id);
        *self.frame.slots.entry(id).or_insert_with(|| {
            self.frame.captures.extend((!is_own).then_some((id, next)));
            next
        })
    }

    pub(super) fn address(&mut self, id: VariableId) -> Address {
        let slot = self.local(id);
        self.frame.window.local(slot)
    }

    /// Whether a call may assign it. An entry of a session cannot tell what earlier functions do.
    pub(super) fn is_shared(&self, id: VariableId) -> bool {
        self.scopes.variables[id].shared || self.scopes.interactive
    }

    fn is_own(&self, id: VariableId) -> bool {
        self.scopes.scopes[self.scopes.variables[id].scope].frame == self.frame.scope
    }

    pub(super) fn slot_of(&mut self, id: VariableId, span: Span) -> Slot {
        let variable = &self.scopes.variables[id];
        if variable.scope == MODULE {
            return Slot {
                address: Address::global(self.globals[&id]),
                span,
                is_cell: false,
                is_local: false,
            };
        }
        let address = self.address(id);
        Slot { address, span, is_cell: variable.needs_cell(), is_local: self.is_own(id) }
    }

    /// The slot of a name that is bound.
    pub(super) fn slot(&mut self, name: &Name) -> Slot {
        self.names += 1;
        match self.scopes.meaning(name) {
            Meaning::Variable(id) => self.slot_of(id, name.span),
            _ => unreachable!("binding a name makes it a variable"),
        }
    }

    pub(super) fn read(&mut self, name: &Name) -> Operand {
        match self.scopes.meaning(name) {
            Meaning::Builtin(value) => Operand::Constant(value),
            Meaning::Undefined => unreachable!("the checker refuses undefined names"),
            Meaning::Variable(id) => {
                let slot = self.slot(name);
                self.frame.mentions.push(slot);
                match (slot.register(), slot.cell()) {
                    (Some(register), _) if self.assigned.has(id) => {
                        Operand::Variable { register, is_shared: self.is_shared(id) }
                    }
                    (Some(register), _) => {
                        Operand::node(move |m: &mut Machine| slot.checked(m, register.get(m)))
                    }
                    (None, Some(cell)) => Operand::node(move |m: &mut Machine| {
                        slot.checked(m, m.heap.cells[cell.get(m).handle()])
                    }),
                    (None, _) => {
                        Operand::node(move |m: &mut Machine| slot.checked(m, slot.peek(m)))
                    }
                }
            }
        }
    }

    /// The slot of a name that is sure to be assigned in what is lowered from here on.
    pub(super) fn bound_slot(&mut self, name: &Name) -> Slot {
        self.note_assigned(name);
        self.slot(name)
    }
}
