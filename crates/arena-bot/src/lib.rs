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
//! To look on, give [`Match::play_with`] an observer. Looking never changes the match.
//!
//! ```
//! # use std::ops::ControlFlow;
//! # use arena_bot::{Bot, Match, Setup};
//! # let bot = Bot::compile("bot", "def update(state):\n    print(state.frame)").unwrap();
//! let mut game = Match::new([&bot, &bot], &Setup::default(), 1).unwrap();
//! let stopped = game.play_with(|frame| match frame.turns {
//!     Some([a, _]) if a.prints.iter().any(|line| line.text == "7") => ControlFlow::Break(frame.world.frame()),
//!     _ => ControlFlow::Continue(()),
//! });
//! assert_eq!((stopped, game.world().frame()), (ControlFlow::Break(7), 8));
//! ```
//!
//! [`LIBRARY`] declares all that a bot can use, for the checker, the manual and editors.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
#![warn(missing_docs)]

mod action;
mod api;
mod bad_action;
mod bot;
mod bot_host;
mod check;
mod explorer;
mod fault;
mod game;
mod log;
mod player;
mod report;
mod routes;
mod setup;
mod snapshot;

pub use action::ACTION_KEYS;
pub use api::{Figure, LIBRARY, MAX_SHAPES, MISSILE, SHOT, STATE, Shape, TANK, incoming_missiles};
pub use bot::{Bot, has_update};
pub use bot_host::Tracer;
pub use check::{ENTRY, check, check_files, check_script, check_script_files, explain_game_names};
pub use explorer::Explorer;
pub use fault::{Fault, MAX_FAULTS};
pub use game::{LoadError, Match, PlayedFrame};
pub use log::{FRAME_PRINT_BYTES, LogLine, MATCH_PRINT_BYTES, Prints};
pub use player::Turn;
pub use report::{Ending, FRAMES_A_SECOND, Report, SideReport};
pub use setup::{CALL_FUEL, LOAD_FUEL, MAX_CALL_FUEL, MEMORY, Setup};
