//! Finds the bots that make a series slow. Fuel stands for time, so no clock is needed.

use std::collections::BTreeMap;

use crate::Game;

/// Half the usual limit: so much in each frame is slow whatever the opponents use.
const SLOW_FRAME_FUEL: u64 = 50_000;
/// So much fuel shows a bot's habit.
const TELLING_FUEL: u64 = 10_000_000;
/// So much takes seconds, which is worth a word if the opponents use a small part of it.
const NOTICED_FUEL: u64 = 1_000_000_000;
const TIMES_THE_OPPONENTS: u64 = 10;

/// What each bot's games have cost so far.
#[derive(Default)]
pub struct Pace(BTreeMap<String, Cost>);

#[derive(Default)]
struct Cost {
    fuel: u64,
    opponents_fuel: u64,
    frames: u64,
    is_slow: bool,
}

/// A bot whose games take far longer than usual.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SlowBot<'a> {
    /// What it is called.
    pub name: &'a str,
    /// Its mean fuel for a frame.
    pub fuel: u64,
    /// The same for its opponents.
    pub opponents_fuel: u64,
}

impl Pace {
    /// Adds games that two bots have just played, and gives either if that shows it to be slow.
    /// Each is given only once.
    pub fn add<'a>(&mut self, bots: [&'a str; 2], games: &[Game]) -> Vec<SlowBot<'a>> {
        let mut slow = Vec::new();
        for (own, name) in bots.into_iter().enumerate() {
            let cost = self.0.entry(name.to_owned()).or_default();
            for game in games {
                cost.fuel += game.fuel[own];
                cost.opponents_fuel += game.fuel[1 - own];
                cost.frames += u64::from(game.frames);
            }
            let [fuel, opponents_fuel] =
                [cost.fuel, cost.opponents_fuel].map(|total| total / cost.frames.max(1));
            let is_slow = (cost.fuel >= TELLING_FUEL && fuel >= SLOW_FRAME_FUEL)
                || (cost.fuel >= NOTICED_FUEL && fuel / TIMES_THE_OPPONENTS >= opponents_fuel);
            if is_slow && !std::mem::replace(&mut cost.is_slow, true) {
                slow.push(SlowBot { name, fuel, opponents_fuel });
            }
        }
        slow
    }
}
