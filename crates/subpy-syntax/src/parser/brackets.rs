//! What stands between commas. One rule reads the items of every kind of bracket, and each kind
//! then says which forms it does not take.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::{Build, Builder, Rule, plain_name, token};
use crate::ast::{Clause, Comprehension, Element, Expr, ExprKind, Name, Output, Slice, UnaryOp};
use crate::token::Kind;
use crate::{Code, Span};

/// `value`, `*value`, `**value`, `keyword=value` or `key: value`, and any `for` clauses after it.
pub(super) struct Item {
    pub keyword: Option<Name>,
    pub star: Option<Kind>,
    pub first: Expr,
    pub after_colon: Option<Box<Expr>>,
    pub clauses: Vec<Clause>,
    pub span: Span,
}

pub(super) enum Subscript {
    Index(Box<Expr>),
    Slice(Box<Slice>),
}

pub(super) fn element<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Element> {
    let starred = token(Kind::Star).or_not().then(expr);
    starred.map(|(star, value)| Element { value, starred: star.is_some() }).boxed()
}

/// One expression, or a tuple without brackets.
pub(super) fn expressions<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let elements = element(expr).separated_by(token(Kind::Comma)).allow_trailing().at_least(1);
    elements.collect().build(Builder::comma_separated)
}

pub(super) fn items<'a>(expr: Rule<'a, Expr>, disjunction: Rule<'a, Expr>) -> Rule<'a, Vec<Item>> {
    let asynchronous = token(Kind::Async).build(|builder, _, span| {
        builder.refuse_async(span, Message::verbatim("`async`"));
    });
    let clause = asynchronous
        .or_not()
        .then_ignore(token(Kind::For))
        .then(expressions(expr.clone()))
        .then_ignore(token(Kind::ForIn))
        .then(disjunction.clone())
        .then(token(Kind::If).ignore_then(disjunction).repeated().collect())
        .build(|builder, (((_, target), iter), conditions), _| Clause {
            target: builder.target(target),
            iter,
            conditions,
        });
    let keyword = token(Kind::Name).then(token(Kind::Assign)).rewind();
    let item = group((
        keyword.ignore_then(plain_name()).then_ignore(token(Kind::Assign)).or_not(),
        select! { star @ (Kind::Star | Kind::DoubleStar) => star }.or_not(),
        expr.clone(),
        token(Kind::Colon).ignore_then(expr).map(Box::new).or_not(),
        clause.repeated().collect(),
    ));
    item.build(|_, (keyword, star, first, after_colon, clauses), span| Item {
        keyword,
        star,
        first,
        after_colon,
        clauses,
        span,
    })
    .separated_by(token(Kind::Comma))
    .allow_trailing()
    .collect()
    .boxed()
}

pub(super) fn subscript<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Subscript> {
    let bound = token(Kind::Colon).ignore_then(expr.clone().or_not());
    let bounds = bound.clone().then(bound.or_not().map(Option::flatten)).map(Box::new).boxed();
    let part = choice((
        element(expr).map(Some).then(bounds.clone().or_not()),
        bounds.map(|bounds| (None, Some(bounds))),
    ));
    part.separated_by(token(Kind::Comma))
        .allow_trailing()
        .at_least(1)
        .collect()
        .build(|builder, mut parts: Vec<_>, span| {
            let comma = builder.words.source[span.range()].ends_with(',');
            if parts.iter().all(|(_, bounds)| bounds.is_none()) {
                let elements: Vec<Element> = parts.into_iter().filter_map(|part| part.0).collect();
                elements
                    .iter()
                    .filter(|it| !it.starred)
                    .for_each(|it| builder.allow_walrus(&it.value));
                let is_tuple = comma || elements[0].starred;
                return Subscript::Index(Box::new(
                    builder.tuple_or_single(elements, is_tuple, span),
                ));
            }
            if let (Some((start, Some(bounds))), true) = (parts.pop(), parts.is_empty() && !comma) {
                let start = start.map(|start| builder.unstarred(start));
                return Subscript::Slice(Box::new(Slice { start, stop: bounds.0, step: bounds.1 }));
            }
            let help = msg!("take one at a time: `[row[1:3] for row in grid[0:2]]`");
            let kind =
                builder.refuse(Code::UnsupportedSliceTuple, span, msg!("a slice in a tuple"), help);
            Subscript::Index(Box::new(builder.expr(kind, span)))
        })
        .delimited_by(token(Kind::OpenSquare), token(Kind::CloseSquare))
        .boxed()
}

impl Builder<'_> {
    pub(super) fn comma_separated(&mut self, elements: Vec<Element>, span: Span) -> Expr {
        elements.iter().for_each(|element| self.check_spread(&element.value));
        // In `yield a,` the comma is part of the one element.
        let comma = self.words.source[span.range()].ends_with(',')
            && elements.last().is_some_and(|last| last.value.span.end < span.end);
        self.tuple_or_single(elements, comma, span)
    }

    fn tuple_or_single(&mut self, mut elements: Vec<Element>, comma: bool, span: Span) -> Expr {
        if elements.len() == 1 && !comma {
            return self.unstarred(elements.remove(0));
        }
        self.expr(ExprKind::Tuple(elements), span)
    }

    fn unstarred(&mut self, Element { value, starred }: Element) -> Expr {
        if starred {
            let text = self.text(value.span);
            let message =
                msg!("`*` needs a list, a tuple, a set or a call to spread the values into");
            let help = msg!("write `[*{text}]`, or leave out the `*`");
            self.error(Code::InvalidStar, value.span, message, help);
        }
        value
    }

    /// Whether a comma comes just before the bracket that ends at `span`.
    pub(super) fn has_trailing_comma(&self, span: Span) -> bool {
        let closer = self.words.spans.partition_point(|token| token.end < span.end);
        self.words.kinds[closer - 1] == Kind::Comma
    }

    pub(super) fn parenthesised(&mut self, items: Vec<Item>, span: Span) -> Expr {
        match self.comprehension(items, span, Output::Generator) {
            Ok(generator) => generator,
            Err(items) => {
                let elements = self.elements(items);
                let takes_comma = |last: &Element| {
                    last.value.is_yield()
                        && self.words.source[last.value.span.range()].ends_with(',')
                        && self.unbracketed.contains_key(&last.value.span.start)
                };
                let comma =
                    self.has_trailing_comma(span) && !elements.last().is_some_and(takes_comma);
                let inner = self.tuple_or_single(elements, comma, span);
                self.allow_yield(&inner);
                inner
            }
        }
    }

    pub(super) fn list(&mut self, items: Vec<Item>, span: Span) -> Expr {
        self.comprehension(items, span, Output::List).unwrap_or_else(|items| {
            let elements = self.elements(items);
            self.expr(ExprKind::List(elements), span)
        })
    }

    pub(super) fn dict_or_set(&mut self, mut items: Vec<Item>, span: Span) -> Expr {
        let is_entry = |item: &Item| {
            item.after_colon.is_some()
                || item.keyword.is_some()
                || item.star == Some(Kind::DoubleStar)
        };
        if !items.is_empty() && !items.iter().any(is_entry) {
            return self.comprehension(items, span, Output::Set).unwrap_or_else(|items| {
                let elements = self.elements(items);
                self.expr(ExprKind::Set(elements), span)
            });
        }
        let clauses = self.take_clauses(&mut items, span);
        let mut pairs: Vec<_> = items.into_iter().filter_map(|item| self.entry(item)).collect();
        let kind = match pairs.pop_if(|_| !clauses.is_empty()) {
            Some((Some(key), value)) => comprehension(Output::Dict(key, value), clauses),
            Some((None, _)) => {
                let help = msg!("write `{{k: v for d in dicts for k, v in d.items()}}`");
                let what = msg!("`**` in a comprehension");
                self.refuse(Code::UnsupportedComprehensionUnpacking, span, what, help)
            }
            None => ExprKind::Dict(pairs),
        };
        self.expr(kind, span)
    }

    fn entry(&mut self, item: Item) -> Option<(Option<Expr>, Expr)> {
        match item {
            Item { keyword: None, star: None, after_colon: Some(value), .. } => {
                return Some((Some(item.first), *value));
            }
            Item { keyword: Some(key), .. } => {
                let help = msg!(
                    "write `\"{key}\": {value}`",
                    key = self.text(key.span),
                    value = self.text(item.first.span)
                );
                let message = msg!("a dict has `:` between a key and its value, not `=`");
                self.error(Code::InvalidSyntax, item.span, message, help)
            }
            Item { star: Some(Kind::DoubleStar), after_colon: None, .. } => {
                self.check_spread(&item.first);
                return Some((None, item.first));
            }
            _ => {
                let message = msg!("each entry of a dict is a key, a `:` and a value");
                let help = msg!("write `{key}: value`", key = self.text(item.first.span));
                self.error(Code::MissingColon, item.span, message, help)
            }
        };
        None
    }

    /// The clauses of a comprehension, which must be alone in its brackets.
    pub(super) fn take_clauses(&mut self, items: &mut [Item], brackets: Span) -> Vec<Clause> {
        let alone = items.len() == 1;
        let Some(item) = items.iter_mut().find(|item| !item.clauses.is_empty()) else {
            return Vec::new();
        };
        if !alone || self.has_trailing_comma(brackets) {
            let message = msg!("a comprehension must be alone in its brackets");
            let help =
                msg!("add brackets: `[(x, y) for x in xs]`, or `max((x for x in xs), default=0)`");
            self.error(Code::InvalidSyntax, item.span, message, help);
        } else if item.star == Some(Kind::Star) {
            let (what, help) =
                (msg!("`*` in a comprehension"), msg!("write `[x for row in rows for x in row]`"));
            self.refuse(Code::UnsupportedComprehensionUnpacking, item.span, what, help);
        }
        std::mem::take(&mut item.clauses)
    }

    /// Gives the items back if they are not a comprehension.
    fn comprehension(
        &mut self,
        mut items: Vec<Item>,
        span: Span,
        output: fn(Expr) -> Output,
    ) -> Result<Expr, Vec<Item>> {
        let clauses = self.take_clauses(&mut items, span);
        let Some(item) = items.pop_if(|_| !clauses.is_empty()) else { return Err(items) };
        let value = self.element(item).value;
        Ok(self.expr(comprehension(output(value), clauses), span))
    }

    fn elements(&mut self, items: Vec<Item>) -> Vec<Element> {
        items.iter().for_each(|item| self.check_spread(&item.first));
        items.into_iter().map(|item| self.element(item)).collect()
    }

    /// Outside a call, `*` and `**` take no more than arithmetic without brackets.
    fn check_spread(&mut self, value: &Expr) {
        use ExprKind::{Compare, Conditional, Lambda, Logic, Unary};
        if !matches!(
            value.kind,
            Compare { .. }
                | Conditional { .. }
                | Lambda { .. }
                | Logic { .. }
                | Unary { op: UnaryOp::Not, .. }
        ) {
            return;
        }
        let at = self.words.spans.partition_point(|token| token.start < value.span.start);
        if matches!(self.words.kinds[..at], [.., Kind::Star | Kind::DoubleStar]) {
            let help = msg!("write `({text})`", text = self.text(value.span));
            self.error(
                Code::InvalidStar,
                value.span,
                msg!("what is spread needs brackets here"),
                help,
            );
        }
    }

    pub(super) fn element(&mut self, item: Item) -> Element {
        if let Some(name) = &item.keyword {
            let help = msg!(
                "to compare, write `{left} == {right}`",
                left = self.text(name.span),
                right = self.text(item.first.span)
            );
            let message =
                msg!("`=` gives a variable a value, which cannot be done inside brackets");
            self.error(Code::AssignmentInCondition, item.span, message, help);
        } else if item.after_colon.is_some() {
            let help =
                msg!("a dict has curly brackets, `{{\"fire\": True}}`; a call has `name=value`");
            self.error(
                Code::InvalidSyntax,
                item.span,
                msg!("`key: value` is outside a dict here"),
                help,
            );
        } else if item.star == Some(Kind::DoubleStar) {
            self.error(
                Code::InvalidStar,
                item.span,
                msg!("`**` has no meaning here"),
                msg!("write one `*`"),
            );
        }
        if item.star.is_none() {
            self.allow_walrus(&item.first);
        }
        Element { value: item.first, starred: item.star.is_some() }
    }
}

pub(super) fn comprehension(output: Output, clauses: Vec<Clause>) -> ExprKind {
    ExprKind::Comprehension(Box::new(Comprehension { output, clauses }))
}
