//! The grid of cells.

use crate::constants::BRICK_DURABILITY;
use crate::geometry::{cell_after, cell_before, cell_toward};
use crate::{Fix, Vec2};

/// What a cell is made of. The numbers are the ones that bots see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Terrain {
    /// Lets everything pass.
    Empty = 0,
    /// Stops tanks and missiles, until it is shot down.
    Brick = 1,
    /// Stops tanks, and bounces missiles.
    Steel = 2,
    /// Stops tanks only.
    Water = 3,
}

impl Terrain {
    /// Every kind, in the order of their numbers.
    pub const ALL: [Self; 4] = [Self::Empty, Self::Brick, Self::Steel, Self::Water];

    /// The letter on a map.
    pub const fn letter(self) -> char {
        match self {
            Self::Empty => '.',
            Self::Brick => '+',
            Self::Steel => '#',
            Self::Water => '~',
        }
    }

    /// Whether this is brick or steel, which stop missiles and sight.
    #[inline]
    pub const fn is_block(self) -> bool {
        matches!(self, Self::Brick | Self::Steel)
    }
}

/// The coordinates of a cell, which may be off the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cell {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Cell {
    /// The cell in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    /// The middle of the cell.
    pub fn centre(self) -> Vec2 {
        let half = Fix::ONE / 2;
        Vec2::new(Fix::from_num(self.x) + half, Fix::from_num(self.y) + half)
    }

    pub(crate) const fn offset(self, x: i32, y: i32) -> Self {
        Self::new(self.x + x, self.y + y)
    }
}

/// The cells of a map as they are now. The outer ring is always steel.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    width: i32,
    height: i32,
    terrain: Vec<Terrain>,
    /// The hits that each brick has taken.
    damage: Vec<u8>,
}

impl Field {
    /// An empty field inside a ring of steel.
    pub(crate) fn walled(width: i32, height: i32) -> Self {
        let area = (width * height) as usize;
        let mut terrain = vec![Terrain::Steel; area];
        for row in terrain.chunks_mut(width as usize).take(height as usize - 1).skip(1) {
            row[1..width as usize - 1].fill(Terrain::Empty);
        }
        Self { width, height, terrain, damage: vec![0; area] }
    }

    /// The number of columns.
    pub fn width(&self) -> i32 {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> i32 {
        self.height
    }

    /// The middle of the field.
    pub fn centre(&self) -> Vec2 {
        Vec2::new(Fix::from_num(self.width) / 2, Fix::from_num(self.height) / 2)
    }

    /// Whether `point` is on the field or its edge.
    #[inline]
    pub fn contains(&self, point: Vec2) -> bool {
        let is_within = |at: Fix, cells| at.to_bits() as u64 <= (cells as u64) << Fix::FRAC_NBITS;
        is_within(point.x, self.width) && is_within(point.y, self.height)
    }

    /// The cells row by row.
    pub fn rows(&self) -> impl Iterator<Item = impl Iterator<Item = Cell> + use<>> + use<> {
        let width = self.width;
        (0..self.height).map(move |y| (0..width).map(move |x| Cell::new(x, y)))
    }

    /// What `cell` is made of. All that is off the field counts as steel.
    #[inline]
    pub fn terrain(&self, cell: Cell) -> Terrain {
        self.index(cell).map_or(Terrain::Steel, |index| self.terrain[index])
    }

    /// The hits that the brick in `cell` can still take; 0 for any other cell.
    pub fn durability(&self, cell: Cell) -> u8 {
        match self.index(cell) {
            Some(i) if self.terrain[i] == Terrain::Brick => BRICK_DURABILITY - self.damage[i],
            _ => 0,
        }
    }

    /// All cells, row after row.
    pub(crate) fn cells(&self) -> &[Terrain] {
        &self.terrain
    }

    /// Where `cell` is in [`Self::cells`].
    #[inline]
    pub(crate) fn index(&self, cell: Cell) -> Option<usize> {
        let inside = (cell.x as u32) < self.width as u32 && (cell.y as u32) < self.height as u32;
        inside.then(|| (cell.y * self.width + cell.x) as usize)
    }

    #[inline]
    pub(crate) fn is_block(&self, cell: Cell) -> bool {
        self.terrain(cell).is_block()
    }

    #[inline]
    pub(crate) fn stops_tanks(&self, cell: Cell) -> bool {
        self.terrain(cell) != Terrain::Empty
    }

    /// Whether every cell that `point` touches is brick or steel.
    pub(crate) fn buries(&self, point: Vec2) -> bool {
        let touched = |at| [cell_before(at), cell_after(at)].into_iter();
        touched(point.x).all(|x| touched(point.y).all(|y| self.is_block(Cell::new(x, y))))
    }

    pub(crate) fn is_on_ring(&self, cell: Cell) -> bool {
        cell.x <= 0 || cell.y <= 0 || cell.x >= self.width - 1 || cell.y >= self.height - 1
    }

    /// The cell that a half turn of the field takes `cell` to.
    pub(crate) fn opposite(&self, cell: Cell) -> Cell {
        Cell::new(self.width - 1 - cell.x, self.height - 1 - cell.y)
    }

    /// The cell of a point that came from nowhere. On a grid line it is the one nearer the field's
    /// centre; on a line through the centre, the one ahead along `heading`, or else to its left.
    pub(crate) fn cell_of(&self, point: Vec2, heading: Vec2) -> Cell {
        let inward = self.centre() - point;
        let along = |at, preferences: [Fix; 3]| {
            let toward = preferences.into_iter().find(|toward| !toward.is_zero());
            cell_toward(at, toward.unwrap_or_default())
        };
        Cell::new(
            along(point.x, [inward.x, heading.x, heading.y]),
            along(point.y, [inward.y, heading.y, -heading.x]),
        )
    }

    pub(crate) fn set(&mut self, cell: Cell, terrain: Terrain) {
        if let Some(index) = self.index(cell) {
            self.terrain[index] = terrain;
        }
    }

    /// Takes one durability from the brick in `cell`, if it still stands, and says what is left.
    pub(crate) fn hit_brick(&mut self, cell: Cell) -> u8 {
        let left = self.durability(cell).saturating_sub(1);
        if let Some(index) = self.index(cell) {
            self.damage[index] = BRICK_DURABILITY - left;
        }
        if left == 0 {
            self.set(cell, Terrain::Empty);
        }
        left
    }
}
