//! Copies a whole function into a [`Body`], if all that it does is assign, choose and return.

use super::extract::{Extractor, MOST_NODES};
use super::formula::{Body, Formula, Step, Steps, Target};
use crate::ir::{self, Expr, Home, Priced, StmtKind, Variable};
use crate::runtime::Place;
use crate::value::Value;

impl Extractor<'_> {
    /// All of a function that has these defaults.
    pub fn body(&mut self, function: &ir::Function, defaults: &[Expr]) -> Option<Body> {
        let ir::Function { frame, arity, .. } = function;
        let is_plain = !arity.variadic && !arity.any_keyword && frame.cells.is_empty();
        if !is_plain || function.params.len() >= Place::GIVEN || frame.size > MOST_NODES {
            return None;
        }
        self.captures = Some(frame.captures.iter().map(|&(own, _)| own).collect());
        let steps = match &function.body {
            ir::Body::Statements(block) => self.steps(block, &*function.name == "__init__")?,
            ir::Body::Value(value) => [self.priced(value)?.map(Step::Return)].into(),
            _ => return None,
        };
        let mut defaults = defaults
            .iter()
            .zip(frame.captures.len()..)
            .map(|(default, at)| default.constant().map_or(Formula::Held(at), Formula::Constant));
        let params = function.params.iter().zip(&function.has_default);
        let params =
            params.map(|((name, _), has)| (name.clone(), has.then(|| defaults.next()).flatten()));
        let (size, price, weight) = (frame.size, function.price, function.weight);
        Some(Body { params: params.collect(), arity: *arity, size, price, weight, steps })
    }

    fn steps(&mut self, block: &ir::Block, is_init: bool) -> Option<Steps> {
        let step = |Priced { price, inner }: &Priced<ir::Stmt>| {
            self.size += 1;
            Some(Priced { price: *price, inner: self.step(&inner.kind, is_init)? })
        };
        block.iter().map(step).collect::<Option<_>>().filter(|_| self.size <= MOST_NODES)
    }

    fn step(&mut self, stmt: &StmtKind, is_init: bool) -> Option<Step> {
        let mut assign = |targets: &[ir::Target], values: &[Expr]| {
            let pairs = targets.iter().zip(values);
            let pairs =
                pairs.map(|(to, value)| Some((self.target(to, is_init)?, self.expr(value)?)));
            pairs.collect::<Option<_>>().map(Step::Assign)
        };
        match stmt {
            StmtKind::Pass => assign(&[], &[]),
            StmtKind::Assign(targets, value)
                if targets.len() == 1 || value.constant().is_some() =>
            {
                let pairs =
                    targets.iter().map(|to| Some((self.target(to, is_init)?, self.expr(value)?)));
                pairs.collect::<Option<_>>().map(Step::Assign)
            }
            StmtKind::AssignEach(targets, values) => assign(targets, values),
            StmtKind::Augment(target, op, value) => {
                let new = self.augmented(target, *op, value)?;
                Some(Step::Assign([(self.target(target, is_init)?, new)].into()))
            }
            StmtKind::If(branches, orelse) => {
                let branch =
                    |(test, block): &(_, _)| Some((self.priced(test)?, self.steps(block, false)?));
                let branches = branches.iter().map(branch).collect::<Option<_>>()?;
                Some(Step::If(branches, self.steps(orelse, false)?))
            }
            StmtKind::Assert(test, _) => {
                let holds = (Priced::free(self.expr(test)?), Steps::default());
                Some(Step::If([holds].into(), [Priced::free(Step::Raise)].into()))
            }
            StmtKind::Return(value)
                if value.constant().is_some_and(|it| it.is(Value::NOT_IMPLEMENTED)) =>
            {
                Some(Step::Raise)
            }
            StmtKind::Return(value) => self.expr(value).map(Step::Return),
            StmtKind::Raise(_) => Some(Step::Raise),
            _ => None,
        }
    }

    fn target(&mut self, target: &ir::Target, is_init: bool) -> Option<Target> {
        let local = |target: &ir::Target| match target {
            ir::Target::Variable(Variable { home: Home::Local, slot, .. }) => Some(*slot as usize),
            _ => None,
        };
        match target {
            ir::Target::Unpack(targets, None, _) => {
                targets.iter().map(local).collect::<Option<_>>().map(Target::Locals)
            }
            ir::Target::Attribute(parts, _) if is_init => {
                let is_own = matches!(self.expr(&parts.0)?, Formula::Local(0));
                is_own.then(|| Target::Field((self.attribute)(&parts.1)))
            }
            _ => local(target).map(Target::Local),
        }
    }
}
