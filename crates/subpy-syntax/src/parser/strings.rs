//! Adjacent string literals and f-strings, joined into one expression.

use chumsky::prelude::*;
use subpy_message::{Message, msg};

use super::{Build, Builder, Rule, brackets, name, token};
use crate::ast::{Conversion, Expr, ExprKind, FStringPart, Name};
use crate::token::Kind;
use crate::{Code, Span, limits};

type Parts = Vec<FStringPart>;

pub(super) fn strings<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Expr> {
    let plain = token(Kind::Str).build(|builder, _, span| (false, builder.plain_string(span)));
    let start = token(Kind::FStringStart).build(|builder, _, span| {
        if builder.words.source[span.range()].contains(['t', 'T']) {
            let help = msg!("use an f-string: `f\"hp {{hp}}\"`");
            builder.refuse(Code::UnsupportedTemplateString, span, msg!("a template string"), help);
        }
        true
    });
    let fstring = start.then(parts(expr)).then_ignore(token(Kind::FStringEnd));
    plain.or(fstring).repeated().at_least(1).collect().build(|builder, literals: Vec<_>, span| {
        let is_fstring = literals.iter().any(|(is_fstring, _)| *is_fstring);
        let mut parts = joined(literals.into_iter().flat_map(|(_, parts)| parts));
        let kind = match parts.pop_if(|_| !is_fstring) {
            Some(FStringPart::Text(text)) => ExprKind::Str(text),
            _ if is_fstring => ExprKind::FString(parts),
            _ => ExprKind::Str("".into()),
        };
        builder.expr(kind, span)
    })
}

fn parts<'a>(expr: Rule<'a, Expr>) -> Rule<'a, Parts> {
    recursive(|parts| {
        let text = one_of([Kind::FStringText, Kind::FStringRawText])
            .build(|builder, kind, span| builder.text_part(span, kind == Kind::FStringRawText));
        let value = brackets::expressions(expr).then(token(Kind::Assign).or_not());
        let field = value
            .build(|builder, (value, equals), span| {
                builder.allow_yield(&value);
                (value, equals.map(|_| builder.echo(span)))
            })
            .then(token(Kind::Bang).ignore_then(name()).or_not())
            .then(token(Kind::Colon).ignore_then(parts).or_not())
            .delimited_by(token(Kind::FieldStart), token(Kind::FieldEnd))
            .build(|builder, (((value, echo), conversion), spec): (_, Option<Parts>), _| {
                let implied = (echo.is_some() && spec.is_none()).then_some(Conversion::Repr);
                let conversion = conversion.map(|name| builder.conversion(&name)).or(implied);
                let field =
                    FStringPart::Field { value, conversion, spec: spec.unwrap_or_default() };
                echo.into_iter().chain([field]).collect()
            });
        text.or(field).repeated().collect().map(|all: Vec<Parts>| joined(all.into_iter().flatten()))
    })
    .boxed()
}

/// Joins neighbouring texts and drops empty ones.
fn joined(parts: impl Iterator<Item = FStringPart>) -> Parts {
    let (mut joined, mut text) = (Vec::new(), String::new());
    let flush = |text: &mut String, joined: &mut Parts| {
        if !text.is_empty() {
            joined.push(FStringPart::Text(std::mem::take(text).into()));
        }
    };
    for part in parts {
        if let FStringPart::Text(more) = &part {
            text.push_str(more);
        } else {
            flush(&mut text, &mut joined);
            joined.push(part);
        }
    }
    flush(&mut text, &mut joined);
    joined.shrink_to_fit();
    joined
}

impl Builder<'_> {
    fn plain_string(&mut self, span: Span) -> Parts {
        let literal = &self.words.source[span.range()];
        let (prefix, quoted) = literal.split_at(literal.find(['"', '\'']).unwrap_or(0));
        if prefix.contains(['b', 'B']) {
            let help = msg!("leave out the `b` to get a string, or use a list of numbers");
            self.refuse(Code::UnsupportedBytes, span, msg!("a bytes literal"), help);
            return Vec::new();
        }
        let quotes = if quoted.starts_with("\"\"\"") || quoted.starts_with("'''") { 3 } else { 1 };
        let (start, end) = (span.start as usize + prefix.len(), span.end as usize);
        self.text_part(span.file.span(start + quotes, end - quotes), prefix.contains(['r', 'R']))
    }

    fn text_part(&mut self, span: Span, raw: bool) -> Parts {
        let mut text = String::new();
        self.decode(span, raw, &mut text);
        vec![FStringPart::Text(text.into())]
    }

    /// What `{x = }` shows before the value: all that is around its tokens, but for comments.
    fn echo(&mut self, tokens: Span) -> FStringPart {
        let spans = self.words.spans;
        let first = spans.partition_point(|span| span.start < tokens.start);
        let after = spans.partition_point(|span| span.start < tokens.end);
        self.echoed += (spans[after].start - spans[first - 1].end) as usize;
        if self.echoed > limits::ECHOED_BYTES {
            let limit = limits::ECHOED_BYTES >> 10;
            let message = msg!("`=` in f-strings repeats more than {limit} KiB of this file");
            self.error(Code::SourceTooLarge, tokens, message, msg!("leave out the `=`"));
            return FStringPart::Text("".into());
        }
        let mut text = String::new();
        for at in first..=after {
            let gap = &self.words.source[spans[at - 1].end as usize..spans[at].start as usize];
            let lines = gap.lines().map(|line| line.split('#').next().unwrap_or(line));
            text += &lines.collect::<Vec<_>>().join("\n");
            text.extend(gap.ends_with('\n').then_some('\n'));
            if at < after {
                self.decode(spans[at], true, &mut text);
            }
        }
        FStringPart::Text(text.into())
    }

    fn conversion(&mut self, name: &Name) -> Conversion {
        let touches = self.words.source[..name.span.start as usize].ends_with('!');
        match &*name.text {
            "s" if touches => return Conversion::Str,
            "r" if touches => {}
            "a" if touches => {
                self.refuse(
                    Code::UnsupportedConversion,
                    name.span,
                    Message::verbatim("`!a`"),
                    msg!("write `!r`"),
                );
            }
            _ => {
                let message = msg!("only `r` or `s` can come straight after `!` in an f-string");
                let help = msg!("write `{{x!r}}`; a format goes after a colon, as in `{{x:.2f}}`");
                self.error(Code::InvalidFString, name.span, message, help);
            }
        }
        Conversion::Repr
    }
}
