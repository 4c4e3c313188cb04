//! A program's folder on disk, for the command and the language server. An import reaches the
//! `.py` files in and below it, and nothing else.

#![warn(missing_docs)]

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use subpy::syntax::limits::SOURCE_BYTES;
use subpy::{Files, Folder, Found, Library, Message, msg};
use unicode_normalization::UnicodeNormalization;

/// The folder of one main file. All its paths have every link followed.
pub struct Disk<'a> {
    root: PathBuf,
    /// The other entrants of a tournament, and the folders that are theirs.
    barred: Vec<PathBuf>,
    unsaved: BTreeMap<&'a Path, &'a str>,
}

impl<'a> Disk<'a> {
    /// As in Python, that of a link is its target's. A pipe has none.
    pub fn around(main: &Path) -> Option<Self> {
        let main = fs::canonicalize(main).ok().filter(|main| main.is_file())?;
        Some(Self::at(main.parent()?))
    }

    /// `root` has every link followed.
    pub fn at(root: &Path) -> Self {
        Self { root: root.to_owned(), barred: Vec::new(), unsaved: BTreeMap::new() }
    }

    /// The folder itself.
    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Refuses these entrants, and all of the folder of one that has its own below this.
    pub fn barring<'r>(mut self, rivals: impl Iterator<Item = &'r PathBuf>) -> Self {
        let within = rivals.filter(|rival| rival.starts_with(&self.root));
        let whole =
            |rival: &'r PathBuf| rival.parent().filter(|&its| its != self.root).unwrap_or(rival);
        self.barred = within.map(whole).map(Path::to_owned).collect();
        self
    }

    /// Takes these texts, which an editor holds, in place of what is saved.
    pub fn with_unsaved(self, unsaved: impl Iterator<Item = (&'a Path, &'a str)>) -> Self {
        Self { unsaved: unsaved.collect(), ..self }
    }

    /// `source`, with all that it imports from here.
    pub fn read(&self, source: &str, library: &'static Library) -> Files {
        Files::read(source, library, self)
    }

    /// Where the path of an import leads, unless that is out of the folder. Nothing need be there.
    pub fn place(&self, path: &str) -> Option<PathBuf> {
        let named = self.root.join(path);
        Some(fs::canonicalize(&named).unwrap_or(named)).filter(|real| real.starts_with(&self.root))
    }

    /// Each place on which `files` depend, for noticing a change.
    pub fn places(&self, files: &Files) -> Vec<PathBuf> {
        files.looked().filter_map(|(path, _)| self.place(path)).collect()
    }
}

impl Folder for Disk<'_> {
    fn look(&self, path: &str) -> Found {
        let (named, is_file) = (self.root.join(path), path.ends_with(".py"));
        let is_there = if is_file { named.is_file() } else { named.is_dir() };
        if !is_there || !is_spelt_so(&named) {
            return Found::Nothing;
        }
        let Some(real) = self.place(path) else {
            return Found::Refused {
                why: msg!("`{path}` is a link that leads out of the main file's folder"),
                help: msg!("put a copy in its place"),
            };
        };
        if !is_file {
            return Found::Folder;
        }
        if self.barred.iter().any(|barred| real.starts_with(barred)) {
            return Found::Refused {
                why: msg!("`{path}` belongs to another entrant of this tournament"),
                help: msg!("put what both bots need in a file beside them that has no `update`"),
            };
        }
        let text = self.unsaved.get(&*real).map_or_else(|| text_of(&real), |&text| Ok(text.into()));
        text.map_or_else(|error| unreadable(path, &error), |text| Found::File(text.into()))
    }
}

/// Some drives find `Aim.py` for `aim.py`. Python does not, and a bot must play alike everywhere.
fn is_spelt_so(path: &Path) -> bool {
    let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else { return false };
    let name = name.to_string_lossy();
    let mut entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.any(|entry| entry.file_name().to_string_lossy().nfc().eq(name.nfc()))
}

/// Reads source. Of a file that is too large it gives just enough for the parser to refuse.
pub fn text_of(path: &Path) -> io::Result<String> {
    let mut bytes = Vec::new();
    File::open(path)?.take(SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > SOURCE_BYTES {
        return Ok(String::from_utf8_lossy(&bytes).into_owned());
    }
    String::from_utf8(bytes).map_err(io::Error::other)
}

/// The line from which a file is not UTF-8, if that is why [`text_of`] failed.
pub fn first_foreign_line(error: &io::Error) -> Option<usize> {
    let error = error.get_ref()?.downcast_ref::<std::string::FromUtf8Error>()?;
    let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
    Some(valid.iter().filter(|&&byte| byte == b'\n').count() + 1)
}

/// What to do about a file in another encoding.
pub const SAVE_AS_UTF8: Message = msg!("open it in your editor and save it as UTF-8");

fn unreadable(path: &str, error: &io::Error) -> Found {
    let (why, help) = match first_foreign_line(error) {
        Some(line) => (msg!("{path}:{line}: this file is not UTF-8 text"), SAVE_AS_UTF8),
        None => (msg!("cannot read {path}: {error}"), msg!("check that you may read it")),
    };
    Found::Refused { why, help }
}
