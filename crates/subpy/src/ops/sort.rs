//! A stable sort that survives comparisons which fail or contradict each other.

use std::mem::take;

use crate::price::COMPARISON;
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

/// A key and the place of its item, in the room of one `Value`.
#[derive(Clone, Copy)]
struct Keyed {
    bits: u64,
    at: u32,
    tag: Tag,
}

impl Keyed {
    #[inline(always)]
    fn key(self) -> Value {
        Value { tag: self.tag, bits: self.bits }
    }
}

impl Machine {
    /// Sorts a rooted list in place. If it fails, the list keeps every item.
    pub(crate) fn sort(&mut self, list: Value, key: Option<Value>, reverse: bool) -> Result<()> {
        let len = self.seq(list).len() as u64;
        self.pay(len * u64::from(u64::BITS - len.leading_zeros()) * COMPARISON)?;
        let Some(key) = key else {
            let sorted = self.arrange(list, list, reverse)?;
            *self.seq_mut(list) = sorted;
            return Ok(());
        };
        // As in CPython, the list looks empty to the key function.
        let items = self.list(&[])?;
        *self.seq_mut(items) = take(self.seq_mut(list));
        let sorted = self.holding([items], |m| {
            let keys = m.build(Tag::List, len, |_, _| {})?;
            m.root(keys);
            m.call_each(key, items, 0, |m, _, made| {
                m.seq_mut(keys).push(made);
                Ok(())
            })?;
            m.arrange(items, keys, reverse)
        });
        let was_changed = !self.seq(list).is_empty();
        *self.seq_mut(list) = take(self.seq_mut(items));
        *self.seq_mut(list) = sorted?;
        if was_changed { fail!(self, ValueError, "list modified during sort") } else { Ok(()) }
    }

    /// The items in the order of their keys.
    fn arrange(&self, items: Value, keys: Value, reverse: bool) -> Result<Vec<Value>> {
        let (items, keys) = (self.seq(items), self.seq(keys));
        let mut order: Vec<Keyed> = keys
            .iter()
            .zip(0..)
            .map(|(&Value { tag, bits }, at)| Keyed { bits, at, tag })
            .collect();
        // Reversing before and after keeps equal items in their first order.
        if reverse {
            order.reverse();
        }
        if keys.iter().all(|key| key.tag == Tag::Int) {
            order.sort_by_key(|keyed| keyed.key().i64());
        } else if keys.iter().all(|key| key.tag == Tag::Float && !key.f64().is_nan()) {
            order.sort_by(|a, b| (a.key().f64() + 0.0).total_cmp(&(b.key().f64() + 0.0)));
        } else {
            self.merge_sort(&mut order, &mut Vec::new())?;
        }
        if reverse {
            order.reverse();
        }
        Ok(order.into_iter().map(|keyed| items[keyed.at as usize]).collect())
    }

    /// std's sort may panic on an inconsistent order and cannot stop at an error, so other keys
    /// get this one. It also fixes which comparisons are made, and so the fuel.
    fn merge_sort(&self, run: &mut [Keyed], left: &mut Vec<Keyed>) -> Result<()> {
        let less = |a: Keyed, b: Keyed| self.less(a.key(), b.key());
        if run.len() <= 6 {
            for next in 1..run.len() {
                let mut at = next;
                while at > 0 && less(run[at], run[at - 1])? {
                    run.swap(at, at - 1);
                    at -= 1;
                }
            }
            return Ok(());
        }
        let mut right = run.len() / 2;
        self.merge_sort(&mut run[..right], left)?;
        self.merge_sort(&mut run[right..], left)?;
        if !less(run[right], run[right - 1])? {
            return Ok(());
        }
        left.clear();
        left.extend_from_slice(&run[..right]);
        let mut out = 0;
        for &waiting in left.iter() {
            while right < run.len() && less(run[right], waiting)? {
                run[out] = run[right];
                (out, right) = (out + 1, right + 1);
            }
            run[out] = waiting;
            out += 1;
        }
        Ok(())
    }
}
