//! `unknown-attribute`: a value has no attribute of this name.

use subpy_message::{Message, msg};
use subpy_syntax::ast::{Expr, Name};
use subpy_syntax::{Code, Diagnostic, excerpt};

use super::{Linter, Ty};
use crate::advice::{self, Owner, left_out};
use crate::{Type, stdlib};

impl<'a> Linter<'_, 'a> {
    pub(super) fn attribute(&self, object: &Expr, ty: Ty<'a>, name: &Name) -> Option<Diagnostic> {
        if self.types.attribute(ty, &name.text).is_some()
            || !(self.is_whole || matches!(ty, Ty::Records(_)))
        {
            return None;
        }
        let builtin_types = ty.builtin_types();
        if let Some(refusal) = builtin_types.iter().find_map(|ty| left_out::member(ty.name(), name))
        {
            return Some(refusal);
        }
        let mut known: Vec<&str> = self
            .types
            .records(ty)
            .flat_map(|record| record.fields)
            .map(|field| field.name)
            .collect();
        known.extend(
            builtin_types.iter().copied().flat_map(stdlib::methods).map(|method| method.name()),
        );
        if let Ty::Module(module) = ty {
            known.extend(
                stdlib::members(self.types.library, module).into_iter().map(|(name, _)| name),
            );
        }
        let (owner, wanted) = (self.text(object.span), excerpt(&name.text));
        let kind = match ty {
            Ty::Records(_) => Owner::Record(self.types.entry.map_or(&[], |entry| entry.synonyms)),
            Ty::Module(module) => Owner::Module(stdlib::module_name(self.types.library, module)),
            Ty::Of(Type::Dict) => Owner::Dict { code: &owner },
            _ => Owner::Value(builtin_types.first().map_or("", |ty| ty.name())),
        };
        let help = self
            .elsewhere(ty, &owner, &wanted)
            .unwrap_or_else(|| advice::unknown_attribute(kind, &wanted, known, &self.speller));
        let message = msg!(
            "`{owner}` is {kind}, which has no attribute `{wanted}`",
            kind = self.describe(ty)
        );
        Some(Diagnostic::new(Code::UnknownAttribute, name.span, message, help))
    }

    /// The attribute exists, but one step further on.
    fn elsewhere(&self, ty: Ty<'a>, owner: &str, wanted: &str) -> Option<Message> {
        if let Ty::ListOf(records) = ty {
            self.types.attribute(Ty::Records(records), wanted)?;
            return Some(msg!(
                "each of its items has one: `{owner}[0].{wanted}`, if it is not empty"
            ));
        }
        let has_it = |field: &&str| {
            let inner =
                self.types.attribute(ty, field).filter(|inner| matches!(inner, Ty::Records(_)));
            inner.is_some_and(|inner| self.types.attribute(inner, wanted).is_some())
        };
        let field = self
            .types
            .records(ty)
            .flat_map(|record| record.fields)
            .map(|field| field.name)
            .find(has_it)?;
        Some(msg!("did you mean `{owner}.{field}.{wanted}`?"))
    }
}
