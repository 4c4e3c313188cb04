//! Nodes, and statements one after another.

use std::sync::Arc;

use subpy_syntax::Span;

use super::{Hot, Machine, Register};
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
    /// A file is too small to pass 32 bits.
    pub price: u32,
    pub run: Node<Flow>,
    pub span: Span,
    pub shortcut: Option<Box<Shortcut>>,
}

/// A formula that does all the working out of a statement. `run` follows only if it misses.
pub(crate) struct Shortcut {
    pub hot: Hot,
    pub then: Then,
}

/// What is done with the value of a formula.
pub(crate) enum Then {
    Set(Register),
    Return,
    /// The two arms of an `if`.
    Branch(Arc<[Block; 2]>),
    Finish(Finish),
}

pub(crate) type Finish = Box<dyn Fn(&mut Machine, Value) -> Result<Flow> + Send + Sync>;

impl Step {
    pub fn new(price: u32, run: Node<Flow>, span: Span) -> Step {
        Step { price, run, span, shortcut: None }
    }

    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        m.pay(self.price.into()).at(m, &self.span)?;
        if let Some(Shortcut { hot, then }) = self.shortcut.as_deref()
            && let Some(value) = hot.run(m)
        {
            return match then {
                Then::Set(register) => {
                    register.set(m, value);
                    Ok(Flow::Next)
                }
                Then::Return => {
                    m.note_return(self.span);
                    Ok(Flow::Return(value))
                }
                Then::Finish(finish) => finish(m, value).at(m, &self.span),
                Then::Branch(arms) if value.bits != 0 => arms[0].enter(m),
                Then::Branch(arms) if arms[1].0.is_empty() => Ok(Flow::Next),
                Then::Branch(arms) => arms[1].enter(m),
            };
        }
        (self.run)(m).at(m, &self.span)
    }
}

#[derive(Default)]
pub(crate) struct Block(pub Box<[Step]>);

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
        match &*self.0 {
            [Step { price, run, span, shortcut: None }] => {
                m.pay((*price).into()).and_then(|()| run(m)).at(m, span)
            }
            _ => self.run_apart(m),
        }
    }

    #[inline(never)]
    fn run_apart(&self, m: &mut Machine) -> Result<Flow> {
        self.run(m)
    }
}
