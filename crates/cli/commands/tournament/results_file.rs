//! Results files, which only ever grow.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use arena_league::{ResultLine, Shard, Tournament};
use subpy_message::msg;

use crate::counts;
use crate::failure::{Failure, Result};
use crate::files::{self, cannot_read, cannot_write};
use crate::output::{self, Claims, Place};
use crate::terminal::{self, grouped};

/// Far more than a line with the two longest names takes.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// The file of `--results`.
pub struct ResultsFile {
    path: PathBuf,
    place: Place,
    /// It is opened for the first line, so that a command that is refused leaves no file.
    out: Option<Box<dyn Write + Send>>,
}

impl ResultsFile {
    pub fn claim(claims: &mut Claims, path: &Path) -> Result<Self> {
        let place = claims.place(path)?;
        match &place {
            Place::File(file) if !file.exists() => {
                files::draft(file).map_err(|error| cannot_write(path, &error))?;
            }
            Place::File(_) => {
                let start = files::read_start(path, 1024)?;
                if !starts_as_results(&start) {
                    return Err(output::not_ours(path, &msg!("a results file in UTF-8")));
                }
            }
            _ => {}
        }
        Ok(Self { path: path.to_owned(), place, out: None })
    }

    /// Makes the file if it is not there.
    pub fn open(&mut self) -> Result {
        self.add("")
    }

    /// One write for each line, so that runs that share the file do not mix their lines.
    pub fn append(&mut self, line: &ResultLine) -> Result {
        self.add(&format!("{line}\n"))
    }

    fn add(&mut self, text: &str) -> Result {
        let mut add = || {
            let out = match &mut self.out {
                Some(out) => out,
                None => self.out.insert(open(&self.place)?),
            };
            out.write_all(text.as_bytes())
        };
        add().map_err(|error| cannot_write(&self.path, &error))
    }
}

/// A killed run may have cut even the first line short.
fn starts_as_results(start: &[u8]) -> bool {
    let text = String::from_utf8_lossy(start);
    let line = text.trim_start_matches('\u{feff}').trim_start().lines().next().unwrap_or_default();
    line.bytes().zip(ResultLine::START.bytes()).all(|(a, b)| a == b)
}

fn open(place: &Place) -> io::Result<Box<dyn Write + Send>> {
    let mut out = place.append()?;
    if let Place::File(path) = place {
        // A killed run may have left half a line, which the next must not be joined to.
        let (mut file, mut last) = (File::open(path)?, [b'\n']);
        if file.metadata()?.len() > 0 {
            file.seek(SeekFrom::End(-1))?;
            file.read_exact(&mut last)?;
        }
        if last != [b'\n'] {
            out.write_all(b"\n")?;
        }
    }
    Ok(out)
}

/// Gives the tournament what its own results file and those to merge hold, and says what came of
/// it.
pub fn recall_all(
    tournament: &mut Tournament,
    shard: Shard,
    own: Option<&ResultsFile>,
    merged: &[PathBuf],
) -> Result {
    let own = own.filter(|own| matches!(own.place, Place::File(_))).map(|own| &own.path);
    let (mut lines, mut stale) = (0, 0);
    let all = tournament.games_to_play(shard);
    for path in own.into_iter().chain(merged) {
        read_lines(path, |line| {
            lines += 1;
            stale += if tournament.recall(&line) { 0 } else { line.games.len() as u64 };
        })?;
    }
    if lines > 0 || !merged.is_empty() {
        let (left, mut err) = (tournament.games_to_play(shard), terminal::stderr());
        let (found, left) = (counts::games(all - left), grouped(left));
        writeln!(err, "{}", msg!("Found {found} already played; {left} left to play."))?;
        if stale > 0 {
            let left_out = msg!(stale =>
                "Left out {stale} stored game of other bots, sources, seeds or options.",
                "Left out {stale} stored games of other bots, sources, seeds or options.",
                stale = grouped(stale));
            writeln!(err, "{left_out}")?;
        }
    }
    Ok(())
}

fn read_lines(path: &Path, mut take: impl FnMut(ResultLine)) -> Result {
    let fail = |error: io::Error| cannot_read(path, &error);
    let mut reader = BufReader::new(File::open(path).map_err(fail)?);
    let mut bytes = Vec::new();
    for number in 1_u64.. {
        bytes.clear();
        if reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(fail)? == 0 {
            break;
        }
        // A line may have been cut within a character.
        match ResultLine::read_all(&String::from_utf8_lossy(&bytes)) {
            Ok(rounds) => rounds.into_iter().for_each(&mut take),
            Err(_) if bytes.contains(&0) && number == 1 => return Err(files::not_utf8(path, 1)),
            Err(error) => {
                let (path, wrong) = (path.display(), error.message());
                return Err(Failure::new(msg!("{path}:{number}: {wrong}")).help(msg!(
                    "delete that line if the file is a results file; any games in it are then \
                     played again"
                )));
            }
        }
    }
    Ok(())
}
