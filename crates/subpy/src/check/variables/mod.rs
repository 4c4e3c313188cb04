//! Variables that are read too early, or that hide a global or a built-in by mistake. This finds the
//! first use of each variable, and each file beside it is the rule for one code.

mod missing_global;
mod places;
mod shadowed_builtin;
mod used_before_assignment;

use subpy_syntax::Diagnostic;
use subpy_syntax::ast::Name;

use super::Linter;
use super::caught::Caught;
use crate::resolve::{MODULE, Meaning, Occurrence, ScopeKind, VariableId};
use places::Places;

impl Linter<'_, '_> {
    pub(super) fn variables(&mut self) {
        let scopes = &self.types.analysis.scopes;
        let places = Places::gather(self.types.analysis);
        // The first use of each variable in its own frame, unless another frame can assign it.
        let mut first: Vec<Option<&Occurrence>> = vec![None; scopes.variables.len()];
        let mut shared = vec![false; scopes.variables.len()];
        for occurrence in &scopes.occurrences {
            let Meaning::Variable(id) = occurrence.meaning else { continue };
            if scopes.scopes[occurrence.scope].frame == scopes.variables[id].scope {
                first[id].get_or_insert(occurrence);
            } else {
                shared[id] |= occurrence.binds && !places.is_augmented(occurrence.name.span);
            }
        }
        for (id, first) in first.into_iter().enumerate() {
            let sources = &self.types.sources;
            let found = match first.filter(|_| !shared[id] && !sources.is_in_class(id)) {
                Some(read)
                    if !read.binds && sources.caught(read.name.span) == Caught::OnPurpose =>
                {
                    None
                }
                Some(read) if !read.binds => self.read_first(id, &read.name, &places),
                Some(bound) => {
                    self.own_variable_is_never_read(id, &bound.name, &places).or_else(|| {
                        let is_lost = sources.reads[id] == 0 && places.is_assigned(bound.name.span);
                        is_lost.then(|| self.variable_is_meant_as_attribute(&bound.name))?
                    })
                }
                None => None,
            };
            self.found.extend(found.or_else(|| self.data_is_called_as_builtin(id)));
        }
    }

    /// `name` reads a variable before any line of its frame binds it.
    fn read_first(&self, id: VariableId, name: &Name, places: &Places) -> Option<Diagnostic> {
        let scopes = &self.types.analysis.scopes;
        let variable = &scopes.variables[id];
        let scope = &scopes.scopes[variable.scope];
        let is_builtin = crate::stdlib::builtin(self.types.library, &name.text).is_some();
        let starts_with_a_value =
            variable.scope == MODULE && (is_builtin || variable.bindings.is_empty());
        if scope.kind == ScopeKind::Generator || starts_with_a_value {
            return None;
        }
        let in_an_earlier_round =
            places.loop_around(scope.span, name.span.start).is_some_and(|around| {
                let mut bindings = variable.bindings.iter();
                bindings.any(|&at| around.contains(at.start) && !places.is_augmented(at))
            });
        let in_an_earlier_round = in_an_earlier_round
            || variable.bindings.iter().any(|&at| places.repeats_with(at, name.span));
        let mut around = scope.parent;
        while scopes.scopes[around].kind == ScopeKind::Class {
            around = scopes.scopes[around].parent;
        }
        match scopes.look_up(around, &name.text).filter(|_| variable.scope != MODULE) {
            None if is_builtin => Some(shadowed_builtin::read_too_early(name)),
            _ if in_an_earlier_round => None,
            Some(outer) => Some(missing_global::read_too_early(name, &scopes.variables[outer])),
            None => Some(used_before_assignment::read_too_early(name, variable)),
        }
    }
}
