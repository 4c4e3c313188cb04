//! Assignments, and what they assign to.

use subpy_syntax::ast::{self, BinOp, TargetKind};

use super::builder::Builder;
use super::{Expr, ExprKind, Slice, StmtKind, Target};
use crate::price::{ACCESS, ITEM, OBJECT, STAR_TARGET, STATEMENT};
use crate::resolve::Meaning;

impl Builder<'_> {
    pub fn assign(&mut self, targets: &[ast::Target], value: &ast::Expr) -> StmtKind {
        self.price += (targets.len() - 1) as u64 * STATEMENT;
        let only = if let [only] = targets { Some(&only.kind) } else { None };
        match (only, &value.kind) {
            (Some(TargetKind::Name(name)), _) => {
                let (variable, value) = (self.variable(name), self.expr(value));
                self.note_assigned(name);
                StmtKind::Assign(vec![Target::Variable(variable)], value)
            }
            (Some(TargetKind::Item { .. } | TargetKind::Attribute { .. }), _) => {
                let value = self.expr(value);
                StmtKind::Assign(vec![self.part(&targets[0])], value)
            }
            (Some(TargetKind::Unpack { targets, star: None }), ast::ExprKind::Tuple(items))
                if targets.len() == items.len() && items.iter().all(|item| !item.starred) =>
            {
                self.price += OBJECT + 2 * items.len() as u64 * ITEM;
                let values = self.elements(items);
                StmtKind::AssignEach(self.targets(targets), values)
            }
            _ => {
                let value = self.expr(value);
                StmtKind::Assign(self.targets(targets), value)
            }
        }
    }

    pub fn augment(&mut self, target: &ast::Target, op: BinOp, value: &ast::Expr) -> StmtKind {
        self.add_operator(op);
        let (target, value) = match &target.kind {
            TargetKind::Name(name)
                if self.is_before_yield()
                    || matches!(self.scopes.meaning(name), Meaning::Variable(id) if self.is_in_class(id)) =>
            {
                let old = Expr::new(self.name(name), name.span);
                let new = self.in_place(old, op, value);
                return StmtKind::Assign(vec![Target::Variable(self.bound(name))], new);
            }
            _ if self.is_before_yield() => return self.interrupted_augment(target, op, value),
            TargetKind::Name(name) => {
                let (variable, value) = (self.read(name), self.expr(value));
                self.bound(name);
                (Target::Variable(variable), value)
            }
            kind => {
                // It is both read and assigned.
                self.price +=
                    if matches!(kind, TargetKind::Item { .. } | TargetKind::Attribute { .. }) {
                        ACCESS
                    } else {
                        0
                    };
                (self.part(target), self.expr(value))
            }
        };
        StmtKind::Augment(Box::new(target), op, value)
    }

    fn in_place(&mut self, old: Expr, op: BinOp, value: &ast::Expr) -> Expr {
        let span = old.span.to(value.span);
        Expr::new(
            ExprKind::InPlace(
                op,
                Box::new([self.saved(old), self.nested(1, |this| this.expr(value))]),
            ),
            span,
        )
    }

    /// `a[i] += yield`: the value saves the parts of the target, which then reads them again.
    fn interrupted_augment(
        &mut self,
        target: &ast::Target,
        op: BinOp,
        value: &ast::Expr,
    ) -> StmtKind {
        self.price += ACCESS;
        let (read, write) = match self.part(target) {
            Target::Item(parts, span) => {
                let again = Box::new(parts.each_ref().map(Self::again));
                (ExprKind::Item(parts), Target::Item(again, span))
            }
            Target::Attribute(parts, span) => {
                let again = Box::new((Self::again(&parts.0), parts.1.clone()));
                (ExprKind::Attribute(parts), Target::Attribute(again, span))
            }
            Target::Slice(slice, span) => {
                let bounds = slice.bounds.each_ref().map(|bound| bound.as_ref().map(Self::again));
                let again = Box::new(Slice { object: Self::again(&slice.object), bounds });
                (ExprKind::Slice(slice), Target::Slice(again, span))
            }
            _ => unreachable!("the parser refuses other targets here"),
        };
        StmtKind::Assign(vec![write], self.in_place(Expr::new(read, target.span), op, value))
    }

    fn targets(&mut self, targets: &[ast::Target]) -> Vec<Target> {
        targets.iter().map(|target| self.target(target)).collect()
    }

    pub fn target(&mut self, target: &ast::Target) -> Target {
        self.nested(2, |this| match &target.kind {
            TargetKind::Name(name) => Target::Variable(this.bound(name)),
            TargetKind::Unpack { targets, star } => {
                this.price += targets.len() as u64 * ITEM + star.map_or(0, |_| STAR_TARGET);
                Target::Unpack(this.targets(targets), *star, target.span)
            }
            _ => this.part(target),
        })
    }

    /// An attribute, an item or a slice; or a name that is deleted.
    pub fn part(&mut self, target: &ast::Target) -> Target {
        match &target.kind {
            TargetKind::Name(name) => {
                let (variable, hidden) = self.unbound(name);
                Target::Unbound(variable, hidden)
            }
            TargetKind::Attribute { object, name } => {
                self.price += ACCESS;
                Target::Attribute(
                    Box::new((self.expr(object), self.attribute_name(name))),
                    target.span,
                )
            }
            TargetKind::Item { object, index } => {
                Target::Item(self.item(object, index), target.span)
            }
            TargetKind::Slice { object, slice } => {
                Target::Slice(self.slice(object, slice), target.span)
            }
            _ => unreachable!("the parser refuses other targets here"),
        }
    }
}
