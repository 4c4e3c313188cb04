//! Hashing keys, so that equal ones have equal hashes.

use std::hash::{BuildHasher, Hasher};

use super::number::exact_int;
use crate::heap::{FoldHasher, hash_immediate, write_hash as write};
use crate::price::{COPIED_BYTES, ENTRY, ITEM};
use crate::runtime::{Key, Question, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

const PLAIN_HASH: Key = Key::new(Question::PlainHash, 0);

/// The one form of all the numbers that equal `key`.
#[inline]
fn normal(key: Value) -> Value {
    match key.tag {
        Tag::Bool => Value::int(key.i64()),
        Tag::IntMember => key.plain(),
        Tag::Float if key.f64().is_nan() => Value { tag: Tag::Float, bits: u64::MAX },
        Tag::Float => exact_int(key.f64()).map_or(key, Value::int),
        _ => key,
    }
}

/// The most items of a tuple that are hashed before they are paid for.
const FEW_ITEMS: usize = 16;

impl Machine {
    /// The hash of a key, paid for, if it is a string, or a short tuple of what is not in the heap,
    /// or itself is not. These need nothing rooted.
    #[inline(always)]
    pub(super) fn flat_hash(&mut self, key: Value) -> Result<Option<u32>> {
        match key.tag {
            Tag::Tuple if !self.is_object(key) => {
                let items = self.seq(key);
                let hash = self.hash_flat_items(items);
                self.pay_items(if hash.is_some() { items.len() } else { 0 }).map(|()| hash)
            }
            Tag::Str => {
                self.pay_bulk(self.str_of(key).size(), COPIED_BYTES)?;
                Ok(Some(self.hash_of_str(key)))
            }
            Tag::Instance => {
                Ok(self.recall(key, PLAIN_HASH).map(|_| hash_immediate(self.hasher(), key)))
            }
            _ => Ok((!key.in_heap()).then(|| hash_immediate(self.hasher(), normal(key)))),
        }
    }

    #[inline(always)]
    fn hash_flat_items(&self, items: &[Value]) -> Option<u32> {
        if let [a, b] = *items
            && !(a.in_heap() || b.in_heap())
            && let Some(pair) = Value::pair(normal(a), normal(b))
        {
            return Some(hash_immediate(self.hasher(), pair));
        }
        let mut hasher = (items.len() <= FEW_ITEMS).then(|| self.hasher().build_hasher())?;
        write(&mut hasher, Tag::Tuple, items.len() as u64);
        for &item in items {
            let item =
                if item.is_exact() { item } else { (!item.in_heap()).then(|| normal(item))? };
            write(&mut hasher, item.tag, item.bits);
        }
        Some(hasher.finish() as u32)
    }

    /// For a rooted key. It runs no script code, and gives `None` if that would be needed.
    #[inline(always)]
    pub(crate) fn hash(&mut self, key: Value) -> Result<Option<u32>> {
        let mut hasher = self.hasher().build_hasher();
        let is_plain = self.feed(&mut hasher, key, 0)?;
        Ok(is_plain.then(|| hasher.finish() as u32))
    }

    /// The hash of the tuple of a rooted `pair`.
    pub(super) fn hash_pair(&mut self, pair: [Value; 2]) -> Result<Option<u32>> {
        let mut hasher = self.hasher().build_hasher();
        Ok(self.feed_items(&mut hasher, 2, |_, at| pair[at], 0)?.then(|| hasher.finish() as u32))
    }

    /// For a tuple or a record, which cannot change meanwhile.
    #[inline(always)]
    fn feed_row(&mut self, hasher: &mut FoldHasher, row: Value, depth: u32) -> Result<bool> {
        self.feed_items(hasher, self.seq(row).len(), |m, at| m.seq(row)[at], depth)
    }

    #[inline(always)]
    fn feed_items(
        &mut self,
        hasher: &mut FoldHasher,
        len: usize,
        item: impl Fn(&Machine, usize) -> Value,
        depth: u32,
    ) -> Result<bool> {
        self.pay(len as u64 * ITEM)?;
        if len == 2
            && let Some(pair) = Value::pair(normal(item(self, 0)), normal(item(self, 1)))
        {
            return self.feed(hasher, pair, depth);
        }
        let depth = self.deeper(depth)?;
        write(hasher, Tag::Tuple, len as u64);
        for at in 0..len {
            if !self.feed(hasher, item(self, at), depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    fn feed(&mut self, hasher: &mut FoldHasher, key: Value, depth: u32) -> Result<bool> {
        self.may_run_script([]);
        match key.tag {
            Tag::Int | Tag::Short | Tag::Pair => write(hasher, key.tag, key.bits),
            Tag::Str => {
                self.pay_bulk(self.str_of(key).size(), COPIED_BYTES)?;
                hasher.write(self.str_of(key).as_bytes());
            }
            _ if self.is_object(key) && self.has_own_hash(key)? => return Ok(false),
            _ => return self.feed_other(hasher, normal(key), depth),
        }
        Ok(true)
    }

    #[inline(never)]
    fn feed_other(&mut self, hasher: &mut FoldHasher, key: Value, depth: u32) -> Result<bool> {
        match key.tag {
            Tag::Tuple => return self.feed_row(hasher, key, depth),
            Tag::Record if !self.record_type(key).is_lazy() => {
                write(hasher, key.tag, key.extra().into());
                return self.feed_row(hasher, key, depth);
            }
            Tag::Bound => self.seq(key).iter().for_each(|part| write(hasher, part.tag, part.bits)),
            Tag::Range => {
                self.range(key).normal().into_iter().for_each(|part| write(hasher, key.tag, part))
            }
            Tag::Set if self.kind_of(key).is_some() => {
                // A sum, since equal sets may differ in their order.
                let (depth, mut sum, mut cursor) = (self.deeper(depth)?, 0u64, self.cursor(key)?);
                self.pay(self.table(key).len() as u64 * ENTRY)?;
                while let Some([member, _]) = self.step_table(&mut cursor)? {
                    let mut own = self.hasher().build_hasher();
                    if !self.feed(&mut own, member, depth)? {
                        return Ok(false);
                    }
                    sum = sum.wrapping_add(own.finish());
                }
                write(hasher, key.tag, sum);
            }
            Tag::Method if self.slice_bounds(key).is_some() => {
                return self.feed_row(hasher, key, depth);
            }
            Tag::Method if key.object_type() == Some(Type::KeyWrapper) => {
                return self.unhashable(key);
            }
            Tag::Method if key.object_type().is_none() => {
                let receiver = self.seq(key)[0];
                write(hasher, key.tag, key.extra().into());
                write(hasher, receiver.tag, receiver.bits);
            }
            Tag::List | Tag::Dict | Tag::Set | Tag::Deque | Tag::Keys | Tag::Items => {
                return self.unhashable(key);
            }
            _ => write(hasher, key.tag, key.bits),
        }
        Ok(true)
    }

    fn has_own_hash(&mut self, object: Value) -> Result<bool> {
        if object.tag == Tag::Instance
            && [Special::HASH, Special::EQ]
                .iter()
                .all(|which| self.quick_lacks(object, which.name().id))
        {
            self.remember(object, PLAIN_HASH, 0);
            return Ok(false);
        }
        Ok(self.special(object, Special::HASH)?.is_some()
            || self.special(object, Special::EQ)?.is_some())
    }

    #[cold]
    pub(super) fn unhashable<T>(&self, key: Value) -> Result<T> {
        if self.is_object(key) {
            return fail!(self, TypeError, "unhashable type: '{}'", self.type_name(key);
                "a class that has `__eq__` needs `__hash__` too to be a key; for a dataclass, write \
                 `@dataclass(frozen=True)`");
        }
        fail!(self, TypeError, "unhashable type: '{}'", self.type_name(key);
            "keys of dicts and items of sets must be things that never change; use a tuple, such \
             as (x, y)")
    }
}
