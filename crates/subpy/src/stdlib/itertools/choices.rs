//! The iterators over all the ways to choose items. Each keeps its items, the positions that it
//! chose last, and whether it has started; the items are `None` once it has ended.

use super::{Item, Native};
use crate::price::OBJECT;
use crate::stdlib::typed::{Rest, builtin};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, fail};

const PRICE: &str = "1 an item and a place, and for each tuple 2 and 2 a place";

pub(super) const TYPES: &[Function] = &[
    builtin!(
        "combinations(iterable, r)",
        12,
        "Each tuple of `r` of the items, in their own order.",
        |m, iterable: Value, r: i64| {
            let items = m.collect(iterable)?;
            let (len, r) = (m.seq(items).len() as u64, places(m, r)?);
            start(m, Type::Combinations, (r <= len).then_some(items), r, |at| at)
        }
    )
    .plus(PRICE),
    builtin!(
        "combinations_with_replacement(iterable, r)",
        12,
        "As `combinations`, but an item may come again.",
        |m, iterable: Value, r: i64| {
            let items = m.collect(iterable)?;
            let r = places(m, r)?;
            let items = (r == 0 || m.truth(items)).then_some(items);
            start(m, Type::CombinationsWithReplacement, items, r, |_| 0)
        }
    )
    .plus(PRICE),
    builtin!(
        "permutations(iterable, r=None)",
        12,
        "Each tuple of `r` of the items, or of all of them, in every order.",
        |m, iterable: Value, r: Option<i64>| {
            let items = m.collect(iterable)?;
            let len = m.seq(items).len() as u64;
            let r = r.map_or(Ok(len), |r| places(m, r))?;
            // All the positions, the chosen first, and then how often each place has changed.
            let first = |at| if at < len { at } else { 0 };
            start(m, Type::Permutations, (r <= len).then_some(items), len + r, first)
        }
    )
    .plus("2 an item and 1 a place, and for each tuple 2 and about 3 a place"),
    builtin!(
        "product(*iterables, repeat=1)",
        12,
        "Each tuple of one item from each iterable, as nested loops would make them.",
        |m, iterables: Rest, repeat: i64| {
            let (repeat, pools) = (places(m, repeat)?, m.list(&[])?);
            m.root(pools);
            for &iterable in iterables.iter().filter(|_| repeat > 0) {
                m.pay(OBJECT)?;
                let pool = m.scoped(|m| m.collect(iterable))?;
                m.push(pools, pool)?;
            }
            let has_items = m.seq(pools).iter().all(|&pool| m.truth(pool));
            let count = repeat.saturating_mul(iterables.len() as u64);
            start(m, Type::Product, has_items.then_some(pools), count, |_| 0)
        }
    )
    .plus("3 an iterable, 1 an item and a place, and for each tuple 2 and 2 a place"),
];

fn places(m: &Machine, count: i64) -> Result<u64> {
    if count < 0 {
        return fail!(m, ValueError, "the number of places cannot be negative");
    }
    Ok(count as u64)
}

/// `items` is `None` if there is no way to choose.
fn start(
    m: &mut Machine,
    ty: Type,
    items: Option<Value>,
    count: u64,
    first: impl Fn(u64) -> u64,
) -> Result<Value> {
    let count = if items.is_some() { count } else { 0 };
    let positions = m.build_sequence(Tag::List, count, |_, out| {
        out.extend((0..count).map(|at| Value::int(first(at) as i64)))
    })?;
    Native::create(m, ty, &[], &[items.unwrap_or(Value::NONE), positions, Value::bool(false)])
}

/// Moves on with `advance`, which tells whether there was a next choice, and gives the items and the
/// positions.
fn choose(
    m: &mut Machine,
    it: Native,
    advance: impl FnOnce(&Machine, Value, &mut [Value]) -> bool,
) -> Option<[Value; 2]> {
    let [items, positions, has_started] = it.get(m);
    it.set(m, 2, Value::bool(true));
    if !items.is_none() && m.truth(has_started) {
        let mut chosen = std::mem::take(m.seq_mut(positions));
        if !advance(m, items, &mut chosen) {
            it.set(m, 0, Value::NONE);
        }
        *m.seq_mut(positions) = chosen;
    }
    Some(it.get(m)).filter(|[items, _]| !items.is_none())
}

/// The tuple for the first `count` positions. `pool` gives the list of items for a place.
fn tuple(
    m: &mut Machine,
    positions: Value,
    count: usize,
    pool: impl Fn(&Machine, usize) -> Value,
) -> Item {
    m.pay_items(count)?;
    let fill = |m: &Machine, out: &mut Vec<Value>| {
        let chosen = m.seq(positions)[..count].iter().enumerate();
        out.extend(chosen.map(|(place, at)| m.seq(pool(m, place))[at.i64() as usize]));
    };
    m.build_sequence(Tag::Tuple, count as u64, fill).map(Some)
}

pub(super) fn combinations(m: &mut Machine, it: Native) -> Item {
    rising(m, it, 1)
}

pub(super) fn combinations_with_replacement(m: &mut Machine, it: Native) -> Item {
    rising(m, it, 0)
}

/// The next choice in which each position is at least `gap` past the one before.
fn rising(m: &mut Machine, it: Native, gap: usize) -> Item {
    let advance = |m: &Machine, items: Value, chosen: &mut [Value]| {
        let highest = |place: usize| m.seq(items).len() - 1 - gap * (chosen.len() - 1 - place);
        let can_rise = |&place: &usize| (chosen[place].i64() as usize) < highest(place);
        let Some(place) = (0..chosen.len()).rfind(can_rise) else { return false };
        let first = chosen[place].i64() as usize + 1;
        chosen[place..]
            .iter_mut()
            .zip(0..)
            .for_each(|(at, nth)| *at = Value::count(first + nth * gap));
        true
    };
    let Some([items, positions]) = choose(m, it, advance) else { return Ok(None) };
    tuple(m, positions, m.seq(positions).len(), |_, _| items)
}

pub(super) fn permutations(m: &mut Machine, it: Native) -> Item {
    let mut moved = 0;
    // The positions after a place stay in order, but for those that it has had: they come first.
    let advance = |m: &Machine, items: Value, slots: &mut [Value]| {
        let (order, changes) = slots.split_at_mut(m.seq(items).len());
        for place in (0..changes.len()).rev() {
            let next = changes[place].i64() as usize + 1;
            if place + next < order.len() {
                changes[place] = Value::count(next);
                order.swap(place, place + next);
                return true;
            }
            changes[place] = Value::int(0);
            order[place..].rotate_left(1);
            moved += order.len() - place;
        }
        false
    };
    let chosen = choose(m, it, advance);
    m.pay_items(moved)?;
    let Some([items, slots]) = chosen else { return Ok(None) };
    tuple(m, slots, m.seq(slots).len() - m.seq(items).len(), |_, _| items)
}

pub(super) fn product(m: &mut Machine, it: Native) -> Item {
    let pool = |m: &Machine, pools: Value, place: usize| m.seq(pools)[place % m.seq(pools).len()];
    let advance = |m: &Machine, pools: Value, chosen: &mut [Value]| {
        chosen.iter_mut().enumerate().rev().any(|(place, at)| {
            let next = at.i64() as usize + 1;
            let fits = next < m.seq(pool(m, pools, place)).len();
            *at = Value::count(if fits { next } else { 0 });
            fits
        })
    };
    let Some([pools, positions]) = choose(m, it, advance) else { return Ok(None) };
    tuple(m, positions, m.seq(positions).len(), |m, place| pool(m, pools, place))
}
