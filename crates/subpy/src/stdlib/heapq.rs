//! The `heapq` module. It sifts as CPython does, since a heap's layout can be seen.

use super::typed::{Arg, FromArg, builtin};
use crate::price::COMPARISON;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail, msg};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "heapify(heap, /) -> None",
        1,
        "Rearranges a list so that it is a heap, with its smallest item first.",
        |m, heap: List| {
            let List(heap) = heap;
            (0..m.seq(heap).len() / 2)
                .rev()
                .try_for_each(|at| sink(m, heap, at))
                .map(|()| Value::NONE)
        }
    )
    .plus("1 a comparison"),
    builtin!(
        "heappop(heap, /)",
        1,
        "Removes and returns the smallest item of a heap.",
        |m, heap: List| {
            let List(heap) = heap;
            if m.seq(heap).is_empty() {
                return fail!(m, IndexError, "index out of range";
                    "the heap is empty; test it first, as in `while heap:`");
            }
            let smallest = m.seq_mut(heap).swap_remove(0);
            m.holding([smallest], |m| sink(m, heap, 0)).map(|()| smallest)
        }
    )
    .plus("1 a comparison"),
    builtin!(
        "heappush(heap, item, /) -> None",
        1,
        "Adds `item` to a heap.",
        |m, heap: List, item: Value| {
            let List(heap) = heap;
            m.push(heap, item)?;
            rise(m, heap, m.seq(heap).len() - 1, 0).map(|()| Value::NONE)
        }
    )
    .plus("1 a comparison"),
];

struct List(Value);

impl FromArg<'_, '_> for List {
    #[inline(always)]
    fn from_arg(m: &Machine, arg: Arg) -> Result<List> {
        if arg.value.tag == Tag::List {
            Ok(List(arg.value))
        } else {
            arg.wrong_type(m, msg!("a list"))
        }
    }
}

#[inline(always)]
fn is_less(m: &mut Machine, heap: Value, a: usize, b: usize) -> Result<bool> {
    m.pay(COMPARISON)?;
    let items = m.seq(heap);
    let (len, is_less) = (items.len(), m.less(items[a], items[b])?);
    if m.seq(heap).len() != len {
        return fail!(m, RuntimeError, "list changed size during iteration");
    }
    Ok(is_less)
}

fn rise(m: &mut Machine, heap: Value, mut at: usize, top: usize) -> Result<()> {
    while at > top && is_less(m, heap, at, (at - 1) / 2)? {
        m.seq_mut(heap).swap(at, (at - 1) / 2);
        at = (at - 1) / 2;
    }
    Ok(())
}

/// Moves the item at `top` all the way down past the smaller children, and then up to its place.
fn sink(m: &mut Machine, heap: Value, top: usize) -> Result<()> {
    let (mut at, len) = (top, m.seq(heap).len());
    while 2 * at + 1 < len {
        let left = 2 * at + 1;
        let child = left + usize::from(left + 1 < len && !is_less(m, heap, left, left + 1)?);
        m.seq_mut(heap).swap(at, child);
        at = child;
    }
    rise(m, heap, at, top)
}
