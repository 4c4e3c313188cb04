//! Seeded random positions and play, made to land on grid lines, corners and walls often.

use std::fmt::Write;

use arena_engine::{Action, Angle, Drive, Field, Map, Scenario, Side, Vec2, World};
use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub struct Chance(Pcg32);

pub fn point(x: f64, y: f64) -> Vec2 {
    Vec2::from_f64(x, y).unwrap()
}

/// Where a half turn of `field` takes a point.
pub fn half_turned(field: &Field, point: Vec2) -> Vec2 {
    field.centre() + field.centre() - point
}

impl Chance {
    pub fn new(seed: u64) -> Self {
        Self(Pcg32::seed_from_u64(seed))
    }

    pub fn below(&mut self, limit: i32) -> i32 {
        (self.0.next_u32() % limit as u32) as i32
    }

    pub fn one_in(&mut self, times: i32) -> bool {
        self.below(times) == 0
    }

    pub fn angle(&mut self) -> Angle {
        Angle::from_tenths(if self.one_in(2) { 450 * self.below(8) } else { self.below(3600) })
    }

    pub fn point(&mut self, field: &Field) -> Vec2 {
        let parts = [1, 2, 4, 100, 100_000][self.below(5) as usize];
        let mut along = |cells: i32| f64::from(self.below(cells * parts + 1)) / f64::from(parts);
        point(along(field.width()), along(field.height()))
    }

    pub fn point_where(&mut self, field: &Field, wanted: impl Fn(Vec2) -> bool) -> Vec2 {
        std::iter::repeat_with(|| self.point(field)).find(|&point| wanted(point)).unwrap()
    }

    /// A small, crowded map of odd or even size.
    pub fn map(&mut self) -> Map {
        let (width, height) = (5 + self.below(8), 5 + self.below(6));
        let mut text = String::new();
        for y in 0..height {
            text.extend((0..width).map(|x| match (x, y) {
                _ if x == 0 || y == 0 || x == width - 1 || y == height - 1 => '#',
                (1, 1) => 'A',
                (3, 2) => 'B',
                _ => b"##++~............"[self.below(17) as usize] as char,
            }));
            text.push('\n');
        }
        Map::parse(&text).unwrap()
    }

    pub fn position(&mut self) -> Position {
        let map = self.map();
        let field = map.field();
        let tanks =
            [(); 2].map(|_| (self.point_where(field, |p| field.fits_tank(p)), self.angle()));
        let mut position = Position { map, tanks, missiles: Vec::new() };
        for _ in 0..self.below(5) {
            let owner = Side::BOTH[self.below(2) as usize];
            position.missiles.push((owner, self.point(position.map.field()), self.angle()));
            if Scenario::parse(&position.text()).is_err() {
                position.missiles.pop();
            }
        }
        position
    }

    /// Mostly keeps to `last`, so that tanks get as far as walls and each other.
    pub fn action(&mut self, last: Action) -> Action {
        let fresh = Action {
            drive: [Drive::Forward, Drive::ALL[self.below(3) as usize]][self.below(2) as usize],
            steer: (!self.one_in(5)).then(|| self.angle()),
            fire: !self.one_in(3),
            barrier: self.one_in(4),
        };
        if self.one_in(15) { fresh } else { last }
    }

    /// Plays to the end, and shows `check` each world with the actions that it is about to get.
    pub fn play(&mut self, mut world: World, mut check: impl FnMut(&World, [Action; 2])) -> World {
        let mut actions = [Action::IDLE; 2];
        while world.outcome().is_none() {
            actions = actions.map(|last| self.action(last));
            check(&world, actions);
            world.step(actions);
        }
        world
    }
}

#[derive(Clone)]
pub struct Position {
    pub map: Map,
    pub tanks: [(Vec2, Angle); 2],
    pub missiles: Vec<(Side, Vec2, Angle)>,
}

impl Position {
    pub fn text(&self) -> String {
        let place = |at: Vec2, angle: Angle| {
            let (x, y) = at.to_f64();
            format!("x = {x}\ny = {y}\nangle = {}", angle.degrees())
        };
        let mut text = format!("frames = 300\nmap = '''\n{}'''\n", self.map);
        for side in Side::BOTH {
            let (at, angle) = self.tanks[side];
            writeln!(text, "[{}]\n{}", side.key(), place(at, angle)).unwrap();
        }
        for &(owner, at, angle) in &self.missiles {
            writeln!(text, "[[missiles]]\nowner = '{}'\n{}", owner.key(), place(at, angle))
                .unwrap();
        }
        text
    }

    pub fn scenario(&self) -> Scenario {
        Scenario::parse(&self.text()).unwrap()
    }

    pub fn world(&self) -> World {
        self.scenario().world(0)
    }

    /// Turned half round, with the sides swapped.
    pub fn half_turned(&self) -> Self {
        let turn = |at| half_turned(self.map.field(), at);
        let [a, b] = self.tanks.map(|(at, angle)| (turn(at), angle.opposite()));
        let missiles =
            self.missiles.iter().map(|&(s, at, angle)| (s.other(), turn(at), angle.opposite()));
        Self { map: half_turned_map(&self.map), tanks: [b, a], missiles: missiles.collect() }
    }
}

pub fn half_turned_map(map: &Map) -> Map {
    let swap = |letter| match letter {
        'A' => 'B',
        'B' => 'A',
        other => other,
    };
    Map::parse(&map.to_string().chars().rev().map(swap).collect::<String>()).unwrap()
}
