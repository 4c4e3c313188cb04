//! What a match seed decides: the default map and the starting angle.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::{Angle, Cell, Field, Map, Terrain};

const WIDTH: i32 = 21;
const HEIGHT: i32 = 15;
/// Bars are added until about a sixth of the inside is covered; the last one overshoots.
const COVERED_CELLS: i32 = (WIDTH - 2) * (HEIGHT - 2) / 6 - 2;
/// The bars take these kinds in turn, so every map has them all.
const KINDS: [Terrain; 5] =
    [Terrain::Steel, Terrain::Brick, Terrain::Water, Terrain::Steel, Terrain::Brick];

struct Dice(Pcg32);

impl Dice {
    /// A number from `low` to `high`, both included.
    fn roll(&mut self, low: i32, high: i32) -> i32 {
        low + ((u64::from(self.0.next_u32()) * (high - low + 1) as u64) >> 32) as i32
    }
}

/// A's starting angle. It does not depend on the map.
pub(crate) fn start_angle(seed: u64) -> Angle {
    Angle::from_tenths(Dice(Pcg32::seed_from_u64(!seed)).roll(0, 3599))
}

impl Map {
    /// The default map of a seed: the same after a half turn, with all its empty cells connected
    /// and no line of sight between the starts.
    pub fn generate(seed: u64) -> Self {
        let mut dice = Dice(Pcg32::seed_from_u64(seed));
        loop {
            let map = scatter(&mut dice);
            let [a, b] = map.starts;
            if !map.field.line_of_sight(a.centre(), b.centre()).value && map.field.is_connected(a) {
                return map;
            }
        }
    }
}

/// Picks the starts and lays pairs of short bars, clear of the starts and of each other.
fn scatter(dice: &mut Dice) -> Map {
    let mut field = Field::walled(WIDTH, HEIGHT);
    let a = Cell::new(dice.roll(2, 3), dice.roll(2, HEIGHT - 3));
    let starts = [a, field.opposite(a)];
    let (mut covered, mut bars) = (0, 0);
    while covered < COVERED_CELLS {
        let (length, across) = (dice.roll(2, 4), dice.roll(0, 1));
        let first = Cell::new(dice.roll(1, WIDTH - 2), dice.roll(1, HEIGHT - 2));
        let bar = (0..length).map(|i| first.offset(i * across, i * (1 - across)));
        let by_start = |cell: Cell| {
            starts
                .iter()
                .any(|start| (cell.x - start.x).abs() <= 1 && (cell.y - start.y).abs() <= 1)
        };
        if bar.clone().any(|cell| field.stops_tanks(cell) || by_start(cell)) {
            continue;
        }
        for cell in bar {
            for cell in [cell, field.opposite(cell)] {
                covered += i32::from(!field.stops_tanks(cell));
                field.set(cell, KINDS[bars % KINDS.len()]);
            }
        }
        bars += 1;
    }
    Map { field, starts }
}
