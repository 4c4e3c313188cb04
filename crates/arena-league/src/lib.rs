//! Series, statistics and ratings for Arena bots.
