//! What the body of an enum cannot do. CPython makes each member as the body assigns it, and we
//! make all of them at its end.

use std::collections::BTreeSet;

use subpy_syntax::ast::{self, Name};

use super::builder::Builder;
use super::{Call, Callee, Expr, ExprKind};
use crate::resolve::{Meaning, ScopeId, Scopes, VariableId};
use crate::stdlib::enum_guards::{DUPLICATE, EARLY_AUTO, REASSIGNED};
use crate::types::Type;

impl Builder<'_> {
    /// The base of a class, behind a test that it is no enum if the body would show the difference.
    pub fn guarded_base(&mut self, class: &ast::Class, scope: ScopeId, base: Expr) -> Expr {
        let mut survey = Survey::new(self.scopes);
        survey.block(&class.body);
        let private = format!("_{}__", class.name.unmangled().trim_start_matches('_'));
        let is_public = |name: &str| !name.starts_with("__") && !name.starts_with(&private);
        let mut seen = BTreeSet::new();
        let duplicate = (class.body.iter().map_while(|statement| survey.plain_member(statement)))
            .find(|name| is_public(&name.text) && !seen.insert(&name.text))
            .map(|name| (&DUPLICATE, &*name.text, name.span));
        let reassigned = self.scopes.scopes[scope].variables.iter().find_map(|&id| {
            let variable = &self.scopes.variables[id];
            let is_member = is_public(&variable.name)
                && !variable.bindings.iter().all(|span| survey.definitions.contains(&span.start));
            let last = variable.bindings.last().filter(|_| is_member && variable.may_change())?;
            Some((&REASSIGNED, &*variable.name, *last))
        });
        let early = survey.early.map(|name| (&EARLY_AUTO, &*name.text, name.span));
        let Some((guard, name, span)) = duplicate.or(reassigned).or(early) else { return base };
        let args = vec![base, Expr::new(ExprKind::Constant(self.string(name)), span)];
        let callee = Callee::Native(guard);
        let call = Call { callee, args, keywords: Vec::new(), has_merged_keywords: false };
        Expr::new(ExprKind::Call(Box::new(call)), span)
    }
}

struct Survey<'a> {
    scopes: &'a Scopes,
    /// Where the name of each `def` starts.
    definitions: BTreeSet<u32>,
    /// The variables that may hold an `auto()`.
    autos: BTreeSet<VariableId>,
    /// The first use of one of those, other than for an alias.
    early: Option<&'a Name>,
}

impl<'a> Survey<'a> {
    fn new(scopes: &'a Scopes) -> Self {
        Survey { scopes, definitions: BTreeSet::new(), autos: BTreeSet::new(), early: None }
    }

    fn block(&mut self, block: &'a [ast::Stmt]) {
        for statement in block {
            let mut has_auto = false;
            match &statement.kind {
                ast::StmtKind::Assign { value, .. } if self.held_auto(value).is_some() => {
                    has_auto = true;
                }
                _ => statement.each_expr(&mut |expr| has_auto |= self.calls_auto(expr)),
            }
            for target in statement.targets().iter().filter(|_| has_auto) {
                target.each_name(&mut |name| self.autos.extend(self.variable(name)));
            }
            if let ast::StmtKind::Def { name, .. } = &statement.kind {
                self.definitions.insert(name.span.start);
            } else if !statement.is_definition() {
                statement.each_block(&mut |inner| self.block(inner));
            }
        }
    }

    fn variable(&self, name: &Name) -> Option<VariableId> {
        let Meaning::Variable(id) = self.scopes.meaning(name) else { return None };
        Some(id)
    }

    fn held_auto(&self, expr: &'a ast::Expr) -> Option<&'a Name> {
        let ast::ExprKind::Name(name) = &expr.kind else { return None };
        self.autos.contains(&self.variable(name)?).then_some(name)
    }

    /// The name in `NAME = literal` or `NAME = auto()`, which has no effect that a script can see.
    fn plain_member(&self, statement: &'a ast::Stmt) -> Option<&'a Name> {
        use ast::ExprKind::{Call, Float, Int, Str};
        let ast::StmtKind::Assign { targets, value, .. } = &statement.kind else { return None };
        let [ast::Target { kind: ast::TargetKind::Name(name), .. }] = &targets[..] else {
            return None;
        };
        let is_plain = match &value.kind {
            Call { callee, args, .. } => args.is_empty() && self.is_auto(callee),
            other => matches!(other, Int(_) | Float(_) | Str(_)),
        };
        is_plain.then_some(name)
    }

    fn is_auto(&self, expr: &ast::Expr) -> bool {
        match &expr.kind {
            ast::ExprKind::Attribute { name, .. } => &*name.text == "auto",
            ast::ExprKind::Name(name) => {
                let imported =
                    self.variable(name).and_then(|id| self.scopes.variables[id].imported);
                &*name.text == "auto" || imported.is_some_and(|it| it.is(Type::Auto.value()))
            }
            _ => false,
        }
    }

    /// It also notes an early use.
    fn calls_auto(&mut self, expr: &'a ast::Expr) -> bool {
        self.early = self.early.or_else(|| self.held_auto(expr));
        let mut found = self.is_auto(expr);
        expr.each_child(&mut |child| found |= self.calls_auto(child));
        found
    }
}
