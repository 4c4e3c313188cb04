//! Expressions, from atoms to conditionals and lambdas.

use chumsky::prelude::*;
use subpy_message::msg;

use super::brackets::{self, Item, Subscript};
use super::{Build, Builder, Extra, Input, Rule, Stuck, name, operators, params, strings, token};
use crate::ast::{Expr, ExprKind, Name};
use crate::token::Kind;
use crate::{Code, Span, limits};

pub(super) fn expression<'a>() -> Rule<'a, Expr> {
    recursive(|expr| {
        let expr = expr.boxed();
        let disjunction =
            recursive(|disjunction| operators::chain(primary(expr.clone(), disjunction.boxed())));
        nested(choice((
            conditional(disjunction.boxed(), expr.clone()),
            lambda(expr.clone()),
            yield_(expr),
        )))
    })
    .boxed()
}

/// Bounds the recursion of the parser, which lambdas and conditionals cause without brackets.
fn nested<'a>(inner: impl Parser<'a, Input<'a>, Expr, Extra<'a>> + 'a) -> Rule<'a, Expr> {
    let enter = custom::<_, Input<'a>, _, Extra<'a>>(|input| {
        let at = *input.cursor().inner();
        let builder = input.state();
        builder.depth += 1;
        // The innermost level may be an empty pair of brackets, which is looked into too.
        if builder.depth > limits::EXPRESSION_DEPTH + 1 {
            builder.too_deep.get_or_insert(builder.words.span(at));
            return Err(Stuck(at));
        }
        Ok(())
    });
    enter.ignore_then(inner).build(|builder, expr, _| {
        builder.depth -= 1;
        expr
    })
}

fn conditional<'a>(disjunction: Rule<'a, Expr>, expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let test = token(Kind::If).ignore_then(disjunction.clone()).then_ignore(token(Kind::Else));
    let walrus = token(Kind::Walrus).to(None);
    let tail = test.map(Some).or(walrus).then(expr).map(Box::new);
    disjunction.then(tail.or_not()).build(|builder, (first, tail), span| {
        let kind = match tail.map(|tail| *tail) {
            None => return first,
            Some((Some(test), orelse)) => ExprKind::Conditional {
                test: Box::new(test),
                then: Box::new(first),
                orelse: Box::new(orelse),
            },
            Some((None, value)) => builder.walrus(first, value, span),
        };
        builder.expr(kind, span)
    })
}

fn lambda<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    token(Kind::Lambda)
        .ignore_then(params::params(expr.clone(), empty().boxed()))
        .then_ignore(token(Kind::Colon))
        .then(expr)
        .build(|builder, (params, body), span| {
            builder.expr(ExprKind::Lambda { params: Box::new(params), body: Box::new(body) }, span)
        })
}

fn yield_<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let from = token(Kind::From).ignore_then(expr.clone()).map(Box::new).map(ExprKind::YieldFrom);
    let value = brackets::expressions(expr).map(Box::new).or_not().map(ExprKind::Yield);
    token(Kind::Yield).ignore_then(from.or(value)).build(|builder, kind, span| {
        builder.unbracketed.insert(span.start, (Kind::Yield, span));
        builder.expr(kind, span)
    })
}

enum Trailer {
    Attribute(Name),
    Call(Vec<Item>),
    Subscript(Subscript),
}

/// An atom and its calls, attributes and subscripts, with a span that takes in any parentheses.
fn primary<'a>(expr: Rule<'a, Expr>, disjunction: Rule<'a, Expr>) -> Rule<'a, (Expr, Span)> {
    let items = brackets::items(expr.clone(), disjunction);
    let inside = |open: Kind, close| items.clone().delimited_by(token(open), token(close));
    let parenthesised = inside(Kind::OpenParen, Kind::CloseParen);
    let atom = choice((
        single_token(),
        parenthesised.clone().build(Builder::parenthesised),
        strings::strings(expr.clone()),
        inside(Kind::OpenSquare, Kind::CloseSquare).build(Builder::list),
        inside(Kind::OpenCurly, Kind::CloseCurly).build(Builder::dict_or_set),
    ));
    let trailer = choice((
        token(Kind::Dot).ignore_then(name()).map(Trailer::Attribute),
        parenthesised.map(Trailer::Call),
        brackets::subscript(expr).map(Trailer::Subscript),
    ));
    atom.build(|_, atom, span| (atom, span))
        .foldl_with(trailer.repeated(), |(object, _), trailer, extra| {
            let span = super::span_of(extra);
            let builder = extra.state();
            let object = Box::new(object);
            let kind = match trailer {
                Trailer::Attribute(name) => ExprKind::Attribute { object, name },
                Trailer::Call(items) => {
                    let (args, keywords) = builder.arguments(items, span);
                    ExprKind::Call { callee: object, args, keywords }
                }
                Trailer::Subscript(Subscript::Index(index)) => ExprKind::Item { object, index },
                Trailer::Subscript(Subscript::Slice(slice)) => ExprKind::Slice { object, slice },
            };
            (builder.expr(kind, span), span)
        })
        .boxed()
}

pub(super) fn single_token<'a>() -> Rule<'a, Expr> {
    use Kind::{Complex, Ellipsis, False, Float, Int, Invalid, True};
    let word = select! {
        kind @ (Kind::Name | Kind::None | True | False | Int | Float | Complex | Ellipsis | Invalid)
            => kind,
    };
    word.map_with(|kind, extra: &mut chumsky::input::MapExtra<'a, '_, Input<'a>, Extra<'a>>| {
        let at = extra.span().start;
        let builder = extra.state();
        let (text, span) = (builder.words.text(at), builder.words.span(at));
        let kind = match kind {
            Kind::Name => ExprKind::Name(builder.mangle(builder.words.name(at))),
            Ellipsis => ExprKind::Ellipsis,
            Kind::None => ExprKind::None,
            True | False => ExprKind::Bool(kind == True),
            Int | Float | Complex => builder.number(kind, text, span),
            _ => ExprKind::Refused,
        };
        builder.expr(kind, span)
    })
    .boxed()
}

impl Builder<'_> {
    fn walrus(&mut self, target: Expr, value: Expr, span: Span) -> ExprKind {
        if span.start == self.words.span(0).start {
            let assignment = format!("{} = {}", self.text(target.span), self.text(value.span));
            let message = msg!("Python assigns with `=`, not `:=`");
            self.error(Code::ForeignSyntax, span, message, msg!("write `{assignment}`"));
        } else {
            self.unbracketed.insert(span.start, (Kind::Walrus, span));
        }
        match target.kind {
            ExprKind::Name(name) if name.span.start == span.start => {
                self.check_bindable(&name);
                ExprKind::Walrus { name, value: Box::new(value) }
            }
            _ => {
                self.unbracketed.remove(&span.start);
                let message = msg!("only a plain name can stand before `:=`");
                let help = msg!("write `(name := value)`, or assign on a line of its own");
                self.error(Code::InvalidTarget, target.span, message, help)
            }
        }
    }

    /// Notes that `expr` stands where a `:=` needs no brackets.
    pub(super) fn allow_walrus(&mut self, expr: &Expr) {
        if matches!(expr.kind, ExprKind::Walrus { .. }) {
            self.unbracketed.remove(&expr.span.start);
        }
    }

    pub(super) fn allow_yield(&mut self, expr: &Expr) {
        if expr.is_yield() {
            self.unbracketed.remove(&expr.span.start);
        }
    }

    pub(super) fn report_unbracketed(&mut self) {
        for (kind, span) in std::mem::take(&mut self.unbracketed).into_values() {
            let word = if kind == Kind::Yield { "yield" } else { ":=" };
            let help = msg!("write `({text})`", text = self.text(span));
            self.error(Code::InvalidSyntax, span, msg!("`{word}` needs brackets here"), help);
        }
    }
}
