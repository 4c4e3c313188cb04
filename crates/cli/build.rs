//! Lists `bots/` and `lessons/` for the binary to embed, so that adding either is adding files.

use std::path::Path;
use std::{env, fs, io};

fn main() -> io::Result<()> {
    let bots = names_in("bots")?.into_iter();
    embed(
        "bots",
        bots.filter_map(|file| Some((file.strip_suffix(".py")?.into(), format!("bots/{file}")))),
    )?;
    let mut files = Vec::new();
    for lesson in names_in("lessons")? {
        let names = names_in(&format!("lessons/{lesson}")).unwrap_or_default();
        let texts = names.iter().filter(|name| name.ends_with(".py") || name.ends_with(".toml"));
        files.extend(
            texts.map(|name| (format!("{lesson}/{name}"), format!("lessons/{lesson}/{name}"))),
        );
    }
    embed("lessons", files.into_iter())
}

/// Hidden files, which editors leave, are passed over.
fn names_in(folder: &str) -> io::Result<Vec<String>> {
    let names = fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into()));
    let mut names: Vec<String> = names.collect::<io::Result<_>>()?;
    names.retain(|name| !name.starts_with('.'));
    names.sort();
    Ok(names)
}

/// Writes `FOLDER.rs`: a slice of each name with the text of its file.
fn embed(folder: &str, files: impl Iterator<Item = (String, String)>) -> io::Result<()> {
    println!("cargo::rerun-if-changed={folder}");
    let items: Vec<_> =
        files.map(|(name, path)| format!("({name:?}, {})", include(&path))).collect();
    let out = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(Path::new(&out).join(format!("{folder}.rs")), format!("&[{}]", items.join(",\n")))
}

fn include(path: &str) -> String {
    format!("include_str!(concat!(env!(\"CARGO_MANIFEST_DIR\"), \"/\", {path:?}))")
}
