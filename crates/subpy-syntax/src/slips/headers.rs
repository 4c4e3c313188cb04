//! Mistakes in the first line of a compound statement.

use subpy_message::msg;

use super::Slip;
use crate::token::{Kind, Words};
use crate::{Code, Diagnostic, excerpt};

pub(super) fn clause(slip: &Slip<'_>) -> Option<Diagnostic> {
    let words = slip.words;
    let rest = |from| slip.text_between(from, words.len());
    Some(match words.kinds {
        [Kind::Else, Kind::If, ..] => {
            let (message, help) = (
                msg!("Python has no `else if`"),
                msg!("write `elif {condition}`", condition = rest(2)),
            );
            Diagnostic::new(Code::ForeignSyntax, words.between(0, 2), message, help)
        }
        [Kind::Else, .., Kind::Colon] if slip.at == 1 => {
            let help = msg!("write `elif {condition}`, or `else:` alone", condition = rest(1));
            slip.error(Code::InvalidSyntax, 1, msg!("`else` takes no condition"), help)
        }
        [Kind::If | Kind::Elif | Kind::While, Kind::Colon, ..] => {
            let message = msg!("`{keyword}` needs a condition", keyword = words.text(0));
            let help = match words.kinds[0] {
                Kind::While => msg!("write `while True:` to loop until a `break`"),
                _ => msg!("write one, as in `if hp < 2:`; for all other cases, write `else:`"),
            };
            slip.error(Code::MissingValue, 1, message, help)
        }
        [Kind::Class, ..] if slip.at == 1 => slip.error(
            Code::InvalidSyntax,
            1,
            msg!("a class needs a name"),
            msg!("write `class Name:`"),
        ),
        [Kind::Class, Kind::Name, Kind::Name, Kind::Name, ..] if words.text(2) == "extends" => {
            let (name, base) = (slip.text(1), slip.text(3));
            let help = msg!("write `class {name}({base}):`");
            slip.error(Code::ForeignSyntax, 2, msg!("a base class goes in brackets"), help)
        }
        [Kind::Except, Kind::Name, Kind::Name, Kind::Colon, ..] => {
            let (kind, name) = (slip.text(1), slip.text(2));
            let message = msg!("the name for an error comes after `as`");
            slip.error(Code::InvalidSyntax, 2, message, msg!("write `except {kind} as {name}:`"))
        }
        _ if slip.is_case
            && !words.kinds[..slip.at].contains(&Kind::If)
            && !words.slice(0, slip.at).outermost().any(|(_, kind)| kind == Kind::Colon) =>
        {
            let help = msg!(
                "a pattern is a fixed value, a name or a shape; test anything else in a guard: `case n if n > 3:`"
            );
            slip.error(Code::InvalidPattern, slip.at, msg!("this pattern cannot be read"), help)
        }
        [Kind::Import, ..] if slip.found() == Some(Kind::From) => {
            let (names, module) = (slip.text_between(1, slip.at), rest(slip.at + 1));
            let help = msg!("write `from {module} import {names}`");
            slip.error(Code::ForeignSyntax, slip.at, msg!("`from` comes first in an import"), help)
        }
        [Kind::Import | Kind::From, ..] => {
            let help = msg!("write `import math` or `from math import sqrt, pi`");
            slip.error(Code::InvalidSyntax, slip.at, msg!("this import cannot be read"), help)
        }
        _ => return None,
    })
}

pub(super) fn for_loop(slip: &Slip<'_>) -> Option<Diagnostic> {
    let kinds = slip.words.kinds;
    if kinds[0] != Kind::For {
        return None;
    }
    let counts = kinds.contains(&Kind::Semicolon) || kinds.get(2) == Some(&Kind::Assign);
    let has_in = slip.words.outermost().any(|(_, kind)| kind == Kind::ForIn);
    if !has_in && counts || slip.found().is_some() && slip.words.text(slip.at).starts_with('.') {
        let message = msg!("a `for` loop in Python goes through a list or a range");
        return Some(slip.error(
            Code::ForeignSyntax,
            0,
            message,
            msg!("write `for i in range(10):`"),
        ));
    }
    let message = msg!("a `for` loop needs a variable, `in`, and the values to go through");
    let help = msg!("write `for item in items:`, with no brackets around it");
    (!has_in).then(|| slip.error(Code::InvalidSyntax, slip.at, message, help))
}

pub(super) fn definition(slip: &Slip<'_>) -> Option<Diagnostic> {
    if slip.words.kinds[0] != Kind::Def {
        return None;
    }
    let starts_parameter = matches!(slip.previous(), Some(Kind::OpenParen | Kind::Comma));
    let (code, message, help) = match slip.at {
        1 => {
            let help = msg!("write `def name(parameters):`");
            (Code::InvalidSyntax, msg!("a function needs a name"), help)
        }
        2 => {
            let help = msg!(
                "write `def {name}():`; a name is one word, with `_` for a space",
                name = slip.text(1)
            );
            (Code::InvalidSyntax, msg!("the name of a function must be followed by brackets"), help)
        }
        _ if slip.bracket() == Some(2) && (starts_parameter || slip.found() == Some(Kind::Dot)) => {
            let help = msg!("name it here, `def move(x, y):`, and give the values in the call");
            (Code::InvalidParameter, msg!("a parameter must be a plain name"), help)
        }
        _ => return None,
    };
    Some(slip.error(code, slip.at, message, help))
}

pub(super) fn colon(slip: &Slip<'_>) -> Option<Diagnostic> {
    let words = slip.words;
    let is_last = slip.at + 1 == words.len();
    if slip.found() == Some(Kind::Colon) && is_last
        || slip.previous() == Some(Kind::Colon) && slip.found().is_none()
    {
        let message = msg!("this line ends with `:`, but does not start a block");
        let help = msg!("delete the `:`, or start the line with `if`, `for`, `while` or `def`");
        let error = slip.error(Code::InvalidSyntax, words.len() - 1, message, help);
        return Some(error).filter(|_| !words.kinds[0].starts_block());
    }
    let is_complete = slip.previous().is_some_and(|kind| {
        kind.ends_value() || matches!(kind, Kind::Else | Kind::Try | Kind::Except | Kind::Finally)
    });
    let has_colon = words.outermost().any(|(_, kind)| kind == Kind::Colon);
    if !words.kinds[0].starts_block() || !is_complete || has_colon || slip.bracket().is_some() {
        return None;
    }
    if slip.found() == Some(Kind::OpenCurly) {
        return Some(Diagnostic::braces(words.span(slip.at)));
    }
    Some(missing_colon(words, slip.at))
}

/// `at` is the token before which it is missing.
pub(crate) fn missing_colon(words: Words<'_>, at: usize) -> Diagnostic {
    let header = excerpt(&words.source[words.between(0, at).range()]);
    let message = msg!("`{keyword}` needs a `:` here", keyword = words.text(0));
    let help = if header.ends_with("...") { msg!("add `:`") } else { msg!("write `{header}:`") };
    Diagnostic::new(Code::MissingColon, words.span(at - 1).after(), message, help)
}
