//! The `heapq` module. It sifts as CPython does, since a heap's layout can be seen.

use super::typed::{Arg, FromArg, Strict, builtin};
use crate::ops::Ranking;
use crate::price::{COMPARISON, OBJECT};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail, msg};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "heapify(heap, /) -> None",
        1,
        "Rearranges a list so that it is a heap, with its smallest item first.",
        |m, heap: List| { heapify::<false>(m, heap.0).map(|()| Value::NONE) }
    )
    .plus("1 a comparison"),
    builtin!(
        "heappop(heap, /)",
        1,
        "Removes and returns the smallest item of a heap.",
        |m, heap: List| {
            let List(heap) = heap;
            let Some(last) = m.pop(heap) else { return is_empty(m) };
            if m.seq(heap).is_empty() { Ok(last) } else { replace::<false>(m, heap, last) }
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
            let last = m.seq(heap).len() - 1;
            Sift::<false>::new(m, heap, item).rise(last, 0).map(|()| Value::NONE)
        }
    )
    .plus("1 a comparison"),
    builtin!(
        "heappushpop(heap, item, /)",
        2,
        "Adds `item`, and then removes and returns the smallest item.",
        |m, heap: List, item: Value| match m.nth(heap.0, 0) {
            Some(smallest) if m.less(smallest, item)? => replace::<false>(m, heap.0, item),
            _ => Ok(item),
        }
    )
    .plus("1 a comparison"),
    builtin!(
        "heapreplace(heap, item, /)",
        1,
        "Removes and returns the smallest item, and then adds `item`.",
        |m, heap: List, item: Value| replace::<false>(m, heap.0, item)
    )
    .plus("1 a comparison"),
    builtin!(
        "nlargest(n, iterable, key=None) -> list",
        10,
        "The `n` largest items, the largest first.",
        |m, n: Strict<i64>, iterable: Value, key: Option<Value>| best::<false>(
            m, n.0, iterable, key
        )
    )
    .plus(BEST),
    builtin!(
        "nsmallest(n, iterable, key=None) -> list",
        10,
        "The `n` smallest items, in order.",
        |m, n: Strict<i64>, iterable: Value, key: Option<Value>| best::<true>(
            m, n.0, iterable, key
        )
    )
    .plus(BEST),
];

const BEST: &str = "2 an item, 3 and a heap's comparisons for each of the best so far, and sorting";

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

/// Moves one item of a heap to its place.
struct Sift<'a, const LARGEST_FIRST: bool> {
    m: &'a mut Machine,
    heap: Value,
    len: usize,
    ranking: Ranking,
}

impl<'a, const LARGEST_FIRST: bool> Sift<'a, LARGEST_FIRST> {
    #[inline(always)]
    fn new(m: &'a mut Machine, heap: Value, item: Value) -> Self {
        Sift { heap, len: m.seq(heap).len(), ranking: Ranking::of(m, item), m }
    }

    #[inline(always)]
    fn is_before(&mut self, a: usize, b: usize) -> Result<bool> {
        let (m, (a, b)) = (&mut *self.m, if LARGEST_FIRST { (b, a) } else { (a, b) });
        let (a, b) = (m.seq(self.heap)[a], m.seq(self.heap)[b]);
        if let Some((is_less, price)) = self.ranking.settle(m, a, b) {
            return m.pay(COMPARISON + price).map(|()| is_less);
        }
        m.pay(COMPARISON)?;
        let is_less = self.ranking.unsettled(m, a, b)?;
        if m.seq(self.heap).len() != self.len {
            return fail!(m, RuntimeError, "list changed size during iteration");
        }
        Ok(is_less)
    }

    #[inline(always)]
    fn rise(&mut self, mut at: usize, top: usize) -> Result<()> {
        while at > top && self.is_before(at, (at - 1) / 2)? {
            self.m.swap(self.heap, at, (at - 1) / 2);
            at = (at - 1) / 2;
        }
        Ok(())
    }
}

/// Moves the item at `top` all the way down past the smaller children, and then up to its place.
fn sink<const LARGEST_FIRST: bool>(m: &mut Machine, heap: Value, top: usize) -> Result<()> {
    let Some(&item) = m.seq(heap).get(top) else { return Ok(()) };
    let (mut sift, mut at) = (Sift::<LARGEST_FIRST>::new(m, heap, item), top);
    while 2 * at + 1 < sift.len {
        let mut child = 2 * at + 1;
        if child + 1 < sift.len {
            child += usize::from(!sift.is_before(child, child + 1)?);
        }
        sift.m.swap(heap, at, child);
        at = child;
    }
    sift.rise(at, top)
}

/// Puts `item` in the place of the first item of a heap that has one, and gives that.
fn replace<const LARGEST_FIRST: bool>(m: &mut Machine, heap: Value, item: Value) -> Result<Value> {
    let Some(first) = m.set_nth(heap, 0, item) else { return is_empty(m) };
    m.holding([first], |m| sink::<LARGEST_FIRST>(m, heap, 0)).map(|()| first)
}

fn heapify<const LARGEST_FIRST: bool>(m: &mut Machine, heap: Value) -> Result<()> {
    (0..m.seq(heap).len() / 2).rev().try_for_each(|at| sink::<LARGEST_FIRST>(m, heap, at))
}

#[cold]
fn is_empty(m: &Machine) -> Result<Value> {
    fail!(m, IndexError, "index out of range";
        "the heap is empty; test it first, as in `while heap:`")
}

/// The `n` smallest or largest items. The best so far are in a heap with the worst of them first,
/// each as a tuple of its key, a number that breaks ties, and itself.
fn best<const SMALLEST: bool>(
    m: &mut Machine,
    n: i64,
    iterable: Value,
    key: Option<Value>,
) -> Result<Value> {
    let n = n.max(0) as u64;
    if m.size(iterable).is_some_and(|size| size <= n) {
        let all = m.collect(iterable)?;
        return m.sort(all, key, !SMALLEST).map(|()| all);
    }
    let heap = m.list(&[])?;
    m.root(heap);
    if n == 0 {
        return m.cursor(iterable).map(|_| heap);
    }
    let mut order = 0;
    m.each(iterable, |m, item| {
        m.holding([item], |m| {
            let rank = key.map_or(Ok(item), |key| m.call(key, &[item]))?;
            m.root(rank);
            m.pay(COMPARISON)?;
            let is_full = m.seq(heap).len() as u64 == n;
            if is_full {
                let worst = m.seq(m.seq(heap)[0])[0];
                if !(if SMALLEST { m.less(rank, worst)? } else { m.less(worst, rank)? }) {
                    return Ok(());
                }
            }
            m.pay(OBJECT)?;
            order += if SMALLEST { 1 } else { -1 };
            let entry = m.tuple(&[rank, Value::int(order), item])?;
            if is_full {
                return replace::<SMALLEST>(m, heap, entry).map(drop);
            }
            m.push(heap, entry)?;
            if m.seq(heap).len() as u64 == n { heapify::<SMALLEST>(m, heap) } else { Ok(()) }
        })
    })?;
    m.sort(heap, None, !SMALLEST)?;
    for at in 0..m.seq(heap).len() {
        m.seq_mut(heap)[at] = m.seq(m.seq(heap)[at])[2];
    }
    Ok(heap)
}
