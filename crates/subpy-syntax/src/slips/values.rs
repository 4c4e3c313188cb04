//! Mistakes inside expressions.

use subpy_message::msg;

use super::Slip;
use crate::token::Kind;
use crate::{Code, Diagnostic};

pub(super) fn keyword_as_name(slip: &Slip<'_>) -> Option<Diagnostic> {
    let words = slip.words;
    let is_used_as_name = |&at: &usize| {
        let before = at.checked_sub(1).and_then(|before| words.kind(before));
        let ends_item = matches!(words.kind(at + 1), Some(Kind::Comma | Kind::CloseParen));
        let is_constant = matches!(words.kind(at), Some(Kind::True | Kind::False | Kind::None));
        words.kind(at).is_some_and(Kind::is_keyword)
            && (matches!(words.kind(at + 1), Some(Kind::Assign | Kind::AugAssign))
                && !before.is_some_and(Kind::ends_value)
                && (at == slip.at || !is_constant)
                || matches!(before, Some(Kind::Dot | Kind::Def)) && words.kinds[0] != Kind::From
                || ends_item
                    && !is_constant
                    && matches!(before, Some(Kind::Comma | Kind::OpenParen)))
    };
    let at = [slip.at.saturating_sub(1), slip.at].into_iter().find(is_used_as_name)?;
    let word = words.text(at);
    let message = msg!("`{word}` is a keyword, so it cannot be a name");
    Some(slip.error(Code::KeywordAsName, at, message, msg!("choose another, such as `{word}_`")))
}

pub(super) fn in_fstring(slip: &Slip<'_>) -> Option<Diagnostic> {
    let field = slip.bracket().filter(|&at| slip.words.kinds[at] == Kind::FieldStart)?;
    let message = if slip.at == field + 1 {
        msg!("this `{{` in an f-string has no value after it")
    } else {
        msg!("what is between these braces is not one value")
    };
    let help =
        msg!("write `{{x}}` or `{{x:.2f}}` to show a value, and `{{{{` and `}}}}` to show braces");
    Some(slip.error(Code::InvalidFString, field, message, help))
}

pub(super) fn equals_sign(slip: &Slip<'_>) -> Option<Diagnostic> {
    let (words, at) = (slip.words, slip.at);
    if !matches!(slip.found()?, Kind::Assign | Kind::AugAssign) || at == 0 {
        return None;
    }
    let joined = format!("{}{}", slip.text(at - 1), slip.text(at));
    if Kind::of(&joined).is_some() {
        let (message, help) =
            (msg!("an operator has no space inside it"), msg!("write `{joined}`"));
        return Some(Diagnostic::new(
            Code::InvalidSyntax,
            words.between(at - 1, at + 1),
            message,
            help,
        ));
    }
    if !slip.previous()?.ends_value() {
        return None;
    }
    let is_assign = slip.found() == Some(Kind::Assign);
    let bracket = slip.bracket();
    let follows_string = slip.previous() == Some(Kind::Str) && is_assign;
    Some(match bracket.map(|bracket| words.kinds[bracket]) {
        Some(Kind::OpenCurly) if follows_string => {
            let message = msg!("a dict has `:` between a key and its value, not `=`");
            slip.error(
                Code::InvalidSyntax,
                at,
                message,
                msg!("write `{key}: ...`", key = slip.text(at - 1)),
            )
        }
        Some(Kind::OpenParen) if follows_string => {
            let message = msg!("the name of an argument has no quotes");
            slip.error(Code::InvalidArgument, at - 1, message, msg!("write `f(name=value)`"))
        }
        _ => {
            let message = msg!(
                "`{operator}` changes a variable, which cannot be done here",
                operator = slip.text(at)
            );
            let help = if is_assign {
                msg!("to compare two values, write `==`")
            } else {
                msg!("change the variable on a line of its own")
            };
            slip.error(Code::AssignmentInCondition, at, message, help)
        }
    })
}

pub(super) fn conditional(slip: &Slip<'_>) -> Option<Diagnostic> {
    let start = slip.bracket().map_or(1, |bracket| bracket + 1).min(slip.at);
    let before = slip.words.slice(start, slip.at);
    let last =
        |wanted: &[Kind]| before.outermost().filter(|(_, kind)| wanted.contains(kind)).last();
    let (at, Kind::If) = last(&[Kind::If, Kind::Else, Kind::Comma, Kind::Colon])? else {
        return None;
    };
    let is_filter = last(&[Kind::For]).is_some();
    let (message, help) = match slip.found() {
        _ if !slip.previous()?.ends_value() => return None,
        Some(Kind::Else) if is_filter => (
            msg!("an `if` after `for` only leaves items out, so it has no `else`"),
            msg!("choose before the `for`: `[a if test else b for x in xs]`"),
        ),
        Some(Kind::For) => (
            msg!("an `if` before `for` chooses between two values, so it needs an `else`"),
            msg!("to leave items out, put it last: `[x for x in xs if test]`"),
        ),
        Some(kind) if kind.starts_value() || is_filter => return None,
        _ => (
            msg!("this `if` chooses between two values, so it needs an `else`"),
            msg!("write `a if test else b`, or start a line with `if test:`"),
        ),
    };
    Some(slip.error(Code::InvalidSyntax, start + at, message, help))
}

pub(super) fn misplaced_keyword(slip: &Slip<'_>) -> Option<Diagnostic> {
    let (found, word) = (slip.found()?, slip.text(slip.at));
    let starts_statement = matches!(slip.previous(), Some(Kind::Colon | Kind::Semicolon));
    if found.starts_only_statements() || found.starts_block() && starts_statement {
        let message = msg!("`{word}` starts a statement, so it cannot stand here");
        let help = match found {
            Kind::Return if slip.words.kinds.contains(&Kind::Lambda) => {
                msg!("a `lambda` returns its value by itself: `lambda x: x + 1`")
            }
            _ => msg!("start a new line for it"),
        };
        return Some(slip.error(Code::InvalidSyntax, slip.at, message, help));
    }
    let (at, message, help) = match slip.words.kinds[slip.at.saturating_sub(2)..] {
        [Kind::Is, Kind::Not, Kind::In, ..] | [_, Kind::Is, Kind::In, ..] => (
            slip.at,
            msg!("`is` and `in` are two different tests"),
            msg!("write `x in xs` or `x not in xs`"),
        ),
        [before, Kind::Not, ..]
            if before.ends_value() && found != Kind::In && slip.previous() == Some(Kind::Not) =>
        {
            (
                slip.at - 1,
                msg!("`not` goes before a whole test"),
                msg!("write `a != b`, `not a` or `a not in b`"),
            )
        }
        [_, _, Kind::For, ..] if found == Kind::For => (
            slip.at,
            msg!("a comprehension needs brackets of its own"),
            msg!("write `[x for x in xs]`"),
        ),
        [_, _, Kind::Lambda, ..] if found == Kind::Lambda => {
            (slip.at, msg!("a `lambda` needs brackets here"), msg!("write `(lambda x: x + 1)`"))
        }
        _ => return None,
    };
    Some(slip.error(Code::InvalidSyntax, at, message, help))
}

/// Two values with nothing between them.
pub(super) fn neighbours(slip: &Slip<'_>) -> Option<Diagnostic> {
    if !slip.previous()?.ends_value() {
        return None;
    }
    let (at, found) = (slip.at, slip.found()?);
    let in_dict = slip.bracket().is_some_and(|at| slip.words.kinds[at] == Kind::OpenCurly);
    // Adjacent strings join, so `"a": "x" "b": 1` goes wrong only at the second colon.
    let at = match slip.words.kinds[..at] {
        [.., Kind::Str, Kind::Str] if in_dict && found == Kind::Colon => at - 1,
        _ if found.starts_value() => at,
        _ => return None,
    };
    let (left, right) = (slip.text(at - 1), slip.text(at));
    if slip.bracket().is_none() {
        let help =
            msg!("add an operator such as `+`; text needs quotes, and a name has `_` for a space");
        let message = msg!("something is missing between `{left}` and `{right}`");
        return Some(slip.error(Code::InvalidSyntax, at, message, help));
    }
    let follows_key =
        matches!(slip.words.kinds[..at], [.., Kind::OpenCurly | Kind::Comma, Kind::Str]);
    Some(if in_dict && follows_key {
        let help = msg!("write `{left}: {right}`");
        slip.error(
            Code::MissingColon,
            at - 1,
            msg!("a `:` is missing between `{left}` and `{right}`"),
            help,
        )
    } else {
        let help = msg!("write `{left}, {right}`, or put an operator such as `+` between them");
        slip.error(
            Code::MissingComma,
            at - 1,
            msg!("a comma may be missing between `{left}` and `{right}`"),
            help,
        )
    })
}

pub(super) fn missing_value(slip: &Slip<'_>) -> Option<Diagnostic> {
    let previous = slip.previous().filter(|kind| !kind.ends_value())?;
    let text = slip.text(slip.at - 1);
    let is_comparison = slip.found().is_some_and(Kind::is_comparison);
    let no_name = msg!("a name is missing after `{text}`");
    let no_value = msg!("a value is missing after `{text}`");
    let (message, help) = match previous {
        Kind::Dot => (no_name, msg!("write the attribute, as in `state.me`")),
        Kind::Global | Kind::Nonlocal => (no_name, msg!("list only names: `global target, mode`")),
        Kind::And | Kind::Or if is_comparison => {
            (no_value, msg!("each test has two sides: `x > 1 and x < 5`, or `1 < x < 5`"))
        }
        Kind::Comma | Kind::Semicolon => {
            (msg!("something is missing after `{text}`"), msg!("add it, or delete the extra mark"))
        }
        Kind::Pass | Kind::Break | Kind::Continue => return None,
        _ if slip.found().is_none() => {
            (no_value, msg!("add it; to go on in the next line, put the whole value in brackets"))
        }
        _ => (no_value, msg!("add a number, a variable or another value")),
    };
    Some(slip.error(Code::MissingValue, slip.at - 1, message, help))
}
