//! The insertion-ordered hash table behind dicts and sets.

mod holder;

use std::cell::Cell;

use hashbrown::HashTable;

use crate::types::Type;
use crate::value::{Tag, Value};

/// Up to this many entries are searched in order, with no index.
const SMALL: usize = 8;

/// An index for up to this many entries is kept for the next table in the same slot.
const SPARE: usize = 64;

/// A removed entry has an unset key. The first and last of a run of them hold the run's length
/// in `hash`, so that iteration skips any run in one step.
///
/// Two whole `Value`s and the hash would take 40 bytes, and this takes 24.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    bits: [u64; 2],
    pub hash: u32,
    tags: [Tag; 2],
}

impl Entry {
    #[inline(always)]
    pub fn new(key: Value, value: Value, hash: u32) -> Entry {
        Entry { bits: [key.bits, value.bits], hash, tags: [key.tag, value.tag] }
    }

    #[inline(always)]
    pub fn key(&self) -> Value {
        Value { tag: self.tags[0], bits: self.bits[0] }
    }

    #[inline(always)]
    pub fn value(&self) -> Value {
        Value { tag: self.tags[1], bits: self.bits[1] }
    }
}

/// The index reads a hash from both ends.
#[inline(always)]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    entries: Vec<Entry>,
    index: HashTable<u32>,
    len: u32,
    /// Where a key was last found, since scripts often test or read a key and then use it again.
    recent: Cell<u32>,
    /// It has had a key, such as `1.0` or `(True, 2)`, that may equal an immediate of other bits.
    has_aliases: bool,
    /// It has met a key with a `__hash__` of the script's, so all its hashes come from `hash()`.
    is_visible: bool,
    /// Changes whenever a key comes or goes.
    pub version: u32,
    /// What makes the missing values of a `defaultdict`; unset otherwise.
    pub factory: Value,
    /// `frozenset`, `Counter` or `OrderedDict`, if it is one. A copy is plain.
    pub kind: Option<Type>,
    /// It has had a key that may be a `frozenset` or a slice.
    pub has_compounds: bool,
}

impl Table {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.key().is_unset())
    }

    #[inline(always)]
    pub fn entry(&self, at: usize) -> &Entry {
        &self.entries[at]
    }

    #[inline(always)]
    pub(super) fn set_value(&mut self, at: usize, value: Value) {
        let entry = &mut self.entries[at];
        (entry.tags[1], entry.bits[1]) = (value.tag, value.bits);
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.entries.len() <= SMALL
    }

    /// Whether an `Int`, `Short` or `Pair` can equal a key here only by being that key.
    #[inline(always)]
    pub fn is_exact(&self) -> bool {
        !self.has_aliases
    }

    #[inline(always)]
    pub fn is_visible(&self) -> bool {
        self.is_visible
    }

    /// Gives its keys, in order, hashes that come from `hash()`.
    pub fn make_visible(&mut self, hashes: impl IntoIterator<Item = u32>) {
        let entries = self.entries.iter_mut().filter(|entry| !entry.key().is_unset());
        entries.zip(hashes).for_each(|(entry, hash)| entry.hash = hash);
        (self.is_visible, self.has_aliases) = (true, true);
        self.reindex(2 * self.len());
    }

    /// Finds the very same key in a small table, without hashing it.
    #[inline(always)]
    pub fn scan(&self, key: Value) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key().is(key))
    }

    #[inline(always)]
    pub fn find(&self, hash: u32, mut matches: impl FnMut(&Entry) -> bool) -> Option<usize> {
        if self.is_small() {
            return self.entries.iter().position(matches);
        }
        self.index
            .find(widen(hash), |&at| matches(&self.entries[at as usize]))
            .map(|&at| at as usize)
    }

    /// Finds the very same key in any table, and hashes it only if need be.
    #[inline(always)]
    pub fn find_same(&self, key: Value, hash: impl FnOnce() -> u32) -> Option<usize> {
        if self.is_small() {
            return self.scan(key);
        }
        let recent = self.recent.get() as usize;
        if self.entries.get(recent).is_some_and(|entry| entry.key().is(key)) {
            return Some(recent);
        }
        self.find(hash(), |entry| entry.key().is(key)).inspect(|&at| self.recent.set(at as u32))
    }

    /// Visits the position of each key that has this hash, in any order.
    #[inline(always)]
    pub fn each_with_hash(&self, hash: u32, mut visit: impl FnMut(usize)) {
        let mut look = |at: usize| {
            if self.entries[at].hash == hash && !self.entries[at].key().is_unset() {
                visit(at);
            }
        };
        if self.is_small() {
            (0..self.entries.len()).for_each(look);
        } else {
            self.index.find(widen(hash), |&at| {
                look(at as usize);
                false
            });
        }
    }

    /// Adds an entry whose key is not there yet.
    #[inline(always)]
    pub(super) fn push(&mut self, entry: Entry) {
        let at = self.entries.len();
        self.entries.push(entry);
        self.len += 1;
        self.version = self.version.wrapping_add(1);
        self.has_aliases |=
            matches!(entry.tags[0], Tag::Float | Tag::Bool | Tag::Tuple | Tag::IntMember);
        self.has_compounds |= matches!(entry.tags[0], Tag::Set | Tag::Method);
        if at > SMALL && self.index.len() < self.index.capacity() {
            self.index.insert_unique(widen(entry.hash), at as u32, has_room);
        } else if at >= SMALL {
            self.reindex(3 * self.len());
        }
    }

    /// Makes an empty table a copy of `other`, in the buffers that it has.
    pub fn copy_from(&mut self, other: &Table) {
        self.entries.clone_from(&other.entries);
        (self.has_compounds, self.is_visible) = (other.has_compounds, other.is_visible);
        if !other.is_small() {
            self.index.clone_from(&other.index);
        }
        (self.len, self.has_aliases, self.factory) = (other.len, other.has_aliases, other.factory);
    }

    /// Fills an empty table with entries whose keys are different strings.
    #[inline(always)]
    pub fn fill(&mut self, entries: impl Iterator<Item = Entry>) {
        self.entries.extend(entries);
        self.len = self.entries.len() as u32;
        if !self.is_small() {
            self.reindex(self.len());
        }
    }

    /// The position that the next key will have.
    #[inline(always)]
    pub(super) fn end(&self) -> usize {
        self.entries.len()
    }

    /// Whether removing a key will close the gaps, and so move the others.
    pub(super) fn is_sparse_without_one(&self) -> bool {
        self.entries.len() > 2 * self.len()
    }

    pub(super) fn remove(&mut self, at: usize) -> Entry {
        let (removed, is_sparse) = (self.entries[at], self.is_sparse_without_one());
        if let Ok(found) = self.index.find_entry(widen(removed.hash), |&other| other as usize == at)
        {
            found.remove();
        }
        let first = at - at.checked_sub(1).map_or(0, |before| self.gap(before));
        let last = at + self.gap(at + 1);
        let gap = Entry::new(Value::UNSET, Value::UNSET, (last - first + 1) as u32);
        for end in [at, first, last] {
            self.entries[end] = gap;
        }
        self.len -= 1;
        self.version = self.version.wrapping_add(1);
        if is_sparse {
            self.entries.retain(|entry| !entry.key().is_unset());
            self.reindex(2 * self.len());
        }
        removed
    }

    /// Makes the entry at `at` the first, in a time that goes by the size.
    pub fn move_to_front(&mut self, at: usize) {
        self.entries[..=at].rotate_right(1);
        self.entries.retain(|entry| !entry.key().is_unset());
        self.version = self.version.wrapping_add(1);
        self.reindex(2 * self.len());
    }

    /// The length of the run of removed entries that starts or ends at `at`.
    #[inline]
    fn gap(&self, at: usize) -> usize {
        self.entries
            .get(at)
            .filter(|entry| entry.key().is_unset())
            .map_or(0, |gap| gap.hash as usize)
    }

    /// The first entry from position `at` on.
    #[inline]
    pub fn next(&self, at: usize) -> Option<usize> {
        Some(at + self.gap(at)).filter(|&at| at < self.entries.len())
    }

    /// The entry that a cursor at `at` comes to, which moves past it.
    #[inline(always)]
    pub fn step(&self, at: &mut u32, back: bool) -> Option<&Entry> {
        let found = if back { self.previous(*at as usize) } else { self.next(*at as usize) }?;
        *at = found as u32 + u32::from(!back);
        Some(self.entry(found))
    }

    /// The last entry before position `end`.
    pub fn previous(&self, end: usize) -> Option<usize> {
        let at = end.min(self.entries.len()).checked_sub(1)?;
        at.checked_sub(self.gap(at))
    }

    #[inline(never)]
    fn reindex(&mut self, capacity: usize) {
        let is_reusable = self.index.capacity() <= SPARE;
        if is_reusable {
            self.index.clear();
        }
        let capacity = if self.is_small() { 0 } else { capacity };
        if !is_reusable || self.index.capacity() < capacity {
            self.index = HashTable::with_capacity(capacity);
        }
        if !self.is_small() {
            for (at, entry) in (0..).zip(&self.entries).filter(|(_, entry)| !entry.key().is_unset())
            {
                self.index.insert_unique(widen(entry.hash), at, has_room);
            }
        }
    }

    /// Takes the entries of `other`, as one change.
    pub fn replace(&mut self, other: Table) {
        let changed = self.len > 0 || other.len > 0;
        *self = Table {
            version: self.version.wrapping_add(changed.into()),
            factory: self.factory,
            kind: self.kind,
            ..other
        };
    }

    /// Takes the keys of `part`, which equal some of these, in order. If they equal all, it is no
    /// change, and a loop over the table goes on.
    pub fn narrow_to(&mut self, part: Table) {
        if part.len != self.len {
            return self.replace(part);
        }
        let own = self.entries.iter_mut().filter(|entry| !entry.key().is_unset());
        own.zip(part.iter()).for_each(|(entry, equal)| *entry = *equal);
        self.has_aliases |= part.has_aliases;
        if self.is_visible != part.is_visible {
            self.is_visible = part.is_visible;
            self.reindex(2 * self.len());
        }
    }
}

/// Stands for the hasher that the index would need if it grew by itself.
fn has_room(_: &u32) -> u64 {
    unreachable!("`reindex` makes room")
}
