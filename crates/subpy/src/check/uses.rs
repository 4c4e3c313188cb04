//! Attributes, calls and subscripts of values that do not have them.

use subpy_message::{Message, msg};
use subpy_syntax::ast::{Expr, ExprKind, Name};
use subpy_syntax::{Code, Diagnostic, excerpt};

use super::doubt::{Doubt, PossibleAttributes};
use super::{Linter, Ty};
use crate::resolve::left_out;
use crate::{Type, stdlib};

/// The names that other languages give to what Python has.
static SYNONYMS: &[(&[&str], Message)] = &[
    (&["length", "len", "size"], msg!("for the number of items, write `len(items)`")),
    (&["push"], msg!("to add an item to a list, write `items.append(item)`")),
    (&["contains", "includes", "has", "has_key"], msg!("write `item in items`")),
];

impl<'a> Linter<'_, 'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) {
        let (ExprKind::Attribute { object: operand, .. }
        | ExprKind::Item { object: operand, .. }
        | ExprKind::Call { callee: operand, .. }) = &expr.kind
        else {
            return;
        };
        let (ty, mut doubt) = self.types.with_doubt(|| self.types.of(operand));
        let found = match (&expr.kind, ty) {
            (ExprKind::Attribute { name, .. }, _) => {
                self.attribute(operand, ty, name).inspect(|_| {
                    let possible =
                        self.attributes.get_or_init(|| PossibleAttributes::gather(self.types));
                    if !possible.has(&name.text) {
                        doubt = Doubt::default();
                    }
                })
            }
            (ExprKind::Item { index, .. }, _) => self.subscript(operand, ty, index),
            (_, Ty::Number | Ty::Of(_) | Ty::Records(_) | Ty::ListOf(_) | Ty::Module(_)) => {
                self.not_callable(operand, ty)
            }
            (ExprKind::Call { args, keywords, .. }, _) => {
                self.arguments(expr.span, operand, ty, args, keywords)
            }
            _ => None,
        };
        let found = found.zip(self.types.severity(expr, doubt));
        self.found.extend(found.map(|(found, severity)| Diagnostic { severity, ..found }));
    }

    /// What a value is, as a noun phrase.
    fn describe(&self, ty: Ty<'a>) -> Message {
        match ty {
            Ty::Records(_) => self
                .types
                .records(ty)
                .map(|record| msg!("a {kind}", kind = record.name))
                .reduce(|one, other| msg!("{one} or {other}"))
                .unwrap_or_default(),
            Ty::Number => msg!("a number or a truth value"),
            Ty::Of(Type::Str) => msg!("a string"),
            Ty::Of(ty) => msg!("a {kind}", kind = ty.name()),
            Ty::ListOf(_) => msg!("a list"),
            Ty::Module(_) => msg!("a module"),
            _ => msg!("a function"),
        }
    }

    fn attribute(&self, object: &Expr, ty: Ty<'a>, name: &Name) -> Option<Diagnostic> {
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
            builtin_types.into_iter().flat_map(stdlib::methods).map(|method| method.name()),
        );
        if let Ty::Module(module) = ty {
            known.extend(
                stdlib::members(self.types.library, module).into_iter().map(|(name, _)| name),
            );
        }
        known.retain(|name| !name.starts_with('_'));
        known.sort_unstable();
        known.dedup();
        let (owner, wanted) = (self.text(object.span), excerpt(&name.text));
        let help = self
            .elsewhere(ty, &owner, &wanted)
            .or_else(|| {
                self.speller
                    .nearest(&wanted, known.iter().copied())
                    .map(|near| msg!("did you mean `{near}`?"))
            })
            .or_else(|| self.by_meaning(ty, &owner, &wanted))
            .unwrap_or_else(|| msg!("it has {names}", names = known.join(", ")));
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

    /// The right name is not spelt like the wrong one.
    fn by_meaning(&self, ty: Ty<'a>, owner: &str, wanted: &str) -> Option<Message> {
        if matches!(ty, Ty::Records(_)) {
            let fields = || self.types.records(ty).flat_map(|record| record.fields);
            let is_said_as =
                |word: &str| word == wanted || self.speller.nearest(wanted, [word]).is_some();
            let synonyms = self.types.entry.map_or(&[][..], |entry| entry.synonyms);
            let mut meant = synonyms.iter().filter(|(words, _)| words.split(' ').any(is_said_as));
            let field = meant.find_map(|(_, name)| fields().find(|field| field.name == *name));
            let field = field.or_else(|| {
                fields().find(|field| field.name.split('_').any(|word| word == wanted))
            });
            return field.map(|field| msg!("did you mean `{near}`?", near = field.name));
        }
        let synonym = SYNONYMS
            .iter()
            .find(|(words, _)| words.contains(&wanted))
            .map(|(_, help)| help.clone());
        let by_key =
            || msg!("the values of a dict are read with brackets: `{owner}[\"{wanted}\"]`");
        synonym.or(matches!(ty, Ty::Of(Type::Dict)).then(by_key))
    }

    fn subscript(&self, object: &Expr, ty: Ty<'a>, index: &Expr) -> Option<Diagnostic> {
        let owner = || self.text(object.span);
        let help = match (ty, &index.kind) {
            (Ty::Records(_), ExprKind::Str(name)) => {
                msg!("write `{owner}.{name}`", owner = owner(), name = excerpt(name))
            }
            (Ty::Records(_), _) => {
                let first = self.types.records(ty).next()?.fields.first()?.name;
                msg!("read its attributes with a dot, as in `{owner}.{first}`", owner = owner())
            }
            (Ty::Native(_) | Ty::Method(_) | Ty::Def(..), _) if self.is_whole => {
                msg!(
                    "call it with round brackets: `{function}({argument})`",
                    function = owner(),
                    argument = self.text(index.span)
                )
            }
            _ => return None,
        };
        let message = msg!(
            "`{owner}` is {kind}, which has no items",
            owner = owner(),
            kind = self.describe(ty)
        );
        Some(Diagnostic::new(Code::WrongType, object.span, message, help))
    }

    fn not_callable(&self, callee: &Expr, ty: Ty<'a>) -> Option<Diagnostic> {
        let text = self.text(callee.span);
        let help = match (&callee.kind, ty) {
            _ if !self.is_whole => return None,
            (ExprKind::Name(name), _) if self.hides_function(name) => return None,
            (ExprKind::Tuple(_), _) => msg!("a comma may be missing after `{text}`"),
            (_, Ty::Module(_)) => msg!("call a function of it: `{text}.name(...)`"),
            (_, Ty::Of(_) | Ty::ListOf(_)) => {
                msg!("for an item, use square brackets: `{text}[0]`")
            }
            (ExprKind::Attribute { .. }, _) => msg!("write `{text}` without brackets"),
            _ => msg!("leave out the brackets; to multiply, write `*` before them"),
        };
        let message = msg!("`{text}` is {kind}, which cannot be called", kind = self.describe(ty));
        Some(Diagnostic::new(Code::WrongType, callee.span, message, help))
    }
}
