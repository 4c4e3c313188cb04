//! Looking up, adding and removing the keys of dicts and sets.

use super::hash_immediate;
use crate::heap::{Entry, Table};
use crate::price::{COPIED_BYTES, ENTRY, ENTRY_SIZE, OBJECT};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Result, fail};

impl Machine {
    /// The position of `key` in a dict or set.
    #[inline(always)]
    pub(crate) fn find(&self, table: Value, key: Value) -> Result<Option<usize>> {
        self.find_in(self.table(table), key)
    }

    #[inline(always)]
    fn find_in(&self, table: &Table, key: Value) -> Result<Option<usize>> {
        match key.tag {
            Tag::Short if table.is_small() => Ok(table.scan(key)),
            Tag::Int | Tag::Short | Tag::Pair if table.is_exact() => {
                Ok(self.find_exactly(table, key))
            }
            _ => self.find_other(table, key),
        }
    }

    /// The position of a key that costs no fuel to find, and the version of the dict that has it.
    #[inline(always)]
    pub(crate) fn find_immediate(&self, dict: Value, key: Value) -> Option<(usize, u32)> {
        let is_free = dict.tag == Tag::Dict && matches!(key.tag, Tag::Int | Tag::Short | Tag::Pair);
        let table = is_free.then(|| self.table(dict))?;
        let at = if table.is_small() { table.scan(key) } else { self.find_exactly(table, key) };
        Some((at?, table.version))
    }

    /// `dict[key]`, if the dict is small and has that very key.
    #[inline(always)]
    pub(crate) fn quick_value(&self, dict: Value, key: Value) -> Option<Value> {
        let table =
            (dict.tag == Tag::Dict).then(|| self.table(dict)).filter(|table| table.is_small())?;
        table.scan(key).map(|at| table.entry(at).value())
    }

    #[inline(never)]
    fn find_exactly(&self, table: &Table, key: Value) -> Option<usize> {
        if table.is_small() {
            return table.scan(key);
        }
        table.find(hash_immediate(&self.hasher, key), |entry| entry.key().is(key))
    }

    #[inline(never)]
    fn find_other(&self, table: &Table, key: Value) -> Result<Option<usize>> {
        self.find_literal(table, key).unwrap_or_else(|| self.find_hashed(table, key))
    }

    /// A long string that is a literal is usually looked up by the very one that was stored.
    #[inline(always)]
    fn find_literal(&self, table: &Table, key: Value) -> Option<Result<Option<usize>>> {
        let at = (key.tag == Tag::Str && table.is_small()).then(|| table.scan(key))??;
        Some(self.pay_bulk(self.str_of(key).size(), COPIED_BYTES).map(|()| Some(at)))
    }

    #[inline(never)]
    fn find_hashed(&self, table: &Table, key: Value) -> Result<Option<usize>> {
        Ok(self.probe(table, self.hash(key)?, key))
    }

    #[inline(always)]
    fn probe(&self, table: &Table, hash: u32, key: Value) -> Option<usize> {
        table.find(hash, |entry| {
            entry.hash == hash && (entry.key().is(key) || self.is_same_key(entry.key(), key))
        })
    }

    #[inline(never)]
    fn is_same_key(&self, held: Value, key: Value) -> bool {
        let are_identical =
            |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, &b)| a.is(b));
        match (held.tag, key.tag) {
            (Tag::Str, Tag::Str) => self.str_of(held).as_bytes() == self.str_of(key).as_bytes(),
            (Tag::Tuple, Tag::Tuple) if are_identical(self.seq(held), self.seq(key)) => true,
            _ => self.unpriced(|| self.same(held, key, 0)),
        }
    }

    /// Hashing has paid for the key's size, and fuel must not depend on which hashes collide.
    fn unpriced(&self, compare: impl FnOnce() -> Result<bool>) -> bool {
        let fuel = self.fuel.replace(u64::MAX);
        let same = compare();
        self.fuel.set(fuel);
        same.unwrap_or(false)
    }

    /// Whether the tuple of `pair` is a key.
    pub(super) fn has_pair(&self, table: Value, pair: [Value; 2]) -> Result<bool> {
        let is_pair = |held: Value| match self.items(held).as_deref() {
            Some(&[a, b]) => {
                self.unpriced(|| Ok(self.same(a, pair[0], 0)? && self.same(b, pair[1], 0)?))
            }
            _ => false,
        };
        let hash = self.hash_row(&pair)?;
        Ok(self
            .table(table)
            .find(hash, |entry| entry.hash == hash && is_pair(entry.key()))
            .is_some())
    }

    /// `dict.get(key)`.
    #[inline(always)]
    pub(crate) fn get(&self, dict: Value, key: Value) -> Result<Option<Value>> {
        let table = self.table(dict);
        Ok(self.find_in(table, key)?.map(|at| table.entry(at).value()))
    }

    /// `table[key] = value`. A set's values are `None`.
    #[inline(never)]
    pub(crate) fn insert(&mut self, table: Value, key: Value, value: Value) -> Result<()> {
        let held = self.table(table);
        if !(matches!(key.tag, Tag::Int | Tag::Short | Tag::Pair) && held.is_exact()) {
            return self.insert_other(table, key, value);
        }
        let hash = hash_immediate(&self.hasher, key);
        let at = held.find(hash, |entry| entry.key().is(key));
        self.put(table, at, Entry::new(key, value, hash))
    }

    #[inline(never)]
    fn insert_other(&mut self, table: Value, key: Value, value: Value) -> Result<()> {
        if let Some(at) = self.find_literal(self.table(table), key) {
            return self.put(table, at?, Entry::new(key, value, 0));
        }
        let hash = self.hash(key)?;
        self.put(table, self.probe(self.table(table), hash, key), Entry::new(key, value, hash))
    }

    /// Gives its value to the key at `at`, or else adds `entry`.
    #[inline(always)]
    fn put(&mut self, table: Value, at: Option<usize>, entry: Entry) -> Result<()> {
        let Some(at) = at else {
            return self.add_entry(table, entry.key(), entry.value(), entry.hash);
        };
        self.table_mut(table).set_value(at, entry.value());
        Ok(())
    }

    /// Adds a key that is not there.
    #[inline(always)]
    pub(super) fn add_entry(
        &mut self,
        table: Value,
        key: Value,
        value: Value,
        hash: u32,
    ) -> Result<()> {
        self.pay(ENTRY)?;
        self.request(ENTRY_SIZE)?;
        self.table_mut(table).push(Entry::new(key, value, hash));
        Ok(())
    }

    /// Removes `key`, and gives its value if it was there.
    pub(crate) fn remove(&mut self, table: Value, key: Value) -> Result<Option<Value>> {
        if table.tag == Tag::Set && key.tag == Tag::Set {
            return Ok(None);
        }
        self.find(table, key)?
            .map(|at| self.remove_at(table, at).map(|entry| entry.value()))
            .transpose()
    }

    pub(crate) fn remove_at(&mut self, table: Value, at: usize) -> Result<Entry> {
        self.pay(ENTRY)?;
        Ok(self.table_mut(table).remove(at))
    }

    pub(crate) fn clear_table(&mut self, table: Value) -> Result<Value> {
        self.table_mut(table).replace(Table::default());
        Ok(Value::NONE)
    }

    pub(crate) fn copy_table(&mut self, table: Value) -> Result<Value> {
        let len = self.table(table).len() as u64;
        self.pay(OBJECT + len * ENTRY)?;
        self.request_large(len * ENTRY_SIZE)?;
        let copy = self.new_table(table.tag)?;
        let mut empty = std::mem::take(self.table_mut(copy));
        empty.copy_from(self.table(table));
        *self.table_mut(copy) = empty;
        Ok(copy)
    }

    /// `dict.update(source)`, from a dict or from pairs. Both are rooted.
    pub(crate) fn update_dict(&mut self, dict: Value, source: Value) -> Result<()> {
        if source.tag == Tag::Dict {
            let mut from = 0;
            while let Some(at) = self.table(source).next(from) {
                let entry = *self.table(source).entry(at);
                self.pay(ENTRY)?;
                self.insert(dict, entry.key(), entry.value())?;
                from = at + 1;
            }
            return Ok(());
        }
        self.each(source, |m, pair| {
            let pair = m.scoped(|m| m.as_row(pair))?;
            match *m.items_of(pair) {
                [key, value] => m.insert(dict, key, value),
                ref other => fail!(
                    m,
                    ValueError,
                    "dictionary update sequence element has length {}; 2 is required",
                    other.len()
                ),
            }
        })
    }

    /// What `dict[key]` does when the key is not there.
    #[inline(never)]
    pub(super) fn missing(&mut self, dict: Value, key: Value) -> Result<Value> {
        let factory = self.table(dict).factory;
        if factory.is_unset() || factory.is_none() {
            return self.key_error(dict, key);
        }
        let value = self.without_collecting(|m| m.call(factory, &[]))?;
        self.insert(dict, key, value).map(|()| value)
    }

    #[cold]
    pub(crate) fn key_error<T>(&self, table: Value, key: Value) -> Result<T> {
        let names = self.table(table).iter().take(32).filter_map(|entry| self.text(entry.key()));
        let names: Vec<_> = names.collect();
        let near = self
            .text(key)
            .and_then(|key| subpy_syntax::nearest(&key, names.iter().map(|name| &**name)));
        let hint = match near {
            Some(near) => format!("did you mean {:?}?", crate::error::cut(near)),
            None if table.tag == Tag::Set => "`discard` removes an item only if it is there".into(),
            None => "the dict has no such key; test with `in` first, or read it with \
                     .get(key, default)"
                .into(),
        };
        Err(self.raise(ErrorKind::KeyError, format_args!("{}", self.show(key)), Some(hint)))
    }
}
