//! The parameters of a `def` or a `lambda`.

use std::collections::BTreeSet;

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::{Build, Builder, Rule, name, token};
use crate::ast::{Expr, Name, Param, Params};
use crate::token::Kind;
use crate::{Code, Span};

/// A parameter after any `*` or `**`, or a lone `*` or `/`.
pub(super) struct Written {
    mark: Option<Kind>,
    param: Option<Param>,
    span: Span,
}

pub(super) fn params<'a>(expr: Rule<'a, Expr>, annotation: Rule<'a, ()>) -> Rule<'a, Params> {
    written_params(expr, annotation).build(|builder, written, _| builder.params(written))
}

pub(super) fn written_params<'a>(
    expr: Rule<'a, Expr>,
    annotation: Rule<'a, ()>,
) -> Rule<'a, Vec<Written>> {
    let default = token(Kind::Assign).ignore_then(expr).or_not();
    let param = name().then(annotation).then(default);
    let param = param.map(|((name, ()), default)| Some(Param { name, default }));
    let one = choice((
        one_of([Kind::Star, Kind::DoubleStar]).or_not().then(param),
        one_of([Kind::Star, Kind::Slash]).map(|mark| (Some(mark), None)),
    ));
    one.build(|_, (mark, param), span| Written { mark, param, span })
        .separated_by(token(Kind::Comma))
        .allow_trailing()
        .collect()
        .boxed()
}

impl Builder<'_> {
    /// Misplaced parameters are kept as plain ones, so that their names are defined.
    fn params(&mut self, written: Vec<Written>) -> Params {
        let mut params = Params::default();
        let mut seen = BTreeSet::new();
        let (mut after_default, mut star) = (false, None);
        for Written { mark, param, span } in written {
            if let Some(Param { name, .. }) = &param {
                if !seen.insert(name.text.clone()) {
                    let message =
                        msg!("two parameters are called `{name}`", name = self.text(name.span));
                    self.error(Code::InvalidParameter, span, message, msg!("rename one of them"));
                    continue;
                }
                self.check_bindable(name);
            }
            let has_default = param.as_ref().is_some_and(|param| param.default.is_some());
            let name = || param.as_ref().map(|param| param.name.clone());
            match mark {
                _ if params.named_rest.is_some() => {
                    self.out_of_order(span, msg!("nothing can follow the `**` parameter"));
                }
                Some(Kind::Slash) => {
                    if star.is_some() || params.positional_only > 0 || params.named.is_empty() {
                        let message = msg!("`/` stands once, after a parameter and before any `*`");
                        self.out_of_order(span, message);
                    } else {
                        params.positional_only = params.named.len();
                    }
                }
                Some(Kind::Star) if star.is_none() && !has_default => {
                    (star, params.rest) = (Some(span), name());
                    continue;
                }
                Some(Kind::Star) => {
                    let message =
                        msg!("a function can have one `*` parameter, which has no default");
                    let help = msg!("write `def f(a, *rest):`");
                    self.error(Code::InvalidParameter, span, message, help);
                }
                Some(_) if has_default => {
                    self.out_of_order(span, msg!("the `**` parameter cannot have a default"));
                }
                Some(_) => {
                    params.named_rest = name();
                    continue;
                }
                None if star.is_none() && after_default && !has_default => {
                    name().iter().for_each(|name| self.needs_default(name));
                }
                None => {}
            }
            after_default |= has_default;
            params.keyword_only += usize::from(star.is_some() && param.is_some());
            params.named.extend(param);
        }
        if let Some(span) = star.filter(|_| params.rest.is_none() && params.keyword_only == 0) {
            self.out_of_order(span, msg!("a `*` alone needs a named parameter after it"));
        }
        params.named.shrink_to_fit();
        params
    }

    fn out_of_order(&mut self, span: Span, message: Message) {
        let help = msg!("the order is `def f(a, /, b, *rest, c, **named):`");
        self.error(Code::InvalidParameter, span, message, help);
    }

    fn needs_default(&mut self, name: &Name) {
        let text = self.text(name.span);
        let message = msg!("`{text}` has no default, but a parameter before it has one");
        let help = msg!("move `{text}` before those with defaults, or write `{text}=None`");
        self.error(Code::InvalidParameter, name.span, message, help);
    }
}
