//! `shadowed-builtin`: a variable has the name of a built-in, which is then used as the built-in.

use subpy_message::{Message, msg};
use subpy_syntax::ast::{ExprKind, Name};
use subpy_syntax::{Code, Diagnostic};

use crate::check::sources::Source;
use crate::check::{Linter, Ty};
use crate::resolve::VariableId;
use crate::stdlib;

const HELP: Message = msg!("give the variable another name");

/// The function reads the name before it assigns it.
pub(super) fn read_too_early(Name { text: name, span }: &Name) -> Diagnostic {
    let message =
        msg!("this function assigns `{name}`, which hides the built-in `{name}` here too");
    Diagnostic::new(Code::ShadowedBuiltin, *span, message, HELP)
}

impl<'a> Linter<'_, 'a> {
    /// Whether `name` is a variable with the name of a built-in function.
    pub(in crate::check) fn hides_function(&self, name: &Name) -> bool {
        let library = self.types.library;
        let hidden =
            stdlib::builtin(library, &name.text).and_then(|value| stdlib::function(library, value));
        hidden.is_some() && self.types.sources.variable(name).is_some()
    }

    /// A variable that holds data is called as the built-in whose name it has.
    pub(super) fn data_is_called_as_builtin(&self, id: VariableId) -> Option<Diagnostic> {
        let ExprKind::Call { callee, .. } = &self.types.sources.calls[id].last()?.kind else {
            return None;
        };
        let ExprKind::Name(name) = &callee.kind else { return None };
        let is_data = |source: &Source<'a>| {
            let Source::Value(value) = source else { return false };
            matches!(self.types.of(value), Ty::Number | Ty::Of(_) | Ty::ListOf(_))
        };
        let variable = &self.types.analysis.scopes.variables[id];
        let mut bindings = variable.bindings.iter();
        let is_mistaken = self.hides_function(name)
            && !variable.deleted
            && !self.types.sources.is_in_class(id)
            && bindings.any(|at| at.start < name.span.start)
            && self.types.assigned_values(id).next().is_some()
            && self.types.sources.bindings[id].iter().all(is_data);
        let Name { text: name, span } = name;
        is_mistaken.then(|| {
            let message = msg!("`{name}` is a variable here, which hides the built-in `{name}`");
            Diagnostic::new(Code::ShadowedBuiltin, *span, message, HELP)
        })
    }
}
