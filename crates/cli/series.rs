//! What `duel` and `tournament` share.

use std::num::NonZero;

use clap::builder::RangedU64ValueParser;
use indicatif::{ProgressBar, ProgressStyle};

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

/// A bar on stderr if that is a terminal. It clears itself when it is dropped.
pub fn progress_bar(games: u64) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{bar:30.cyan} {human_pos}/{human_len} games, {eta} left  {msg}",
    );
    ProgressBar::new(games).with_style(style.expect("the template is well formed"))
}

/// A share as `61.5%`.
pub fn percent(share: f64) -> String {
    format!("{:.1}%", share * 100.0)
}
