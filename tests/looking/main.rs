//! Replays, pages, traces, the server, the debugger and snapshot tests, through the command.

mod debugger;
#[path = "../desk/mod.rs"]
mod desk;
mod outputs;
mod server;
mod snapshots_of_bots;

use std::path::Path;

use desk::{Desk, command};

fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR"))
}
