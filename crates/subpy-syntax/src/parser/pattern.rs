//! The patterns of `case`. As with values, one rule reads the items of every kind of bracket.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::expression::single_token;
use super::{Build, Builder, Rule, name, plain_name, strings, token};
use crate::ast::{Expr, ExprKind, Name, Pattern, PatternKind, UnaryOp};
use crate::token::Kind;
use crate::{Code, Span, limits};

/// `pattern`, `*name`, `**name`, `keyword=pattern` or `key: pattern`.
struct Item {
    keyword: Option<Name>,
    star: Option<Kind>,
    first: Pattern,
    after_colon: Option<Box<Pattern>>,
    /// `first` is not in brackets.
    is_bare: bool,
    span: Span,
}

/// All that stands between `case` and its guard.
pub(super) fn patterns<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Pattern> {
    let pattern = recursive(|pattern| {
        let closed = closed(expr, pattern.boxed());
        let alternatives = closed.separated_by(token(Kind::Pipe)).at_least(1).collect();
        alternatives
            .build(|builder, mut all: Vec<Pattern>, span| match all.len() {
                1 => all.remove(0),
                _ => builder.pattern(PatternKind::Or(all), span),
            })
            .then(token(Kind::As).ignore_then(name()).or_not())
            .build(|builder, (pattern, name), span| match name {
                Some(name) => builder.capture(pattern, name, span),
                None => pattern,
            })
    });
    let items = item(pattern.boxed(), empty().map(|()| None).boxed());
    items.separated_by(token(Kind::Comma)).allow_trailing().at_least(1).collect().build(
        |builder, items, span| {
            let comma = builder.words.source[span.range()].ends_with(',');
            builder.sequence_or_single(items, comma, span)
        },
    )
}

fn item<'a>(pattern: Rule<'a, Pattern>, value: Rule<'a, Option<Box<Pattern>>>) -> Rule<'a, Item> {
    let keyword = plain_name().then_ignore(token(Kind::Assign));
    let star = select! { star @ (Kind::Star | Kind::DoubleStar) => star };
    let first = pattern.build(|_, first, span| (first.span == span, first));
    group((keyword.or_not(), star.or_not(), first, value)).build(
        |_, (keyword, star, (is_bare, first), after_colon), span| Item {
            keyword,
            star,
            first,
            after_colon,
            is_bare,
            span,
        },
    )
}

fn closed<'a>(expr: Rule<'a, Expr>, pattern: Rule<'a, Pattern>) -> Rule<'a, Pattern> {
    let value = token(Kind::Colon).ignore_then(pattern.clone()).map(Box::new).or_not().boxed();
    let items = item(pattern, value).separated_by(token(Kind::Comma)).allow_trailing().collect();
    let inside = |open: Kind, close| items.clone().delimited_by(token(open), token(close));
    let dotted = name()
        .build(|builder, name, span| builder.expr(ExprKind::Name(name), span))
        .foldl_with(token(Kind::Dot).ignore_then(name()).repeated(), |object, name, extra| {
            let span = super::span_of(extra);
            extra.state().expr(ExprKind::Attribute { object: Box::new(object), name }, span)
        });
    choice((
        dotted
            .then(inside(Kind::OpenParen, Kind::CloseParen).or_not())
            .build(Builder::named_pattern),
        literal(expr)
            .build(|builder, value, span| builder.pattern(PatternKind::Value(value), span)),
        inside(Kind::OpenParen, Kind::CloseParen).build(|builder, items, span| {
            builder.sequence_or_single(items, builder.has_trailing_comma(span), span)
        }),
        inside(Kind::OpenSquare, Kind::CloseSquare).build(Builder::sequence),
        inside(Kind::OpenCurly, Kind::CloseCurly).build(Builder::mapping),
    ))
    .boxed()
}

fn literal<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let one = |kinds: &'static [Kind]| one_of(kinds).rewind().ignore_then(single_token());
    let imaginary = one_of([Kind::Plus, Kind::Minus]).ignore_then(one(&[Kind::Complex]));
    let number = one(&[Kind::Int, Kind::Float, Kind::Complex]);
    let number = group((token(Kind::Minus).or_not(), number, imaginary.or_not())).build(
        |builder, (minus, number, _), span| match minus {
            None => number,
            Some(_) if builder.is_smallest_integer(&number) => builder.expr(number.kind, span),
            Some(_) => builder
                .expr(ExprKind::Unary { op: UnaryOp::Minus, operand: Box::new(number) }, span),
        },
    );
    let text = strings::strings(expr).build(|builder, text, span| {
        if matches!(text.kind, ExprKind::FString(_)) {
            let help = msg!("test it in a guard: `case text if text == f\"...\":`");
            builder.bad_pattern(span, msg!("an f-string cannot be a pattern"), help);
        }
        text
    });
    choice((number, text, one(&[Kind::None, Kind::True, Kind::False, Kind::Invalid]))).boxed()
}

impl Builder<'_> {
    /// Every pattern is made here, so that none is taller than an expression may be.
    fn pattern(&mut self, mut kind: PatternKind, span: Span) -> Pattern {
        kind.trim();
        let mut pattern = Pattern { kind, span };
        let mut height = 0;
        pattern.each_child(&mut |child| height = height.max(self.height(child.span) + 1));
        if height > limits::EXPRESSION_DEPTH {
            self.too_deep.get_or_insert(span);
            (pattern.kind, height) = (PatternKind::Any, 0);
        }
        self.heights[span.start as usize] = height as u8;
        pattern
    }

    fn bad_pattern(&mut self, span: Span, message: Message, help: Message) {
        self.error(Code::InvalidPattern, span, message, help);
    }

    fn capture(&mut self, pattern: Pattern, name: Name, span: Span) -> Pattern {
        self.check_bindable(&name);
        if &*name.text == "_" {
            let message = msg!("`_` keeps nothing, so it cannot follow `as`");
            self.bad_pattern(name.span, message, msg!("choose another name, or delete `as _`"));
        }
        self.pattern(PatternKind::Capture(Box::new(pattern), name), span)
    }

    fn named_pattern(&mut self, (dotted, items): (Expr, Option<Vec<Item>>), span: Span) -> Pattern {
        let first = self.words.spans.partition_point(|token| token.start < span.start);
        if self.words.text(first) == "_" && self.words.span(first) != span {
            let message = msg!("`_` matches anything, so nothing can be added to it");
            self.bad_pattern(span, message, msg!("write `_` alone"));
        }
        match (dotted, items) {
            (class, Some(items)) => self.class_pattern(class, items, span),
            (Expr { kind: ExprKind::Name(name), .. }, None) => {
                let any = self.pattern(PatternKind::Any, span);
                if &*name.text == "_" { any } else { self.capture(any, name, span) }
            }
            (value, None) => self.pattern(PatternKind::Value(value), span),
        }
    }

    /// The pattern of an item that should have nothing around it.
    fn plain(&mut self, item: Item) -> Pattern {
        if item.keyword.is_some() || item.star.is_some() || item.after_colon.is_some() {
            let message = msg!("`{text}` cannot stand here", text = self.text(item.span));
            let help = msg!("write `[first, *rest]`, `{{\"key\": x, **rest}}` or `Point(x=0)`");
            self.bad_pattern(item.span, message, help);
        }
        item.first
    }

    fn sequence_or_single(&mut self, mut items: Vec<Item>, comma: bool, span: Span) -> Pattern {
        if items.len() == 1 && !comma {
            return self.plain(items.remove(0));
        }
        self.sequence(items, span)
    }

    fn sequence(&mut self, written: Vec<Item>, span: Span) -> Pattern {
        let (mut items, mut star) = (Vec::new(), None);
        for mut item in written {
            if item.star == Some(Kind::Star) && item.is_one_word() {
                item.star = None;
                if star.replace(items.len()).is_some() {
                    let message = msg!("only one name in a pattern can take the rest");
                    self.bad_pattern(item.span, message, msg!("keep one `*`: `[first, *rest]`"));
                }
            }
            items.push(self.plain(item));
        }
        self.pattern(PatternKind::Sequence { items, star }, span)
    }

    fn mapping(&mut self, mut written: Vec<Item>, span: Span) -> Pattern {
        let takes_rest = |item: &mut Item| {
            item.star == Some(Kind::DoubleStar)
                && item.is_one_word()
                && !matches!(item.first.kind, PatternKind::Any)
        };
        let rest = match written.pop_if(takes_rest).map(|it| self.plain(Item { star: None, ..it }))
        {
            Some(Pattern { kind: PatternKind::Capture(_, name), .. }) => Some(name),
            _ => None,
        };
        let mut items = Vec::new();
        for item in written {
            match item {
                Item {
                    keyword: None,
                    star: None,
                    first: Pattern { kind: PatternKind::Value(key), .. },
                    after_colon: Some(value),
                    is_bare: true,
                    ..
                } => items.push((key, *value)),
                Item { span, .. } => {
                    let message =
                        msg!("each entry of this pattern is a fixed key, a `:` and a pattern");
                    let help =
                        msg!("write `{{\"drive\": drive}}`; `**rest` comes last, and has a name");
                    self.bad_pattern(span, message, help);
                }
            }
        }
        self.pattern(PatternKind::Mapping { items, rest }, span)
    }

    fn class_pattern(&mut self, class: Expr, items: Vec<Item>, span: Span) -> Pattern {
        let (mut args, mut keywords) = (Vec::new(), Vec::new());
        for mut item in items {
            if let Some(keyword) = item.keyword.take() {
                self.check_bindable(&keyword);
                keywords.push((keyword, self.plain(item)));
                continue;
            }
            if !keywords.is_empty() {
                let message = msg!("a pattern without a name cannot follow one with a name");
                let help = msg!("move it before the named ones, or give it its name too");
                self.bad_pattern(item.span, message, help);
            }
            args.push(self.plain(item));
        }
        self.pattern(PatternKind::Class { class, args, keywords }, span)
    }
}

impl Item {
    /// Whether its pattern is a name or `_`.
    fn is_one_word(&self) -> bool {
        self.is_bare
            && match &self.first.kind {
                PatternKind::Capture(_, name) => name.span == self.first.span,
                kind => matches!(kind, PatternKind::Any),
            }
    }
}
