//! One missile among the cells: the step that everything else about missiles is built on.

use crate::constants::{MISSILE_RADIUS, MISSILE_SPEED};
use crate::geometry::{cell_toward, exit_line};
use crate::{Angle, Cell, Field, Fix, Terrain, Vec2};

/// What a step ran into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Contact {
    /// Steel, for the first time. The flight goes on from the contact point.
    Bounce,
    /// Steel, for the second time.
    Steel,
    /// The brick in [`Flight::cell`].
    Brick,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Flight {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Kept beside the position, which does not settle it on a grid line.
    pub cell: Cell,
    pub bounced: bool,
}

impl Flight {
    pub(crate) fn launch(field: &Field, position: Vec2, angle: Angle, bounced: bool) -> Self {
        Self::new(field, position, angle.step(MISSILE_SPEED), bounced)
    }

    pub(crate) fn new(field: &Field, position: Vec2, velocity: Vec2, bounced: bool) -> Self {
        // One that runs along a grid line stays on the same side of it on its way back.
        let heading = if bounced { -velocity } else { velocity };
        Self { position, velocity, cell: field.cell_of(position, heading), bounced }
    }

    /// Flies for one frame.
    #[inline]
    pub(crate) fn step(&mut self, field: &Field) -> Option<Contact> {
        let (from, old) = (self.position, self.cell);
        self.coast();
        let new = self.cell;
        let (by_x, by_y) = (Cell::new(new.x, old.y), Cell::new(old.x, new.y));
        let diagonal = (new.x != old.x) & (new.y != old.y);
        let squeezed = diagonal && field.is_block(by_x) && field.is_block(by_y);
        self.cell = if squeezed { by_x } else { new };
        match field.terrain(self.cell) {
            Terrain::Empty | Terrain::Water => None,
            Terrain::Brick => Some(Contact::Brick),
            Terrain::Steel if self.bounced => Some(Contact::Steel),
            Terrain::Steel => {
                self.bounce(from, old);
                Some(Contact::Bounce)
            }
        }
    }

    /// Flies for one frame, through whatever is there.
    #[inline]
    pub(crate) fn coast(&mut self) {
        self.position += self.velocity;
        self.cell = self.reached_cell();
    }

    /// The cell of the position. On a grid line it is the one that the flight came from.
    #[inline]
    pub(crate) fn reached_cell(&self) -> Cell {
        let along =
            |at, speed: Fix, old| if speed.is_zero() { old } else { cell_toward(at, -speed) };
        Cell::new(
            along(self.position.x, self.velocity.x, self.cell.x),
            along(self.position.y, self.velocity.y, self.cell.y),
        )
    }

    /// Turns back from the steel that a step from `from`, in the cell `old`, has entered.
    fn bounce(&mut self, from: Vec2, old: Cell) {
        let reflect = |at: &mut Fix, speed: &mut Fix, cell| {
            *at = exit_line(cell, *speed) - MISSILE_RADIUS * speed.to_bits().signum();
            *speed = -*speed;
        };
        self.position = from;
        if self.cell.x != old.x {
            reflect(&mut self.position.x, &mut self.velocity.x, old.x);
        } else {
            reflect(&mut self.position.y, &mut self.velocity.y, old.y);
        }
        self.cell = old;
        self.bounced = true;
    }

    /// Flies until the next contact, taking only those steps that change cell, and adds their
    /// number to `cells`. Returns the frames that were clear before the one with the contact.
    pub(crate) fn fly_to_contact(&mut self, field: &Field, cells: &mut u32) -> (u32, Contact) {
        let Self { position: start, velocity, mut cell, .. } = *self;
        let mut columns = Crossings::new(start.x, velocity.x, cell.x);
        let mut rows = Crossings::new(start.y, velocity.y, cell.y);
        let [right, down] = [velocity.x, velocity.y].map(|speed| speed.to_bits().signum() as i32);
        loop {
            let clear = columns.clear.min(rows.clear);
            let (by_x, by_y) = (columns.pass(clear), rows.pass(clear));
            let next = cell.offset(right * i32::from(by_x), down * i32::from(by_y));
            *cells += 1;
            // Only a step into a block, or across a corner, can meet anything.
            if field.is_block(next) | (by_x & by_y) {
                (self.position, self.cell) = (start + velocity.times(clear as u32), cell);
                if let Some(contact) = self.step(field) {
                    return (clear as u32, contact);
                }
            }
            cell = next;
        }
    }
}

/// The frames in which a flight crosses the grid lines of one axis.
struct Crossings {
    /// The steps from the start that end at or before the next line.
    clear: u64,
    /// How far short of the line those steps end.
    short: u64,
    speed: u64,
    /// The whole steps in a cell's width, and what is left of it.
    per_cell: (u64, u64),
}

impl Crossings {
    fn new(at: Fix, speed: Fix, cell: i32) -> Self {
        let distance = exit_line(cell, speed).dist(at).to_bits() as u64;
        let speed = speed.to_bits().unsigned_abs();
        let divide = |length: u64| match length.checked_div(speed) {
            Some(steps) => (steps, length % speed),
            None => (u64::MAX, 0),
        };
        let (clear, short) = divide(distance);
        Self { clear, short, speed, per_cell: divide(Fix::ONE.to_bits() as u64) }
    }

    /// Goes on to the next line if this one is crossed right after `clear` steps, and tells whether
    /// it is.
    #[inline]
    fn pass(&mut self, clear: u64) -> bool {
        let is_crossed = self.clear == clear;
        if is_crossed {
            let short = self.short + self.per_cell.1;
            let carry = u64::from(short >= self.speed);
            self.clear += self.per_cell.0 + carry;
            self.short = short - carry * self.speed;
        }
        is_crossed
    }
}
