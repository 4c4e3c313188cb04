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

const PAUSE: Duration = Duration::from_millis(100);

type Contents = Vec<Option<Vec<u8>>>;

pub struct Watcher<F> {
    paths: F,
    known: Contents,
}

impl<F: Fn() -> Vec<PathBuf>> Watcher<F> {
    /// Make it before reading the files, so that no save is missed.
    pub fn new(paths: F) -> Self {
        Self { known: read(paths()), paths }
    }

    /// Returns once the files have changed and then held still, as a save can take several steps.
    pub fn wait(&mut self) {
        let mut last = self.known.clone();
        loop {
            thread::sleep(PAUSE);
            let now = read((self.paths)());
            if now == last && now != self.known {
                self.known = now;
                return;
            }
            last = now;
        }
    }
}

fn read(paths: Vec<PathBuf>) -> Contents {
    let read = |path: &PathBuf| files::read_bytes(path, MAX_REPLAY_BYTES).ok();
    // Reading a pipe would empty it.
    paths.iter().map(|path| Some(path).filter(|path| path.is_file()).and_then(read)).collect()
}
