mod csv;
mod entrants;
mod helpers;
mod page;
mod results_file;
mod roster;
mod text;
mod wording;

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use arena_league::{Schedule, Shard, Standings, Tournament};
use subpy_message::{Message, msg};

use self::entrants::Origin;
use self::results_file::ResultsFile;
use self::roster::Roster;
use crate::failure::{Failure, Result};
use crate::options::MatchOptions;
use crate::output::{CSV, Claims, STANDINGS_PAGE};
use crate::series::{self, Jobs, Progress};
use crate::terminal::{self, shell_word};
use crate::{counts, troubles};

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
    #[arg(value_parser = shard)]
    shard: Option<Shard>,
    /// Take the games of these results files, and play only those that they lack
    #[arg(long, value_name = "FILE", num_args = 1..)]
    merge: Vec<PathBuf>,
    #[command(flatten)]
    options: MatchOptions,
}

fn shard(text: &str) -> Result<Shard, String> {
    text.parse().map_err(|wrong: Message| wrong.to_string())
}

pub fn run(args: Args) -> Result {
    let (setup, first_seed, jobs) = (args.options.setup()?, args.options.seed, args.jobs.count());
    let schedule = Schedule { setup, first_seed, games: args.games };
    let roster = Roster::of(&args.bots)?;
    let mut claims =
        Claims::apart_from(roster.paths.iter().chain(&roster.imported).chain(args.options.paths()));
    let results = args.results.as_deref().map(|path| ResultsFile::claim(&mut claims, path));
    let mut results = results.transpose()?;
    // A results file only grows, so it may be among those to merge.
    claims.add_inputs(&args.merge);
    let csv = claims.output(args.csv.as_deref(), &CSV)?;
    let html = claims.output(args.html.as_deref(), &STANDINGS_PAGE)?;

    let (entrants, origins) = entrants::gather(&roster.paths, &schedule, jobs);
    let mut tournament = Tournament::new(entrants, schedule);
    let shard = args.shard.unwrap_or(Shard::WHOLE);
    results.iter_mut().try_for_each(ResultsFile::open)?;
    results_file::recall_all(&mut tournament, shard, results.as_ref(), &args.merge)?;
    let games = tournament.games_to_play(shard);
    let (mut progress, mut stored) = (Progress::new(games, args.options.fuel), Ok(()));
    let standings = tournament.play(shard, jobs, |line| {
        progress.add(line.bots.each_ref().map(String::as_str), &line.games);
        if let (Some(results), Ok(())) = (&mut results, &stored) {
            stored = results.append(line);
            if matches!(stored, Err(Failure::Input { .. })) {
                progress
                    .note(msg!("The results file cannot be written, so no more games are stored."));
            }
        }
    });
    drop(progress);

    if args.shard.is_some() {
        // One share's standings would mislead.
        return stored.and_then(|()| print_shard(games, args.json));
    }
    let notes = notes(&standings, &origins, &roster, &args.options);
    // The games are worth more than any one output, so none that fails keeps back another.
    Failure::unless_all_done([
        stored,
        csv.map_or(Ok(()), |file| file.write(|out| csv::write(out, &standings, file.is_file()))),
        html.map_or(Ok(()), |file| {
            file.write(|out| page::write(out, &standings, &notes, args.games, &args.options))
        }),
        print(&standings, &notes, args.json),
    ])
}

fn print(standings: &Standings, notes: &[Message], as_json: bool) -> Result {
    if as_json {
        notes.iter().cloned().for_each(terminal::note);
        return terminal::print_json(standings);
    }
    let mut out = terminal::stdout();
    text::write(&mut out, standings, notes)?;
    Ok(out.flush()?)
}

fn print_shard(games: u64, as_json: bool) -> Result {
    if as_json {
        return terminal::print_json(&serde_json::json!({ "played": games }));
    }
    let (mut out, games) = (terminal::stdout(), counts::games(games));
    writeln!(out, "{}", msg!("This shard is done: it played {games}."))?;
    Ok(out.flush()?)
}

/// What goes under the standings. What was said before the games has scrolled away by then.
fn notes(
    standings: &Standings,
    origins: &BTreeMap<String, Origin>,
    roster: &Roster,
    options: &MatchOptions,
) -> Vec<Message> {
    let mut notes: Vec<_> = wording::notes(standings).collect();
    for bot in &standings.bots {
        let (name, Origin { path, is_built_in, has_warnings }) = (&bot.name, &origins[&bot.name]);
        let word = shell_word(path);
        if let Some(seed) = bot.conduct.forfeited_seed {
            let games = counts::games(bot.conduct.forfeits);
            let command =
                format!("arena run {word} {word} {}", MatchOptions { seed, ..options.clone() });
            notes.push(msg!("{name} forfeited {games}, in which its top level failed: {command}"));
        }
        if bot.conduct.never_acted() && !is_built_in {
            notes.push(troubles::never_acted(name));
        }
        if *has_warnings {
            notes.push(msg!("{name} may have a mistake: arena check {word}"));
        }
    }
    let left_out = |path: &PathBuf| msg!("{path} did not take part.", path = path.display());
    notes.extend(roster.left_out.iter().map(left_out));
    notes
}
