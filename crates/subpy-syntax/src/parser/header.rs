//! The first lines of compound statements and of their clauses.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::annotation::annotation;
use super::brackets::{element, expressions};
use super::params::{params, written_params};
use super::pattern::patterns;
use super::{Build, Builder, Rule, name, only_if, token};
use crate::ast::*;
use crate::token::Kind;
use crate::{Code, Span, salvage};

/// The part of a compound statement before a colon, or a decorator.
pub(crate) enum Header {
    If(Expr),
    Elif(Expr),
    Else,
    While(Expr),
    For(Target, Expr),
    Def(Name, Params),
    Class(Name, Option<Expr>),
    Decorator(Expr),
    Try,
    Except(Option<Expr>, Option<Name>),
    Finally,
    Match(Expr),
    Case(Pattern, Option<Expr>),
    /// One that was reported, with the names that it binds.
    Refused(Vec<Name>),
}

/// An expression that may be a `:=` without brackets.
fn named<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    expr.build(|builder, expr, _| {
        builder.allow_walrus(&expr);
        expr
    })
}

pub(super) fn decorator<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Header> {
    token(Kind::At).ignore_then(named(expr)).map(Header::Decorator).boxed()
}

pub(super) fn header<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Header> {
    let (values, test) = (expressions(expr.clone()), named(expr.clone()));
    let for_ = token(Kind::For)
        .ignore_then(values.clone())
        .then_ignore(token(Kind::ForIn))
        .then(values.clone())
        .build(|builder, (target, iter), _| Header::For(builder.target(target), iter));
    let asynchronous = token(Kind::Async).build(|builder, _, span| {
        builder.refuse_async(span, Message::verbatim("`async`"));
    });
    let match_ = soft_keyword(|builder| salvage::is_match(builder.words)).ignore_then(values);
    let case = soft_keyword(|builder| builder.is_case)
        .ignore_then(patterns(expr.clone()))
        .then(token(Kind::If).ignore_then(test.clone()).or_not());
    choice((
        token(Kind::If).ignore_then(test.clone()).map(Header::If),
        token(Kind::Elif).ignore_then(test.clone()).map(Header::Elif),
        token(Kind::Else).map(|_| Header::Else),
        token(Kind::While).ignore_then(test).map(Header::While),
        asynchronous.or_not().then(for_.or(def(expr.clone()))).map(|(_, header)| header),
        class(expr.clone()),
        token(Kind::Try).map(|_| Header::Try),
        except(expr),
        token(Kind::Finally).map(|_| Header::Finally),
        case.map(|(pattern, guard)| Header::Case(pattern, guard)),
        match_.build(|builder, subject, _| builder.subject(subject)),
    ))
    .boxed()
}

/// The first word of the line, if the line is one in which it is a keyword.
fn soft_keyword<'a>(applies: fn(&Builder<'a>) -> bool) -> Rule<'a, ()> {
    only_if(applies).then_ignore(token(Kind::Name)).boxed()
}

fn type_params<'a>(expr: Rule<'a, Expr>) -> Rule<'a, ()> {
    written_params(expr.clone(), annotation(Kind::Colon, expr))
        .delimited_by(token(Kind::OpenSquare), token(Kind::CloseSquare))
        .build(|builder, _, span| {
            let help = msg!("delete it: functions and classes take values of any type");
            let what = msg!("a list of type parameters");
            builder.refuse(Code::UnsupportedTypeSyntax, span, what, help);
        })
}

fn def<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Header> {
    group((
        token(Kind::Def).ignore_then(name()),
        type_params(expr.clone()).or_not(),
        params(expr.clone(), annotation(Kind::Colon, expr.clone()))
            .delimited_by(token(Kind::OpenParen), token(Kind::CloseParen)),
        annotation(Kind::Arrow, expr),
    ))
    .build(|builder, (name, _, params, ()), _| {
        builder.check_bindable(&name);
        Header::Def(name, params)
    })
}

fn class<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Header> {
    let bases = super::brackets::items(expr.clone(), expr.clone())
        .delimited_by(token(Kind::OpenParen), token(Kind::CloseParen))
        .build(|builder, items, span| {
            let (args, keywords) = builder.arguments(items, span);
            builder.base(args, &keywords, span)
        });
    group((token(Kind::Class).ignore_then(name()), type_params(expr).or_not(), bases.or_not()))
        .build(|builder, (name, _, base), _| {
            builder.check_bindable(&name);
            builder.enter_class(name.span);
            Header::Class(name, base.flatten())
        })
}

fn except<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Header> {
    let star = token(Kind::Star).build(|builder, _, span| {
        let help = msg!("write `except` without the `*`: errors come one at a time");
        builder.refuse(Code::UnsupportedExceptStar, span, Message::verbatim("`except*`"), help);
    });
    let unstarred = token(Kind::Star).not().ignore_then(element(expr));
    let types = unstarred.separated_by(token(Kind::Comma)).allow_trailing().at_least(1).collect();
    let types =
        types.build(|builder, elements, span| (builder.comma_separated(elements, span), span));
    let clause = group((star.or_not(), types, token(Kind::As).ignore_then(name()).or_not()));
    token(Kind::Except).ignore_then(clause.or_not()).build(|builder, clause, _| {
        let Some((_, (types, span), name)) = clause else { return Header::Except(None, None) };
        if let Some(name) = &name {
            builder.check_bindable(name);
            if builder.is_bare_tuple(&types, span) {
                let message = msg!("before `as`, several kinds of error need brackets");
                let help = msg!("write `({types})`", types = builder.text(span));
                builder.error(Code::InvalidSyntax, span, message, help);
            }
        }
        Header::Except(Some(types), name)
    })
}

impl Builder<'_> {
    fn is_bare_tuple(&self, expr: &Expr, span: Span) -> bool {
        let is_inside = |at: usize| (span.start..span.end).contains(&self.words.span(at).start);
        matches!(expr.kind, ExprKind::Tuple(_))
            && self.words.outermost().any(|(at, kind)| kind == Kind::Comma && is_inside(at))
    }

    fn subject(&mut self, subject: Expr) -> Header {
        self.allow_walrus(&subject);
        if let ExprKind::Tuple(elements) = &subject.kind {
            elements.iter().filter(|it| !it.starred).for_each(|it| self.allow_walrus(&it.value));
        }
        Header::Match(subject)
    }

    fn base(
        &mut self,
        mut args: Vec<Element>,
        keywords: &[(Option<Name>, Expr)],
        span: Span,
    ) -> Option<Expr> {
        let (what, help) = if !keywords.is_empty() {
            (
                msg!("a keyword of a class, such as `metaclass=`,"),
                msg!("delete it; an abstract class is `class Plan(ABC):`"),
            )
        } else if args.len() > 1 || args.iter().any(|arg| arg.starred) {
            (
                msg!("a class with several bases"),
                msg!("keep one base, and hold an instance of the other in an attribute"),
            )
        } else {
            return args.pop().map(|arg| arg.value);
        };
        let kind = self.refuse(Code::UnsupportedBase, span, what, help);
        Some(Expr { kind, span })
    }
}
