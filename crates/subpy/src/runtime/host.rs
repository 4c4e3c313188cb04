//! What an embedding gives to scripts: functions, constants, records and somewhere to print.

use std::any::Any;

use subpy_syntax::Span;

use super::{Function, RecordType, Variables};
use crate::value::Value;

/// The embedding's side of one machine. Host functions reach it by [`Machine::host`].
///
/// [`Machine::host`]: crate::Machine::host
pub trait Host: Any {
    /// Takes what one `print` wrote, line end included. Returning `false` stops the script.
    fn print(&mut self, text: &str) -> bool;

    /// How closely the host is watching a program that was compiled with tracing.
    fn watching(&self) -> Watch {
        Watch::Nothing
    }

    /// Hears of each event that it is watching. Watching changes no fuel or memory count.
    fn trace(&mut self, _event: Event<'_>) {}

    /// Hears, just before each [`Event::Enter`], which file that function is in: its path from the
    /// main file's folder, or `None` for the main file.
    fn trace_file(&mut self, _path: Option<&str>) {}

    /// A chance to read the variables, while it watches values: just before each event but
    /// `Assigned`, after each statement, and after a `for` has worked out what it walks through.
    /// So the first chance after an event shows what that step has done.
    fn inspect(&mut self, _variables: Variables<'_>) {}
}

/// The simplest host: it collects what is printed.
impl Host for String {
    fn print(&mut self, text: &str) -> bool {
        self.push_str(text);
        true
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Watch {
    Nothing,
    /// Every event but `Assigned`, and no returned values: enough for a profile.
    Lines,
    /// Every event, and [`Host::inspect`].
    Values,
}

/// A step of a traced program. `fuel_used` is the total just before it.
#[derive(Debug, Clone, Copy)]
pub enum Event<'a> {
    /// A `def` function's body, or the top level, begins.
    Enter { function: &'a str, line: u32, fuel_used: u64 },
    /// A statement, an `elif` or another round of a loop begins.
    Line { line: u32, span: Span, fuel_used: u64 },
    /// A parameter, or a variable that the current line assigned or changed an item of, has this
    /// value, as `repr` cut at 200 characters. Changes made by a call or through another name are
    /// not reported; [`Host::inspect`] sees those.
    Assigned { name: &'a str, value: &'a str },
    /// The function last entered ends. `value` is `None` after an error, or if values are not
    /// watched.
    Leave { value: Option<&'a str>, fuel_used: u64 },
}

/// A named number or bool.
#[derive(Debug, Clone, Copy)]
pub struct Constant {
    pub name: &'static str,
    pub value: Value,
    pub doc: &'static str,
}

impl Constant {
    /// Its value, for readers.
    pub fn value_text(&self) -> String {
        match (self.value.as_int(), self.value.as_number()) {
            (None, None) => "...".into(),
            (None, Some(float)) => format!("{float:?}").to_lowercase(),
            (int, _) => int.unwrap_or_default().to_string(),
        }
    }

    /// Its type as a Python annotation.
    pub fn ty(&self) -> &'static str {
        if self.value.as_int().is_some() { "int" } else { "float" }
    }
}

/// All that an embedding declares. The checker, the manual and editors read the same declarations.
#[derive(Clone, Copy)]
pub struct Library {
    /// What scripts see as `__name__`.
    pub script_name: &'static str,
    /// A module from which all of this can also be imported. The names need no import.
    pub module: Option<&'static str>,
    /// In groups, so that each can be declared in its own file.
    pub functions: &'static [&'static [Function]],
    pub constants: &'static [Constant],
    pub records: &'static [&'static RecordType],
}

impl Library {
    /// Plain Sub-Python, with nothing added.
    pub const SCRIPT: Library = Library {
        script_name: "__main__",
        module: None,
        functions: &[],
        constants: &[],
        records: &[],
    };
}
