//! Players' snapshot tests: finding them, running them, and comparing what they did.

mod case;
pub mod record;
pub mod snapshot;

use std::fs;
use std::path::{Path, PathBuf};

use subpy_message::{Message, msg};

pub use self::case::read_match_test;
use crate::failure::{Failure, Result};
use crate::files;

pub const WHAT_A_TEST_IS: Message = msg!(
    "a test is a script, NAME.test.py, or a match, NAME.test.toml, \
    which can be as short as the line  a = \"my_bot.py\""
);

fn has_ending(path: &Path, ending: &str) -> bool {
    path.to_string_lossy().to_ascii_lowercase().ends_with(ending)
}

pub fn is_match_test(path: &Path) -> bool {
    has_ending(path, ".test.toml")
}

/// The tests at `path`, in the order of their names. A file that is named outright needs no
/// `.test`.
pub fn find(path: &Path) -> Result<Vec<PathBuf>> {
    if path.is_dir() {
        return find_below(path);
    }
    fs::metadata(path).map_err(|error| files::cannot_read(path, &error))?;
    if !has_ending(path, ".py") && !is_match_test(path) {
        return Err(
            Failure::new(msg!("{path} is not a test", path = path.display())).help(WHAT_A_TEST_IS)
        );
    }
    Ok(vec![path.to_owned()])
}

/// Hidden files and links to folders are passed over.
fn find_below(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut tests = Vec::new();
    for path in files::list(folder)? {
        if path.is_dir() && !path.is_symlink() {
            tests.extend(find_below(&path)?);
        } else if has_ending(&path, ".test.py") || is_match_test(&path) {
            tests.push(path.strip_prefix(".").unwrap_or(&path).to_owned());
        }
    }
    Ok(tests)
}
