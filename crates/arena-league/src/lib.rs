//! Series, statistics and ratings for Arena bots.
//!
//! A [`Duel`] is a series between two bots, and a [`Tournament`] is one for each pair of many. Both
//! play each seed from both sides, and give the same results on any number of threads.

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]
#![warn(missing_docs)]

mod conduct;
mod duel;
mod entrant;
mod pace;
mod parallel;
mod results;
mod round;
mod series;
mod standings;
pub mod stats;
mod tournament;

pub use conduct::Conduct;
pub use duel::{Duel, DuelResult};
pub use entrant::{Entrant, composed};
pub use pace::{Pace, SlowBot};
pub use results::{ResultLine, ResultLineError};
pub use round::{Ending, Game, Schedule, Winner};
pub use series::{Loss, Record, Series};
pub use standings::{Standing, Standings};
pub use tournament::{MAX_ENTRANTS, Shard, Tournament};
