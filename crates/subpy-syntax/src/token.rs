//! The words and marks of Python.

use logos::Logos;

use crate::Span;
use crate::ast::Name;

#[derive(Logos, Debug, Clone, Copy, PartialEq, Eq)]
#[logos(skip r"[ \t\f]+")]
#[logos(skip(r"#[^\r\n]*", allow_greedy = true))]
#[logos(subpattern digits = "[0-9](_?[0-9])*")]
#[logos(subpattern exponent = "[eE][+-]?(?&digits)")]
#[rustfmt::skip]
pub(crate) enum Kind {
    #[token("False")] False,
    #[token("None")] None,
    #[token("True")] True,
    #[token("and")] And,
    #[token("as")] As,
    #[token("assert")] Assert,
    #[token("async")] Async,
    #[token("await")] Await,
    #[token("break")] Break,
    #[token("class")] Class,
    #[token("continue")] Continue,
    #[token("def")] Def,
    #[token("del")] Del,
    #[token("elif")] Elif,
    #[token("else")] Else,
    #[token("except")] Except,
    #[token("finally")] Finally,
    #[token("for")] For,
    #[token("from")] From,
    #[token("global")] Global,
    #[token("if")] If,
    #[token("import")] Import,
    #[token("in")] In,
    #[token("is")] Is,
    #[token("lambda")] Lambda,
    #[token("nonlocal")] Nonlocal,
    #[token("not")] Not,
    #[token("or")] Or,
    #[token("pass")] Pass,
    #[token("raise")] Raise,
    #[token("return")] Return,
    #[token("try")] Try,
    #[token("while")] While,
    #[token("with")] With,
    #[token("yield")] Yield,

    #[token("(")] OpenParen,
    #[token(")")] CloseParen,
    #[token("[")] OpenSquare,
    #[token("]")] CloseSquare,
    #[token("{")] OpenCurly,
    #[token("}")] CloseCurly,
    #[token(",")] Comma,
    #[token(":")] Colon,
    #[token(";")] Semicolon,
    #[token(".")] Dot,
    #[token("...")] Ellipsis,
    #[token("->")] Arrow,
    #[token("=")] Assign,
    #[token(":=")] Walrus,
    #[token("+")] Plus,
    #[token("-")] Minus,
    #[token("*")] Star,
    #[token("**")] DoubleStar,
    #[token("/")] Slash,
    #[token("//")] DoubleSlash,
    #[token("%")] Percent,
    #[token("@")] At,
    #[token("&")] Ampersand,
    #[token("|")] Pipe,
    #[token("^")] Caret,
    #[token("~")] Tilde,
    #[token("<<")] ShiftLeft,
    #[token(">>")] ShiftRight,
    #[token("==")] Equal,
    #[token("!=")] NotEqual,
    #[token("<")] Less,
    #[token("<=")] LessEqual,
    #[token(">")] Greater,
    #[token(">=")] GreaterEqual,
    #[token("!")] Bang,
    #[regex(r"(\+|-|\*|\*\*|/|//|%|@|&|\||\^|<<|>>)=")] AugAssign,

    /// The lexer extends it over letters of other scripts.
    #[regex("[A-Za-z_][A-Za-z0-9_]*")] Name,
    #[regex("[1-9](_?[0-9])*|0(_?0)*")]
    #[regex("0[xX](_?[0-9a-fA-F])+|0[oO](_?[0-7])+|0[bB](_?[01])+")] Int,
    #[regex(r"((?&digits)\.(?&digits)?|\.(?&digits))(?&exponent)?|(?&digits)(?&exponent)")] Float,
    #[regex(r"((?&digits)(\.(?&digits)?)?|\.(?&digits))(?&exponent)?[jJ]")] Complex,
    /// The pattern is the prefix and the first quote. The lexer reads the rest.
    #[regex(r#"([uUrRbBfFtT]|[rR][bBfFtT]|[bBfFtT][rR])?["']"#)] Str,
    #[regex(r"\r\n|\r|\n")] Newline,
    #[regex(r"\\(\r\n|\r|\n)")] Continuation,
    /// An operator of another language, which the lexer reports and replaces.
    #[regex(r"&&|\|\||===|!==|<>|=<|=>")] Foreign,

    FStringStart,
    FStringText,
    FStringRawText,
    FieldStart,
    FieldEnd,
    FStringEnd,
    /// The `in` that belongs to a `for`, which is not an operator.
    ForIn,
    /// Text that was reported as an error. It stands for a value.
    Invalid,
}

impl Kind {
    pub fn is_keyword(self) -> bool {
        self as u8 <= Kind::Yield as u8 || self == Kind::ForIn
    }

    /// The bracket that closes this one.
    pub fn closer(self) -> Option<Kind> {
        match self {
            Kind::OpenParen => Some(Kind::CloseParen),
            Kind::OpenSquare => Some(Kind::CloseSquare),
            Kind::OpenCurly => Some(Kind::CloseCurly),
            Kind::FieldStart => Some(Kind::FieldEnd),
            _ => None,
        }
    }

    pub fn is_closer(self) -> bool {
        matches!(self, Kind::CloseParen | Kind::CloseSquare | Kind::CloseCurly | Kind::FieldEnd)
    }

    pub fn starts_value(self) -> bool {
        use Kind::*;
        self.is_value() || matches!(self, FStringStart | OpenParen | OpenSquare | OpenCurly | Tilde)
    }

    pub fn ends_value(self) -> bool {
        self.is_value() || self.is_closer() || self == Kind::FStringEnd
    }

    fn is_value(self) -> bool {
        use Kind::*;
        matches!(self, Name | Int | Float | Complex | Str | True | False | None | Invalid)
    }

    pub fn is_comparison(self) -> bool {
        use Kind::*;
        matches!(self, Equal | NotEqual | Less | LessEqual | Greater | GreaterEqual)
    }

    pub fn starts_block(self) -> bool {
        use Kind::*;
        matches!(self, If | Elif | Else | While | For | Def | Class | Try | Except | Finally)
    }

    /// Whether this is a keyword that is never part of an expression.
    pub fn starts_only_statements(self) -> bool {
        use Kind::*;
        matches!(self, Assert | Break | Class | Continue | Def | Del | Elif | Except | Finally)
            || matches!(
                self,
                Global | Import | Nonlocal | Pass | Raise | Return | Try | While | With
            )
    }

    /// The one token that `text` is, if it is one.
    pub fn of(text: &str) -> Option<Kind> {
        let mut lexer = Kind::lexer(text);
        lexer.next()?.ok().filter(|_| lexer.span() == (0..text.len()))
    }
}

#[derive(Debug, Clone, Copy)]
pub(crate) struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// The tokens of one logical line, which has at least one, or of a part of it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Words<'a> {
    pub source: &'a str,
    pub kinds: &'a [Kind],
    pub spans: &'a [Span],
}

impl<'a> Words<'a> {
    pub fn kind(&self, at: usize) -> Option<Kind> {
        self.kinds.get(at).copied()
    }

    pub fn slice(&self, start: usize, end: usize) -> Words<'a> {
        Words { kinds: &self.kinds[start..end], spans: &self.spans[start..end], ..*self }
    }

    pub fn len(&self) -> usize {
        self.kinds.len()
    }

    /// Past the last token, this is the empty span at the end of the line.
    pub fn span(&self, at: usize) -> Span {
        self.spans
            .get(at)
            .copied()
            .unwrap_or_else(|| self.spans.last().copied().unwrap_or_default().after())
    }

    /// The span of the tokens from `start` up to, but not including, `end`.
    pub fn between(&self, start: usize, end: usize) -> Span {
        let first = self.span(start);
        if end > start { first.to(self.span(end - 1)) } else { Span { end: first.start, ..first } }
    }

    pub fn text(&self, at: usize) -> &'a str {
        &self.source[self.span(at).range()]
    }

    pub fn name(&self, at: usize) -> Name {
        Name { text: crate::lexer::normalised(self.text(at)).into(), span: self.span(at) }
    }

    /// The position and kind of each token that is inside no brackets.
    pub fn outermost(&self) -> impl Iterator<Item = (usize, Kind)> + 'a {
        let mut depth = 0_usize;
        self.kinds.iter().copied().enumerate().filter(move |&(_, kind)| {
            depth = depth.saturating_sub(usize::from(kind.is_closer()));
            let outside = depth == 0;
            depth += usize::from(kind.closer().is_some());
            outside
        })
    }
}
