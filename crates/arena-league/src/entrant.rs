//! A bot in a tournament, and how its stored games are known for its own.

use arena_bot::Bot;
use arena_engine::checksum;
use subpy::Files;
use unicode_normalization::UnicodeNormalization;

/// A bot in a tournament.
pub struct Entrant {
    pub(crate) name: String,
    /// The checksum of its files with plain line ends, which new results hold. Then come those of
    /// the other ways to save the same program, which older results may hold.
    pub(crate) checksums: Vec<u64>,
    pub(crate) bot: Result<Bot, String>,
}

impl Entrant {
    /// No two entrants may have the same [`composed`] name. In place of the `bot` can stand why it
    /// does not load, and so forfeits every game.
    pub fn new(name: &str, files: &Files, bot: Result<Bot, String>) -> Self {
        let (source, plain) = (files.main(), plain(files.main()));
        if files.imported().next().is_some() {
            let imported =
                files.imported().flat_map(|(path, text)| [path.to_owned(), self::plain(text)]);
            let parts = [plain].into_iter().chain(imported);
            let sums: Vec<_> =
                parts.flat_map(|part| checksum(part.as_bytes()).to_le_bytes()).collect();
            return Self { name: composed(name), checksums: vec![checksum(&sums)], bot };
        }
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

fn plain(source: &str) -> String {
    source.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// A name as it is typed. macOS may store `が` as `か` and a mark.
pub fn composed(name: &str) -> String {
    name.nfc().collect()
}
