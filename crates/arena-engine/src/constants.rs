//! The numbers of the game. Lengths are in cells and times in frames.

use crate::Fix;
use crate::geometry::ratio;

/// Changes whenever the same actions could give another match.
pub const RULES_VERSION: u8 = 1;

/// A missile's radius.
pub const MISSILE_RADIUS: Fix = ratio(8, 100);
/// How far a missile flies in a frame.
pub const MISSILE_SPEED: Fix = ratio(875, 6000);
/// How often a missile bounces off steel.
pub const MISSILE_MAX_BOUNCE: u8 = 1;
/// How many of a tank's own missiles can be in flight.
pub const MAX_MISSILES: usize = 3;
/// Frames from one shot to the next.
pub const RELOAD_FRAMES: u32 = 30;
/// How long the barrier stays up.
pub const BARRIER_FRAMES: u32 = 20;
/// Frames from one raising of the barrier to the next.
pub const BARRIER_RECHARGE: u32 = 240;
/// How far to the right of a tank's centre its missiles start.
pub const MUZZLE_OFFSET: Fix = ratio(12, 100);
/// A tank's radius, and half the side of the square that it is against cells.
pub const TANK_RADIUS: Fix = ratio(35, 100);
/// How far a tank drives forward in a frame.
pub const FORWARD_SPEED: Fix = ratio(5, 100);
/// How far a tank drives backward in a frame.
pub const BACKWARD_SPEED: Fix = ratio(35, 1000);
/// How far a tank turns in a frame, in tenths of a degree.
pub const TURN_RATE: i32 = 60;
/// The hit points that a tank starts with.
pub const MAX_HP: u8 = 5;
/// The hits that a whole brick takes.
pub const BRICK_DURABILITY: u8 = 2;

/// The length of a match unless a scenario says otherwise.
pub const MATCH_FRAMES: u32 = 3600;
/// The longest match.
pub const MAX_FRAMES: u32 = 1_000_000;
/// The fewest cells along a side of a map.
pub const MIN_SIDE: usize = 4;
/// The most cells along a side of a map.
pub const MAX_SIDE: usize = 64;
/// The most missiles that a scenario can start with.
pub const MAX_SCENARIO_MISSILES: usize = 64;
/// The size of the largest map or scenario file.
pub const MAX_TEXT_BYTES: usize = 1 << 20;
