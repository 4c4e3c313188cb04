//! Statements.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Branch};

use super::assigned::Common;
use super::builder::Builder;
use super::{Block, Expr, ExprKind, Loop, Priced, Stmt, StmtKind};
use crate::price::{LOOP, STATEMENT};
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
            let kind = self.priced(|this| this.nested(2, |this| this.stmt(stmt)));
            block.push(kind.plus(STATEMENT).map(|kind| Stmt { kind, span: header(stmt) }));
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
                let test = self.priced(|this| this.condition(test)).plus(LOOP);
                let [body, orelse] =
                    [body, orelse].map(|block| self.perhaps(|this| this.block(block)));
                StmtKind::While(Box::new(test), Loop { body, orelse })
            }
            Source::For { target, iter, body, orelse } => {
                let iterable = self.iterable(iter);
                let (feed, body) = self.perhaps(|this| (this.feed(target, iter), this.block(body)));
                let orelse = self.perhaps(|this| this.block(orelse));
                StmtKind::For(Box::new((iterable, feed)), Loop { body, orelse })
            }
            Source::Break => StmtKind::Break,
            Source::Continue => StmtKind::Continue,
            Source::Return(Some(value)) => StmtKind::Return(self.expr(value)),
            Source::Return(None) => {
                StmtKind::Return(Expr::new(ExprKind::Constant(Value::NONE), stmt.span))
            }
            Source::Def { name, params, body, .. } => {
                let function = self.def(name, stmt.span, params, body);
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
            Source::Class(_) | Source::Try(_) | Source::Raise { .. } | Source::Match { .. } => {
                unreachable!("not built yet")
            }
            Source::Refused { .. } => unreachable!("refused source is not built"),
        }
    }

    fn branches(&mut self, branches: &[Branch], orelse: &[ast::Stmt]) -> StmtKind {
        let mut common = Common::default();
        let build = |(at, Branch { test, body }): (usize, &Branch)| {
            let test = match at {
                0 => Priced::free(self.condition(test)),
                _ => self.priced(|this| this.condition(test)).plus(STATEMENT),
            };
            (test, self.arm(body, &mut common))
        };
        let branches = branches.iter().enumerate().map(build).collect();
        let orelse = self.arm(orelse, &mut common);
        self.join_arms(common);
        StmtKind::If(branches, orelse)
    }
}

/// A statement without the blocks under it.
fn header(stmt: &ast::Stmt) -> Span {
    match &stmt.kind {
        ast::StmtKind::If { branches, .. } => stmt.span.to(branches[0].test.span),
        ast::StmtKind::While { test: last, .. } | ast::StmtKind::For { iter: last, .. } => {
            stmt.span.to(last.span)
        }
        ast::StmtKind::Def { name, .. } => stmt.span.to(name.span),
        _ => stmt.span,
    }
}
