//! The hashes of tables. They are never visible, and their secret seed keeps a script from choosing
//! keys that collide, which would cost time but no fuel.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use foldhash::SharedSeed;
pub(crate) use foldhash::quality::{FoldHasher, SeedableRandomState as Seeds};

use crate::value::{Tag, Value};

/// The same in the whole process, so that a program can hold the hashes of its literals.
pub(crate) fn hasher() -> Seeds {
    static SECRET: LazyLock<(u64, SharedSeed)> = LazyLock::new(|| {
        let entropy = std::hash::RandomState::new();
        (entropy.hash_one(0), SharedSeed::from_u64(entropy.hash_one(1)))
    });
    Seeds::with_seed(SECRET.0, &SECRET.1)
}

#[inline(always)]
pub(crate) fn write_hash(hasher: &mut FoldHasher, tag: Tag, bits: u64) {
    hasher.write_u128(u128::from(tag as u8) << 64 | u128::from(bits));
}

/// The hash of an `Int`, a `Short` or a `Pair`.
#[inline(always)]
pub(crate) fn hash_immediate(state: &Seeds, key: Value) -> u32 {
    let mut hasher = state.build_hasher();
    write_hash(&mut hasher, key.tag, key.bits);
    hasher.finish() as u32
}

/// The hash of a longer string.
pub(crate) fn hash_text(state: &Seeds, text: &str) -> u32 {
    let mut hasher = state.build_hasher();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

/// A table's hash for what `hash()` gives. Which of those collide is the same on every machine, so
/// that `__eq__` is called equally often, and only where they land is secret.
#[inline]
pub(crate) fn scatter(state: &Seeds, visible: i64) -> u32 {
    let secret = state.hash_one(0u8);
    let once = ((visible ^ visible >> 32) as u32).wrapping_mul(secret as u32 | 1);
    (once ^ once >> 15).wrapping_mul((secret >> 32) as u32 | 1)
}
