//! The position that a match starts from.

mod read;
mod table;

use std::fmt;

use crate::constants::{MATCH_FRAMES, MAX_FRAMES, MAX_HP};
use crate::flight::Flight;
use crate::generate::start_angle;
use crate::{Angle, Map, ReadError, Side, Tank, Vec2, World};

/// All that is settled before a match but for its seed. The default is an ordinary match on the
/// seed's own map. A scenario is valid once it exists, and `Display` writes it as a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    /// `None` leaves the map to the seed; then nothing has a position of its own.
    map: Option<Map>,
    frames: u32,
    tanks: [TankStart; 2],
    missiles: Vec<MissileStart>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct TankStart {
    position: Option<Vec2>,
    angle: Option<Angle>,
    hp: u8,
    reload: u32,
    barrier_cooldown: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct MissileStart {
    owner: Side,
    position: Vec2,
    angle: Angle,
    bounced: bool,
}

impl TankStart {
    const USUAL: Self =
        Self { position: None, angle: None, hp: MAX_HP, reload: 0, barrier_cooldown: 0 };
}

impl Default for Scenario {
    fn default() -> Self {
        Self { map: None, frames: MATCH_FRAMES, tanks: [TankStart::USUAL; 2], missiles: Vec::new() }
    }
}

impl From<Map> for Scenario {
    fn from(map: Map) -> Self {
        Self { map: Some(map), ..Self::default() }
    }
}

impl Scenario {
    /// Reads a scenario file.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        read::scenario(text, None)
    }

    /// Reads a scenario file, and sets it on `map` instead of its own.
    pub fn parse_on(text: &str, map: Map) -> Result<Self, ReadError> {
        read::scenario(text, Some(map))
    }

    /// This scenario with another length, kept within 1 and [`MAX_FRAMES`].
    pub fn with_frames(self, frames: u32) -> Self {
        Self { frames: frames.clamp(1, MAX_FRAMES), ..self }
    }

    /// The most frames that a match lasts.
    pub fn frames(&self) -> u32 {
        self.frames
    }

    /// The world before the first frame.
    pub fn world(&self, seed: u64) -> World {
        let Map { field, starts } = self.map(seed);
        let tanks = Side::BOTH.map(|side| {
            let TankStart { position, hp, reload, barrier_cooldown, .. } = self.tanks[side];
            let tank = Tank::new(position.unwrap_or(starts[side].centre()), self.angle(side, seed));
            Tank { hp, reload, barrier_cooldown, ..tank }
        });
        let launch =
            |m: &MissileStart| (m.owner, Flight::launch(&field, m.position, m.angle, m.bounced));
        let missiles: Vec<_> = self.missiles.iter().map(launch).collect();
        World::new(field, tanks, &missiles, self.frames)
    }

    /// This scenario with all that `seed` decides written in, so that no seed matters to it.
    pub fn pinned(&self, seed: u64) -> Self {
        let tanks = Side::BOTH
            .map(|side| TankStart { angle: Some(self.angle(side, seed)), ..self.tanks[side] });
        Self { map: Some(self.map(seed)), tanks, ..self.clone() }
    }

    fn map(&self, seed: u64) -> Map {
        self.map.clone().unwrap_or_else(|| Map::generate(seed))
    }

    fn angle(&self, side: Side, seed: u64) -> Angle {
        self.tanks[side].angle.unwrap_or_else(|| match side {
            Side::A => start_angle(seed),
            Side::B => start_angle(seed).opposite(),
        })
    }
}

impl fmt::Display for Scenario {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let place = |f: &mut fmt::Formatter<'_>, position: Option<Vec2>, angle: Option<Angle>| {
            if let Some((x, y)) = position.map(Vec2::to_f64) {
                writeln!(f, "x = {x}\ny = {y}")?;
            }
            angle.map_or(Ok(()), |angle| writeln!(f, "angle = {}", angle.degrees()))
        };
        writeln!(f, "frames = {}", self.frames)?;
        if let Some(map) = &self.map {
            writeln!(f, "map = \"\"\"\n{map}\"\"\"")?;
        }
        for side in Side::BOTH {
            let (tank, usual) = (self.tanks[side], TankStart::USUAL);
            writeln!(f, "[{}]", side.key())?;
            place(f, tank.position, tank.angle)?;
            for (key, value, usual) in [
                ("hp", tank.hp.into(), usual.hp.into()),
                ("reload", tank.reload, usual.reload),
                ("barrier_cooldown", tank.barrier_cooldown, usual.barrier_cooldown),
            ] {
                if value != usual {
                    writeln!(f, "{key} = {value}")?;
                }
            }
        }
        for missile in &self.missiles {
            writeln!(f, "[[missiles]]\nowner = \"{}\"", missile.owner.key())?;
            place(f, Some(missile.position), Some(missile.angle))?;
            writeln!(f, "bounced = {}", missile.bounced)?;
        }
        Ok(())
    }
}
