//! The `heapq` module. It sifts as CPython does, since a heap's layout can be seen.

use crate::price::COMPARISON;
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new(
        "heapify(heap, /) -> None",
        1,
        "Rearranges a list so that it is a heap, with its smallest item first.",
        |m, args| {
            let heap = heap(m, args)?;
            (0..m.seq(heap).len() / 2)
                .rev()
                .try_for_each(|at| sink(m, heap, at))
                .map(|()| Value::NONE)
        },
    )
    .plus("1 a comparison"),
    Function::new(
        "heappop(heap, /)",
        1,
        "Removes and returns the smallest item of a heap.",
        |m, args| {
            let heap = heap(m, args)?;
            if m.seq(heap).is_empty() {
                return fail!(m, IndexError, "index out of range";
                    "the heap is empty; test it first, as in `while heap:`");
            }
            let smallest = m.seq_mut(heap).swap_remove(0);
            sink(m, heap, 0).map(|()| smallest)
        },
    )
    .plus("1 a comparison"),
    Function::new("heappush(heap, item, /) -> None", 1, "Adds `item` to a heap.", |m, args| {
        let heap = heap(m, args)?;
        m.push(heap, args[1])?;
        rise(m, heap, m.seq(heap).len() - 1, 0).map(|()| Value::NONE)
    })
    .plus("1 a comparison"),
];

fn heap(m: &Machine, args: &Args) -> Result<Value> {
    if args[0].tag == Tag::List { Ok(args[0]) } else { args.wrong_type(m, 0, "a list") }
}

#[inline(always)]
fn is_less(m: &Machine, heap: Value, a: usize, b: usize) -> Result<bool> {
    m.pay(COMPARISON)?;
    let items = m.seq(heap);
    m.less(items[a], items[b])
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
