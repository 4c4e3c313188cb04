//! Attributes, calls and subscripts of values that certainly do not have them.

use subpy_syntax::ast::{Expr, ExprKind, Name};
use subpy_syntax::{Code, Diagnostic, excerpt};

use super::imports::left_out_member;
use super::{Linter, Ty};
use crate::{Type, stdlib};

/// The names that other languages give to what Python has.
const SYNONYMS: &[(&[&str], &str)] = &[
    (&["length", "len", "size"], "for the number of items, write `len(items)`"),
    (&["push"], "to add an item to a list, write `items.append(item)`"),
    (&["contains", "includes", "has", "has_key"], "write `item in items`"),
];

impl<'a> Linter<'_, 'a> {
    pub(super) fn expr(&mut self, expr: &'a Expr) {
        let found = match &expr.kind {
            ExprKind::Attribute { object, name } => self.attribute(object, name),
            ExprKind::Item { object, index } => self.subscript(object, index),
            ExprKind::Call { callee, args, keywords } => match self.types.of(callee) {
                ty @ (Ty::Number | Ty::Of(_) | Ty::Records(_) | Ty::ListOf(_) | Ty::Module(_)) => {
                    self.not_callable(callee, ty)
                }
                ty => self.arguments(expr.span, callee, ty, args, keywords),
            },
            _ => None,
        };
        self.found.extend(found);
    }

    /// What a value is, after "is".
    fn describe(&self, ty: Ty<'a>) -> String {
        match ty {
            Ty::Records(_) => self
                .types
                .records(ty)
                .map(|record| format!("a {}", record.name))
                .collect::<Vec<_>>()
                .join(" or "),
            Ty::Number => "a number or a truth value".into(),
            Ty::Of(Type::Str) => "a string".into(),
            Ty::Of(ty) => format!("a {}", ty.name()),
            Ty::ListOf(_) => "a list".into(),
            Ty::Module(_) => "a module".into(),
            _ => "a function".into(),
        }
    }

    fn attribute(&self, object: &'a Expr, name: &Name) -> Option<Diagnostic> {
        let ty = self.types.of(object);
        if self.types.attribute(ty, &name.text).is_some()
            || !(self.is_whole || matches!(ty, Ty::Records(_)))
        {
            return None;
        }
        let builtin_types = ty.builtin_types();
        if let Some(refusal) = builtin_types.iter().find_map(|ty| left_out_member(ty.name(), name))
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
                    .map(|near| format!("did you mean `{near}`?"))
            })
            .or_else(|| self.by_meaning(ty, &owner, &wanted))
            .unwrap_or_else(|| format!("it has {}", known.join(", ")));
        let message =
            format!("`{owner}` is {}, which has no attribute `{wanted}`", self.describe(ty));
        Some(Diagnostic::new(Code::UnknownAttribute, name.span, message, help))
    }

    /// The attribute exists, but one step further on.
    fn elsewhere(&self, ty: Ty<'a>, owner: &str, wanted: &str) -> Option<String> {
        if let Ty::ListOf(records) = ty {
            self.types.attribute(Ty::Records(records), wanted)?;
            return Some(format!(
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
        Some(format!("did you mean `{owner}.{field}.{wanted}`?"))
    }

    /// The right name is not spelt like the wrong one.
    fn by_meaning(&self, ty: Ty<'a>, owner: &str, wanted: &str) -> Option<String> {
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
            return field.map(|field| format!("did you mean `{}`?", field.name));
        }
        let synonym = SYNONYMS
            .iter()
            .find(|(words, _)| words.contains(&wanted))
            .map(|(_, help)| help.to_string());
        let by_key =
            || format!("the values of a dict are read with brackets: `{owner}[\"{wanted}\"]`");
        synonym.or(matches!(ty, Ty::Of(Type::Dict)).then(by_key))
    }

    fn subscript(&self, object: &'a Expr, index: &Expr) -> Option<Diagnostic> {
        let (ty, owner) = (self.types.of(object), || self.text(object.span));
        let help = match (ty, &index.kind) {
            (Ty::Records(_), ExprKind::Str(name)) => {
                format!("write `{}.{}`", owner(), excerpt(name))
            }
            (Ty::Records(_), _) => {
                let first = self.types.records(ty).next()?.fields.first()?.name;
                format!("read its attributes with a dot, as in `{}.{first}`", owner())
            }
            (Ty::Native(_) | Ty::Method(_) | Ty::Def(..), _) if self.is_whole => {
                format!("call it with round brackets: `{}({})`", owner(), self.text(index.span))
            }
            _ => return None,
        };
        let message = format!("`{}` is {}, which has no items", owner(), self.describe(ty));
        Some(Diagnostic::new(Code::WrongType, object.span, message, help))
    }

    fn not_callable(&self, callee: &Expr, ty: Ty<'a>) -> Option<Diagnostic> {
        let text = self.text(callee.span);
        let help = match (&callee.kind, ty) {
            _ if !self.is_whole => return None,
            (ExprKind::Name(name), _) if self.hides_function(name) => return None,
            (ExprKind::Tuple(_), _) => format!("a comma may be missing after `{text}`"),
            (_, Ty::Module(_)) => format!("call a function of it: `{text}.name(...)`"),
            (_, Ty::Of(_) | Ty::ListOf(_)) => {
                format!("for an item, use square brackets: `{text}[0]`")
            }
            (ExprKind::Attribute { .. }, _) => format!("write `{text}` without brackets"),
            _ => "leave out the brackets; to multiply, write `*` before them".into(),
        };
        let message = format!("`{text}` is {}, which cannot be called", self.describe(ty));
        Some(Diagnostic::new(Code::WrongType, callee.span, message, help))
    }
}
