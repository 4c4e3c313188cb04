//! What stands before `=`, after `for` or after `del`. It is parsed as an expression first.

use subpy_message::msg;

use super::Builder;
use crate::Code;
use crate::ast::{Expr, ExprKind, Name, Target, TargetKind};

impl Builder<'_> {
    pub(super) fn target(&mut self, Expr { kind, span }: Expr) -> Target {
        let kind = match kind {
            ExprKind::Name(name) => {
                self.check_bindable(&name);
                TargetKind::Name(name)
            }
            ExprKind::Attribute { object, name } => {
                self.check_bindable(&name);
                TargetKind::Attribute { object, name }
            }
            ExprKind::Item { object, index } => TargetKind::Item { object, index },
            ExprKind::Slice { object, slice } => TargetKind::Slice { object, slice },
            ExprKind::Tuple(elements) | ExprKind::List(elements) => {
                let mut stars = (0..elements.len()).filter(|&at| elements[at].starred);
                let star = stars.next();
                if let Some(second) = stars.next() {
                    let (span, help) =
                        (elements[second].value.span, msg!("keep one `*`: `first, *rest = xs`"));
                    self.error(
                        Code::InvalidStar,
                        span,
                        msg!("only one target can take the rest"),
                        help,
                    );
                }
                let mut targets = Vec::with_capacity(elements.len());
                targets.extend(elements.into_iter().map(|item| self.target(item.value)));
                TargetKind::Unpack { targets, star }
            }
            kind => {
                self.not_a_target(&Expr { kind, span });
                TargetKind::Refused
            }
        };
        Target { kind, span }
    }

    fn not_a_target(&mut self, expr: &Expr) {
        let text = self.text(expr.span);
        let (what, help) = match &expr.kind {
            ExprKind::Refused => return,
            ExprKind::Call { .. } => {
                (msg!("a call"), msg!("an item has square brackets: `items[0] = 1`"))
            }
            ExprKind::Binary { .. } => (
                msg!("a calculation"),
                msg!(
                    "the variable goes on the left, `x = a + b`; a name can hold `_`, but not `-`"
                ),
            ),
            ExprKind::None | ExprKind::Bool(_) => {
                (msg!("a fixed value"), msg!("choose another name"))
            }
            _ => (
                msg!("a value"),
                msg!("the variable goes on the left, `x = 1`; to compare, write `==`"),
            ),
        };
        let message = msg!("`{text}` is {what}, not a variable or an item");
        self.error(Code::InvalidTarget, expr.span, message, help);
    }

    pub(super) fn check_bindable(&mut self, name: &Name) {
        if &*name.text == "__debug__" {
            let message = msg!("`__debug__` cannot be given a value");
            self.error(Code::InvalidTarget, name.span, message, msg!("choose another name"));
        }
    }

    /// The target of `+=` or of an annotation, which cannot be unpacked into.
    pub(super) fn single_target(&mut self, expr: Expr) -> Target {
        let target = self.target(expr);
        if matches!(target.kind, TargetKind::Unpack { .. }) {
            let message = msg!("this kind of assignment takes one variable at a time");
            self.error(Code::InvalidTarget, target.span, message, msg!("write a line for each"));
        }
        target
    }

    /// Adds what `del expr` deletes to `targets`.
    pub(super) fn deleted(&mut self, expr: Expr, targets: &mut Vec<Target>) {
        match expr.kind {
            ExprKind::Tuple(items) | ExprKind::List(items) if items.iter().all(|i| !i.starred) => {
                items.into_iter().for_each(|item| self.deleted(item.value, targets));
            }
            ExprKind::Name(_)
            | ExprKind::Item { .. }
            | ExprKind::Slice { .. }
            | ExprKind::Attribute { .. } => {
                targets.push(self.target(expr));
            }
            _ => {
                let message = msg!(
                    "`del` removes a variable, an attribute, an item or a slice, and this is none of them"
                );
                self.error(Code::InvalidTarget, expr.span, message, msg!("write `del items[0]`"));
            }
        }
    }
}
