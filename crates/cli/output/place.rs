//! Where a path really leads.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use same_file::Handle;

use crate::files;

pub enum Place {
    /// A file, there or not yet, with every link and `..` on the way to it followed.
    File(PathBuf),
    /// The file that the shell has opened as stdout. To replace it would lose what is printed.
    Stdout,
    /// The same for stderr.
    Stderr,
    /// A device or a pipe, which can only be written to.
    Device(PathBuf),
}

impl Place {
    pub fn of(path: &Path) -> io::Result<Self> {
        let is = |stream: io::Result<Handle>| {
            stream.is_ok_and(|stream| Handle::from_path(path).is_ok_and(|file| file == stream))
        };
        Ok(match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) if !found.is_file() => Self::Device(path.to_owned()),
            Ok(_) if is(Handle::stdout()) => Self::Stdout,
            Ok(_) if is(Handle::stderr()) => Self::Stderr,
            _ => Self::File(files::resolve(path)?),
        })
    }

    /// Opens it to add to what it holds.
    pub fn append(&self) -> io::Result<Box<dyn Write + Send>> {
        Ok(match self {
            Self::File(path) => Box::new(File::options().append(true).create(true).open(path)?),
            Self::Stdout => Box::new(io::stdout()),
            Self::Stderr => Box::new(io::stderr()),
            Self::Device(path) => Box::new(File::options().write(true).open(path)?),
        })
    }
}

/// Fails unless the file that is there may be written, as a read-only or locked one may not.
pub fn check_writable(path: &Path) -> io::Result<()> {
    match File::options().append(true).open(path) {
        Ok(file) if file.metadata()?.permissions().readonly() => {
            Err(ErrorKind::PermissionDenied.into())
        }
        Err(error) if error.kind() != ErrorKind::NotFound => Err(error),
        _ => Ok(()),
    }
}

/// Makes an empty file with a free name beside `path`: `a.old.csv`, or else `a.old-2.csv`.
pub fn reserve_beside(path: &Path, tag: &str) -> io::Result<PathBuf> {
    let mut number = 1;
    loop {
        let tag = if number == 1 { tag.to_owned() } else { format!("{tag}-{number}") };
        let name =
            path.with_extension(tag).with_added_extension(path.extension().unwrap_or_default());
        match File::create_new(&name) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| name),
        }
    }
}
