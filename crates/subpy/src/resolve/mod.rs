//! Scope analysis: which variable each name means. The checker and the lowering both read it.

mod captures;
mod gather;
mod imports;
mod links;

use std::sync::Arc;

use ahash::AHashMap;
use subpy_syntax::ast::{Module, Name};
use subpy_syntax::{Diagnostic, Diagnostics, Span};

use crate::{Library, Value, stdlib};
pub(crate) use imports::no_module;
pub(crate) use links::{Link, Links};

pub type ScopeId = usize;
pub type VariableId = usize;

/// The variable through which `super()` finds the class around it.
pub const CLASS_CELL: &str = "__class__";

/// The scope of the globals.
pub const MODULE: ScopeId = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    /// A `def` or a `lambda`.
    Function,
    /// The body of a `class`, whose variables no inner scope sees.
    Class,
    /// A generator expression that may outlive the function that makes it.
    Generator,
    /// A comprehension, or a generator expression that a built-in uses up on the spot. Its
    /// variables live in the frame around it.
    Inline,
}

#[derive(Debug)]
pub struct Scope {
    pub kind: ScopeKind,
    pub parent: ScopeId,
    /// The `def` statement or the expression that opens it.
    pub span: Span,
    /// Its own variables, in the order of their first binding.
    pub variables: Vec<VariableId>,
    /// The nearest scope, itself included, that is not inline.
    pub frame: ScopeId,
    names: AHashMap<Box<str>, Declared>,
}

/// What a scope says that a name is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Declared {
    Own(VariableId),
    Global,
    Nonlocal,
}

#[derive(Debug)]
pub struct Variable {
    pub name: Box<str>,
    pub scope: ScopeId,
    /// Where it is bound, in any scope.
    pub bindings: Vec<Span>,
    /// A function or generator other than its own uses it.
    pub captured: bool,
    /// A function other than its own assigns it.
    pub shared: bool,
    /// A `:=` assigns it.
    pub assigned_midway: bool,
    /// A `del`, or the end of an `except`, may leave it without a value again.
    pub deleted: bool,
    /// It is bound once, outside any loop, before anything captures it.
    settled: bool,
    /// What it holds, if every binding imports the same thing.
    pub imported: Option<Value>,
    /// It is a global that another file may assign.
    pub is_set_outside: bool,
    /// It is a global that may lose its value through what another file does.
    pub(crate) may_vanish: bool,
}

impl Variable {
    /// Whether inner functions must share it, because a copy of its value could go stale.
    pub(crate) fn needs_cell(&self) -> bool {
        self.captured && (self.may_change() || self.assigned_midway)
    }

    /// Whether it may lose the first value that it gets.
    pub(crate) fn may_change(&self) -> bool {
        !self.settled || self.deleted
    }
}

/// What one occurrence of a name refers to.
#[derive(Debug, Clone, Copy)]
pub enum Meaning {
    Variable(VariableId),
    /// A built-in or a name of the host's that no variable hides.
    Builtin(Value),
    Undefined,
}

/// A name that is read or bound.
#[derive(Debug)]
pub struct Occurrence {
    pub name: Name,
    pub scope: ScopeId,
    pub binds: bool,
    pub meaning: Meaning,
    /// It is a `del`, or follows an `except`'s `as`.
    pub unbinds: bool,
    is_walrus: bool,
    imports: Option<Value>,
    in_loop: bool,
}

#[derive(Debug, Default)]
pub struct Scopes {
    pub scopes: Vec<Scope>,
    pub variables: Vec<Variable>,
    /// In the order of evaluation.
    pub occurrences: Vec<Occurrence>,
    /// It is one entry of a session, so a later entry may define or hide any global.
    pub interactive: bool,
    pub(crate) links: Links,
    /// How many count toward the limit.
    pub(crate) captures: usize,
    by_start: AHashMap<u32, Meaning>,
    by_span: AHashMap<Span, ScopeId>,
}

impl Scopes {
    pub fn meaning(&self, name: &Name) -> Meaning {
        self.by_start.get(&name.span.start).copied().unwrap_or(Meaning::Undefined)
    }

    /// The scope that the `def`, `lambda` or comprehension at `span` opens.
    pub fn opened_at(&self, span: Span) -> ScopeId {
        self.by_span[&span]
    }

    pub fn global(&self, name: &str) -> Option<VariableId> {
        match self.scopes[MODULE].names.get(name) {
            Some(&Declared::Own(variable)) => Some(variable),
            _ => None,
        }
    }

    pub(crate) fn global_names(&self) -> Arc<[Box<str>]> {
        self.scopes[MODULE]
            .variables
            .iter()
            .map(|&global| self.variables[global].name.clone())
            .collect()
    }

    /// The variable that `name` means in `scope`.
    pub fn look_up(&self, mut scope: ScopeId, name: &str) -> Option<VariableId> {
        let start = scope;
        while scope != MODULE {
            let is_hidden =
                scope != start && self.scopes[scope].kind == ScopeKind::Class && name != CLASS_CELL;
            match self.scopes[scope].names.get(name).filter(|_| !is_hidden) {
                Some(&Declared::Own(variable)) => return Some(variable),
                Some(Declared::Global) => break,
                Some(Declared::Nonlocal) | None => scope = self.scopes[scope].parent,
            }
        }
        self.global(name)
    }

    /// Makes `name` a variable of `scope`, or of the module if it is declared global there.
    fn declare(&mut self, scope: ScopeId, name: &str) {
        match self.scopes[scope].names.get(name) {
            Some(Declared::Global) => self.declare(MODULE, name),
            Some(_) => {}
            None => {
                let id = self.variables.len();
                self.variables.push(Variable {
                    name: name.into(),
                    scope,
                    bindings: Vec::new(),
                    captured: false,
                    shared: false,
                    assigned_midway: false,
                    deleted: false,
                    settled: false,
                    imported: None,
                    is_set_outside: false,
                    may_vanish: false,
                });
                self.scopes[scope].variables.push(id);
                self.scopes[scope].names.insert(name.into(), Declared::Own(id));
            }
        }
    }

    fn settle(&mut self, at: usize, library: &'static Library) {
        let Occurrence { name, scope, binds, imports, in_loop, unbinds, is_walrus, .. } =
            &self.occurrences[at];
        let meaning = match self.look_up(*scope, &name.text) {
            Some(id) => {
                let variable = &mut self.variables[id];
                variable.captured |= variable.scope != MODULE
                    && self.scopes[variable.scope].frame != self.scopes[*scope].frame;
                if *binds {
                    variable.settled =
                        variable.bindings.is_empty() && !variable.captured && !in_loop;
                    variable.deleted |= unbinds;
                    variable.assigned_midway |= is_walrus;
                    variable.shared |= variable.scope != *scope;
                    let agrees = |value: &Value| {
                        variable.bindings.is_empty()
                            || variable.imported.is_some_and(|known| known.is(*value))
                    };
                    variable.imported = imports.filter(agrees).filter(|_| !self.interactive);
                    variable.bindings.push(name.span);
                }
                Meaning::Variable(id)
            }
            None => {
                stdlib::builtin(library, &name.text).map_or(Meaning::Undefined, Meaning::Builtin)
            }
        };
        self.by_start.insert(name.span.start, meaning);
        self.occurrences[at].meaning = meaning;
    }
}

/// Resolves every name, and reports misplaced declarations and imports of what does not exist.
pub(crate) fn resolve(
    module: &Module,
    library: &'static Library,
    session: Option<&[Box<str>]>,
    links: Links,
    diagnostics: &mut Vec<Diagnostic>,
) -> Scopes {
    let mut found = Diagnostics::default();
    let (mut scopes, consumed) = gather::gather(module, library, session, links, &mut found);
    diagnostics.extend(found.into_vec());
    if scopes.interactive {
        for at in 0..scopes.occurrences.len() {
            let Occurrence { name, scope, .. } = &scopes.occurrences[at];
            if scopes.look_up(*scope, &name.text).is_none() {
                scopes.declare(MODULE, &name.text.clone());
            }
        }
    }
    for (generator, consumer) in consumed {
        let around = scopes.scopes[generator].parent;
        if consumer.is_none_or(|name| scopes.look_up(around, name).is_none()) {
            scopes.scopes[generator].kind = ScopeKind::Inline;
        }
    }
    for id in 1..scopes.scopes.len() {
        if scopes.scopes[id].kind == ScopeKind::Inline {
            scopes.scopes[id].frame = scopes.scopes[scopes.scopes[id].parent].frame;
        }
    }
    (0..scopes.occurrences.len()).for_each(|at| scopes.settle(at, library));
    diagnostics.extend(captures::refusal(&mut scopes));
    scopes
}
