//! The standings for a terminal.

use std::io::{Result, Write};

use arena_league::{Standing, Standings};

use crate::series::percent;
use crate::table::Table;
use crate::terminal::{FAINT, STRONG, WARNING, count, grouped, printable};

/// A wider cross-table does not fit a terminal.
const MOST_COLUMNS: usize = 20;

pub const HEADINGS: [&str; 9] =
    ["", "bot", "rating", "95% interval", "score", "won", "lost", "drawn", "games with faults"];

/// What stands under each of [`HEADINGS`] for a bot. The name is as the user gave it.
pub fn cells(bot: &Standing) -> [String; 9] {
    let interval = bot.rating_low.zip(bot.rating_high);
    [
        bot.rank.to_string(),
        bot.name.clone(),
        bot.rating.map_or("-".to_owned(), |rating| format!("{rating:.0}")),
        interval.map_or("does not load".to_owned(), |(low, high)| format!("{low:.0} to {high:.0}")),
        bot.score.map_or("-".to_owned(), percent),
        grouped(bot.record.wins),
        grouped(bot.record.losses),
        grouped(bot.record.draws),
        grouped(bot.faulty_games),
    ]
}

pub fn write_standings(out: &mut impl Write, standings: &Standings) -> Result<()> {
    let bots = &standings.bots;
    let mut table = Table::new(2, HEADINGS);
    for bot in bots {
        table.row(cells(bot).map(|cell| printable(&cell).into_owned()));
    }
    writeln!(out, "{table}")?;

    if bots.len() <= MOST_COLUMNS {
        let mut table = Table::new(2, ["", "% of the points against"]);
        table.extend_row((1..=bots.len()).map(|number| format!("{number:3}")));
        for (bot, number) in bots.iter().zip(1..) {
            table.row([format!("{number}"), printable(&bot.name).into_owned()]);
            table.extend_row(bot.against.iter().map(|record| match record.score() {
                Some(score) if score > 0.5 => format!("{STRONG}{:.0}{STRONG:#}", score * 100.0),
                Some(score) => format!("{:.0}", score * 100.0),
                None => format!("{FAINT}-{FAINT:#}"),
            }));
        }
        writeln!(out, "{table}")?;
    } else {
        writeln!(out, "The cross-table of so many bots is in the --html and --csv reports.")?;
    }
    if standings.repeated_games > 0 {
        let games = count(standings.repeated_games, "game");
        writeln!(
            out,
            "{WARNING}note{WARNING:#}: {games} only repeated others, and add no evidence."
        )?;
    }
    writeln!(
        out,
        "{FAINT}{}, {}{FAINT:#}",
        count(standings.games, "game"),
        count(standings.frames, "frame")
    )
}
