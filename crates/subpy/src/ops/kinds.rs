//! Where frozen sets, counters, ordered dicts and native objects differ from what has their tag.

use subpy_syntax::ast::{BinOp, CmpOp};

use super::equality::Walk;
use crate::heap::Entry;
use crate::price::ITEM;
use crate::runtime::LEAST_WEIGHT;
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

/// Whether `value` comes from `cmp_to_key`.
pub(super) fn is_sort_key(value: Value) -> bool {
    value.is_a(Type::KeyWrapper)
}

impl Machine {
    /// Whether `a op b` is for [`Machine::own_operator`]. `a` is a dict or a set.
    pub(super) fn has_own_operator(&self, op: BinOp, in_place: bool, a: Value, b: Value) -> bool {
        let is_set_like = matches!(op, BinOp::BitOr | BinOp::BitAnd | BinOp::BitXor | BinOp::Sub);
        match self.kind_of(a) {
            _ if a.tag != b.tag => {
                self.is_counter(a) && in_place && (is_set_like || op == BinOp::Add)
            }
            Some(Type::FrozenSet) => is_set_like,
            Some(Type::Counter) if in_place || self.is_counter(b) => {
                is_set_like || op == BinOp::Add
            }
            _ => {
                let takes_right = self.is_ordered(b) && self.table(a).factory.is_unset();
                op == BinOp::BitOr && !in_place && (self.is_ordered(a) || takes_right)
            }
        }
    }

    /// For rooted operands.
    pub(super) fn own_operator(
        &mut self,
        op: BinOp,
        in_place: bool,
        a: Value,
        b: Value,
    ) -> Result<Value> {
        if a.tag == Tag::Set {
            let made = self.set_operator(op, false, a, b)?;
            Ok(self.with_kind(made, Type::FrozenSet))
        } else if self.is_counter(a) && (in_place || self.is_counter(b)) {
            // The counts may be counters again.
            self.nested(|m| m.combine_counts(op, in_place, a, b))
        } else {
            let made = self.merge(a, b, false)?;
            self.table_mut(made).factory = Value::UNSET;
            Ok(self.with_kind(made, Type::OrderedDict))
        }
    }

    /// Whether two values of one tag are for [`Machine::own_equality`].
    pub(super) fn has_own_equality(&self, a: Value, b: Value, walk: Walk) -> bool {
        match a.tag {
            Tag::Set => !walk.is_paid && !self.table(a).is_visible() && !self.table(b).is_visible(),
            Tag::Dict => self.kind_of(a).is_some() && self.kind_of(a) == self.kind_of(b),
            _ => a.object_type().is_some(),
        }
    }

    pub(super) fn own_equality(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        self.holding([a, b], |m| match (m.kind_of(a), m.kind_of(b)) {
            _ if a.tag == Tag::Set => m.same_members(a, b, walk.deeper(m)?),
            (Some(Type::Counter), _) => m.same_counts(a, b),
            (Some(Type::OrderedDict), _) => m.same_in_order(a, b, walk.deeper(m)?),
            (Some(Type::Slice), Some(Type::Slice)) => m.same_items(a, b, walk),
            _ => Ok(false),
        })
    }

    /// For two keys of `cmp_to_key`, which each hold an object and the function.
    pub(super) fn compare_keys(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<bool> {
        if !is_sort_key(a) || !is_sort_key(b) {
            return fail!(self, TypeError, "a key of cmp_to_key() compares only with another");
        }
        let (objects, function) = ([a, b].map(|key| self.seq(key)[0]), self.seq(a)[1]);
        if objects.iter().any(|object| object.is_unset()) {
            return fail!(self, AttributeError, "this key has no object yet"; "call it with one");
        }
        // The data that it is inside takes native stack too.
        self.descending(LEAST_WEIGHT / 4 + walk.weight(), |m| {
            let order = m.holding([a, b], |m| m.call(function, &objects))?;
            m.compare(op, order, Value::int(0))
        })
    }

    /// For sets that are keys, which hashing has paid for.
    fn same_members(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        let mut from = 0;
        while let Some(at) = self.table(a).next(from) {
            if !self.has_entry(b, *self.table(a).entry(at), walk)? {
                return Ok(false);
            }
            from = at + 1;
        }
        Ok(self.size(a) == self.size(b))
    }

    /// Whether `table` has the key of another's entry, which is not hashed again.
    pub(super) fn has_entry(&mut self, table: Value, entry: Entry, walk: Walk) -> Result<bool> {
        Ok(self.search(table, entry.hash, |m, held| m.same_on(held, entry.key(), walk))?.is_some())
    }

    fn same_in_order(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        if self.size(a) != self.size(b) || !self.is_within(a, b, walk)? {
            return Ok(false);
        }
        let (mut left, mut right) = (self.cursor(a)?, self.cursor(b)?);
        while let (Some([x, _]), Some([y, _])) =
            (self.step_table(&mut left)?, self.step_table(&mut right)?)
        {
            self.pay(ITEM)?;
            if !self.same_on(x, y, walk)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// The position of one set in another. As in Python, it is looked up as a frozen one.
    pub(super) fn find_set(&mut self, set: Value, member: Value) -> Result<Option<usize>> {
        if !self.table(set).has_compounds {
            return Ok(None);
        }
        if self.kind_of(member).is_some() {
            return self.find(set, member);
        }
        let copy = self.copy_table(member)?;
        let frozen = self.with_kind(copy, Type::FrozenSet);
        self.holding([member], |m| m.find(set, frozen))
    }
}
