//! Lowered statements, one after another.

use subpy_syntax::Span;

use super::node::{At, Node};
use crate::{Machine, Result, Value};

/// How a statement ended.
#[derive(Clone, Copy)]
pub(crate) enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

/// A statement, with the price of what it does unconditionally.
pub(super) struct Step {
    pub price: u64,
    pub run: Node<Flow>,
    pub span: Span,
}

impl Step {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        m.pay(self.price).and_then(|()| (self.run)(m)).at(m, &self.span)
    }
}

#[derive(Default)]
pub(crate) struct Block(pub(super) Box<[Step]>);

impl Block {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        for step in &self.0 {
            match step.run(m) {
                Ok(Flow::Next) => {}
                other => return other,
            }
        }
        Ok(Flow::Next)
    }

    /// As `run`, for a node that should not save registers for a long block that it may not enter.
    #[inline(always)]
    pub fn enter(&self, m: &mut Machine) -> Result<Flow> {
        if let [only] = &*self.0 { only.run(m) } else { self.run_apart(m) }
    }

    #[inline(never)]
    fn run_apart(&self, m: &mut Machine) -> Result<Flow> {
        self.run(m)
    }
}
