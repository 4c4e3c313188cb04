//! Whether a straight line is clear, for sight and for a whole tank.

use std::hint::select_unpredictable;

use crate::constants::TANK_RADIUS;
use crate::geometry::{cell_after, cell_before, cell_toward, exit_line, product};
use crate::tank::covered;
use crate::{Cell, Field, Fix, Metered, Terrain, Vec2};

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
        let first = Cell::new(cell_toward(from.x, step.x), cell_toward(from.y, step.y));
        let last = Cell::new(cell_toward(to.x, -step.x), cell_toward(to.y, -step.y));
        // The time to the next column line less that to the next row line, times `|dx * dy|`.
        let lead = product(exit_line(first.x, step.x).dist(from.x), step.y.abs())
            - product(exit_line(first.y, step.y).dist(from.y), step.x.abs());
        // A step changes none of its low bits, so one bit stands for them all.
        let mut lead = ((lead >> Fix::FRAC_NBITS) as i64) << 1 | i64::from(lead as u32 != 0);
        let (column, row) = (step.y.abs().to_bits() << 1, step.x.abs().to_bits() << 1);
        let right = step.x.to_bits().signum() as i32;
        let down = step.y.to_bits().signum() as i32 * self.width();
        let [mut at, last] = [first, last].map(|cell| cell.y * self.width() + cell.x);
        let is_block = |at: i32| self.cells()[at as usize].is_block();
        while !is_block(at) {
            if at == last {
                return true;
            }
            (at, lead) = match lead {
                0 if is_block(at + right) && is_block(at + down) => return false,
                0 => (at + right + down, column - row),
                _ => select_unpredictable(
                    lead < 0,
                    (at + right, lead + column),
                    (at + down, lead - row),
                ),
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
        let value = if self.is_in_the_open(from, to) {
            true
        } else if width >= height {
            sweep(from, to, |x, y| self.stops_tanks(Cell::new(x, y)))
        } else {
            sweep(from.transposed(), to.transposed(), |y, x| self.stops_tanks(Cell::new(x, y)))
        };
        Metered { value, cells: (width.max(height).to_num::<u32>() + 2) * SWEEP_ROWS as u32 }
    }

    /// Whether a tank on this way stays within 3 by 3 cells that are all empty, as on most short ones.
    #[inline]
    fn is_in_the_open(&self, from: Vec2, to: Vec2) -> bool {
        let span = |a: Fix, b: Fix| covered(a.min(b), a.max(b)).into_inner();
        let ((left, right), (top, bottom)) = (span(from.x, to.x), span(from.y, to.y));
        let corners = self.index(Cell::new(left, top)).zip(self.index(Cell::new(right, bottom)));
        let Some((first, _)) = corners.filter(|_| (right - left).max(bottom - top) < 3) else {
            return false;
        };
        let thirds =
            |extent: i32, stride: i32| [0, extent / 2, extent].map(|n| (n * stride) as usize);
        let mut terrains = 0;
        for row in thirds(bottom - top, self.width()) {
            for column in thirds(right - left, 1) {
                terrains |= self.cells()[first + row + column] as u8;
            }
        }
        terrains == Terrain::Empty as u8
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
    // It only picks the rows to test, so the bits that fit a 64-bit division are enough.
    let slope = (step.y.to_bits() << 24).checked_div(step.x.to_bits()).unwrap_or_default();
    let slope = Fix::from_bits(slope << (Fix::FRAC_NBITS - 24));
    let rows = covered(from.y.min(to.y), from.y.max(to.y));
    // A cell within the bounds of the sweep is missed only if the line passes wide of its centre.
    let clearance = product(TANK_RADIUS + Fix::ONE / 2, step.x.abs() + step.y.abs());
    let in_the_way =
        |cell: Cell| step == Vec2::ZERO || step.cross(cell.centre() - from).abs() < clearance;
    let (left, right) = covered(from.x.min(to.x), from.x.max(to.x)).into_inner();
    (left..right + 1).all(|x| {
        let middle = cell_after(from.y + slope * (Cell::new(x, 0).centre().x - from.x));
        let first = (middle - SWEEP_ROWS / 2).max(*rows.start());
        let last = (middle + SWEEP_ROWS / 2).min(*rows.end());
        !(first..last + 1).any(|y| stops(x, y) && in_the_way(Cell::new(x, y)))
    })
}
