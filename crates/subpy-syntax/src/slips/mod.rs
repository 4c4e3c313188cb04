//! Names the mistake in a line that the grammar does not accept, from the tokens around the place
//! where the parser got stuck.

mod foreign;
mod headers;
mod values;

use subpy_message::{Message, msg};

pub(crate) use headers::missing_colon;

use crate::token::{Kind, Words};
use crate::{Code, Diagnostic, excerpt};

/// Recognises one family of mistakes.
type Rule = fn(&Slip<'_>) -> Option<Diagnostic>;

/// The more specific come first.
const RULES: &[Rule] = &[
    values::keyword_as_name,
    foreign::line_start,
    foreign::first_word,
    headers::clause,
    headers::for_loop,
    headers::definition,
    values::in_fstring,
    foreign::operator,
    values::equals_sign,
    values::conditional,
    headers::colon,
    values::misplaced_keyword,
    values::neighbours,
    values::missing_value,
];

pub(crate) fn diagnose(words: Words<'_>, at: usize, is_case: bool) -> Diagnostic {
    let slip = Slip { words, at, is_case };
    let of_inner = |inner| foreign::line_start(&inner).or_else(|| foreign::first_word(&inner));
    let found = slip.inner_statement().and_then(of_inner);
    found.or_else(|| RULES.iter().find_map(|rule| rule(&slip))).unwrap_or_else(|| {
        let message = match slip.found() {
            None => msg!("this line ends before its statement is complete"),
            Some(_) if at == 0 => {
                msg!("a statement cannot start with `{word}`", word = slip.text(at))
            }
            Some(_) => msg!(
                "`{word}` cannot come after `{previous}`",
                word = slip.text(at),
                previous = slip.text(at - 1)
            ),
        };
        let help =
            msg!("look for something missing or extra here; `arena syntax` shows each statement");
        slip.error(Code::InvalidSyntax, at, message, help)
    })
}

struct Slip<'a> {
    words: Words<'a>,
    at: usize,
    /// The line is a `case` of a `match`.
    is_case: bool,
}

impl<'a> Slip<'a> {
    /// The statement that the place is in, if that follows a `:` or a `;` on its line.
    fn inner_statement(&self) -> Option<Slip<'a>> {
        let words = self.words;
        let body = words.outermost().find(|&(_, kind)| kind == Kind::Colon);
        let body = body.filter(|_| self.is_case || words.kinds[0].starts_block());
        let marks =
            || body.into_iter().chain(words.outermost().filter(|it| it.1 == Kind::Semicolon));
        let start = marks().map(|(at, _)| at + 1).filter(|&start| start <= self.at).max()?;
        let end =
            marks().map(|(at, _)| at).filter(|&end| end >= start).min().unwrap_or(words.len());
        (start < end && self.at <= end).then(|| Slip {
            words: words.slice(start, end),
            at: self.at - start,
            is_case: false,
        })
    }

    /// `None` at the end of the line.
    fn found(&self) -> Option<Kind> {
        self.words.kind(self.at)
    }

    fn previous(&self) -> Option<Kind> {
        self.words.kind(self.at.checked_sub(1)?)
    }

    fn text(&self, at: usize) -> String {
        excerpt(self.words.text(at))
    }

    fn text_between(&self, start: usize, end: usize) -> String {
        excerpt(&self.words.source[self.words.between(start, end).range()])
    }

    /// The position of the innermost bracket around the place.
    fn bracket(&self) -> Option<usize> {
        let mut depth = 0_i32;
        (0..self.at).rev().find(|&at| {
            let kind = self.words.kinds[at];
            depth += i32::from(kind.is_closer()) - i32::from(kind.closer().is_some());
            depth < 0
        })
    }

    fn error(&self, code: Code, at: usize, message: Message, help: Message) -> Diagnostic {
        Diagnostic::new(code, self.words.span(at), message, help)
    }
}
