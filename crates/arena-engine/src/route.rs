//! Shortest routes over empty cells.

use crate::{Cell, Field, Metered, Terrain, Vec2};

const UNREACHED: u16 = u16::MAX;

impl Field {
    /// The cells of a shortest four-way route between the cells of two points, the start left out.
    /// Of equally short routes it takes one that closes the larger gap first.
    pub fn find_path(&self, from: Vec2, to: Vec2) -> Metered<Option<Vec<Cell>>> {
        let (start, goal) = (self.cell_of(from, to - from), self.cell_of(to, to - from));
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
        let mut distances = vec![UNREACHED; terrain.len()];
        let mut queue = Vec::with_capacity(terrain.len());
        if let Some(source) = self.index(source) {
            distances[source] = 0;
            queue.push(source);
        }
        let (mut done, mut steps) = (0, 0);
        while done < queue.len() && until.is_none_or(|index| distances[index] == UNREACHED) {
            let ring = done..queue.len();
            (done, steps) = (ring.end, steps + 1);
            for position in ring {
                // The steel ring keeps the neighbours of an empty cell on the field.
                let index = queue[position];
                for neighbour in [index - 1, index + 1, index - width, index + width] {
                    if distances[neighbour] == UNREACHED && terrain[neighbour] == Terrain::Empty {
                        distances[neighbour] = steps;
                        queue.push(neighbour);
                    }
                }
            }
        }
        Metered { value: distances, cells: queue.len() as u32 }
    }
}
