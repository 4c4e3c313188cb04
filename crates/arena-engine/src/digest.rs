//! The checksum of worlds and replay files. It finds accidents; it is no signature.

/// A checksum of `bytes` that is the same on every machine and in every version.
pub fn checksum(bytes: &[u8]) -> u64 {
    Digest::of_bytes(bytes).value()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) const EMPTY: Self = Self(0x243f_6a88_85a3_08d3);

    pub(crate) fn of_bytes(bytes: &[u8]) -> Self {
        let mut digest = Self::EMPTY;
        digest.add(bytes.len() as u64);
        let (words, rest) = bytes.as_chunks();
        words.iter().for_each(|&word| digest.add(u64::from_be_bytes(word)));
        if !rest.is_empty() {
            digest.add(rest.iter().fold(0, |word, &byte| word << 8 | u64::from(byte)));
        }
        digest
    }

    /// Each step is one-to-one in both the word and the sum so far, so a change to one word
    /// always changes the result.
    #[inline]
    pub(crate) fn add(&mut self, word: u64) {
        self.0 = (self.0 ^ word).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29);
    }

    pub(crate) fn value(self) -> u64 {
        self.0
    }
}
