//! The standings for a spreadsheet.

use std::io::{Result, Write};

use arena_league::{Record, Standings};

use crate::output::CSV_START;

/// One row for each bot: its standing, and then its score against each. One that `is_sealed` has a
/// last column for that.
pub fn write(out: &mut dyn Write, standings: &Standings, is_sealed: bool) -> Result<()> {
    let for_seal = || is_sealed.then(String::new);
    let mut csv = csv::Writer::from_writer(out);
    let opponents = standings.bots.iter().map(|bot| format!("vs {}", bot.name));
    csv.write_record(CSV_START.split(',').map(str::to_owned).chain(opponents).chain(for_seal()))?;
    let number = |number: Option<f64>| number.map_or(String::new(), |number| number.to_string());
    for bot in &standings.bots {
        let Record { wins, losses, draws } = bot.record;
        let mut row = vec![bot.rank.to_string(), inert(&bot.name)];
        row.extend([bot.rating, bot.rating_low, bot.rating_high].map(number));
        row.push(share(&bot.record));
        row.extend([wins, losses, draws, bot.conduct.faulty_games].map(|games| games.to_string()));
        row.push(inert(bot.error.as_deref().unwrap_or_default()));
        row.extend(bot.against.iter().map(share).chain(for_seal()));
        csv.write_record(row)?;
    }
    csv.flush()
}

fn share(record: &Record) -> String {
    let parts = record.score_out_of(10_000);
    parts.map_or(String::new(), |parts| format!("{}.{:04}", parts / 10_000, parts % 10_000))
}

/// Keeps a spreadsheet from running a user's text as a formula.
fn inert(text: &str) -> String {
    let looks_like_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if looks_like_formula { "'" } else { "" })
}
