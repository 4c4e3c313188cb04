//! Each `conformance/NAME.py` prints `NAME.out`, as CPython does, and ends as its first line says.
//! Its fuel is a rule of the game, so a snapshot holds that.

#[path = "common/agreed.rs"]
mod agreed;

use std::collections::BTreeMap;
use std::fs;

#[test]
fn programs_do_as_in_cpython_with_any_collector_and_when_traced() {
    let mut fuel = BTreeMap::new();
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
        fuel.insert(path.file_stem().unwrap().to_str().unwrap().to_owned(), outcome.fuel);
    });
    let rows: String = fuel.iter().map(|(name, fuel)| format!("{fuel:>8}  {name}\n")).collect();
    insta::assert_snapshot!("fuel", rows);
}
