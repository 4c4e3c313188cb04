//! The files that tell Python's own tools about the game, for a folder of bots.

use std::fs;
use std::path::{Path, PathBuf};

use arena_bot::LIBRARY;

use crate::failure::Result;
use crate::files;

/// Writes those that `folder` lacks, and gives their paths. No file is ever replaced.
pub fn write_missing(folder: &Path) -> Result<Vec<PathBuf>> {
    let stubs = [("arena.pyi", LIBRARY.stub()), ("__builtins__.pyi", LIBRARY.builtins_stub())];
    let ruff = ruff_settings(folder).map(|settings| ("ruff.toml", settings));
    let mut written = Vec::new();
    for (name, text) in stubs.into_iter().chain(ruff) {
        let path = folder.join(name);
        if path.symlink_metadata().is_err() {
            files::create(&path, text.as_bytes())?;
            written.push(path);
        }
    }
    Ok(written)
}

/// Ruff reads only the nearest settings. So a folder that has its own gets none, and any that are
/// further up are extended.
fn ruff_settings(folder: &Path) -> Option<String> {
    let folder = fs::canonicalize(Path::new(".").join(folder)).ok()?;
    let nearest =
        folder.ancestors().enumerate().find_map(|(up, folder)| Some((up, ruff_file(folder)?)));
    let extend = match nearest {
        Some((0, _)) => return None,
        Some((up, name)) => format!("extend = \"{}{name}\"\n", "../".repeat(up)),
        None => String::new(),
    };
    let names = LIBRARY.names().map(|name| format!("    \"{name}\",\n")).collect::<String>();
    Some(format!(
        "# Tells Ruff the names that the game gives every bot. This file is only for editors.\n\
         {extend}extend-exclude = [\"arena.pyi\", \"__builtins__.pyi\"]\nbuiltins = [\n{names}]\n"
    ))
}

/// The name of the file in `folder` that holds settings for Ruff.
fn ruff_file(folder: &Path) -> Option<&'static str> {
    let has_section = |name: &&str| {
        fs::read_to_string(folder.join(name)).is_ok_and(|text| text.contains("[tool.ruff"))
    };
    let own = [".ruff.toml", "ruff.toml"].into_iter().find(|name| folder.join(name).exists());
    own.or(Some("pyproject.toml").filter(has_section))
}
