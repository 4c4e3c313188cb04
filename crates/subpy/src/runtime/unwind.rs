//! An error on its way up: raising it, noting the calls that it leaves, and stopping it.

use std::cell::RefCell;

use subpy_message::{Message, msg};
use subpy_syntax::{Span, continues_name};

use super::frame::Depth;
use super::{Code, Machine};
use crate::error::{Error, ErrorKind, Frame, Raised, Result, SHOWN_CHARS, cut};
use crate::value::{Tag, Value};

/// The most variables whose values an error shows, and the most mentions looked at for them.
const VALUES_SHOWN: usize = 5;
const MENTIONS_READ: usize = 40;
const FIELDS_READ: usize = 32;

/// The error that a [`Raised`] stands for. Raising needs only `&Machine`.
#[derive(Default)]
pub(super) struct Rising(RefCell<Option<Box<Error>>>);

/// What an error leaves in disorder as it rises, as it was at the place that may stop it.
#[derive(Default)]
struct Checkpoint {
    stack: usize,
    text: usize,
    depth: Depth,
}

impl Machine {
    /// Starts an error on its way up. [`fail!`](crate::fail) is the short way to write it.
    #[cold]
    #[inline(never)]
    pub fn raise(&self, kind: ErrorKind, message: Message, hint: Option<Message>) -> Raised {
        self.rising.0.replace(Some(Box::new(Error::new(kind, message, hint))));
        Raised(())
    }

    fn amend(&self, change: impl FnOnce(&mut Error)) -> Raised {
        if let Some(error) = self.rising.0.borrow_mut().as_mut() {
            change(error);
        }
        Raised(())
    }

    /// Gives a rising error a better hint than the code that raised it could.
    #[cold]
    #[inline(never)]
    pub(crate) fn hint(&self, hint: Message) -> Raised {
        self.amend(|error| error.hint = Some(hint))
    }

    /// Gives a rising error its place in the running function, unless it has a closer one.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(&self, span: Span) -> Raised {
        self.amend(|error| error.place = error.place.or(Some(span)))
    }

    /// Python does not let a `StopIteration` out of a generator, where it would pass for the end.
    #[cold]
    pub(crate) fn leave_generator(&self) {
        self.amend(|error| {
            if error.kind == ErrorKind::StopIteration {
                error.kind = ErrorKind::RuntimeError;
                error.message = msg!("generator raised StopIteration");
            }
        });
    }

    /// Does `work`, and gives `None` if it raises an error of this kind, which then goes no further.
    #[inline(always)]
    pub(crate) fn catching<T>(
        &mut self,
        kind: ErrorKind,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<Option<T>> {
        let before =
            Checkpoint { stack: self.stack.len(), text: self.buffer.len(), depth: self.depth };
        work(self).map(Some).or_else(|_| self.catch(kind, before).map(|()| None))
    }

    #[cold]
    fn catch(&mut self, kind: ErrorKind, before: Checkpoint) -> Result<()> {
        self.rising.0.get_mut().take_if(|error| error.kind == kind).ok_or(Raised(()))?;
        self.rewind(before);
        Ok(())
    }

    fn rewind(&mut self, Checkpoint { stack, text, depth }: Checkpoint) {
        self.stack.truncate(stack);
        self.buffer.truncate(text);
        self.depth = depth;
    }

    /// Stops the error that has reached the host.
    #[cold]
    pub(super) fn recover(&mut self) -> Box<Error> {
        self.rewind(Checkpoint::default());
        self.buffer.shrink_to_fit();
        let mut error = self.rising.0.take().expect("a `Raised` comes from this machine's `raise`");
        match error.kind {
            ErrorKind::OutOfFuel => error.hint = Some(self.fuel_hint(&error)),
            ErrorKind::MemoryError => error.hint = self.memory_hint().or(error.hint),
            _ => {}
        }
        error
    }

    /// Notes that the rising error leaves `code`, whose variables are still in place.
    #[cold]
    #[inline(never)]
    pub(super) fn unwind(&self, code: &Code) -> Raised {
        self.amend(|error| {
            let span = error.place.take().unwrap_or(code.span);
            if error.frames.is_empty() {
                error.values = self.values_at(code, span);
            }
            let source = self.sources[span.file].clone();
            error.add_frame(Frame { function: code.name.clone(), span, times: 1, source });
        })
    }

    fn values_at(&self, code: &Code, span: Span) -> Vec<(String, String)> {
        let first = code.mentions.partition_point(|mention| mention.span.start < span.start);
        let mut values: Vec<(String, String)> = Vec::new();
        for mention in code.mentions[first..]
            .iter()
            .take_while(|mention| mention.span.end <= span.end)
            .take(MENTIONS_READ)
        {
            let (name, after) =
                self.sources.text(mention.span.to(span)).split_at(mention.span.range().len());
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
