//! The rules of the Arena tank duel, exact and in fixed-point numbers.
//!
//! A [`Scenario`] and a seed give a [`World`], and [`World::step`] plays one frame of it. All that
//! looks ahead ([`Missile::eta`], [`trace_shot`], [`Field::predict_move`]) goes through the same
//! steps, and so does a [`Replay`].
//!
//! ```
//! use arena_engine::{Action, Scenario};
//!
//! let mut world = Scenario::default().world(1);
//! let fire = Action { fire: true, ..Action::IDLE };
//! while world.outcome().is_none() {
//!     world.step([fire, Action::IDLE]);
//! }
//! assert!(world.frame() <= 3600);
//! ```
//!
//! Neither side is favoured: a position turned half round, with the sides swapped, plays out the
//! same. That is why products round toward zero and every tie is broken by a direction.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
#![deny(clippy::float_arithmetic)]
#![warn(missing_docs)]

mod action;
mod angle;
pub mod constants;
mod digest;
mod error;
mod event;
mod field;
mod flight;
mod forecast;
mod generate;
mod geometry;
mod map;
mod missile;
mod replay;
mod route;
mod scenario;
mod sight;
mod tank;
mod world;

pub use action::{Action, Drive, Side};
pub use angle::Angle;
pub use digest::checksum;
pub use error::ReadError;
pub use event::Event;
pub use field::{Cell, Field, Terrain};
pub use forecast::{Shot, Target, trace_shot};
pub use geometry::{Fix, Vec2};
pub use map::{Map, NAMED_MAPS, NamedMap};
pub use missile::Missile;
pub use replay::{MAX_REPLAY_BYTES, Recorder, Replay, ReplayError};
pub use scenario::Scenario;
pub use tank::Tank;
pub use world::{Outcome, Reason, Tally, World};

/// An answer with the work that it took, so that a host can charge for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Metered<T> {
    /// The answer.
    pub value: T,
    /// How many cells were looked at. It is the same for a half-turned question.
    pub cells: u32,
}
