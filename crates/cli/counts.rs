//! Numbers of things, as phrases for messages: `1 game`, `1,000 games`.

use subpy_message::{Message, msg};

use crate::terminal::grouped;

pub fn games(number: u64) -> Message {
    msg!(number => "{number} game", "{number} games", number = grouped(number))
}

pub fn frames(number: u64) -> Message {
    msg!(number => "{number} frame", "{number} frames", number = grouped(number))
}

pub fn seeds(number: u64) -> Message {
    msg!(number => "{number} seed", "{number} seeds", number = grouped(number))
}
