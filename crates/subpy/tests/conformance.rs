//! Each `conformance/NAME.py` prints `NAME.out`, as CPython does, and ends as its first line says.

#[path = "common/agreed.rs"]
mod agreed;

use std::fs;

#[test]
fn programs_do_as_in_cpython_with_any_collector_and_when_traced() {
    insta::glob!("conformance/*.py", |path| {
        let (source, name) = (fs::read_to_string(path).unwrap(), path.display());
        let outcome = agreed::run(&source, 10_000_000, 16 << 20)
            .unwrap_or_else(|refusal| panic!("{name}: {refusal:?}"));
        let expected = fs::read_to_string(path.with_extension("out")).unwrap();
        for (ours, theirs) in outcome.printed.lines().zip(expected.lines()) {
            assert_eq!(ours, theirs, "{name}");
        }
        let raises = source.lines().next().and_then(|line| line.strip_prefix("# raises: "));
        assert_eq!(outcome.raised.as_deref(), raises, "{name}\n{}", outcome.report);
        assert_eq!(outcome.printed, expected, "{name}");
    });
}
