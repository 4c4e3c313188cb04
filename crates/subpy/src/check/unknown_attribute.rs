//! `unknown-attribute`: a value has no attribute of this name.

use subpy_message::{Message, msg};
use subpy_syntax::ast::{Expr, Name};
use subpy_syntax::{Code, Diagnostic, excerpt};

use super::{Linter, Ty};
use crate::advice::{self, Owner, left_out};
use crate::{Type, stdlib};

/// Each search goes through all of a class, so checking stays linear only if they are few.
const MOST_SEARCHES: usize = 40;

impl<'a> Linter<'_, 'a> {
    pub(super) fn attribute(&self, object: &Expr, ty: Ty<'a>, name: &Name) -> Option<Diagnostic> {
        if self.types.attribute(ty, &name.text).is_some()
            || !(self.is_whole || matches!(ty, Ty::Records(_)))
        {
            return None;
        }
        if matches!(ty, Ty::Generator) {
            return left_out::member("generator", name);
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

    /// Of a class of the file's own, or of an instance of one.
    pub(super) fn own_attribute(
        &self,
        object: &Expr,
        ty: Ty<'a>,
        name: &Name,
    ) -> Option<Diagnostic> {
        let (Ty::Own(id) | Ty::Instance(id)) = ty else { return None };
        let is_asked_for = self.types.sources.classes.attributes.asked.contains(&*name.text);
        if !self.is_whole || is_asked_for || self.types.attribute(ty, &name.text).is_some() {
            return None;
        }
        let (class, wanted) = (&self.types.classes()[id], self.text(name.span));
        self.own_searches.set(self.own_searches.get() + 1);
        let members = if self.own_searches.get() <= MOST_SEARCHES {
            self.types.own_members(ty)
        } else {
            Vec::new()
        };
        let known = members.iter().map(|member| class.as_written(&member.name.text));
        let given = self.types.given_attributes(ty).iter().copied();
        let is_private = |it: &str| it == wanted && *name.text == *wanted;
        let help = match self.speller.nearest(&wanted, known.clone().chain(given)) {
            _ if known.clone().any(is_private) => {
                msg!(
                    "a name that starts with `__` is private to its class; use one `_` to share it"
                )
            }
            Some(near) => advice::did_you_mean(near),
            // With no likely misspelling, another file may well supply it.
            None if self.types.is_open => return None,
            None => msg!("give it a value in `__init__`: `self.{wanted} = ...`"),
        };
        let (owner, kind) = (self.text(object.span), self.describe(ty));
        let message = msg!("`{owner}` is {kind}, which has no attribute `{wanted}`");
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
