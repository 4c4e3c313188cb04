//! What the player's tank, which is always A, has done in one position.

use arena_bot::PlayedFrame;
use arena_engine::{Action, Drive, Event, Side, Tank, Vec2, World};

pub struct History {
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

impl Moment {
    pub fn drives(&self) -> bool {
        self.action.drive != Drive::Stop
    }
}

/// A missile that the player fired.
pub struct Shot {
    pub id: u32,
    pub frame: u32,
}

impl History {
    pub fn new(start: &World) -> Self {
        Self { start: start.clone(), moments: Vec::new(), events: Vec::new(), now: start.clone() }
    }

    pub fn add(&mut self, frame: &PlayedFrame) {
        let (action, world) = (frame.actions[Side::A], frame.after);
        self.events.extend(frame.events.iter().map(|&event| (frame.world.frame(), event)));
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

    /// The first moment at which the tanks were nearest, with its frame.
    pub fn nearest(&self) -> Option<(usize, &Moment)> {
        self.moments.iter().enumerate().min_by(|(_, a), (_, b)| a.gap.total_cmp(&b.gap))
    }

    /// The moments of the last half second.
    pub fn lately(&self) -> &[Moment] {
        &self.moments[self.moments.len().saturating_sub(30)..]
    }

    /// Whether it has lately tried to drive, and got nowhere.
    pub fn is_stuck(&self) -> bool {
        let (lately, now) = (self.lately(), self.me().position);
        lately.iter().all(|m| m.drives() && distance(m.me.position, now) < 0.1)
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
