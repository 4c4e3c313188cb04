//! What the player's tank, which is always A, has done in one position.

use arena_engine::{Action, Drive, Event, Side, Tank, Vec2, World};

pub struct Story {
    pub start: World,
    /// One for each frame played.
    pub moments: Vec<Moment>,
    /// Each with its frame.
    pub events: Vec<(u32, Event)>,
    pub now: World,
}

/// What the bot asked for in a frame, and how that frame ended.
pub struct Moment {
    pub action: Action,
    pub me: Tank,
    /// The distance between the tanks.
    pub gap: f64,
    /// Whether no wall stands between them.
    pub in_sight: bool,
}

/// A missile that the player fired.
pub struct Shot {
    pub id: u32,
    pub frame: u32,
}

impl Story {
    pub fn new(start: &World) -> Self {
        Self { start: start.clone(), moments: Vec::new(), events: Vec::new(), now: start.clone() }
    }

    /// Adds a frame, which has led to `world`.
    pub fn add(&mut self, action: Action, events: Vec<Event>, world: &World) {
        self.events.extend(events.into_iter().map(|event| (self.now.frame(), event)));
        let [me, enemy] = *world.tanks();
        let in_sight = world.field().line_of_sight(me.position, enemy.position).value;
        self.moments.push(Moment { action, me, gap: gap(world), in_sight });
        self.now.clone_from(world);
    }

    pub fn me(&self) -> &Tank {
        &self.now.tanks()[Side::A]
    }

    pub fn enemy(&self) -> &Tank {
        &self.now.tanks()[Side::B]
    }

    pub fn shots(&self) -> impl Iterator<Item = Shot> {
        self.events.iter().filter_map(|&(frame, event)| match event {
            Event::Fired { side: Side::A, missile, .. } => Some(Shot { id: missile, frame }),
            _ => None,
        })
    }

    pub fn ever(&self, holds: impl Fn(&Moment) -> bool) -> bool {
        self.moments.iter().any(holds)
    }

    /// The moments of the last half second.
    pub fn lately(&self) -> &[Moment] {
        &self.moments[self.moments.len().saturating_sub(30)..]
    }

    /// Whether it has lately tried to drive, and got nowhere.
    pub fn is_stuck(&self) -> bool {
        let (lately, now) = (self.lately(), self.me().position);
        lately.iter().all(|m| m.action.drive != Drive::Stop && distance(m.me.position, now) < 0.1)
    }

    /// How far `tank` is from where the player began.
    pub fn way_home(&self, tank: &Tank) -> f64 {
        distance(tank.position, self.start.tanks()[Side::A].position)
    }
}

pub fn gap(world: &World) -> f64 {
    let [a, b] = world.tanks();
    distance(a.position, b.position)
}

/// As a bot's `distance` gives it, so that a goal's limits are those that the bot can test.
fn distance(a: Vec2, b: Vec2) -> f64 {
    let (x, y) = (a - b).to_f64();
    (x * x + y * y).sqrt()
}
