use std::io::{self, Write};
use std::path::PathBuf;

use arena_engine::Side;
use arena_league::stats::{Estimate, Sprt, Verdict};
use arena_league::{Duel, DuelResult, Loss, Record, Schedule, Series};
use serde::Serialize;

use crate::bots::{self, BotFile};
use crate::failure::{Failure, Result};
use crate::options::MatchOptions;
use crate::series::{self, Jobs, percent};
use crate::terminal::{self, FAINT, SIDES, STRONG, WARNING, count, grouped, printable, shell_word};

const GAMES: u64 = 200;
const MOST_SPRT_GAMES: u64 = 100_000;

/// Play a series between two bots, to learn which is better
#[derive(clap::Args)]
pub struct Args {
    /// The bot whose results are shown: a file, or the name of a built-in one
    a: PathBuf,
    /// Its opponent
    b: PathBuf,
    /// How many matches to play, two to a seed [default: 200; with --sprt, at most 100000]
    #[arg(long, value_name = "N", value_parser = series::games_parser())]
    games: Option<u64>,
    /// Stop as soon as it is clear which bot is better, or that they are within --margin
    #[arg(long)]
    sprt: bool,
    /// The smallest difference that matters to --sprt
    #[arg(long, value_name = "ELO", default_value_t = 20, requires = "sprt",
          value_parser = clap::value_parser!(u32).range(1..=400))]
    margin: u32,
    #[command(flatten)]
    jobs: Jobs,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: MatchOptions,
}

#[derive(Serialize)]
struct Json<'a> {
    games: u64,
    #[serde(flatten)]
    record: Record,
    frames: u64,
    score: f64,
    score_low: f64,
    score_high: f64,
    /// An infinite difference is written as `null`.
    elo: f64,
    elo_low: f64,
    elo_high: f64,
    pentanomial: [u64; 5],
    repeated_seeds: u64,
    side_a_score: Option<f64>,
    faulty_games: [u64; 2],
    lost: &'a [Loss],
    sprt: Option<Verdict>,
}

pub fn run(args: Args) -> Result {
    let files = [BotFile::read(&args.a)?, BotFile::read(&args.b)?];
    let games = args.games.unwrap_or(if args.sprt { MOST_SPRT_GAMES } else { GAMES });
    let schedule = Schedule { setup: args.options.setup()?, first_seed: args.options.seed, games };
    let [a, b] = bots::compile_pair(&files)?;
    let sprt = args.sprt.then(|| Sprt { margin: args.margin.into() });

    let bar = series::progress_bar(games);
    let result = Duel { bots: [&a, &b], schedule: &schedule, sprt }
        .play(args.jobs.count(), |series| bar.set_position(series.record.games()));
    drop(bar);
    let (series, verdict) = match result {
        DuelResult::Played(series, verdict) => (series, verdict),
        DuelResult::Failed { seed, first_side, errors } => {
            let seated = [&files[first_side], &files[first_side.other()]];
            let shown = errors.iter().map(|failed| seated[failed.side].load_failure(failed));
            let stopped =
                Failure::new(format!("a bot does not load with seed {seed}")).help(format!(
                    "to see it again: {}",
                    args.command("run", Loss { seed, side: first_side })
                ));
            return Err(Failure::all(shown.chain([stopped])));
        }
    };
    if args.json {
        return terminal::print_json(&json(&series, verdict));
    }
    let names = Side::BOTH.map(|i| format!("{0}{1}{0:#}", SIDES[i], printable(&files[i].name)));
    let mut out = terminal::stdout();
    write_score(&mut out, &series, &names)?;
    writeln!(out, "{}", conclusion(&series, verdict, args.margin, &names))?;
    write_notes(&mut out, &series, &names, &args)?;
    Ok(out.flush()?)
}

fn json(series: &Series, sprt: Option<Verdict>) -> Json<'_> {
    let (score, samples) = (series.score(), series.samples());
    let elo = score.to_elo();
    Json {
        games: series.record.games(),
        record: series.record,
        frames: series.frames,
        score: score.value,
        score_low: score.low,
        score_high: score.high,
        elo: elo.value,
        elo_low: elo.low,
        elo_high: elo.high,
        pentanomial: samples.counts,
        repeated_seeds: samples.repeats,
        side_a_score: series.side_a.score(),
        faulty_games: series.faulty_games,
        lost: &series.losses,
        sprt,
    }
}

fn write_score(out: &mut impl Write, series: &Series, [a, b]: &[String; 2]) -> io::Result<()> {
    let Record { wins, losses, draws } = series.record;
    let (games, seeds) =
        (count(series.record.games(), "game"), count(series.samples().seeds(), "seed"));
    let [wins, losses, draws] = [wins, losses, draws].map(grouped);
    writeln!(
        out,
        "{a} against {b}: {wins} won, {losses} lost, {draws} drawn {FAINT}({games}, \
         {seeds}){FAINT:#}\n"
    )?;
    let mut line = |label: &str, estimate: Estimate, show: fn(f64) -> String| {
        let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(show);
        writeln!(out, "  {label:5} {STRONG}{value:>6}{STRONG:#}   95% interval {low} to {high}")
    };
    line("score", series.score(), percent)?;
    // Adding zero turns a negative zero into a plain one.
    line("Elo", series.score().to_elo(), |elo| format!("{:+}", elo.round() + 0.0))?;
    writeln!(out)
}

fn conclusion(
    series: &Series,
    verdict: Option<Verdict>,
    margin: u32,
    [a, b]: &[String; 2],
) -> String {
    let score = series.score();
    match verdict {
        Some(Verdict::Better) => format!("{a} is better, says the sequential test."),
        Some(Verdict::Worse) => format!("{b} is better, says the sequential test."),
        Some(Verdict::Even) => {
            format!("The two are within {margin} Elo, says the sequential test.")
        }
        Some(Verdict::Undecided) => "The sequential test ended without an answer.".to_owned(),
        None if score.low > 0.5 => format!("{a} is better."),
        None if score.high < 0.5 => format!("{b} is better."),
        None if series.samples().repeats * 2 > series.samples().seeds() => {
            "These games do not show which is better. Let the seed choose the map or the angles."
                .to_owned()
        }
        None => {
            "These games do not show which is better. Add --sprt to play until they do.".to_owned()
        }
    }
}

fn write_notes(
    out: &mut impl Write,
    series: &Series,
    names: &[String; 2],
    args: &Args,
) -> io::Result<()> {
    let note = format!("{WARNING}note{WARNING:#}");
    let samples = series.samples();
    if samples.repeats > 0 {
        let (repeats, seeds) = (grouped(samples.repeats), grouped(samples.seeds()));
        writeln!(
            out,
            "{note}: {repeats} of the {seeds} seeds only repeated another's games, and add no \
             evidence."
        )?;
    }
    for (name, games) in names.iter().zip(series.faulty_games).filter(|&(_, games)| games > 0) {
        writeln!(
            out,
            "{note}: {name} had faults in {}; `arena run` shows them.",
            count(games, "game")
        )?;
    }
    if !series.losses.is_empty() {
        writeln!(out, "\nWatch {} lose:", names[0])?;
    }
    series.losses.iter().try_for_each(|&loss| writeln!(out, "  {}", args.command("view", loss)))
}

impl Args {
    /// The command that plays one game of the series again.
    fn command(&self, subcommand: &str, Loss { seed, side }: Loss) -> String {
        let bots = [&self.a, &self.b].map(|bot| shell_word(bot));
        let options = MatchOptions { seed, ..self.options.clone() };
        format!("arena {subcommand} {} {} {options}", bots[side], bots[side.other()])
    }
}
