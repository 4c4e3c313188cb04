//! Replays, pages, traces, the server, the debugger and snapshot tests, through the command.

mod debugger;
mod outputs;
#[path = "../scratch/mod.rs"]
mod scratch;
mod server;
mod snapshots_of_bots;

use std::path::Path;

use scratch::{Scratch, command};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
