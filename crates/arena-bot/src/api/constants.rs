//! The game's numbers.

use arena_engine::constants::*;
use arena_engine::{Fix, Terrain};
use subpy::{Constant, Value};

/// A length as the rules state it, without the engine's rounding: 0.35, not 0.3500000000931.
/// Every one of them is a whole number of 6000ths of a cell.
const fn length(cells: Fix) -> Value {
    let one = Fix::ONE.to_bits();
    Value::float(((cells.to_bits() * 6000 + one / 2) / one) as f64 / 6000.0)
}

macro_rules! constants {
    ($($name:ident = $value:expr, $doc:literal;)*) => {
        pub const CONSTANTS: &[Constant] =
            &[$(Constant { name: stringify!($name), value: $value, doc: $doc },)*];
    };
}

constants! {
    EMPTY = Value::int(Terrain::Empty as i64), "A cell that tanks and missiles pass.";
    BRICK = Value::int(Terrain::Brick as i64),
        "A cell that stops tanks and missiles, and falls after two hits.";
    STEEL = Value::int(Terrain::Steel as i64),
        "A cell that stops tanks, and bounces a missile once.";
    WATER = Value::int(Terrain::Water as i64), "A cell that stops tanks, but not missiles.";
    TANK_RADIUS = length(TANK_RADIUS), "How far a tank reaches from its centre, in cells.";
    FORWARD_SPEED = length(FORWARD_SPEED), "How far a tank drives forward in a frame.";
    BACKWARD_SPEED = length(BACKWARD_SPEED), "How far a tank drives backward in a frame.";
    TURN_RATE = Value::int(TURN_RATE as i64 / 10), "The most degrees that a tank turns in a frame.";
    MAX_HP = Value::int(MAX_HP as i64), "The hit points that a tank starts with.";
    MISSILE_RADIUS = length(MISSILE_RADIUS), "How far a missile reaches from its centre.";
    MISSILE_SPEED = length(MISSILE_SPEED), "How far a missile flies in a frame.";
    MISSILE_MAX_BOUNCE = Value::int(MISSILE_MAX_BOUNCE as i64),
        "How often a missile bounces off steel.";
    MAX_MISSILES = Value::int(MAX_MISSILES as i64),
        "How many of a tank's own missiles can be in flight.";
    MUZZLE_OFFSET = length(MUZZLE_OFFSET),
        "How far to the right of a tank's centre its missiles start.";
    RELOAD_FRAMES = Value::int(RELOAD_FRAMES as i64), "The frames from one shot to the next.";
    BARRIER_FRAMES = Value::int(BARRIER_FRAMES as i64),
        "The frames for which the barrier stays up.";
    BARRIER_RECHARGE = Value::int(BARRIER_RECHARGE as i64),
        "The frames from one raising of the barrier to the next.";
}
