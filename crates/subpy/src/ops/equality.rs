//! Equality, of single values and of whole containers.

use std::cmp::Ordering;

use subpy_syntax::ast::CmpOp;

use super::compare_numbers;
use super::kinds::is_sort_key;
use crate::price::{COPIED_BYTES, ENTRY, ITEM};
use crate::runtime::Special;
use crate::value::{Tag, Value};
use crate::{Machine, Result, refuse};

/// How deep a comparison is in its operands, and whether it pays for the items that it visits.
#[derive(Clone, Copy)]
pub(super) struct Walk {
    depth: u32,
    pub is_paid: bool,
}

impl Walk {
    pub const PAID: Walk = Walk { depth: 0, is_paid: true };
    /// For keys: hashing has paid for their size, and fuel must not depend on which hashes collide.
    pub const FREE: Walk = Walk { depth: 0, is_paid: false };

    #[inline(always)]
    pub fn deeper(self, m: &Machine) -> Result<Walk> {
        Ok(Walk { depth: m.deeper(self.depth)?, ..self })
    }

    /// How much of the native stack it has taken.
    pub fn weight(self) -> u32 {
        2 * self.depth
    }

    pub fn is_inside(self) -> bool {
        self.depth > 0
    }

    #[inline(always)]
    fn pay(self, m: &Machine, price: u64) -> Result<()> {
        m.pay(if self.is_paid { price } else { 0 })
    }
}

/// What tells two sequences apart.
pub(super) enum Difference {
    Items(Value, Value),
    /// No item does.
    Lengths(Ordering),
}

impl Machine {
    /// `a == b`, or `a != b`.
    #[inline(never)]
    pub(super) fn equal(&mut self, op: CmpOp, a: Value, b: Value) -> Result<bool> {
        let is_equal = match (a.tag, b.tag) {
            (Tag::Str, Tag::Str) => self.same_text(a, b)?,
            (Tag::Instance, Tag::Instance)
                if op == CmpOp::Eq
                    && a.extra() == b.extra()
                    && self.quick_lacks(a, Special::EQ.name().id) =>
            {
                a.is(b)
            }
            _ if self.is_object(a) || self.is_object(b) => {
                return self.compare_objects(op, a, b, Walk::PAID);
            }
            (Tag::Method, _) | (_, Tag::Method) if is_sort_key(a) || is_sort_key(b) => {
                self.compare_keys(CmpOp::Eq, a, b, Walk::PAID)?
            }
            (Tag::Pair, Tag::Pair) | (Tag::Short | Tag::None, _) | (_, Tag::Short | Tag::None) => {
                a.is(b)
            }
            _ => match compare_numbers(a, b) {
                Some(order) => order.is_some_and(Ordering::is_eq),
                None => self.same_builtin(a, b, Walk::PAID)?,
            },
        };
        Ok(is_equal == (op == CmpOp::Eq))
    }

    /// Equality as containers see it: a thing equals itself, and so does every NaN.
    #[inline(always)]
    pub(crate) fn same(&mut self, a: Value, b: Value) -> Result<bool> {
        self.same_on(a, b, Walk::PAID)
    }

    #[inline(always)]
    pub(super) fn same_on(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        self.may_run_script([a, b]);
        if a.tag == b.tag && a.is_exact() {
            Ok(a.bits == b.bits)
        } else {
            self.same_any(a, b, walk)
        }
    }

    #[inline(always)]
    fn same_any(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        if self.is_object(a) || self.is_object(b) {
            // Deeper down, asking the classes might overflow the stack, whatever is in the cache.
            if !walk.is_inside() && self.has_no_equality(a) && self.has_no_equality(b) {
                return Ok(a.is(b));
            }
            return Ok(a.is(b) || self.compare_objects(CmpOp::Eq, a, b, walk)?);
        }
        self.same_builtin(a, b, walk)
    }

    /// Whether it is known, at no cost, to equal no instance but itself.
    #[inline(always)]
    fn has_no_equality(&self, value: Value) -> bool {
        match value.tag {
            Tag::Instance => self.quick_lacks(value, Special::EQ.name().id),
            _ => !value.in_heap() || value.tag == Tag::Str,
        }
    }

    #[inline(never)]
    pub(super) fn same_builtin(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        use Tag::*;
        if let Some(order) = compare_numbers(a, b) {
            let is_nan = |value: Value| value.tag == Float && value.f64().is_nan();
            return Ok(order.map_or(is_nan(a) && is_nan(b), Ordering::is_eq));
        }
        if a.is(b) {
            return Ok(true);
        }
        match (a.tag, b.tag) {
            (Str, Str) => self.same_text_on(a, b, walk),
            (Method, _) | (_, Method) if is_sort_key(a) || is_sort_key(b) => {
                self.compare_keys(CmpOp::Eq, a, b, walk)
            }
            (Method, Method) if a.is_a(crate::Type::Alias) && b.is_a(crate::Type::Alias) => {
                refuse!(self, TypeError, "types that are only for annotations cannot be compared")
            }
            (List, List) | (Tuple | Pair, Tuple | Pair) | (Deque, Deque) => {
                Ok(self.size(a) == self.size(b) && self.same_items(a, b, walk)?)
            }
            (Record, Record) if a.extra() == b.extra() && !self.record_type(a).is_lazy() => {
                self.same_items(a, b, walk)
            }
            (Dict, Dict) | (Set, Set) | (Method, Method) if self.has_own_equality(a, b, walk) => {
                self.own_equality(a, b, walk)
            }
            (Dict, Dict) | (Set | Keys | Items, Set | Keys | Items) => {
                Ok(self.size(a) == self.size(b) && self.is_within(a, b, walk.deeper(self)?)?)
            }
            (Bound, Bound) => Ok(self.seq(a).iter().zip(self.seq(b)).all(|(x, &y)| x.is(y))),
            (Range, Range) => Ok(self.range(a).normal() == self.range(b).normal()),
            (Method, Method) => Ok(a.extra() == b.extra() && self.seq(a)[0].is(self.seq(b)[0])),
            _ => Ok(false),
        }
    }

    /// For two strings in the heap.
    #[inline(always)]
    pub(crate) fn same_text(&self, a: Value, b: Value) -> Result<bool> {
        Ok(a.is(b) || self.same_text_on(a, b, Walk::PAID)?)
    }

    #[inline(always)]
    fn same_text_on(&self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        let (a, b) = (self.str_of(a), self.str_of(b));
        walk.pay(self, a.size().min(b.size()) as u64 / COPIED_BYTES)?;
        Ok(a.as_bytes() == b.as_bytes())
    }

    #[inline(always)]
    pub(super) fn same_items(&mut self, mut a: Value, mut b: Value, walk: Walk) -> Result<bool> {
        let mut walk = walk.deeper(self)?;
        // Rows that only wrap each other pay too little for a native call at each level.
        while let (Some(x), Some(y)) = (self.wrapped(a), self.wrapped(b))
            && x.tag == y.tag
            && !x.is(y)
        {
            walk.pay(self, ITEM)?;
            (a, b, walk) = (x, y, walk.deeper(self)?);
        }
        let difference = self.first_difference(a, b, walk)?;
        Ok(matches!(difference, Difference::Lengths(Ordering::Equal)))
    }

    /// The only item of a plain list or tuple, if that is another with one item.
    #[inline(always)]
    fn wrapped(&self, row: Value) -> Option<Value> {
        let only = |row: Value| match row.tag {
            Tag::List | Tag::Tuple if row.extra() == 0 && self.seq(row).len() == 1 => {
                Some(self.seq(row)[0])
            }
            _ => None,
        };
        only(row).filter(|&item| only(item).is_some())
    }

    /// Pays for each pair of items up to the first that differ.
    #[inline(always)]
    pub(super) fn first_difference(
        &mut self,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<Difference> {
        let mut at = 0;
        if a.tag != Tag::Deque {
            // Numbers, exact values and the very same items need no script code and nothing rooted.
            let (a, b) = (&*self.items_of(a), &*self.items_of(b));
            for (&x, &y) in a.iter().zip(b) {
                match compare_numbers(x, y) {
                    Some(Some(Ordering::Less | Ordering::Greater)) => {
                        return walk.pay(self, ITEM).map(|()| Difference::Items(x, y));
                    }
                    _ if x.is(y) => walk.pay(self, ITEM)?,
                    _ if x.tag == y.tag && x.is_exact() => {
                        return walk.pay(self, ITEM).map(|()| Difference::Items(x, y));
                    }
                    _ => break,
                }
                at += 1;
            }
            if at == a.len().min(b.len()) {
                return Ok(Difference::Lengths(a.len().cmp(&b.len())));
            }
        }
        self.difference_from(at, a, b, walk)
    }

    #[inline(never)]
    fn difference_from(
        &mut self,
        mut at: usize,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<Difference> {
        self.holding([a, b], |m| {
            loop {
                let (x, y) = match (m.nth(a, at), m.nth(b, at)) {
                    (Some(x), Some(y)) => (x, y),
                    (x, y) => return Ok(Difference::Lengths(x.is_some().cmp(&y.is_some()))),
                };
                walk.pay(m, ITEM)?;
                if !m.same_on(x, y, walk)? {
                    return Ok(Difference::Items(x, y));
                }
                at += 1;
            }
        })
    }

    fn has_item(&mut self, dict: Value, [key, value]: [Value; 2], walk: Walk) -> Result<bool> {
        match self.holding([value], |m| m.get(dict, key))? {
            Some(found) => self.same_on(found, value, walk),
            None => Ok(false),
        }
    }

    /// For sets and the views that act like them.
    pub(crate) fn is_subset(&mut self, a: Value, b: Value) -> Result<bool> {
        self.is_within(a, b, Walk::PAID)
    }

    /// Whether `b` has all that `a` has. They are two dicts, or each a set or a view like one.
    pub(super) fn is_within(&mut self, a: Value, b: Value, walk: Walk) -> Result<bool> {
        if self.table(a).len() > self.table(b).len() {
            return Ok(false);
        }
        self.holding([a, b], |m| {
            let mut cursor = m.cursor(a)?;
            while let Some(entry) = m.step_table(&mut cursor)? {
                m.pay(ENTRY)?;
                let found = match (a.tag, b.tag) {
                    (Tag::Dict, _) | (Tag::Items, Tag::Items) => m.has_item(b, entry, walk)?,
                    (Tag::Items, _) => m.has_pair(b, entry)?,
                    _ => m.has_member(b, entry[0])?,
                };
                if !found {
                    return Ok(false);
                }
            }
            Ok(true)
        })
    }

    /// `item in set`, for a set or a view that acts like one.
    pub(crate) fn has_member(&mut self, set: Value, item: Value) -> Result<bool> {
        match (set.tag, item.tag) {
            (Tag::Items, Tag::Tuple | Tag::Pair) => match self.two_items(item) {
                Some(entry) => self.holding([set, item], |m| m.has_item(set, entry, Walk::PAID)),
                None => Ok(false),
            },
            (Tag::Items, _) => Ok(false),
            (Tag::Set, Tag::Set) => Ok(self.find_set(set, item)?.is_some()),
            _ => Ok(self.find(set, item)?.is_some()),
        }
    }
}
