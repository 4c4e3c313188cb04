//! The `random` module: a seeded stream of our own, the same on every machine.

use std::f64::consts::TAU;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::hot;
use super::typed::{Arg, Strict, builtin};
use crate::heap::Range;
use crate::ops::number::exact_int;
use crate::price::EXAMINED_BYTES;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Message, Result, fail, msg, refuse};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!("choice(seq)", 2, "One item of a sequence.", |m, seq: Arg| {
        let seq = Population::of(m, seq)?;
        if seq.len == 0 {
            return fail!(m, IndexError, "Cannot choose from an empty sequence";
                "there is nothing to choose from; an empty list counts as false, so test it \
                 first with `if`");
        }
        let at = below(m, seq.len);
        seq.item(m, at)
    }),
    builtin!(
        "choices(population, weights=None, *, cum_weights=None, k=1) -> list",
        6,
        "`k` items, which may repeat; likelier where their weight is higher.",
        |m, population: Arg, weights: Option<Value>, totals: Option<Value>, k: i64| {
            let population = Population::of(m, population)?;
            choices(m, population, weights, totals, k.max(0) as u64)
        }
    )
    .plus("4 an item, or 12 with weights, and 2 a weight"),
    builtin!(
        "gauss(mu=0.0, sigma=1.0) -> float",
        8,
        "A float from the bell curve around `mu`.",
        |m, mu: Strict<f64>, sigma: Strict<f64>| {
            let normal =
                libm::cos(TAU * fraction(m)) * (-2.0 * libm::log(1.0 - fraction(m))).sqrt();
            Ok((mu.0 + normal * sigma.0).into())
        }
    ),
    builtin!(
        "randint(a, b) -> int",
        2,
        "An integer from `a` to `b`, both included.",
        |m, low: i64, high: i64| {
            if low > high {
                return fail!(m, ValueError, "empty range in randint({low}, {high})";
                    "the smaller number comes first");
            }
            Ok(low.wrapping_add_unsigned(below(m, high.abs_diff(low).wrapping_add(1))).into())
        }
    ),
    builtin!("random() -> float", 1, "A float from 0 up to but without 1.", |m| {
        Ok(fraction(m).into())
    }),
    builtin!(
        "randrange(start, stop=None, step=1) -> int",
        2,
        "One of the integers of `range(start, stop, step)`.",
        |m, start: Value, stop: Option<Value>, step: Value| {
            let range: Range = match stop {
                Some(stop) => hot::range(m, &[start, stop, step])?,
                None if step.as_int() == Some(1) => hot::range(m, &[start])?,
                None => {
                    return fail!(m, TypeError, "randrange() needs a stop if it has a step");
                }
            };
            if range.len() == 0 {
                fail!(m, ValueError, "empty range for randrange()")
            } else {
                Ok(range.at(below(m, range.len())).into())
            }
        }
    ),
    builtin!(
        "sample(population, k) -> list",
        6,
        "`k` items from different places, in random order.",
        |m, population: Arg, k: Strict<i64>| {
            if m.size(population.value).is_none() || is_table(population.value) {
                return population.wrong_type(m, SEQUENCE);
            }
            Population::of(m, population).and_then(|population| sample(m, population, k.0))
        }
    )
    .narrowed()
    .plus("8 an item"),
    builtin!(
        "seed(a=None) -> None",
        4,
        "Restarts the stream from a number or a string. With `None` it just goes on.",
        |m, a: Option<Arg>| a.map_or(Ok(()), |a| seed(m, a)).map(|()| Value::NONE)
    )
    .narrowed()
    .plus("1 a byte"),
    builtin!("shuffle(x) -> None", 1, "Puts the items of a list in random order.", |m, x: Arg| {
        let x = Population::of(m, x)?;
        for last in (1..x.len).rev() {
            m.pay(2)?;
            let other = below(m, last + 1);
            let a = x.item(m, last)?;
            m.holding([a], |m| {
                let b = x.item(m, other)?;
                m.set_item(x.items, Value::int(last as i64), b)
            })?;
            m.set_item(x.items, Value::int(other as i64), a)?;
        }
        Ok(Value::NONE)
    })
    .plus("2 an item"),
    builtin!(
        "uniform(a, b) -> float",
        1,
        "A float between `a` and `b`.",
        |m, low: Strict<f64>, high: Strict<f64>| Ok((low.0 + (high.0 - low.0) * fraction(m)).into())
    ),
];

fn fraction(m: &mut Machine) -> f64 {
    (m.random().next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// An even draw from `0..count`, where 0 stands for all 64 bits. Written out here because a
/// library may change its method between versions, and matches must not.
fn below(m: &mut Machine, count: u64) -> u64 {
    loop {
        let draw = m.random().next_u64();
        let wide = u128::from(draw) * u128::from(count);
        match count {
            0 => return draw,
            _ if wide as u64 >= count || wide as u64 >= count.wrapping_neg() % count => {
                return (wide >> 64) as u64;
            }
            _ => {}
        }
    }
}

fn seed(m: &mut Machine, from: Arg) -> Result<()> {
    let seed = match m.text(from.value) {
        Some(text) => {
            m.pay_bulk(text.size(), EXAMINED_BYTES)?;
            let mix = |seed: u64, &byte| seed.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte);
            text.as_bytes().iter().fold(0, mix)
        }
        None => match from.number(m)? {
            x if x.is_nan() => 0,
            x => from.value.as_int().or(exact_int(x)).map_or(x.to_bits(), |n| n as u64),
        },
    };
    *m.random() = Pcg64Mcg::seed_from_u64(seed);
    Ok(())
}

const SEQUENCE: Message = msg!("a list or another sequence");

fn is_table(value: Value) -> bool {
    matches!(value.tag, Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items)
}

/// What to draw from: as in CPython, anything with a length, which is then indexed.
#[derive(Clone, Copy)]
struct Population {
    items: Value,
    len: u64,
}

impl Population {
    #[inline(always)]
    fn of(m: &mut Machine, arg: Arg) -> Result<Population> {
        let items = arg.value;
        let len = match m.size(items) {
            Some(len) => m.narrow(len).map(|_| Some(len))?,
            None => m.object_len(items)?.map(i64::unsigned_abs),
        };
        len.map_or_else(|| arg.wrong_type(m, SEQUENCE), |len| Ok(Population { items, len }))
    }

    fn item(self, m: &mut Machine, at: u64) -> Result<Value> {
        m.item(self.items, Value::int(at as i64)).map_err(|raised| {
            if is_table(self.items) || m.is_enum(self.items) {
                m.hint(msg!("`random` picks by position; make a list first, with list(...)"))
            } else {
                raised
            }
        })
    }
}

fn choices(
    m: &mut Machine,
    population: Population,
    weights: Option<Value>,
    cumulative: Option<Value>,
    count: u64,
) -> Result<Value> {
    let len = population.len;
    let mut totals: Vec<f64> = Vec::new();
    if let Some(given) = weights.or(cumulative) {
        let is_cumulative = cumulative.is_some();
        if is_cumulative && weights.is_some() {
            return fail!(m, TypeError, "Cannot specify both weights and cumulative weights");
        }
        if is_cumulative && (m.size(given).is_none() || is_table(given)) {
            return refuse!(m, TypeError, "`cum_weights` must be a list or another sequence");
        }
        let weights = m.collect(given)?;
        m.pay_items(m.seq(weights).len())?;
        for weight in m.seq(weights) {
            let Some(weight) = weight.as_number() else {
                return refuse!(m, TypeError, "weights must be numbers");
            };
            totals.push(weight + totals.last().filter(|_| !is_cumulative).unwrap_or(&0.0));
        }
        if totals.is_empty() && len == 0 {
            return fail!(m, IndexError, "Cannot choose from an empty sequence");
        }
        if totals.len() as u64 != len
            || totals.last().is_some_and(|&total| total <= 0.0 || !total.is_finite())
        {
            return fail!(
                m,
                ValueError,
                "there must be one weight for each item, with a finite total above zero"
            );
        }
    }
    m.pay(count.saturating_mul(if totals.is_empty() { 4 } else { 12 }))?;
    let chosen = m.list(&[])?;
    m.root(chosen);
    for _ in 0..count {
        let at = match totals.split_last() {
            Some((total, before)) => bisect(before, fraction(m) * total),
            None => below(m, len.max(1)),
        };
        let item = population.item(m, at)?;
        m.push(chosen, item)?;
    }
    Ok(chosen)
}

/// std's search leaves the answer open if negative weights put the totals out of order.
fn bisect(totals: &[f64], point: f64) -> u64 {
    let (mut low, mut high) = (0, totals.len());
    while low < high {
        let middle = low.midpoint(high);
        if point < totals[middle] { high = middle } else { low = middle + 1 }
    }
    low as u64
}

/// The first steps of a shuffle that notes only the places it has swapped, so a huge range is fine.
fn sample(m: &mut Machine, population: Population, count: i64) -> Result<Value> {
    let len = population.len;
    let Some(count) = u64::try_from(count).ok().filter(|&count| count <= len) else {
        return fail!(m, ValueError, "Sample larger than population or is negative");
    };
    m.pay(count.saturating_mul(8))?;
    let chosen = m.build(Tag::List, count, |_, _| {})?;
    m.root(chosen);
    let mut swapped = ahash::AHashMap::with_capacity(count as usize);
    for first in 0..count {
        let (place, displaced) =
            (first + below(m, len - first), swapped.remove(&first).unwrap_or(first));
        let at = if place == first {
            displaced
        } else {
            swapped.insert(place, displaced).unwrap_or(place)
        };
        let item = population.item(m, at)?;
        m.seq_mut(chosen).push(item);
    }
    Ok(chosen)
}
