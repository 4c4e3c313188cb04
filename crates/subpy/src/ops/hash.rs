//! Hashing keys. Hashes are never visible, and their secret seed keeps a script from choosing
//! keys that collide, which would cost time but no fuel.

use std::hash::{BuildHasher, Hasher};
use std::sync::LazyLock;

use ahash::{AHasher, RandomState};

use super::number::exact_int;
use crate::price::{COPIED_BYTES, ITEM};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

/// The same in the whole process, so that a program can hold the hashes of its literals.
pub(crate) fn hasher() -> RandomState {
    static SEEDED: LazyLock<RandomState> = LazyLock::new(|| {
        let entropy = std::hash::RandomState::new();
        let [a, b, c, d] = [0, 1, 2, 3].map(|n: u8| entropy.hash_one(n));
        RandomState::with_seeds(a, b, c, d)
    });
    SEEDED.clone()
}

#[inline(always)]
fn write(hasher: &mut AHasher, tag: Tag, bits: u64) {
    hasher.write_u128(u128::from(tag as u8) << 64 | u128::from(bits));
}

/// The hash of an `Int`, a `Short` or a `Pair`.
#[inline(always)]
pub(crate) fn hash_immediate(state: &RandomState, key: Value) -> u32 {
    let mut hasher = state.build_hasher();
    write(&mut hasher, key.tag, key.bits);
    hasher.finish() as u32
}

/// The hash of a longer string.
pub(crate) fn hash_text(state: &RandomState, text: &str) -> u32 {
    let mut hasher = state.build_hasher();
    hasher.write(text.as_bytes());
    hasher.finish() as u32
}

/// The one form of all the numbers that equal `key`.
#[inline]
fn normal(key: Value) -> Value {
    match key.tag {
        Tag::Bool => Value::int(key.i64()),
        Tag::Float if key.f64().is_nan() => Value { tag: Tag::Float, bits: u64::MAX },
        Tag::Float => exact_int(key.f64()).map_or(key, Value::int),
        _ => key,
    }
}

impl Machine {
    #[inline(always)]
    pub(crate) fn hash(&self, key: Value) -> Result<u32> {
        match key.tag {
            Tag::Int | Tag::Short | Tag::Pair => Ok(hash_immediate(&self.hasher, key)),
            Tag::Tuple => self.hash_row(self.seq(key)),
            _ => self.hash_any(key),
        }
    }

    #[inline]
    fn hash_any(&self, key: Value) -> Result<u32> {
        let mut hasher = self.hasher.build_hasher();
        self.feed(&mut hasher, key, 0)?;
        Ok(hasher.finish() as u32)
    }

    /// The hash of the tuple of `items`.
    pub(super) fn hash_row(&self, items: &[Value]) -> Result<u32> {
        let mut hasher = self.hasher.build_hasher();
        self.feed_row(&mut hasher, items, 0)?;
        Ok(hasher.finish() as u32)
    }

    #[inline(always)]
    fn feed_row(&self, hasher: &mut AHasher, items: &[Value], depth: u32) -> Result<()> {
        self.pay(items.len() as u64 * ITEM)?;
        if let &[a, b] = items
            && let Some(pair) = Value::pair(normal(a), normal(b))
        {
            return self.feed(hasher, pair, depth);
        }
        let depth = self.deeper(depth)?;
        write(hasher, Tag::Tuple, items.len() as u64);
        for &item in items {
            self.feed(hasher, item, depth)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn feed(&self, hasher: &mut AHasher, key: Value, depth: u32) -> Result<()> {
        match key.tag {
            Tag::Int | Tag::Short | Tag::Pair => write(hasher, key.tag, key.bits),
            Tag::Str => {
                let text = self.str_of(key);
                self.pay_bulk(text.size(), COPIED_BYTES)?;
                hasher.write(text.as_bytes());
            }
            _ => self.feed_other(hasher, normal(key), depth)?,
        }
        Ok(())
    }

    #[inline(never)]
    fn feed_other(&self, hasher: &mut AHasher, key: Value, depth: u32) -> Result<()> {
        match key.tag {
            Tag::Tuple => self.feed_row(hasher, self.seq(key), depth)?,
            Tag::Record if !self.record_type(key).is_lazy() => {
                write(hasher, key.tag, key.extra().into());
                self.feed_row(hasher, self.seq(key), depth)?;
            }
            Tag::Range => {
                self.range(key).normal().into_iter().for_each(|part| write(hasher, key.tag, part))
            }
            Tag::Method => {
                let receiver = self.seq(key)[0];
                write(hasher, key.tag, key.extra().into());
                write(hasher, receiver.tag, receiver.bits);
            }
            Tag::List | Tag::Dict | Tag::Set | Tag::Deque | Tag::Keys | Tag::Items => {
                return self.unhashable(key);
            }
            _ => write(hasher, key.tag, key.bits),
        }
        Ok(())
    }

    #[cold]
    fn unhashable(&self, key: Value) -> Result<()> {
        fail!(self, TypeError, "unhashable type: '{}'", self.type_name(key);
            "keys of dicts and items of sets must be things that never change; use a tuple, such \
             as (x, y)")
    }
}
