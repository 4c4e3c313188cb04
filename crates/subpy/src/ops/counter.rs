//! The operators of `Counter`, which take a missing key for a count of 0.

use std::cmp::Ordering;

use subpy_syntax::ast::{BinOp, CmpOp};

use crate::price::{ENTRY, OBJECT, OPERATOR};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

const ZERO: Value = Value::int(0);

impl Machine {
    /// A new, rooted one.
    pub(crate) fn new_counter(&mut self) -> Result<Value> {
        let counter = self.new_table(Tag::Dict)?;
        self.root(counter);
        Ok(self.with_kind(counter, Type::Counter))
    }

    /// Visits the keys and values of a rooted dict, each pair rooted and paid for.
    pub(crate) fn each_entry(
        &mut self,
        dict: Value,
        mut visit: impl FnMut(&mut Machine, Value, Value) -> Result<()>,
    ) -> Result<()> {
        let mut cursor = self.cursor(dict)?;
        while let Some([key, value]) = self.step_table(&mut cursor)? {
            self.pay(ENTRY)?;
            self.holding([key, value], |m| visit(m, key, value))?;
        }
        Ok(())
    }

    /// `a op b`, paid for, with a rooted result.
    pub(crate) fn count_with(&mut self, op: BinOp, a: Value, b: Value) -> Result<Value> {
        self.pay(OPERATOR)?;
        self.binary(op, false, a, b).inspect(|&count| self.root(count))
    }

    /// The rooted count of a rooted key.
    pub(crate) fn count_of(&mut self, counter: Value, key: Value) -> Result<Value> {
        Ok(self.get(counter, key)?.inspect(|&count| self.root(count)).unwrap_or(ZERO))
    }

    fn keep_if_positive(&mut self, counter: Value, key: Value, count: Value) -> Result<()> {
        if self.compare(CmpOp::Gt, count, ZERO)? {
            self.insert(counter, key, count)
        } else {
            Ok(())
        }
    }

    /// `+counter` or `-counter`.
    pub(super) fn signed_counts(&mut self, counter: Value, negates: bool) -> Result<Value> {
        self.pay(OBJECT)?;
        self.holding([counter], |m| {
            let result = m.new_counter()?;
            m.each_entry(counter, |m, key, count| {
                let count = if negates { m.count_with(BinOp::Sub, ZERO, count)? } else { count };
                m.keep_if_positive(result, key, count)
            })?;
            Ok(result)
        })
    }

    /// What an operator makes of two counts. Of two that are equal, each picks as Python does.
    fn combine(&mut self, op: BinOp, in_place: bool, x: Value, y: Value) -> Result<Value> {
        match op {
            BinOp::BitOr => Ok(if self.compare(CmpOp::Lt, x, y)? { y } else { x }),
            BinOp::BitAnd if in_place => Ok(if self.compare(CmpOp::Lt, y, x)? { y } else { x }),
            BinOp::BitAnd => Ok(if self.compare(CmpOp::Lt, x, y)? { x } else { y }),
            BinOp::BitXor if self.compare(CmpOp::Lt, x, y)? => self.count_with(BinOp::Sub, y, x),
            BinOp::BitXor => self.count_with(BinOp::Sub, x, y),
            _ => self.count_with(op, x, y),
        }
    }

    /// `a op b` for rooted operands, which keeps only the positive counts.
    pub(super) fn combine_counts(
        &mut self,
        op: BinOp,
        in_place: bool,
        a: Value,
        b: Value,
    ) -> Result<Value> {
        self.pay(OBJECT)?;
        if in_place {
            return self.change_counts(op, a, b).map(|()| a);
        }
        let result = self.new_counter()?;
        self.each_entry(a, |m, key, x| {
            let y = m.count_of(b, key)?;
            m.combine(op, false, x, y).and_then(|count| m.keep_if_positive(result, key, count))
        })?;
        if op != BinOp::BitAnd {
            self.each_entry(b, |m, key, y| match m.find(a, key)? {
                Some(_) => Ok(()),
                None if matches!(op, BinOp::Add | BinOp::BitOr) => {
                    m.keep_if_positive(result, key, y)
                }
                None => {
                    m.combine(op, false, ZERO, y).and_then(|n| m.keep_if_positive(result, key, n))
                }
            })?;
        }
        Ok(result)
    }

    fn change_counts(&mut self, op: BinOp, a: Value, b: Value) -> Result<()> {
        if matches!(op, BinOp::BitAnd | BinOp::BitXor) {
            self.each_entry(a, |m, key, x| {
                let y = m.item(b, key).inspect(|&y| m.root(y))?;
                m.combine(op, true, x, y).and_then(|count| m.insert(a, key, count))
            })?;
        }
        if op != BinOp::BitAnd {
            if b.tag != Tag::Dict {
                return fail!(self, AttributeError,
                    "'{}' object has no attribute 'items'", self.type_name(b);
                    "to count more items, write counter.update(items)");
            }
            self.each_entry(b, |m, key, y| {
                if op == BinOp::BitXor && m.find(a, key)?.is_some() {
                    return Ok(());
                }
                let x = m.count_of(a, key)?;
                let count = m.combine(op, true, x, y)?;
                if op == BinOp::BitOr && count.is(x) { Ok(()) } else { m.insert(a, key, count) }
            })?;
        }
        let spent = self.list(&[])?;
        self.root(spent);
        self.each_entry(a, |m, key, count| {
            if m.compare(CmpOp::Gt, count, ZERO)? { Ok(()) } else { m.push(spent, key) }
        })?;
        self.each(spent, |m, key| m.remove(a, key).map(drop))
    }

    /// Whether `holds` of the two counts of every key of two rooted counters.
    fn all_counts(&mut self, op: CmpOp, a: Value, b: Value) -> Result<bool> {
        let mut holds = true;
        for side in [a, b] {
            // The counts may be counters again.
            self.nested(|m| {
                m.each_entry(side, |m, key, _| {
                    if holds {
                        let (x, y) = (m.count_of(a, key)?, m.count_of(b, key)?);
                        holds = m.compare(op, x, y)?;
                    }
                    Ok(())
                })
            })?;
        }
        Ok(holds)
    }

    pub(super) fn same_counts(&mut self, a: Value, b: Value) -> Result<bool> {
        self.all_counts(CmpOp::Eq, a, b)
    }

    /// Their order by inclusion, as far as `op` needs it.
    pub(super) fn order_counts(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
    ) -> Result<Option<Ordering>> {
        let (within, order) = match op {
            CmpOp::Lt | CmpOp::Le => (CmpOp::Le, Ordering::Less),
            _ => (CmpOp::Ge, Ordering::Greater),
        };
        self.holding([a, b], |m| {
            if !m.all_counts(within, a, b)? {
                return Ok(None);
            }
            Ok(Some(if op != within && m.same_counts(a, b)? { Ordering::Equal } else { order }))
        })
    }
}
