//! Missiles, each with the path that lies ahead of it.

use crate::constants::{MISSILE_RADIUS, MISSILE_SPEED, TANK_RADIUS};
use crate::flight::{Contact, Flight};
use crate::geometry::product;
use crate::{Cell, Field, Fix, Metered, Side, Vec2};

/// A missile hits a tank whose centre is nearer than this.
const HIT_DISTANCE: Fix = TANK_RADIUS.strict_add(MISSILE_RADIUS);

/// A missile in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Missile {
    /// Missiles are numbered from 0 as they are fired.
    pub id: u32,
    /// Who fired it.
    pub owner: Side,
    pub(crate) flight: Flight,
    /// Where its last step began.
    from: Vec2,
    /// The frames that it flies before the one in which it meets a block.
    clear: u32,
    /// Its way on from that block, if it bounces there.
    rebound: Option<Leg>,
}

/// A straight part of a path: `from`, and `clear` steps on from it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Leg {
    from: Vec2,
    velocity: Vec2,
    clear: u32,
}

/// Where a path ends if no tank is in the way.
pub(crate) struct End {
    pub contact: Contact,
    pub position: Vec2,
    pub frames: u32,
}

impl Missile {
    /// A missile whose path has yet to be plotted.
    pub(crate) fn new(id: u32, owner: Side, flight: Flight) -> Self {
        Self { id, owner, flight, from: flight.position, clear: 0, rebound: None }
    }

    /// Its centre.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.flight.position
    }

    /// Its step in each frame.
    #[inline]
    pub fn velocity(&self) -> Vec2 {
        self.flight.velocity
    }

    /// Whether it has bounced.
    #[inline]
    pub fn bounced(&self) -> bool {
        self.flight.bounced
    }

    /// Whether it can hit `side` now: it ignores its owner until it has bounced.
    #[inline]
    pub fn threatens(&self, side: Side) -> bool {
        self.owner != side || self.bounced()
    }

    /// The frames, the coming one included, until it hits `side`'s tank standing still at `tank`.
    /// Barriers, the other tank and other missiles are left out. This takes constant time.
    #[inline(always)]
    pub fn eta(&self, side: Side, tank: Vec2) -> Option<u32> {
        let direct = self.threatens(side).then(|| self.leg().first_hit(tank, 1)).flatten();
        direct.or_else(|| Some(self.clear + 1 + self.rebound?.first_hit(tank, 0)?))
    }

    /// Where it is in that many frames, or `None` once a block has ended it. This takes constant
    /// time.
    #[inline]
    pub fn position_after(&self, frames: u32) -> Option<Vec2> {
        self.leg().point(frames).or_else(|| self.rebound?.point(frames - self.clear - 1))
    }

    /// A missile that was once seen at `position`, with its path among today's blocks. `velocity`
    /// is the one that it had.
    pub fn resume(field: &Field, position: Vec2, velocity: Vec2, bounced: bool) -> Metered<Self> {
        let mut flight = Flight::new(field, position, velocity, bounced);
        flight.cell = flight.reached_cell();
        Self::new(0, Side::A, flight).plotted(field)
    }

    pub(crate) fn plotted(mut self, field: &Field) -> Metered<Self> {
        let cells = self.plot(field).cells;
        Metered { value: self, cells }
    }

    /// Works out the path ahead.
    pub(crate) fn plot(&mut self, field: &Field) -> Metered<End> {
        let (mut flight, mut cells) = (self.flight, 0);
        let mut contact;
        (self.clear, contact) = flight.fly_to_contact(field, &mut cells);
        self.rebound = (contact == Contact::Bounce).then(|| {
            let (from, velocity, clear);
            (from, velocity) = (flight.position, flight.velocity);
            (clear, contact) = flight.fly_to_contact(field, &mut cells);
            Leg { from, velocity, clear }
        });
        let frames = self.clear + 1 + self.rebound.map_or(0, |leg| leg.clear + 1);
        Metered { value: End { contact, position: flight.position, frames }, cells }
    }

    /// The frames until it bounces, and where, if it does.
    pub(crate) fn bounce(&self) -> Option<(u32, Vec2)> {
        self.rebound.map(|leg| (self.clear + 1, leg.from))
    }

    /// Flies for one frame. Only the step that ends a leg needs to look at the field.
    #[inline]
    pub(crate) fn fly(&mut self, field: &Field) -> Option<Contact> {
        self.from = self.flight.position;
        if self.clear > 0 {
            debug_assert_eq!({ self.flight }.step(field), None, "the plotted path is out of date");
            self.clear -= 1;
            self.flight.coast();
            return None;
        }
        self.clear = self.rebound.take().map_or(0, |leg| leg.clear);
        let contact = self.flight.step(field);
        debug_assert!(contact.is_some(), "the plotted path is out of date");
        contact
    }

    pub(crate) fn cell(&self) -> Cell {
        self.flight.cell
    }

    #[inline]
    pub(crate) fn hits(&self, side: Side, tank: Vec2) -> bool {
        touches(self.position(), tank) && self.threatens(side)
    }

    /// Whether the two overlapped at any moment of their last steps.
    #[inline]
    pub(crate) fn met(&self, other: &Self) -> bool {
        // Besides saving time, this keeps the squares of the exact test within 128 bits.
        (other.position() - self.position()).within_square((MISSILE_RADIUS + MISSILE_SPEED) * 2)
            && self.met_nearby(other)
    }

    #[inline(never)]
    fn met_nearby(&self, other: &Self) -> bool {
        let (reach, after) = (MISSILE_RADIUS * 2, other.position() - self.position());
        let before = other.from - self.from;
        let closing = after - before;
        let nearest_is_between = before.dot(closing) < 0 && after.dot(closing) > 0;
        if nearest_is_between {
            after.cross(closing).pow(2) < product(reach, reach) * closing.dot(closing)
        } else {
            before.shorter_than(reach) || after.shorter_than(reach)
        }
    }

    #[inline]
    fn leg(&self) -> Leg {
        Leg { from: self.position(), velocity: self.velocity(), clear: self.clear }
    }
}

#[inline]
fn touches(missile: Vec2, tank: Vec2) -> bool {
    (tank - missile).shorter_than(HIT_DISTANCE)
}

const SPEED: i128 = MISSILE_SPEED.to_bits() as i128;

/// Squared engine units, with so many low bits dropped that a field's products fit in 64.
const fn rough(squared: i128) -> i64 {
    (squared >> 16) as i64
}

impl Leg {
    #[inline]
    fn point(&self, steps: u32) -> Option<Vec2> {
        (steps <= self.clear).then(|| self.from + self.velocity.times(steps))
    }

    /// The first step, from `earliest` on, that ends in a tank at `tank`.
    ///
    /// Rough arithmetic only narrows the search to the steps around the nearest approach. The
    /// engine's own test decides among them.
    #[inline(always)]
    fn first_hit(&self, tank: Vec2, earliest: u32) -> Option<u32> {
        const WIDEST_MISS: i64 = rough(HIT_DISTANCE.to_bits() as i128 * SPEED * 101 / 100);
        let is_wide = rough((tank - self.from).cross(self.velocity)).abs() > WIDEST_MISS;
        if is_wide { None } else { self.first_hit_in_line(tank, earliest) }
    }

    fn first_hit_in_line(self, tank: Vec2, earliest: u32) -> Option<u32> {
        /// A hit is less than this many steps from the nearest approach.
        const SPREAD: i64 = HIT_DISTANCE.to_bits() / MISSILE_SPEED.to_bits() + 1;
        let gap = tank - self.from;
        let nearest = rough(gap.dot(self.velocity)).div_euclid(rough(SPEED * SPEED));
        let first = (nearest + 1 - SPREAD).max(earliest.into());
        let last = (nearest + SPREAD).min(self.clear.into());
        (first..last + 1)
            .map(|steps| steps as u32)
            .find(|&steps| touches(self.from + self.velocity.times(steps), tank))
    }
}
