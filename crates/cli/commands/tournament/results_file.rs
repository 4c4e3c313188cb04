//! Results files, which only ever grow.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use arena_league::{ResultLine, ResultLineError, Shard, Tournament};

use crate::failure::{Failure, Result};
use crate::files::{Output, OutputKind, cannot};
use crate::terminal::{self, count, grouped};

const RESULTS: OutputKind = OutputKind {
    noun: "a results file",
    // A killed run may have cut even the first line short.
    recognise: |start| {
        let first_line = start.iter().take_while(|&&byte| byte != b'\n');
        start.starts_with(b"{") && first_line.zip(ResultLine::START.as_bytes()).all(|(a, b)| a == b)
    },
};
/// Far more than a line with the two longest names takes.
const MAX_LINE_BYTES: u64 = 1 << 16;

/// The file of `--results`.
pub struct ResultsFile {
    path: PathBuf,
    file: File,
}

impl ResultsFile {
    pub fn open(path: &Path) -> Result<Self> {
        Output::claim(path, &RESULTS)?;
        let open = || {
            let mut file = File::options().read(true).append(true).create(true).open(path)?;
            // A killed run may have left half a line, which must not swallow the next.
            let mut last = [b'\n'];
            if file.metadata()?.len() > 0 {
                file.seek(SeekFrom::End(-1))?;
                file.read_exact(&mut last)?;
            }
            if last != [b'\n'] {
                file.write_all(b"\n")?;
            }
            Ok(file)
        };
        Ok(Self {
            path: path.to_owned(),
            file: open().map_err(|error| cannot("write", path, &error))?,
        })
    }

    /// One write for each line, so that runs that share the file do not mix their lines.
    pub fn append(&mut self, line: &ResultLine) -> Result {
        let written = self.file.write_all(format!("{line}\n").as_bytes());
        written.map_err(|error| cannot("write", &self.path, &error))
    }
}

/// Gives the tournament what its own results file and those to merge hold, and says what came of
/// it.
pub fn recall_all(
    tournament: &mut Tournament,
    shard: Shard,
    own: Option<&ResultsFile>,
    merged: &[PathBuf],
) -> Result {
    let own = own.map(|own| &own.path).filter(|path| path.is_file());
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
        writeln!(
            err,
            "Found {} already played; {} left to play.",
            count(all - left, "game"),
            grouped(left)
        )?;
        if stale > 0 {
            writeln!(
                err,
                "Left out {} of other bots, sources, seeds or options.",
                count(stale, "stored game")
            )?;
        }
    }
    Ok(())
}

fn read_lines(path: &Path, mut take: impl FnMut(ResultLine)) -> Result {
    let fail = |error: io::Error| cannot("read", path, &error);
    let mut reader = BufReader::new(File::open(path).map_err(fail)?);
    let mut bytes = Vec::new();
    for number in 1_u64.. {
        bytes.clear();
        if reader.by_ref().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes).map_err(fail)? == 0 {
            break;
        }
        // A line may have been cut within a character.
        match String::from_utf8_lossy(&bytes).trim().parse() {
            Ok(line) => take(line),
            Err(ResultLineError::Cut) => {}
            Err(error) => {
                return Err(Failure::new(format!("{}:{number}: {error}", path.display())).help(
                    "delete that line if the file is a results file; any games in it are \
                        then played again",
                ));
            }
        }
    }
    Ok(())
}
