//! Indentation to block depth.

use subpy_message::{Message, msg};

use crate::token::{Kind, Token};
use crate::{Code, Diagnostic, Span};

/// The width of a line's indentation. Python measures it twice, with tabs of eight columns and of
/// one, and refuses a file whose blocks depend on which is meant.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Indent {
    pub columns: usize,
    characters: usize,
}

impl Indent {
    pub fn measure(line: &str) -> Indent {
        let mut indent = Indent::default();
        for character in line.chars() {
            let (columns, characters) = match character {
                ' ' | '\u{a0}' => (1, 1),
                '\t' => (8 - indent.columns % 8, 1),
                '\u{3000}' => (2, 2),
                '\x0c' => {
                    indent = Indent::default();
                    continue;
                }
                _ => break,
            };
            indent.columns += columns;
            indent.characters += characters;
        }
        indent
    }
}

#[derive(Clone, Copy, Default)]
struct Level {
    indent: Indent,
    /// Another indentation that was reported, and is taken for this level from then on.
    excused: Option<Indent>,
}

/// The blocks that are open.
pub(super) struct Levels {
    open: Vec<Level>,
    /// The indentation of the line before, if that ended with a colon.
    header: Option<Indent>,
}

impl Default for Levels {
    fn default() -> Levels {
        Levels { open: vec![Level::default()], header: None }
    }
}

impl Levels {
    /// The depth of a line that starts at offset `start`, and what is wrong with its indentation.
    pub fn place(
        &mut self,
        indent: Indent,
        tokens: &[Token],
        start: usize,
    ) -> (usize, Option<Diagnostic>) {
        let ends_with_colon = tokens.last().is_some_and(|last| last.kind == Kind::Colon);
        let header = std::mem::replace(&mut self.header, ends_with_colon.then_some(indent));
        let span = Span { start: start as u32, end: tokens[0].span.start, ..tokens[0].span };
        let innermost = self.open[self.open.len() - 1].indent;
        let is_deeper = |outer: Indent| indent.columns > outer.columns;
        let fits = |level: &Level| level.indent == indent || level.excused == Some(indent);

        let known = self.open.iter().rposition(fits).filter(|_| !header.is_some_and(is_deeper));
        let error = if let Some(depth) = known {
            self.open.truncate(depth + 1);
            None
        } else if is_deeper(header.unwrap_or(innermost)) {
            let is_ambiguous = indent.characters <= header.unwrap_or(innermost).characters;
            if is_ambiguous && header.is_none() {
                self.excuse(indent, self.open.len() - 1);
            } else {
                self.open.push(Level { indent, excused: None });
            }
            is_ambiguous.then(|| mixed(span))
        } else {
            Some(self.misfit(indent, tokens[0].kind, span))
        };
        (self.open.len() - 1, error)
    }

    /// Puts a line that matches no open block into the one that was most likely meant.
    fn misfit(&mut self, indent: Indent, first: Kind, span: Span) -> Diagnostic {
        let inner = self.open.iter().position(|level| level.indent.columns >= indent.columns);
        let inner = inner.unwrap_or(self.open.len() - 1);
        let outer = inner.saturating_sub(1);
        let (wide, narrow) = (self.open[inner].indent, self.open[outer].indent);
        let ends_a_block = matches!(first, Kind::Else | Kind::Elif | Kind::Def);
        let same_width = wide.columns == indent.columns;
        self.excuse(indent, if ends_a_block && !same_width { outer } else { inner });
        if [indent, wide, narrow].iter().any(|indent| indent.columns != indent.characters) {
            return mixed(span);
        }
        let message =
            msg!("no block above is indented by {spaces} like this line", spaces = spaces(indent));
        let help = msg!(
            "indent it by {inner} to stay in the block, or by {outer} to end the block",
            inner = spaces(wide),
            outer = spaces(narrow)
        );
        Diagnostic::new(Code::UnevenIndent, span, message, help)
    }

    fn excuse(&mut self, indent: Indent, depth: usize) {
        self.open.truncate(depth + 1);
        self.open[depth].excused = Some(indent);
    }
}

fn spaces(Indent { columns, .. }: Indent) -> Message {
    msg!(columns => "{columns} space", "{columns} spaces")
}

fn mixed(span: Span) -> Diagnostic {
    let message = msg!("this line and those above mix tabs and spaces, so its block is unclear");
    let help = msg!("indent every line with spaces only, four for each block");
    Diagnostic::new(Code::MixedIndent, span, message, help)
}
