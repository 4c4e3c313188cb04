//! Lists `bots/` and `lessons/` for the binary to embed, so that adding either is adding files.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    embed("bots", |file| {
        let name = file.strip_suffix(".py")?;
        Some(format!("({name:?}, {})", include(&format!("bots/{file}"))))
    })?;
    embed("lessons", |name| {
        let path = |file| format!("lessons/{name}/{file}");
        let exists = |file| Path::new(&path(file)).is_file();
        let enemy = if exists("enemy.py") { path("enemy.py") } else { "bots/idle.py".into() };
        let files = [path("lesson.toml"), path("starter.py"), path("solution.py"), enemy];
        let files = files.map(|path| include(&path)).join(", ");
        exists("lesson.toml").then(|| format!("({name:?}, [{files}])"))
    })
}

/// Writes `FOLDER.rs`: a slice with what `item` makes of each name in the folder, in order.
fn embed(folder: &str, item: impl Fn(&str) -> Option<String>) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let mut items = Vec::new();
    for entry in fs::read_dir(folder)? {
        items.extend(item(&entry?.file_name().to_string_lossy()));
    }
    items.sort();
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&out).join(format!("{folder}.rs")), format!("&[{}]", items.join(",\n")))
}

fn include(path: &str) -> String {
    format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))")
}
