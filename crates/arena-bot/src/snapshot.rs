//! Moments of the world, which outlast their frame if a bot keeps its `state`.

use std::collections::VecDeque;
use std::rc::Rc;

use arena_engine::{Field, Missile, Vec2, World};

/// About the frames between two runs of the collector of a bot that holds much data.
const MOST_SPARES: usize = 4096;

/// What the helpers and the lazy parts of `state` need of one frame. Both bots share it.
#[derive(Clone)]
pub(crate) struct Snapshot {
    pub frame: u32,
    pub frames_left: u32,
    /// The centres of the tanks.
    pub tanks: [Vec2; 2],
    pub missiles: Vec<Missile>,
    /// Shared with earlier snapshots until a brick is hit.
    pub field: Rc<Field>,
    pub field_revision: u32,
}

impl Snapshot {
    /// The bytes that it counts for in a bot's memory.
    pub fn size(&self) -> u64 {
        96 + 112 * self.missiles.len() as u64
    }

    #[inline]
    fn fill(&mut self, world: &World) {
        let [a, b] = world.tanks();
        (self.frame, self.frames_left) = (world.frame(), world.frames_left());
        self.tanks = [a.position, b.position];
        self.missiles.clear();
        self.missiles.extend_from_slice(world.missiles());
    }
}

/// Takes snapshots, in the memory of old ones that no bot holds any more.
pub(crate) struct Camera {
    /// Oldest first.
    taken: VecDeque<Rc<Snapshot>>,
    /// Has the latest field, and nothing else.
    blank: Snapshot,
}

impl Camera {
    pub fn new(world: &World) -> Self {
        let blank = Snapshot {
            frame: 0,
            frames_left: 0,
            tanks: Default::default(),
            missiles: Vec::new(),
            field: Rc::new(world.field().clone()),
            field_revision: world.field_revision(),
        };
        Self { taken: VecDeque::new(), blank }
    }

    #[inline]
    pub fn take(&mut self, world: &World) -> &Rc<Snapshot> {
        let Self { taken, blank } = self;
        if blank.field_revision != world.field_revision() {
            *blank = Self::new(world).blank;
        }
        let is_full = taken.len() == MOST_SPARES;
        let spare = taken.pop_front_if(|oldest| is_full || Rc::strong_count(oldest) == 1);
        let mut shot = spare.unwrap_or_else(|| Rc::new(blank.clone()));
        // This copies it if a bot does still hold it.
        let snapshot = Rc::make_mut(&mut shot);
        snapshot.fill(world);
        if snapshot.field_revision != blank.field_revision {
            (snapshot.field, snapshot.field_revision) = (blank.field.clone(), blank.field_revision);
        }
        taken.push_back(shot);
        &taken[taken.len() - 1]
    }
}
