//! Lines that are not parsed, because they are refused whole or make no sense. What they would
//! define is guessed from their tokens, so that later checks do not call those names undefined.

use subpy_message::{Message, msg};

use crate::ast::{Expr, ExprKind, Name, Param, Params};
use crate::parser::Header;
use crate::token::{Kind, Words};
use crate::{Code, Diagnostic};

/// The refusal of a statement that its first words give away.
pub(crate) fn refusal(words: Words<'_>) -> Option<Diagnostic> {
    let second = words.kind(1);
    let soft_keyword = |word: &str| words.text(0) == word;
    let (code, what, help) = match words.kinds[0] {
        Kind::With | Kind::Async if words.kinds.iter().take(2).any(|&kind| kind == Kind::With) => (
            Code::UnsupportedWith,
            Message::verbatim("`with`"),
            msg!(
                "there are no files or locks to close here, so write the lines of the block alone"
            ),
        ),
        Kind::Name
            if soft_keyword("type")
                && second == Some(Kind::Name)
                && matches!(words.kind(2), Some(Kind::Assign | Kind::OpenSquare)) =>
        {
            let help = msg!("delete the line: annotations are ignored, so they may use any name");
            (Code::UnsupportedTypeSyntax, msg!("a `type` alias"), help)
        }
        Kind::Name if soft_keyword("lazy") && matches!(second, Some(Kind::Import | Kind::From)) => {
            (
                Code::UnsupportedLazyImport,
                Message::verbatim("`lazy import`"),
                msg!("leave out `lazy`"),
            )
        }
        _ => return None,
    };
    Some(Diagnostic::unsupported(code, words.span(0), what, help))
}

pub(crate) fn is_match(words: Words<'_>) -> bool {
    words.text(0) == "match" && words.len() > 2 && words.kinds.last() == Some(&Kind::Colon)
}

/// The header that the line was most likely meant to be.
pub(crate) fn header(words: Words<'_>) -> Header {
    let unknown = || Expr { kind: ExprKind::Refused, span: words.span(0) };
    let start = usize::from(words.kinds[0] == Kind::Async);
    let is_def = words.kind(start) == Some(Kind::Def)
        || (words.kinds.starts_with(&[Kind::Name, Kind::Name, Kind::OpenParen])
            && matches!(words.kinds.last(), Some(Kind::Colon | Kind::OpenCurly))
            && !is_match(words)
            && words.text(0) != "case");
    match words.kinds {
        _ if is_def && words.kind(start + 1) == Some(Kind::Name) => {
            let mut names = names_where(words, |at| at > start + 1);
            names.sort_by(|a, b| a.text.cmp(&b.text));
            names.dedup_by(|a, b| a.text == b.text);
            let named = names.into_iter().map(|name| Param { name, default: None }).collect();
            Header::Def(words.name(start + 1), Params { named, ..Params::default() })
        }
        [_, Kind::Assign, ..] => Header::Refused(bound_names(words)),
        [Kind::If, ..] => Header::If(unknown()),
        [Kind::Elif, ..] | [Kind::Else, Kind::If, ..] => Header::Elif(unknown()),
        [Kind::Else, ..] => Header::Else,
        [Kind::At, ..] => Header::Decorator(unknown()),
        [Kind::Class, Kind::Name, ..] => Header::Class(words.name(1), Some(unknown())),
        [Kind::Try, ..] => Header::Try,
        [Kind::Except, ..] => Header::Except(Some(unknown()), bound_names(words).pop()),
        [Kind::Finally, ..] => Header::Finally,
        _ if is_match(words) => Header::Match(unknown()),
        _ => Header::Refused(bound_names(words)),
    }
}

fn bound_names(words: Words<'_>) -> Vec<Name> {
    let binds_all = matches!(words.kinds[0], Kind::Import | Kind::From | Kind::Def | Kind::Global)
        || matches!(words.text(0), "case" | "lazy")
        || (words.kinds[0] == Kind::Name
            && words.kinds.last() == Some(&Kind::Colon)
            && !is_match(words));
    let last = |wanted: Kind| words.outermost().filter(|&(_, kind)| kind == wanted).last();
    let assigned = last(Kind::Assign).or(last(Kind::ForIn)).map_or(0, |(at, _)| at);
    let imported = last(Kind::Import).map_or(usize::MAX, |(at, _)| at);
    let renamed = words.kinds.iter().position(|&kind| kind == Kind::As).unwrap_or(usize::MAX);
    names_where(words, |at| {
        let is_whole = !matches!(words.kind(at + 1), Some(Kind::Dot | Kind::OpenSquare));
        binds_all
            || (at < assigned && is_whole)
            || at > imported.min(renamed)
            || (at == 1 && words.text(0) == "type")
            || (words.kinds[0] == Kind::For && words.kind(at + 1) == Some(Kind::Assign))
    })
}

/// The names that `:=` binds in a line.
pub(crate) fn walrus_names(words: Words<'_>) -> Vec<Name> {
    names_where(words, |at| words.kind(at + 1) == Some(Kind::Walrus))
}

fn names_where(words: Words<'_>, wanted: impl Fn(usize) -> bool) -> Vec<Name> {
    let is_attribute = |at: usize| at > 0 && words.kinds[at - 1] == Kind::Dot;
    (0..words.len())
        .filter(|&at| words.kinds[at] == Kind::Name && !is_attribute(at) && wanted(at))
        .map(|at| words.name(at))
        .collect()
}
