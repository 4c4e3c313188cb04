use std::io::Write;
use std::ops::ControlFlow;
use std::path::PathBuf;

use arena_bot::{Match, Report};
use arena_debug::{Film, LineCost, Profiler};
use arena_engine::{Recorder, Side};
use serde::Serialize;
use subpy_message::msg;

use crate::bots::BotFile;
use crate::failure::Result;
use crate::output::{Claims, REPLAY};
use crate::pairing::{Pairing, Ready};
use crate::terminal::{self, SIDES, printable};
use crate::viewing::{ViewingOptions, profile};
use crate::{summary, troubles};

/// Play one match between two bots
#[derive(clap::Args)]
pub struct Args {
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// Write a small file from which `arena replay` and `arena view` play the match again
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    viewing: ViewingOptions,
    /// Show which lines of each bot used its fuel
    #[arg(long)]
    profile: bool,
    #[command(flatten)]
    pairing: Pairing,
}

#[derive(Serialize)]
struct Document<'a> {
    #[serde(flatten)]
    report: Report<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    profile: Option<Profile>,
}

#[derive(Serialize)]
struct Profile {
    a: Vec<LineCost>,
    b: Vec<LineCost>,
}

pub fn run(args: Args) -> Result {
    let mut ready = args.pairing.start(args.profile)?;
    let profile = play(&args, &mut ready)?;
    let Ready { files, game, .. } = ready;

    let report = game.report();
    let (printed, troubles) = match args.json {
        // The document has the faults.
        true => (terminal::print_json(&Document { report, profile }), troubles::warnings(&files)),
        false => (print(&game, &files, profile), troubles::of_match(&files, &game)),
    };
    printed?;
    // They come last, so that they stay on a small screen.
    Ok(terminal::stderr().write_all(troubles.as_bytes())?)
}

fn print(game: &Match, files: &[BotFile; 2], profile: Option<Profile>) -> Result {
    let (mut out, report) = (terminal::stdout(), game.report());
    summary::write_prints(&mut out, &report)?;
    summary::write_result(&mut out, &report, game.world())?;
    for (side, costs) in Side::BOTH.into_iter().zip(profile.into_iter().flat_map(|p| [p.a, p.b])) {
        let (style, label) = (SIDES[side], printable(&files[side].label));
        let bot = format!("{style}{label} ({}){style:#}", side.letter());
        writeln!(out, "\n{}", msg!("Fuel by line in {bot}"))?;
        profile::write(&mut out, &files[side], costs)?;
    }
    Ok(out.flush()?)
}

/// Plays the match, and writes the files that were asked for.
fn play(args: &Args, Ready { bots, setup, game, .. }: &mut Ready) -> Result<Option<Profile>> {
    let mut claims = Claims::apart_from(args.pairing.paths());
    let onlookers = args.viewing.claim(&mut claims)?;
    let replay = claims.output(args.replay.as_deref(), &REPLAY)?;
    if onlookers.is_empty() && replay.is_none() && !args.profile {
        game.play();
        return Ok(None);
    }
    let (names, seed) = (bots.each_ref().map(|bot| bot.name()), args.pairing.options.seed);
    let mut recorder = Recorder::new(names, &setup.scenario, seed);
    let profiler = args.profile.then(|| Profiler::attach(game));
    let film = Film::new(names, game.world(), seed, Some(setup.fuel));
    onlookers.watch(names, film, |observer| {
        game.play_with(|frame| {
            recorder.record(frame.world, frame.actions);
            profiler.iter().for_each(|profiler| profiler.add(frame));
            observer(frame)
        })?;
        ControlFlow::Continue(game.world().clone())
    })?;
    if let Some(output) = replay {
        output.write(|out| out.write_all(&recorder.finish(game.world()).to_bytes()))?;
    }
    Ok(profiler.map(|p| Profile { a: p.costs(Side::A), b: p.costs(Side::B) }))
}
