//! Where strings end, and the tokens inside f-strings (PEP 701).

use subpy_message::msg;

use super::Lexer;
use crate::token::Kind;
use crate::{Code, Diagnostic, Span, limits};

#[derive(Clone, Copy)]
struct Opening<'a> {
    /// From the prefix to the last opening quote.
    span: Span,
    quotes: &'a str,
    raw: bool,
    has_fields: bool,
}

impl Opening<'_> {
    fn is_one_line(self) -> bool {
        self.quotes.len() == 1
    }
}

fn unclosed_field(brace: Span) -> Diagnostic {
    let message = msg!("this `{{` in an f-string is never closed");
    let help = msg!("add `}}` after the value, or write `{{{{` to show a brace");
    Diagnostic::new(Code::InvalidFString, brace, message, help)
}

impl Lexer<'_> {
    /// Reads a string whose prefix and first quote have been passed.
    pub(super) fn string(&mut self, start: usize) -> Result<(), Diagnostic> {
        let quote_at = self.at - 1;
        if ["\"\"\"", "'''"].iter().any(|quotes| self.source[quote_at..].starts_with(quotes)) {
            self.at += 2;
        }
        let prefix = &self.source[start..quote_at];
        let opening = Opening {
            span: self.since(start),
            quotes: &self.source[quote_at..self.at],
            raw: prefix.contains(['r', 'R']),
            has_fields: prefix.contains(['f', 'F', 't', 'T']),
        };
        let kept = self.tokens.len();
        let result = if opening.has_fields { self.fstring(opening) } else { self.plain(opening) };
        if result.is_err() && self.fstring_depth == 0 {
            self.tokens.truncate(kept);
            self.skip_broken(opening);
            self.push(Kind::Invalid, start);
        }
        result
    }

    /// Goes on from where the string most likely ends.
    fn skip_broken(&mut self, opening: Opening<'_>) {
        let reached = std::mem::replace(&mut self.at, opening.span.end as usize);
        if opening.is_one_line() {
            self.skip_while(|c| !matches!(c, '\r' | '\n'));
            if !opening.has_fields {
                self.at = reached;
            }
        } else {
            let end = self.rest().find(opening.quotes);
            self.at += end.map_or(self.rest().len(), |end| end + opening.quotes.len());
        }
        self.field_ran_away |= reached > self.at;
    }

    fn plain(&mut self, opening: Opening<'_>) -> Result<(), Diagnostic> {
        self.skip_text(opening)?;
        self.at += opening.quotes.len();
        self.push(Kind::Str, opening.span.start as usize);
        Ok(())
    }

    /// Stops before the closing quotes or, in an f-string, a brace.
    fn skip_text(&mut self, opening: Opening<'_>) -> Result<(), Diagnostic> {
        loop {
            self.skip_while(|c| !matches!(c, '"' | '\'' | '\\' | '{' | '}' | '\r' | '\n'));
            match self.rest().as_bytes() {
                _ if self.rest().starts_with(opening.quotes) => return Ok(()),
                [b'{' | b'}', ..] if opening.has_fields => return Ok(()),
                [] => return Err(self.unclosed(opening)),
                [b'\r' | b'\n', ..] if opening.is_one_line() => return Err(self.unclosed(opening)),
                [b'\\', b'N', b'{', ..] if opening.has_fields && !opening.raw => {
                    self.at += 3;
                    self.skip_while(|c| c.is_ascii_alphanumeric() || matches!(c, ' ' | '-'));
                    self.at += usize::from(self.rest().starts_with('}'));
                }
                [b'\\', b'\r', b'\n', ..] => self.at += 3,
                [b'\\', b'\\' | b'"' | b'\'' | b'\r' | b'\n', ..] => self.at += 2,
                _ => self.at += 1,
            }
        }
    }

    fn unclosed(&self, opening: Opening<'_>) -> Diagnostic {
        let Opening { span, quotes, .. } = opening;
        let text = &self.source[span.end as usize..self.at];
        let follows_word = self.source[..span.start as usize].ends_with(char::is_alphanumeric);
        let help = if !opening.is_one_line() {
            msg!("add `{quotes}` where the text ends")
        } else if text.contains(['”', '“', '’', '＂']) {
            msg!("end it with a straight `{quotes}`, not a curly one")
        } else if text.ends_with(quotes) {
            msg!("a backslash hides the quote after it: write `\\\\` for a backslash")
        } else if follows_word {
            msg!("a quote may be missing before this one; inside text, write `\\{quotes}`")
        } else {
            msg!("add `{quotes}` where the text ends, on the same line")
        };
        let span = span.to(self.since(self.at));
        Diagnostic::new(Code::UnclosedString, span, msg!("this string is never closed"), help)
    }

    fn fstring(&mut self, opening: Opening<'_>) -> Result<(), Diagnostic> {
        if self.fstring_depth == limits::FSTRING_DEPTH {
            return Err(Diagnostic::too_deep(
                opening.span,
                msg!("f-strings"),
                limits::FSTRING_DEPTH,
            ));
        }
        self.push(Kind::FStringStart, opening.span.start as usize);
        self.fstring_depth += 1;
        let result = self.parts(opening, 0);
        self.fstring_depth -= 1;
        result?;
        if self.rest().starts_with('}') {
            let message = msg!("this `}}` in an f-string closes nothing");
            let help = msg!("write `}}}}` to show a brace");
            let span = self.file.span(self.at, self.at + 1);
            return Err(Diagnostic::new(Code::InvalidFString, span, message, help));
        }
        self.take(Kind::FStringEnd, opening.quotes.len());
        Ok(())
    }

    /// Text and fields, up to the closing quotes or a `}`. Inside `fields` fields, this is a spec.
    fn parts(&mut self, opening: Opening<'_>, fields: usize) -> Result<(), Diagnostic> {
        loop {
            let start = self.at;
            self.skip_text(opening)?;
            let doubled =
                fields == 0 && ["{{", "}}"].iter().any(|two| self.rest().starts_with(two));
            self.at += usize::from(doubled);
            if self.at > start {
                self.push(
                    if opening.raw { Kind::FStringRawText } else { Kind::FStringText },
                    start,
                );
            }
            if doubled {
                self.at += 1;
            } else if self.rest().starts_with('{') {
                self.field(opening, fields + 1)?;
            } else {
                return Ok(());
            }
        }
    }

    fn field(&mut self, opening: Opening<'_>, fields: usize) -> Result<(), Diagnostic> {
        let start = self.at;
        self.take(Kind::FieldStart, 1);
        if fields > limits::FIELD_DEPTH {
            return Err(Diagnostic::too_deep(
                self.since(start),
                msg!("fields"),
                limits::FIELD_DEPTH,
            ));
        }
        let reported = self.diagnostics.len();
        let result = self.field_contents(opening, fields);
        match result {
            Ok(()) if self.rest().starts_with('}') => self.take(Kind::FieldEnd, 1),
            Err(error) if error.code != Code::UnclosedString => return Err(error),
            _ => {
                // What was read as code was most likely text.
                self.diagnostics.truncate(reported);
                self.line_is_reported = false;
                return Err(unclosed_field(self.file.span(start, start + 1)));
            }
        }
        Ok(())
    }

    /// Stops before the `}` of the field, if it has one.
    fn field_contents(&mut self, opening: Opening<'_>, fields: usize) -> Result<(), Diagnostic> {
        let mut brackets = 0_usize;
        while let Some(token) = self.next_raw() {
            let start = token.span.start as usize;
            match token.kind {
                Kind::Newline if self.field_ran_away => break,
                Kind::Newline => {}
                Kind::CloseCurly if brackets == 0 => {
                    self.at = start;
                    break;
                }
                Kind::Colon | Kind::Walrus if brackets == 0 => {
                    self.at = start;
                    self.take(Kind::Colon, 1);
                    return self.parts(opening, fields);
                }
                Kind::Bang if brackets == 0 => self.push(Kind::Bang, start),
                kind => {
                    brackets += usize::from(kind.closer().is_some());
                    brackets = brackets.saturating_sub(usize::from(kind.is_closer()));
                    self.accept(token)?;
                }
            }
        }
        Ok(())
    }

    fn take(&mut self, kind: Kind, bytes: usize) {
        self.at += bytes;
        self.push(kind, self.at - bytes);
    }
}
