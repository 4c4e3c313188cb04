//! The grammar of one logical line, in chumsky.
//!
//! It accepts more than Sub-Python, and in brackets more than Python, so that what is wrong can be
//! reported by name while the tree is built. No two alternatives share more than two tokens, which
//! keeps parsing linear.

mod annotation;
mod brackets;
mod call;
mod expression;
mod header;
mod literal;
mod operators;
mod params;
mod pattern;
mod private;
mod statement;
mod strings;
mod target;
mod trim;

use std::collections::BTreeMap;

use chumsky::input::{Checkpoint, Cursor, MapExtra};
use chumsky::inspector::Inspector;
use chumsky::label::LabelError;
use chumsky::prelude::*;
use chumsky::util::MaybeRef;
use subpy_message::{Message, msg};

use crate::ast::{Annotation, Expr, ExprKind, Name};
use crate::token::{Kind, Words};
use crate::{Code, Diagnostic, Diagnostics, Span, limits};
pub(crate) use header::Header;
pub(crate) use private::Owner;
pub(crate) use statement::ParsedLine;

type Input<'a> = &'a [Kind];
type Extra<'a> = extra::Full<Stuck, Builder<'a>, ()>;
/// Boxing each rule keeps the types small and the build quick.
type Rule<'a, O> = Boxed<'a, 'a, Input<'a>, O, Extra<'a>>;

/// The position of the token at which a line stops making sense.
#[derive(Clone, Copy)]
pub(crate) struct Stuck(pub usize);

impl<'a> chumsky::error::Error<'a, Input<'a>> for Stuck {}

impl<'a, L> LabelError<'a, Input<'a>, L> for Stuck {
    fn expected_found<E: IntoIterator<Item = L>>(
        _: E,
        _: Option<MaybeRef<'a, Kind>>,
        span: SimpleSpan,
    ) -> Stuck {
        Stuck(span.start)
    }
}

pub(crate) struct LineParser<'a> {
    grammar: Rule<'a, ParsedLine>,
    builder: Builder<'a>,
}

impl<'a> LineParser<'a> {
    pub fn new(source: &str) -> LineParser<'a> {
        let builder = Builder { heights: vec![0; source.len() + 1], ..Builder::default() };
        LineParser { grammar: statement::line(), builder }
    }

    /// The class that the next line is in. Parsing the header of a class sets it.
    pub fn owner(&mut self) -> &mut Owner {
        &mut self.builder.owner
    }

    /// Parses a line and adds its diagnostics. If it makes no sense, says why.
    pub fn parse(
        &mut self,
        words: Words<'a>,
        is_case: bool,
        diagnostics: &mut Diagnostics,
    ) -> Result<ParsedLine, Diagnostic> {
        let builder = &mut self.builder;
        (builder.words, builder.depth, builder.too_deep) = (words, 0, None);
        builder.is_case = is_case;
        builder.diagnostics.truncate(0);
        builder.unbracketed.clear();
        builder.annotated.clear();
        let parsed = self.grammar.parse_with_state(words.kinds, builder).into_result();
        if let Some(span) = builder.too_deep {
            return Err(Diagnostic::too_deep(span, msg!("expressions"), limits::EXPRESSION_DEPTH));
        }
        let line = parsed.map_err(|stuck| crate::slips::diagnose(words, stuck[0].0, is_case))?;
        builder.report_unbracketed();
        diagnostics.extend(std::mem::take(&mut builder.diagnostics).into_vec());
        Ok(line)
    }
}

/// Makes the nodes of a line and collects what is wrong with them.
#[derive(Default)]
struct Builder<'a> {
    words: Words<'a>,
    diagnostics: Diagnostics,
    /// For each offset, the height of the outermost expression so far that starts there.
    heights: Vec<u8>,
    /// How many expressions the parser is inside.
    depth: usize,
    too_deep: Option<Span>,
    /// The bytes that the `{value=}` of f-strings have repeated so far, in the whole file.
    echoed: usize,
    owner: Owner,
    /// The bytes that mangling has added so far, in the whole file.
    mangled: usize,
    /// The line stands directly in a `match`.
    is_case: bool,
    /// Each `:=` and `yield` that has not turned out to stand where it needs no brackets, by start.
    unbracketed: BTreeMap<u32, (Kind, Span)>,
    annotated: Vec<(Name, Annotation)>,
}

impl<'a> Inspector<'a, Input<'a>> for Builder<'a> {
    type Checkpoint = usize;

    fn on_token(&mut self, _: &Kind) {}

    fn on_save<'p>(&self, _: &Cursor<'a, 'p, Input<'a>>) -> usize {
        self.depth
    }

    fn on_rewind<'p>(&mut self, saved: &Checkpoint<'a, 'p, Input<'a>, usize>) {
        self.depth = *saved.inspector();
    }
}

impl Builder<'_> {
    /// Every expression is made here, so that no tree is ever taller than the limit.
    fn expr(&mut self, mut kind: ExprKind, span: Span) -> Expr {
        kind.trim();
        let mut expr = Expr { kind, span };
        let mut height = 0;
        expr.each_child(&mut |child| height = height.max(self.height(child.span) + 1));
        if let ExprKind::Comprehension(comprehension) = &expr.kind {
            let targets = comprehension.clauses.iter().map(|clause| clause.target.span);
            height = targets.map(|span| self.height(span) + 1).fold(height, usize::max);
        }
        if height > limits::EXPRESSION_DEPTH {
            self.too_deep.get_or_insert(span);
            (expr.kind, height) = (ExprKind::Refused, 0);
        }
        self.heights[span.start as usize] = height as u8;
        expr
    }

    fn height(&self, span: Span) -> usize {
        self.heights[span.start as usize].into()
    }

    fn text(&self, span: Span) -> String {
        crate::excerpt(&self.words.source[span.range()])
    }

    /// Reports a mistake, and returns what stands for it in the tree.
    fn error(&mut self, code: Code, span: Span, message: Message, help: Message) -> ExprKind {
        self.diagnostics.push(Diagnostic::new(code, span, message, help));
        ExprKind::Refused
    }

    /// Reports valid Python that is outside the subset, and returns what stands for it.
    fn refuse(&mut self, code: Code, span: Span, what: Message, help: Message) -> ExprKind {
        self.diagnostics.push(Diagnostic::unsupported(code, span, what, help));
        ExprKind::Refused
    }
}

/// The source span of what a rule has matched.
fn span_of<'a>(extra: &mut MapExtra<'a, '_, Input<'a>, Extra<'a>>) -> Span {
    let SimpleSpan { start, end, .. } = extra.span();
    extra.state().words.between(start, end)
}

trait Build<'a, O>: Parser<'a, Input<'a>, O, Extra<'a>> + Sized + 'a {
    /// Turns what was matched into a node.
    fn build<U>(self, make: impl Fn(&mut Builder<'a>, O, Span) -> U + 'a) -> Rule<'a, U>
    where
        O: 'a,
        U: 'a,
    {
        self.map_with(move |matched, extra| {
            let span = span_of(extra);
            make(extra.state(), matched, span)
        })
        .boxed()
    }
}

impl<'a, O, P: Parser<'a, Input<'a>, O, Extra<'a>> + 'a> Build<'a, O> for P {}

fn token<'a>(kind: Kind) -> impl Parser<'a, Input<'a>, Kind, Extra<'a>> + Copy {
    just(kind)
}

/// A name that is never private to a class, such as the keyword of an argument.
fn plain_name<'a>() -> impl Parser<'a, Input<'a>, Name, Extra<'a>> + Copy {
    token(Kind::Name).map_with(|_, extra| {
        let at = extra.span().start;
        extra.state().words.name(at)
    })
}

fn name<'a>() -> impl Parser<'a, Input<'a>, Name, Extra<'a>> + Copy {
    plain_name().map_with(|name, extra| extra.state().mangle(name))
}

/// Matches nothing, and only at the start of the right kind of line.
fn only_if<'a>(
    applies: fn(&Builder<'a>) -> bool,
) -> impl Parser<'a, Input<'a>, (), Extra<'a>> + Copy {
    custom::<_, Input<'a>, _, Extra<'a>>(move |input| {
        if applies(input.state()) { Ok(()) } else { Err(Stuck(0)) }
    })
}
