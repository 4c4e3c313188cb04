//! A message is a template and its arguments. The English is written where the fault is found, and
//! only the edge (a terminal, a page, an editor) puts it into words.
//!
//! ```
//! use subpy_message::{Message, msg};
//!
//! let (name, wanted) = ("speed", msg!("a number"));
//! let message = msg!("`{name}` must be {wanted}");
//! assert_eq!(message.to_string(), "`speed` must be a number");
//!
//! let german = |template: &subpy_message::Template, _count| match template.text {
//!     "`{name}` must be {wanted}" => Some("`{name}` muss {wanted} sein"),
//!     "a number" => Some("eine Zahl"),
//!     _ => None,
//! };
//! assert_eq!(message.translated(&german), "`speed` muss eine Zahl sein");
//! ```
//!
//! Write whole sentences. An argument is a name, a figure, code, or a phrase that stands by itself.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

use std::fmt;

/// Makes a [`Message`] from what `format!` takes.
///
/// - `msg!("`{name}` has {len} items", len = items.len())`. An argument that is a `Message` stays
///   one, and any other becomes its text at once.
/// - `msg!(count => "{count} game", "{count} games")` has a singular and a plural.
/// - Without arguments it can be a `const`.
#[macro_export]
macro_rules! msg {
    ($($given:tt)+) => { $crate::private::message!($crate $($given)+) };
}

/// The English of a message, in which each `{placeholder}` stands for an argument and `{{` and
/// `}}` for a brace.
#[derive(Debug, PartialEq, Eq, Hash)]
pub struct Template {
    /// All of it; or its singular, if it has a plural.
    pub text: &'static str,
    /// For any count but 1.
    pub plural: Option<&'static str>,
}

/// Something to tell a user. It displays and serialises as English.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Message(Form);

#[derive(Clone, PartialEq, Eq, Hash)]
enum Form {
    Verbatim(String),
    Template { template: &'static Template, count: u64, arguments: Vec<(&'static str, Message)> },
}

impl Message {
    /// What [`msg!`] expands to.
    pub const fn from_template(
        template: &'static Template,
        count: u64,
        arguments: Vec<(&'static str, Message)>,
    ) -> Message {
        Message(Form::Template { template, count, arguments })
    }

    /// Text that is the same in every language, such as a user's own words.
    pub fn verbatim(text: impl Into<String>) -> Message {
        Message(Form::Verbatim(text.into()))
    }

    /// Whether it says nothing.
    pub fn is_empty(&self) -> bool {
        match &self.0 {
            Form::Verbatim(text) => text.is_empty(),
            Form::Template { template, .. } => template.text.is_empty(),
        }
    }

    /// In the words that `catalogue` has for each template and count, or else in English.
    pub fn translated<'c>(&self, catalogue: &impl Fn(&Template, u64) -> Option<&'c str>) -> String {
        let mut out = String::new();
        self.write(&mut out, catalogue);
        out
    }

    fn write<'c>(&self, out: &mut String, catalogue: &impl Fn(&Template, u64) -> Option<&'c str>) {
        let (template, count, arguments) = match &self.0 {
            Form::Verbatim(text) => return out.push_str(text),
            Form::Template { template, count, arguments } => (template, *count, arguments),
        };
        let english = template.plural.filter(|_| count != 1).unwrap_or(template.text);
        let mut rest = catalogue(template, count).unwrap_or(english);
        while let Some(at) = rest.find(['{', '}']) {
            let (brace, after) = rest[at..].split_at(1);
            out.push_str(&rest[..at]);
            let placeholder = after.split_once('}').and_then(|(inside, after)| {
                Some((arguments.iter().find(|(name, _)| brace == "{" && *name == inside)?, after))
            });
            rest = match placeholder {
                Some(((_, argument), after)) => {
                    argument.write(out, catalogue);
                    after
                }
                None => {
                    out.push_str(brace);
                    after.strip_prefix(brace).unwrap_or(after)
                }
            };
        }
        out.push_str(rest);
    }
}

impl Default for Message {
    fn default() -> Message {
        Message::verbatim("")
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.translated(&|_, _| None))
    }
}

impl fmt::Debug for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_string().fmt(f)
    }
}

impl serde::Serialize for Message {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// What the expansion of [`msg!`] needs.
#[doc(hidden)]
pub mod private {
    pub use subpy_message_macro::message;

    use super::Message;

    /// Its own `into_message` is picked for a message, and that of [`AsText`] for all else.
    pub struct Argument<'a, T: ?Sized>(pub &'a T);

    impl<T: IsMessage> Argument<'_, T> {
        pub fn into_message(self) -> Message {
            self.0.message().clone()
        }
    }

    pub trait IsMessage {
        fn message(&self) -> &Message;
    }

    impl IsMessage for Message {
        fn message(&self) -> &Message {
            self
        }
    }

    impl<T: IsMessage> IsMessage for &T {
        fn message(&self) -> &Message {
            T::message(self)
        }
    }

    pub trait AsText {
        fn into_message(self) -> Message;
    }

    impl<T: std::fmt::Display + ?Sized> AsText for Argument<'_, T> {
        fn into_message(self) -> Message {
            Message::verbatim(self.0.to_string())
        }
    }
}
