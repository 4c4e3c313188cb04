//! The `arena` command. Each subcommand is a file in `commands/`; the modules here are what they
//! share.

mod allocator;
mod bots;
mod commands;
mod counts;
mod editor_files;
mod failure;
mod files;
mod learning;
mod line_editor;
mod listing;
mod markdown;
mod misnamed;
mod options;
mod output;
mod pairing;
mod scripts;
mod series;
mod summary;
mod table;
mod terminal;
mod testing;
mod troubles;
mod viewing;
mod watcher;

use std::process::ExitCode;

use clap::Parser;

/// A tank duel whose bots are written in a sandboxed subset of Python.
#[derive(Parser)]
#[command(name = "arena", version, max_term_width = 100)]
#[command(after_help = "Start with:  arena run starter hunter\nNew to programming?  arena learn")]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    allocator::suit_to(arena_bot::MEMORY);
    match Cli::parse().command.run() {
        Ok(()) => ExitCode::SUCCESS,
        Err(failure) => failure.report(),
    }
}

#[test]
fn the_arguments_are_well_formed() {
    <Cli as clap::CommandFactory>::command().debug_assert();
}
