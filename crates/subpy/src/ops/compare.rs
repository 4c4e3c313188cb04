//! Equality, order and identity. None of them can run script code.

use std::cmp::Ordering;

use subpy_syntax::ast::CmpOp;

use crate::price::{COPIED_BYTES, ENTRY, ITEM, MAX_DEPTH};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

/// The exact order of two numbers, or `None` if either is something else.
#[inline(always)]
pub(crate) fn compare_numbers(a: Value, b: Value) -> Option<Option<Ordering>> {
    match (a.tag, b.tag) {
        (Tag::Int | Tag::Bool, Tag::Int | Tag::Bool) => Some(Some(a.i64().cmp(&b.i64()))),
        (Tag::Float, Tag::Float) => Some(a.f64().partial_cmp(&b.f64())),
        (Tag::Int | Tag::Bool, Tag::Float) => Some(compare_mixed(a.i64(), b.f64())),
        (Tag::Float, Tag::Int | Tag::Bool) => {
            Some(compare_mixed(b.i64(), a.f64()).map(Ordering::reverse))
        }
        _ => None,
    }
}

#[inline(always)]
fn compare_mixed(n: i64, x: f64) -> Option<Ordering> {
    // Rounding keeps the order, so only a tie needs a closer look, and then `x` is whole.
    match (n as f64).partial_cmp(&x)? {
        Ordering::Equal if n.unsigned_abs() >= 1 << 53 => Some(i128::from(n).cmp(&(x as i128))),
        order => Some(order),
    }
}

#[inline(always)]
fn holds<T: PartialOrd>(op: CmpOp, a: T, b: T) -> bool {
    match op {
        CmpOp::Eq => a == b,
        CmpOp::Ne => a != b,
        CmpOp::Lt => a < b,
        CmpOp::Le => a <= b,
        CmpOp::Gt => a > b,
        _ => a >= b,
    }
}

/// `a op b` for the commonest operands, which cost no fuel to compare.
#[inline(always)]
pub(crate) fn quick_compare(op: CmpOp, a: Value, b: Value) -> Option<bool> {
    let is_small = |n: Value| n.tag == Tag::Int && n.i64().unsigned_abs() < 1 << 53;
    if a.tag == Tag::Int && b.tag == Tag::Int {
        Some(holds(op, a.i64(), b.i64()))
    } else if a.tag == Tag::Float && b.tag == Tag::Float {
        Some(holds(op, a.f64(), b.f64()))
    } else if a.tag == Tag::Float && is_small(b) {
        Some(holds(op, a.f64(), b.i64() as f64))
    } else if a.tag == Tag::Short && b.tag == Tag::Short {
        Some(holds(op, a.bits.swap_bytes(), b.bits.swap_bytes()))
    } else {
        None
    }
}

impl Machine {
    /// `a op b` for `==`, `!=`, `<`, `<=`, `>` and `>=`.
    #[inline(always)]
    pub(crate) fn compare(&self, op: CmpOp, a: Value, b: Value) -> Result<bool> {
        if let Some(holds) = quick_compare(op, a, b) {
            Ok(holds)
        } else if matches!(op, CmpOp::Eq | CmpOp::Ne) {
            self.equal(a, b).map(|equal| equal == (op == CmpOp::Eq))
        } else {
            Ok(self.order(op, a, b, 0)?.is_some_and(|order| holds(op, order, Ordering::Equal)))
        }
    }

    #[inline(never)]
    fn equal(&self, a: Value, b: Value) -> Result<bool> {
        match (a.tag, b.tag) {
            (Tag::Str, Tag::Str) => self.same_text(a, b),
            (Tag::Pair, Tag::Pair) | (Tag::Short | Tag::None, _) | (_, Tag::Short | Tag::None) => {
                Ok(a.is(b))
            }
            _ => compare_numbers(a, b).map_or_else(
                || self.same_any(a, b, 0),
                |order| Ok(order.is_some_and(Ordering::is_eq)),
            ),
        }
    }

    /// `a < b`, with what sorts and heaps mostly meet in line: tuples that differ in a first
    /// number.
    #[inline(always)]
    pub(crate) fn less(&self, a: Value, b: Value) -> Result<bool> {
        if a.tag == Tag::Tuple
            && b.tag == Tag::Tuple
            && let (Some(&x), Some(&y)) = (self.seq(a).first(), self.seq(b).first())
            && x.tag == y.tag
            && let Some(Some(order @ (Ordering::Less | Ordering::Greater))) = compare_numbers(x, y)
        {
            return self.pay(ITEM).map(|()| order.is_lt());
        }
        self.compare(CmpOp::Lt, a, b)
    }

    /// Any comparison operator. It roots what it needs.
    #[inline(always)]
    pub(crate) fn test(&mut self, op: CmpOp, a: Value, b: Value) -> Result<bool> {
        match op {
            CmpOp::In => self.contains(b, a),
            CmpOp::NotIn => self.contains(b, a).map(|found| !found),
            CmpOp::Is => self.identical(a, b),
            CmpOp::IsNot => self.identical(a, b).map(|same| !same),
            _ => self.compare(op, a, b),
        }
    }

    #[inline(always)]
    fn identical(&self, a: Value, b: Value) -> Result<bool> {
        use Tag::*;
        let has_no_identity =
            |value: Value| matches!(value.tag, Int | Float | Short | Str | Pair | Tuple | Record);
        if has_no_identity(b) && has_no_identity(a) { self.no_identity(a, b) } else { Ok(a.is(b)) }
    }

    #[cold]
    fn no_identity(&self, a: Value, b: Value) -> Result<bool> {
        fail!(self, TypeError,
            "`is` cannot compare '{}' and '{}'", self.type_name(a), self.type_name(b);
            "write `==` or `!=`; on numbers, strings, tuples and records Python's answer to `is` \
             is an accident")
    }

    /// Equality as containers see it: a thing equals itself, and so does every NaN.
    #[inline(always)]
    pub(crate) fn same(&self, a: Value, b: Value, depth: u32) -> Result<bool> {
        if a.tag == b.tag && matches!(a.tag, Tag::Int | Tag::Short | Tag::Pair) {
            return Ok(a.bits == b.bits);
        }
        self.same_any(a, b, depth)
    }

    #[inline(never)]
    fn same_any(&self, a: Value, b: Value, depth: u32) -> Result<bool> {
        use Tag::*;
        if let Some(order) = compare_numbers(a, b) {
            let is_nan = |value: Value| value.tag == Float && value.f64().is_nan();
            return Ok(order.map_or(is_nan(a) && is_nan(b), Ordering::is_eq));
        }
        if a.is(b) {
            return Ok(true);
        }
        match (a.tag, b.tag) {
            (Str, Str) => self.same_text(a, b),
            (List, List) | (Tuple | Pair, Tuple | Pair) => {
                self.same_rows(self.items_of(a).iter(), self.items_of(b).iter(), depth)
            }
            (Record, Record) if a.extra() == b.extra() && !self.record_type(a).is_lazy() => {
                self.same_rows(self.seq(a).iter(), self.seq(b).iter(), depth)
            }
            (Deque, Deque) => {
                self.same_rows(self.deque(a).items.iter(), self.deque(b).items.iter(), depth)
            }
            (Dict, Dict) => Ok(self.table(a).len() == self.table(b).len()
                && self.is_subdict(a, b, self.deeper(depth)?)?),
            (Set | Keys | Items, Set | Keys | Items) => Ok(self.table(a).len()
                == self.table(b).len()
                && self.is_subset(a, b, self.deeper(depth)?)?),
            (Range, Range) => Ok(self.range(a).normal() == self.range(b).normal()),
            (Method, Method) => Ok(a.extra() == b.extra() && self.seq(a)[0].is(self.seq(b)[0])),
            _ => Ok(false),
        }
    }

    /// For two strings in the heap.
    #[inline(always)]
    pub(super) fn same_text(&self, a: Value, b: Value) -> Result<bool> {
        if a.is(b) {
            return Ok(true);
        }
        let (a, b) = (self.str_of(a), self.str_of(b));
        self.pay_bulk(a.size().min(b.size()), COPIED_BYTES)?;
        Ok(a.as_bytes() == b.as_bytes())
    }

    #[inline]
    fn same_rows<'v, I: ExactSizeIterator<Item = &'v Value>>(
        &self,
        a: I,
        b: I,
        depth: u32,
    ) -> Result<bool> {
        if a.len() != b.len() {
            return Ok(false);
        }
        let depth = self.deeper(depth)?;
        for (&x, &y) in a.zip(b) {
            self.pay(ITEM)?;
            if !self.same(x, y, depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    #[inline(always)]
    pub(crate) fn deeper(&self, depth: u32) -> Result<u32> {
        if depth < MAX_DEPTH { Ok(depth + 1) } else { self.nested_too_deep() }
    }

    #[cold]
    fn nested_too_deep(&self) -> Result<u32> {
        fail!(self, RecursionError, "data is nested more than {MAX_DEPTH} deep";
            "does a list or dict contain itself?")
    }

    fn is_subdict(&self, a: Value, b: Value, depth: u32) -> Result<bool> {
        for entry in self.table(a).iter() {
            self.pay(ENTRY)?;
            if !self.has_item(b, entry.key(), entry.value(), depth)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    fn has_item(&self, dict: Value, key: Value, value: Value, depth: u32) -> Result<bool> {
        self.get(dict, key)?.map_or(Ok(false), |found| self.same(found, value, depth))
    }

    /// For sets and the views that act like them.
    pub(crate) fn is_subset(&self, a: Value, b: Value, depth: u32) -> Result<bool> {
        if self.table(a).len() > self.table(b).len() {
            return Ok(false);
        }
        for entry in self.table(a).iter() {
            self.pay(ENTRY)?;
            let found = match (a.tag, b.tag) {
                (Tag::Items, Tag::Items) => self.has_item(b, entry.key(), entry.value(), depth)?,
                (Tag::Items, _) => self.has_pair(b, [entry.key(), entry.value()])?,
                _ => self.has_member(b, entry.key())?,
            };
            if !found {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// `item in set`, for a set or a view that acts like one.
    pub(crate) fn has_member(&self, set: Value, item: Value) -> Result<bool> {
        match (set.tag, item.tag) {
            (Tag::Items, Tag::Tuple | Tag::Pair) => match *self.items_of(item) {
                [key, value] => self.has_item(set, key, value, 0),
                _ => Ok(false),
            },
            // Python looks a set up as a frozen one, and there are none of those here.
            (Tag::Items, _) | (Tag::Set, Tag::Set) => Ok(false),
            _ => Ok(self.find(set, item)?.is_some()),
        }
    }

    /// The order of two values, `None` if neither comes first. `op` is for the message.
    #[inline(never)]
    fn order(&self, op: CmpOp, a: Value, b: Value, depth: u32) -> Result<Option<Ordering>> {
        use Tag::*;
        if let Some(order) = compare_numbers(a, b) {
            return Ok(order);
        }
        match (a.tag, b.tag) {
            (Short, Short) => Ok(Some(a.bits.swap_bytes().cmp(&b.bits.swap_bytes()))),
            (Short | Str, Short | Str) => {
                let (a, b) = (self.str_of(a), self.str_of(b));
                self.pay_bulk(a.size().min(b.size()), COPIED_BYTES)?;
                Ok(Some(a.as_bytes().cmp(b.as_bytes())))
            }
            (List, List) | (Tuple, Tuple) => {
                self.order_rows(op, self.seq(a).iter(), self.seq(b).iter(), depth)
            }
            (Pair, Pair) => {
                let [a, b] = [a, b].map(|pair| pair.halves().map(Value::i64));
                self.deeper(depth)?;
                self.pay_items(1 + usize::from(a[0] == b[0])).map(|()| Some(a.cmp(&b)))
            }
            (Tuple | Pair, Tuple | Pair) => {
                self.order_rows(op, self.items_of(a).iter(), self.items_of(b).iter(), depth)
            }
            _ => self.order_other(op, a, b, depth),
        }
    }

    #[inline(always)]
    fn order_rows<'v, I: ExactSizeIterator<Item = &'v Value>>(
        &self,
        op: CmpOp,
        a: I,
        b: I,
        depth: u32,
    ) -> Result<Option<Ordering>> {
        let (by_length, depth) = (a.len().cmp(&b.len()), self.deeper(depth)?);
        for (&x, &y) in a.zip(b) {
            self.pay(ITEM)?;
            match compare_numbers(x, y) {
                Some(Some(Ordering::Equal)) => {}
                Some(Some(order)) => return Ok(Some(order)),
                _ if self.same(x, y, depth)? => {}
                _ => return self.order(op, x, y, depth),
            }
        }
        Ok(Some(by_length))
    }

    #[cold]
    fn order_other(&self, op: CmpOp, a: Value, b: Value, depth: u32) -> Result<Option<Ordering>> {
        match (a.tag, b.tag) {
            (Tag::Deque, Tag::Deque) => {
                self.order_rows(op, self.deque(a).items.iter(), self.deque(b).items.iter(), depth)
            }
            (Tag::Set | Tag::Keys | Tag::Items, Tag::Set | Tag::Keys | Tag::Items) => {
                let order = self.table(a).len().cmp(&self.table(b).len());
                let (small, large) = if order.is_gt() { (b, a) } else { (a, b) };
                Ok(self.is_subset(small, large, self.deeper(depth)?)?.then_some(order))
            }
            _ => {
                let hint = self.order_hint(a, b, depth > 0);
                let (symbol, a, b) = (op.symbol(), self.type_name(a), self.type_name(b));
                fail!(self, TypeError,
                    "'{symbol}' not supported between instances of '{a}' and '{b}'";
                    "{hint}")
            }
        }
    }
}
