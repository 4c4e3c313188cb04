//! Distances and angles, which need no world.

use subpy::{Args, Function, Machine, Result, Value};

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "distance(x1: float, y1: float, x2: float, y2: float) -> float",
        1,
        "The distance between two points.",
        |m, args| {
            let (dx, dy) = gap(m, args)?;
            let squared = dx * dx + dy * dy;
            Ok(if squared.is_normal() { squared.sqrt() } else { libm::hypot(dx, dy) }.into())
        },
    )
    .pure(),
    Function::new(
        "angle_to(x1: float, y1: float, x2: float, y2: float) -> float",
        3,
        "The angle from the first point to the second, from 0 up to 360.",
        |m, args| {
            let (dx, dy) = gap(m, args)?;
            let degrees = libm::atan2(dy, dx).to_degrees();
            let angle = degrees + if degrees < 0.0 { 360.0 } else { 0.0 };
            // A tiny negative angle rounds up to a whole turn.
            Ok(if angle == 360.0 { 0.0 } else { angle }.into())
        },
    )
    .pure(),
    Function::new(
        "angle_diff(a: float, b: float) -> float",
        1,
        "The shorter turn from angle `a` to angle `b`: above -180 and up to 180.",
        angle_diff,
    )
    .plus("100 for an angle beyond a million degrees")
    .pure(),
];

/// The step from the first two arguments to the next two.
#[inline(always)]
fn gap(m: &Machine, args: &Args) -> Result<(f64, f64)> {
    let [x1, y1, x2, y2] = numbers(m, args)?;
    Ok((x2 - x1, y2 - y1))
}

/// The first `N` arguments, which must be numbers.
#[inline(always)]
pub(super) fn numbers<const N: usize>(m: &Machine, args: &Args) -> Result<[f64; N]> {
    let mut numbers = [0.0; N];
    for (at, number) in numbers.iter_mut().enumerate() {
        *number = args.number(m, at)?;
    }
    Ok(numbers)
}

fn angle_diff(m: &mut Machine, args: &Args) -> Result<Value> {
    let (a, b) = (degrees(m, args, 0)?, degrees(m, args, 1)?);
    let turn = if (b - a).abs() < 540.0 { b - a } else { (b % 360.0 - a % 360.0) % 360.0 };
    Ok(match turn {
        _ if turn > 180.0 => turn - 360.0,
        _ if turn <= -180.0 => turn + 360.0,
        _ => turn,
    }
    .into())
}

/// An argument that is an angle. Taking the whole turns off a huge one is slow, and is paid for.
#[inline(always)]
pub(super) fn degrees(m: &Machine, args: &Args, at: usize) -> Result<f64> {
    let degrees = args.number(m, at)?;
    if degrees.abs() > 1e6 {
        m.pay(100)?;
    }
    Ok(degrees)
}
