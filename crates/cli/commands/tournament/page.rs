//! The standings as one web page, with no script and nothing to fetch.

use std::io::{Result, Write};

use arena_league::stats::AVERAGE_RATING;
use arena_league::{Standing, Standings};
use askama::Template;
use subpy_message::{Message, msg};

use super::wording;
use crate::options::MatchOptions;
use crate::output::STANDINGS_PAGE_START;

#[derive(Template)]
#[template(path = "standings.html", config = "crates/cli/askama.toml")]
struct Page<'a> {
    bots: &'a [Standing],
    about: Message,
    options: &'a MatchOptions,
    notes: &'a [Message],
    /// The lowest and the highest rating in any interval.
    scale: (f64, f64),
}

pub fn write(
    out: &mut dyn Write,
    standings: &Standings,
    notes: &[Message],
    games_each: u64,
    options: &MatchOptions,
) -> Result<()> {
    let bots = &standings.bots;
    let (count, games) = (bots.len(), wording::games(standings));
    let about = msg!("{count} bots, {games}, {games_each} for each pair.");
    let lowest = bots.iter().filter_map(|bot| bot.rating_low).fold(f64::INFINITY, f64::min);
    let highest = bots.iter().filter_map(|bot| bot.rating_high).fold(f64::NEG_INFINITY, f64::max);
    out.write_all(STANDINGS_PAGE_START.as_bytes())?;
    Page { bots, about, options, notes, scale: (lowest, highest) }.write_into(out)
}

impl Page<'_> {
    /// The style that puts a bot's interval and rating along the scale.
    fn range(&self, bot: &Standing) -> Option<String> {
        let (lowest, highest) = self.scale;
        let along = |rating: f64| 100.0 * (rating - lowest) / (highest - lowest).max(1.0);
        let [low, mid, high] = [bot.rating_low?, bot.rating?, bot.rating_high?].map(along);
        Some(format!("--low:{low:.1}%;--mid:{mid:.1}%;--high:{high:.1}%"))
    }

    fn how_to_read_ratings(&self) -> Message {
        msg!(
            "The average rating is {AVERAGE_RATING}, and 200 more means about three points in \
             four. Where two bots’ intervals overlap widely, more games could change their order."
        )
    }

    fn does_not_load(&self, bot: &Standing) -> Message {
        msg!("{name} does not load", name = bot.name)
    }
}
