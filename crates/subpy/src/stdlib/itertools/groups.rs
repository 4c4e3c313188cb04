//! The iterators that put items together.

use super::{Item, Native};
use crate::heap::Kind;
use crate::price::{GENERATOR, ITEM, OBJECT};
use crate::stdlib::typed::{Rest, builtin};
use crate::{Function, Machine, Result, Type, Value, fail};

pub(super) const TYPES: &[Function] = &[
    builtin!(
        "batched(iterable, n, *, strict=False)",
        6,
        "Tuples of `n` items each. The last may be shorter, unless `strict`.",
        |m, iterable: Value, n: i64, strict: Value| {
            let strict = Value::bool(m.is_true(strict)?);
            if n < 1 {
                return fail!(m, ValueError, "n must be at least one");
            }
            Native::create(m, Type::Batched, &[iterable], &[Value::int(n), strict])
        }
    )
    .plus("2, 5 a tuple and 1 an item"),
    builtin!(
        "groupby(iterable, key=None)",
        6,
        "For each run of items with equal keys, the key and an iterator over the run.",
        |m, iterable: Value, key: Value| {
            let unset = Value::UNSET;
            Native::create(m, Type::Groupby, &[iterable], &[key, unset, unset, unset, unset])
        }
    )
    .plus("2, 9 a run and 4 an item"),
    builtin!("pairwise(iterable, /)", 6, "Each item with the next.", |m, iterable: Value| {
        Native::create(m, Type::Pairwise, &[iterable], &[Value::UNSET])
    })
    .plus("2, and 3 an item"),
    builtin!(
        "zip_longest(*iterables, fillvalue=None)",
        6,
        "As `zip`, but until all have ended, with `fillvalue` for those that have.",
        |m, iterables: Rest, fill: Value| Native::create(m, Type::ZipLongest, &iterables, &[fill])
    )
    .plus("2 an iterable, 2 a tuple and 1 an item"),
];

pub(super) fn batched(m: &mut Machine, it: Native) -> Item {
    let [size, strict] = it.get(m);
    m.pay(OBJECT)?;
    let batch = m.list(&[])?;
    m.root(batch);
    while (m.seq(batch).len() as i64) < size.i64() {
        match it.pull_or_close(m, 0)? {
            Some(item) => m.push(batch, item)?,
            None if m.seq(batch).is_empty() => return Ok(None),
            None if m.truth(strict) => return fail!(m, ValueError, "batched(): incomplete batch"),
            None => break,
        }
    }
    let start = m.stack.len();
    m.push_row(batch);
    m.tuple_from_stack(start).map(Some)
}

pub(super) fn pairwise(m: &mut Machine, it: Native) -> Item {
    let before = match it.get(m) {
        [before] if before.is_unset() => it.pull_or_close(m, 0)?,
        [before] => Some(before),
    };
    let Some(before) = before else { return Ok(None) };
    m.root(before);
    let Some(item) = it.pull_or_close(m, 0)? else { return Ok(None) };
    it.set(m, 0, item);
    m.tuple(&[before, item]).map(Some)
}

pub(super) fn zip_longest(m: &mut Machine, it: Native) -> Item {
    let ([fill], count) = (it.get(m), m.heap().iter(it.iterator).cursors.len());
    let (start, mut goes_on) = (m.stack.len(), false);
    for which in 0..count {
        let close_all = |m: &mut Machine| (0..count).for_each(|which| it.close(m, which));
        let item = it.pull_or_close(m, which).inspect_err(|_| close_all(m))?;
        goes_on |= item.is_some();
        m.stack.push(item.unwrap_or(fill));
    }
    goes_on.then(|| m.tuple_from_stack(start)).transpose()
}

// The slots of a `groupby`, after its function. The item in hand and its key are unset once taken.
const RUN_KEY: usize = 1;
const KEY: usize = 2;
const HELD: usize = 3;
/// The iterator over the latest run. Those over earlier ones have ended.
const RUN: usize = 4;

/// Takes the next item in hand, if there is one.
fn advance(m: &mut Machine, it: Native) -> Result<bool> {
    let ([function], Some(item)) = (it.get(m), it.pull(m, 0)?) else { return Ok(false) };
    let key =
        if function.is_none() { item } else { m.holding([item], |m| m.call(function, &[item]))? };
    it.set(m, KEY, key);
    it.set(m, HELD, item);
    Ok(true)
}

fn is_in_run(m: &mut Machine, run_key: Value, key: Value) -> Result<bool> {
    m.pay(ITEM)?;
    m.holding([run_key, key], |m| m.same(run_key, key))
}

pub(super) fn groupby(m: &mut Machine, it: Native) -> Item {
    it.set(m, RUN, Value::UNSET);
    loop {
        let [_, run_key, key] = it.get(m);
        let is_new = |m: &mut Machine| Ok(run_key.is_unset() || !is_in_run(m, run_key, key)?);
        if !key.is_unset() && is_new(m)? {
            m.pay(OBJECT + GENERATOR)?;
            let run = Native::create(m, Type::Grouper, &[], &[it.iterator, key])?;
            it.set(m, RUN_KEY, key);
            it.set(m, RUN, run);
            return m.tuple(&[key, run]).map(Some);
        }
        if !advance(m, it)? {
            return Ok(None);
        }
    }
}

pub(super) fn group(m: &mut Machine, run: Native) -> Item {
    let [iterator, run_key] = run.get(m);
    let Kind::Native(slots) = m.heap().iter(iterator).kind else { unreachable!("it is a groupby") };
    let it = Native { iterator, slots };
    let slot = |m: &Machine, at: usize| m.seq(slots)[at];
    if !slot(m, RUN).is(run.iterator) || (slot(m, HELD).is_unset() && !advance(m, it)?) {
        return Ok(None);
    }
    if !is_in_run(m, run_key, slot(m, KEY))? {
        return Ok(None);
    }
    let item = slot(m, HELD);
    it.set(m, KEY, Value::UNSET);
    it.set(m, HELD, Value::UNSET);
    Ok(Some(item).filter(|item| !item.is_unset()))
}
