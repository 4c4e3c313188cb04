//! Each way of falling short of a goal, with its figures. `wording.rs` has the words.

use arena_engine::Cell;

/// `x` and `y`, in cells.
pub type Point = (f64, f64);

/// Why the player's tank did not meet a goal. Distances are in cells, and angles in degrees.
#[derive(Clone, Copy, Debug, PartialEq)]
#[allow(missing_docs, reason = "each variant tells what its fields are")]
pub enum Shortfall {
    /// It had somewhere to go, and never drove.
    NeverDrove,
    /// It only reversed, away from the enemy.
    DroveAway,
    /// It came no nearer to the enemy than `nearest`.
    NotReached { hindrance: Hindrance, nearest: f64 },
    /// It destroyed the enemy that it was to park by.
    DestroyedWhileParking,
    /// It ended `gap` from the enemy.
    NotParked { motion: Motion, gap: f64, parking: Parking },
    /// It got to the enemy, and stayed there.
    StayedAway { home: Point },
    /// It left the enemy again, but for somewhere else than its start.
    MissedHome { end: Point, home: Point },
    /// It had something to shoot, and never asked to fire.
    NeverFired,
    /// Its own missiles destroyed it.
    DestroyedItself,
    /// None of its `shots` hit, and it ended facing `angle`.
    NeverHit { shots: u32, angle: f64 },
    /// The enemy had `hp` left at the end.
    EnemySurvived { hp: u8, shots: u32, hits: u32 },
    /// This is the first brick that is left.
    BrickStands { cell: Cell, never_fired: bool },
    /// The missile that it fired in `frame`, facing `angle`, did not hit the enemy.
    WastedShot { frame: u32, fate: Fate, angle: f64, aim: Aim },
    /// It fired more than it took to destroy the enemy.
    SpareShots { shots: u32, hits: u32 },
    /// It lost a hit point in `frame`.
    Wounded { frame: u32, exposure: Exposure },
}

/// What kept a tank that drove from reaching the enemy.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hindrance {
    /// It destroyed the enemy first.
    EnemyDestroyed,
    /// It drove straight into a wall.
    NeverSteered,
    /// Something was in its way here.
    Stuck(Point),
    /// It chose to stop here.
    Stopped(Point),
    /// It was still on its way.
    OutOfTime,
}

/// What a tank was doing at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Motion {
    /// It was still driving.
    Driving,
    /// It had driven, and stopped.
    Stopped,
    /// It had never driven.
    NeverMoved,
}

/// Where a tank ended, against where it was to park.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Parking {
    /// Nearer to the enemy.
    TooClose,
    /// Farther from it.
    TooFar,
    /// At the right distance.
    Right,
}

/// What became of a wasted missile.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    /// It hit nothing that counts.
    Missed,
    /// It hit a brick.
    HitBrick,
    /// It hit the tank that fired it.
    BouncedBack,
    /// It met another missile.
    Cancelled,
}

/// How a tank stood when it wasted a missile.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// It was still turning, toward this angle.
    Turning(f64),
    /// It could see the enemy.
    InSight,
    /// A wall stood between them.
    Blocked,
}

/// Why a missile could hurt a tank.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exposure {
    /// It was the tank's own.
    OwnMissile,
    /// The barrier had gone up in this frame, too early.
    BarrierGone(u32),
    /// The barrier was ready, and not raised.
    BarrierUnused,
    /// The tank asked for a barrier that the lesson withholds.
    BarrierNotReady,
    /// The tank had not driven.
    NeverMoved,
    /// It had set off only in this frame.
    SetOffLate(u32),
    /// It drove, but not out of the way.
    InItsPath,
}
