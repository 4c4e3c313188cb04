//! Compiling a script, with the files that it imports.

use std::path::Path;

use subpy::{Library, Program, Project};

use crate::failure::{Failure, Result};
use crate::{bots, terminal};

/// Gives what errors are to call the file, and the program that `source`, read from it, starts.
pub fn compile(path: &Path, source: &str) -> Result<(String, Program)> {
    let project = match arena_folder::Disk::around(path) {
        Some(disk) => Project::new(source, &Library::SCRIPT, &disk),
        None => Project::alone(source, &Library::SCRIPT),
    };
    let files = project.files().clone();
    let name = bots::label_of(path, &files);
    let program = Program::of(project).map_err(|mut diagnostics| {
        arena_bot::explain_game_names(&mut diagnostics, |file| files.text(file));
        Failure::Rendered(files.render(&diagnostics, &name, terminal::stderr_has_color()))
    })?;
    Ok((name, program))
}
