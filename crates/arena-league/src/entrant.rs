//! A bot in a tournament, and how its stored games are known for its own.

use arena_bot::Bot;
use arena_engine::checksum;
use unicode_normalization::UnicodeNormalization;

/// A bot in a tournament.
pub struct Entrant {
    pub(crate) name: String,
    /// The checksum of its source with plain line ends, which new results hold. Then come those of
    /// the other ways to save the same program, which older results may hold.
    pub(crate) checksums: Vec<u64>,
    pub(crate) bot: Result<Bot, String>,
}

impl Entrant {
    /// No two entrants may have the same [`composed`] name. In place of the `bot` can stand why it
    /// does not load, and so forfeits every game.
    pub fn new(name: &str, source: &str, bot: Result<Bot, String>) -> Self {
        let plain = source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let mut checksums = Vec::new();
        for line_end in ["\n", "\r\n", "\r"] {
            let text = plain.replace('\n', line_end);
            checksums
                .extend(["", "\u{feff}"].map(|bom| checksum([bom, &text].concat().as_bytes())));
        }
        checksums.push(checksum(source.as_bytes()));
        Self { name: composed(name), checksums, bot }
    }
}

/// A name as it is typed. macOS may store `が` as `か` and a mark.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}
