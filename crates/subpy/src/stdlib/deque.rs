//! The methods of `collections.deque`.

use super::typed::builtin;
use crate::ops::clamp_index;
use crate::price::SLOT_SIZE;
use crate::{Function, Machine, Result, Value, fail};

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "append(self, item, /) -> None",
        0,
        "Adds `item` on the right.",
        |m, deque: Value, item: Value| { m.push_deque(deque, item, true).map(|()| Value::NONE) }
    ),
    builtin!(
        "appendleft(self, item, /) -> None",
        0,
        "Adds `item` on the left.",
        |m, deque: Value, item: Value| { m.push_deque(deque, item, false).map(|()| Value::NONE) }
    ),
    builtin!("clear(self, /) -> None", 1, "Removes every item.", |m, deque: Value| {
        if m.truth(deque) {
            m.deque_mut(deque).items.clear();
        }
        Ok(Value::NONE)
    }),
    builtin!("copy(self, /) -> deque", 6, "A new deque of the same items.", |m, deque: Value| {
        m.copy_deque(deque)
    })
    .plus("1 an item"),
    builtin!(
        "extend(self, iterable, /) -> None",
        1,
        "Adds all the items on the right.",
        |m, deque: Value, iterable: Value| m
            .extend_deque(deque, iterable, true)
            .map(|()| Value::NONE)
    )
    .plus("1 an item"),
    builtin!(
        "extendleft(self, iterable, /) -> None",
        1,
        "Adds the items on the left, one by one.",
        |m, deque: Value, iterable: Value| m
            .extend_deque(deque, iterable, false)
            .map(|()| Value::NONE)
    )
    .plus("1 an item"),
    builtin!(
        "insert(self, index, item, /) -> None",
        1,
        "Puts `item` before the one at `index`.",
        |m, deque: Value, index: i64, item: Value| {
            let len = m.deque(deque).items.len();
            let at = clamp_index(index, len);
            if m.deque(deque).maxlen == Some(len as u64) {
                return fail!(m, IndexError, "deque already at its maximum size");
            }
            m.pay_items(at.min(len - at))?;
            m.request(SLOT_SIZE)?;
            m.move_fewer(deque, [at, len - at], 1).insert(at, item);
            Ok(Value::NONE)
        }
    )
    .plus("1 an item that moves"),
    builtin!("pop(self, /)", 0, "Removes and returns the item on the right.", |m, deque: Value| {
        pop(m, deque, true)
    }),
    builtin!(
        "popleft(self, /)",
        0,
        "Removes and returns the item on the left.",
        |m, deque: Value| { pop(m, deque, false) }
    ),
    builtin!(
        "remove(self, item, /) -> None",
        1,
        "Removes the first item that equals `item`.",
        |m, deque: Value, item: Value| super::list::remove(m, deque, item)
    )
    .plus("up to 2 an item"),
    builtin!("reverse(self, /) -> None", 1, "Turns the order round.", |m, deque: Value| {
        m.pay_items(m.deque(deque).items.len())?;
        m.deque_items_mut(deque, 0..m.deque(deque).items.len()).make_contiguous().reverse();
        Ok(Value::NONE)
    })
    .plus("1 an item"),
    builtin!(
        "rotate(self, steps=1, /) -> None",
        1,
        "Moves items from the right end to the left; the other way if `steps` is negative.",
        |m, deque: Value, steps: i64| {
            let len = m.deque(deque).items.len();
            if len > 1 {
                let steps = steps.rem_euclid(len as i64) as usize;
                m.pay_items(steps.min(len - steps))?;
                let (shift, moved) = match len - steps {
                    others if steps < others => (steps as i32, 0..steps),
                    others => (-(others as i32), steps..len),
                };
                m.deque_part_mut(deque, shift, moved).items.rotate_right(steps);
            }
            Ok(Value::NONE)
        }
    )
    .plus("1 an item that moves"),
];

#[inline]
fn pop(m: &mut Machine, deque: Value, at_right: bool) -> Result<Value> {
    m.pop_deque(deque, at_right).map_or_else(
        || {
            fail!(m, IndexError, "pop from an empty deque";
                "the deque is empty; test it first, as in `while queue:`")
        },
        Ok,
    )
}
