//! The functions of `math` that count, and its exact sum.

use smallvec::SmallVec;

use super::reduce::add_exactly;
use super::typed::builtin;
use crate::runtime::Special;
use crate::{Function, Machine, Result, Value, fail};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "comb(n, k, /) -> int",
        2,
        "The number of ways to pick `k` of `n` things.",
        |m, n: i64, k: i64| ways(m, n, k, false)
    )
    .plus("2 a factor"),
    builtin!("factorial(n, /) -> int", 2, "`1 * 2 * ... * n`, up to 20.", |m, n: i64| ways(
        m, n, n, true
    ))
    .plus("2 a factor"),
    builtin!(
        "fsum(iterable, /) -> float",
        4,
        "The sum of the numbers, rounded only once.",
        |m, iterable: Value| exact_sum(m, iterable)
    )
    .plus("1 an item, and 1 for each float that the sum so far takes"),
    builtin!(
        "perm(n, k=None, /) -> int",
        2,
        "The number of ways to pick `k` of `n` things, or all of them, in order.",
        |m, n: i64, k: Option<i64>| ways(m, n, k.unwrap_or(n), true)
    )
    .plus("2 a factor"),
];

/// The count only grows, and passes 64 bits within 64 steps if it is going to.
fn ways(m: &Machine, n: i64, k: i64, is_ordered: bool) -> Result<Value> {
    if n < 0 || k < 0 {
        return fail!(m, ValueError, "the numbers of things cannot be negative");
    }
    let mut count = Value::int((k <= n).into());
    for picked in 0..if k > n {
        0
    } else if is_ordered {
        k
    } else {
        k.min(n - k)
    } {
        m.pay(2)?;
        let product = i128::from(count.i64()) * i128::from(n - picked);
        count = m.narrow(if is_ordered { product } else { product / i128::from(picked + 1) })?;
    }
    Ok(count)
}

fn exact_sum(m: &mut Machine, iterable: Value) -> Result<Value> {
    // The finite items add up to exactly these, which rise in size and share no binary digit.
    let mut parts = SmallVec::<[f64; 8]>::new();
    let (mut infinities, mut has_nan) = (0.0, false);
    m.each(iterable, |m, item| {
        let item = m.as_own_number(Special::FLOAT, item)?;
        let Some(mut x) = item.as_number() else {
            return fail!(m, TypeError, "must be real number, not {}", m.type_name(item));
        };
        if !x.is_finite() {
            if x.is_nan() {
                has_nan = true
            } else {
                infinities += x
            }
            parts.clear();
            return Ok(());
        }
        m.pay_items(parts.len())?;
        parts.retain(|part| {
            (x, *part) = add_exactly(x, *part);
            *part != 0.0
        });
        if !x.is_finite() {
            return fail!(m, OverflowError, "intermediate overflow in fsum");
        }
        parts.extend((x != 0.0).then_some(x));
        Ok(())
    })?;
    match infinities {
        both if f64::is_nan(both) => fail!(m, ValueError, "-inf + inf in fsum"),
        _ if has_nan => Ok(f64::NAN.into()),
        0.0 => Ok(rounded(&parts).into()),
        infinity => Ok(infinity.into()),
    }
}

/// The float that is nearest to the sum of the parts.
fn rounded(parts: &[f64]) -> f64 {
    let (mut total, mut parts) = (0.0, parts.iter().rev());
    while let Some(&part) = parts.next() {
        let lost;
        (total, lost) = add_exactly(total, part);
        if lost != 0.0 {
            // What looked like a tie is none, if more is to come on the same side.
            let leans = parts.next().is_some_and(|&next| (next < 0.0) == (lost < 0.0));
            let beyond = total + 2.0 * lost;
            return if leans && beyond - total == 2.0 * lost { beyond } else { total };
        }
    }
    total
}
