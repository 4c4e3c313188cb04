//! The lines of a results file. Each is a round that stands alone, so files can be appended to,
//! joined and read in any order.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use subpy_message::{Message, msg};

use crate::Game;

const VERSION: u32 = 1;

/// One round of a tournament, as one line of JSON.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ResultLine {
    /// The version of the format. Its key marks the line as one of ours.
    arena_results: u32,
    /// The bots' names, in alphabetical order.
    pub bots: [String; 2],
    /// The seed of both games.
    pub seed: u64,
    /// The first bot as A, and then as B.
    pub games: Vec<Game>,
    /// A checksum of both bots' sources and the conditions: all else that decided the games.
    #[serde(with = "hexadecimal")]
    pub inputs: u64,
}

/// Why a line is no [`ResultLine`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum ResultLineError {
    /// It stops short, as when a run is killed while it writes.
    Cut,
    /// It is of another version of the format.
    Version(u32),
    /// It is something else.
    Foreign,
}

impl ResultLineError {
    /// What to tell the user.
    pub fn message(&self) -> Message {
        match self {
            Self::Cut => msg!("this line is cut short"),
            Self::Version(found) => msg!(
                "this line has version {found} of the results format, but this Arena knows only \
                 {VERSION}"
            ),
            Self::Foreign => msg!("this line is not a tournament result"),
        }
    }
}

impl ResultLine {
    /// How every line starts.
    pub const START: &str = "{\"arena_results\":";

    pub(crate) fn new(bots: [String; 2], seed: u64, games: Vec<Game>, inputs: u64) -> Self {
        Self { arena_results: VERSION, bots, seed, games, inputs }
    }

    /// The rounds on one line of a file, less any that are cut short. Where files have been joined,
    /// a line can hold the end of one and the start of the next, with its byte order mark.
    pub fn read_all(line: &str) -> Result<Vec<Self>, ResultLineError> {
        // A name cannot hold this, since JSON escapes its quotes.
        let starts = line.match_indices(Self::START).map(|(start, _)| start);
        let (mut rounds, mut start) = (Vec::new(), 0);
        for end in starts.chain([line.len()]) {
            let piece =
                line[start..end].trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
            match piece.parse() {
                Ok(round) => rounds.push(round),
                Err(ResultLineError::Cut) => {}
                Err(error) => return Err(error),
            }
            start = end;
        }
        Ok(rounds)
    }

    /// The same round, with its second bot first.
    pub(crate) fn swapped_games(&self) -> Vec<Game> {
        // The only game of a round would have the wrong bot as A.
        let games = self.games.get(..2).unwrap_or_default();
        games.iter().rev().map(|game| game.swapped()).collect()
    }
}

impl FromStr for ResultLine {
    type Err = ResultLineError;

    fn from_str(line: &str) -> Result<Self, ResultLineError> {
        #[derive(Deserialize)]
        struct AnyVersion {
            arena_results: u32,
        }
        if let Ok(read @ Self { arena_results: VERSION, .. }) = serde_json::from_str(line) {
            return Ok(read);
        }
        let starts_well = line.starts_with(Self::START) || Self::START.starts_with(line);
        Err(match serde_json::from_str(line) {
            Ok(AnyVersion { arena_results: found }) if found != VERSION => {
                ResultLineError::Version(found)
            }
            Err(error) if error.is_eof() && starts_well => ResultLineError::Cut,
            _ => ResultLineError::Foreign,
        })
    }
}

impl fmt::Display for ResultLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&serde_json::to_string(self).map_err(|_| fmt::Error)?)
    }
}

/// A checksum as 16 digits, since many readers of JSON would round it as a number.
pub(crate) mod hexadecimal {
    use serde::de::Error;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(number: &u64, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&format_args!("{number:016x}"))
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<u64, D::Error> {
        u64::from_str_radix(&String::deserialize(deserializer)?, 16).map_err(Error::custom)
    }
}
