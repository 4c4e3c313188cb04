//! Union, intersection and the differences. Results keep the left side's order, then the right's.
//!
//! The arguments of every function here are rooted.

use subpy_syntax::ast::BinOp;

use super::equality::Walk;
use crate::price::{ENTRY, ITEM, OBJECT};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Result};

impl Machine {
    /// A new, rooted set of the items of `iterable`.
    pub(crate) fn set_of(&mut self, iterable: Value) -> Result<Value> {
        let set = if iterable.tag == Tag::Set {
            self.copy_table(iterable)?
        } else {
            self.new_table(Tag::Set)?
        };
        self.root(set);
        if iterable.tag != Tag::Set {
            self.update_set(BinOp::BitOr, set, iterable)?;
        }
        Ok(set)
    }

    /// `iterable` itself if its members can be looked up, or else a rooted set of them.
    pub(crate) fn as_set(&mut self, iterable: Value) -> Result<Value> {
        if matches!(iterable.tag, Tag::Set | Tag::Keys) {
            Ok(iterable)
        } else {
            self.set_of(iterable)
        }
    }

    /// As `as_set`, to learn which members of `set` it has. Python reads no further once it has met
    /// them all, which shows in what an iterator has left, and in a later item that has no hash.
    pub(crate) fn as_set_against(&mut self, iterable: Value, set: Value) -> Result<Value> {
        if !matches!(iterable.tag, Tag::Iterator | Tag::Instance)
            && let Some(whole) =
                self.catching_any(&[ErrorKind::TypeError], |m| m.as_set(iterable))?
        {
            return Ok(whole);
        }
        let (read, mut met) = (self.new_table(Tag::Set)?, 0);
        self.root(read);
        let mut cursor = self.iterate(iterable)?;
        while let Some(item) = self.next(&mut cursor)? {
            if self.add_paid(read, item)?
                && let Some(newest) = self.table(read).previous(usize::MAX)
                && self.has_entry(set, *self.table(read).entry(newest), Walk::FREE)?
            {
                met += 1;
                if met >= self.table(set).len() {
                    break;
                }
            }
        }
        Ok(read)
    }

    /// Adds an item, and tells whether it is new.
    #[inline(always)]
    fn add_paid(&mut self, set: Value, item: Value) -> Result<bool> {
        let len = self.table(set).len();
        self.insert(set, item, Value::NONE)?;
        let is_new = self.table(set).len() != len;
        // Only adding a key has paid for finding its place.
        self.pay(if is_new { 0 } else { ENTRY }).map(|()| is_new)
    }

    /// `a op b`, where either may also be a dict view or any iterable; but for `&`, `a` is a set.
    pub(crate) fn set_operator(
        &mut self,
        op: BinOp,
        in_place: bool,
        a: Value,
        b: Value,
    ) -> Result<Value> {
        if in_place && a.tag == Tag::Set {
            return self.update_set(op, a, b).map(|()| a);
        }
        if op == BinOp::BitAnd {
            return self.intersect(a, b);
        }
        if op == BinOp::Sub && matches!(b.tag, Tag::Set | Tag::Keys | Tag::Items) {
            return self.select(a, b, false);
        }
        let result = self.set_of(a)?;
        self.update_set(op, result, b).map(|()| result)
    }

    /// A new, rooted set of the items of `source` that are, or are not, in `other`.
    fn select(&mut self, source: Value, other: Value, wanted: bool) -> Result<Value> {
        self.pay(OBJECT)?;
        let result = self.new_table(Tag::Set)?;
        self.root(result);
        self.each(source, |m, item| {
            m.pay(ENTRY)?;
            if m.has_member(other, item)? == wanted {
                m.insert(result, item, Value::NONE)
            } else {
                Ok(())
            }
        })?;
        Ok(result)
    }

    /// The members of `set` that are in `other`, as a new, rooted set. Of two that are equal, such
    /// as `1` and `1.0`, Python keeps that of `other`, unless that is a larger set.
    fn intersect(&mut self, set: Value, other: Value) -> Result<Value> {
        let keeps_own = other.tag == Tag::Set && self.table(other).len() > self.table(set).len();
        let other = self.as_set_against(other, set)?;
        if keeps_own { self.select(set, other, true) } else { self.in_order_of(set, other) }
    }

    /// `a & b`, where one is a dict view. Python keeps the items of the side that it walks.
    pub(crate) fn intersect_view(&mut self, a: Value, b: Value) -> Result<Value> {
        let walks_left = match (a.tag, b.tag) {
            (Tag::Set | Tag::Keys | Tag::Items, Tag::Keys | Tag::Items) => {
                self.size(a) < self.size(b)
            }
            (_, Tag::Set) => self.size(a) <= self.size(b),
            (tag, _) => !matches!(tag, Tag::Keys | Tag::Items),
        };
        if walks_left {
            return self.select(a, b, true);
        }
        let common = self.select(b, a, true)?;
        self.in_order_of(a, common)
    }

    /// A new, rooted set of the keys of `other` that `set` has, in the order of `set`. If that is
    /// a view of items, it has them all.
    fn in_order_of(&mut self, set: Value, other: Value) -> Result<Value> {
        self.pay(OBJECT)?;
        let mut common = smallvec::SmallVec::<[_; 16]>::new();
        let mut cursor = self.cursor(other)?;
        while let Some([member, _]) = self.step_table(&mut cursor)? {
            self.pay(ITEM + ENTRY)?;
            self.root(member);
            let key = if set.tag == Tag::Items { self.items_of(member)[0] } else { member };
            if let Some(at) = self.find(set, key)? {
                common.push((at, member));
            }
        }
        common.sort_unstable_by_key(|&(at, _)| at);
        let result = self.new_table(Tag::Set)?;
        self.root(result);
        common.iter().try_for_each(|&(_, key)| self.insert(result, key, Value::NONE))?;
        Ok(result)
    }

    /// Leaves in `set` only the items of `common`, which is used up.
    pub(crate) fn narrow_set(&mut self, set: Value, common: Value) {
        let common = std::mem::take(self.table_mut(common));
        self.table_mut(set).narrow_to(common);
    }

    /// `set op= other`, where `other` is any iterable.
    pub(crate) fn update_set(&mut self, op: BinOp, set: Value, other: Value) -> Result<()> {
        match op {
            BinOp::BitOr => self.each(other, |m, item| m.add_paid(set, item).map(drop)),
            BinOp::BitAnd => {
                self.scoped(|m| m.intersect(set, other).map(|common| m.narrow_set(set, common)))
            }
            _ if set.is(other) => self.clear_table(set).map(drop),
            BinOp::Sub => self.each(other, |m, item| match m.find(set, item)? {
                Some(at) => m.remove_at(set, at).map(drop),
                None => m.pay(ENTRY),
            }),
            _ => self.scoped(|m| {
                let other = m.as_set(other)?;
                m.each(other, |m, item| match m.remove(set, item)? {
                    Some(_) => Ok(()),
                    None => m.insert(set, item, Value::NONE),
                })
            }),
        }
    }
}
