//! The Arena tank duel as Sub-Python bots see it.

mod setup;

pub use setup::{CALL_FUEL, LOAD_FUEL, MAX_CALL_FUEL, MEMORY, Setup};
