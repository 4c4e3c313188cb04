//! The iterators that give one item at a time as it is, or what a function makes of it.

use subpy_syntax::ast::BinOp;

use super::{Item, Native};
use crate::price::{CURSOR_SIZE, OPERATOR};
use crate::stdlib::typed::{Arg, Rest, builtin};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, fail};

const ZERO: Value = Value::int(0);
const EACH: &str = "2, and 3 an item";

pub(super) const TYPES: &[Function] = &[
    builtin!(
        "accumulate(iterable, func=None, *, initial=None)",
        6,
        "The running totals, or the running results of `func(total, item)`.",
        |m, iterable: Value, func: Value, initial: Value| {
            Native::create(m, Type::Accumulate, &[iterable], &[func, Value::UNSET, initial])
        }
    )
    .plus("2, and 4 an item"),
    builtin!(
        "chain(*iterables)",
        10,
        "The items of each iterable in turn.",
        |m, iterables: Rest| {
            let all = m.list(&iterables)?;
            m.root(all);
            chain_of(m, all)
        }
    )
    .plus("2, 2 an iterable and 3 an item"),
    builtin!(
        "count(start=0, step=1)",
        6,
        "The numbers from `start` on, without end.",
        |m, start: Arg, step: Arg| {
            start.number(m).and_then(|_| step.number(m))?;
            let is_plain = step.value.as_int() == Some(1);
            let start = start.value.as_int().filter(|_| is_plain).map_or(start.value, Value::int);
            Native::create(m, Type::Count, &[], &[start, step.value])
        }
    )
    .plus("3 an item"),
    builtin!(
        "cycle(iterable, /)",
        8,
        "The items over and over. It keeps them all.",
        |m, iterable: Value| {
            let seen = m.list(&[])?;
            Native::create(m, Type::Cycle, &[iterable], &[seen, ZERO])
        }
    )
    .plus(EACH),
    builtin!(
        "dropwhile(predicate, iterable, /)",
        6,
        "The items from the first for which `predicate` is false.",
        |m, test: Value, iterable: Value| Native::create(m, Type::Dropwhile, &[iterable], &[test])
    )
    .plus(EACH),
    builtin!(
        "islice(iterable, start, stop=..., step=None, /)",
        6,
        "The items that a slice would pick, from any iterable. One bound is `stop`.",
        |m, iterable: Value, start: Value, stop: Option<Value>, step: Value| {
            let (start, stop) = stop.map_or((Value::NONE, start), |stop| (start, stop));
            let bound = |bound: Value, default, least| match bound.as_int() {
                Some(n) if n >= least => Ok(Value::int(n)),
                None if bound.is_none() => Ok(Value::int(default)),
                _ => fail!(m, ValueError,
                    "this bound of islice() must be None or an integer from {least} up, not {}",
                    m.show(bound); "it cannot count from the end; slice a list for that"),
            };
            let slots = [ZERO, bound(start, 0, 0)?, bound(stop, i64::MAX, 0)?, bound(step, 1, 1)?];
            Native::create(m, Type::Islice, &[iterable], &slots)
        }
    )
    .plus("2, 3 an item and 1 for each that it skips"),
    builtin!(
        "repeat(object, times=...)",
        6,
        "`object` so many times, or without end.",
        |m, object: Value, times: Option<i64>| {
            let left = times.map_or(Value::NONE, |times| Value::int(times.max(0)));
            Native::create(m, Type::Repeat, &[], &[object, left])
        }
    )
    .plus("2 an item"),
    builtin!(
        "starmap(function, iterable, /)",
        6,
        "The results of `function(*item)` for each item.",
        |m, function: Value, rows: Value| Native::create(m, Type::Starmap, &[rows], &[function])
    )
    .plus("2, 3 an item and 1 for each of its parts"),
    builtin!(
        "takewhile(predicate, iterable, /)",
        6,
        "The items before the first for which `predicate` is false.",
        |m, test: Value, iterable: Value| Native::create(m, Type::Takewhile, &[iterable], &[test])
    )
    .plus(EACH),
];

pub const CHAIN_STATICS: &[Function] = &[builtin!(
    "from_iterable(iterables, /)",
    8,
    "The items of each of the iterables in turn.",
    |m, iterables: Value| chain_of(m, iterables)
)
.plus("as `chain`")];

/// Its second cursor is in the iterable of the moment.
fn chain_of(m: &mut Machine, iterables: Value) -> Result<Value> {
    let iterator = Native::create(m, Type::Chain, &[iterables], &[])?;
    m.request(CURSOR_SIZE)?;
    m.iter_mut(iterator).cursors.push(Default::default());
    Ok(iterator)
}

/// Each key of a rooted dict, as often as its value says.
pub fn repeated_keys(m: &mut Machine, counts: Value) -> Result<Value> {
    let pairs = m.new_view(Tag::Items, counts);
    let runs = Native::create(m, Type::Starmap, &[pairs], &[Type::Repeat.value()])?;
    chain_of(m, runs)
}

pub(super) fn accumulate(m: &mut Machine, it: Native) -> Item {
    let total = match it.get(m) {
        [_, _, initial] if !initial.is_none() => {
            it.set(m, 2, Value::NONE);
            initial
        }
        _ => {
            let Some(item) = it.pull(m, 0)? else { return Ok(None) };
            m.pay(OPERATOR)?;
            match it.get(m) {
                [_, total] if total.is_unset() => item,
                [func, total] if func.is_none() => m.binary(BinOp::Add, false, total, item)?,
                [func, total] => m.call(func, &[total, item])?,
            }
        }
    };
    it.set(m, 1, total);
    Ok(Some(total))
}

pub(super) fn chain(m: &mut Machine, it: Native) -> Item {
    loop {
        if let Some(item) = it.pull(m, 1)? {
            return Ok(Some(item));
        }
        it.close(m, 1);
        let Some(iterable) = it.pull_or_close(m, 0)? else { return Ok(None) };
        let cursor =
            m.holding([iterable], |m| m.cursor(iterable)).inspect_err(|_| it.close(m, 0))?;
        m.set_cursor(it.iterator, 1, cursor);
    }
}

pub(super) fn count(m: &mut Machine, it: Native) -> Item {
    let [number, step] = it.get(m);
    m.pay(OPERATOR)?;
    let next = m.binary(BinOp::Add, false, number, step)?;
    it.set(m, 0, next);
    Ok(Some(number))
}

pub(super) fn cycle(m: &mut Machine, it: Native) -> Item {
    let item = it.pull(m, 0)?;
    let [seen, at] = it.get(m);
    if let Some(item) = item {
        return m.push(seen, item).map(|()| Some(item));
    }
    it.close(m, 0);
    let at = at.i64() as usize;
    it.set(m, 1, Value::count(if at + 1 < m.seq(seen).len() { at + 1 } else { 0 }));
    Ok(m.nth(seen, at))
}

fn passes(m: &mut Machine, test: Value, item: Value) -> Result<bool> {
    m.holding([test, item], |m| m.call(test, &[item]).and_then(|verdict| m.is_true(verdict)))
}

/// It unsets its test once that has failed.
pub(super) fn dropwhile(m: &mut Machine, it: Native) -> Item {
    while let Some(item) = it.pull(m, 0)? {
        let [test] = it.get(m);
        if test.is_unset() || !passes(m, test, item)? {
            it.set(m, 0, Value::UNSET);
            return Ok(Some(item));
        }
    }
    Ok(None)
}

pub(super) fn takewhile(m: &mut Machine, it: Native) -> Item {
    let ([test], Some(item)) = (it.get(m), it.pull(m, 0)?) else { return Ok(None) };
    if passes(m, test, item)? {
        return Ok(Some(item));
    }
    it.close(m, 0);
    Ok(None)
}

pub(super) fn islice(m: &mut Machine, it: Native) -> Item {
    loop {
        let [taken, wanted, stop, step] = it.get(m).map(Value::i64);
        if taken >= wanted && taken >= stop {
            it.close(m, 0);
        }
        let Some(item) = it.pull_or_close(m, 0)? else { return Ok(None) };
        it.set(m, 0, Value::int(taken + 1));
        if taken >= wanted {
            it.set(m, 1, Value::int(wanted.saturating_add(step).min(stop)));
            return Ok(Some(item));
        }
    }
}

pub(super) fn repeat(m: &mut Machine, it: Native) -> Item {
    let [object, left] = it.get(m);
    match left.as_int() {
        Some(0) => return Ok(None),
        Some(left) => it.set(m, 1, Value::int(left - 1)),
        None => {}
    }
    Ok(Some(object))
}

pub(super) fn starmap(m: &mut Machine, it: Native) -> Item {
    let ([function], Some(row)) = (it.get(m), it.pull(m, 0)?) else { return Ok(None) };
    m.root(row);
    let start = m.stack.len();
    m.push_items(row)?;
    m.call_on_stack(function, start).map(Some)
}
