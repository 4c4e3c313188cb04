//! Gives each variable its slot.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::Span;
use subpy_syntax::ast::Name;

use super::builder::Builder;
use super::{Home, Variable};
use crate::resolve::{MODULE, Meaning, ScopeId, VariableId};

/// What is known so far of the function being built.
pub(super) struct Layout {
    scope: ScopeId,
    pub slots: AHashMap<VariableId, usize>,
    /// The variables of functions around it that it needs, with their slots.
    pub captures: Vec<(VariableId, usize)>,
    /// Every variable but the globals that is named in it or in a function inside it.
    pub named: AHashSet<VariableId>,
    pub mentions: Vec<Variable>,
    pub depth: u32,
    pub deepest: u32,
}

impl Layout {
    pub fn new(scope: ScopeId) -> Layout {
        Layout {
            scope,
            slots: AHashMap::new(),
            captures: Vec::new(),
            named: AHashSet::new(),
            mentions: Vec::new(),
            depth: 0,
            deepest: 0,
        }
    }
}

impl Builder<'_> {
    /// The slot in the frame of a variable that is not global.
    pub fn local(&mut self, id: VariableId) -> usize {
        let (next, is_outer) = (self.layout.slots.len(), self.home(id) == Home::Outer);
        self.layout.named.insert(id);
        *self.layout.slots.entry(id).or_insert_with(|| {
            self.layout.captures.extend(is_outer.then_some((id, next)));
            next
        })
    }

    fn home(&self, id: VariableId) -> Home {
        match self.scopes.variables[id].scope {
            MODULE => Home::Global,
            scope if self.scopes.scopes[scope].frame == self.layout.scope => Home::Local,
            _ => Home::Outer,
        }
    }

    pub fn variable_at(&mut self, id: VariableId, span: Span) -> Variable {
        let (variable, home) = (&self.scopes.variables[id], self.home(id));
        let slot = if home == Home::Global { self.global_slots[&id] } else { self.local(id) };
        Variable {
            id: id as u32,
            slot: slot as u32,
            span,
            home,
            is_cell: variable.needs_cell(),
            // An entry of a session cannot tell what earlier functions do.
            is_shared: variable.shared || self.scopes.interactive,
            is_assigned: self.assigned.has(id) && !variable.may_vanish,
        }
    }

    /// For a name that means a variable.
    pub fn variable(&mut self, name: &Name) -> Variable {
        self.names += 1;
        match self.scopes.meaning(name) {
            Meaning::Variable(id) => self.variable_at(id, name.span),
            _ => unreachable!("the checker refuses undefined names, and binding one defines it"),
        }
    }

    pub fn read(&mut self, name: &Name) -> Variable {
        let variable = self.variable(name);
        self.layout.mentions.push(variable);
        variable
    }

    /// A variable that is sure to be assigned in what is built from here on.
    pub fn bound(&mut self, name: &Name) -> Variable {
        self.note_assigned(name);
        self.variable(name)
    }
}
