//! Series, statistics and ratings for Arena bots.

#![warn(missing_docs)]

pub mod stats;
