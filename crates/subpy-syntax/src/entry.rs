//! Where an entry of an interactive session ends.

use crate::token::Kind;
use crate::{Code, Diagnostics, FileId, lexer};

/// Whether more lines must be read after `entry`, whose last line has no line break. As in Python,
/// a compound statement goes on until a blank line.
pub fn is_unfinished(entry: &str) -> bool {
    let mut diagnostics = Diagnostics::default();
    let tokens = lexer::lex(entry, FileId::MAIN, &mut diagnostics);
    let kinds = || tokens.iter().map(|token| token.kind);
    let ends_in_text = diagnostics.last().is_some_and(|last| {
        let text = entry[last.span.range()].trim_start_matches(char::is_alphabetic);
        last.code == Code::UnclosedString && (text.starts_with("\"\"\"") || text.starts_with("'''"))
    });
    if ends_in_text || entry.ends_with('\\') {
        return true;
    }
    // A decorator waits for its `def`.
    let is_decorated = kinds().next() == Some(Kind::At);
    let open = kinds().map(|kind| i32::from(kind.closer().is_some()) - i32::from(kind.is_closer()));
    let starts_block = kinds().next().is_some_and(Kind::starts_block)
        || kinds()
            .zip(kinds().skip(1).chain([Kind::Newline]))
            .any(|pair| pair == (Kind::Colon, Kind::Newline));
    let ends_blank = entry.rsplit('\n').next().is_some_and(|line| line.trim().is_empty());
    let lacks_colon = !kinds().any(|kind| kind == Kind::Colon);
    diagnostics.iter().all(|diagnostic| !diagnostic.is_error())
        && (open.sum::<i32>() > 0
            || (!ends_blank && (is_decorated || (starts_block && !lacks_colon))))
}

#[test]
fn an_entry_goes_on_while_something_is_open() {
    for entry in ["f(1,", "x = '''a\n", "1 + \\", "if a:", "if a: b", "def f():\n  a", "[\n"] {
        assert!(is_unfinished(entry), "{entry:?}");
    }
    for entry in ["class A: pass", "try: a", "try: a\nexcept: b", "match a:", "@f", "@f\ndef g():"]
    {
        assert!(is_unfinished(entry), "{entry:?}");
    }
    for entry in ["match = 1", "match(a)", "@f\n", "class A:\n  a = 1\n", "a @ b"] {
        assert!(!is_unfinished(entry), "{entry:?}");
    }
    for entry in ["", "f(1,\n2)", "'a", "if a", "if a:\n  b\n  ", "f(1))", "{1: 2}", "f('a"] {
        assert!(!is_unfinished(entry), "{entry:?}");
    }
}
