//! Errors as a script sees them: raising an exception of its own, catching one, and handling it.

use subpy_message::Message;

use super::Machine;
use super::unwind::{Checkpoint, Thrown};
use crate::error::{ErrorKind, Raised, Result, cut};
use crate::fail;
use crate::price::{CATCH, CAUGHT_CALL, ITEM, RAISE};
use crate::value::{Tag, Value};

/// The errors whose `except` or `finally` is running, innermost last.
#[derive(Default)]
pub(super) struct Handling(pub Vec<Thrown>);

impl Machine {
    /// The exception that `raise value` means, which may be a class's new instance.
    pub(crate) fn exception_from(&mut self, value: Value) -> Result<Value> {
        let exception =
            if self.error_kind(value).is_some() { self.call(value, &[])? } else { value };
        if exception.tag == Tag::Instance && self.error_kind(self.type_of(exception)).is_some() {
            return Ok(exception);
        }
        fail!(self, TypeError, "exceptions must derive from BaseException";
            "raise an exception, as in `raise ValueError(\"what is wrong\")`")
    }

    fn thrown_for(&self, exception: Value) -> Thrown {
        let kind = self.error_kind(self.type_of(exception)).expect("it is an exception");
        let mut thrown = Thrown::new(kind, Message::default(), None);
        (thrown.exception, thrown.error.is_catchable, thrown.is_builtins) =
            (exception, true, false);
        thrown
    }

    /// `raise exception`. One that is being handled keeps the place where it first rose.
    pub(crate) fn throw(&mut self, exception: Value) -> Raised {
        let handled = self.handling.0.last().filter(|thrown| thrown.exception.is(exception));
        let thrown = handled.map_or_else(|| self.thrown_for(exception), Thrown::clone);
        self.pay(RAISE).map_or_else(|raised| raised, |()| self.rise(thrown))
    }

    /// A bare `raise`.
    pub(crate) fn throw_again<T>(&mut self) -> Result<T> {
        if self.handling.0.is_empty() {
            return fail!(self, RuntimeError, "No active exception to reraise";
                "a bare `raise` belongs in an `except` block");
        }
        let exception = self.handled_exception()?;
        Err(self.throw(exception))
    }

    /// Stops the rising error if a script may catch it, and starts to handle it. One of the two
    /// ways to end that must follow, unless another error rises.
    #[cold]
    pub(crate) fn begin_handling(&mut self, before: Checkpoint) -> Result<()> {
        let mut thrown = self.take_rising(|thrown| thrown.error.is_catchable).ok_or(Raised(()))?;
        self.rewind(before);
        let price = CATCH + std::mem::take(&mut thrown.debt) + thrown.calls_left * CAUGHT_CALL;
        thrown.calls_left = 0;
        self.handling.0.push(thrown);
        self.pay(price)
    }

    pub(crate) fn end_handling(&mut self) {
        self.handling.0.pop();
    }

    /// Ends the handling of an error by letting it rise further.
    pub(crate) fn pass_on(&mut self) -> Raised {
        let thrown = self.handling.0.pop().expect("an error is being handled");
        self.rise(thrown)
    }

    /// Takes up again the handling that a generator was in when it yielded.
    pub(crate) fn resume_handling(&mut self, exception: Value) {
        let thrown = self.thrown_for(exception);
        self.handling.0.push(thrown);
    }

    fn handled(&self) -> &Thrown {
        self.handling.0.last().expect("an error is being handled")
    }

    /// Whether `except types` takes the error that is being handled.
    pub(crate) fn handles(&self, types: Value) -> Result<bool> {
        let Thrown { exception, error, .. } = self.handled();
        let raised =
            if exception.is_unset() { error.kind.value() } else { self.type_of(*exception) };
        let one = [types];
        let many = self.items(types).filter(|_| types.is_tuple());
        let mut is_taken = false;
        for &ty in many.as_deref().unwrap_or(&one) {
            self.pay(ITEM)?;
            if self.error_kind(ty).is_none() {
                return fail!(self, TypeError,
                    "catching classes that do not inherit from BaseException is not allowed";
                    "name an exception after `except`, such as ValueError, with no brackets after it");
            }
            is_taken |= self.is_subclass(raised, ty)?;
        }
        Ok(is_taken)
    }

    /// The error that is being handled, as an object. It is made only when it is asked for.
    pub(crate) fn handled_exception(&mut self) -> Result<Value> {
        let Thrown { exception, error, subject, .. } = self.handled();
        if !exception.is_unset() {
            return Ok(*exception);
        }
        let (kind, text) = (error.kind, error.message.to_string());
        let key = if matches!(
            kind,
            ErrorKind::KeyError | ErrorKind::AssertionError | ErrorKind::StopIteration
        ) {
            subject[1]
        } else {
            Value::UNSET
        };
        let start = self.stack.len();
        if !key.is_unset() {
            self.stack.push(key);
        } else if !text.is_empty() {
            let text = self.free_str(&text)?;
            self.stack.push(text);
        }
        let exception = self.invoke(kind.value(), start, &[])?;
        self.handling.0.last_mut().expect("it is still there").exception = exception;
        Ok(exception)
    }

    /// Does `work`, and gives `None` if it raises a catchable error of one of these kinds.
    #[inline(always)]
    pub(crate) fn catching_any<T>(
        &mut self,
        kinds: &[ErrorKind],
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<Option<T>> {
        let before = self.checkpoint();
        work(self).map(Some).or_else(|_| self.catch_kinds(kinds, before).map(|()| None))
    }

    #[cold]
    fn catch_kinds(&mut self, kinds: &[ErrorKind], before: Checkpoint) -> Result<()> {
        if !self.is_rising(|thrown| kinds.iter().any(|&kind| thrown.error.kind.is_a(kind))) {
            return Err(Raised(()));
        }
        self.begin_handling(before)?;
        let exception = Some(self.handled().exception).filter(|exception| !exception.is_unset());
        let value = exception.and_then(|exception| self.stored(exception, "value"));
        self.set_stop_value(value.unwrap_or(Value::NONE));
        self.end_handling();
        Ok(())
    }

    /// Gives an error that a script has raised its name and its text, as it reaches the host.
    pub(super) fn describe_exception(&mut self, thrown: &mut Thrown) {
        let exception = thrown.exception;
        if exception.is_unset() || thrown.is_builtins {
            return;
        }
        thrown.error.class = Some(self.type_name(exception).into());
        let text =
            self.holding([exception], |m| m.to_str(exception)).map(|text| cut(&self.str_of(text)));
        let text = text.unwrap_or_else(|_| {
            self.take_rising(|_| true);
            self.rewind(Checkpoint::default());
            self.slot_value(exception, 0).map_or(String::new(), |args| self.glimpse(args))
        });
        thrown.error.message = Message::verbatim(text);
    }
}
