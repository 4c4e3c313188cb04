mod entrants;
mod export;
mod results_file;
mod text;

use std::io::Write;
use std::path::PathBuf;

use arena_league::{Schedule, Shard, Tournament};

use crate::failure::Result;
use crate::options::MatchOptions;
use crate::output::{CSV, Claims, STANDINGS_PAGE};
use crate::series::{self, Jobs};
use crate::terminal::{self, count};
use results_file::ResultsFile;

/// Play every bot against every other, and rate them
#[derive(clap::Args)]
pub struct Args {
    /// Bots, by file or built-in name, and folders, whose .py files all take part
    #[arg(value_name = "BOT_OR_DIR", required = true)]
    bots: Vec<PathBuf>,
    /// How many matches each pair of bots plays, two to a seed
    #[arg(long, value_name = "N", default_value_t = 40, value_parser = series::games_parser())]
    games: u64,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    /// Save the standings and the cross-table for a spreadsheet
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Save them as a web page
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    /// Add games to this file as they finish, and do not play again those that it has
    #[arg(long, value_name = "FILE")]
    results: Option<PathBuf>,
    /// Play only the Kth of N equal shares of the games, into --results
    #[arg(long, value_name = "K/N", requires = "results", conflicts_with_all = ["csv", "html"])]
    shard: Option<Shard>,
    /// Take the games of these results files, and play only those that they lack
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    options: MatchOptions,
}

pub fn run(args: Args) -> Result {
    let (setup, first_seed) = (args.options.setup()?, args.options.seed);
    let schedule = Schedule { setup, first_seed, games: args.games };
    let paths = entrants::paths(&args.bots)?;
    let mut claims = Claims::apart_from(paths.iter().chain(args.options.paths()));
    let results = args.results.as_deref().map(|path| ResultsFile::claim(&mut claims, path));
    let mut results = results.transpose()?;
    // A results file only grows, so it may be among those to merge.
    claims.add_inputs(&args.merge);
    let csv = claims.output(args.csv.as_deref(), &CSV)?;
    let html = claims.output(args.html.as_deref(), &STANDINGS_PAGE)?;
    let entrants = entrants::gather(&args.bots, &paths, &schedule)?;
    let mut tournament = Tournament::new(entrants, schedule);

    let shard = args.shard.unwrap_or(Shard::WHOLE);
    results.iter_mut().try_for_each(ResultsFile::open)?;
    results_file::recall_all(&mut tournament, shard, results.as_ref(), &args.merge)?;
    let games = tournament.games_to_play(shard);
    let bar = series::progress_bar(games);
    let standings = tournament.play(shard, args.jobs.count(), |line| {
        bar.inc(line.games.len() as u64);
        results.as_mut().map_or(Ok(()), |results| results.append(line))
    })?;
    drop(bar);

    if let Some(csv) = csv {
        csv.write(|out| export::write_csv(out, &standings, csv.is_file()))?;
    }
    if let Some(html) = html {
        html.write(|out| export::write_html(out, &standings, args.games, &args.options))?;
    }
    let mut out = terminal::stdout();
    match (args.shard, args.json) {
        // One share's standings would mislead.
        (Some(_), true) => return terminal::print_json(&serde_json::json!({ "played": games })),
        (Some(_), false) => {
            writeln!(out, "This shard is done: it played {}.", count(games, "game"))?
        }
        (None, true) => return terminal::print_json(&standings),
        (None, false) => text::write_standings(&mut out, &standings)?,
    }
    Ok(out.flush()?)
}
