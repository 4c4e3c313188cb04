//! Gives each variable its slot.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::Span;
use subpy_syntax::ast::Name;

use super::builder::Builder;
use super::yielding::Yields;
use super::{Expr, ExprKind, Home, Variable};
use crate::resolve::{MODULE, Meaning, ScopeId, ScopeKind, VariableId};
use crate::stdlib;
use crate::value::Value;

/// What is known so far of the function being built.
pub(super) struct Layout {
    pub scope: ScopeId,
    pub slots: AHashMap<VariableId, usize>,
    /// The variables of functions around it that it needs, with their slots.
    pub captures: Vec<(VariableId, usize)>,
    /// Every variable but the globals that is named in it or in a function inside it.
    pub named: AHashSet<VariableId>,
    pub mentions: Vec<Variable>,
    /// Its first parameter, which `super()` reads.
    pub receiver: Option<VariableId>,
    pub yields: Yields,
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
            receiver: None,
            yields: Yields::default(),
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
            // In the body of a class, a missing name is not an unbound local.
            home: if self.is_in_class(id) { Home::Outer } else { home },
            is_cell: variable.needs_cell(),
            // An entry of a session cannot tell what earlier functions do.
            is_shared: variable.shared || variable.assigned_midway || self.scopes.interactive,
            is_assigned: self.assigned.has(id)
                && !(variable.may_vanish
                    || variable.deleted
                    || (home == Home::Global && self.scopes.interactive)),
        }
    }

    pub fn is_in_class(&self, id: VariableId) -> bool {
        self.scopes.scopes[self.scopes.variables[id].scope].kind == ScopeKind::Class
    }

    /// A new slot that no name stands for. It counts as a variable in the price of a call.
    pub fn temporary(&mut self, span: Span) -> Variable {
        let slot = self.layout.slots.len();
        let id = self.scopes.variables.len() + slot;
        self.layout.slots.insert(id, slot);
        self.layout.named.insert(id);
        Variable {
            id: id as u32,
            slot: slot as u32,
            span,
            home: Home::Local,
            is_cell: false,
            is_shared: true,
            is_assigned: true,
        }
    }

    /// What a name gives where it is read.
    pub fn name(&mut self, name: &Name) -> ExprKind {
        let id = match self.scopes.meaning(name) {
            Meaning::Builtin(value) => return ExprKind::Constant(value),
            Meaning::Variable(id) => Some(id),
            Meaning::Undefined => None,
        };
        let variable = self.read(name);
        if variable.is_assigned || !id.is_some_and(|id| self.is_in_class(id)) {
            return ExprKind::Variable(variable);
        }
        let outside =
            match (self.scopes.global(&name.text), stdlib::builtin(self.library, &name.text)) {
                (Some(global), _) => ExprKind::Variable(self.variable_at(global, name.span)),
                (None, Some(builtin)) => ExprKind::Constant(builtin),
                (None, None) => return ExprKind::Variable(variable),
            };
        ExprKind::Either(Box::new((variable, Expr::new(outside, name.span))))
    }

    /// A variable that is to be deleted, and what it then holds.
    pub fn unbound(&mut self, name: &Name) -> (Variable, Value) {
        let variable = self.variable(name);
        let hidden =
            stdlib::builtin(self.library, &name.text).filter(|_| variable.home == Home::Global);
        (variable, hidden.unwrap_or(Value::UNSET))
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
