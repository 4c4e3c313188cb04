//! Looking up, adding and removing the keys of dicts and sets.

use crate::error::cut;
use crate::heap::{Entry, Table, hash_immediate};
use crate::price::{COPIED_BYTES, ENTRY, ENTRY_SIZE};
use crate::value::{Tag, Value};
use crate::{Error, Machine, Message, Result, fail, msg};

impl Machine {
    /// The position of `key` in a dict or set.
    #[inline(always)]
    pub(crate) fn find(&mut self, table: Value, key: Value) -> Result<Option<usize>> {
        self.may_run_script([table, key]);
        let held = self.table(table);
        match key.tag {
            Tag::Short if held.is_small() && !held.is_visible() => Ok(held.scan(key)),
            _ if key.is_exact() && held.is_exact() => Ok(self.find_exactly(held, key)),
            _ => self.find_other(table, key),
        }
    }

    /// The position of a key that costs no fuel to find, and the version of the dict that has it.
    #[inline(always)]
    pub(crate) fn find_immediate(&self, dict: Value, key: Value) -> Option<(usize, u32)> {
        let is_free = dict.tag == Tag::Dict && key.is_exact();
        let table =
            is_free.then(|| self.table(dict)).filter(|it| it.is_small() || !it.is_visible())?;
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

    /// As `quick_value`, for a long string, which it pays for if the fuel allows.
    #[inline(always)]
    pub(crate) fn literal_value(&self, dict: Value, key: Value) -> Option<Value> {
        let value = self.quick_value(dict, Value { tag: Tag::Str, ..key })?;
        let price = self.str_of(Value { tag: Tag::Str, ..key }).size() as u64 / COPIED_BYTES;
        (price <= self.fuel_left() && self.pay(price).is_ok()).then_some(value)
    }

    #[inline(never)]
    fn find_exactly(&self, table: &Table, key: Value) -> Option<usize> {
        table.find_same(key, || hash_immediate(self.hasher(), key))
    }

    #[inline(never)]
    fn find_other(&mut self, table: Value, key: Value) -> Result<Option<usize>> {
        match self.find_literal(self.table(table), key) {
            Some(found) => found,
            None => self.find_by_hash(table, key),
        }
    }

    #[inline(never)]
    fn find_by_hash(&mut self, table: Value, key: Value) -> Result<Option<usize>> {
        self.probe(table, key, Value::NONE).map(|(_, at)| at)
    }

    /// A long string that is a literal is usually looked up by the very one that was stored.
    #[inline(always)]
    fn find_literal(&self, table: &Table, key: Value) -> Option<Result<Option<usize>>> {
        let at = (key.tag == Tag::Str && table.is_small()).then(|| table.scan(key))??;
        Some(self.pay_bulk(self.str_of(key).size(), COPIED_BYTES).map(|()| Some(at)))
    }

    /// `dict.get(key)`.
    #[inline(always)]
    pub(crate) fn get(&mut self, dict: Value, key: Value) -> Result<Option<Value>> {
        Ok(self.find(dict, key)?.map(|at| self.table(dict).entry(at).value()))
    }

    /// `table[key] = value`. A set's values are `None`.
    #[inline(never)]
    pub(crate) fn insert(&mut self, table: Value, key: Value, value: Value) -> Result<()> {
        self.may_run_script([table, key, value]);
        let held = self.table(table);
        if !(key.is_exact() && held.is_exact()) {
            return self.insert_other(table, key, value);
        }
        let hash = hash_immediate(self.hasher(), key);
        let at = held.find_same(key, || hash);
        self.put(table, at, Entry::new(key, value, hash))
    }

    #[inline(never)]
    fn insert_other(&mut self, table: Value, key: Value, value: Value) -> Result<()> {
        if let Some(at) = self.find_literal(self.table(table), key) {
            return self.put(table, at?, Entry::new(key, value, 0));
        }
        let (hash, at) = self.probe(table, key, value)?;
        self.put(table, at, Entry::new(key, value, hash))
    }

    /// Gives its value to the key at `at`, or else adds `entry`.
    #[inline(always)]
    fn put(&mut self, table: Value, at: Option<usize>, entry: Entry) -> Result<()> {
        let Some(at) = at else {
            return self.add_entry(table, entry.key(), entry.value(), entry.hash);
        };
        self.set_value(table, at, entry.value());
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
        self.push_entry(table, Entry::new(key, value, hash));
        Ok(())
    }

    /// Removes `key`, and gives its value if it was there.
    pub(crate) fn remove(&mut self, table: Value, key: Value) -> Result<Option<Value>> {
        let is_set = table.tag == Tag::Set && key.tag == Tag::Set;
        (if is_set { self.find_set(table, key) } else { self.find(table, key) })?
            .map(|at| self.remove_at(table, at).map(|entry| entry.value()))
            .transpose()
    }

    pub(crate) fn remove_at(&mut self, table: Value, at: usize) -> Result<Entry> {
        self.pay(ENTRY)?;
        Ok(self.remove_entry(table, at))
    }

    pub(crate) fn clear_table(&mut self, table: Value) -> Result<Value> {
        self.table_mut(table).replace(Table::default());
        Ok(Value::NONE)
    }

    /// `dict.update(source)`, from a dict or from pairs. Both are rooted.
    pub(crate) fn update_dict(&mut self, dict: Value, source: Value) -> Result<()> {
        if source.tag == Tag::Dict {
            let mut cursor = self.cursor(source)?;
            while let Some([key, value]) = self.step_table(&mut cursor)? {
                self.pay(ENTRY)?;
                self.insert(dict, key, value)?;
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
        if self.is_counter(dict) {
            return Ok(Value::int(0));
        }
        let factory = self.table(dict).factory;
        if factory.is_unset() || factory.is_none() {
            return self.key_error(dict, key);
        }
        let value = self.holding([dict, key], |m| m.call(factory, &[]))?;
        self.insert(dict, key, value).map(|()| value)
    }

    #[cold]
    pub(crate) fn key_error<T>(&self, table: Value, key: Value) -> Result<T> {
        fail!(self, KeyError, Message::default())
            .map_err(|_| self.word_later([table, key], Machine::word_key_error))
    }

    fn word_key_error(&self, [table, key]: [Value; 2], error: &mut Error) {
        let names = self.table(table).iter().take(32).filter_map(|entry| self.text(entry.key()));
        let names: Vec<_> = names.collect();
        let near = self.text(key).and_then(|key| {
            subpy_syntax::Speller::brief().nearest(&key, names.iter().map(|name| &**name))
        });
        let hint = match near {
            Some(near) => msg!("did you mean {:?}?", cut(near)),
            None if self.slice_bounds(key).is_some() => {
                msg!("a dict cannot be sliced; make a list of it first, with list(...)")
            }
            None if table.tag == Tag::Set => msg!("`discard` removes an item only if it is there"),
            None => msg!(
                "the dict has no such key; test with `in` first, or read it with \
                     .get(key, default)"
            ),
        };
        (error.message, error.hint) = (Message::verbatim(self.show(key)), Some(hint));
    }
}
