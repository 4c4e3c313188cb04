//! The Arena tank duel as Sub-Python bots see it.
//!
//! Compile each [`Bot`] once, and play any number of [`Match`]es with it, on any thread.
//!
//! ```
//! use arena_bot::{Bot, Match, Setup};
//!
//! let gunner = Bot::compile("gunner", "def update(state):\n    return {'fire': True}").unwrap();
//! let idle = Bot::compile("idle", "def update(state):\n    print(state.frame)").unwrap();
//! let mut game = Match::new([&gunner, &idle], &Setup::default(), 1).unwrap();
//! game.play();
//! assert!(game.report().a.tally.shots > 0);
//! ```
//!
//! To look on, take a frame in its two halves. Looking never changes the match.
//!
//! ```
//! # use arena_bot::{Bot, Match, Setup};
//! # use arena_engine::Side;
//! # let bot = Bot::compile("bot", "def update(state):\n    print(state.frame)").unwrap();
//! let mut game = Match::new([&bot, &bot], &Setup::default(), 1).unwrap();
//! subpy::with_stack(|| {
//!     while game.world().outcome().is_none() {
//!         let actions = game.decide();
//!         // `game.world()` is still what the bots saw.
//!         assert_eq!(game.turn(Side::A).prints[0].text, game.world().frame().to_string());
//!         game.advance(actions, |_event| {});
//!     }
//! });
//! ```
//!
//! [`LIBRARY`] declares all that a bot can use, for the checker, the manual and editors.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
#![warn(missing_docs)]

mod action;
mod api;
mod bot;
mod check;
mod explorer;
mod fault;
mod game;
mod log;
mod player;
mod report;
mod seat;
mod setup;
mod snapshot;

pub use action::ACTION_KEYS;
pub use api::{Figure, LIBRARY, MAX_SHAPES, MISSILE, SHOT, STATE, Shape, TANK, incoming_missiles};
pub use bot::Bot;
pub use check::{ENTRY, check};
pub use explorer::Explorer;
pub use fault::Fault;
pub use game::{LoadError, Match};
pub use log::{FRAME_PRINT_BYTES, LogLine, MATCH_PRINT_BYTES};
pub use player::Turn;
pub use report::{Report, SideReport};
pub use setup::{CALL_FUEL, LOAD_FUEL, MAX_CALL_FUEL, MEMORY, Setup};
