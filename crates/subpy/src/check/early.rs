//! A global with the name of a built-in holds that built-in until it is assigned.

use ahash::AHashSet;
use subpy_syntax::ast::{ExprKind, Output, StmtKind};

use super::{each_expr, each_stmt};
use crate::resolve::{MODULE, Meaning, VariableId};
use crate::{Analysis, Library, stdlib};

/// Those that may be read by then, at the top level or in a function that it calls.
pub(super) fn read_as_builtins(analysis: &Analysis, library: &Library) -> AHashSet<VariableId> {
    let Analysis { module, scopes, .. } = analysis;
    let mut first_read = vec![u32::MAX; scopes.variables.len()];
    for at in scopes.occurrences.iter().filter(|at| scopes.scopes[at.scope].frame == MODULE) {
        if let (Meaning::Variable(id), false) = (at.meaning, at.binds) {
            first_read[id] = first_read[id].min(at.name.span.start);
        }
    }
    // No function runs before the top level makes a nameless one, or reads the name of one.
    let mut first_call = u32::MAX;
    for stmt in &module.body {
        let alone = std::slice::from_ref(stmt);
        each_stmt(alone, &mut |inner| {
            // A decorator may call its function at once, and methods are reached without a name.
            if matches!(&inner.kind, StmtKind::Def { decorators, .. } if !decorators.is_empty())
                || matches!(inner.kind, StmtKind::Class(_))
            {
                first_call = first_call.min(inner.span.start);
            }
            if let StmtKind::Def { name, .. } = &inner.kind
                && let Meaning::Variable(id) = scopes.meaning(name)
            {
                first_call = first_call.min(first_read[id]);
            }
        });
        if !matches!(stmt.kind, StmtKind::Def { .. }) {
            each_expr(alone, &mut |expr| {
                let is_generator = matches!(&expr.kind, ExprKind::Comprehension(it) if matches!(it.output, Output::Generator(_)));
                if is_generator || matches!(expr.kind, ExprKind::Lambda { .. }) {
                    first_call = first_call.min(expr.span.start);
                }
            });
        }
    }
    let is_bound_in_time = |id: VariableId| {
        scopes.variables[id].bindings.iter().any(|binding| {
            let after = module.body.partition_point(|stmt| stmt.span.end <= binding.start);
            module.body.get(after).is_some_and(|stmt| {
                let surely_binds = match &stmt.kind {
                    StmtKind::Def { name, .. } => name.span == *binding,
                    kind => matches!(kind, StmtKind::Assign { .. } | StmtKind::FromImport { .. }),
                };
                surely_binds && stmt.span.end <= first_read[id].min(first_call)
            })
        })
    };
    let starts_with_a_value = |id: VariableId| {
        let name = &*scopes.variables[id].name;
        name == "__name__" || stdlib::builtin(library, name).is_some()
    };
    let globals = scopes.scopes[MODULE].variables.iter().copied();
    globals.filter(|&id| starts_with_a_value(id) && !is_bound_in_time(id)).collect()
}
