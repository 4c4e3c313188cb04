//! A script that compiles ends the same way with any collector, with and without the optimiser,
//! and when traced.

#![no_main]

#[path = "../../crates/subpy/tests/common/agreed.rs"]
mod agreed;

use libfuzzer_sys::Corpus;

libfuzzer_sys::fuzz_target!(|source: &str| -> Corpus {
    // A small memory limit brings its edge within reach of so little fuel.
    agreed::run(source, 10_000, 32 << 10).map_or(Corpus::Reject, |_| Corpus::Keep)
});
