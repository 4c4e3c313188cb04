//! The insertion-ordered hash table behind dicts and sets.

use hashbrown::HashTable;

use super::slab::Object;
use crate::value::Value;

/// Up to this many entries are searched in order, with no index.
const SMALL: usize = 8;

/// A removed entry has an unset key. The first and last of a run of them hold the run's length
/// in `hash`, so that iteration skips any run in one step.
#[derive(Clone, Copy)]
pub(crate) struct Entry {
    pub key: Value,
    pub value: Value,
    pub hash: u64,
}

#[derive(Clone, Default)]
pub(crate) struct Table {
    entries: Vec<Entry>,
    index: HashTable<u32>,
    len: u32,
    /// Changes whenever a key comes or goes.
    pub version: u32,
    /// What makes the missing values of a `defaultdict`; unset otherwise.
    pub factory: Value,
}

impl Table {
    #[inline]
    pub fn len(&self) -> usize {
        self.len as usize
    }

    pub fn iter(&self) -> impl Iterator<Item = &Entry> {
        self.entries.iter().filter(|entry| !entry.key.is_unset())
    }

    #[inline(always)]
    pub fn entry(&self, at: usize) -> &Entry {
        &self.entries[at]
    }

    #[inline(always)]
    pub fn set_value(&mut self, at: usize, value: Value) {
        self.entries[at].value = value;
    }

    #[inline(always)]
    pub fn is_small(&self) -> bool {
        self.entries.len() <= SMALL
    }

    /// Finds a key that equals only its own bits, in a small table, without hashing it.
    #[inline(always)]
    pub fn scan(&self, key: Value) -> Option<usize> {
        self.entries.iter().position(|entry| entry.key.is(key))
    }

    #[inline(always)]
    pub fn find(&self, hash: u64, is_key: impl Fn(Value) -> bool) -> Option<usize> {
        let matches = |entry: &Entry| entry.hash == hash && is_key(entry.key);
        if self.is_small() {
            return self.entries.iter().position(matches);
        }
        self.index.find(hash, |&at| matches(&self.entries[at as usize])).map(|&at| at as usize)
    }

    /// Adds an entry whose key is not there yet.
    #[inline]
    pub fn push(&mut self, entry: Entry) {
        let at = self.entries.len();
        self.entries.push(entry);
        self.len += 1;
        self.version = self.version.wrapping_add(1);
        if at > SMALL && self.index.len() < self.index.capacity() {
            self.index.insert_unique(entry.hash, at as u32, |&at| self.entries[at as usize].hash);
        } else if at >= SMALL {
            self.reindex(3 * self.len());
        }
    }

    /// Fills an empty table with entries whose keys differ.
    #[inline(always)]
    pub fn fill(&mut self, entries: impl Iterator<Item = Entry>) {
        self.entries.extend(entries);
        self.len = self.entries.len() as u32;
        if !self.is_small() {
            self.reindex(self.len());
        }
    }

    pub fn remove(&mut self, at: usize) -> Entry {
        let removed = self.entries[at];
        if let Ok(found) = self.index.find_entry(removed.hash, |&other| other as usize == at) {
            found.remove();
        }
        let first = at - at.checked_sub(1).map_or(0, |before| self.gap(before));
        let last = at + self.gap(at + 1);
        let gap = Entry { key: Value::UNSET, value: Value::UNSET, hash: (last - first + 1) as u64 };
        for end in [at, first, last] {
            self.entries[end] = gap;
        }
        self.len -= 1;
        self.version = self.version.wrapping_add(1);
        if self.entries.len() > 2 * self.len() + 2 {
            self.entries.retain(|entry| !entry.key.is_unset());
            self.reindex(2 * self.len());
        }
        removed
    }

    /// The length of the run of removed entries that starts or ends at `at`.
    #[inline]
    fn gap(&self, at: usize) -> usize {
        self.entries.get(at).filter(|entry| entry.key.is_unset()).map_or(0, |gap| gap.hash as usize)
    }

    /// The first entry from position `at` on.
    #[inline]
    pub fn next(&self, at: usize) -> Option<usize> {
        Some(at + self.gap(at)).filter(|&at| at < self.entries.len())
    }

    /// The last entry before position `end`.
    pub fn previous(&self, end: usize) -> Option<usize> {
        let at = end.min(self.entries.len()).checked_sub(1)?;
        at.checked_sub(self.gap(at))
    }

    #[inline(never)]
    fn reindex(&mut self, capacity: usize) {
        self.index = HashTable::new();
        if !self.is_small() {
            self.index = HashTable::with_capacity(capacity);
            for (at, entry) in
                self.entries.iter().enumerate().filter(|(_, entry)| !entry.key.is_unset())
            {
                self.index
                    .insert_unique(entry.hash, at as u32, |&at| self.entries[at as usize].hash);
            }
        }
    }

    /// Takes the entries of `other`, as one change.
    pub fn replace(&mut self, other: Table) {
        let changed = self.len > 0 || other.len > 0;
        *self = Table {
            version: self.version.wrapping_add(changed.into()),
            factory: self.factory,
            ..other
        };
    }

    /// Takes the keys of `part`, which equal some of these, in order. If they equal all, it is no
    /// change, and a loop over the table goes on.
    pub fn narrow_to(&mut self, part: Table) {
        if part.len != self.len {
            return self.replace(part);
        }
        let own = self.entries.iter_mut().filter(|entry| !entry.key.is_unset());
        own.zip(part.iter()).for_each(|(entry, equal)| entry.key = equal.key);
    }

    pub fn trim(&mut self) {
        super::trim(&mut self.entries);
    }
}

impl Object for Table {
    #[inline]
    fn release(&mut self, spare: bool) {
        if spare && self.entries.capacity() <= SMALL && self.index.capacity() == 0 {
            self.entries.clear();
            (self.len, self.factory) = (0, Value::UNSET);
        } else {
            *self = Table::default();
        }
    }
}
