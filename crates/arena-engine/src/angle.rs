//! Angles in whole tenths of a degree, and their directions.

use std::hint::select_unpredictable;

use crate::{Fix, Vec2};

const QUARTER: i32 = 900;
const HALF: i32 = 2 * QUARTER;
const FULL: i32 = 4 * QUARTER;

/// An angle in `[0, 360)` degrees, with 0 along +x and 90 along +y.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Angle(u16);

impl Angle {
    /// The angle of that many tenths of a degree, whole turns left out.
    #[inline]
    pub const fn from_tenths(tenths: i32) -> Self {
        // Nearly all are within a turn of the range, and a remainder would take longer.
        let near = tenths + if tenths < 0 { FULL } else { 0 };
        Self(if (near as u32) < FULL as u32 { near } else { tenths.rem_euclid(FULL) } as u16)
    }

    /// The nearest angle, or `None` if `degrees` is not finite. A tie goes to the growing angle.
    #[inline]
    #[expect(
        clippy::float_arithmetic,
        reason = "correctly rounded operations, at the engine's edge"
    )]
    pub fn from_degrees(degrees: f64) -> Option<Self> {
        /// In a sum of this size the last bit of a float is 1, so adding rounds to a whole number.
        const ROUNDER: f64 = 1.5 * (1u64 << 52) as f64;
        let degrees = match degrees {
            _ if degrees.abs() < 1e6 => degrees,
            _ if degrees.is_finite() => degrees % 360.0,
            _ => return None,
        };
        let tenths = degrees * 10.0 + 0.5;
        let nearest = tenths + ROUNDER;
        Some(Self::from_tenths(nearest.to_bits() as i32 - i32::from(nearest - ROUNDER > tenths)))
    }

    /// The angle in tenths of a degree, from 0 to 3599.
    #[inline]
    pub const fn tenths(self) -> i32 {
        self.0 as i32
    }

    /// The angle in degrees.
    #[inline]
    #[expect(
        clippy::float_arithmetic,
        reason = "a correctly rounded division, at the engine's edge"
    )]
    pub fn degrees(self) -> f64 {
        f64::from(self.0) / 10.0
    }

    /// This angle after a turn of that many tenths of a degree.
    #[inline]
    pub const fn turned(self, tenths: i32) -> Self {
        Self::from_tenths(self.tenths() + tenths)
    }

    /// This angle after half a turn.
    pub const fn opposite(self) -> Self {
        self.turned(HALF)
    }

    /// The angle toward the right hand of something that faces this way.
    pub(crate) const fn right(self) -> Self {
        self.turned(QUARTER)
    }

    /// The shorter turn to `target` in tenths of a degree; half a turn is positive.
    #[inline]
    pub(crate) const fn turn_to(self, target: Self) -> i32 {
        let turn = target.tenths() - self.tenths();
        turn + if turn <= -HALF { FULL } else { 0 } - if turn > HALF { FULL } else { 0 }
    }

    /// A step of `length`, less than half a cell, in this direction. It rounds toward zero, so the
    /// opposite angle gives exactly the opposite step.
    #[inline]
    pub(crate) fn step(self, length: Fix) -> Vec2 {
        self.step_by(|tenths| scaled_sine(tenths, length))
    }

    /// A step whose length times the sine of each angle of a quarter turn is `scaled`.
    #[inline(always)]
    fn step_by(self, scaled: impl Fn(usize) -> i64) -> Vec2 {
        let is_up = self.tenths() >= HALF;
        let to_vertical = QUARTER - self.tenths() + if is_up { HALF } else { 0 };
        let part = |tenths: i32, is_negative: bool| {
            let size = scaled(tenths as usize);
            Fix::from_bits(select_unpredictable(is_negative, -size, size))
        };
        let slant = to_vertical.abs();
        Vec2::new(part(slant, is_up != (to_vertical < 0)), part(QUARTER - slant, is_up))
    }
}

const fn scaled_sine(tenths: usize, length: Fix) -> i64 {
    SINES[tenths] * length.to_bits() / Fix::ONE.to_bits()
}

/// [`Angle::step`] from a table, for a length that is used very often.
pub(crate) struct Steps([i32; SINES.len()]);

impl Steps {
    pub const fn of(length: Fix) -> Self {
        let (mut table, mut tenths) = ([0; _], 0);
        while tenths < table.len() {
            table[tenths] = scaled_sine(tenths, length) as i32;
            tenths += 1;
        }
        Self(table)
    }

    #[inline(always)]
    pub fn at(&self, angle: Angle) -> Vec2 {
        angle.step_by(|tenths| self.0[tenths].into())
    }
}

/// The sine of each tenth of a degree in a quarter turn, to the nearest engine unit.
static SINES: [i64; QUARTER as usize + 1] = {
    let mut table = [0; QUARTER as usize + 1];
    let mut tenths = 0;
    while tenths < table.len() {
        table[tenths] = sine(tenths as i128);
        tenths += 1;
    }
    table
};

/// Sums the Taylor series in integers with 60 fractional bits.
const fn sine(tenths: i128) -> i64 {
    const BITS: u32 = 60;
    const SPARE_BITS: u32 = BITS - Fix::FRAC_NBITS;
    let x = fixed::types::I4F60::PI.to_bits() as i128 * tenths / HALF as i128;
    let (mut sum, mut term, mut power) = (0, x, 1);
    while term != 0 {
        sum += term;
        term = -((((term * x) >> BITS) * x) >> BITS) / ((power + 1) * (power + 2));
        power += 2;
    }
    ((sum + (1 << (SPARE_BITS - 1))) >> SPARE_BITS) as i64
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::constants::MISSILE_SPEED;

    #[test]
    fn steps_follow_the_circle_and_are_antisymmetric() {
        for angle in (0..FULL).map(Angle::from_tenths) {
            let (x, y) = angle.step(MISSILE_SPEED).to_f64();
            let (sin, cos) = libm::sincos(angle.degrees().to_radians());
            assert!((x - cos * 8.75 / 60.0).abs() < 4e-10 && (y - sin * 8.75 / 60.0).abs() < 4e-10);
            assert_eq!(angle.opposite().step(MISSILE_SPEED), -angle.step(MISSILE_SPEED));
            assert_eq!(const { &Steps::of(MISSILE_SPEED) }.at(angle), angle.step(MISSILE_SPEED));
            assert_eq!(Angle::from_degrees(angle.degrees()), Some(angle));
        }
        assert_eq!(Angle(900).step(MISSILE_SPEED), Vec2::new(Fix::ZERO, MISSILE_SPEED));
    }

    #[test]
    fn any_finite_number_is_an_angle() {
        let tenths = |degrees| Angle::from_degrees(degrees).map(Angle::tenths);
        assert_eq!(tenths(-365.0), Some(3550));
        assert_eq!(tenths(359.96), Some(0));
        assert_eq!((tenths(0.25), tenths(-179.75)), (Some(3), Some(1803)));
        assert_eq!(tenths(360e9 + 45.0), Some(450));
        assert_eq!((tenths(f64::INFINITY), tenths(f64::NAN)), (None, None));
    }

    #[test]
    fn degrees_go_down_to_the_tenth_below_half_a_tenth_more() {
        for twentieths in -30_000..30_000 {
            let exact = f64::from(twentieths) / 20.0;
            for degrees in [exact.next_down(), exact, exact.next_up()] {
                let floor = libm::floor(degrees * 10.0 + 0.5) as i32;
                let tenths = Angle::from_degrees(degrees).map(Angle::tenths);
                assert_eq!(tenths, Some(floor.rem_euclid(FULL)), "{degrees}");
            }
        }
    }

    #[test]
    fn turns_take_the_shorter_way() {
        assert_eq!(Angle(100).turn_to(Angle(3550)), -150);
        assert_eq!(Angle(3550).turn_to(Angle(100)), 150);
        assert_eq!((Angle(0).turn_to(Angle(1800)), Angle(1800).turn_to(Angle(0))), (1800, 1800));
    }
}
