use std::io::Write;
use std::path::PathBuf;

use crate::bots::{self, BotFile};
use crate::failure::Result;
use crate::options::MatchOptions;
use crate::{summary, terminal};

/// Play one match between two bots
#[derive(clap::Args)]
pub struct Args {
    /// The first bot: a file, or the name of a built-in one
    a: PathBuf,
    /// The second bot
    b: PathBuf,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    options: MatchOptions,
}

pub fn run(args: Args) -> Result {
    let files = [BotFile::read(&args.a)?, BotFile::read(&args.b)?];
    let setup = args.options.setup()?;
    let [a, b] = bots::compile_pair(&files)?;
    let mut game = bots::start(&files, [&a, &b], &setup, args.options.seed)?;
    game.play();

    let report = game.report();
    if args.json {
        return terminal::print_json(&report);
    }
    let mut out = terminal::stdout();
    summary::write_prints(&mut out, &report)?;
    out.flush()?;
    summary::write_faults(&mut terminal::stderr(), &report, &files)?;
    summary::write_result(&mut out, &report, game.world())?;
    Ok(out.flush()?)
}
