//! Waiting for a file to be saved.
//!
//! It compares what a few small files hold, a few times a second. Unlike the system's
//! notifications, that works the same for editors that save by renaming, through links, and on
//! network drives.

use std::path::PathBuf;
use std::thread;
use std::time::Duration;

use arena_engine::MAX_REPLAY_BYTES;

use crate::files;

/// The time between two looks.
pub const PAUSE: Duration = Duration::from_millis(100);

type Contents = Vec<Option<Vec<u8>>>;

pub struct Watcher<F> {
    paths: F,
    /// What `paths` last gave, which changes only with what those files hold.
    listed: Vec<PathBuf>,
    known: Contents,
    last_seen: Contents,
}

impl<F: Fn() -> Vec<PathBuf>> Watcher<F> {
    /// Make it before reading the files, so that no save is missed.
    pub fn new(paths: F) -> Self {
        let listed = paths();
        let known = read(&listed);
        Self { last_seen: known.clone(), known, listed, paths }
    }

    /// Returns once the files have changed.
    pub fn wait(&mut self) {
        while !self.has_changed() {
            thread::sleep(PAUSE);
        }
    }

    /// Takes one look. A change counts once it has held still, as a save can take several steps.
    pub fn has_changed(&mut self) -> bool {
        let mut now = read(&self.listed);
        if now != self.last_seen {
            self.listed = (self.paths)();
            now = read(&self.listed);
        }
        let has_changed = now == self.last_seen && now != self.known;
        if has_changed {
            self.known.clone_from(&now);
        }
        self.last_seen = now;
        has_changed
    }
}

fn read(paths: &[PathBuf]) -> Contents {
    // Reading a pipe would empty it. A folder counts by being there, since it may be imported.
    let read = |path: &PathBuf| match path.is_file() {
        true => files::read_bytes(path, MAX_REPLAY_BYTES).ok(),
        false => path.is_dir().then(Vec::new),
    };
    paths.iter().map(read).collect()
}
