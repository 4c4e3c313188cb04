//! Statements.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Branch};

use super::assigned::Common;
use super::builder::Builder;
use super::{Block, Expr, ExprKind, Loop, Point, Priced, Stmt, StmtKind};
use crate::price::{LOOP, OBJECT, STATEMENT};
use crate::value::Value;

impl Builder<'_> {
    pub fn block(&mut self, body: &[ast::Stmt]) -> Block {
        use ast::StmtKind::{Declare, Global, Nonlocal};
        // Docstrings and declarations do nothing when they run, so they cost nothing.
        let runs = |stmt: &&ast::Stmt| match &stmt.kind {
            ast::StmtKind::Expr(value) => !matches!(value.kind, ast::ExprKind::Str(_)),
            kind => !matches!(kind, Global(_) | Nonlocal(_) | Declare(_)),
        };
        let mut block = Vec::with_capacity(body.len());
        for stmt in body.iter().filter(runs) {
            let before = self.point();
            self.look_ahead(|visit| stmt.each_expr(visit));
            let kind = self.priced(|this| this.nested(2, |this| this.stmt(stmt)));
            let last_point = if self.point() > before { self.point() } else { 0 };
            block.push(kind.plus(STATEMENT).map(|kind| Stmt {
                kind,
                span: header(stmt),
                last_point,
            }));
        }
        block
    }

    fn stmt(&mut self, stmt: &ast::Stmt) -> StmtKind {
        use ast::StmtKind as Source;
        match &stmt.kind {
            Source::Expr(ast::Expr {
                kind: ast::ExprKind::Call { callee, args, keywords },
                span,
            }) => StmtKind::Expr(Expr::new(self.call(callee, args, keywords), *span)),
            Source::Expr(value) => StmtKind::Expr(self.expr(value)),
            Source::Assign { targets, value } => self.assign(targets, value),
            Source::AugAssign { target, op, value } => self.augment(target, *op, value),
            Source::If { branches, orelse } => self.branches(branches, orelse),
            Source::While { test, body, orelse } => {
                let (test, after) =
                    (self.priced(|this| this.condition(test)).plus(LOOP), self.point());
                let (body, until) = (self.perhaps(|this| this.block(body)), self.point());
                let orelse = self.perhaps(|this| this.block(orelse));
                StmtKind::While(
                    Box::new(test.map(|test| self.gated(test, [after, until]))),
                    Loop { body, orelse },
                )
            }
            Source::For { target, iter, body, orelse } => {
                let (iterable, after) = (self.iterable(iter), self.point());
                let (feed, body) = self.perhaps(|this| (this.feed(target, iter), this.block(body)));
                let orelse = self.perhaps(|this| this.block(orelse));
                if self.point() == after {
                    return StmtKind::For(Box::new((iterable, feed)), Loop { body, orelse });
                }
                self.price += OBJECT;
                StmtKind::PausingFor(
                    Box::new((iterable, feed, self.temporary(iter.span))),
                    after,
                    Loop { body, orelse },
                )
            }
            Source::Break => StmtKind::Break,
            Source::Continue => StmtKind::Continue,
            Source::Return(Some(value)) => StmtKind::Return(self.expr(value)),
            Source::Return(None) => {
                StmtKind::Return(Expr::new(ExprKind::Constant(Value::NONE), stmt.span))
            }
            Source::Class(class) => {
                let made = self.decorated(&class.decorators, |this| this.class(class, stmt.span));
                StmtKind::Def(Box::new(self.bound(&class.name)), made)
            }
            Source::Try(parts) => self.try_blocks(parts),
            Source::Raise { exception, cause } => StmtKind::Raise(
                exception.iter().chain(cause.as_deref()).map(|it| self.expr(it)).collect(),
            ),
            Source::Match { subject, cases } => self.match_cases(subject, cases),
            Source::Def { name, params, body, decorators } => {
                let def = |this: &mut Self| {
                    this.def(name, stmt.span, params, body, decorators.is_empty())
                };
                let function = self.decorated(decorators, def);
                StmtKind::Def(Box::new(self.bound(name)), function)
            }
            Source::Assert { test, message } => {
                let test = self.condition(test);
                let message =
                    message.as_ref().map(|message| self.priced(|this| this.expr(message)));
                StmtKind::Assert(test, message.map(Box::new))
            }
            Source::Del(targets) => {
                StmtKind::Delete(targets.iter().map(|target| self.part(target)).collect())
            }
            Source::Import(aliases) => self.import(aliases),
            Source::FromImport { module, names } => self.import_from(module, names.as_deref()),
            Source::Pass | Source::Global(_) | Source::Nonlocal(_) | Source::Declare(_) => {
                StmtKind::Pass
            }
            Source::Refused { .. } => unreachable!("refused source is not built"),
        }
    }

    fn branches(&mut self, branches: &[Branch], orelse: &[ast::Stmt]) -> StmtKind {
        let mut common = Common::default();
        let build = |(at, Branch { test, body }): (usize, &Branch)| {
            self.look_ahead(|visit| visit(test));
            let test = match at {
                0 => Priced::free(self.condition(test)),
                _ => self.priced(|this| this.condition(test)).plus(STATEMENT),
            };
            let after = self.point();
            (test, self.arm(body, &mut common), [after, self.point()])
        };
        let branches = branches.iter().enumerate().map(build).collect();
        let orelse = self.arm(orelse, &mut common);
        self.join_arms(common);
        self.gated_branches(branches, orelse)
    }

    /// Each branch comes with the last `yield` up to the end of its test, and of its block.
    pub fn gated_branches(
        &self,
        branches: Vec<(Priced<Expr>, Block, [Point; 2])>,
        orelse: Block,
    ) -> StmtKind {
        let gate = |(test, body, points): (Priced<Expr>, _, _)| {
            (test.map(|test| self.gated(test, points)), body)
        };
        StmtKind::If(branches.into_iter().map(gate).collect(), orelse)
    }
}

/// A statement without the blocks under it.
fn header(stmt: &ast::Stmt) -> Span {
    match &stmt.kind {
        ast::StmtKind::If { branches, .. } => stmt.span.to(branches[0].test.span),
        ast::StmtKind::Class(class) => stmt.span.to(class.name.span),
        ast::StmtKind::Try(_) => Span { end: stmt.span.start + 3, ..stmt.span },
        ast::StmtKind::While { test: last, .. }
        | ast::StmtKind::For { iter: last, .. }
        | ast::StmtKind::Match { subject: last, .. } => stmt.span.to(last.span),
        ast::StmtKind::Def { name, .. } => stmt.span.to(name.span),
        _ => stmt.span,
    }
}
