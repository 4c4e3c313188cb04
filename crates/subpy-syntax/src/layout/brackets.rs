//! Pairs brackets, which decides where logical lines end.

use subpy_message::msg;

use super::{Indent, line_start};
use crate::token::{Kind, Token};
use crate::{Code, Diagnostic};

/// How many open brackets a closing one may skip to find its own kind.
const MOST_SKIPPED: usize = 3;

pub(super) struct Brackets<'a> {
    source: &'a str,
    tokens: &'a [Token],
    /// For each token, the bracket that it pairs with, even if that is of the wrong kind.
    partners: Vec<Option<u32>>,
}

impl<'a> Brackets<'a> {
    pub fn pair(source: &'a str, tokens: &'a [Token]) -> Brackets<'a> {
        let mut partners = vec![None; tokens.len()];
        let mut open: Vec<usize> = Vec::new();
        for (at, token) in tokens.iter().enumerate() {
            if token.kind.closer().is_some() {
                open.push(at);
            } else if token.kind.is_closer() {
                let fits = |&opener: &usize| tokens[opener].kind.closer() == Some(token.kind);
                let skipped = open.iter().rev().take(MOST_SKIPPED + 1).position(fits);
                open.truncate(open.len() - skipped.unwrap_or(0));
                if let Some(opener) = open.pop() {
                    partners[opener] = Some(at as u32);
                    partners[at] = Some(opener as u32);
                }
            } else if token.kind == Kind::Newline
                && tokens.get(at + 1).is_some_and(|next| next.kind.starts_only_statements())
            {
                open.clear();
            }
        }
        Brackets { source, tokens, partners }
    }

    /// The end of the logical line that starts at `start`, and the first fault in its brackets.
    pub fn end_of_line(&self, start: usize, indent: Indent) -> (usize, Option<Diagnostic>) {
        let (mut closed_at, mut unclosed, mut error) = (start, None, None);
        let mut at = start;
        while let Some(token) = self.tokens.get(at) {
            let partner = self.partners[at].map(|partner| partner as usize);
            if token.kind == Kind::Newline {
                if at > closed_at && !(unclosed.is_some() && self.seems_to_go_on(at, indent)) {
                    break;
                }
            } else if token.kind.closer().is_some() {
                match partner {
                    Some(closer) => closed_at = closed_at.max(closer),
                    None => unclosed = Some(at),
                }
            } else if token.kind.is_closer() && error.is_none() {
                error = self.check_closer(at, partner);
            }
            at += 1;
        }
        (at, unclosed.map(|opener| self.unclosed(opener)).or(error))
    }

    /// Guesses whether the line after an unclosed bracket was meant to be inside it.
    fn seems_to_go_on(&self, newline: usize, indent: Indent) -> bool {
        let Some(next) = self.tokens.get(newline + 1) else { return false };
        let start = line_start(self.source, self.tokens, newline + 1);
        let before = self.tokens[newline - 1].kind;
        before != Kind::Colon
            && !next.kind.starts_only_statements()
            && (next.kind == Kind::Newline
                || before == Kind::Comma
                || Indent::measure(&self.source[start..]).columns > indent.columns)
    }

    fn text(&self, at: usize) -> &str {
        &self.source[self.tokens[at].span.range()]
    }

    fn wanted_closer(&self, opener: usize) -> char {
        match self.tokens[opener].kind {
            Kind::OpenParen => ')',
            Kind::OpenSquare => ']',
            _ => '}',
        }
    }

    fn unclosed(&self, opener: usize) -> Diagnostic {
        let message = msg!("this `{bracket}` is never closed", bracket = self.text(opener));
        let help =
            msg!("add `{bracket}` where its contents end", bracket = self.wanted_closer(opener));
        Diagnostic::new(Code::UnclosedBracket, self.tokens[opener].span, message, help)
    }

    fn check_closer(&self, at: usize, opener: Option<usize>) -> Option<Diagnostic> {
        let (Token { kind, span }, text) = (self.tokens[at], self.text(at));
        match opener {
            Some(opener) if self.tokens[opener].kind.closer() == Some(kind) => None,
            Some(opener) => {
                let message =
                    msg!("this `{bracket}` is closed with `{text}`", bracket = self.text(opener));
                let help = msg!("close it with `{bracket}`", bracket = self.wanted_closer(opener));
                Some(Diagnostic::new(
                    Code::UnclosedBracket,
                    self.tokens[opener].span,
                    message,
                    help,
                ))
            }
            None => {
                let message = msg!("this `{text}` closes nothing");
                let help = msg!("delete it, or add the opening bracket that it belongs to");
                Some(Diagnostic::new(Code::UnmatchedBracket, span, message, help))
            }
        }
    }
}
