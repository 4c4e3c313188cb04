//! What `duel` and `tournament` share.

use std::num::NonZero;

use arena_league::{Game, Pace, SlowBot};
use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};
use subpy_message::{Message, msg};

use crate::terminal::{self, grouped};

/// Reads `--games`.
pub fn games_parser() -> RangedU64ValueParser {
    (1..=100_000_000).into()
}

#[derive(clap::Args)]
#[command(about = None, long_about = None)]
pub struct Jobs {
    /// How many games to play at once; it never changes the results [default: one for each core]
    #[arg(long, short, value_name = "N")]
    #[arg(value_parser = RangedU64ValueParser::<usize>::from(1..=1024))]
    jobs: Option<usize>,
}

impl Jobs {
    pub fn count(&self) -> usize {
        self.jobs.unwrap_or_else(|| std::thread::available_parallelism().map_or(1, NonZero::get))
    }
}

/// How far the games have come, and why they are slow.
pub struct Progress {
    /// It shows on stderr if that is a terminal, and clears itself when it is dropped.
    bar: ProgressBar,
    pace: Pace,
    fuel_limit: u64,
}

impl Progress {
    pub fn new(games: u64, fuel_limit: u64) -> Self {
        crate::allocator::suit_to_series();
        let (done, all, time) = ("{human_pos}", "{human_len}", "{eta}");
        let words = msg!("{done}/{all} games, {time} left");
        let style = ProgressStyle::with_template(&format!("{{bar:30.cyan}} {words}"));
        let bar = ProgressBar::new(games).with_style(style.expect("the template is well formed"));
        Self { bar, pace: Pace::default(), fuel_limit }
    }

    pub fn add(&mut self, bots: [&str; 2], games: &[Game]) {
        self.bar.inc(games.len() as u64);
        for SlowBot { name, fuel, opponents_fuel } in self.pace.add(bots, games) {
            let uses_it_all = fuel >= self.fuel_limit - self.fuel_limit / 100;
            let [fuel, others] = [fuel, opponents_fuel].map(grouped);
            let why = match uses_it_all {
                true => msg!(
                    "{name} makes this slow: it uses all its fuel in each frame, as a loop that \
                     never ends does."
                ),
                false => msg!(
                    "{name} makes this slow: it uses {fuel} fuel a frame, and its opponents \
                     {others}."
                ),
            };
            self.note(why);
        }
    }

    /// Makes a remark above the bar.
    pub fn note(&self, message: Message) {
        self.bar.suspend(|| terminal::note(message));
    }
}

/// A share as `61.5%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
