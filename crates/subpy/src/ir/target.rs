//! Assignments, and what they assign to.

use subpy_syntax::ast::{self, BinOp, TargetKind};

use super::builder::Builder;
use super::{StmtKind, Target};
use crate::price::{ACCESS, ITEM, OBJECT, STAR_TARGET, STATEMENT};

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
            (Some(TargetKind::Item { .. }), _) => {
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
            TargetKind::Name(name) => {
                let (variable, value) = (self.read(name), self.expr(value));
                self.bound(name);
                (Target::Variable(variable), value)
            }
            kind => {
                // An item is both read and assigned.
                self.price += if matches!(kind, TargetKind::Item { .. }) { ACCESS } else { 0 };
                (self.part(target), self.expr(value))
            }
        };
        StmtKind::Augment(Box::new(target), op, value)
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

    /// An item or a slice.
    pub fn part(&mut self, target: &ast::Target) -> Target {
        match &target.kind {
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
