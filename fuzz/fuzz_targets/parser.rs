//! Any text is parsed, resolved and checked, and whatever is said about it can be shown.

#![no_main]

use subpy::{Analysis, Library, with_stack};

libfuzzer_sys::fuzz_target!(|source: &str| {
    with_stack(|| {
        let diagnostics = Analysis::new(source, &Library::SCRIPT).diagnostics;
        for diagnostic in &diagnostics {
            assert!(source.get(diagnostic.span.range()).is_some(), "{diagnostic:?}");
        }
        subpy_syntax::render(&diagnostics, "bot.py", source, false);
    });
});
