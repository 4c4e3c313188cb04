//! Which variables are sure to have a value at the place being built, so that reading them needs
//! no check. One that anything deletes is never sure, so all others stay assigned.

use subpy_syntax::ast::{Name, Stmt, StmtKind};

use super::Block;
use super::builder::Builder;
use crate::resolve::{Meaning, VariableId};

pub(super) struct Assigned {
    is_sure: Vec<bool>,
    /// The sure variables, in the order in which they became so.
    trail: Vec<VariableId>,
}

impl Assigned {
    pub fn new(variables: usize) -> Assigned {
        Assigned { is_sure: vec![false; variables], trail: Vec::new() }
    }

    pub fn has(&self, variable: VariableId) -> bool {
        self.is_sure[variable]
    }

    pub fn add(&mut self, variable: VariableId) {
        if !std::mem::replace(&mut self.is_sure[variable], true) {
            self.trail.push(variable);
        }
    }
}

/// What all the arms of an `if` that can reach its end assign. `None` before the first such arm.
#[derive(Default)]
pub(super) struct Common(Option<ahash::AHashSet<VariableId>>);

impl Builder<'_> {
    pub(super) fn note_assigned(&mut self, name: &Name) {
        if let Meaning::Variable(variable) = self.scopes.meaning(name)
            && !self.scopes.variables[variable].deleted
        {
            self.assigned.add(variable);
        }
    }

    /// Builds something that may not run, and gives what it would assign.
    fn perhaps_assigning<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> (T, Vec<VariableId>) {
        let before = self.assigned.trail.len();
        let built = build(self);
        let added = self.assigned.trail.split_off(before);
        added.iter().for_each(|&variable| self.assigned.is_sure[variable] = false);
        (built, added)
    }

    /// Builds something that may not run.
    pub(super) fn perhaps<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> T {
        self.perhaps_assigning(build).0
    }

    pub(super) fn arm(&mut self, body: &[Stmt], common: &mut Common) -> Block {
        self.arm_of(body.last(), common, |this| this.block(body))
    }

    /// Builds one of several ways on, which ends with the statement `last`.
    pub(super) fn arm_of<T>(
        &mut self,
        last: Option<&Stmt>,
        common: &mut Common,
        build: impl FnOnce(&mut Self) -> T,
    ) -> T {
        use StmtKind::{Break, Continue, Raise, Return};
        let (block, added) = self.perhaps_assigning(build);
        if !last
            .is_some_and(|last| matches!(last.kind, Return(_) | Break | Continue | Raise { .. }))
        {
            let so_far = common.0.take();
            common.0 = Some(
                added
                    .into_iter()
                    .filter(|variable| so_far.as_ref().is_none_or(|set| set.contains(variable)))
                    .collect(),
            );
        }
        block
    }

    pub(super) fn join_arms(&mut self, common: Common) {
        common.0.into_iter().flatten().for_each(|variable| self.assigned.add(variable));
    }
}
