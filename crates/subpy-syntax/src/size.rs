//! The size of a file in tokens, each counted by the memory that compiling it takes.

use std::collections::BTreeSet;

use subpy_message::msg;

use crate::token::{Kind, Token};
use crate::{Code, Diagnostic, Span, limits};

/// How much of the limits the files of a program have taken so far.
#[derive(Debug, Clone, Copy, Default)]
pub struct Size {
    pub(crate) bytes: usize,
    tokens: usize,
}

impl Size {
    pub fn is_past_limit(self) -> bool {
        self.bytes > limits::SOURCE_BYTES || self.tokens > limits::TOKENS
    }
}

/// The refusal of a file that has too many tokens, at the first that is past the limit.
pub(crate) fn refusal(source: &str, tokens: &[Token], size: &mut Size) -> Option<Diagnostic> {
    let kind_at = |at: Option<usize>| Some(tokens.get(at?)?.kind);
    let is_number = |kind| matches!(kind, Some(Kind::Int | Kind::Float));
    let mut attributes = BTreeSet::new();
    let (mut count, mut first_past): (usize, Option<Span>) = (size.tokens, None);
    for (at, &Token { kind, span }) in tokens.iter().enumerate() {
        let (before, after) = (kind_at(at.checked_sub(1)), kind_at(Some(at + 1)));
        count += match (before, kind) {
            (_, Kind::Comma | Kind::Colon) if is_number(before) => 0,
            (_, Kind::Minus) if is_number(after) && !before.is_some_and(Kind::ends_value) => 0,
            (None | Some(Kind::Newline | Kind::Comma), Kind::Newline) => 0,
            (_, Kind::For) => limits::TOKENS_OF_FOR,
            (_, Kind::Def | Kind::Lambda | Kind::Class) => limits::TOKENS_OF_FUNCTION,
            (Some(Kind::Import), Kind::Star) => limits::TOKENS_OF_STAR_IMPORT,
            (Some(Kind::Dot), Kind::Name) if attributes.insert(&source[span.range()]) => {
                limits::TOKENS_OF_NEW_ATTRIBUTE
            }
            _ => 1,
        };
        first_past = first_past.or((count > limits::TOKENS).then_some(span));
    }
    let limit = limits::TOKENS;
    let message = match std::mem::replace(&mut size.tokens, count) {
        0 => msg!("this file counts as {count} tokens, and passes the limit of {limit} here"),
        _ => {
            msg!("the program's files count as {count} tokens, and pass the limit of {limit} here")
        }
    };
    let help =
        msg!("remove what is not used; compute a big table, or keep it in a string and split that");
    first_past.map(|span| Diagnostic::new(Code::SourceTooLarge, span, message, help))
}
