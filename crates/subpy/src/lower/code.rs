//! A lowered function, and what it adds to an error that leaves it.

use std::sync::Arc;

use subpy_syntax::{Span, continues_name};

use super::block::Block;
use super::comprehension::Clause;
use super::generator::Item;
use super::variable::{Slot, explain_unassigned};
use crate::error::{Frame, SHOWN_CHARS, Source, cut};
use crate::host::Keyword;
use crate::registers::{CHUNK, NEAR, Register, Window};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Raised};

/// A function, a generator expression or the top level.
pub(crate) struct Code {
    pub name: Arc<str>,
    pub source: Arc<Source>,
    pub span: Span,
    /// They take the first slots, and `*rest` the next.
    pub params: Box<[Keyword]>,
    pub required: usize,
    pub has_rest: bool,
    /// The number of positional arguments that need no rearranging.
    pub plain_arity: usize,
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
    /// A generator has these in place of a body.
    pub(super) item: Option<Item>,
    pub(super) clauses: Box<[Clause]>,
    /// In source order.
    pub(super) mentions: Box<[Slot]>,
}

impl Code {
    /// The chunks of registers that it uses, but for the first.
    #[inline]
    pub fn later_chunks(&self) -> impl Iterator<Item = usize> {
        (1..self.size.min(NEAR).div_ceil(CHUNK)).map(|nth| self.window.chunk(nth))
    }

    pub fn usage(&self) -> String {
        let shown = |(at, param): (usize, &Keyword)| {
            cut(&param.text) + if at < self.required { "" } else { "=..." }
        };
        let mut params: Vec<_> = self.params.iter().take(20).enumerate().map(shown).collect();
        params.extend(self.has_rest.then(|| "*...".into()));
        let line = self.source.lines.line(self.span.start);
        format!(
            "line {line} defines it as {}",
            cut(&format!("{}({})", cut(&self.name), params.join(", ")))
        )
    }
}

/// The most variables whose values an error shows, and the most mentions looked at for them.
const VALUES_SHOWN: usize = 5;
const MENTIONS_READ: usize = 40;
const FIELDS_READ: usize = 32;

impl Machine {
    /// Notes that the rising error leaves `code`, whose variables are still in place.
    #[cold]
    #[inline(never)]
    pub(crate) fn unwind(&self, code: &Code) -> Raised {
        if let Some(mut error) = self.error.take() {
            let span = error.place.take().unwrap_or(code.span);
            if error.frames.is_empty()
                && matches!(error.kind, ErrorKind::NameError | ErrorKind::UnboundLocalError)
            {
                let (message, hint) =
                    explain_unassigned(self, error.kind, &code.source.text[span.range()]);
                (error.message, error.hint) = (message, Some(hint));
            } else if error.frames.is_empty() {
                error.values = self.values_at(code, span);
            }
            error.add_frame(Frame {
                times: 1,
                function: code.name.clone(),
                span,
                source: code.source.clone(),
            });
            self.error.replace(Some(error));
        }

        Raised(())
    }

    fn values_at(&self, code: &Code, span: Span) -> Vec<(String, String)> {
        let first = code.mentions.partition_point(|mention| mention.span.start < span.start);
        let mut values: Vec<(String, String)> = Vec::new();
        for mention in code.mentions[first..]
            .iter()
            .take_while(|mention| mention.span.end <= span.end)
            .take(MENTIONS_READ)
        {
            let (name, after) = code.source.text[mention.span.start as usize..span.end as usize]
                .split_at(mention.span.range().len());
            let (path, value) = self.follow_fields(mention.peek(self), after);
            let name = cut(name) + path;
            let is_data = !value.is_unset() && value.tag != Tag::Module && !self.is_callable(value);
            if is_data
                && values.len() < VALUES_SHOWN
                && values.iter().all(|(shown, _)| *shown != name)
            {
                values.push((name, self.show(value)));
            }
        }
        values
    }

    /// Reads the fields that `text` starts with, since `state.me.hp` says more than all of `state`.
    fn follow_fields<'t>(&self, mut value: Value, text: &'t str) -> (&'t str, Value) {
        let (text, mut end) = (&text[..text.floor_char_boundary(SHOWN_CHARS)], 0);
        while let Some(rest) = text[end..].strip_prefix('.') {
            let name = rest.split(|c| !continues_name(c)).next().unwrap_or_default();
            let at = match value.class() {
                Some(class) => {
                    let mut names = self.seq(self.seq(class)[1]).iter().take(FIELDS_READ);
                    names.position(|&field| self.str_of(field).as_bytes() == name.as_bytes())
                }
                None if value.tag == Tag::Record => {
                    self.record_type(value).fields.iter().position(|field| field.name == name)
                }
                None => None,
            };
            let Some(field) = at.map(|at| self.seq(value)[at]) else { break };
            (value, end) = (field, end + 1 + name.len());
            if field.is_unset() {
                break;
            }
        }
        (&text[..end], value)
    }
}
