//! The `file:` addresses by which an editor names files.

use std::path::PathBuf;

use percent_encoding::{CONTROLS, percent_decode_str, utf8_percent_encode};

/// The path of a file on this computer, with every link followed. It need not be saved yet.
pub(crate) fn path_of(uri: &str) -> Option<PathBuf> {
    let path = percent_decode_str(uri.strip_prefix("file:///")?).decode_utf8().ok()?;
    let path = PathBuf::from(if cfg!(windows) { path.into_owned() } else { format!("/{path}") });
    let unsaved = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    path.canonicalize().ok().or_else(unsaved)
}

/// The address of an imported file, whose `path` has only the characters of names, and `/`.
pub(crate) fn beside(main: &str, path: &str) -> String {
    format!("{}{}", main.trim_end_matches(|c| c != '/'), utf8_percent_encode(path, CONTROLS))
}
