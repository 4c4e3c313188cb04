//! The standings for a terminal.

use std::io::{Result, Write};

use arena_league::Standings;
use subpy_message::{Message, msg};

use super::wording;
use crate::counts;
use crate::table::Table;
use crate::terminal::{FAINT, STRONG, note_line, printable};

/// A wider cross-table does not fit a terminal.
const MOST_COLUMNS: usize = 20;

pub fn write(out: &mut impl Write, standings: &Standings, notes: &[Message]) -> Result<()> {
    let bots = &standings.bots;
    let mut table = Table::new(2, wording::headings());
    for bot in bots {
        table.row(wording::cells(bot).map(|cell| printable(&cell).into_owned()));
    }
    writeln!(out, "{table}")?;

    if bots.len() <= MOST_COLUMNS {
        let mut table = Table::new(2, [Message::default(), msg!("% of the points against")]);
        let labels = wording::labels(bots);
        table.extend_row(labels.iter().map(|label| format!("{label:>3}")));
        for (bot, label) in bots.iter().zip(labels) {
            table.row([label, printable(&bot.name).into_owned()]);
            table.extend_row(bot.against.iter().map(|record| match record.score_out_of(100) {
                Some(percent @ 51..) => format!("{STRONG}{percent}{STRONG:#}"),
                Some(percent) => percent.to_string(),
                None => format!("{FAINT}-{FAINT:#}"),
            }));
        }
        writeln!(out, "{table}")?;
    } else {
        let elsewhere = msg!("The cross-table of so many bots is in the --html and --csv reports.");
        writeln!(out, "{elsewhere}")?;
    }
    notes.iter().try_for_each(|note| write!(out, "{}", note_line(note.clone())))?;
    let (games, frames) = (wording::games(standings), counts::frames(standings.frames));
    writeln!(out, "{FAINT}{}{FAINT:#}", msg!("{games}, {frames}"))
}
