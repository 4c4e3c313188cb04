//! A program as machines run it.

use std::sync::Arc;

use subpy_syntax::Span;

use super::registers::CHUNK;
use super::{Block, GeneratorBody, NEAR, Register, Slot, Window};
use crate::arity::Arity;
use crate::source::Sources;
use crate::value::Value;

/// All of a program but its literals.
#[derive(Default)]
pub(crate) struct Compiled {
    /// The top level comes last.
    pub codes: Vec<Arc<Code>>,
    /// The main file's, which come first.
    pub global_names: Arc<[Box<str>]>,
    pub first_values: Vec<Value>,
    pub sources: Sources,
    pub modules: Arc<super::Modules>,
}

/// The name of a keyword argument or a parameter. Equal names in the source have equal ids.
#[derive(Clone)]
pub(crate) struct Keyword {
    pub id: u32,
    pub text: Box<str>,
}

impl Keyword {
    pub(super) const COMPUTED: u32 = u32::MAX;

    /// One that was the key of a dict.
    pub fn computed(text: &str) -> Keyword {
        Keyword { id: Keyword::COMPUTED, text: text.into() }
    }
}

/// A function, a generator expression or the top level.
pub(crate) struct Code {
    pub name: Arc<str>,
    pub span: Span,
    /// They take the first slots, and `*rest` and `**named` the next.
    pub params: Box<[Keyword]>,
    /// For each of them, the position of its default in a function, if it has one.
    pub defaults: Box<[Option<u32>]>,
    pub arity: Arity,
    /// The number of positional arguments that need no rearranging.
    pub plain_count: usize,
    /// The number of slots in its frame.
    pub size: usize,
    pub window: Window,
    pub price: u64,
    pub weight: u32,
    /// The slots that get a new cell on entry.
    pub cells: Box<[usize]>,
    /// The slots that get what the function captured on entry.
    pub captures: Box<[usize]>,
    /// Their registers, unless it has cells of its own or a variable without a register.
    pub plain_captures: Option<Box<[Register]>>,
    /// There are `plain_captures`, but none in it.
    pub is_simple: bool,
    pub body: Block,
    /// A generator expression has this in place of a body; a generator function's body only starts it.
    pub generator: Option<Box<dyn GeneratorBody>>,
    /// The variables that it reads, in source order.
    pub mentions: Box<[Slot]>,
}

impl Code {
    /// The chunks of registers that it uses, but for the first.
    #[inline]
    pub(super) fn later_chunks(&self) -> impl Iterator<Item = usize> {
        (1..self.size.min(NEAR).div_ceil(CHUNK)).map(|nth| self.window.chunk(nth))
    }
}
