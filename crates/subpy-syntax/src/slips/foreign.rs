//! Habits from other languages, and misspelt keywords.

use subpy_message::msg;

use super::Slip;
use crate::token::Kind;
use crate::{Code, Diagnostic, nearest};

const STATEMENT_KEYWORDS: [&str; 19] = [
    "assert", "def", "del", "elif", "else", "for", "from", "global", "if", "import", "return",
    "while", "class", "try", "except", "finally", "raise", "yield", "match",
];

pub(super) fn line_start(slip: &Slip<'_>) -> Option<Diagnostic> {
    let (message, help) = match slip.words.kinds {
        [Kind::DoubleSlash, ..] | [Kind::Slash, Kind::Star | Kind::DoubleStar, ..] => {
            (msg!("a comment starts with `#` in Python"), msg!("write `# like this` on each line"))
        }
        [Kind::ShiftRight, Kind::Greater, ..] => {
            (msg!("`>>>` is Python's prompt, and not part of the code"), msg!("delete it"))
        }
        _ => return None,
    };
    Some(slip.error(Code::ForeignSyntax, 0, message, help))
}

/// A line that starts with a name where a keyword was meant, or none is needed.
pub(super) fn first_word(slip: &Slip<'_>) -> Option<Diagnostic> {
    let words = slip.words;
    let ends_with_colon = words.kinds.last() == Some(&Kind::Colon);
    if words.kinds[0] != Kind::Name || !(slip.at == 1 || ends_with_colon) {
        return None;
    }
    let (word, rest) = (words.text(0), slip.text_between(1, words.len()));
    let is_declaration = words.kind(1) == Some(Kind::Name) && words.kind(2) == Some(Kind::Assign);
    let help = match word {
        "print" if slip.found().is_some_and(Kind::starts_value) => {
            let message = msg!("`print` is a function, so what it prints goes in brackets");
            let help = msg!("write `print({rest})`");
            return Some(slip.error(Code::PrintWithoutBrackets, 0, message, help));
        }
        "elsif" | "elseif" => msg!("write `elif {rest}`"),
        "function" | "func" | "fn" | "define" | "void" => msg!("write `def {rest}`"),
        "foreach" => msg!("write `for item in items:`"),
        "match" if !ends_with_colon => return Some(super::missing_colon(words, words.len())),
        "match" => return None,
        "case" if slip.is_case => return None,
        "case" => {
            let message = msg!("this `case` has no `match` to belong to");
            let help = msg!("indent it under `match value:`");
            return Some(slip.error(Code::MisplacedClause, 0, message, help));
        }
        "switch" => msg!("write `match value:`, with an indented `case` for each choice"),
        "catch" | "rescue" => msg!("write `except ValueError as error:`"),
        "throw" => msg!("write `raise ValueError(\"why\")`"),
        "struct" | "enum" | "interface" => msg!("write `class {rest}`"),
        "do" | "loop" | "repeat" | "until" => msg!("write `while condition:`"),
        "unless" => msg!("write `if not {rest}`"),
        "var" | "let" | "const" | "local" | "int" | "float" | "double" | "bool" | "str"
            if is_declaration =>
        {
            msg!("a variable needs no word before it: write `{rest}`")
        }
        _ => {
            let keyword = nearest(word, STATEMENT_KEYWORDS)?;
            let message = msg!("`{word}` is not a keyword");
            let help = msg!("did you mean `{keyword}`?");
            return Some(slip.error(Code::MisspeltKeyword, 0, message, help));
        }
    };
    let message = msg!("Python has no `{word}` statement");
    Some(slip.error(Code::ForeignSyntax, 0, message, help))
}

pub(super) fn operator(slip: &Slip<'_>) -> Option<Diagnostic> {
    let (words, at) = (slip.words, slip.at);
    let found = slip.found();
    if let [.., before, sign @ (Kind::Plus | Kind::Minus), same] = words.kinds[..at]
        && sign == same
        && before.ends_value()
    {
        let sign = slip.text(at - 1);
        let is_whole_line = found.is_none() && !words.kinds[0].is_keyword();
        let target = slip.text_between(if is_whole_line { 0 } else { at - 3 }, at - 2);
        let message = msg!("Python has no `{sign}{sign}` operator");
        let help = msg!("write `{target} {sign}= 1`, as a statement of its own");
        return Some(Diagnostic::new(
            Code::ForeignSyntax,
            words.between(at - 2, at),
            message,
            help,
        ));
    }
    if found != Some(Kind::Name) {
        return None;
    }
    let word = words.text(at);
    let lower = word.to_ascii_lowercase();
    if Kind::of(&lower).is_some_and(Kind::is_keyword) {
        let message = msg!("`{word}` is not a keyword: capital letters matter");
        return Some(slip.error(Code::MisspeltKeyword, at, message, msg!("write `{lower}`")));
    }
    let (at, help) = match lower.as_str() {
        "mod" => (at, msg!("write `%` for the remainder")),
        "div" => (at, msg!("write `//` to divide and round down")),
        "xor" => (at, msg!("write `a != b` for two truth values, or `a ^ b` for bits")),
        "then" | "do" => {
            (at, msg!("end the line with `:`, and indent the lines that belong to it"))
        }
        _ if at > 0 && words.text(at - 1) == "new" => (at - 1, msg!("leave it out")),
        _ => return None,
    };
    Some(slip.error(
        Code::ForeignSyntax,
        at,
        msg!("Python has no `{word}`", word = slip.text(at)),
        help,
    ))
}
