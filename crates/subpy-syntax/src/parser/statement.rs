//! Simple statements, and the first lines of compound ones.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::brackets::expressions;
use super::expression::expression;
use super::operators::binary_operator;
use super::params::params;
use super::{Build, Builder, Rule, name, token};
use crate::ast::*;
use crate::token::Kind;
use crate::{Code, Span};

/// The part of a compound statement before a colon.
pub(crate) enum Header {
    If(Expr),
    Elif(Expr),
    Else,
    While(Expr),
    For(Target, Expr),
    Def(Name, Params),
    /// One that was reported, with the names that it binds.
    Refused(Vec<Name>),
}

/// A line: simple statements, a header, or a header with its body on the same line.
pub(crate) struct ParsedLine {
    pub header: Option<Header>,
    pub statements: Vec<Stmt>,
}

pub(super) fn line<'a>() -> Rule<'a, ParsedLine> {
    let expr = expression();
    let statement = simple(expr.clone()).build(|_, mut kind, span| {
        kind.trim();
        Stmt { kind, span }
    });
    header(expr)
        .then_ignore(token(Kind::Colon))
        .or_not()
        .then(statement.separated_by(token(Kind::Semicolon)).allow_trailing().collect())
        .map(|(header, statements)| ParsedLine { header, statements })
        .boxed()
}

/// An annotation is parsed, so that it is valid Python, and dropped.
fn annotation<'a>(mark: Kind, expr: Rule<'a, Expr>) -> Rule<'a, ()> {
    token(mark).then(token(Kind::Star).or_not()).then(expr).or_not().build(|_, _, _| ())
}

fn header<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Header> {
    let values = expressions(expr.clone());
    let type_params = params(expr.clone(), annotation(Kind::Colon, expr.clone()))
        .delimited_by(token(Kind::OpenSquare), token(Kind::CloseSquare))
        .build(|builder, _, span| {
            let help = msg!("delete it: a function takes values of any type");
            builder.refuse(
                Code::UnsupportedTypeSyntax,
                span,
                msg!("a list of type parameters"),
                help,
            );
        });
    let def = group((
        token(Kind::Def).ignore_then(name()),
        type_params.or_not(),
        params(expr.clone(), annotation(Kind::Colon, expr.clone()))
            .delimited_by(token(Kind::OpenParen), token(Kind::CloseParen)),
        annotation(Kind::Arrow, expr.clone()),
    ))
    .build(|builder, (name, _, params, ()), _| {
        builder.check_bindable(&name);
        Header::Def(name, params)
    });
    let for_ = token(Kind::For)
        .ignore_then(values.clone())
        .then_ignore(token(Kind::ForIn))
        .then(values)
        .build(|builder, (target, iter), _| Header::For(builder.target(target), iter));
    let asynchronous = token(Kind::Async).build(|builder, _, span| {
        builder.refuse_async(span, Message::verbatim("`async`"));
    });
    choice((
        token(Kind::If).ignore_then(expr.clone()).map(Header::If),
        token(Kind::Elif).ignore_then(expr.clone()).map(Header::Elif),
        token(Kind::Else).map(|_| Header::Else),
        token(Kind::While).ignore_then(expr).map(Header::While),
        asynchronous.or_not().then(for_.or(def)).map(|(_, header)| header),
    ))
    .boxed()
}

fn simple<'a>(expr: Rule<'a, Expr>) -> Rule<'a, StmtKind> {
    let values = expressions(expr.clone());
    let names = name().separated_by(token(Kind::Comma)).at_least(1).collect();
    let assert = token(Kind::Assert)
        .ignore_then(expr.clone())
        .then(token(Kind::Comma).ignore_then(expr.clone()).or_not())
        .map(|(test, message)| StmtKind::Assert { test, message });
    let del = token(Kind::Del).ignore_then(values.clone()).build(|builder, deleted, _| {
        let mut targets = Vec::new();
        builder.deleted(deleted, &mut targets);
        StmtKind::Del(targets)
    });
    let raised = expr.clone().then(token(Kind::From).then(expr.clone()).or_not());
    let raise = token(Kind::Raise).then(raised.or_not()).build(|builder, _, span| {
        let help =
            msg!("stop with `assert condition, \"why\"`, or return `None` to say \"no result\"");
        builder.refuse(Code::UnsupportedRaise, span, Message::verbatim("`raise`"), help);
        StmtKind::Refused { binds: Vec::new(), body: Vec::new() }
    });
    choice((
        import(),
        assignment(expr, values.clone()),
        token(Kind::Return).ignore_then(values.or_not()).map(StmtKind::Return),
        select! {
            Kind::Pass => StmtKind::Pass,
            Kind::Break => StmtKind::Break,
            Kind::Continue => StmtKind::Continue,
        },
        token(Kind::Global).ignore_then(names).map(StmtKind::Global),
        token(Kind::Nonlocal).ignore_then(names).map(StmtKind::Nonlocal),
        assert,
        del,
        raise,
    ))
    .boxed()
}

fn import<'a>() -> Rule<'a, StmtKind> {
    let dotted = name().separated_by(token(Kind::Dot)).at_least(1).collect();
    let dotted = dotted.build(|_, parts: Vec<Name>, span| {
        let parts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
        Name { text: parts.join(".").into(), span }
    });
    let relative = one_of([Kind::Dot, Kind::Ellipsis]).repeated().at_least(1);
    let relative = relative
        .then(dotted.clone().or_not())
        .build(|builder, _, span| Name { text: builder.words.source[span.range()].into(), span });
    let aliases = |imported: Rule<'a, Name>| {
        let alias = imported.then(token(Kind::As).ignore_then(name()).or_not());
        alias
            .map(|(name, rename)| Alias { name, rename })
            .separated_by(token(Kind::Comma))
            .at_least(1)
    };
    let members = aliases(name().boxed());
    let bracketed = members.clone().allow_trailing().collect();
    let names = choice((
        token(Kind::Star).map(|_| None),
        bracketed.delimited_by(token(Kind::OpenParen), token(Kind::CloseParen)).map(Some),
        members.collect().map(Some),
    ));
    choice((
        token(Kind::Import).ignore_then(aliases(dotted.clone()).collect()).map(StmtKind::Import),
        token(Kind::From)
            .ignore_then(dotted.or(relative))
            .then_ignore(token(Kind::Import))
            .then(names)
            .map(|(module, names)| StmtKind::FromImport { module, names }),
    ))
    .boxed()
}

/// What follows the first expression of a statement.
enum Tail {
    /// No values at all for an expression statement.
    Assign(Vec<Expr>),
    /// The operator is `None` for `@=`.
    Augment(Option<BinOp>, Expr),
    Annotate(Option<Expr>),
}

fn assignment<'a>(expr: Rule<'a, Expr>, values: Rule<'a, Expr>) -> Rule<'a, StmtKind> {
    let assigned = token(Kind::Assign).ignore_then(values.clone());
    let operator = token(Kind::AugAssign).build(|builder, _, span| {
        let symbol = builder.words.source[span.range()].trim_end_matches(['=', '＝']);
        Kind::of(&crate::lexer::normalised(symbol)).and_then(binary_operator)
    });
    let tail = choice((
        operator.then(values.clone()).map(|(op, value)| Tail::Augment(op, value)),
        token(Kind::Colon)
            .then(expr)
            .then(assigned.clone().or_not())
            .map(|(_, value)| Tail::Annotate(value)),
        assigned.repeated().collect().map(Tail::Assign),
    ));
    values.then(tail).build(|builder, (first, tail), span| builder.assignment(first, tail, span))
}

impl Builder<'_> {
    fn assignment(&mut self, first: Expr, tail: Tail, span: Span) -> StmtKind {
        match tail {
            Tail::Assign(mut rest) => match rest.pop() {
                Some(value) => {
                    let targets = [first].into_iter().chain(rest).map(|t| self.target(t)).collect();
                    match (self.diagnostics.last(), value.kind) {
                        // In `a + b = c`, the name that was meant to be assigned is on the right.
                        (Some(last), ExprKind::Name(name)) if last.code == Code::InvalidTarget => {
                            StmtKind::Refused { binds: vec![name], body: Vec::new() }
                        }
                        (_, kind) => StmtKind::Assign { targets, value: Expr { kind, ..value } },
                    }
                }
                None if &self.words.source[first.span.range()] == "..." => StmtKind::Pass,
                None => StmtKind::Expr(first),
            },
            Tail::Augment(Some(op), value) => {
                StmtKind::AugAssign { target: self.single_target(first), op, value }
            }
            Tail::Augment(None, _) => {
                self.refuse_matrix_multiply(span);
                StmtKind::Refused { binds: Vec::new(), body: Vec::new() }
            }
            Tail::Annotate(Some(value)) => {
                StmtKind::Assign { targets: vec![self.single_target(first)], value }
            }
            Tail::Annotate(None) => self.declaration(first, span),
        }
    }

    /// `target: type` stores nothing, but Python still evaluates the parts of an item.
    fn declaration(&mut self, target: Expr, span: Span) -> StmtKind {
        let target = self.single_target(target);
        if let TargetKind::Name(name) = target.kind {
            let is_bare = name.span.start == span.start;
            return if is_bare { StmtKind::Declare(name) } else { StmtKind::Pass };
        }
        let mut parts = Vec::new();
        target.each_expr(&mut |part| parts.push(Element { value: part.clone(), starred: false }));
        StmtKind::Expr(Expr { kind: ExprKind::Tuple(parts), span: target.span })
    }
}
