//! Tokens are pieces of the source, in order.

#![no_main]

libfuzzer_sys::fuzz_target!(|source: &str| {
    let mut start = 0;
    for span in subpy_syntax::token_spans(source) {
        assert!(span.start >= start && source.get(span.range()).is_some(), "{span:?}");
        start = span.start;
    }
});
