//! Telling whose a file is, by what it holds.

use std::fs::File;
use std::io;
use std::path::Path;

use subpy_message::Message;

use super::seal::{self, Seal};

/// A kind of file that a command writes.
pub struct OutputKind {
    /// Such as "a replay".
    pub noun: Message,
    /// Whether a file with this head looks like one.
    pub recognise: fn(&[u8]) -> bool,
    pub proof: Proof,
}

/// What shows that a file is as Arena wrote it.
pub enum Proof {
    Seal(Seal),
    /// The format has a checksum of its own, which this tests.
    Own(fn(&Path) -> bool),
}

/// What stands where an output is to go.
#[derive(Clone, Copy, PartialEq)]
pub enum Occupant {
    /// Nothing, an empty file, or an output as Arena wrote it.
    Replaceable,
    /// It looks like an output, but has no checksum to show that nobody has changed it.
    Unproven,
    Changed,
    Foreign,
}

impl OutputKind {
    pub(super) fn occupant(&self, path: &Path) -> io::Result<Occupant> {
        let file = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                return Ok(Occupant::Replaceable);
            }
            opened => opened?,
        };
        let head = seal::read_block(&file)?;
        let is_intact = match &self.proof {
            _ if head.is_empty() => Some(true),
            Proof::Seal(seal) => seal.is_intact(&file)?,
            Proof::Own(is_intact) => (self.recognise)(&head).then(|| is_intact(path)),
        };
        Ok(match (is_intact, head.is_empty() || (self.recognise)(&head)) {
            (Some(true), true) => Occupant::Replaceable,
            (Some(false), _) => Occupant::Changed,
            (None, true) => Occupant::Unproven,
            (_, false) => Occupant::Foreign,
        })
    }
}
