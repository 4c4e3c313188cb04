//! Reading the user's files, and writing ours without ever losing one of theirs.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use crate::failure::{Failure, Result};

/// The size of the largest bot, script, map or scenario.
pub const MAX_TEXT_BYTES: usize = subpy_syntax::limits::SOURCE_BYTES;

/// Says why `path` could not be used. `verb` is `"read"` or `"write"`.
pub fn cannot(verb: &str, path: &Path, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        _ if path.is_dir() => "it is a folder, not a file".to_owned(),
        ErrorKind::NotFound if verb == "read" => "there is no such file".to_owned(),
        ErrorKind::NotFound => "its folder does not exist".to_owned(),
        _ => error.to_string(),
    };
    Failure::new(format!("cannot {verb} {}: {cause}", path.display()))
}

/// The first `limit` bytes of a file.
fn read_start(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a file of at most `limit` bytes, a whole number of MiB. It stops there in a larger one.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = read_start(path, limit + 1).map_err(|error| cannot("read", path, &error))?;
    if bytes.len() > limit {
        let (path, limit) = (path.display(), limit >> 20);
        return Err(Failure::new(format!("{path} is larger than the limit of {limit} MiB")));
    }
    Ok(bytes)
}

/// Reads a file that a person has typed. A byte order mark and CRLF are left for its parser.
pub fn read_text(path: &Path) -> Result<String> {
    decode(path, read_bytes(path, MAX_TEXT_BYTES)?)
}

/// Reads a bot or a script. Of one that is too large it gives just enough for the parser to refuse.
pub fn read_source(path: &Path) -> Result<String> {
    let bytes =
        read_start(path, MAX_TEXT_BYTES + 1).map_err(|error| cannot("read", path, &error))?;
    if bytes.len() > MAX_TEXT_BYTES {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    decode(path, bytes)
}

/// The bytes of `path` as text.
pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| {
        let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
        let line = valid.iter().filter(|&&byte| byte == b'\n').count() + 1;
        Failure::new(format!("{}:{line}: this file is not UTF-8 text", path.display()))
            .help("open it in your editor and save it as UTF-8")
    })
}

/// A kind of file that a command writes.
pub struct OutputKind {
    /// Such as `"a replay"`.
    pub noun: &'static str,
    /// Whether a file that starts with these bytes, 1 KiB at most, is one that Arena wrote.
    pub recognise: fn(&[u8]) -> bool,
}

/// A path that may be written: nothing is there, or only an earlier output of the same kind.
pub struct Output(PathBuf);

impl Output {
    /// Call this before the work, so that a slip in the path costs no time.
    pub fn claim(path: &Path, kind: &OutputKind) -> Result<Self> {
        let fail = |error: io::Error| cannot("write", path, &error);
        if path.is_dir() {
            return Err(fail(ErrorKind::IsADirectory.into()));
        } else if path.is_file() {
            let start = read_start(path, 1024).map_err(fail)?;
            if !start.is_empty() && !(kind.recognise)(&start) {
                let (path, noun) = (path.display(), kind.noun);
                return Err(Failure::new(format!(
                    "{path} exists and is not {noun}, so it is left alone"
                ))
                .help("choose another name, or delete that file if you do not need it"));
            }
        } else if !folder_of(path).is_dir() {
            return Err(fail(ErrorKind::NotFound.into()));
        }
        Ok(Self(path.to_owned()))
    }

    /// Replaces the file in one step with what `fill` writes.
    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
        replace(&self.0, fill)
    }
}

/// Replaces a file in one step, whatever it holds. Paths from the user go through [`Output`].
pub fn replace(path: &Path, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result {
    let written = if path.exists() && !path.is_file() {
        // A device or a pipe cannot be replaced, only written to.
        File::options().write(true).open(path).and_then(|file| fill_file(&file, fill))
    } else {
        // This follows a link, so that the link stays and its target changes.
        let target = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
        draft(&target, fill).and_then(|draft| Ok(draft.persist(&target).map(drop)?))
    };
    written.map_err(|error| match error.kind() {
        ErrorKind::BrokenPipe => Failure::ClosedPipe,
        _ => cannot("write", path, &error),
    })
}

/// Makes a new file in one step, and refuses if the path is taken.
pub fn create(path: &Path, contents: &[u8]) -> Result {
    draft(path, |out| out.write_all(contents))
        .and_then(|draft| Ok(draft.persist_noclobber(path).map(drop)?))
        .map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => {
                Failure::new(format!("{} already exists, so it is left alone", path.display()))
            }
            _ => cannot("write", path, &error),
        })
}

/// A finished temporary file beside `path`, with the permissions of any new file.
fn draft(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<tempfile::NamedTempFile> {
    let draft = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    fill_file(draft.as_file(), fill)?;
    Ok(draft)
}

fn fill_file(file: &File, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> io::Result<()> {
    let mut out = BufWriter::new(file);
    fill(&mut out)?;
    out.flush()
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: OutputKind = OutputKind { noun: "a note", recognise: |s| s.starts_with(b"note") };

    #[test]
    fn only_our_own_output_is_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let (bot, note) = (folder.path().join("bot.py"), folder.path().join("note"));
        create(&bot, b"mine").unwrap();
        assert!(Output::claim(&bot, &NOTE).is_err() && create(&bot, b"other").is_err());
        assert!(Output::claim(folder.path(), &NOTE).is_err());
        assert!(Output::claim(&folder.path().join("no/note"), &NOTE).is_err());
        for text in ["note 1", "note 2"] {
            Output::claim(&note, &NOTE).unwrap().write(|out| write!(out, "{text}")).unwrap();
        }
        assert!(
            replace(&note, |out| write!(out, "half").and(Err(ErrorKind::Other.into()))).is_err()
        );
        assert_eq!([&bot, &note].map(|path| read_text(path).unwrap()), ["mine", "note 2"]);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
    }
}
