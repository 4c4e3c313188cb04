//! Lengths, points and the exact comparisons between them.

use std::ops::{Add, AddAssign, Neg, Sub};

/// A length in cells, or a speed in cells per frame.
pub type Fix = fixed::types::I32F32;

/// The length nearest to `numerator / denominator`.
pub(crate) const fn ratio(numerator: i64, denominator: i64) -> Fix {
    Fix::from_bits(((numerator << Fix::FRAC_NBITS) + denominator / 2) / denominator)
}

/// The exact product of two lengths, in squared engine units.
#[inline]
pub(crate) fn product(a: Fix, b: Fix) -> i128 {
    a.wide_mul(b).to_bits()
}

/// The cell that holds `at`; on a grid line, the one after it.
#[inline]
pub(crate) fn cell_after(at: Fix) -> i32 {
    (at.to_bits() >> Fix::FRAC_NBITS) as i32
}

/// The cell that holds `at`; on a grid line, the one before it.
#[inline]
pub(crate) fn cell_before(at: Fix) -> i32 {
    cell_after(at - Fix::DELTA)
}

/// The cell that holds `at`; on a grid line, the one on the side that `toward` points to.
#[inline]
pub(crate) fn cell_toward(at: Fix, toward: Fix) -> i32 {
    cell_after(at - Fix::from_bits(toward.is_negative().into()))
}

/// The grid line by which something that moves along `heading` leaves `cell`.
#[inline]
pub(crate) fn exit_line(cell: i32, heading: Fix) -> Fix {
    Fix::from_num(cell + i32::from(heading.is_positive()))
}

/// A point, or a step from one point to another. x grows to the right and y grows down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Vec2 {
    /// To the right.
    pub x: Fix,
    /// Down.
    pub y: Fix,
}

impl Vec2 {
    /// No step at all.
    pub const ZERO: Self = Self::new(Fix::ZERO, Fix::ZERO);

    /// The point `(x, y)`.
    pub const fn new(x: Fix, y: Fix) -> Self {
        Self { x, y }
    }

    /// The nearest point that the engine can hold, or `None` for NaN or a number far too large.
    #[inline]
    pub fn from_f64(x: f64, y: f64) -> Option<Self> {
        Some(Self::new(length_from_f64(x)?, length_from_f64(y)?))
    }

    /// The point as floats, which is exact for every point near a field.
    #[inline]
    #[expect(clippy::float_arithmetic, reason = "scaling by a power of two, at the engine's edge")]
    pub fn to_f64(self) -> (f64, f64) {
        (self.x.to_bits() as f64 / UNITS_PER_CELL, self.y.to_bits() as f64 / UNITS_PER_CELL)
    }

    /// This step taken `count` times.
    #[inline]
    pub(crate) fn times(self, count: u32) -> Self {
        Self::new(self.x * i64::from(count), self.y * i64::from(count))
    }

    #[inline]
    pub(crate) fn dot(self, other: Self) -> i128 {
        product(self.x, other.x) + product(self.y, other.y)
    }

    #[inline]
    pub(crate) fn cross(self, other: Self) -> i128 {
        product(self.x, other.y) - product(self.y, other.x)
    }

    /// Whether neither coordinate reaches `limit`: a quick test before an exact one.
    #[inline]
    pub(crate) fn within_square(self, limit: Fix) -> bool {
        // Shifted to start at 0, each takes one unsigned comparison, and both one branch.
        let shifted = |at: Fix| (at + limit - Fix::DELTA).to_bits() as u64;
        shifted(self.x).max(shifted(self.y)) < shifted(limit)
    }

    /// Whether this is strictly shorter than `length`, since touching is not overlapping.
    #[inline]
    pub(crate) fn shorter_than(self, length: Fix) -> bool {
        self.within_square(length) && self.dot(self) < product(length, length)
    }

    pub(crate) fn transposed(self) -> Self {
        Self::new(self.y, self.x)
    }
}

const UNITS_PER_CELL: f64 = Fix::ONE.to_bits() as f64;

/// Rounds to the nearest unit, ties to even. Nothing of half a million cells gets in, so no
/// later sum can overflow.
#[inline]
#[expect(clippy::float_arithmetic, reason = "exact scaling and rounding, at the engine's edge")]
fn length_from_f64(cells: f64) -> Option<Fix> {
    // In a sum of this size the last bit of a float is one engine unit, so adding does the
    // rounding.
    const ROUNDER: f64 = 1.5 * (1 << 20) as f64;
    let units = || (cells + ROUNDER).to_bits() as i64 - ROUNDER.to_bits() as i64;
    (cells.abs() < 500_000.0).then(|| Fix::from_bits(units()))
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn floats_round_as_the_fixed_crate_rounds_them() {
        let half_unit = Fix::DELTA.wide_mul(ratio(1, 2)).to_num::<f64>();
        for cells in [0.0, 0.08, -0.35, 4.65, 63.999_999_999_99, 1e-300, -499_999.3, half_unit] {
            assert_eq!(length_from_f64(cells), Some(Fix::from_num(cells)), "{cells}");
        }
        for cells in [f64::NAN, f64::INFINITY, -1e300, 500_000.0] {
            assert_eq!(length_from_f64(cells), None, "{cells}");
        }
    }
}
