//! How surely each expression is reached once its function is called.

use ahash::AHashMap;
use subpy_syntax::Span;
use subpy_syntax::ast::*;

use super::sources::{Source, Sources};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    #[default]
    Always,
    /// Unless what is looped over is empty.
    ForEachItem,
    /// A test decides.
    Sometimes,
    /// A constant decides against it, or it follows a `return`.
    Never,
}

/// The reach of each expression that is not always reached.
pub(super) fn gather(module: &Module, sources: &Sources<'_>) -> AHashMap<Span, Reach> {
    let mut walk = Walk { sources, found: AHashMap::new() };
    walk.block(&module.body, Reach::Always);
    walk.found
}

struct Walk<'s, 'a> {
    sources: &'s Sources<'a>,
    found: AHashMap<Span, Reach>,
}

#[derive(PartialEq)]
enum Constant<'a> {
    None,
    Int(i64),
    Str(&'a str),
}

impl<'a> Walk<'_, 'a> {
    /// Gives the reach of the end of the block, counted from its start.
    fn block(&mut self, block: &'a [Stmt], reach: Reach) -> Reach {
        block.iter().fold(Reach::Always, |end, stmt| end.max(self.stmt(stmt, reach.max(end))))
    }

    fn stmt(&mut self, stmt: &'a Stmt, reach: Reach) -> Reach {
        let mut ends = Vec::new();
        match &stmt.kind {
            StmtKind::If { branches, orelse } => {
                let mut rest = reach;
                for Branch { test, body } in branches {
                    self.expr(test, rest);
                    ends.push(self.block(body, rest.max(self.given(test, true))));
                    rest = rest.max(self.given(test, false));
                }
                ends.push(self.block(orelse, rest));
            }
            StmtKind::Assert { test, message } => {
                self.expr(test, reach);
                let failed = reach.max(self.given(test, false));
                message.iter().for_each(|message| self.expr(message, failed));
                return self.given(test, true);
            }
            StmtKind::Try(it) => {
                let mut leaves = false;
                super::each_stmt(&it.finally, &mut |stmt| {
                    leaves |= matches!(
                        stmt.kind,
                        StmtKind::Return(_) | StmtKind::Break | StmtKind::Continue
                    );
                });
                // Leaving a `finally` drops the result or the error of what came before it.
                let before = if leaves { Reach::Never } else { reach };
                let perhaps = before.max(Reach::Sometimes);
                stmt.each_expr(&mut |types| self.expr(types, perhaps));
                ends.push(self.block(&it.body, before));
                ends.extend(it.handlers.iter().map(|handler| self.block(&handler.body, perhaps)));
                ends.push(self.block(&it.orelse, perhaps));
                ends.push(self.block(&it.finally, reach));
            }
            StmtKind::Match { subject, .. } => {
                let perhaps = reach.max(Reach::Sometimes);
                stmt.each_expr(&mut |expr| {
                    self.expr(expr, if expr.span == subject.span { reach } else { perhaps });
                });
                stmt.each_block(&mut |body| ends.push(self.block(body, perhaps)));
            }
            kind => {
                stmt.each_expr(&mut |expr| self.expr(expr, reach));
                let (inside, body, orelse) = match kind {
                    StmtKind::Return(_)
                    | StmtKind::Raise { .. }
                    | StmtKind::Break
                    | StmtKind::Continue => {
                        return Reach::Never;
                    }
                    StmtKind::Def { .. } | StmtKind::Class(_) => {
                        stmt.each_block(&mut |body| _ = self.block(body, reach));
                        return Reach::Always;
                    }
                    StmtKind::While { test, body, orelse } => {
                        (self.given(test, true), body, &orelse[..])
                    }
                    StmtKind::For { iter, body, orelse, .. } => {
                        (self.each_item(iter), body, &orelse[..])
                    }
                    StmtKind::Refused { body, .. } => (Reach::Sometimes, body, &[][..]),
                    _ => return Reach::Always,
                };
                ends.push(self.block(body, reach.max(inside)));
                ends.push(self.block(orelse, reach.max(Reach::Sometimes)));
            }
        }
        ends.into_iter().max().unwrap_or_default().min(Reach::Sometimes)
    }

    fn expr(&mut self, expr: &'a Expr, mut reach: Reach) {
        if reach != Reach::Always {
            self.found.insert(expr.span, reach);
        }
        match &expr.kind {
            ExprKind::Conditional { test, then, orelse } => {
                self.expr(test, reach);
                self.expr(then, reach.max(self.given(test, true)));
                self.expr(orelse, reach.max(self.given(test, false)));
            }
            ExprKind::Logic { op, operands } => {
                for operand in operands {
                    self.expr(operand, reach);
                    reach = reach.max(self.given(operand, *op == LogicOp::And));
                }
            }
            ExprKind::Compare { first, rest } => {
                self.expr(first, reach);
                for (_, operand) in rest {
                    self.expr(operand, reach);
                    reach = reach.max(Reach::Sometimes);
                }
            }
            ExprKind::Comprehension(comprehension) => {
                for Clause { target, iter, conditions } in &comprehension.clauses {
                    self.expr(iter, reach);
                    reach = reach.max(self.each_item(iter));
                    target.each_expr(&mut |part| self.expr(part, reach));
                    for condition in conditions {
                        self.expr(condition, reach);
                        reach = reach.max(self.given(condition, true));
                    }
                }
                comprehension.output.values().for_each(|value| self.expr(value, reach));
            }
            ExprKind::Lambda { .. } => {
                expr.each_child(&mut |child| self.expr(child, reach.max(Reach::ForEachItem)));
            }
            _ => expr.each_child(&mut |child| self.expr(child, reach)),
        }
    }

    /// The reach of what runs if `test` comes out as `outcome`.
    fn given(&self, test: &'a Expr, outcome: bool) -> Reach {
        match self.truth(test) {
            Some(truth) if truth == outcome => Reach::Always,
            Some(_) => Reach::Never,
            None => Reach::Sometimes,
        }
    }

    fn each_item(&self, iterable: &'a Expr) -> Reach {
        if self.truth(iterable) == Some(false) { Reach::Never } else { Reach::ForEachItem }
    }

    /// The truth of an expression that the source alone decides.
    fn truth(&self, expr: &'a Expr) -> Option<bool> {
        match &expr.kind {
            ExprKind::Unary { op: UnaryOp::Not, operand } => self.truth(operand).map(|it| !it),
            ExprKind::Logic { op, operands } => {
                let decisive = *op == LogicOp::Or;
                let mut truths = operands.iter().map(|operand| self.truth(operand));
                truths.any(|truth| truth == Some(decisive)).then_some(decisive)
            }
            ExprKind::Compare { first, rest } => {
                let [(op, second)] = &rest[..] else { return None };
                let (first, second) = (self.constant(first)?, self.constant(second)?);
                let has_none = first == Constant::None || second == Constant::None;
                match op {
                    CmpOp::Eq | CmpOp::Ne => Some((first == second) == (*op == CmpOp::Eq)),
                    CmpOp::Is | CmpOp::IsNot if has_none => {
                        Some((first == second) == (*op == CmpOp::Is))
                    }
                    _ => None,
                }
            }
            ExprKind::List(items) | ExprKind::Tuple(items) => {
                items.iter().all(|item| !item.starred).then_some(!items.is_empty())
            }
            _ => self.constant(expr).map(|value| {
                !matches!(value, Constant::None | Constant::Int(0) | Constant::Str(""))
            }),
        }
    }

    /// A literal, or a variable that is only ever given one.
    fn constant(&self, mut expr: &'a Expr) -> Option<Constant<'a>> {
        if let ExprKind::Name(name) = &expr.kind
            && let Some([Source::Value(value)]) = self.sources.all_of(self.sources.variable(name)?)
        {
            expr = value;
        }
        match &expr.kind {
            ExprKind::None => Some(Constant::None),
            &ExprKind::Bool(truth) => Some(Constant::Int(truth.into())),
            &ExprKind::Int(number) => Some(Constant::Int(number)),
            ExprKind::Str(text) => Some(Constant::Str(text)),
            _ => None,
        }
    }
}
