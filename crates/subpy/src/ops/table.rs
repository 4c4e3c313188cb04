//! Looking up, adding and removing the keys of dicts and sets.

use smallvec::SmallVec;
use subpy_syntax::ast::CmpOp;

use super::equality::Walk;
use super::plain_fields::{compare_fields, price_of_fields};
use super::visible_hash::of_integers;
use crate::error::cut;
use crate::heap::{Entry, Table, hash_immediate, scatter};
use crate::price::{COPIED_BYTES, ENTRY, ENTRY_SIZE};
use crate::runtime::Special;
use crate::value::{Tag, Value};
use crate::{Error, Machine, Message, Result, fail, msg};

/// The hash of a key, and its position if the table has it.
type Probed = (u32, Option<usize>);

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
        table.find_same(key, || hash_immediate(self.hasher(), key))
    }

    #[inline(never)]
    fn find_other(&mut self, table: Value, key: Value) -> Result<Option<usize>> {
        match self.find_literal(self.table(table), key) {
            Some(found) => found,
            None => self.probe(table, key, Value::NONE).map(|(_, at)| at),
        }
    }

    /// A long string that is a literal is usually looked up by the very one that was stored.
    #[inline(always)]
    fn find_literal(&self, table: &Table, key: Value) -> Option<Result<Option<usize>>> {
        let at = (key.tag == Tag::Str && table.is_small()).then(|| table.scan(key))??;
        Some(self.pay_bulk(self.str_of(key).size(), COPIED_BYTES).map(|()| Some(at)))
    }

    /// `held` stays alive meanwhile.
    #[inline(always)]
    fn probe(&mut self, table: Value, key: Value, held: Value) -> Result<Probed> {
        if self.table(table).is_visible() {
            if let Some((found, price)) = self.probe_by_fields(self.table(table), key) {
                return self.pay(price).map(|()| found);
            }
        } else if let Some(hash) = self.flat_hash(key)? {
            return self.probe_with(table, key, hash, held);
        }
        self.probe_slowly(table, key, held)
    }

    #[inline(never)]
    fn probe_slowly(&mut self, table: Value, key: Value, held: Value) -> Result<Probed> {
        self.holding([table, key, held], |m| {
            match if m.table(table).is_visible() { None } else { m.hash(key)? } {
                Some(hash) => m.probe_with(table, key, hash, held),
                None => m.probe_visibly(table, key),
            }
        })
    }

    /// What `probe_visibly` would find and pay, for a dataclass of integers whose hash at most
    /// one key has.
    #[inline(never)]
    fn probe_by_fields(&self, table: &Table, key: Value) -> Option<(Probed, u64)> {
        let hashed = self.known_fields(key, Special::HASH)?;
        let hash = scatter(self.hasher(), of_integers(self.seq(key), hashed)?);
        let (mut at, mut candidates, price) = (0, 0, price_of_fields(hashed));
        table.each_with_hash(hash, |found| (at, candidates) = (found, candidates + 1));
        if candidates != 1 {
            return (candidates == 0).then_some(((hash, None), price));
        }
        let held = table.entry(at).key();
        if held.is(key) {
            return Some(((hash, Some(at)), price + ENTRY));
        }
        let is_alike = held.tag == Tag::Instance && held.extra() == key.extra();
        let compared = self.known_fields(key, Special::EQ).filter(|_| is_alike)?;
        let is_same = compare_fields(CmpOp::Eq, compared, self.seq(held), self.seq(key))?;
        Some(((hash, is_same.then_some(at)), price + ENTRY + price_of_fields(compared)))
    }

    #[inline(always)]
    fn probe_with(&mut self, table: Value, key: Value, hash: u32, held: Value) -> Result<Probed> {
        let mut is_settled = true;
        let found = self.table(table).find(hash, |entry| {
            entry.hash == hash && {
                is_settled = self.is_plainly_same(entry.key(), key);
                true
            }
        });
        if is_settled {
            return Ok((hash, found));
        }
        let is_key = |m: &mut Machine, other| m.same_on(other, key, Walk::FREE);
        Ok((hash, self.holding([table, key, held], |m| m.search(table, hash, is_key))?))
    }

    /// A key with a `__hash__` of its own may equal any other, so the table takes all its hashes
    /// from `hash()`. A script can make those collide, and pays for each comparison.
    #[inline(never)]
    fn probe_visibly(&mut self, table: Value, key: Value) -> Result<Probed> {
        let hash = self.scattered_hash(key)?;
        loop {
            if !self.table(table).is_visible() {
                let (mut cursor, mut hashes) = (self.cursor(table)?, Vec::new());
                while let Some([held, _]) = self.step_table(&mut cursor)? {
                    self.pay(ENTRY)?;
                    hashes.push(self.scattered_hash(held)?);
                }
                self.table_mut(table).make_visible(hashes);
            }
            let at =
                self.search(table, hash, |m, held| m.pay(ENTRY).and_then(|()| m.same(held, key)))?;
            // Clearing it has made it plain again.
            if self.table(table).is_visible() {
                return Ok((hash, at));
            }
        }
    }

    fn scattered_hash(&mut self, key: Value) -> Result<u32> {
        self.visible_hash(key).map(|visible| scatter(self.hasher(), visible))
    }

    /// Whether two keys are equal for a reason that takes no comparing of their parts.
    #[inline(always)]
    fn is_plainly_same(&self, held: Value, key: Value) -> bool {
        let are_identical =
            |a: &[Value], b: &[Value]| a.len() == b.len() && a.iter().zip(b).all(|(a, &b)| a.is(b));
        match (held.tag, key.tag) {
            _ if held.is(key) => true,
            (Tag::Str, Tag::Str) => self.str_of(held).as_bytes() == self.str_of(key).as_bytes(),
            (Tag::Tuple, Tag::Tuple) => are_identical(self.seq(held), self.seq(key)),
            (Tag::Pair, Tag::Tuple) if !self.is_object(key) => {
                are_identical(&held.halves(), self.seq(key))
            }
            _ => false,
        }
    }

    /// The first key with this hash that `matches`, in a rooted table. If that changes the table,
    /// the search starts again.
    #[inline(never)]
    pub(super) fn search(
        &mut self,
        table: Value,
        hash: u32,
        mut matches: impl FnMut(&mut Machine, Value) -> Result<bool>,
    ) -> Result<Option<usize>> {
        'again: loop {
            let version = self.table(table).version;
            let mut candidates = SmallVec::<[usize; 2]>::new();
            self.table(table).each_with_hash(hash, |at| candidates.push(at));
            if candidates.len() > 1 {
                candidates.sort_unstable();
            }
            if self.table(table).is_visible() {
                self.pay_bulk(candidates.len(), 2)?;
            }
            for &at in &candidates {
                let is_match = matches(self, self.table(table).entry(at).key())?;
                if self.table(table).version != version {
                    continue 'again;
                } else if is_match {
                    return Ok(Some(at));
                }
            }
            return Ok(None);
        }
    }

    /// Whether the tuple of `pair` is a key of a rooted table.
    pub(super) fn has_pair(&mut self, table: Value, pair: [Value; 2]) -> Result<bool> {
        let is_pair = |m: &mut Machine, held: Value| {
            let Some([a, b]) = m.two_items(held) else { return Ok(false) };
            m.root(held);
            Ok(m.same_on(a, pair[0], Walk::FREE)? && m.same_on(b, pair[1], Walk::FREE)?)
        };
        self.holding(pair, |m| {
            let found = match m.hash_pair(pair)?.filter(|_| !m.table(table).is_visible()) {
                Some(hash) => m.search(table, hash, is_pair)?,
                None => m.tuple(&pair).and_then(|key| m.find(table, key))?,
            };
            Ok(found.is_some())
        })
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
