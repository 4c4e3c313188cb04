//! Breakout with a paddle that a Sub-Python script moves: the worked example of
//! `docs/embedding.md`. Only `api` and `play` touch the interpreter.

mod api;
mod game;
mod picture;
mod play;
mod rule;
#[cfg(test)]
mod tests;

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, value_parser};

use crate::game::{Bricks, Game};
use crate::rule::{Fix, Model, Rule};

/// Breakout, played by a Sub-Python script
#[derive(Parser)]
#[command(name = "breakout")]
struct Args {
    /// How the paddle sends the ball back
    #[arg(long, value_enum, default_value = "angle")]
    model: Model,
    /// Under `angle`, how far from the vertical the paddle's ends send the ball
    #[arg(long, value_name = "DEGREES", default_value = "60", value_parser = max_angle)]
    max_angle: Fix,
    /// Find the rule out by experiment, on a field without bricks
    #[arg(long)]
    probe: bool,
    /// A script of your own, in place of aimer.py or probe.py
    #[arg(long, value_name = "FILE")]
    bot: Option<PathBuf>,
    /// Decides the serves and the script's random numbers
    #[arg(long, value_name = "N", default_value_t = 1)]
    seed: u64,
    /// The most frames to play [default: 20000, or 1000000 with --probe]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    frames: Option<u32>,
    /// Print only a picture of the ball's paths
    #[arg(long)]
    svg: bool,
}

fn max_angle(text: &str) -> Result<Fix, &'static str> {
    let degrees = text.parse().ok().filter(|degrees: &Fix| (0..=89).contains(degrees));
    degrees.ok_or("it must be from 0 to 89, as a ball at 90 degrees never comes back")
}

/// Adds what is to be printed to `out`, even if the script then fails.
fn run(args: &Args, out: &mut String) -> Result<(), String> {
    let (library, bricks, frames, file, source) = match args.probe {
        true => (&api::PROBE, Bricks::NONE, 1_000_000, "probe.py", include_str!("probe.py")),
        false => (&api::PLAYER, Bricks::ALL, 20_000, "aimer.py", include_str!("aimer.py")),
    };
    let file = args.bot.as_ref().map_or(file.into(), |path| path.to_string_lossy());
    let source = args.bot.as_ref().map_or(Ok(source.into()), fs::read_to_string);
    let source = source.map_err(|error| format!("error: cannot read {file}: {error}"))?;
    let program = play::compile(&file, &source, library)?;

    let game = Game::new(Rule { model: args.model, max_angle: args.max_angle }, bricks, args.seed);
    let played = play::play(&program, game, args.seed, args.frames.unwrap_or(frames));
    let api::Table { game, printed, is_stopped } = played.table();
    let summary = format!(
        "{}: {} frames; bricks left: {}; balls lost: {}",
        args.model.name(),
        game.frame,
        game.bricks.centres().count(),
        played.balls_lost()
    );
    match (args.svg, args.probe) {
        (true, _) => *out += &picture::svg(game, &played.track, &summary),
        (false, true) => *out += printed,
        (false, false) => {
            *out += &format!("{printed}{summary}\nmost fuel in a frame: {}\n", played.most_fuel)
        }
    }
    match &played.error {
        Some(error) => Err(error.render(&file, false)),
        None if args.probe && !is_stopped && !args.svg => {
            Err(format!("error: the probe had not finished after {} frames", game.frame))
        }
        None => Ok(()),
    }
}

fn main() -> ExitCode {
    let mut out = String::new();
    let result = run(&Args::parse(), &mut out);
    let unwritten = io::stdout().write_all(out.as_bytes()).err();
    let unwritten = unwritten.filter(|error| error.kind() != ErrorKind::BrokenPipe);
    let Some(problem) = result.err().or(unwritten.map(|error| format!("error: {error}"))) else {
        return ExitCode::SUCCESS;
    };
    eprintln!("{}", problem.trim_end());
    ExitCode::FAILURE
}
