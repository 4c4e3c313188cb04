//! Whether a list of the host's records can be given other items. It can if the script adds to one,
//! or if it lets one go where inference does not follow and adds to a list of unknown origin.

use subpy_syntax::ast::*;

use super::{Ty, Types, each_stmt};

/// Built-ins that neither change nor keep a list that is their first argument.
const READERS: &[&str] =
    &["all", "any", "bool", "enumerate", "len", "list", "print", "reversed", "sorted", "tuple"];

pub(super) fn may_be_mixed(types: &Types<'_>) -> bool {
    let mut survey = Survey { types, adds_to_one: false, adds_to_unknown: false, loses_one: false };
    each_stmt(&types.analysis.module.body, &mut |stmt| survey.stmt(stmt));
    survey.adds_to_one || survey.adds_to_unknown && survey.loses_one
}

struct Survey<'t, 'a> {
    types: &'t Types<'a>,
    adds_to_one: bool,
    adds_to_unknown: bool,
    loses_one: bool,
}

impl<'a> Survey<'_, 'a> {
    fn stmt(&mut self, stmt: &'a Stmt) {
        stmt.targets().iter().for_each(|target| self.store(target));
        match &stmt.kind {
            StmtKind::Assign { targets, value } => {
                targets.iter().for_each(|target| target.each_expr(&mut |part| self.read(part)));
                let follows = |target: &Target| matches!(&target.kind, TargetKind::Name(name) if self.is_followed(name));
                self.expr(value, targets.iter().all(follows));
            }
            StmtKind::AugAssign { value, .. } => {
                self.adds_to_unknown |= !matches!(self.types.of(value), Ty::Number);
                stmt.each_expr(&mut |expr| self.read(expr));
            }
            StmtKind::If { .. } | StmtKind::While { .. } | StmtKind::For { .. } => {
                stmt.each_expr(&mut |expr| self.read(expr));
            }
            _ => stmt.each_expr(&mut |expr| self.expr(expr, false)),
        }
    }

    fn store(&mut self, target: &'a Target) {
        target.each_item(&mut |object, index| {
            if !index.is_some_and(|index| matches!(index.kind, ExprKind::Str(_))) {
                self.adds_to(object);
            }
        });
    }

    fn adds_to(&mut self, list: &'a Expr) {
        match self.types.of(list) {
            Ty::ListOf(_) => self.adds_to_one = true,
            Ty::Unknown | Ty::Class(_) => self.adds_to_unknown = true,
            _ => {}
        }
    }

    fn is_followed(&self, variable: &Name) -> bool {
        matches!(self.types.of_name(variable), Ty::ListOf(_))
    }

    fn read(&mut self, expr: &'a Expr) {
        self.expr(expr, true);
    }

    /// `is_safe` says that the value of `expr` is only read, or goes where inference follows it.
    fn expr(&mut self, expr: &'a Expr, is_safe: bool) {
        let ty = self.types.of(expr);
        self.loses_one |= !is_safe && matches!(ty, Ty::ListOf(_));
        self.adds_to_unknown |= matches!(ty, Ty::Native(function) if function.name() == "heappush");
        match &expr.kind {
            ExprKind::Attribute { object, name } => {
                if matches!(&*name.text, "append" | "extend" | "insert") {
                    self.adds_to(object);
                }
                // It may be a list of a record that inference has lost.
                let of_any = self.types.attribute(Ty::Records(u32::MAX), &name.text);
                self.loses_one |= matches!((ty, of_any), (Ty::Unknown, Some(Ty::ListOf(_))));
                self.read(object);
            }
            ExprKind::Call { callee, args, keywords } => {
                self.read(callee);
                for (at, arg) in args.iter().enumerate() {
                    self.expr(&arg.value, arg.starred || self.is_safe_argument(callee, args, at));
                }
                keywords.iter().for_each(|(_, value)| self.expr(value, false));
            }
            ExprKind::Comprehension(comprehension) => {
                for Clause { target, iter, conditions } in &comprehension.clauses {
                    self.store(target);
                    target.each_expr(&mut |part| self.read(part));
                    conditions.iter().chain([iter]).for_each(|part| self.read(part));
                }
                comprehension.output.values().for_each(|value| self.expr(value, false));
            }
            ExprKind::Logic { .. } | ExprKind::Conditional { .. } => {
                expr.each_child(&mut |child| self.expr(child, is_safe));
            }
            ExprKind::Item { .. }
            | ExprKind::Slice { .. }
            | ExprKind::Unary { .. }
            | ExprKind::Binary { .. }
            | ExprKind::Compare { .. }
            | ExprKind::FString(_) => expr.each_child(&mut |child| self.read(child)),
            _ => expr.each_child(&mut |child| self.expr(child, false)),
        }
    }

    fn is_safe_argument(&self, callee: &'a Expr, args: &[Element], at: usize) -> bool {
        match (self.types.sources.builtin(callee), self.types.of(callee)) {
            (Some("min" | "max"), _) => args.len() == 1,
            (Some(builtin), _) => READERS.contains(&builtin),
            (_, Ty::Def(params, _)) => {
                params.positional().get(at).is_some_and(|p| self.is_followed(&p.name))
            }
            _ => false,
        }
    }
}
