//! Nodes, and statements one after another.

use subpy_syntax::Span;

use super::Machine;
use crate::error::Result;
use crate::value::Value;

/// A part of the tree that a machine walks.
pub(crate) type Node<T> = Box<dyn Fn(&mut Machine) -> Result<T> + Send + Sync>;

/// Gives a failed operation its place in the source.
pub(crate) trait At<T> {
    fn at(self, m: &Machine, span: &Span) -> Result<T>;
}

impl<T> At<T> for Result<T> {
    #[inline(always)]
    fn at(self, m: &Machine, span: &Span) -> Result<T> {
        self.map_err(|_| m.at(*span))
    }
}

/// How a statement ended.
#[derive(Clone, Copy)]
pub(crate) enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

/// A statement, with the price of what it does unconditionally.
pub(crate) struct Step {
    /// A file is too small to pass 32 bits, and with them a step fits in half a cache line.
    pub price: u32,
    pub run: Node<Flow>,
    pub span: Span,
}

impl Step {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        self.run_unplaced(m).at(m, &self.span)
    }

    #[inline(always)]
    fn run_unplaced(&self, m: &mut Machine) -> Result<Flow> {
        m.pay(self.price.into()).and_then(|()| (self.run)(m))
    }
}

#[derive(Default)]
pub(crate) struct Block(pub Box<[Step]>);

impl Block {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        for step in &self.0 {
            let ending = step.run_unplaced(m);
            if !matches!(ending, Ok(Flow::Next)) {
                return ending.at(m, &step.span);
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
