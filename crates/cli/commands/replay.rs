use std::io::Write;
use std::path::PathBuf;

use arena_bot::Report;

use crate::failure::Result;
use crate::output::Claims;
use crate::viewing::ViewingOptions;
use crate::viewing::replay::Verified;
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
    viewing: ViewingOptions,
}

pub fn run(args: Args) -> Result {
    let onlookers = args.viewing.claim(&mut Claims::apart_from([&args.file]))?;
    let verified = Verified::read(&args.file)?;
    if !onlookers.is_empty() {
        onlookers.watch(verified.names(), verified.empty_film(), |observer| {
            verified.play_with(observer)
        })?;
    }
    let report = Report::of_world(&verified.end, verified.replay.seed(), verified.names());
    if args.json {
        return terminal::print_json(&report);
    }
    let mut out = terminal::stdout();
    summary::write_result(&mut out, &report, &verified.end)?;
    Ok(out.flush()?)
}
