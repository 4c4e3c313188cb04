//! A checksum near the start of an output, by which Arena later tells that nobody has changed it.

use std::fs::File;
use std::io::{self, BufWriter, Read, Seek, SeekFrom, Write};

use arena_engine::checksum;

/// A seal is within so many bytes of the start. The longest CSV heading is shorter.
pub const HEAD_BYTES: usize = 1 << 20;
const DIGITS: usize = 16;

/// How a format carries its checksum, in a way that its readers pass over.
pub struct Seal {
    /// What stands before the digits.
    pub before: &'static str,
    /// What stands after them.
    pub after: &'static str,
    /// The offset at which the seal goes into a document that has this head.
    pub place: fn(&[u8]) -> usize,
}

/// Up to [`HEAD_BYTES`] more of a file.
pub fn read_block(file: &File) -> io::Result<Vec<u8>> {
    let mut block = Vec::with_capacity(HEAD_BYTES);
    file.take(HEAD_BYTES as u64).read_to_end(&mut block)?;
    Ok(block)
}

impl Seal {
    /// Writes what `fill` gives into an empty file, with the seal.
    pub fn write(
        &self,
        mut file: &File,
        fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
    ) -> io::Result<()> {
        let sealer = Sealer { seal: self, file, head: Some(Vec::new()) };
        let mut out = BufWriter::with_capacity(1 << 16, sealer);
        fill(&mut out)?;
        out.into_inner()?.release_head()?;
        let Some(Digits { offset, due, .. }) = self.digits(file)? else { return Ok(()) };
        file.seek(SeekFrom::Start(offset as u64))?;
        file.write_all(due.as_bytes())
    }

    /// Whether the file is as it was sealed; `None` if it has no seal.
    pub fn is_intact(&self, file: &File) -> io::Result<Option<bool>> {
        Ok(self.digits(file)?.map(|digits| digits.found == digits.due.as_bytes()))
    }

    fn digits(&self, mut file: &File) -> io::Result<Option<Digits>> {
        file.rewind()?;
        let (mut block, before) = (read_block(file)?, self.before.as_bytes());
        let start = block.windows(before.len() + DIGITS).position(|w| w.starts_with(before));
        let Some(offset) = start.map(|start| start + before.len()) else { return Ok(None) };
        let found = block.drain(offset..offset + DIGITS).collect();
        let mut sum = 0;
        while !block.is_empty() {
            sum = checksum([sum, checksum(&block)].map(u64::to_le_bytes).as_flattened());
            block = read_block(file)?;
        }
        Ok(Some(Digits { offset, found, due: format!("{sum:016x}") }))
    }
}

struct Digits {
    offset: usize,
    found: Vec<u8>,
    /// The checksum of all the rest of the file.
    due: String,
}

/// Holds the head of a document back, to leave room in it for the seal.
struct Sealer<'a> {
    seal: &'a Seal,
    file: &'a File,
    head: Option<Vec<u8>>,
}

impl Sealer<'_> {
    fn release_head(&mut self) -> io::Result<()> {
        let Some(head) = self.head.take() else { return Ok(()) };
        let Seal { before, after, place } = self.seal;
        let (start, rest) = head.split_at(place(&head).min(head.len()));
        let seal = format!("{before}{:DIGITS$}{after}", "");
        self.file.write_all(&[start, seal.as_bytes(), rest].concat())
    }
}

impl Write for Sealer<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.head.as_ref().is_some_and(|head| head.len() == HEAD_BYTES) {
            self.release_head()?;
        }
        let Some(head) = &mut self.head else { return self.file.write(bytes) };
        head.write(&bytes[..bytes.len().min(HEAD_BYTES - head.len())])
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

#[test]
fn a_change_anywhere_in_a_long_file_breaks_the_seal() {
    const SEAL: Seal = Seal { before: "[sum ", after: "]", place: |_| 2 };
    let (mut file, length) = (&tempfile::tempfile().unwrap(), 2 * HEAD_BYTES as u64);
    SEAL.write(file, |out| out.write_all(&vec![b'.'; length as usize])).unwrap();
    for offset in [0, 30, length / 2, length + 21] {
        for (byte, is_intact) in [(b'!', false), (b'.', true)] {
            file.seek(SeekFrom::Start(offset)).unwrap();
            file.write_all(&[byte]).unwrap();
            assert_eq!(SEAL.is_intact(file).unwrap(), Some(is_intact), "at {offset}");
        }
    }
}
