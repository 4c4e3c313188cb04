//! Lists `bots/*.py` for the binary to embed, so that adding a bot is adding a file.

use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    println!("cargo::rerun-if-changed=bots");
    let folder = Path::new(&env::var("CARGO_MANIFEST_DIR")?).join("bots");
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let file = entry?.file_name().to_string_lossy().into_owned();
        names.extend(file.strip_suffix(".py").map(str::to_owned));
    }
    names.sort();
    let mut list = String::new();
    for name in names {
        let path = format!("/bots/{name}.py");
        writeln!(
            list,
            "({name:?}, include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), {path:?}))),"
        )?;
    }
    Ok(fs::write(Path::new(&env::var("OUT_DIR")?).join("bots.rs"), format!("&[{list}]"))?)
}
