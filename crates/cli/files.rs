//! Reading the user's files, and writing in one step. Paths from options go through `output`.

use std::fs::{self, File};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use subpy_message::{Message, msg};
use tempfile::NamedTempFile;

use crate::failure::{Failure, Result};
use crate::misnamed;

/// The size of the largest bot, script, map or scenario.
pub const MAX_TEXT_BYTES: usize = subpy_syntax::limits::SOURCE_BYTES;

/// Says why `path` could not be read, and which file may have been meant.
pub fn cannot_read(path: &Path, error: &io::Error) -> Failure {
    let cause = match (error.kind(), fs::read_link(path)) {
        (ErrorKind::NotFound, Ok(target)) => {
            msg!("it is a link to {target}, which is not there", target = target.display())
        }
        (ErrorKind::NotFound, _) => msg!("there is no such file"),
        _ => cause(path, error),
    };
    let failure = Failure::new(msg!("cannot read {path}: {cause}", path = path.display()));
    misnamed::advice_for_missing(path).into_iter().fold(failure, Failure::help)
}

/// Says why `path` could not be written.
pub fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let cause = match error.kind() {
        ErrorKind::BrokenPipe => return Failure::ClosedPipe,
        ErrorKind::NotFound if !folder_of(path).is_dir() => msg!("its folder does not exist"),
        ErrorKind::PermissionDenied => msg!("it is read-only, or its folder is"),
        _ => cause(path, error),
    };
    Failure::new(msg!("cannot write {path}: {cause}", path = path.display()))
}

fn cause(path: &Path, error: &io::Error) -> Message {
    if path.is_dir() { msg!("it is a folder, not a file") } else { msg!("{error}") }
}

/// The first `limit` bytes of a file.
pub fn read_start(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let read = File::open(path).and_then(|file| file.take(limit as u64).read_to_end(&mut bytes));
    read.map(|_| bytes).map_err(|error| cannot_read(path, &error))
}

/// Reads a file of at most `limit` bytes, a whole number of MiB. It stops there in a larger one.
pub fn read_bytes(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let bytes = read_start(path, limit + 1)?;
    if bytes.len() > limit {
        let (path, limit) = (path.display(), limit >> 20);
        return Err(Failure::new(msg!("{path} is larger than the limit of {limit} MiB")));
    }
    Ok(bytes)
}

/// Reads a file that a person has typed. A byte order mark and CRLF are left for its parser.
pub fn read_text(path: &Path) -> Result<String> {
    let text = decode(path, read_bytes(path, MAX_TEXT_BYTES)?)?;
    // Nobody types a zero byte, but UTF-16 has one beside each English letter.
    match text.split_once('\0') {
        Some((before, _)) => Err(not_utf8(path, before.split('\n').count())),
        None => Ok(text),
    }
}

/// Reads a bot or a script. Of one that is too large it gives just enough for the parser to refuse.
pub fn read_source(path: &Path) -> Result<String> {
    arena_folder::text_of(path).map_err(|error| text_failure(path, &error))
}

/// The bytes of `path` as text.
pub fn decode(path: &Path, bytes: Vec<u8>) -> Result<String> {
    String::from_utf8(bytes).map_err(|error| text_failure(path, &io::Error::other(error)))
}

fn text_failure(path: &Path, error: &io::Error) -> Failure {
    let line = arena_folder::first_foreign_line(error);
    line.map_or_else(|| cannot_read(path, error), |line| not_utf8(path, line))
}

/// Refuses a file that is in another encoding, from this line on.
pub fn not_utf8(path: &Path, line: usize) -> Failure {
    Failure::new(msg!("{path}:{line}: this file is not UTF-8 text", path = path.display()))
        .help(arena_folder::SAVE_AS_UTF8)
}

/// The paths in a folder, in order. Hidden ones are left out: macOS and editors put `._bot.py` and
/// `.#bot.py` beside the real ones.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<io::Result<Vec<_>>>);
    let mut entries = entries.map_err(|error| {
        Failure::new(msg!("cannot list {folder}: {error}", folder = folder.display()))
    })?;
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_cached_key(fs::DirEntry::file_name);
    Ok(entries.iter().map(fs::DirEntry::path).collect())
}

/// Replaces a file in one step, whatever it holds. A link stays, and its target changes.
pub fn replace(path: &Path, contents: &[u8]) -> Result {
    let replace = |target: PathBuf| Ok(finished_draft(&target, contents)?.persist(&target)?);
    resolve(path).and_then(replace).map(drop).map_err(|error| cannot_write(path, &error))
}

/// Makes a new file in one step, and refuses if the path is taken.
pub fn create(path: &Path, contents: &[u8]) -> Result {
    let created = finished_draft(path, contents).and_then(|d| Ok(d.persist_noclobber(path)?));
    created.map(drop).map_err(|error| match error.kind() {
        ErrorKind::AlreadyExists => {
            Failure::new(msg!("{path} already exists, so it is left alone", path = path.display()))
        }
        _ => cannot_write(path, &error),
    })
}

/// An empty temporary file beside `path`, with its permissions, or else those of any new file.
pub fn draft(path: &Path) -> io::Result<NamedTempFile> {
    let draft = tempfile::Builder::new().make_in(folder_of(path), |path| File::create_new(path))?;
    if let Ok(old) = fs::metadata(path) {
        // Some drives have no permissions to set.
        let _ = draft.as_file().set_permissions(old.permissions());
    }
    Ok(draft)
}

fn finished_draft(path: &Path, contents: &[u8]) -> io::Result<NamedTempFile> {
    let mut draft = draft(path)?;
    draft.write_all(contents).map(|()| draft)
}

/// Gives `out` what `fill` writes, through a buffer.
pub fn fill_buffered(
    out: impl Write,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let mut out = BufWriter::new(out);
    fill(&mut out)?;
    out.flush()
}

/// The one path of a file that need not exist yet, with every link and `..` followed.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    match fs::canonicalize(path) {
        // Links in a circle give another error.
        Err(error) if error.kind() == ErrorKind::NotFound => match fs::read_link(path) {
            Ok(target) => resolve(&folder_of(path).join(target)),
            Err(_) => resolve_folder(path),
        },
        resolved => resolved,
    }
}

/// As [`resolve`], but a link at the end is not followed.
pub fn resolve_folder(path: &Path) -> io::Result<PathBuf> {
    Ok(fs::canonicalize(folder_of(path))?.join(path.file_name().ok_or(ErrorKind::NotFound)?))
}

pub fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}
