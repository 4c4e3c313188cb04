use std::io::Write;
use std::path::PathBuf;

use arena_engine::{Map, NAMED_MAPS};

use crate::failure::Result;
use crate::options::read_map;
use crate::terminal;

/// List the built-in maps, or print one to start your own from
#[derive(clap::Args)]
pub struct Args {
    /// The map to print
    #[arg(value_name = "NAME_OR_FILE")]
    map: Option<PathBuf>,
    /// Print the map that this seed generates
    #[arg(long, value_name = "N", conflicts_with = "map")]
    seed: Option<u64>,
}

pub fn run(args: Args) -> Result {
    let mut out = terminal::stdout();
    match args.map.as_deref().map(read_map).transpose()?.or(args.seed.map(Map::generate)) {
        Some(map) => write!(out, "{map}")?,
        None => {
            NAMED_MAPS.iter().try_for_each(|map| writeln!(out, "{:10}{}", map.name, map.about))?
        }
    }
    Ok(out.flush()?)
}
