//! The methods of `collections.deque`.

use crate::ops::clamp_index;
use crate::price::SLOT_SIZE;
use crate::{Function, Machine, Result, Value, fail};

pub(super) const METHODS: &[Function] = &[
    Function::new("append(self, item, /) -> None", 0, "Adds `item` on the right.", |m, args| {
        m.push_deque(args[0], args[1], true).map(|()| Value::NONE)
    }),
    Function::new("appendleft(self, item, /) -> None", 0, "Adds `item` on the left.", |m, args| {
        m.push_deque(args[0], args[1], false).map(|()| Value::NONE)
    }),
    Function::new("clear(self, /) -> None", 1, "Removes every item.", |m, args| {
        if m.truth(args[0]) {
            m.deque_mut(args[0]).items.clear();
        }
        Ok(Value::NONE)
    }),
    Function::new("copy(self, /) -> deque", 6, "A new deque of the same items.", |m, args| {
        m.copy_deque(args[0])
    })
    .plus("1 an item"),
    Function::new(
        "extend(self, iterable, /) -> None",
        1,
        "Adds all the items on the right.",
        |m, args| m.extend_deque(args[0], args[1], true).map(|()| Value::NONE),
    )
    .plus("1 an item"),
    Function::new(
        "extendleft(self, iterable, /) -> None",
        1,
        "Adds the items on the left, one by one.",
        |m, args| m.extend_deque(args[0], args[1], false).map(|()| Value::NONE),
    )
    .plus("1 an item"),
    Function::new(
        "insert(self, index, item, /) -> None",
        1,
        "Puts `item` before the one at `index`.",
        |m, args| {
            let len = m.deque(args[0]).items.len();
            let at = clamp_index(args.int(m, 1)?, len);
            if m.deque(args[0]).maxlen == Some(len as u64) {
                return fail!(m, IndexError, "deque already at its maximum size");
            }
            m.pay_items(at.min(len - at))?;
            m.request(SLOT_SIZE)?;
            m.deque_mut(args[0]).items.insert(at, args[2]);
            Ok(Value::NONE)
        },
    )
    .plus("1 an item that moves"),
    Function::new("pop(self, /)", 0, "Removes and returns the item on the right.", |m, args| {
        pop(m, args[0], true)
    }),
    Function::new("popleft(self, /)", 0, "Removes and returns the item on the left.", |m, args| {
        pop(m, args[0], false)
    }),
    Function::new(
        "remove(self, item, /) -> None",
        1,
        "Removes the first item that equals `item`.",
        super::list::remove,
    )
    .plus("up to 2 an item"),
    Function::new("reverse(self, /) -> None", 1, "Turns the order round.", |m, args| {
        m.pay_items(m.deque(args[0]).items.len())?;
        // In Python this is no change that a loop over the deque notices.
        m.heap.deques[args[0].handle()].items.make_contiguous().reverse();
        Ok(Value::NONE)
    })
    .plus("1 an item"),
    Function::new(
        "rotate(self, steps=1, /) -> None",
        1,
        "Moves items from the right end to the left; the other way if `steps` is negative.",
        |m, args| {
            let (steps, len) = (args.int_or(m, 1, 1)?, m.deque(args[0]).items.len());
            if len > 1 {
                let steps = steps.rem_euclid(len as i64) as usize;
                m.pay_items(steps.min(len - steps))?;
                m.deque_mut(args[0]).items.rotate_right(steps);
            }
            Ok(Value::NONE)
        },
    )
    .plus("1 an item that moves"),
];

#[inline]
fn pop(m: &mut Machine, deque: Value, at_right: bool) -> Result<Value> {
    let items = &mut m.deque_mut(deque).items;
    let item = if at_right { items.pop_back() } else { items.pop_front() };
    item.map_or_else(
        || {
            fail!(m, IndexError, "pop from an empty deque";
                "the deque is empty; test it first, as in `while queue:`")
        },
        Ok,
    )
}

impl Machine {
    #[inline]
    fn push_deque(&mut self, deque: Value, item: Value, at_right: bool) -> Result<()> {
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
