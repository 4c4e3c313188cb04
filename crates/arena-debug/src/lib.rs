//! Records an Arena match and follows a bot's calls. It does no I/O, so the command, the viewer's
//! server and a browser can all share it.
//!
//! [`Match::play_with`](arena_bot::Match::play_with) and [`play_back`] hand over each frame of a
//! live match or a replay. A [`Film`] of them is all that the page draws: every number in it comes
//! from the engine.
//!
//! ```
//! use arena_bot::{Bot, Match, Setup};
//! use arena_debug::Film;
//!
//! let bot = Bot::compile("gunner", "def update(state):\n    return {'fire': True}").unwrap();
//! let setup = Setup::default();
//! let mut game = Match::new([&bot, &bot], &setup, 1).unwrap();
//! let mut film = Film::new(["one", "two"], game.world(), 1, Some(setup.fuel));
//! game.play_showing(|frame| film.add(frame));
//! assert!(film.finish(game.world()).as_str().is_ascii());
//! ```
//!
//! [`follow_call`] records the steps of one call, and a [`Debugger`] any call of a match. Looking
//! never changes a match.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
#![warn(missing_docs)]

mod bot_output;
mod call;
mod catalogue;
mod column;
mod debugger;
mod drawings;
mod effect;
mod film;
mod profiler;
mod reel;
mod replay;
mod steps;
mod trace;
mod variables;
mod wording;

pub use call::{Call, Detail, LineCost, Step, StepKind};
pub use debugger::{CallView, Debuggee, Debugger, follow_call, play_until};
pub use film::Film;
pub use profiler::Profiler;
pub use reel::Reel;
pub use replay::play_back;
pub use steps::StepRecorder;
pub use trace::{TRACE_START, write_trace_line};
pub use variables::{Binding, Scope, StepVariables};
pub use wording::{Banner, describe_action};
