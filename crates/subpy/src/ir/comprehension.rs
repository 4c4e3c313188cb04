//! What a `for` walks through, comprehensions and generator expressions.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Params};

use super::builder::Builder;
use super::function::frameless;
use super::variable::Layout;
use super::{Body, Clause, Comprehension, ExprKind, Feed, Generator, Iterable, Output, Variable};
use crate::price::*;
use crate::resolve::{Meaning, ScopeId, ScopeKind};
use crate::stdlib;
use crate::types::Type;

impl Builder<'_> {
    pub fn iterable(&mut self, expr: &ast::Expr) -> Iterable {
        if let ast::ExprKind::Call { args, keywords, .. } = &expr.kind
            && self.is_call_of(expr, Type::Range)
            && keywords.is_empty()
            && (1..=3).contains(&args.len())
            && args.iter().all(|arg| !arg.starred)
        {
            self.price += CALL
                + args.len() as u64 * ARGUMENT
                + stdlib::constructor(Type::Range).map_or(0, |range| range.price);
            return Iterable::Range(self.elements(args), expr.span);
        }
        Iterable::Other(self.expr(expr))
    }

    pub fn feed(&mut self, target: &ast::Target, iterable: &ast::Expr) -> Feed {
        let makers = [Type::Enumerate, Type::Zip, Type::Reversed];
        Feed {
            target: self.priced(|this| this.target(target)).plus(LOOP),
            owns_iterator: makers.into_iter().any(|ty| self.is_call_of(iterable, ty)),
        }
    }

    fn is_call_of(&self, expr: &ast::Expr, ty: Type) -> bool {
        let ast::ExprKind::Call { callee, .. } = &expr.kind else { return false };
        let ast::ExprKind::Name(name) = &callee.kind else { return false };
        matches!(self.scopes.meaning(name), Meaning::Builtin(value) if value.is(ty.value()))
    }

    pub fn comprehension(&mut self, source: &ast::Comprehension, span: Span) -> ExprKind {
        let (ast::Comprehension { output, clauses }, scope) = (source, self.scopes.opened_at(span));
        self.price += OBJECT + self.scopes.scopes[scope].variables.len() as u64 / VARIABLES;
        let first = self.iterable(&clauses[0].iter);
        self.nested(2 * clauses.len(), |this| {
            if let ast::Output::Generator(item) = output {
                return this.generator(scope, first, clauses, item, span);
            }
            let (variables, clauses) = (this.variables(scope, span), this.clauses(clauses));
            let output = this.priced(|this| match output {
                ast::Output::Dict(key, value) => Output::Dict(this.expr(key), this.expr(value)),
                ast::Output::Set(item) => Output::Set(this.expr(item)),
                ast::Output::List(item) | ast::Output::Generator(item) => {
                    Output::List(this.expr(item))
                }
            });
            let output = output.plus(ITEM);
            ExprKind::Comprehension(Box::new(Comprehension { first, variables, clauses, output }))
        })
    }

    fn clauses(&mut self, clauses: &[ast::Clause]) -> Vec<Clause> {
        let build = |(at, clause): (usize, &ast::Clause)| Clause {
            iterable: (at > 0).then(|| self.priced(|this| this.iterable(&clause.iter))),
            feed: self.feed(&clause.target, &clause.iter),
            conditions: (clause.conditions.iter())
                .map(|test| self.priced(|this| this.condition(test)).plus(LOOP))
                .collect(),
        };
        clauses.iter().enumerate().map(build).collect()
    }

    fn variables(&mut self, scope: ScopeId, span: Span) -> Vec<Variable> {
        let scopes = self.scopes;
        scopes.scopes[scope].variables.iter().map(|&id| self.variable_at(id, span)).collect()
    }

    fn generator(
        &mut self,
        scope: ScopeId,
        first: Iterable,
        clauses: &[ast::Clause],
        item: &ast::Expr,
        span: Span,
    ) -> ExprKind {
        const NAME: &str = "<genexpr>";
        let names_before = self.names;
        let body = |this: &mut Self| {
            Body::Generator(this.clauses(clauses), this.priced(|this| this.expr(item)))
        };
        let (shared, mut function) = if self.scopes.scopes[scope].kind == ScopeKind::Inline {
            let (variables, mentioned) = (self.variables(scope, span), self.layout.mentions.len());
            let (body, mut layout) = (body(self), Layout::new(scope));
            layout.mentions = self.layout.mentions.split_off(mentioned);
            layout.deepest = self.layout.deepest;
            (Some(variables), frameless(NAME, span, layout, body))
        } else {
            (None, self.framed(NAME, span, scope, &Params::default(), body))
        };
        let bulk = (self.names - names_before) / GENERATOR_NAMES;
        self.price += bulk + (1 + clauses.len() as u64) * GENERATOR;
        function.price = RESUME + bulk;
        ExprKind::Generator(Box::new(Generator { first, shared, function }))
    }
}
