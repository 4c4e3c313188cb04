use std::io::{self, Write};
use std::path::PathBuf;

use arena_engine::Side;
use arena_league::stats::{Estimate, Sprt, Verdict};
use arena_league::{Duel, DuelResult, Loss, Record, Schedule, Series};
use serde::Serialize;
use subpy_message::{Message, msg};

use crate::bots::{self, BotFile};
use crate::failure::{Failure, Result};
use crate::options::MatchOptions;
use crate::series::{self, Jobs, Progress, percent};
use crate::terminal::{self, FAINT, SIDES, STRONG, grouped, note_line, printable, shell_word};
use crate::{counts, troubles};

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

    let warnings = troubles::warnings(&files);
    if !warnings.is_empty() {
        writeln!(terminal::stderr(), "{}", warnings.trim_start())?;
    }
    let mut progress = Progress::new(games, args.options.fuel);
    let result = Duel { bots: [&a, &b], schedule: &schedule, sprt }
        .play(args.jobs.count(), |games| progress.add([&files[0].label, &files[1].label], games));
    drop(progress);
    let (series, verdict) = match result {
        DuelResult::Played(series, verdict) => (series, verdict),
        DuelResult::Failed { seed, first_side, errors } => {
            let seated = [&files[first_side], &files[first_side.other()]];
            let shown = errors.iter().map(|failed| seated[failed.side].load_failure(failed));
            let command = args.command("run", Loss { seed, side: first_side });
            let stopped = Failure::new(msg!("a bot does not load with seed {seed}"))
                .help(msg!("to see it again: {command}"));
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
    write_notes(&mut out, &series, &files, &names, &args)?;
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
        faulty_games: series.conduct.map(|conduct| conduct.faulty_games),
        lost: &series.losses,
        sprt,
    }
}

fn write_score(out: &mut impl Write, series: &Series, [a, b]: &[String; 2]) -> io::Result<()> {
    let Record { wins, losses, draws } = series.record;
    let (games, seeds) =
        (counts::games(series.record.games()), counts::seeds(series.samples().seeds()));
    let [wins, losses, draws] = [wins, losses, draws].map(grouped);
    let record = msg!("{a} against {b}: {wins} won, {losses} lost, {draws} drawn");
    writeln!(out, "{record} {FAINT}{}{FAINT:#}\n", msg!("({games}, {seeds})"))?;
    let mut line = |label: Message, estimate: Estimate, show: fn(f64) -> String| {
        let [value, low, high] = [estimate.value, estimate.low, estimate.high].map(show);
        let interval = msg!("95% interval {low} to {high}");
        writeln!(out, "  {label:5} {STRONG}{value:>6}{STRONG:#}   {interval}")
    };
    line(msg!("score"), series.score(), percent)?;
    // Adding zero turns a negative zero into a plain one.
    line(msg!("Elo"), series.score().to_elo(), |elo| format!("{:+}", elo.round() + 0.0))?;
    writeln!(out)
}

fn conclusion(
    series: &Series,
    verdict: Option<Verdict>,
    margin: u32,
    [a, b]: &[String; 2],
) -> Message {
    let score = series.score();
    let better = |bot: &str| msg!("{bot} is better.");
    let better_by_test = |bot: &str| msg!("{bot} is better, says the sequential test.");
    match verdict {
        Some(Verdict::Better) => better_by_test(a),
        Some(Verdict::Worse) => better_by_test(b),
        Some(Verdict::Even) => msg!("The two are within {margin} Elo, says the sequential test."),
        Some(Verdict::Undecided) => msg!("The sequential test ended without an answer."),
        None if score.low > 0.5 => better(a),
        None if score.high < 0.5 => better(b),
        None if series.samples().repeats * 2 > series.samples().seeds() => msg!(
            "These games do not show which is better. Let the seed choose the map or the angles."
        ),
        None => msg!("These games do not show which is better. Add --sprt to play until they do."),
    }
}

fn write_notes(
    out: &mut impl Write,
    series: &Series,
    files: &[BotFile; 2],
    names: &[String; 2],
    args: &Args,
) -> io::Result<()> {
    let (samples, mut notes) = (series.samples(), Vec::new());
    if samples.repeats > 0 {
        let (repeats, seeds) = (grouped(samples.repeats), grouped(samples.seeds()));
        notes.push(msg!(
            "{repeats} of the {seeds} seeds only repeated another's games, and add no evidence."
        ));
    }
    for (file, conduct) in files.iter().zip(series.conduct) {
        if conduct.faulty_games > 0 {
            let (name, games) = (&file.name, counts::games(conduct.faulty_games));
            notes.push(msg!("{name} had faults in {games}; `arena run` shows them."));
        }
        if conduct.never_acted() && !file.is_built_in() {
            notes.push(troubles::never_acted(&file.label));
        }
    }
    notes.into_iter().try_for_each(|note| write!(out, "{}", note_line(note)))?;
    if !series.losses.is_empty() {
        writeln!(out, "\n{}", msg!("Watch {bot} lose:", bot = names[0]))?;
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
