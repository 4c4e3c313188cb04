//! Growing, shrinking and copying a deque.

use std::collections::VecDeque;

use crate::price::SLOT_SIZE;
use crate::{Machine, Result, Value};

impl Machine {
    #[inline]
    pub(crate) fn push_deque(&mut self, deque: Value, item: Value, at_right: bool) -> Result<()> {
        self.request(SLOT_SIZE)?;
        let (len, maxlen) = (self.deque(deque).items.len(), self.deque(deque).maxlen);
        let objects = usize::from(item.in_heap());
        if at_right {
            self.deque_part_mut(deque, 0, len..len + objects).items.push_back(item);
        } else {
            self.deque_part_mut(deque, 1, 0..objects).items.push_front(item);
        }
        if maxlen == Some(len as u64) {
            self.pop_deque(deque, !at_right);
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn pop_deque(&mut self, deque: Value, at_right: bool) -> Option<Value> {
        let items = &mut self.deque_part_mut(deque, if at_right { 0 } else { -1 }, 0..0).items;
        if at_right { items.pop_back() } else { items.pop_front() }
    }

    /// For adding (`shift` is 1) or removing (-1) one item between `left` others and `right`
    /// others. Only the fewer of those move.
    pub(crate) fn move_fewer(
        &mut self,
        deque: Value,
        [left, right]: [usize; 2],
        shift: i32,
    ) -> &mut VecDeque<Value> {
        let (shift, places) =
            if left < right { (shift, 0..left + 1) } else { (0, left..left + right + 1) };
        &mut self.deque_part_mut(deque, shift, places).items
    }

    /// For a rooted deque.
    pub(crate) fn extend_deque(
        &mut self,
        deque: Value,
        iterable: Value,
        at_right: bool,
    ) -> Result<()> {
        let source = if iterable.is(deque) { self.collect(deque)? } else { iterable };
        self.each(source, |m, item| m.push_deque(deque, item, at_right))
    }

    pub(crate) fn copy_deque(&mut self, deque: Value) -> Result<Value> {
        let len = self.deque(deque).items.len();
        self.pay_items(len)?;
        self.request_slots(0, len as u64)?;
        let copy = self.new_deque(None)?;
        *self.deque_mut(copy) = self.deque(deque).clone();
        Ok(copy)
    }
}
