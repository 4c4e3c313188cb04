//! Which of a tournament's files are only parts of other entrants.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::bots::BotFile;

/// A file that was entered.
struct Candidate {
    real: PathBuf,
    has_update: bool,
    imports: BTreeSet<PathBuf>,
}

impl Candidate {
    fn read(path: &Path) -> Option<Self> {
        // Reading a pipe would empty it.
        let real = path.canonicalize().ok().filter(|real| real.is_file())?;
        let file = BotFile::read(path).ok()?;
        // One whose `def` has a slip in it is still someone's bot.
        let has_update = arena_bot::has_update(&file.code)
            || file.code.main().lines().any(|line| line.starts_with("def update("));
        let mut imports: BTreeSet<_> = file.places().into_iter().collect();
        imports.remove(&real);
        Some(Self { real, has_update, imports })
    }
}

/// Takes out of `paths` each file that has no `update` and that an entrant imports. Gives all the
/// places that entrants import from.
pub fn set_aside(paths: &mut Vec<PathBuf>) -> BTreeSet<PathBuf> {
    let all: Vec<_> =
        subpy::with_stack(|| paths.iter().map(|path| Candidate::read(path)).collect());
    // Of files that only import each other, none is the other's helper.
    let is_helper = |file: &Candidate| {
        let mut importers = all.iter().flatten().filter(|other| other.imports.contains(&file.real));
        !file.has_update
            && importers.any(|other| other.has_update || !file.imports.contains(&other.real))
    };
    let mut files = all.iter();
    paths.retain(|_| !files.next().and_then(Option::as_ref).is_some_and(is_helper));
    all.into_iter().flatten().flat_map(|file| file.imports).collect()
}
