//! Shortest routes over empty cells.

use std::hint::select_unpredictable;

use crate::{Cell, Field, Metered, Terrain, Vec2};

const UNREACHED: u16 = u16::MAX;
const BLOCKED: u16 = UNREACHED - 1;

impl Field {
    /// The cells of a shortest four-way route between the cells of two points, the start left out.
    /// Of equally short routes it takes one that closes the larger gap first.
    pub fn find_path(&self, from: Vec2, to: Vec2) -> Metered<Option<Vec<Cell>>> {
        self.route(self.route_ends(from, to))
    }

    /// The cells between which [`Self::find_path`] looks for a route.
    #[inline]
    pub fn route_ends(&self, from: Vec2, to: Vec2) -> [Cell; 2] {
        [from, to].map(|point| self.cell_of(point, to - from))
    }

    /// [`Self::find_path`] between two cells.
    pub fn route(&self, [start, goal]: [Cell; 2]) -> Metered<Option<Vec<Cell>>> {
        if self.stops_tanks(start) || self.stops_tanks(goal) {
            return Metered { value: None, cells: 0 };
        }
        let Metered { value: distances, cells } = self.flood(goal, Some(start));
        let distance = |cell| self.index(cell).map_or(UNREACHED, |index| distances[index]);
        // Ties go by the route's own direction, so that a half-turned question gets the
        // half-turned answer.
        let sign = if (goal.x, goal.y) > (start.x, start.y) { 1 } else { -1 };
        let next = |&cell: &Cell| {
            let closer = distance(cell).checked_sub(1)?;
            [(sign, 0), (0, sign), (-sign, 0), (0, -sign)]
                .into_iter()
                .map(|(x, y)| cell.offset(x, y))
                .filter(|&neighbour| distance(neighbour) == closer)
                .min_by_key(|next| (next.x - goal.x).pow(2) + (next.y - goal.y).pow(2))
        };
        let value = (distance(start) != UNREACHED).then(|| {
            let mut route = Vec::with_capacity(distance(start).into());
            route.extend(std::iter::successors(next(&start), next));
            route
        });
        Metered { value, cells }
    }

    /// Whether every empty cell can be reached from the empty cell `from`.
    pub(crate) fn is_connected(&self, from: Cell) -> bool {
        let empty = self.cells().iter().filter(|&&terrain| terrain == Terrain::Empty).count();
        self.flood(from, None).cells as usize == empty
    }

    /// The steps from the empty cell `source` to each cell, ring by ring until `until` is reached.
    fn flood(&self, source: Cell, until: Option<Cell>) -> Metered<Vec<u16>> {
        let (terrain, width) = (self.cells(), self.width() as usize);
        let until = until.and_then(|cell| self.index(cell));
        let unknown = |&terrain| if terrain == Terrain::Empty { UNREACHED } else { BLOCKED };
        let mut distances: Vec<u16> = terrain.iter().map(unknown).collect();
        let (mut queue, mut queued) = (vec![0; terrain.len()], 0);
        if let Some(source) = self.index(source) {
            (distances[source], queue[0], queued) = (0, source as u16, 1);
        }
        let (mut done, mut steps) = (0, 0);
        while done < queued && until.is_none_or(|index| distances[index] == UNREACHED) {
            let ring = done..queued;
            (done, steps) = (queued, steps + 1);
            for position in ring {
                // The steel ring keeps the neighbours of an empty cell on the field.
                let index = usize::from(queue[position]);
                for neighbour in [index - 1, index + 1, index - width, index + width] {
                    // Each is written down, and kept if it is new: a branch would often be wrong.
                    let is_new = distances[neighbour] == UNREACHED;
                    distances[neighbour] =
                        select_unpredictable(is_new, steps, distances[neighbour]);
                    queue[queued] = neighbour as u16;
                    queued += usize::from(is_new);
                }
            }
        }
        Metered { value: distances, cells: queued as u32 }
    }
}
