//! The bytes of a replay file. `docs/formats.md` gives the layout.

use miniz_oxide::deflate::compress_to_vec;
use miniz_oxide::inflate::decompress_to_vec_with_limit;

use super::{CHECKPOINT_FRAMES, Move, Replay, ReplayError};
use crate::constants::{MAX_FRAMES, RULES_VERSION, TURN_RATE};
use crate::{Drive, Scenario, checksum};

const MAGIC: &[u8] = b"ARENA\x1a";
pub(super) const FORMAT_VERSION: u8 = 1;
/// The magic, two versions, the length of the body and its checksum.
const HEADER_BYTES: usize = MAGIC.len() + 2 + 4 + 8;
/// More than the largest map and the most missiles take as a scenario.
const MAX_START_BYTES: usize = 1 << 15;
/// The values of one tank's switches: three ways to drive, fire or not, barrier or not.
const SWITCH_VALUES: u8 = 12;

/// No replay is larger than this, even of the longest match.
pub const MAX_REPLAY_BYTES: usize = 4 << 20;

impl Replay {
    /// Whether a file that starts with these bytes is meant to be a replay.
    pub fn is_replay(start: &[u8]) -> bool {
        start.starts_with(MAGIC)
    }

    /// The replay as a file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let mut body = Vec::new();
        for name in &self.names {
            body.push(name.len() as u8);
            body.extend(name.bytes());
        }
        body.extend(self.seed.to_le_bytes());
        body.extend(self.hash.to_le_bytes());
        // Each kind of byte is deflated apart, so that it gets a code of its own.
        let switches = self.moves.iter().map(|[a, b]| a.switches() * SWITCH_VALUES + b.switches());
        let turns = (0..2).flat_map(|side| self.moves.iter().map(move |m| m[side].turn as u8));
        for part in [self.start.to_string().into_bytes(), switches.collect(), turns.collect()] {
            let packed = compress_to_vec(&part, 7);
            body.extend((packed.len() as u32).to_le_bytes());
            body.extend(packed);
        }
        body.extend(self.checkpoints.iter().flat_map(|checkpoint| checkpoint.to_le_bytes()));
        seal(&body)
    }

    /// Reads a file, in time and memory that the longest match bounds. This checks the file;
    /// [`Self::verify`] checks the match in it.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, ReplayError> {
        read_body(Reader(unseal(bytes)?)).ok_or(ReplayError::Malformed)
    }
}

fn seal(body: &[u8]) -> Vec<u8> {
    let length = (body.len() as u32).to_le_bytes();
    let sum = checksum(body).to_le_bytes();
    [MAGIC, &[FORMAT_VERSION, RULES_VERSION], &length, &sum, body].concat()
}

/// Checks the header, and returns the body.
fn unseal(bytes: &[u8]) -> Result<&[u8], ReplayError> {
    if bytes.is_empty() || !bytes.iter().zip(MAGIC).all(|(byte, magic)| byte == magic) {
        return Err(ReplayError::NotAReplay);
    }
    let cut = || ReplayError::Cut(bytes.len());
    let mut reader = Reader(bytes);
    reader.take(MAGIC.len()).ok_or_else(cut)?;
    let [format] = reader.array().ok_or_else(cut)?;
    if format != FORMAT_VERSION {
        return Err(ReplayError::FormatVersion(format));
    }
    let [rules] = reader.array().ok_or_else(cut)?;
    if rules != RULES_VERSION {
        return Err(ReplayError::RulesVersion(rules));
    }
    let length = reader.length().ok_or_else(cut)?;
    let sum = u64::from_le_bytes(reader.array().ok_or_else(cut)?);
    let body = reader.0;
    let intact = checksum(body) == sum;
    if length > MAX_REPLAY_BYTES - HEADER_BYTES || (intact && length != body.len()) {
        Err(ReplayError::WrongLength)
    } else if body.len() < length {
        Err(cut())
    } else if !intact {
        Err(ReplayError::WrongChecksum)
    } else {
        Ok(body)
    }
}

fn read_body(mut reader: Reader) -> Option<Replay> {
    let names = [reader.name()?, reader.name()?];
    let seed = u64::from_le_bytes(reader.array()?);
    let hash = u64::from_le_bytes(reader.array()?);
    let start = Scenario::parse(str::from_utf8(&reader.inflate(MAX_START_BYTES)?).ok()?).ok()?;
    let switches = reader.inflate(MAX_FRAMES as usize)?;
    let turns = reader.inflate(2 * MAX_FRAMES as usize)?;
    let (turns_a, turns_b) = turns.split_at_checked(switches.len())?;
    let moves = switches.iter().zip(turns_a).zip(turns_b).map(|((&both, &a), &b)| {
        Some([Move::read(both / SWITCH_VALUES, a)?, Move::read(both % SWITCH_VALUES, b)?])
    });
    let moves: Vec<_> = moves.collect::<Option<_>>()?;
    let checkpoints =
        moves.chunks(CHECKPOINT_FRAMES).map(|_| reader.array().map(u32::from_le_bytes));
    let checkpoints = checkpoints.collect::<Option<_>>()?;
    let whole = reader.0.is_empty() && turns_a.len() == turns_b.len();
    whole.then_some(Replay { names, seed, start, moves, checkpoints, hash })
}

impl Move {
    fn switches(self) -> u8 {
        (self.drive as u8) << 2 | u8::from(self.fire) << 1 | u8::from(self.barrier)
    }

    fn read(switches: u8, turn: u8) -> Option<Self> {
        let (drive, turn) = (*Drive::ALL.get(usize::from(switches >> 2))?, turn as i8);
        let read = Self { drive, turn, fire: switches & 2 != 0, barrier: switches & 1 != 0 };
        (i32::from(turn).abs() <= TURN_RATE).then_some(read)
    }
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn array<const N: usize>(&mut self) -> Option<[u8; N]> {
        self.take(N)?.try_into().ok()
    }

    fn length(&mut self) -> Option<usize> {
        u32::from_le_bytes(self.array()?).try_into().ok()
    }

    fn name(&mut self) -> Option<String> {
        let [length] = self.array()?;
        String::from_utf8(self.take(length.into())?.to_vec()).ok()
    }

    fn inflate(&mut self, limit: usize) -> Option<Vec<u8>> {
        let length = self.length()?;
        decompress_to_vec_with_limit(self.take(length)?, limit).ok()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Action, Angle, Recorder};

    fn sample() -> Replay {
        let scenario = Scenario::default().with_frames(300);
        let (mut world, mut recorder) =
            (scenario.world(3), Recorder::new(["a", "b"], &scenario, 3));
        while world.outcome().is_none() {
            let steer = Some(Angle::from_tenths(world.frame() as i32 * 7));
            let actions = [Action { drive: Drive::Forward, steer, fire: false, barrier: true }; 2];
            recorder.record(&world, actions);
            world.step(actions);
        }
        recorder.finish(&world)
    }

    #[test]
    fn a_changed_move_under_a_good_checksum_is_found_at_the_next_checkpoint() {
        let mut replay = sample();
        replay.moves[10][0].turn = -5;
        let read = Replay::from_bytes(&replay.to_bytes()).unwrap();
        assert_eq!(read.verify(), Err(ReplayError::Diverged(256)));
    }

    #[test]
    fn any_change_under_a_good_checksum_is_refused_or_harmless() {
        let replay = sample();
        let bytes = replay.to_bytes();
        for index in HEADER_BYTES..bytes.len() {
            let mut body = bytes[HEADER_BYTES..].to_vec();
            body[index - HEADER_BYTES] ^= 1 << (index % 8);
            if let Ok(world) = Replay::from_bytes(&seal(&body)).and_then(|read| read.verify()) {
                assert_eq!(world.hash(), replay.hash);
            }
        }
    }

    #[test]
    fn more_frames_than_any_match_has_are_refused() {
        let mut replay = sample();
        replay.moves.resize(MAX_FRAMES as usize + 1, replay.moves[0]);
        replay.checkpoints.resize(replay.moves.len().div_ceil(CHECKPOINT_FRAMES), 0);
        assert_eq!(Replay::from_bytes(&replay.to_bytes()), Err(ReplayError::Malformed));
    }
}
