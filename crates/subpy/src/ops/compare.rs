//! The comparison operators, order and identity.

use std::cmp::Ordering;

use subpy_syntax::ast::CmpOp;

use super::equality::{Difference, Walk};
use crate::price::COPIED_BYTES;
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, refuse};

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
    pub(crate) fn compare(&mut self, op: CmpOp, a: Value, b: Value) -> Result<bool> {
        self.may_run_script([a, b]);
        if let Some(holds) = quick_compare(op, a, b) {
            Ok(holds)
        } else if matches!(op, CmpOp::Eq | CmpOp::Ne) {
            self.equal(op, a, b)
        } else {
            Ok(self
                .order(op, a, b, Walk::PAID)?
                .is_some_and(|order| holds(op, order, Ordering::Equal)))
        }
    }

    /// As `compare`, where the answer is kept. A special method may give anything.
    #[inline(always)]
    pub(crate) fn comparison(&mut self, op: CmpOp, a: Value, b: Value) -> Result<Value> {
        match quick_compare(op, a, b).filter(|_| op as u8 <= CmpOp::Ge as u8) {
            Some(holds) => Ok(Value::bool(holds)),
            None => self.other_comparison(op, a, b),
        }
    }

    #[inline(never)]
    pub(crate) fn other_comparison(&mut self, op: CmpOp, a: Value, b: Value) -> Result<Value> {
        if matches!(op, CmpOp::In | CmpOp::NotIn | CmpOp::Is | CmpOp::IsNot)
            || !(self.is_object(a) || self.is_object(b))
        {
            return self.test(op, a, b).map(Value::bool);
        }
        match self.object_comparison(op, a, b, Walk::PAID)? {
            Some(answer) => Ok(answer),
            None => self.builtin_comparison(op, a, b, Walk::PAID).map(Value::bool),
        }
    }

    /// The truth of `a op b`, where a side has a class.
    #[inline(never)]
    pub(super) fn compare_objects(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<bool> {
        match self.object_comparison(op, a, b, walk)? {
            Some(answer) => self.is_true(answer),
            None => self.builtin_comparison(op, a, b, walk),
        }
    }

    /// `a op b`, as if neither had special methods.
    pub(crate) fn plain_comparison(&mut self, op: CmpOp, a: Value, b: Value) -> Result<bool> {
        self.builtin_comparison(op, a, b, Walk::PAID)
    }

    /// `a op b` when no special method has an answer.
    pub(super) fn builtin_comparison(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<bool> {
        if matches!(op, CmpOp::Eq | CmpOp::Ne) {
            let is_same = a.is(b) || self.same_builtin(a.plain(), b.plain(), walk)?;
            return Ok(is_same == (op == CmpOp::Eq));
        }
        Ok(self
            .builtin_order(op, a.plain(), b.plain(), walk)?
            .is_some_and(|order| holds(op, order, Ordering::Equal)))
    }

    /// Any comparison operator.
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
        refuse!(self, TypeError,
            "`is` cannot compare '{}' and '{}'", self.type_name(a), self.type_name(b);
            "write `==` or `!=`; on numbers, strings, tuples and records Python's answer to `is` \
             is an accident")
    }

    /// The order of two values, `None` if neither comes first. `op` is for the message.
    #[inline(never)]
    fn order(&mut self, op: CmpOp, a: Value, b: Value, walk: Walk) -> Result<Option<Ordering>> {
        if !(self.is_object(a) || self.is_object(b)) {
            return self.builtin_order(op, a, b, walk);
        }
        let if_true =
            if matches!(op, CmpOp::Lt | CmpOp::Le) { Ordering::Less } else { Ordering::Greater };
        Ok(self.compare_objects(op, a, b, walk)?.then_some(if_true))
    }

    #[inline(always)]
    fn builtin_order(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<Option<Ordering>> {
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
            (Pair, Pair) => {
                let [a, b] = [a, b].map(|pair| pair.halves().map(Value::i64));
                walk.deeper(self)?;
                self.pay_items(1 + usize::from(a[0] == b[0])).map(|()| Some(a.cmp(&b)))
            }
            (List, List) | (Tuple | Pair, Tuple | Pair) | (Deque, Deque) => {
                let walk = walk.deeper(self)?;
                match self.first_difference(a, b, walk)? {
                    Difference::Items(x, y) => match compare_numbers(x, y) {
                        Some(order) => Ok(order),
                        Option::None => self.order(op, x, y, walk),
                    },
                    Difference::Lengths(order) => Ok(Some(order)),
                }
            }
            _ => self.order_other(op, a, b, walk),
        }
    }

    #[cold]
    fn order_other(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<Option<Ordering>> {
        if let (Tag::Set | Tag::Keys | Tag::Items, Tag::Set | Tag::Keys | Tag::Items) =
            (a.tag, b.tag)
        {
            let order = self.table(a).len().cmp(&self.table(b).len());
            let (small, large) = if order.is_gt() { (b, a) } else { (a, b) };
            return Ok(self.is_within(small, large, walk.deeper(self)?)?.then_some(order));
        }
        if super::kinds::is_sort_key(a) && super::kinds::is_sort_key(b) {
            let if_true = if matches!(op, CmpOp::Lt | CmpOp::Le) {
                Ordering::Less
            } else {
                Ordering::Greater
            };
            return Ok(self
                .holding([a, b], |m| m.compare_keys(op, a, b, walk))?
                .then_some(if_true));
        }
        if self.is_counter(a) && self.is_counter(b) {
            return self.holding([a, b], |m| m.order_counts(op, a, b));
        }
        if let (Some(left), Some(right)) = (self.slice_bounds(a), self.slice_bounds(b)) {
            let (left, right) = (self.tuple(&left)?, self.tuple(&right)?);
            return self.holding([a, b], |m| m.order(op, left, right, walk));
        }
        let hint = self.order_hint(a, b, walk.is_inside());
        let (symbol, a, b) = (op.symbol(), self.type_name(a), self.type_name(b));
        fail!(self, TypeError, "'{symbol}' not supported between instances of '{a}' and '{b}'"; hint)
    }
}
