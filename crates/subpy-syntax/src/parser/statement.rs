//! Lines, and simple statements.

use chumsky::prelude::*;

use super::brackets::expressions;
use super::expression::expression;
use super::header::{Header, decorator, header};
use super::operators::binary_operator;
use super::{Build, Builder, Rule, name, only_if, plain_name, token};
use crate::ast::*;
use crate::token::Kind;
use crate::{Code, Span};

/// A line: simple statements, a header, or a header with its body on the same line.
pub(crate) struct ParsedLine {
    pub header: Option<Header>,
    pub statements: Vec<Stmt>,
    /// The variables that its statements annotate.
    pub annotated: Vec<(Name, Annotation)>,
}

pub(super) fn line<'a>() -> Rule<'a, ParsedLine> {
    let expr = expression();
    let statement = simple(expr.clone()).build(|_, mut kind, span| {
        kind.trim();
        Stmt { kind, span }
    });
    let statements = statement.separated_by(token(Kind::Semicolon)).allow_trailing().collect();
    let no_header = only_if(|builder| !builder.is_case).map(|()| None);
    choice((
        decorator(expr.clone()).map(|decorator| (Some(decorator), Vec::new())),
        header(expr).then_ignore(token(Kind::Colon)).map(Some).or(no_header).then(statements),
    ))
    .build(|builder, (header, statements), _| ParsedLine {
        header,
        statements,
        annotated: std::mem::take(&mut builder.annotated),
    })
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
    let cause = token(Kind::From).ignore_then(expr.clone()).map(Box::new);
    let raised = expr.clone().then(cause.or_not());
    let raise = token(Kind::Raise).ignore_then(raised.or_not()).map(|raised| {
        let (exception, cause) = raised.unzip();
        StmtKind::Raise { exception, cause: cause.flatten() }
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
    let dotted = plain_name().separated_by(token(Kind::Dot)).at_least(1).collect();
    let dotted = dotted.build(|builder, parts: Vec<Name>, span| {
        let parts: Vec<&str> = parts.iter().map(|part| &*part.text).collect();
        builder.mangle(Name { text: parts.join(".").into(), span })
    });
    let dots =
        select! { Kind::Dot => ".", Kind::Ellipsis => "..." }.repeated().at_least(1).collect();
    let relative =
        dots.then(dotted.clone().or_not()).build(|_, (dots, name): (Vec<_>, _), span| {
            let text = dots.concat() + name.as_ref().map_or("", |name| &name.text);
            Name { text: text.into(), span }
        });
    let aliases = |imported: Rule<'a, Name>| {
        let alias = imported.then(token(Kind::As).ignore_then(name()).or_not());
        alias
            .build(|builder, (name, rename), _| {
                let alias = Alias { name, rename };
                builder.check_bindable(alias.bound());
                builder.check_renaming(&alias);
                alias
            })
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
            .map(|(module, names): (Name, Option<Vec<Alias>>)| match names.as_deref() {
                Some([Alias { name, rename: None }])
                    if (&*module.text, &*name.text) == ("__future__", "annotations") =>
                {
                    StmtKind::Pass
                }
                _ => StmtKind::FromImport { module, names },
            }),
    ))
    .boxed()
}

/// What follows the first expression of a statement.
enum Tail {
    /// No values at all for an expression statement.
    Assign(Vec<Expr>),
    /// The operator is `None` for `@=`.
    Augment(Option<BinOp>, Expr),
    Annotate(Annotation, Option<Expr>),
}

fn assignment<'a>(expr: Rule<'a, Expr>, values: Rule<'a, Expr>) -> Rule<'a, StmtKind> {
    let values = values.build(|builder, value, _| {
        builder.allow_yield(&value);
        value
    });
    let assigned = token(Kind::Assign).ignore_then(values.clone());
    let operator = token(Kind::AugAssign).build(|builder, _, span| {
        let symbol = builder.words.source[span.range()].trim_end_matches(['=', '＝']);
        Kind::of(&crate::lexer::normalised(symbol)).and_then(binary_operator)
    });
    let tail = choice((
        operator.then(values.clone()).map(|(op, value)| Tail::Augment(op, value)),
        token(Kind::Colon)
            .ignore_then(expr)
            .build(|builder, annotation, _| builder.variable_annotation(&annotation))
            .then(assigned.clone().or_not())
            .map(|(annotation, value)| Tail::Annotate(annotation, value)),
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
                None if matches!(first.kind, ExprKind::Ellipsis) => StmtKind::Pass,
                None => StmtKind::Expr(first),
            },
            Tail::Augment(Some(op), value) => {
                StmtKind::AugAssign { target: self.single_target(first), op, value }
            }
            Tail::Augment(None, _) => {
                self.refuse_matrix_multiply(span);
                StmtKind::Refused { binds: Vec::new(), body: Vec::new() }
            }
            Tail::Annotate(annotation, value) => {
                let target = self.single_target(first);
                if let TargetKind::Name(name) = &target.kind
                    && name.span.start == span.start
                {
                    self.annotated.push((name.clone(), annotation));
                }
                match value {
                    Some(value) => StmtKind::Assign { targets: vec![target], value },
                    None => Self::declaration(target, span),
                }
            }
        }
    }

    /// `target: type` stores nothing, but Python still evaluates the parts of an item.
    fn declaration(target: Target, span: Span) -> StmtKind {
        if let TargetKind::Name(name) = target.kind {
            let is_bare = name.span.start == span.start;
            return if is_bare { StmtKind::Declare(name) } else { StmtKind::Pass };
        }
        let mut parts = Vec::new();
        target.each_expr(&mut |part| parts.push(Element { value: part.clone(), starred: false }));
        StmtKind::Expr(Expr { kind: ExprKind::Tuple(parts), span: target.span })
    }
}
