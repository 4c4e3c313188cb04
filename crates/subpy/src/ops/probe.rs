//! Finding a key that takes hashing and comparing by its parts, or by the script's own methods.

use smallvec::SmallVec;
use subpy_syntax::ast::CmpOp;

use super::equality::Walk;
use super::plain_fields::{compare_fields, price_of_fields};
use super::visible_hash::of_integers;
use crate::heap::{Table, scatter};
use crate::price::ENTRY;
use crate::runtime::Special;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// The hash of a key, and its position if the table has it.
type Probed = (u32, Option<usize>);

impl Machine {
    /// `held` stays alive meanwhile.
    #[inline(always)]
    pub(super) fn probe(&mut self, table: Value, key: Value, held: Value) -> Result<Probed> {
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
}
