//! Annotations are parsed, so that they are valid Python, and dropped. Only their spelling says
//! which names of a class are fields.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::{Build, Builder, Rule, token};
use crate::ast::{Alias, Annotation, Expr, ExprKind};
use crate::token::Kind;
use crate::{Code, continues_name};

/// Of a parameter, or of what a function returns.
pub(super) fn annotation<'a>(mark: Kind, expr: Rule<'a, Expr>) -> Rule<'a, ()> {
    let written = token(mark).then(token(Kind::Star).or_not()).ignore_then(expr);
    written.build(|builder, expr, _| builder.check_annotation(&expr)).or_not().map(drop).boxed()
}

impl Builder<'_> {
    fn check_annotation(&mut self, expr: &Expr) {
        match expr.kind {
            ExprKind::Walrus { .. } | ExprKind::Yield(_) | ExprKind::YieldFrom(_) => {
                let message = msg!("an annotation cannot hold `:=` or `yield`");
                self.error(Code::InvalidSyntax, expr.span, message, msg!("write only a type"));
            }
            ExprKind::Lambda { .. } => {}
            _ => expr.each_child(&mut |child| self.check_annotation(child)),
        }
    }

    /// What the annotation of a variable makes of it.
    pub(super) fn variable_annotation(&mut self, expr: &Expr) -> Annotation {
        self.check_annotation(expr);
        let (word, help) = match head(expr) {
            "ClassVar" => return Annotation::ClassVar,
            "InitVar" => ("`InitVar`", msg!("make it a field, or write an `__init__` of your own")),
            "KW_ONLY" => ("`KW_ONLY`", msg!("write `field(kw_only=True)` for each field after it")),
            _ => return Annotation::Field,
        };
        self.refuse(Code::UnsupportedTypeSyntax, expr.span, Message::verbatim(word), help);
        Annotation::Field
    }

    /// Under another name, `ClassVar` would not be seen.
    pub(super) fn check_renaming(&mut self, alias: &Alias) {
        if &*alias.name.text == "ClassVar" && alias.bound().text != alias.name.text {
            let (what, help) = (msg!("renaming `ClassVar`"), msg!("import it without `as`"));
            self.refuse(Code::UnsupportedTypeSyntax, alias.bound().span, what, help);
        }
    }
}

/// The `B` of `B`, `a.B` or `a.B[c]`, in quotes or not.
fn head(expr: &Expr) -> &str {
    match &expr.kind {
        ExprKind::Name(name) | ExprKind::Attribute { name, .. } => &name.text,
        ExprKind::Item { object, .. } => head(object),
        ExprKind::Str(text) => {
            let dotted = text.trim_start().split(|c| c != '.' && !continues_name(c)).next();
            dotted.and_then(|dotted| dotted.rsplit('.').next()).unwrap_or_default()
        }
        _ => "",
    }
}
