//! What can be typed at the cursor. The line is usually unfinished, so it is mended first.

use std::collections::BTreeSet;

use arena_bot::{ACTION_KEYS, ENTRY};
use arena_engine::Drive;
use subpy::check::{Ty, Types};
use subpy::resolve::{CLASS_CELL, MODULE, ScopeKind};
use subpy::stdlib;
use subpy_syntax::SPECIAL_METHODS;

use crate::item::{attribute_at, members, touches};
use crate::{Item, ItemKind, Mode};

const KEYWORDS: &str = "False None True and as assert break case class continue def del elif else \
    except finally for from global if import in is lambda match nonlocal not or pass raise return \
    try while yield";

/// Stands for the name that is being typed.
const BLANK: &str = "_typing_";

/// Where the name starts that ends at `offset`.
pub fn word_start(text: &str, offset: usize) -> usize {
    text[..offset].trim_end_matches(|c: char| c.is_alphanumeric() || c == '_').len()
}

/// All that fits at a byte offset. It is left to the caller to match what is already typed.
pub fn complete(mode: Mode, source: &str, offset: usize) -> Vec<Item> {
    let start = word_start(source, offset);
    let line_start = source[..start].rfind(['\n', '\r']).map_or(0, |at| at + 1);
    let before = &source[line_start..start];
    let mended = format!("{}{BLANK}{}", &source[..start], &source[offset..]);
    let words: Vec<&str> = before.split_whitespace().collect();
    let mut items = match (surrounding(before), &words[..]) {
        (Surrounding::Text(quote), _) if mode == Mode::Bot && quote + 1 == before.len() => {
            action_words(&before[..quote])
        }
        (Surrounding::Text(_) | Surrounding::Comment, _) => Vec::new(),
        (_, ["import" | "from"]) => mode.ask("", |types| {
            stdlib::module_names(types.library)
                .map(|name| Item::plain(name, ItemKind::Module))
                .collect()
        }),
        (_, ["from", module, "import", ..]) => mode.ask("", |types| {
            members(types, stdlib::module(types.library, module).map_or(Ty::Unknown, Ty::Module))
        }),
        (_, ["def"])
            if before.starts_with([' ', '\t']) && source[start..offset].starts_with('_') =>
        {
            SPECIAL_METHODS.iter().map(|name| Item::plain(name, ItemKind::Function)).collect()
        }
        _ if before.ends_with('.') => after_dot(mode, &mended, line_start, start),
        _ => mode.ask(&mended, |types| names(types, start)),
    };
    let mut seen = BTreeSet::new();
    items.retain(|item| !item.label.contains(BLANK) && seen.insert(item.label.clone()));
    items
}

enum Surrounding {
    Code,
    Comment,
    /// A string that was opened at this offset.
    Text(usize),
}

/// What the end of the start of a line is inside. Between the braces of an f-string is code.
fn surrounding(before: &str) -> Surrounding {
    let (mut open, mut chars) = (None, before.char_indices());
    while let Some((at, c)) = chars.next() {
        match (open, c) {
            (None, '#') => return Surrounding::Comment,
            (None, '"' | '\'') => open = Some((at, c)),
            (Some(_), '\\') => drop(chars.next()),
            (Some((_, quote)), _) if quote == c => open = None,
            _ => {}
        }
    }
    match open {
        Some((at, _))
            if !before[..at].ends_with('f')
                || before[at..].rfind('{') <= before[at..].rfind('}') =>
        {
            Surrounding::Text(at)
        }
        _ => Surrounding::Code,
    }
}

/// The keys of an action, or the ways to drive, for a string that starts after `before`.
fn action_words(before: &str) -> Vec<Item> {
    let key = before.trim_end_matches([' ', ':', '=', ']', '"', '\'']);
    if key.ends_with("drive") {
        Drive::ALL.map(|drive| Item::plain(drive.name(), ItemKind::Constant)).into()
    } else if before.trim().is_empty() || before.trim_end().ends_with(['{', ',', '[']) {
        ACTION_KEYS.iter().map(Item::field).collect()
    } else {
        Vec::new()
    }
}

/// Tries the file as it is; then with only the dotted value on its line; then, for a function that
/// nothing calls yet, that value alone in `update`.
fn after_dot(mode: Mode, source: &str, line_start: usize, start: usize) -> Vec<Item> {
    let before = &source[line_start..start];
    let (indent, value) = (&before[..before.len() - before.trim_start().len()], last_value(before));
    let after = &source[source[start..].find(['\n', '\r']).map_or(source.len(), |at| start + at)..];
    let attempts = [
        (source[..start].to_owned(), &source[start..]),
        (format!("{}{indent}{value}", &source[..line_start]), &format!("{BLANK}{after}")),
        (format!("def {}(state): {value}", ENTRY.function), BLANK),
    ];
    let attempt = |(head, tail): (String, &str)| {
        mode.ask(&format!("{head}{tail}"), |types| {
            attribute_at(types, head.len())
                .map_or_else(Vec::new, |(_, object)| members(types, object))
        })
    };
    attempts.into_iter().map(attempt).find(|items| !items.is_empty()).unwrap_or_default()
}

/// The names, dots and whole brackets that `text` ends with.
fn last_value(text: &str) -> &str {
    let mut depth = 0_u32;
    let before = text.trim_end_matches(|c: char| match c {
        ')' | ']' => {
            depth += 1;
            true
        }
        '(' | '[' => depth.checked_sub(1).map(|outer| depth = outer).is_some(),
        _ => depth > 0 || c.is_alphanumeric() || matches!(c, '_' | '.'),
    });
    &text[before.len()..]
}

/// The variables around `offset`, innermost first, then the built-ins and the keywords.
fn names(types: &Types<'_>, offset: usize) -> Vec<Item> {
    let scopes = types.analysis.scopes.scopes.iter().enumerate().rev();
    let around = scopes.filter(|&(id, scope)| id == MODULE || touches(scope.span, offset));
    // What is inside a class does not see its names.
    let around =
        around.enumerate().filter(|(nth, (_, it))| *nth == 0 || it.kind != ScopeKind::Class);
    let variables =
        around.flat_map(|(_, (_, scope))| &scope.variables).map(|&id| Item::variable(types, id));
    let builtins =
        stdlib::builtins(types.library).map(|(name, value)| Item::declared(types, name, value));
    let keywords = KEYWORDS.split(' ').map(|keyword| Item::plain(keyword, ItemKind::Keyword));
    variables.filter(|item| item.label != CLASS_CELL).chain(builtins).chain(keywords).collect()
}
