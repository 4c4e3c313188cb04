//! Characters that Python does not use. Where it is plain what was meant, that token is kept, so
//! that the rest of the line is still understood.

use subpy_message::{Message, msg};

use super::{Lexer, normalised};
use crate::token::Kind;
use crate::{Code, Diagnostic, excerpt};

const CURLY_QUOTES: &str = "“”‘’„‚«»「」『』＂＇´`";

impl Lexer<'_> {
    pub(super) fn foreign_operator(&mut self, start: usize) {
        let text = &self.source[start..self.at];
        let (kind, ours) = match text {
            "&&" => (Kind::And, "and"),
            "||" => (Kind::Or, "or"),
            "!" => (Kind::Not, "not"),
            "===" => (Kind::Equal, "=="),
            "=<" => (Kind::LessEqual, "<="),
            "=>" => (Kind::GreaterEqual, ">="),
            _ => (Kind::NotEqual, "!="),
        };
        let help = match text {
            "=>" => msg!("to compare, write `>=`; a short function is `lambda x: x + 1`"),
            "!" => msg!("write `not x` for the opposite of `x`, and `a != b` for \"differs\""),
            _ => msg!("write `{ours}`"),
        };
        let message = msg!("Python has no `{text}` operator");
        self.report(Diagnostic::new(Code::ForeignSyntax, self.since(start), message, help));
        self.push(kind, start);
    }

    /// A `{` that ends the first line of a block is read as a colon, and its `}` is dropped.
    pub(super) fn open_brace(&mut self, start: usize) {
        let line = || self.tokens.iter().rev().take_while(|token| token.kind != Kind::Newline);
        let is_block = self.rest().trim_start_matches([' ', '\t']).starts_with(['\r', '\n'])
            && self.fstring_depth == 0
            && line().last().is_some_and(|first| {
                first.kind.starts_block() || &self.source[first.span.range()] == "function"
            })
            // After `else`, a dict could start. It is a block only in a file that has others.
            && line().next().is_some_and(|last| {
                last.kind.ends_value() || (last.kind == Kind::Else && self.has_braced_blocks)
            });
        self.has_braced_blocks |= is_block;
        self.braces.push(is_block);
        if is_block {
            self.report(Diagnostic::braces(self.since(start)));
        }
        self.push(if is_block { Kind::Colon } else { Kind::OpenCurly }, start);
    }

    pub(super) fn stray_character(&mut self, start: usize) {
        let text = &self.source[start..self.at];
        let Some(character) = text.chars().next() else { return };
        match character {
            '\\' => self.stray_backslash(start),
            _ if CURLY_QUOTES.contains(character) => self.curly_string(start),
            '\u{3000}' => {
                self.skip_while(|c| c == character);
                let message =
                    msg!("this is a full-width space, which Python does not take for a space");
                let help =
                    msg!("switch the keyboard to half-width (半角) and type the spaces again");
                self.report_at(Code::FullWidthCharacter, start, message, help);
            }
            '、' => self.full_width(start, ","),
            '。' => self.full_width(start, "."),
            '！'..='～' => {
                if character.is_numeric() {
                    self.skip_while(|c| c.is_numeric() || matches!(c, '．' | '.'));
                } else if !"（）［］｛｝，：".contains(character) {
                    self.skip_while(|c| c == '＝');
                }
                self.full_width(start, &normalised(&self.source[start..self.at]));
            }
            _ => self.invalid_character(start, character),
        }
    }

    pub(super) fn stray_backslash(&mut self, start: usize) {
        let message =
            msg!("a `\\` outside a string must end its line, and another line must follow");
        let help = msg!("delete what follows it, spaces too; to divide, write `/`");
        self.report_at(Code::InvalidCharacter, start, message, help);
        let after = self.rest().trim_start_matches([' ', '\t']);
        match after.strip_prefix("\r\n").or(after.strip_prefix('\n')) {
            Some(next_line) => self.at = self.source.len() - next_line.len(),
            None => self.push(Kind::Invalid, start),
        }
    }

    pub(super) fn report_full_width(&mut self, start: usize, plain: &str) {
        let text = excerpt(&self.source[start..self.at]);
        let message = msg!("`{text}` is full-width, and code needs half-width characters");
        let help = msg!(
            "switch the keyboard to half-width (半角) and type `{plain}`",
            plain = excerpt(plain)
        );
        self.report_at(Code::FullWidthCharacter, start, message, help);
    }

    fn full_width(&mut self, start: usize, plain: &str) {
        self.report_full_width(start, plain);
        if plain == "#" {
            return self.skip_while(|c| !matches!(c, '\r' | '\n'));
        }
        let is_mark = |kind: &Kind| !matches!(kind, Kind::Int | Kind::Float | Kind::Foreign);
        self.push(Kind::of(plain).filter(is_mark).unwrap_or(Kind::Invalid), start);
    }

    fn curly_string(&mut self, start: usize) {
        let (quote, text_start) = (&self.source[start..self.at], self.at);
        let is_quote = |c| CURLY_QUOTES.contains(c) || matches!(c, '"' | '\'');
        self.skip_while(|c| !is_quote(c) && !matches!(c, '\r' | '\n'));
        let help = msg!(
            "type straight quotes: `\"{text}\"`",
            text = excerpt(&self.source[text_start..self.at])
        );
        self.at += self.rest().chars().next().filter(|&c| is_quote(c)).map_or(0, char::len_utf8);
        let message = msg!("a string cannot start with {quote}");
        self.report_at(Code::CurlyQuote, start, message, help);
        self.push(Kind::Invalid, start);
    }

    fn invalid_character(&mut self, start: usize, character: char) {
        let code_point = format!("U+{:04X}", u32::from(character));
        let is_invisible = character.is_whitespace()
            || character.is_control()
            || matches!(character, '\u{ad}' | '\u{200b}'..='\u{206f}' | '\u{feff}')
                && !('\u{2010}'..='\u{2027}').contains(&character);
        if is_invisible {
            let message = msg!("there is an invisible character here ({code_point})");
            let help = msg!("delete it, or type a plain space; it often comes with pasted text");
            return self.report_at(Code::InvalidCharacter, start, message, help);
        }
        let help = match character {
            '?' => msg!("to choose between two values, write `a if condition else b`"),
            '$' => msg!("write the name without it"),
            '×' | '·' | '⋅' => msg!("to multiply, write `*`"),
            '÷' => msg!("to divide, write `/`"),
            '−' | '–' | '—' | '‐' => msg!("for minus, write `-`"),
            '≤' | '≦' => msg!("write `<=`"),
            '≥' | '≧' => msg!("write `>=`"),
            '≠' => msg!("write `!=`"),
            '²' => msg!("write `** 2`"),
            '√' => msg!("write `math.sqrt(x)`, after `import math`"),
            '°' => msg!("write the number alone"),
            _ => msg!("delete it, or put the text in quotes or after a `#`"),
        };
        let message = msg!("`{character}` ({code_point}) has no meaning in Python code");
        self.report_at(Code::InvalidCharacter, start, message, help);
        self.push(Kind::Invalid, start);
    }

    fn report_at(&mut self, code: Code, start: usize, message: Message, help: Message) {
        self.report(Diagnostic::new(code, self.since(start), message, help));
    }
}
