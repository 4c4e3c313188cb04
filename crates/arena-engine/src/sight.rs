//! Whether a straight line is clear, for sight and for a whole tank.

use std::cmp::Ordering;

use crate::constants::TANK_RADIUS;
use crate::geometry::{cell_after, cell_before, cell_toward, exit_line, product};
use crate::tank::covered;
use crate::{Cell, Field, Fix, Metered, Vec2};

impl Field {
    /// Whether the segment stays on the field, enters no brick or steel, and squeezes between no
    /// two such cells that touch. It may start or end on a block, and run along an exposed face.
    pub fn line_of_sight(&self, from: Vec2, to: Vec2) -> Metered<bool> {
        if !self.contains(from) || !self.contains(to) {
            return Metered { value: false, cells: 0 };
        }
        let step = to - from;
        let value = if step == Vec2::ZERO {
            !self.buries(from)
        } else if step.y.is_zero() {
            clear_along(from.x, to.x, from.y, |x, y| self.is_block(Cell::new(x, y)))
        } else if step.x.is_zero() {
            clear_along(from.y, to.y, from.x, |y, x| self.is_block(Cell::new(x, y)))
        } else {
            self.clear_across(from, to)
        };
        Metered { value, cells: (step.x.abs() + step.y.abs()).to_num::<u32>() + 1 }
    }

    /// Walks the cells of a segment that is parallel to neither axis.
    fn clear_across(&self, from: Vec2, to: Vec2) -> bool {
        let step = to - from;
        let mut cell = Cell::new(cell_toward(from.x, step.x), cell_toward(from.y, step.y));
        let last = Cell::new(cell_toward(to.x, -step.x), cell_toward(to.y, -step.y));
        let (right, down) = (step.x.signum().to_num(), step.y.signum().to_num());
        // The time to the next column line less that to the next row line, times `|dx * dy|`.
        let mut lead = product(exit_line(cell.x, step.x).dist(from.x), step.y.abs())
            - product(exit_line(cell.y, step.y).dist(from.y), step.x.abs());
        let (column, row) = (product(Fix::ONE, step.y.abs()), product(Fix::ONE, step.x.abs()));
        while !self.is_block(cell) {
            if cell == last {
                return true;
            }
            let (by_x, by_y) = (cell.offset(right, 0), cell.offset(0, down));
            (cell, lead) = match lead.cmp(&0) {
                Ordering::Less => (by_x, lead + column),
                Ordering::Greater => (by_y, lead - row),
                Ordering::Equal if self.is_block(by_x) && self.is_block(by_y) => return false,
                Ordering::Equal => (cell.offset(right, down), column - row),
            };
        }
        false
    }

    /// Whether a whole tank fits at every point of the segment. It may touch walls.
    pub fn can_drive(&self, from: Vec2, to: Vec2) -> Metered<bool> {
        if !self.contains(from) || !self.contains(to) {
            return Metered { value: false, cells: 0 };
        }
        let (width, height) = (from.x.dist(to.x), from.y.dist(to.y));
        let value = if width >= height {
            sweep(from, to, |x, y| self.stops_tanks(Cell::new(x, y)))
        } else {
            sweep(from.transposed(), to.transposed(), |y, x| self.stops_tanks(Cell::new(x, y)))
        };
        Metered { value, cells: (width.max(height).to_num::<u32>() + 2) * SWEEP_ROWS as u32 }
    }

    /// Whether a whole tank fits at `position`.
    pub fn fits_tank(&self, position: Vec2) -> bool {
        self.can_drive(position, position).value
    }
}

/// Sight along one axis. `is_block` takes a cell's coordinate on that axis, then on the other.
fn clear_along(from: Fix, to: Fix, across: Fix, is_block: impl Fn(i32, i32) -> bool) -> bool {
    // These differ only for a segment on a grid line, which has cells on either hand.
    let (left, right) = (cell_before(across), cell_after(across));
    let mut behind = (false, false);
    (cell_after(from.min(to))..=cell_before(from.max(to))).all(|along| {
        let here = (is_block(along, left), is_block(along, right));
        let pinched = (here.0 || behind.0) && (here.1 || behind.1);
        behind = here;
        !pinched
    })
}

/// In each column, a tank on a slope of at most 1 can touch only these rows around its line.
const SWEEP_ROWS: i32 = 5;

/// Whether a tank clears every cell that `stops` it, on a segment at least as wide as it is high.
fn sweep(from: Vec2, to: Vec2, stops: impl Fn(i32, i32) -> bool) -> bool {
    let step = to - from;
    let slope = step.y.checked_div(step.x).unwrap_or_default();
    let rows = covered(from.y.min(to.y), from.y.max(to.y));
    // A cell within the bounds of the sweep is missed only if the line passes wide of its centre.
    let clearance = product(TANK_RADIUS + Fix::ONE / 2, step.x.abs() + step.y.abs());
    let in_the_way =
        |cell: Cell| step == Vec2::ZERO || step.cross(cell.centre() - from).abs() < clearance;
    covered(from.x.min(to.x), from.x.max(to.x)).all(|x| {
        let middle = cell_after(from.y + slope * (Cell::new(x, 0).centre().x - from.x));
        let first = (middle - SWEEP_ROWS / 2).max(*rows.start());
        let last = (middle + SWEEP_ROWS / 2).min(*rows.end());
        !(first..last + 1).any(|y| stops(x, y) && in_the_way(Cell::new(x, y)))
    })
}
