//! Runtime errors: what went wrong, where, and what to do about it.

use std::fmt::{self, Write};
use std::sync::Arc;

use subpy_message::{Message, msg};
use subpy_syntax::Span;

use crate::source::Source;
use crate::text::push_escaped;
use crate::value::{Tag, Value};

/// Says that an error is on its way up. The details stay in the machine, so that a result fits
/// in two registers; [`Machine::enter`](crate::Machine::enter) hands them over. Always pass it on.
#[derive(Debug)]
pub struct Raised(pub(crate) ());

pub type Result<T, E = Raised> = std::result::Result<T, E>;

macro_rules! error_kinds {
    ($($(#[$doc:meta])* $kind:ident $base:ident,)*) => {
        /// Python's name for a built-in exception.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum ErrorKind { $($(#[$doc])* $kind,)* }

        impl ErrorKind {
            pub const ALL: &[ErrorKind] = &[$(ErrorKind::$kind,)*];

            pub fn name(self) -> &'static str {
                [$(stringify!($kind),)*][self as usize]
            }

            /// `BaseException` is its own.
            pub fn base(self) -> ErrorKind {
                [$(ErrorKind::$base,)*][self as usize]
            }
        }
    };
}

error_kinds! {
    BaseException BaseException,
    KeyboardInterrupt BaseException,
    OutOfFuel BaseException,
    Exception BaseException,
    ArithmeticError Exception,
    FloatingPointError ArithmeticError,
    OverflowError ArithmeticError,
    ZeroDivisionError ArithmeticError,
    AssertionError Exception,
    AttributeError Exception,
    FrozenInstanceError AttributeError,
    EOFError Exception,
    ImportError Exception,
    ModuleNotFoundError ImportError,
    LookupError Exception,
    IndexError LookupError,
    KeyError LookupError,
    MemoryError Exception,
    NameError Exception,
    UnboundLocalError NameError,
    OSError Exception,
    TimeoutError OSError,
    /// The host could not take what was printed.
    BrokenPipeError OSError,
    RuntimeError Exception,
    NotImplementedError RuntimeError,
    RecursionError RuntimeError,
    StopIteration Exception,
    TypeError Exception,
    ValueError Exception,
}

impl ErrorKind {
    /// Whether `except base` takes it.
    pub fn is_a(self, base: ErrorKind) -> bool {
        self == base || (self != ErrorKind::BaseException && self.base().is_a(base))
    }

    /// Whether it is a limit of the sandbox when the interpreter raises it.
    pub(crate) fn is_limit(self) -> bool {
        use ErrorKind::*;
        matches!(self, OutOfFuel | MemoryError | RecursionError | BrokenPipeError)
    }

    pub(crate) const fn value(self) -> Value {
        Value::object(Tag::ErrorType, self as u32, 0)
    }

    pub(crate) fn from_value(value: Value) -> Option<ErrorKind> {
        (value.tag == Tag::ErrorType).then(|| ErrorKind::ALL[value.handle() as usize])
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(self, f)
    }
}

/// `fail!(machine, Kind, "message {x}")`, with an optional `; "hint"`, is an `Err` that raises it.
/// Each part is what [`msg!`](crate::msg) takes, or a [`Message`].
#[macro_export]
macro_rules! fail {
    ($machine:expr, $kind:ident, $($message:expr),+ $(; $($hint:expr),+)?) => {
        Err($machine.raise(
            $crate::ErrorKind::$kind,
            $crate::msg!($($message),+),
            ::core::option::Option::None$(.or(Some($crate::msg!($($hint),+))))?,
        ))
    };
}

/// As [`fail!`], for what CPython would have run. No `try` catches it, or the script would go on
/// with another meaning.
macro_rules! refuse {
    ($machine:expr, $($rest:tt)+) => {
        $crate::fail!($machine, $($rest)+).map_err(|_| $machine.refusal())
    };
}
pub(crate) use refuse;

/// One of the calls that led to an error.
#[derive(Clone)]
pub struct Frame {
    /// The function's name, or `<module>`.
    pub function: Arc<str>,
    pub span: Span,
    /// How many calls in a row it stands for, as in recursion.
    pub times: u32,
    pub(crate) source: Arc<Source>,
}

impl Frame {
    pub fn line(&self) -> u32 {
        self.source.lines.line(self.span.start)
    }

    /// The path of its file from the main file's folder, unless it is in the main file.
    pub fn file(&self) -> Option<&str> {
        self.source.path.as_deref()
    }
}

impl fmt::Debug for Frame {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "line {} in {}", self.line(), self.function)
    }
}

/// An error that ended a call. It displays as Python's last line: `Name: message`.
#[derive(Debug, Clone)]
pub struct Error {
    /// The built-in exception that it is, or that its class comes from.
    pub kind: ErrorKind,
    /// The name of its class, if the script raised it.
    pub(crate) class: Option<Box<str>>,
    pub message: Message,
    pub hint: Option<Message>,
    /// Innermost first, up to nine. Empty if the host raised it outside any script code.
    pub frames: Vec<Frame>,
    /// How many calls there were beyond those.
    pub more_calls: u32,
    /// The variables named at the place of the error, with their values as text.
    pub values: Vec<(String, String)>,
    /// Whether a `try` could have stopped it. None stops a limit, or the refusal of something that
    /// CPython would have run.
    pub is_catchable: bool,
}

impl Error {
    /// One that has left no function yet.
    pub(crate) fn new(kind: ErrorKind, message: Message, hint: Option<Message>) -> Error {
        let (frames, values, is_catchable) = (Vec::new(), Vec::new(), !kind.is_limit());
        Error { kind, class: None, message, hint, frames, more_calls: 0, values, is_catchable }
    }

    /// The name of its exception, which may be a class of the script's.
    pub fn name(&self) -> &str {
        self.class.as_deref().unwrap_or(self.kind.name())
    }

    /// The line on which it was raised.
    pub fn line(&self) -> Option<u32> {
        self.frames.first().map(Frame::line)
    }

    /// One of the innermost functions that was called from itself.
    pub(crate) fn recursive_function(&self) -> Option<Message> {
        let near = self.frames.iter();
        let near = near.flat_map(|frame| std::iter::repeat_n(frame, frame.times as usize)).take(8);
        let calls =
            |frame: &Frame| near.clone().filter(|other| other.function == frame.function).count();
        near.clone()
            .find(|frame| !frame.function.starts_with('<') && calls(frame) > 2)
            .map(place_name)
    }

    /// Adds the next call outwards. It keeps only what a report shows, since a host may store
    /// thousands of errors that are each a thousand calls deep.
    pub(crate) fn add_frame(&mut self, frame: Frame) {
        const MOST_FRAMES: usize = 9;
        let is_full = self.frames.len() == MOST_FRAMES;
        match &mut self.frames[..] {
            _ if self.more_calls > 0 => self.more_calls += 1,
            [_, .., last]
                if (&last.function, last.span.file) == (&frame.function, frame.span.file)
                    && last.line() == frame.line() =>
            {
                last.times += 1
            }
            _ if is_full => self.more_calls = 1,
            _ => self.frames.push(frame),
        }
    }

    /// The whole report: source line, hint, values and calls, and last `Name: message`.
    /// `file` is what the main file is called.
    pub fn render(&self, file: &str, color: bool) -> String {
        let last_line = printable(&self.to_string());
        let Some((first, callers)) = self.frames.split_first() else {
            let help = self.hint.as_ref().map(|hint| msg!("help: {hint}").to_string());
            return help.map_or(String::new(), |help| printable(&help) + "\n") + &last_line + "\n";
        };
        let hint = self.hint.as_ref().map(|hint| printable(&hint.to_string()));
        let title = msg!("{kind} in {place}", kind = self.name(), place = place_name(first));
        let (title, source) = (title.to_string(), &first.source.text);
        let name = first.source.name(file);
        let mut report =
            subpy_syntax::render_error(&title, first.span, hint.as_deref(), &name, source, color);
        report.truncate(report.trim_end().len());
        report.push('\n');
        for (name, value) in &self.values {
            let _ = writeln!(report, "  {name} = {value}");
        }
        for caller @ &Frame { times, .. } in callers {
            let (file, line, place) =
                (printable(&caller.source.name(file)), caller.line(), place_name(caller));
            let call = msg!(times => "called from {file}:{line} in {place}",
                "called from {file}:{line} in {place} ({times} times)");
            let _ = writeln!(report, "  {call}");
        }
        if let more @ 1.. = self.more_calls {
            let _ = writeln!(report, "  {}", msg!("and {more} more calls"));
        }
        report + &last_line + "\n"
    }
}

fn place_name(frame: &Frame) -> Message {
    match &*frame.function {
        "<module>" => msg!("the top level"),
        "<lambda>" => msg!("a lambda"),
        "<genexpr>" => msg!("a generator expression"),
        name => Message::verbatim(cut(name) + "()"),
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let colon = if self.message.is_empty() { "" } else { ": " };
        write!(f, "{}{colon}{}", self.name(), self.message)
    }
}

impl std::error::Error for Error {}

/// The most characters of a value that a message shows.
pub(crate) const SHOWN_CHARS: usize = 200;

pub(crate) fn cut(text: &str) -> String {
    match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}...", &text[..end]),
        None => text.into(),
    }
}

/// Keeps a script's own words, as in an `assert`, on one line and away from the terminal's
/// controls.
fn printable(text: &str) -> String {
    let mut out = String::new();
    text.chars().for_each(|c| push_escaped(&mut out, c));
    out
}
