//! What happens within a frame, for those who show a match.

use crate::{Cell, Side, Vec2};

/// Something that [`World::step_with`](crate::World::step_with) saw happen. Every missile ends with
/// `Spent`, `BrickHit`, `Cancelled` or a `TankHit` for each tank that it hit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each variant's sentence names its fields")]
pub enum Event {
    /// `side` raised its barrier.
    BarrierRaised { side: Side },
    /// `side` fired `missile` from the muzzle `at`.
    Fired { side: Side, missile: u32, at: Vec2 },
    /// `missile` bounced off steel, and is now `at`.
    Bounced { missile: u32, at: Vec2 },
    /// `missile` met steel for the second time, `at` a point just inside it.
    Spent { missile: u32, at: Vec2 },
    /// `missile` ended `at` the brick in `cell`, which has `durability` left and falls at 0.
    BrickHit { missile: u32, at: Vec2, cell: Cell, durability: u8 },
    /// Two `missiles`, which had got to `at`, cancelled each other.
    Cancelled { missiles: [u32; 2], at: [Vec2; 2] },
    /// `owner`'s `missile` hit `target` from `at`; its barrier may have `absorbed` it.
    TankHit { missile: u32, owner: Side, target: Side, at: Vec2, bounced: bool, absorbed: bool },
}
