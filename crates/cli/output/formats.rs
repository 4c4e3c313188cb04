//! The kinds of file that commands write whole.

use arena_debug::TRACE_START;
use arena_engine::{MAX_REPLAY_BYTES, Replay};
use arena_viewer::PAGE_START;
use subpy_message::msg;

use super::kind::{OutputKind, Proof};
use super::seal::Seal;
use crate::files;

/// Without the byte order mark, Excel misreads names that are not ASCII.
pub const CSV_START: &str =
    "\u{feff}rank,bot,rating,rating_low,rating_high,score,wins,losses,draws,faulty_games,error";
pub const STANDINGS_PAGE_START: &str = "<!doctype html>\n<!-- Arena tournament -->\n";

pub static REPLAY: OutputKind = OutputKind {
    noun: msg!("a replay"),
    recognise: Replay::is_replay,
    proof: Proof::Own(|path| {
        files::read_bytes(path, MAX_REPLAY_BYTES).is_ok_and(|all| Replay::from_bytes(&all).is_ok())
    }),
};

/// The seal is a key of the first line, after `"frame":0`.
pub static TRACE: OutputKind = OutputKind {
    noun: msg!("a trace"),
    recognise: |head| head.starts_with(TRACE_START.as_bytes()),
    proof: Proof::Seal(Seal {
        before: ",\"arena_checksum\":\"",
        after: "\"",
        place: |_| TRACE_START.len() + 1,
    }),
};

pub static PAGE: OutputKind = OutputKind {
    noun: msg!("a page of a match"),
    recognise: |head| head.starts_with(PAGE_START.as_bytes()),
    proof: comment_at(|_| PAGE_START.len()),
};

pub static STANDINGS_PAGE: OutputKind = OutputKind {
    noun: msg!("a tournament's page"),
    recognise: |head| head.starts_with(STANDINGS_PAGE_START.as_bytes()),
    proof: comment_at(|_| STANDINGS_PAGE_START.len()),
};

/// The seal is the heading of a last, empty column, so that no other column moves.
pub static CSV: OutputKind = OutputKind {
    noun: msg!("a tournament's CSV"),
    recognise: |head| {
        let (headings, _) = csv_headings(head);
        let mut others = headings.iter().skip(CSV_START.split(',').count());
        head.starts_with(CSV_START.as_bytes())
            && others.all(|heading| {
                heading.starts_with(b"vs ") || heading.starts_with(CSV_SEAL.as_bytes())
            })
    },
    proof: Proof::Seal(Seal {
        before: CSV_SEAL,
        after: "",
        place: |head| csv_headings(head).1.saturating_sub(1),
    }),
};

const CSV_SEAL: &str = "arena checksum ";

/// The first row, and the offset of the second.
fn csv_headings(head: &[u8]) -> (csv::ByteRecord, usize) {
    let mut reader = csv::Reader::from_reader(head);
    (reader.byte_headers().cloned().unwrap_or_default(), reader.position().byte() as usize)
}

const fn comment_at(place: fn(&[u8]) -> usize) -> Proof {
    Proof::Seal(Seal { before: "<!-- arena checksum ", after: " -->\n", place })
}
