//! An error on its way up: raising it, noting the calls that it leaves, and stopping it.

use std::cell::{Cell, RefCell};

use smallvec::SmallVec;
use subpy_message::{Message, msg};
use subpy_syntax::{Span, continues_name};

use super::frame::Depth;
use super::generator::Resumption;
use super::{Code, Machine, Part, with_stack};
use crate::error::{Error, ErrorKind, Frame, Raised, Result, SHOWN_CHARS, cut};
use crate::value::{Tag, Value};

/// The most variables whose values an error shows, and the most mentions looked at for them.
const VALUES_SHOWN: usize = 5;
const MENTIONS_READ: usize = 40;
const FIELDS_READ: usize = 32;

/// Puts into words what an error is about, if anybody is to read it.
type Wording = fn(&Machine, [Value; 2], &mut Error);

/// An error, with all that is needed to catch it or, in the end, to report it.
#[derive(Clone)]
pub(super) struct Thrown {
    pub error: Error,
    /// Unset until a script has it as an object.
    pub exception: Value,
    /// What its wording is about. For a `KeyError` that is the dict and the key.
    pub subject: [Value; 2],
    wording: Option<Wording>,
    /// Where it stands in the function that it has not yet left.
    place: Option<Span>,
    /// The variables named at the place where it rose, with their values then.
    mentions: SmallVec<[(Span, Value); 3]>,
    /// The interpreter or the host raised it, and so gave it its message.
    pub is_builtins: bool,
    /// What making its message and leaving calls will cost, if a script goes on after it.
    pub debt: u64,
    pub calls_left: u64,
}

impl Thrown {
    pub fn new(kind: ErrorKind, message: Message, hint: Option<Message>) -> Thrown {
        Thrown {
            error: Error::new(kind, message, hint),
            exception: Value::UNSET,
            subject: [Value::UNSET; 2],
            wording: None,
            place: None,
            mentions: SmallVec::new(),
            is_builtins: true,
            debt: 0,
            calls_left: 0,
        }
    }

    pub fn holds(&self) -> impl Iterator<Item = Value> {
        let mentioned = self.mentions.iter().map(|&(_, value)| value);
        mentioned.chain(self.subject).chain([self.exception])
    }
}

/// The error that a [`Raised`] stands for. Raising needs only `&Machine`. Nothing is collected
/// while one rises.
#[derive(Default)]
pub(super) struct Rising {
    thrown: RefCell<Option<Thrown>>,
    /// The price of the values that have been shown for the next error's message.
    debt: Cell<u64>,
}

impl Rising {
    pub fn owe(&self, price: u64) {
        self.debt.update(|debt| debt + price);
    }

    #[inline(always)]
    pub fn forgive(&self) {
        self.debt.set(0);
    }
}

/// What an error leaves in disorder as it rises, as it was at the place that may stop it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Checkpoint {
    stack: usize,
    text: usize,
    depth: Depth,
}

impl Machine {
    /// Starts an error on its way up. [`fail!`](crate::fail) is the short way to write it.
    #[cold]
    #[inline(never)]
    pub fn raise(&self, kind: ErrorKind, message: Message, hint: Option<Message>) -> Raised {
        self.rise(Thrown { debt: self.rising.debt.take(), ..Thrown::new(kind, message, hint) })
    }

    pub(super) fn rise(&self, thrown: Thrown) -> Raised {
        self.rising.thrown.replace(Some(thrown));
        Raised(())
    }

    fn amend(&self, change: impl FnOnce(&mut Thrown)) -> Raised {
        if let Some(thrown) = self.rising.thrown.borrow_mut().as_mut() {
            change(thrown);
        }
        Raised(())
    }

    /// Leaves the costly part of a rising error's wording until it reaches the host.
    #[cold]
    pub(crate) fn word_later(&self, subject: [Value; 2], wording: Wording) -> Raised {
        self.amend(|thrown| (thrown.subject, thrown.wording) = (subject, Some(wording)))
    }

    /// Gives a rising `AssertionError` or `StopIteration` the value that its `args` are to hold.
    #[cold]
    pub(crate) fn with_argument(&self, argument: Value) -> Raised {
        self.amend(|thrown| thrown.subject[1] = argument)
    }

    /// Makes a rising error one that no script can catch.
    #[cold]
    pub(crate) fn refusal(&self) -> Raised {
        self.amend(|thrown| thrown.error.is_catchable = false)
    }

    /// Gives a rising error a better hint than the code that raised it could.
    #[cold]
    #[inline(never)]
    pub(crate) fn hint(&self, hint: Message) -> Raised {
        let debt = self.rising.debt.take();
        self.amend(|thrown| {
            thrown.debt += debt;
            if thrown.error.frames.is_empty() {
                thrown.error.hint = Some(hint);
            }
        })
    }

    /// Gives a rising error its place in the running function, unless it has a closer one.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(&self, span: Span) -> Raised {
        self.amend(|thrown| thrown.place = thrown.place.or(Some(span)))
    }

    /// Python does not let a `StopIteration` out of a generator, where it would pass for the end.
    #[cold]
    pub(crate) fn leave_generator(&self) {
        self.amend(|thrown| {
            if thrown.error.kind == ErrorKind::StopIteration {
                (thrown.exception, thrown.is_builtins) = (Value::UNSET, true);
                thrown.error.kind = ErrorKind::RuntimeError;
                thrown.error.message = msg!("generator raised StopIteration");
            }
        });
    }

    pub(super) fn is_rising(&self, test: impl FnOnce(&Thrown) -> bool) -> bool {
        self.rising.thrown.borrow().as_ref().is_some_and(test)
    }

    pub(super) fn take_rising(&mut self, test: impl FnOnce(&mut Thrown) -> bool) -> Option<Thrown> {
        self.rising.thrown.get_mut().take_if(test)
    }

    #[inline(always)]
    pub(crate) fn checkpoint(&self) -> Checkpoint {
        Checkpoint { stack: self.stack.len(), text: self.buffer.len(), depth: self.depth }
    }

    /// Does `work`, and gives `None` if it raises an error of this kind. The caller pays for that.
    #[inline(always)]
    pub(crate) fn catching<T>(
        &mut self,
        kind: ErrorKind,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<Option<T>> {
        let before = self.checkpoint();
        work(self).map(Some).or_else(|_| self.catch(kind, before).map(|()| None))
    }

    #[cold]
    fn catch(&mut self, kind: ErrorKind, before: Checkpoint) -> Result<()> {
        self.take_rising(|thrown| thrown.error.kind == kind && thrown.error.is_catchable)
            .ok_or(Raised(()))?;
        self.rewind(before);
        Ok(())
    }

    pub(super) fn rewind(&mut self, Checkpoint { stack, text, depth }: Checkpoint) {
        self.stack.truncate(stack);
        self.buffer.truncate(text);
        self.depth = depth;
    }

    /// Stops the error that has reached the host.
    #[cold]
    pub(super) fn recover(&mut self) -> Box<Error> {
        let mut thrown = self.take_rising(|_| true).expect("a `Raised` comes from this machine");
        self.rewind(Checkpoint::default());
        self.handling.0.clear();
        self.resumption = Resumption::default();
        thrown.error.values = self.values_at(&thrown);
        if let Some(wording) = thrown.wording {
            wording(self, thrown.subject, &mut thrown.error);
        }
        with_stack(|| self.describe_exception(&mut thrown));
        self.buffer.shrink_to_fit();
        let mut error = thrown.error;
        match error.kind {
            ErrorKind::OutOfFuel => error.hint = Some(self.fuel_hint(&error)),
            ErrorKind::MemoryError if thrown.is_builtins => {
                error.hint = self.memory_hint().or(error.hint)
            }
            _ => {}
        }
        Box::new(error)
    }

    /// Notes that the rising error leaves `code`, whose variables are still in place.
    #[cold]
    #[inline(never)]
    pub(super) fn unwind(&self, code: &Code) -> Raised {
        self.amend(|thrown| {
            let span = thrown.place.take().unwrap_or(code.span);
            if thrown.error.frames.is_empty() {
                let first =
                    code.mentions.partition_point(|mention| mention.span.start < span.start);
                let inside = code.mentions[first..]
                    .iter()
                    .take_while(|mention| mention.span.end <= span.end);
                thrown
                    .mentions
                    .extend(inside.take(MENTIONS_READ).map(|it| (it.span, it.peek(self))));
            }
            let source = self.sources[span.file].clone();
            thrown.error.add_frame(Frame { function: code.name.clone(), span, times: 1, source });
            thrown.calls_left += 1;
        })
    }

    fn values_at(&self, thrown: &Thrown) -> Vec<(String, String)> {
        let mut values: Vec<(String, String)> = Vec::new();
        for &(mention, value) in &thrown.mentions {
            let text = self.sources.text(mention.to(thrown.error.frames[0].span));
            let (name, after) = text.split_at(mention.range().len());
            let (path, value) = self.follow_fields(value, after);
            let name = cut(name) + path;
            let is_code = self.is_callable(value) && value.tag != Tag::Instance;
            let is_data = !value.is_unset() && value.tag != Tag::Module && !is_code;
            if is_data
                && values.len() < VALUES_SHOWN
                && values.iter().all(|(shown, _)| *shown != name)
            {
                values.push((name, self.glimpse(value)));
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
                Some(class) if value.tag == Tag::Instance => {
                    let slot = self.find_name(self.sure_part(class, Part::Layout), name);
                    slot.filter(|&slot| self.slot_value(value, slot).is_some())
                }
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
