//! `missing-global`: a function assigns a name, and so has its own variable in place of the one
//! outside that it seems to mean.

use subpy_message::msg;
use subpy_syntax::ast::Name;
use subpy_syntax::{Code, Diagnostic, Span, excerpt};

use super::Places;
use crate::advice;
use crate::check::Linter;
use crate::resolve::{MODULE, Variable, VariableId};

/// The function reads its own variable first, as if it were `outer`.
pub(super) fn read_too_early(Name { text, span }: &Name, outer: &Variable) -> Diagnostic {
    let (name, keyword) =
        (excerpt(text), if outer.scope == MODULE { "global" } else { "nonlocal" });
    let message = msg!("this function assigns `{name}`, so it has its own, which has no value yet");
    let help = advice::outer_variable_is_hidden(&name, keyword);
    Diagnostic::new(Code::MissingGlobal, *span, message, help)
}

impl Linter<'_, '_> {
    /// The function never reads what it assigns, and a global of that name is read.
    pub(super) fn own_variable_is_never_read(
        &self,
        id: VariableId,
        Name { text, span }: &Name,
        places: &Places,
    ) -> Option<Diagnostic> {
        let (scopes, reads) = (&self.types.analysis.scopes, &self.types.sources.reads);
        let global = scopes.global(text).filter(|&global| global != id && reads[global] > 0)?;
        // A loop's variable, a function or a module keeps nothing from one call to the next.
        let outside_loops =
            |at: &Span| places.loop_around(scopes.scopes[MODULE].span, at.start).is_none();
        let is_kept = scopes.variables[global].bindings.first().is_some_and(outside_loops)
            && self.types.assigned_values(global).next().is_some();
        if reads[id] > 0 || !places.is_assigned(*span) || !is_kept || &**text == "_" {
            return None;
        }
        let name = excerpt(text);
        let message =
            msg!("this makes a new `{name}` for one call, and leaves the global one as it is");
        let help = msg!("start the function with `global {name}`");
        Some(Diagnostic::new(Code::MissingGlobal, *span, message, help))
    }
}
