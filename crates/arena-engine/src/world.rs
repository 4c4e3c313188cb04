//! A match in progress, and the order of things within a frame.

use std::cmp::Ordering;

use serde::{Deserialize, Serialize};

use crate::constants::{BARRIER_FRAMES, BARRIER_RECHARGE, RELOAD_FRAMES};
use crate::digest::Digest;
use crate::flight::{Contact, Flight};
use crate::tank::muzzle;
use crate::{Action, Event, Field, Missile, Side, Tank, Vec2};

/// Why a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reason {
    /// A tank lost its last hit point.
    Destroyed,
    /// The frames ran out.
    Timeout,
}

/// How a match ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// `None` for a draw.
    pub winner: Option<Side>,
    /// Why it ended.
    pub reason: Reason,
}

/// What one tank's missiles have done.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Tally {
    /// Missiles fired.
    pub shots: u32,
    /// Hit points taken from the enemy.
    pub hits: u32,
    /// Those of `hits` that had bounced.
    pub bounce_hits: u32,
    /// Hit points taken from the tank itself.
    pub self_hits: u32,
}

/// Everything about a match between two frames.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct World {
    field: Field,
    field_revision: u32,
    tanks: [Tank; 2],
    tallies: [Tally; 2],
    /// By ascending id.
    missiles: Vec<Missile>,
    next_id: u32,
    frame: u32,
    frame_limit: u32,
    digest: Digest,
}

/// Positions in `World::missiles`. A scenario's missiles and both tanks' own always fit.
#[derive(Clone, Copy, Default)]
struct MissileSet(u128);

impl MissileSet {
    fn insert(&mut self, index: usize) {
        self.0 |= 1 << index;
    }

    fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 == 1
    }

    fn is_empty(self) -> bool {
        self.0 == 0
    }
}

impl World {
    pub(crate) fn new(
        field: Field,
        tanks: [Tank; 2],
        missiles: &[(Side, Flight)],
        frame_limit: u32,
    ) -> Self {
        let terrain: Vec<u8> = field.cells().iter().map(|&terrain| terrain as u8).collect();
        let mut digest = Digest::of_bytes(&terrain);
        digest.add(field.width() as u64);
        let mut world = Self {
            field,
            field_revision: 0,
            tanks,
            tallies: Default::default(),
            missiles: Vec::with_capacity(missiles.len() + 2 * crate::constants::MAX_MISSILES),
            next_id: 0,
            frame: 0,
            frame_limit,
            digest,
        };
        for &(owner, flight) in missiles {
            world.launch(owner, flight);
        }
        world.hash_frame();
        world
    }

    /// The cells.
    #[inline]
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// A number that grows whenever the field changes.
    #[inline]
    pub fn field_revision(&self) -> u32 {
        self.field_revision
    }

    /// Both tanks; index them by [`Side`].
    #[inline]
    pub fn tanks(&self) -> &[Tank; 2] {
        &self.tanks
    }

    /// What each tank's missiles have done.
    pub fn tallies(&self) -> &[Tally; 2] {
        &self.tallies
    }

    /// The missiles in flight, by ascending id.
    #[inline]
    pub fn missiles(&self) -> &[Missile] {
        &self.missiles
    }

    /// The frames played, which is also the number of the coming one.
    #[inline]
    pub fn frame(&self) -> u32 {
        self.frame
    }

    /// The frames still to play, the coming one included.
    #[inline]
    pub fn frames_left(&self) -> u32 {
        self.frame_limit.saturating_sub(self.frame)
    }

    /// A checksum of the start and of every frame since.
    pub fn hash(&self) -> u64 {
        self.digest.value()
    }

    /// How the match ended, if it has.
    #[inline]
    pub fn outcome(&self) -> Option<Outcome> {
        let [a, b] = &self.tanks;
        let off_centre = |tank: &Tank| {
            let gap = tank.position - self.field.centre();
            gap.dot(gap)
        };
        let (reason, lead) = if a.hp == 0 || b.hp == 0 {
            (Reason::Destroyed, a.hp.cmp(&b.hp))
        } else if self.frames_left() == 0 {
            (Reason::Timeout, a.hp.cmp(&b.hp).then(off_centre(b).cmp(&off_centre(a))))
        } else {
            return None;
        };
        let winner = match lead {
            Ordering::Greater => Some(Side::A),
            Ordering::Less => Some(Side::B),
            Ordering::Equal => None,
        };
        Some(Outcome { winner, reason })
    }

    /// Plays one frame.
    pub fn step(&mut self, actions: [Action; 2]) {
        self.step_with(actions, |_| {});
    }

    /// Plays one frame, and tells `observe` what happens in it.
    pub fn step_with(&mut self, actions: [Action; 2], mut observe: impl FnMut(Event)) {
        let starts = [self.tanks[0].position, self.tanks[1].position];
        for side in Side::BOTH {
            let (tank, action) = (&mut self.tanks[side], actions[side]);
            if action.barrier && tank.barrier_cooldown == 0 {
                (tank.barrier_frames, tank.barrier_cooldown) = (BARRIER_FRAMES, BARRIER_RECHARGE);
                observe(Event::BarrierRaised { side });
            }
            (tank.position, tank.angle) =
                self.field.predict_move(tank.position, tank.angle, action.drive, action.steer);
        }
        let [a, b] = &mut self.tanks;
        [a.position, b.position] = self.field.separate(a.position, b.position);

        let first = if self.frame.is_multiple_of(2) { Side::A } else { Side::B };
        for side in [first, first.other()] {
            if actions[side].fire && self.tanks[side].can_fire() {
                observe(self.fire(side));
            }
        }
        let mut gone = self.fly(&mut observe);
        if self.may_collide() {
            self.cancel(&mut gone, &mut observe);
            self.hit(&mut gone, &mut observe);
        }
        if !gone.is_empty() {
            self.remove(gone);
        }

        for side in Side::BOTH {
            self.tanks[side].end_frame(starts[side]);
        }
        self.frame += 1;
        self.hash_frame();
    }

    #[inline(never)]
    fn fire(&mut self, side: Side) -> Event {
        let tank = &mut self.tanks[side];
        tank.reload = RELOAD_FRAMES;
        self.tallies[side].shots += 1;
        let at = muzzle(tank.position, tank.angle);
        let flight = Flight::launch(&self.field, at, tank.angle, false);
        Event::Fired { side, missile: self.launch(side, flight), at }
    }

    fn launch(&mut self, owner: Side, flight: Flight) -> u32 {
        let id = self.next_id;
        self.next_id += 1;
        self.tanks[owner].missiles += 1;
        self.missiles.push(Missile::new(id, owner, flight).plotted(&self.field).value);
        id
    }

    /// Flies every missile, and returns those that a block has ended.
    fn fly(&mut self, observe: &mut impl FnMut(Event)) -> MissileSet {
        let (mut gone, mut in_bricks) = (MissileSet::default(), MissileSet::default());
        for (index, missile) in self.missiles.iter_mut().enumerate() {
            let Some(contact) = missile.fly(&self.field) else { continue };
            let (missile, at) = (missile.id, missile.position());
            match contact {
                Contact::Bounce => observe(Event::Bounced { missile, at }),
                Contact::Steel => observe(Event::Spent { missile, at }),
                Contact::Brick => in_bricks.insert(index),
            }
            if contact != Contact::Bounce {
                gone.insert(index);
            }
        }
        if !in_bricks.is_empty() {
            self.hit_bricks(in_bricks, gone, observe);
        }
        gone
    }

    #[cold]
    fn hit_bricks(&mut self, by: MissileSet, gone: MissileSet, observe: &mut impl FnMut(Event)) {
        self.field_revision += 1;
        let mut fell = false;
        for (_, missile) in self.missiles.iter().enumerate().filter(|&(i, _)| by.contains(i)) {
            let (at, cell) = (missile.position(), missile.cell());
            let durability = self.field.hit_brick(cell);
            fell |= durability == 0;
            self.digest.add((cell.x as u64) << 32 | cell.y as u64);
            observe(Event::BrickHit { missile: missile.id, at, cell, durability });
        }
        for (index, missile) in self.missiles.iter_mut().enumerate() {
            if fell && !gone.contains(index) {
                missile.plot(&self.field);
            }
        }
    }

    /// Whether a missile has met a tank or another missile, which in most frames none has.
    #[inline]
    fn may_collide(&self) -> bool {
        let mut rest = &self.missiles[..];
        while let Some(missile) = rest.split_off_first() {
            let hits = |side| missile.hits(side, self.tanks[side].position);
            if hits(Side::A) || hits(Side::B) || rest.iter().any(|other| missile.met(other)) {
                return true;
            }
        }
        false
    }

    #[cold]
    fn cancel(&self, gone: &mut MissileSet, observe: &mut impl FnMut(Event)) {
        for (i, first) in self.missiles.iter().enumerate() {
            for (j, second) in self.missiles.iter().enumerate().skip(i + 1) {
                if first.met(second) && !gone.contains(i) && !gone.contains(j) {
                    gone.insert(i);
                    gone.insert(j);
                    let at = [first.position(), second.position()];
                    observe(Event::Cancelled { missiles: [first.id, second.id], at });
                }
            }
        }
    }

    #[cold]
    fn hit(&mut self, gone: &mut MissileSet, observe: &mut impl FnMut(Event)) {
        let ended_earlier = *gone;
        for (index, missile) in self.missiles.iter().enumerate() {
            for target in Side::BOTH {
                let tank = &mut self.tanks[target];
                if !missile.hits(target, tank.position) || ended_earlier.contains(index) {
                    continue;
                }
                gone.insert(index);
                let (owner, bounced, absorbed) = (missile.owner, missile.bounced(), tank.barrier());
                if !absorbed && tank.hp > 0 {
                    tank.hp -= 1;
                    self.tallies[owner].count_hit(target == owner, bounced);
                }
                let (missile, at) = (missile.id, missile.position());
                observe(Event::TankHit { missile, owner, target, at, bounced, absorbed });
            }
        }
    }

    #[cold]
    fn remove(&mut self, gone: MissileSet) {
        for index in (0..self.missiles.len()).rev().filter(|&index| gone.contains(index)) {
            self.tanks[self.missiles.remove(index).owner].missiles -= 1;
        }
    }

    /// Velocities are left out, as they show in the positions of the frames around.
    #[inline]
    fn hash_frame(&mut self) {
        // A coordinate takes 39 bits, which leaves room above it for a small number.
        let mut add = |at: Vec2, above_x: u32, above_y: u32| {
            self.digest.add(at.x.to_bits() as u64 ^ u64::from(above_x) << 39);
            self.digest.add(at.y.to_bits() as u64 ^ u64::from(above_y) << 39);
        };
        for tank in &self.tanks {
            let gun = tank.reload << 3 | u32::from(tank.hp);
            let barrier = tank.barrier_cooldown << 5 | tank.barrier_frames;
            add(tank.position, gun, barrier);
        }
        for missile in &self.missiles {
            add(
                missile.position(),
                missile.id,
                (missile.owner as u32) << 1 | missile.bounced() as u32,
            );
        }
        let [a, b] = &self.tanks;
        self.digest.add((a.angle.tenths() << 12 | b.angle.tenths()) as u64);
    }
}

impl Tally {
    fn count_hit(&mut self, on_self: bool, bounced: bool) {
        if on_self {
            self.self_hits += 1;
        } else {
            self.hits += 1;
            self.bounce_hits += u32::from(bounced);
        }
    }
}
