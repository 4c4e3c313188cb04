//! Distances and angles, which need no world.

use subpy::{Args, Function, Machine, OnFloats, Result};

/// Past this many degrees, taking the whole turns off an angle is slow, and is paid for.
const MOST_DEGREES: f64 = 1e6;

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "distance(x1: float, y1: float, x2: float, y2: float) -> float",
        1,
        "The distance between two points.",
        |m, args| numbers(m, args).map(|[x1, y1, x2, y2]| distance(x1, y1, x2, y2).into()),
    )
    .on_floats(OnFloats::Four(distance)),
    Function::new(
        "angle_to(x1: float, y1: float, x2: float, y2: float) -> float",
        3,
        "The angle from the first point to the second, from 0 up to 360.",
        |m, args| numbers(m, args).map(|[x1, y1, x2, y2]| angle_to(x1, y1, x2, y2).into()),
    )
    .on_floats(OnFloats::Four(angle_to)),
    Function::new(
        "angle_diff(a: float, b: float) -> float",
        1,
        "The shorter turn from angle `a` to angle `b`: above -180 and up to 180.",
        |m, args| Ok(angle_diff(degrees(m, args, 0)?, degrees(m, args, 1)?).into()),
    )
    .on_floats(OnFloats::Two(|a, b| {
        if a.abs() > MOST_DEGREES || b.abs() > MOST_DEGREES { f64::NAN } else { angle_diff(a, b) }
    }))
    .plus("100 for an angle beyond a million degrees"),
];

fn distance(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
    let (dx, dy) = (x2 - x1, y2 - y1);
    let squared = dx * dx + dy * dy;
    if squared.is_normal() { squared.sqrt() } else { libm::hypot(dx, dy) }
}

fn angle_to(x1: f64, y1: f64, x2: f64, y2: f64) -> f64 {
    let degrees = libm::atan2(y2 - y1, x2 - x1).to_degrees();
    let angle = degrees + if degrees < 0.0 { 360.0 } else { 0.0 };
    // A tiny negative angle rounds up to a whole turn.
    if angle == 360.0 { 0.0 } else { angle }
}

fn angle_diff(a: f64, b: f64) -> f64 {
    let turn = if (b - a).abs() < 540.0 { b - a } else { (b % 360.0 - a % 360.0) % 360.0 };
    match turn {
        _ if turn > 180.0 => turn - 360.0,
        _ if turn <= -180.0 => turn + 360.0,
        _ => turn,
    }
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

/// An argument that is an angle.
#[inline(always)]
pub(super) fn degrees(m: &Machine, args: &Args, at: usize) -> Result<f64> {
    let degrees = args.number(m, at)?;
    if degrees.abs() > MOST_DEGREES {
        m.pay(100)?;
    }
    Ok(degrees)
}
