//! Ways to look at an Arena match: a page, a trace, a debugger and a profile.
//!
//! [`look_on`] and [`look_back`] hand over each [`Frame`] of a live match or a replay. A [`Film`]
//! of them becomes a page that only draws: every number in it comes from the engine.
//!
//! ```
//! use arena_bot::{Bot, Match, Setup};
//! use arena_viewer::{Film, look_on};
//!
//! let bot = Bot::compile("gunner", "def update(state):\n    return {'fire': True}").unwrap();
//! let setup = Setup::default();
//! let mut game = Match::new([&bot, &bot], &setup, 1).unwrap();
//! let mut film = Film::new(["one", "two"], game.world(), 1, Some(setup.fuel));
//! look_on(&mut game, |frame| Ok(film.add(frame)))?;
//! let html = film.finish(game.world()).page();
//! assert!(html.starts_with(arena_viewer::PAGE_START));
//! # Ok::<(), std::io::Error>(())
//! ```
//!
//! Looking never changes a match.

#![warn(missing_docs)]

mod column;
mod debug;
mod effect;
mod film;
mod follower;
mod frame;
mod inside;
mod page;
mod server;
mod trace;

pub use debug::{Call, Debuggee, Profiler, describe_action, inspect, play_until};
pub use film::{Film, Reel};
pub use follower::{LineCost, Scope, Step, StepKind};
pub use frame::{Frame, look_back, look_on};
pub use page::PAGE_START;
pub use server::Server;
pub use trace::{TRACE_START, write_trace_line};
