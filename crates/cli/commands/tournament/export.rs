//! The standings as a spreadsheet and as a web page.

use std::io::{Result, Write};

use arena_league::stats::AVERAGE_RATING;
use arena_league::{Record, Standing, Standings};
use html_escape::encode_quoted_attribute as escape;

use super::text::{HEADINGS, cells};
use crate::options::MatchOptions;
use crate::output::{CSV_START, STANDINGS_PAGE_START};
use crate::terminal::count;

/// One row for each bot: its standing, and then its score against each. One that `is_sealed` has a
/// last column for that.
pub fn write_csv(out: &mut dyn Write, standings: &Standings, is_sealed: bool) -> Result<()> {
    let for_seal = || is_sealed.then(String::new);
    let mut csv = csv::Writer::from_writer(out);
    let opponents = standings.bots.iter().map(|bot| format!("vs {}", bot.name));
    csv.write_record(CSV_START.split(',').map(str::to_owned).chain(opponents).chain(for_seal()))?;
    let number = |number: Option<f64>| number.map_or(String::new(), |number| number.to_string());
    let share = |share: Option<f64>| share.map_or(String::new(), |share| format!("{share:.4}"));
    for bot in &standings.bots {
        let Record { wins, losses, draws } = bot.record;
        let mut row = vec![bot.rank.to_string(), inert(&bot.name)];
        row.extend([bot.rating, bot.rating_low, bot.rating_high].map(number));
        row.push(share(bot.score));
        row.extend([wins, losses, draws, bot.faulty_games].map(|games| games.to_string()));
        row.push(inert(bot.error.as_deref().unwrap_or_default()));
        row.extend(bot.against.iter().map(|record| share(record.score())));
        row.extend(for_seal());
        csv.write_record(row)?;
    }
    csv.flush()
}

/// Keeps a spreadsheet from running a user's text as a formula.
fn inert(text: &str) -> String {
    let looks_like_formula = text.trim_start().starts_with(['=', '+', '-', '@']);
    format!("{}{text}", if looks_like_formula { "'" } else { "" })
}

/// One page with no script and nothing to fetch.
pub fn write_html(
    out: &mut dyn Write,
    standings: &Standings,
    games_each: u64,
    options: &MatchOptions,
) -> Result<()> {
    let bots = &standings.bots;
    write!(out, "{STANDINGS_PAGE_START}{}", include_str!("head.html"))?;
    let (entrants, games) = (count(bots.len() as u64, "bot"), count(standings.games, "game"));
    let options = options.to_string();
    writeln!(
        out,
        "<p>{entrants}, {games}, {games_each} for each pair, with <code>{}</code>.</p>",
        escape(&options)
    )?;
    write_ranking(out, bots)?;
    writeln!(
        out,
        "<p>The average rating is {AVERAGE_RATING}, and 200 more means about three points in four. \
                   Where two bots’ intervals overlap widely, more games could change their \
                   order.</p>"
    )?;
    if standings.repeated_games > 0 {
        writeln!(
            out,
            "<p>{} only repeated others, and add no evidence.</p>",
            count(standings.repeated_games, "game")
        )?;
    }
    write_cross_table(out, bots)?;
    for bot in bots {
        if let Some(error) = &bot.error {
            writeln!(
                out,
                "<h2>{} does not load</h2>\n<pre>{}</pre>",
                escape(&bot.name),
                escape(error)
            )?;
        }
    }
    writeln!(out, "</main>")
}

fn write_ranking(out: &mut dyn Write, bots: &[Standing]) -> Result<()> {
    let lowest = bots.iter().filter_map(|bot| bot.rating_low).fold(f64::INFINITY, f64::min);
    let highest = bots.iter().filter_map(|bot| bot.rating_high).fold(f64::NEG_INFINITY, f64::max);
    let along = |rating: f64| 100.0 * (rating - lowest) / (highest - lowest).max(1.0);
    writeln!(
        out,
        "<h2>Standings</h2>\n<div class=scroll><table>\n<tr><th>{}<th>",
        HEADINGS.join("<th>")
    )?;
    for bot in bots {
        write!(out, "<tr>")?;
        cells(bot).iter().try_for_each(|cell| write!(out, "<td>{}", escape(cell)))?;
        write!(out, "<td>")?;
        if let [Some(low), Some(rating), Some(high)] =
            [bot.rating_low, bot.rating, bot.rating_high].map(|r| r.map(along))
        {
            write!(
                out,
                "<div class=range \
                 style=\"--low:{low:.1}%;--mid:{rating:.1}%;--high:{high:.1}%\"></div>"
            )?;
        }
        writeln!(out)?;
    }
    writeln!(out, "</table></div>")
}

fn write_cross_table(out: &mut dyn Write, bots: &[Standing]) -> Result<()> {
    writeln!(
        out,
        "<h2>Cross-table</h2>\n<p>The percentage of the points that each row took from each \
         column.</p>"
    )?;
    write!(out, "<div class=scroll><table class=cross>\n<tr><th><th>")?;
    for (bot, number) in bots.iter().zip(1..) {
        write!(out, "<th title=\"{}\">{number}", escape(&bot.name))?;
    }
    for (bot, number) in bots.iter().zip(1..) {
        write!(out, "\n<tr><td>{number}<td>{}", escape(&bot.name))?;
        for &record @ Record { wins, losses, draws } in &bot.against {
            match record.score() {
                Some(score) => write!(
                    out,
                    "<td style=\"--score:{score:.2}\" title=\"{wins} won, {losses} lost, {draws} \
                     drawn\">{:.0}",
                    score * 100.0
                )?,
                None => write!(out, "<td>")?,
            }
        }
    }
    writeln!(out, "\n</table></div>")
}
