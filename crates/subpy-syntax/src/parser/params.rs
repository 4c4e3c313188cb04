//! The parameters of a `def` or a `lambda`.

use std::collections::BTreeSet;

use chumsky::prelude::*;
use subpy_message::msg;

use super::{Build, Builder, Rule, name, token};
use crate::ast::{Expr, Name, Param, Params};
use crate::token::Kind;
use crate::{Code, Span};

/// A parameter after any `*` or `**`, or a lone `*` or `/`.
struct Written {
    mark: Option<Kind>,
    param: Option<Param>,
    span: Span,
}

pub(super) fn params<'a>(expr: Rule<'a, Expr>, annotation: Rule<'a, ()>) -> Rule<'a, Params> {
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
        .build(|builder, written, _| builder.params(written))
}

impl Builder<'_> {
    /// Refused parameters are kept as plain ones, so that their names are defined.
    fn params(&mut self, written: Vec<Written>) -> Params {
        let mut params = Params::default();
        let mut seen = BTreeSet::new();
        let (mut after_default, mut keyword_only) = (false, false);
        for Written { mark, param, span } in written {
            let Some(param) = param else {
                let what =
                    msg!("`{marker}` as a marker among parameters", marker = self.text(span));
                let help = msg!("delete it: any parameter can be given by position or by name");
                self.refuse(Code::UnsupportedParameterMarker, span, what, help);
                keyword_only |= mark == Some(Kind::Star);
                continue;
            };
            if !seen.insert(param.name.text.clone()) {
                let message =
                    msg!("two parameters are called `{name}`", name = self.text(param.name.span));
                self.error(Code::InvalidParameter, span, message, msg!("rename one of them"));
                continue;
            }
            self.check_bindable(&param.name);
            match mark {
                Some(Kind::Star) if params.rest.is_none() && param.default.is_none() => {
                    params.rest = Some(param.name);
                    continue;
                }
                Some(Kind::Star) => {
                    let message =
                        msg!("a function can have one `*` parameter, which has no default");
                    self.error(
                        Code::InvalidParameter,
                        span,
                        message,
                        msg!("write `def f(a, *rest):`"),
                    );
                }
                Some(_) => {
                    let help = msg!("list the parameters by name, or take one dict");
                    self.refuse(Code::UnsupportedDoubleStar, span, msg!("a `**` parameter"), help);
                }
                None if keyword_only => {}
                None if params.rest.is_some() => {
                    let (what, help) =
                        (msg!("a parameter after `*args`"), msg!("move it before the `*`"));
                    self.refuse(Code::UnsupportedParameterMarker, span, what, help);
                }
                None if after_default && param.default.is_none() => self.needs_default(&param.name),
                None => {}
            }
            after_default |= param.default.is_some();
            params.named.push(param);
        }
        params.named.shrink_to_fit();
        params
    }

    fn needs_default(&mut self, name: &Name) {
        let text = self.text(name.span);
        let message = msg!("`{text}` has no default, but a parameter before it has one");
        let help = msg!("move `{text}` before those with defaults, or write `{text}=None`");
        self.error(Code::InvalidParameter, name.span, message, help);
    }
}
