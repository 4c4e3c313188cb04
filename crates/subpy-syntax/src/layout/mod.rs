//! Tokens to logical lines, each with the depth of its block.

mod brackets;
mod indentation;

use std::ops::Range;

use subpy_message::msg;

use crate::line_index::text_start;
use crate::token::{Kind, Token, Words};
use crate::{Diagnostic, Diagnostics, Span, limits};
use brackets::Brackets;
use indentation::{Indent, Levels};

#[derive(Default)]
pub(crate) struct Layout {
    kinds: Vec<Kind>,
    spans: Vec<Span>,
    pub lines: Vec<Line>,
}

pub(crate) struct Line {
    tokens: Range<usize>,
    /// How many blocks are around it: at most one more than for the line before.
    pub depth: usize,
    /// It has an error already, so whatever else seems wrong with it is most likely the same.
    pub damaged: bool,
    /// Its brackets are nested too deeply to be parsed.
    pub too_deep: bool,
}

impl Layout {
    pub fn words<'a>(&'a self, source: &'a str, line: &Line) -> Words<'a> {
        let (kinds, spans) = (&self.kinds[line.tokens.clone()], &self.spans[line.tokens.clone()]);
        Words { source, kinds, spans }
    }

    /// Copies the tokens of a logical line, and tells the `in` of a `for` from the operator.
    /// Returns the first bracket that is nested too deeply.
    fn copy(&mut self, tokens: &[Token]) -> Option<Span> {
        let (mut depth, mut too_deep) = (0_usize, None);
        let mut open_loops = Vec::new();
        for &Token { mut kind, span } in tokens {
            match kind {
                Kind::Newline => continue,
                Kind::For => open_loops.push(depth),
                Kind::In if open_loops.pop_if(|at| *at == depth).is_some() => kind = Kind::ForIn,
                _ if kind.is_closer() => depth = depth.saturating_sub(1),
                _ if kind.closer().is_some() => {
                    depth += 1;
                    too_deep = too_deep.or((depth > limits::EXPRESSION_DEPTH).then_some(span));
                }
                _ => {}
            }
            self.kinds.push(kind);
            self.spans.push(span);
        }
        too_deep
    }
}

/// `diagnostics` holds those of the lexer.
pub(crate) fn lay_out(source: &str, tokens: &[Token], diagnostics: &mut Diagnostics) -> Layout {
    let mut reported: Vec<u32> = diagnostics.iter().map(|error| error.span.start).collect();
    reported.sort_unstable();
    let brackets = Brackets::pair(source, tokens);
    let mut layout = Layout::default();
    let mut levels = Levels::default();
    let mut at = 0;
    while at < tokens.len() {
        if tokens[at].kind == Kind::Newline {
            at += 1;
            continue;
        }
        let start = line_start(source, tokens, at);
        let indent = Indent::measure(&source[start..]);
        let (end, bracket_error) = brackets.end_of_line(at, indent);
        let words = &tokens[at..end];
        at = end;

        let first = layout.kinds.len();
        let too_deep = layout.copy(words);
        let limit = tokens.get(end).map_or(u32::MAX, |newline| newline.span.start);
        let next_reported = reported.get(reported.partition_point(|&at| (at as usize) < start));
        let lexer_error = next_reported.is_some_and(|&at| at <= limit);
        let (depth, indent_error) = levels.place(indent, words, start);
        let error = too_deep
            .map(|span| Diagnostic::too_deep(span, msg!("brackets"), limits::EXPRESSION_DEPTH))
            .or(bracket_error)
            .or(indent_error);
        let damaged = lexer_error || error.is_some();
        diagnostics.extend(error.filter(|_| !lexer_error));
        if depth <= limits::BLOCK_DEPTH {
            let tokens = first..layout.kinds.len();
            layout.lines.push(Line { tokens, depth, damaged, too_deep: too_deep.is_some() });
        } else if let Some(header) = layout.lines.last_mut().filter(|header| !header.damaged) {
            header.damaged = true;
            diagnostics.push(Diagnostic::too_deep(
                words[0].span,
                msg!("blocks"),
                limits::BLOCK_DEPTH,
            ));
        }
    }
    layout
}

/// Where the physical line starts whose first token is at `at`.
fn line_start(source: &str, tokens: &[Token], at: usize) -> usize {
    at.checked_sub(1).map_or(text_start(source), |newline| tokens[newline].span.end as usize)
}

#[cfg(test)]
mod tests {
    #[test]
    fn tokens_and_depths() {
        let source = "def f(速さ):  # note\n\tfor x in (1.5e3,\n  0xff):\n\n\
            \t\tx **= \\\n r'\\'' in f\"{{{x!r:>{w}}\"\nf(...)";
        let mut diagnostics = crate::Diagnostics::default();
        let tokens = crate::lexer::lex(source, crate::FileId::MAIN, &mut diagnostics);
        let layout = super::lay_out(source, &tokens, &mut diagnostics);
        assert_eq!(*diagnostics, []);
        let mut shown = format!("{source}\n");
        for line in &layout.lines {
            shown += &format!("\ndepth {}\n", line.depth);
            let words = layout.words(source, line);
            for (at, kind) in words.kinds.iter().enumerate() {
                shown += &format!("  {kind:?} {}\n", words.text(at));
            }
        }
        insta::assert_snapshot!(shown);
    }
}
