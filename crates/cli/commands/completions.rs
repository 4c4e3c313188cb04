use std::io::{self, Write};

use clap::CommandFactory;
use clap_complete::Shell;

use crate::Cli;
use crate::failure::Result;

/// Print a script that lets your shell complete `arena` commands
#[derive(clap::Args)]
#[command(after_help = "In bash:  source <(arena completions bash)")]
pub struct Args {
    /// The shell that you use
    shell: Shell,
}

pub fn run(args: Args) -> Result {
    // The generator panics on a closed pipe, so it writes to memory.
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "arena", &mut script);
    Ok(io::stdout().write_all(&script)?)
}
