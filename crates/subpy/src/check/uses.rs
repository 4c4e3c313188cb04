//! Hands each attribute, subscript and call to its rule, and says how sure a finding is.

use subpy_message::{Message, msg};
use subpy_syntax::Diagnostic;
use subpy_syntax::ast::{Expr, ExprKind, Stmt};

use super::doubt::{Doubt, PossibleAttributes};
use super::{Linter, Ty};
use crate::Type;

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
            (ExprKind::Attribute { name, .. }, Ty::Own(_) | Ty::Instance(_)) => {
                if self.types.is_open {
                    doubt = doubt.with(Doubt::ELSEWHERE);
                }
                self.own_attribute(operand, ty, name)
            }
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

    /// Looks at the attributes that a statement assigns or deletes.
    pub(super) fn stores(&mut self, stmt: &'a Stmt) {
        for target in stmt.targets() {
            target.each_attribute(&mut |object, name| {
                let (ty, doubt) = self.types.with_doubt(|| self.types.of(object));
                let found =
                    self.read_only(object, ty, name).zip(self.types.severity(object, doubt));
                self.found.extend(found.map(|(found, severity)| Diagnostic { severity, ..found }));
            });
        }
    }

    /// What a value is, as a noun phrase.
    pub(super) fn describe(&self, ty: Ty<'a>) -> Message {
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
            Ty::Own(_) => msg!("a class"),
            Ty::Instance(id) => msg!(
                "an instance of `{class}`",
                class = self.text(self.types.classes()[id].syntax.name.span)
            ),
            _ => msg!("a function"),
        }
    }
}
