//! Text to tokens. Logos finds each token; what is not regular (strings, f-strings, names in other
//! scripts) and what is wrong is read by hand from where it stops.

mod stray;
mod string;

use std::borrow::Cow;

use logos::Logos;
use subpy_message::msg;
use unicode_normalization::UnicodeNormalization;

use crate::line_index::text_start;
use crate::token::{Kind, Token};
use crate::{Code, Diagnostic, Diagnostics, FileId, Span, continues_name, excerpt, starts_name};

/// Line breaks are tokens, inside brackets too. Of a run of them, the first and the last are kept.
pub(crate) fn lex(source: &str, file: FileId, diagnostics: &mut Diagnostics) -> Vec<Token> {
    let mut lexer = Lexer {
        source,
        file,
        at: text_start(source),
        tokens: Vec::new(),
        diagnostics,
        line_is_reported: false,
        braces: Vec::new(),
        has_braced_blocks: false,
        fstring_depth: 0,
        field_ran_away: false,
    };
    lexer.check_encoding();
    while let Some(token) = lexer.next_raw() {
        if let Err(error) = lexer.accept(token) {
            lexer.report(error);
        }
    }
    lexer.tokens
}

/// A name as Python compares it.
pub(crate) fn normalised(name: &str) -> Cow<'_, str> {
    if name.is_ascii() { name.into() } else { name.nfkc().collect::<String>().into() }
}

struct Lexer<'a> {
    source: &'a str,
    file: FileId,
    at: usize,
    tokens: Vec<Token>,
    diagnostics: &'a mut Diagnostics,
    /// A second error on a line is nearly always the first one again.
    line_is_reported: bool,
    /// For each open `{`, whether it was meant to start a block.
    braces: Vec<bool>,
    has_braced_blocks: bool,
    fstring_depth: usize,
    /// An unclosed f-string field is searched past its line only once, to keep lexing linear.
    field_ran_away: bool,
}

impl<'a> Lexer<'a> {
    fn rest(&self) -> &'a str {
        &self.source[self.at..]
    }

    fn since(&self, start: usize) -> Span {
        self.file.span(start, self.at)
    }

    fn skip_while(&mut self, wanted: impl Fn(char) -> bool) {
        self.at += self.rest().find(|c| !wanted(c)).unwrap_or(self.rest().len());
    }

    fn push(&mut self, kind: Kind, start: usize) {
        self.tokens.push(Token { kind, span: self.since(start) });
    }

    fn report(&mut self, diagnostic: Diagnostic) {
        if !std::mem::replace(&mut self.line_is_reported, true) {
            self.diagnostics.push(diagnostic);
        }
    }

    /// What logos finds next, with one character as `Invalid` if that is nothing.
    fn next_raw(&mut self) -> Option<Token> {
        let mut lexer = Kind::lexer(self.rest());
        let found = lexer.next()?;
        let start = self.at + lexer.span().start;
        self.at = match found {
            Ok(_) => self.at + lexer.span().end,
            Err(()) => self.source.ceil_char_boundary(start + 1),
        };
        Some(Token { kind: found.unwrap_or(Kind::Invalid), span: self.since(start) })
    }

    /// Finishes a raw token and keeps it. An error is a string that does not end properly.
    fn accept(&mut self, Token { kind, span }: Token) -> Result<(), Diagnostic> {
        let start = span.start as usize;
        match kind {
            Kind::Str => return self.string(start),
            Kind::Int | Kind::Float | Kind::Complex => self.number(kind, start),
            Kind::Foreign | Kind::Bang => self.foreign_operator(start),
            Kind::Invalid if self.source[start..].starts_with(starts_name) => self.name(start),
            Kind::Invalid => self.stray_character(start),
            Kind::OpenCurly => self.open_brace(start),
            Kind::CloseCurly if self.braces.pop() == Some(true) => {}
            Kind::Continuation if self.rest().is_empty() => self.stray_backslash(start),
            Kind::Continuation => {}
            Kind::Newline => {
                self.line_is_reported = false;
                if let [.., Token { kind: Kind::Newline, .. }, Token { kind: Kind::Newline, .. }] =
                    self.tokens[..]
                {
                    self.tokens.pop();
                }
                self.push(kind, start);
            }
            _ if (kind == Kind::Name || kind.is_keyword())
                && self.rest().starts_with(continues_name) =>
            {
                self.name(start);
            }
            _ => self.push(kind, start),
        }
        Ok(())
    }

    /// A name that is not all ASCII.
    fn name(&mut self, start: usize) {
        self.skip_while(continues_name);
        let plain = normalised(&self.source[start..self.at]);
        match Kind::of(&plain).filter(|kind| kind.is_keyword()) {
            Some(keyword) => {
                self.report_full_width(start, &plain);
                self.push(keyword, start);
            }
            None => self.push(Kind::Name, start),
        }
    }

    fn number(&mut self, kind: Kind, start: usize) {
        let end = self.at;
        self.skip_while(|c| c.is_ascii_alphanumeric() || c == '_');
        let tail = &self.source[end..self.at];
        // Python lets a keyword touch a number, as in `1if x else 2`.
        if tail.is_empty() || Kind::of(tail).is_some_and(Kind::is_keyword) {
            self.at = end;
            return self.push(kind, start);
        }
        let (head, text) = (excerpt(&self.source[start..end]), &self.source[start..self.at]);
        let help = if text.bytes().all(|byte| byte.is_ascii_digit()) {
            msg!(
                "leave out the leading zero: `{number}`",
                number = excerpt(text.trim_start_matches('0'))
            )
        } else if head == "0" || tail.starts_with(|c: char| !c.is_ascii_alphabetic()) {
            msg!("numbers look like `12`, `1_000`, `0.5`, `1e-3`, `0xff` and `0b101`")
        } else {
            let tail = excerpt(tail);
            msg!("to multiply, write `{head} * {tail}`; a name cannot start with a digit")
        };
        let message = msg!("`{text}` is not a number", text = excerpt(text));
        self.report(Diagnostic::new(Code::InvalidNumber, self.since(start), message, help));
        self.push(Kind::Invalid, start);
    }

    /// Python refuses a null byte even in a comment or a string, and obeys a `coding:` comment.
    fn check_encoding(&mut self) {
        if let Some(at) = self.source.find('\0') {
            let message = msg!("this file holds a null character");
            let help = msg!("save the file as UTF-8, not UTF-16; in a string, write `\\0`");
            self.report(Diagnostic::new(
                Code::InvalidCharacter,
                self.file.span(at, at + 1),
                message,
                help,
            ));
        }
        let mut start = self.at;
        for line in self.rest().split_inclusive('\n').take(2) {
            if !line.trim().is_empty() && !line.trim_start().starts_with('#') {
                break;
            }
            if declared_encoding(line).is_some_and(|name| !self.reads_the_same_in(name)) {
                let span = self.file.span(start, start + line.trim_end().len());
                let (what, help) =
                    (msg!("an encoding other than UTF-8"), msg!("delete this comment"));
                let refusal = Diagnostic::unsupported(Code::UnsupportedEncoding, span, what, help);
                self.diagnostics.push(refusal);
            }
            start += line.len();
        }
    }

    fn reads_the_same_in(&self, encoding: &str) -> bool {
        let name = encoding.to_ascii_lowercase().replace(['-', '_'], "");
        name.starts_with("utf8") || (self.source.is_ascii() && !name.starts_with("utf"))
    }
}

fn declared_encoding(comment: &str) -> Option<&str> {
    let after = comment.split("coding").skip(1).find_map(|rest| rest.strip_prefix([':', '=']))?;
    let ends_name = |c: char| !c.is_ascii_alphanumeric() && !"-_.".contains(c);
    after.trim_start().split(ends_name).next().filter(|name| !name.is_empty())
}
