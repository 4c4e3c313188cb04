//! Variables that are read too early, or that hide a global or a built-in by mistake.

use ahash::{AHashMap, AHashSet};
use subpy_syntax::ast::{ExprKind, Name, Stmt, StmtKind, TargetKind};
use subpy_syntax::{Code, Diagnostic, Span, excerpt};

use super::sources::Source;
use super::{Linter, Ty, each_stmt};
use crate::resolve::{MODULE, Meaning, Occurrence, ScopeKind, VariableId};
use crate::stdlib;

/// What the statements show of the names in them, by where each name starts.
#[derive(Default)]
struct Places {
    /// The names before `+=` and its like, which cannot give a variable its first value.
    augmented: AHashSet<u32>,
    /// The names that are the whole target of `=`.
    assigned: AHashSet<u32>,
    /// For each function, by its start, its outermost loops in source order.
    loops: AHashMap<Span, Vec<Span>>,
}

impl Places {
    fn note_loops(&mut self, block: &[Stmt], function: Span, in_loop: bool) {
        for stmt in block {
            let is_loop = matches!(stmt.kind, StmtKind::While { .. } | StmtKind::For { .. });
            if is_loop && !in_loop {
                self.loops.entry(function).or_default().push(stmt.span);
            }
            match &stmt.kind {
                StmtKind::Def { body, .. } => self.note_loops(body, stmt.span, false),
                _ => stmt
                    .each_block(&mut |inner| self.note_loops(inner, function, in_loop || is_loop)),
            }
        }
    }

    fn loop_around(&self, function: Span, offset: u32) -> Option<Span> {
        let loops = self.loops.get(&function)?;
        loops
            .get(loops.partition_point(|span| span.end <= offset))
            .copied()
            .filter(|span| span.contains(offset))
    }
}

impl<'a> Linter<'_, 'a> {
    pub(super) fn variables(&mut self) {
        let (body, scopes) = (&self.types.analysis.module.body, &self.types.analysis.scopes);
        let mut places = Places::default();
        places.note_loops(body, scopes.scopes[MODULE].span, false);
        each_stmt(body, &mut |stmt| {
            let names = match stmt.kind {
                StmtKind::AugAssign { .. } => &mut places.augmented,
                StmtKind::Assign { .. } => &mut places.assigned,
                _ => return,
            };
            let whole =
                stmt.targets().iter().filter(|target| matches!(target.kind, TargetKind::Name(_)));
            names.extend(whole.map(|target| target.span.start));
        });

        // The first use of each variable in its own frame, unless another frame can assign it.
        let mut first: Vec<Option<&Occurrence>> = vec![None; scopes.variables.len()];
        let mut shared = vec![false; scopes.variables.len()];
        for occurrence in &scopes.occurrences {
            let Meaning::Variable(id) = occurrence.meaning else { continue };
            if scopes.scopes[occurrence.scope].frame == scopes.variables[id].scope {
                first[id].get_or_insert(occurrence);
            } else {
                shared[id] |=
                    occurrence.binds && !places.augmented.contains(&occurrence.name.span.start);
            }
        }
        for (id, first) in first.into_iter().enumerate() {
            let found = match first.filter(|_| !shared[id]) {
                Some(read) if !read.binds => self.read_too_early(id, &read.name, &places),
                Some(bound) => self.never_read(id, &bound.name, &places),
                None => None,
            };
            self.found.extend(found.or_else(|| self.hidden_function(id)));
        }
    }

    fn read_too_early(&self, id: VariableId, name: &Name, places: &Places) -> Option<Diagnostic> {
        let scopes = &self.types.analysis.scopes;
        let (variable, text) = (&scopes.variables[id], excerpt(&name.text));
        let scope = &scopes.scopes[variable.scope];
        let is_builtin = stdlib::builtin(self.types.library, &name.text).is_some();
        let in_an_earlier_round =
            places.loop_around(scope.span, name.span.start).is_some_and(|around| {
                variable
                    .bindings
                    .iter()
                    .any(|at| around.contains(at.start) && !places.augmented.contains(&at.start))
            });
        let is_global_builtin =
            variable.scope == MODULE && (is_builtin || variable.bindings.is_empty());
        if scope.kind == ScopeKind::Generator || is_global_builtin {
            return None;
        }
        let outer = scopes.look_up(scope.parent, &name.text).filter(|_| variable.scope != MODULE);
        let (code, message, help) = match outer {
            Some(outer) => {
                let keyword =
                    if scopes.variables[outer].scope == MODULE { "global" } else { "nonlocal" };
                let message = format!(
                    "this function assigns `{text}`, so it has its own, which has no value yet"
                );
                (
                    Code::MissingGlobal,
                    message,
                    format!("to use the one outside, start the function with `{keyword} {text}`"),
                )
            }
            None if is_builtin => {
                let message = format!(
                    "this function assigns `{text}`, which hides the built-in `{text}` here too"
                );
                (Code::ShadowedBuiltin, message, "give the variable another name".into())
            }
            None => {
                let message = format!("`{text}` is read before it has a value");
                let help = match variable.scope {
                    MODULE => "move the line that defines it above this one".into(),
                    _ => format!(
                        "assign it first; to keep it between calls, \
                         assign it at the top of the file and write `global {text}`"
                    ),
                };
                (Code::UsedBeforeAssignment, message, help)
            }
        };
        (!in_an_earlier_round || code == Code::ShadowedBuiltin)
            .then(|| Diagnostic::new(code, name.span, message, help))
    }

    /// A function assigns a name that it never reads, and that is also a global variable.
    fn never_read(&self, id: VariableId, name: &Name, places: &Places) -> Option<Diagnostic> {
        let is_unread =
            self.types.sources.reads[id] == 0 && places.assigned.contains(&name.span.start);
        let global = self
            .types
            .analysis
            .scopes
            .global(&name.text)
            .filter(|&global| global != id && is_unread)?;
        let text = excerpt(&name.text);
        let message =
            format!("this makes a new `{text}` for one call, and leaves the global one as it is");
        let help = format!("start the function with `global {text}`");
        (self.types.sources.reads[global] > 0)
            .then(|| Diagnostic::new(Code::MissingGlobal, name.span, message, help))
    }

    /// Whether `name` is a variable with the name of a built-in function.
    pub(super) fn hides_function(&self, name: &Name) -> bool {
        let library = self.types.library;
        let hidden =
            stdlib::builtin(library, &name.text).and_then(|value| stdlib::function(library, value));
        hidden.is_some() && self.types.sources.variable(name).is_some()
    }

    /// A variable that holds data, and is called as the built-in whose name it has.
    fn hidden_function(&self, id: VariableId) -> Option<Diagnostic> {
        let ExprKind::Call { callee, .. } = &self.types.sources.calls[id].last()?.kind else {
            return None;
        };
        let ExprKind::Name(name) = &callee.kind else { return None };
        let is_data = |source: &Source<'a>| {
            let Source::Value(value) = source else { return false };
            matches!(self.types.of(value), Ty::Number | Ty::Of(_) | Ty::ListOf(_))
        };
        let is_after_binding = self.types.analysis.scopes.variables[id]
            .bindings
            .iter()
            .any(|at| at.start < name.span.start);
        (self.hides_function(name)
            && is_after_binding
            && self.types.sources.bindings[id].iter().any(is_data))
        .then(|| {
            let message =
                format!("`{0}` is a variable here, which hides the built-in `{0}`", name.text);
            Diagnostic::new(
                Code::ShadowedBuiltin,
                name.span,
                message,
                "give the variable another name",
            )
        })
    }
}
