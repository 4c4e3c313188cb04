//! The values of numbers and of the text in strings.

use subpy_message::{Message, msg};

use super::Builder;
use crate::ast::{Expr, ExprKind};
use crate::token::Kind;
use crate::{Code, Span};

fn integer(text: &str) -> Option<u64> {
    let digits = text.replace('_', "");
    match digits.as_bytes().get(1).map(u8::to_ascii_lowercase) {
        Some(b'x') => u64::from_str_radix(&digits[2..], 16),
        Some(b'o') => u64::from_str_radix(&digits[2..], 8),
        Some(b'b') => u64::from_str_radix(&digits[2..], 2),
        _ => digits.parse(),
    }
    .ok()
}

impl Builder<'_> {
    /// An integer that is too big becomes `i64::MIN`, which is refused later unless a minus sign
    /// makes it that very number.
    pub(super) fn number(&mut self, kind: Kind, text: &str, span: Span) -> ExprKind {
        match kind {
            Kind::Int => {
                ExprKind::Int(integer(text).and_then(|n| n.try_into().ok()).unwrap_or(i64::MIN))
            }
            Kind::Float => ExprKind::Float(text.replace('_', "").parse().unwrap_or(f64::NAN)),
            _ => {
                let help = msg!("keep the two parts in a tuple, `(x, y)`");
                self.refuse(Code::UnsupportedComplex, span, msg!("a complex number"), help)
            }
        }
    }

    pub(super) fn is_smallest_integer(&self, negated: &Expr) -> bool {
        matches!(negated.kind, ExprKind::Int(i64::MIN))
            && integer(&self.words.source[negated.span.range()]) == Some(i64::MIN.unsigned_abs())
    }

    /// Appends the text at `span` to `value`, with every line ending as `\n`.
    pub(super) fn decode(&mut self, span: Span, raw: bool, value: &mut String) {
        let mut rest = &self.words.source[span.range()];
        while let Some(at) = rest.find(|c| c == '\r' || (c == '\\' && !raw)) {
            value.push_str(&rest[..at]);
            rest = &rest[at..];
            let length = if rest.starts_with('\r') {
                value.push('\n');
                if rest.starts_with("\r\n") { 2 } else { 1 }
            } else {
                self.escape(rest, span.end as usize - rest.len(), value)
            };
            rest = &rest[length..];
        }
        value.push_str(rest);
    }

    /// Decodes the escape that `text` starts with, at offset `start`, and returns its length.
    fn escape(&mut self, text: &str, start: usize, value: &mut String) -> usize {
        let file = self.words.span(0).file;
        let span = |length| file.span(start, start + length);
        let simple = match text.as_bytes()[1..] {
            [b'\r', b'\n', ..] => return 3,
            [b'\r' | b'\n', ..] => return 2,
            [same @ (b'\\' | b'\'' | b'"'), ..] => char::from(same),
            [b'a', ..] => '\x07',
            [b'b', ..] => '\x08',
            [b'f', ..] => '\x0c',
            [b'n', ..] => '\n',
            [b'r', ..] => '\r',
            [b't', ..] => '\t',
            [b'v', ..] => '\x0b',
            [b'0'..=b'7', ..] => {
                let digits = leading_digits(&text[1..], 8, 3);
                value.extend(u32::from_str_radix(digits, 8).ok().and_then(char::from_u32));
                return 1 + digits.len();
            }
            [b'x', ..] => return self.code_point(text, start, 2, value),
            [b'u', ..] => return self.code_point(text, start, 4, value),
            [b'U', ..] => return self.code_point(text, start, 8, value),
            [b'N', b'{', ..] => {
                let help = msg!("type the character itself, or its number: `\\u00b0`");
                self.refuse(
                    Code::UnsupportedEscape,
                    span(2),
                    msg!("the escape `\\N{{...}}`"),
                    help,
                );
                return 2;
            }
            [b'N', ..] => return self.invalid_escape(span(2), msg!("a name in braces")),
            _ => {
                let span = span(text.ceil_char_boundary(2));
                let message = msg!(
                    "`{text}` is not an escape, so the backslash stays",
                    text = self.text(span)
                );
                self.error(
                    Code::UnknownEscape,
                    span,
                    message,
                    msg!("write `\\\\` for a backslash"),
                );
                value.push('\\');
                return 1;
            }
        };
        value.push(simple);
        2
    }

    fn code_point(&mut self, text: &str, start: usize, wanted: usize, value: &mut String) -> usize {
        let digits = leading_digits(&text[2..], 16, wanted);
        let span = self.words.span(0).file.span(start, start + 2 + digits.len());
        match u32::from_str_radix(digits, 16).ok().filter(|_| digits.len() == wanted) {
            None => return self.invalid_escape(span, msg!("{wanted} hexadecimal digits")),
            Some(0x11_0000..) => return self.invalid_escape(span, msg!("a number up to 0010ffff")),
            Some(0xd800..=0xdfff) => {
                let help = msg!("type the character itself, or its whole number: `\\U0001f600`");
                self.refuse(Code::UnsupportedEscape, span, msg!("a surrogate in a string"), help);
            }
            Some(number) => value.extend(char::from_u32(number)),
        }
        span.range().len()
    }

    fn invalid_escape(&mut self, span: Span, needed: Message) -> usize {
        let message =
            msg!("`{escape}` must be followed by {needed}", escape = &self.text(span)[..2]);
        self.error(Code::InvalidEscape, span, message, msg!("write `\\\\` for a backslash"));
        span.range().len()
    }
}

fn leading_digits(text: &str, radix: u32, most: usize) -> &str {
    &text[..text.chars().take(most).take_while(|c| c.is_digit(radix)).count()]
}
