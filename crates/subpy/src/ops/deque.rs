//! Growing and copying a deque.

use crate::price::SLOT_SIZE;
use crate::{Machine, Result, Value};

impl Machine {
    #[inline]
    pub(crate) fn push_deque(&mut self, deque: Value, item: Value, at_right: bool) -> Result<()> {
        self.request(SLOT_SIZE)?;
        let deque = self.deque_mut(deque);
        let was_full = deque.maxlen == Some(deque.items.len() as u64);
        if at_right {
            deque.items.push_back(item)
        } else {
            deque.items.push_front(item)
        }
        if was_full {
            let _dropped = if at_right { deque.items.pop_front() } else { deque.items.pop_back() };
        }
        Ok(())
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
