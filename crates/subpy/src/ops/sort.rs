//! A stable sort that survives comparisons which fail or contradict each other.

use std::hint::select_unpredictable;
use std::mem::take;

use super::Ranking;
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

fn keyed(keys: &[Value]) -> Vec<Keyed> {
    keys.iter().zip(0..).map(|(&Value { tag, bits }, at)| Keyed { bits, at, tag }).collect()
}

impl Machine {
    /// Sorts a rooted list in place. As in CPython it looks empty meanwhile. If that fails, the list
    /// keeps every item.
    pub(crate) fn sort(&mut self, list: Value, key: Option<Value>, reverse: bool) -> Result<()> {
        let len = self.seq(list).len() as u64;
        self.pay(len * u64::from(u64::BITS - len.leading_zeros()) * COMPARISON)?;
        let Some(key) = key else {
            let (height, items) = (self.stack.len(), take(self.seq_mut(list)));
            self.stack.extend(items.iter().copied().filter(|item| item.in_heap()));
            let order = self.arrange(keyed(&items), reverse);
            self.stack.truncate(height);
            return self.put_back(list, items, order);
        };
        let items = self.list(&[])?;
        *self.seq_mut(items) = take(self.seq_mut(list));
        let order = self.holding([items], |m| {
            let keys = m.build(Tag::List, len, |_, _| {})?;
            m.root(keys);
            m.call_each(key, items, 0, |m, _, made| {
                m.seq_mut(keys).push(made);
                Ok(())
            })?;
            m.arrange(keyed(m.seq(keys)), reverse)
        });
        let items = take(self.seq_mut(items));
        self.put_back(list, items, order)
    }

    /// Gives a list the items that were taken out of it, in `order` unless that failed.
    fn put_back(
        &mut self,
        list: Value,
        items: Vec<Value>,
        order: Result<Vec<Keyed>>,
    ) -> Result<()> {
        let was_changed = !self.seq(list).is_empty();
        *self.seq_mut(list) = items;
        let sorted = order?.into_iter().map(|keyed| self.seq(list)[keyed.at as usize]).collect();
        *self.seq_mut(list) = sorted;
        if was_changed { fail!(self, ValueError, "list modified during sort") } else { Ok(()) }
    }

    /// Sorts keys that are rooted.
    fn arrange(&mut self, mut order: Vec<Keyed>, reverse: bool) -> Result<Vec<Keyed>> {
        // Reversing before and after keeps equal items in their first order.
        if reverse {
            order.reverse();
        }
        if order.iter().all(|keyed| keyed.tag == Tag::Int) {
            order.sort_by_key(|keyed| keyed.key().i64());
        } else if order.iter().all(|keyed| keyed.tag == Tag::Float && !keyed.key().f64().is_nan()) {
            order.sort_by(|a, b| (a.key().f64() + 0.0).total_cmp(&(b.key().f64() + 0.0)));
        } else if order.iter().all(|keyed| keyed.tag == Tag::Short) {
            order.sort_by_key(|keyed| keyed.bits.swap_bytes());
        } else {
            self.merge_sort(&mut order, &mut Vec::new())?;
        }
        if reverse {
            order.reverse();
        }
        Ok(order)
    }

    /// std's sort may panic on an inconsistent order and cannot stop at an error, so other keys
    /// get this one. It also fixes which comparisons are made, and so the fuel.
    fn merge_sort(&mut self, run: &mut [Keyed], left: &mut Vec<Keyed>) -> Result<()> {
        if run.len() <= 6 {
            let mut ranking = Ranking::of(self, run[0].key());
            for next in 1..run.len() {
                let (mut at, moving) = (next, run[next]);
                while at > 0 && ranking.less(self, moving.key(), run[at - 1].key())? {
                    run[at] = run[at - 1];
                    at -= 1;
                }
                run[at] = moving;
            }
            return Ok(());
        }
        let mut right = run.len() / 2;
        self.merge_sort(&mut run[..right], left)?;
        self.merge_sort(&mut run[right..], left)?;
        if !self.less(run[right].key(), run[right - 1].key())? {
            return Ok(());
        }
        left.clear();
        left.extend_from_slice(&run[..right]);
        let (mut ranking, mut waiting, mut out) = (Ranking::of(self, left[0].key()), 0, 0);
        while let (Some(a), Some(b)) = (left.get(waiting), run.get(right)) {
            let is_right = ranking.less(self, b.key(), a.key())?;
            run[out] = *select_unpredictable(is_right, b, a);
            out += 1;
            right += usize::from(is_right);
            waiting += usize::from(!is_right);
        }
        run[out..right].copy_from_slice(&left[waiting..]);
        Ok(())
    }
}
