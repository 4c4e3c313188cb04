//! The `random` module: a seeded stream of our own, the same on every machine.

use std::f64::consts::TAU;

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg64Mcg;

use super::hot;
use crate::ops::Range;
use crate::price::EXAMINED_BYTES;
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    Function::new("choice(seq)", 2, "One item of a sequence.", |m, args| {
        match population(m, args)? {
            0 => {
                fail!(m, IndexError, "Cannot choose from an empty sequence";
                    "there is nothing to choose from; an empty list counts as false, so test it \
                     first with `if`")
            }
            len => {
                let at = below(m, len);
                m.item(args[0], Value::int(at as i64))
            }
        }
    }),
    Function::new(
        "choices(population, weights=None, *, cum_weights=None, k=1) -> list",
        6,
        "`k` items, which may repeat; likelier where their weight is higher.",
        choices,
    )
    .plus("4 an item, or 12 with weights, and 2 a weight"),
    Function::new(
        "gauss(mu=0.0, sigma=1.0) -> float",
        8,
        "A float from the bell curve around `mu`.",
        |m, args| {
            let number = |at, default| args.get(at).map_or(Ok(default), |_| args.number(m, at));
            let (mean, spread) = (number(0, 0.0)?, number(1, 1.0)?);
            let normal =
                libm::cos(TAU * fraction(m)) * (-2.0 * libm::log(1.0 - fraction(m))).sqrt();
            Ok((mean + normal * spread).into())
        },
    ),
    Function::new(
        "randint(a, b) -> int",
        2,
        "An integer from `a` to `b`, both included.",
        |m, args| {
            let (low, high) = (args.int(m, 0)?, args.int(m, 1)?);
            if low > high {
                return fail!(m, ValueError, "empty range in randint({low}, {high})";
                    "the smaller number comes first");
            }
            Ok(low.wrapping_add_unsigned(below(m, high.abs_diff(low).wrapping_add(1))).into())
        },
    ),
    Function::new("random() -> float", 1, "A float from 0 up to but without 1.", |m, _| {
        Ok(fraction(m).into())
    }),
    Function::new(
        "randrange(start, stop=None, step=1) -> int",
        2,
        "One of the integers of `range(start, stop, step)`.",
        |m, args| {
            let range: Range = match (args.some(1), args.get(2).unwrap_or(Value::int(1))) {
                (Some(stop), step) => hot::range(m, &[args[0], stop, step])?,
                (None, step) if step.as_int() == Some(1) => hot::range(m, &[args[0]])?,
                (None, _) => {
                    return fail!(m, TypeError, "randrange() needs a stop if it has a step");
                }
            };
            if range.len() == 0 {
                fail!(m, ValueError, "empty range for randrange()")
            } else {
                Ok(range.at(below(m, range.len())).into())
            }
        },
    ),
    Function::new(
        "sample(population, k) -> list",
        6,
        "`k` items from different places, in random order.",
        sample,
    )
    .plus("8 an item"),
    Function::new(
        "seed(a=None) -> None",
        4,
        "Restarts the stream from a number or a string. With `None` it just goes on.",
        |m, args| {
            let seed = match args.some(0) {
                None => return Ok(Value::NONE),
                Some(text) if text.is_str() => {
                    m.pay_bulk(m.str_of(text).size(), EXAMINED_BYTES)?;
                    m.str_of(text).as_bytes().iter().fold(0, |seed: u64, &byte| {
                        seed.wrapping_mul(0x100_0000_01b3) ^ u64::from(byte)
                    })
                }
                Some(number) => match args.number(m, 0)? {
                    x if x.is_nan() => 0,
                    x => number
                        .as_int()
                        .or(crate::ops::number::exact_int(x))
                        .map_or(x.to_bits(), |n| n as u64),
                },
            };
            m.random = Pcg64Mcg::seed_from_u64(seed);
            Ok(Value::NONE)
        },
    )
    .plus("1 a byte"),
    Function::new(
        "shuffle(x) -> None",
        1,
        "Puts the items of a list in random order.",
        |m, args| {
            for last in (1..population(m, args)?).rev() {
                m.pay(2)?;
                let (i, j) = (Value::int(last as i64), Value::int(below(m, last + 1) as i64));
                let (a, b) = (m.item(args[0], i)?, m.item(args[0], j)?);
                m.set_item(args[0], i, b).and_then(|()| m.set_item(args[0], j, a))?;
            }
            Ok(Value::NONE)
        },
    )
    .plus("2 an item"),
    Function::new("uniform(a, b) -> float", 1, "A float between `a` and `b`.", |m, args| {
        let (low, high) = (args.number(m, 0)?, args.number(m, 1)?);
        Ok((low + (high - low) * fraction(m)).into())
    }),
];

fn fraction(m: &mut Machine) -> f64 {
    (m.random.next_u64() >> 11) as f64 / (1u64 << 53) as f64
}

/// An even draw from `0..count`, where 0 stands for all 64 bits. Written out here because a
/// library may change its method between versions, and matches must not.
fn below(m: &mut Machine, count: u64) -> u64 {
    loop {
        let draw = m.random.next_u64();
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

/// The length of the sequence that is the first argument.
fn population(m: &Machine, args: &Args) -> Result<u64> {
    match m.size(args[0]).filter(|_| {
        !matches!(args[0].tag, Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items)
    }) {
        Some(len) => m.narrow(len).map(|_| len),
        None => args.wrong_type(m, 0, "a list or another sequence"),
    }
}

fn choices(m: &mut Machine, args: &Args) -> Result<Value> {
    let (len, count) = (population(m, args)?, args.int_or(m, 3, 1)?.max(0) as u64);
    let mut totals: Vec<f64> = Vec::new();
    if let Some(weights) = args.some(1).or(args.some(2)) {
        let is_cumulative = args.some(2).is_some();
        if is_cumulative && args.some(1).is_some() {
            return fail!(m, TypeError, "Cannot specify both weights and cumulative weights");
        }
        let weights = m.collect(weights)?;
        m.pay_items(m.seq(weights).len())?;
        for weight in m.seq(weights) {
            let Some(weight) = weight.as_number() else {
                return fail!(m, TypeError, "weights must be numbers");
            };
            totals.push(weight + totals.last().filter(|_| !is_cumulative).unwrap_or(&0.0));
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
    for _ in 0..count {
        let at = match totals.split_last() {
            Some((total, before)) => bisect(before, fraction(m) * total),
            None => below(m, len.max(1)),
        };
        let item = m.item(args[0], Value::int(at as i64))?;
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
fn sample(m: &mut Machine, args: &Args) -> Result<Value> {
    let len = population(m, args)?;
    let Some(count) = u64::try_from(args.int(m, 1)?).ok().filter(|&count| count <= len) else {
        return fail!(m, ValueError, "Sample larger than population or is negative");
    };
    m.pay(count.saturating_mul(8))?;
    let chosen = m.build(Tag::List, count, |_, _| {})?;
    let mut swapped = ahash::AHashMap::with_capacity(count as usize);
    for first in 0..count {
        let (place, displaced) =
            (first + below(m, len - first), swapped.remove(&first).unwrap_or(first));
        let at = if place == first {
            displaced
        } else {
            swapped.insert(place, displaced).unwrap_or(place)
        };
        let item = m.item(args[0], Value::int(at as i64))?;
        m.seq_mut(chosen).push(item);
    }
    Ok(chosen)
}
