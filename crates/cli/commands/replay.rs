use std::io::Write;
use std::path::PathBuf;

use arena_bot::Report;

use crate::failure::Result;
use crate::look::LookOptions;
use crate::look::replay::Verified;
use crate::output::Claims;
use crate::{summary, terminal};

/// Work a recorded match out again, and verify it
#[derive(clap::Args)]
pub struct Args {
    /// A file that `arena run --replay` wrote
    file: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    look: LookOptions,
}

pub fn run(args: Args) -> Result {
    let onlookers = args.look.claim(&mut Claims::apart_from([&args.file]))?;
    let verified = Verified::read(&args.file)?;
    if !onlookers.is_empty() {
        onlookers
            .watch(verified.names(), verified.empty_film(), |look| verified.play_with(look))?;
    }
    let report = Report::of_world(&verified.end, verified.replay.seed(), verified.names());
    if args.json {
        return terminal::print_json(&report);
    }
    let mut out = terminal::stdout();
    summary::write_result(&mut out, &report, &verified.end)?;
    Ok(out.flush()?)
}
