//! Tanks: turning, driving along walls and pushing each other.

use std::ops::RangeInclusive;

use crate::angle::Steps;
use crate::constants::{
    BACKWARD_SPEED, FORWARD_SPEED, MAX_HP, MUZZLE_OFFSET, TANK_RADIUS, TURN_RATE,
};
use crate::geometry::{cell_after, cell_before, cell_toward, exit_line};
use crate::{Angle, Cell, Drive, Field, Fix, Vec2};

/// A tank between two frames.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tank {
    /// Its centre.
    pub position: Vec2,
    /// How far it really moved in the last frame.
    pub velocity: Vec2,
    /// Where its hull and gun point.
    pub angle: Angle,
    /// The hits that it can still take.
    pub hp: u8,
    /// Its own missiles in flight.
    pub missiles: u8,
    /// Frames to wait for the gun; 0 is ready.
    pub reload: u32,
    /// Frames for which the barrier is still up, the coming one included.
    pub barrier_frames: u32,
    /// Frames to wait for the barrier; 0 is ready.
    pub barrier_cooldown: u32,
}

impl Tank {
    pub(crate) fn new(position: Vec2, angle: Angle) -> Self {
        Self {
            position,
            velocity: Vec2::ZERO,
            angle,
            hp: MAX_HP,
            missiles: 0,
            reload: 0,
            barrier_frames: 0,
            barrier_cooldown: 0,
        }
    }

    /// Whether the barrier is up.
    #[inline]
    pub fn barrier(&self) -> bool {
        self.barrier_frames > 0
    }

    /// Whether asking to fire would fire, unless the barrier is raised in the same frame.
    #[inline]
    pub fn can_fire(&self) -> bool {
        self.reload == 0
            && !self.barrier()
            && usize::from(self.missiles) < crate::constants::MAX_MISSILES
    }

    /// Ends a frame in which the tank started at `from`.
    #[inline]
    pub(crate) fn end_frame(&mut self, from: Vec2) {
        self.velocity = self.position - from;
        self.reload = self.reload.saturating_sub(1);
        self.barrier_frames = self.barrier_frames.saturating_sub(1);
        self.barrier_cooldown = self.barrier_cooldown.saturating_sub(1);
    }
}

/// Where the missiles of a tank at `position` start.
pub(crate) fn muzzle(position: Vec2, angle: Angle) -> Vec2 {
    position + angle.right().step(MUZZLE_OFFSET)
}

/// The tenths of a degree that a tank at `angle` turns in one frame.
#[inline]
pub(crate) fn turn(angle: Angle, steer: Option<Angle>) -> i32 {
    steer.map_or(0, |target| angle.turn_to(target).clamp(-TURN_RATE, TURN_RATE))
}

/// The columns or rows that a tank overlaps while its centre goes from `low` to `high`.
#[inline]
pub(crate) fn covered(low: Fix, high: Fix) -> RangeInclusive<i32> {
    cell_after(low - TANK_RADIUS)..=cell_before(high + TANK_RADIUS)
}

impl Field {
    /// A lone tank's position and angle after one frame.
    #[inline(always)]
    pub fn predict_move(
        &self,
        position: Vec2,
        angle: Angle,
        drive: Drive,
        steer: Option<Angle>,
    ) -> (Vec2, Angle) {
        let angle = angle.turned(turn(angle, steer));
        static FORWARD: Steps = Steps::of(FORWARD_SPEED);
        static BACKWARD: Steps = Steps::of(BACKWARD_SPEED.strict_neg());
        let steps = match drive {
            Drive::Stop => return (position, angle),
            Drive::Forward => &FORWARD,
            Drive::Backward => &BACKWARD,
        };
        (self.slide(position, steps.at(angle)), angle)
    }

    /// Moves a tank by less than a cell, pushing it back out of walls in X and then in Y.
    #[inline(always)]
    fn slide(&self, from: Vec2, step: Vec2) -> Vec2 {
        let x = slide_along(from.x, step.x, from.y, |x, y| self.stops_tanks(Cell::new(x, y)));
        let y = slide_along(from.y, step.y, x, |y, x| self.stops_tanks(Cell::new(x, y)));
        Vec2::new(x, y)
    }

    /// Where two tanks stand once they have been pushed apart.
    #[inline]
    pub(crate) fn separate(&self, a: Vec2, b: Vec2) -> [Vec2; 2] {
        if (b - a).shorter_than(TANK_RADIUS * 2) { self.push_apart(a, b) } else { [a, b] }
    }

    #[inline(never)]
    fn push_apart(&self, a: Vec2, b: Vec2) -> [Vec2; 2] {
        let push = half_overlap(b - a);
        let (pushed_a, pushed_b) = (self.slide(a, -push), self.slide(b, push));
        let (refused_a, refused_b) = (a - push - pushed_a, b + push - pushed_b);
        [self.slide(pushed_a, -refused_b), self.slide(pushed_b, -refused_a)]
    }
}

/// Moves a tank along one axis. `stops` takes a cell's coordinate on that axis, then on the other.
#[inline(always)]
fn slide_along(from: Fix, step: Fix, across: Fix, stops: impl Fn(i32, i32) -> bool) -> Fix {
    let reach = if step.is_negative() { -TANK_RADIUS } else { TANK_RADIUS };
    let front = |centre| cell_toward(centre + reach, -reach);
    let (old, new) = (front(from), front(from + step));
    if new == old {
        return from + step;
    }
    let (first, last) = covered(across, across).into_inner();
    if stops(new, first) || stops(new, last) { exit_line(old, step) - reach } else { from + step }
}

/// Half of the overlap of two tanks that are `gap` apart, along `gap`.
fn half_overlap(gap: Vec2) -> Vec2 {
    let distance = (gap.dot(gap) as u64).isqrt() as i64;
    if distance == 0 {
        return Vec2::new(TANK_RADIUS, Fix::ZERO);
    }
    let half = (2 * TANK_RADIUS.to_bits() - distance) / 2;
    let share = |part: Fix| Fix::from_bits(part.to_bits() * half / distance);
    Vec2::new(share(gap.x), share(gap.y))
}
