//! Calls, and the names whose value is known before running.

use subpy_syntax::ast::{self, Element, Name};

use super::builder::Builder;
use super::{Call, Callee, Expr, ExprKind};
use crate::price::{ACCESS, ARGUMENT, CALL, OBJECT};
use crate::resolve::Meaning;
use crate::runtime::Library;
use crate::stdlib;
use crate::value::Value;

impl Builder<'_> {
    pub fn call(
        &mut self,
        callee: &ast::Expr,
        args: &[Element],
        keywords: &[(Option<Name>, ast::Expr)],
    ) -> ExprKind {
        self.price += CALL + (args.len() + keywords.len()) as u64 * ARGUMENT;
        let has_merged_keywords = keywords.iter().any(|(name, _)| name.is_none());
        let implied = (args.is_empty() && keywords.is_empty())
            .then(|| self.super_arguments(callee))
            .flatten();
        let span = callee.span;
        let known = if has_merged_keywords { None } else { self.known(callee, stdlib::function) };
        let callee = match (known, &callee.kind) {
            (Some(function), _) => Callee::Native(function),
            (None, ast::ExprKind::Attribute { object, name })
                if !has_merged_keywords && !self.is_before_yield() =>
            {
                self.price += ACCESS;
                Callee::Method(self.expr(object), self.attribute_name(name), callee.span)
            }
            (None, _) => Callee::Other(self.expr(callee)),
        };
        let args = self.nested(1, |this| {
            let mut args = implied.unwrap_or_else(|| this.elements(args));
            if has_merged_keywords {
                args.push(Expr::new(this.merged_keywords(keywords), span));
            } else {
                args.reserve_exact(keywords.len());
                args.extend(keywords.iter().map(|(_, value)| this.expr(value)));
            }
            args
        });
        let names = keywords.iter().flat_map(|(name, _)| name).filter(|_| !has_merged_keywords);
        let keywords = names.map(|name| name.text.clone()).collect();
        ExprKind::Call(Box::new(Call { callee, args, keywords, has_merged_keywords }))
    }

    fn merged_keywords(&mut self, keywords: &[(Option<Name>, ast::Expr)]) -> ExprKind {
        self.price += OBJECT;
        let part = |(name, value): &(Option<Name>, _)| {
            let key = name
                .as_ref()
                .map(|name| Expr::new(ExprKind::Constant(self.string(&name.text)), name.span));
            self.merged(key, value, true)
        };
        ExprKind::Merge { parts: keywords.iter().map(part).collect(), in_call: true }
    }

    /// What `expr` must be, if it is a built-in, an imported name or a module's member and passes
    /// `wanted`. In that case this stands for building it.
    pub fn known<T>(
        &mut self,
        expr: &ast::Expr,
        wanted: impl FnOnce(&'static Library, Value) -> Option<T>,
    ) -> Option<T> {
        let (head, member) = match &expr.kind {
            ast::ExprKind::Attribute { object, name } => (&object.kind, Some(name)),
            other => (other, None),
        };
        let ast::ExprKind::Name(name) = head else { return None };
        let meaning = self.scopes.meaning(name);
        let mut value = match meaning {
            Meaning::Builtin(value) => value,
            Meaning::Variable(id) => {
                self.scopes.variables[id].imported.filter(|_| self.assigned.has(id))?
            }
            Meaning::Undefined => return None,
        };
        if let Some(member) = member {
            value = stdlib::member(self.library, value, &member.text)?;
        }
        let known = wanted(self.library, value)?;
        self.price += member.map_or(0, |_| ACCESS);
        if let Meaning::Variable(_) = meaning {
            // Prices go by the variables that a function names, whether or not it reads them.
            self.variable(name);
        }
        Some(known)
    }
}
