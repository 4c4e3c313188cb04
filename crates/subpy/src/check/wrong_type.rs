//! `wrong-type`: a value is indexed, called or changed, and is not of a kind that can be.

use subpy_message::msg;
use subpy_syntax::ast::{Expr, ExprKind, Name};
use subpy_syntax::{Code, Diagnostic, excerpt};

use super::{Linter, Ty};
use crate::{Type, advice};

impl<'a> Linter<'_, 'a> {
    pub(super) fn subscript(&self, object: &Expr, ty: Ty<'a>, index: &Expr) -> Option<Diagnostic> {
        let owner = || self.text(object.span);
        let help = match (ty, &index.kind) {
            (Ty::Records(_), ExprKind::Str(name)) => {
                advice::record_is_indexed(&owner(), &excerpt(name))
            }
            (Ty::Records(_), _) => {
                let first = self.types.records(ty).next()?.fields.first()?.name;
                msg!("read its attributes with a dot, as in `{owner}.{first}`", owner = owner())
            }
            (Ty::Native(_) | Ty::Method(_) | Ty::Def(..) | Ty::Bound(..), _) if self.is_whole => {
                advice::function_is_indexed(&owner(), &self.text(index.span))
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

    pub(super) fn read_only(&self, object: &Expr, ty: Ty<'a>, name: &Name) -> Option<Diagnostic> {
        let (owner, text) = (self.text(object.span), self.text(name.span));
        let help = match ty {
            Ty::Records(_) => {
                msg!("keep your own data in a global variable, or in an instance of a class")
            }
            _ if !self.is_whole || self.types.attribute(ty, &name.text).is_some() => return None,
            Ty::Of(Type::Dict) => msg!("write `{owner}[\"{text}\"]`"),
            Ty::Number | Ty::Of(_) | Ty::ListOf(_) => {
                msg!("write a class to hold the two together")
            }
            _ => return None,
        };
        let kind = self.describe(ty);
        let message = msg!("`{owner}` is {kind}, whose attributes cannot be changed");
        Some(Diagnostic::new(Code::WrongType, name.span, message, help))
    }

    pub(super) fn not_callable(&self, callee: &Expr, ty: Ty<'a>) -> Option<Diagnostic> {
        let text = self.text(callee.span);
        let help = match (&callee.kind, ty) {
            _ if !self.is_whole => return None,
            (ExprKind::Name(name), _) if self.hides_function(name) => return None,
            (ExprKind::Tuple(_), _) => msg!("a comma may be missing after `{text}`"),
            (_, Ty::Module(_)) => msg!("call a function of it: `{text}.name(...)`"),
            (_, Ty::Of(_) | Ty::ListOf(_)) => advice::collection_is_called(&text),
            (ExprKind::Attribute { .. }, _) => msg!("write `{text}` without brackets"),
            _ => advice::NUMBER_IS_CALLED,
        };
        let message = msg!("`{text}` is {kind}, which cannot be called", kind = self.describe(ty));
        Some(Diagnostic::new(Code::WrongType, callee.span, message, help))
    }
}
