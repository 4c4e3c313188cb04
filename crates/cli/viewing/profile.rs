//! Fuel by line, as a table.

use std::cmp::Reverse;
use std::io::{Result, Write};

use arena_debug::LineCost;
use subpy_message::msg;

use crate::bots::BotFile;
use crate::listing::Listing;
use crate::table::Table;
use crate::terminal::{FAINT, grouped};

const MOST_LINES: usize = 20;

/// The dearest lines of a bot, dearest first.
pub fn write(out: &mut impl Write, file: &BotFile, mut costs: Vec<LineCost>) -> Result<()> {
    let total = costs.iter().map(|cost| cost.fuel).sum::<u64>().max(1);
    costs.sort_by_key(|cost| Reverse(cost.fuel));
    let (shown, rest) = costs.split_at(costs.len().min(MOST_LINES));
    let mut table = Table::new(0, [msg!("fuel"), msg!("share"), msg!("runs"), msg!("line")]);
    for cost in shown {
        let share = format!("{:.1}%", 100.0 * cost.fuel as f64 / total as f64);
        let place = cost.file.iter().map(|path| format!("{path}:")).collect::<String>()
            + &cost.line.to_string();
        table.row([grouped(cost.fuel), share, grouped(cost.runs), place]);
    }
    let listing = Listing::new(&file.code);
    let code = shown
        .iter()
        .map(|cost| format!("  {}", listing.line(cost.file.as_deref(), cost.line).trim_start()));
    for (row, code) in table.to_string().lines().zip([String::new()].into_iter().chain(code)) {
        writeln!(out, "{row}{code}")?;
    }
    if !rest.is_empty() {
        let fuel = grouped(rest.iter().map(|cost| cost.fuel).sum());
        let others = msg!(rest.len() => "and {fuel} on {lines} other line", "and {fuel} on {lines} other lines",
            lines = grouped(rest.len() as u64));
        writeln!(out, "{FAINT}{others}{FAINT:#}")?;
    }
    Ok(())
}
