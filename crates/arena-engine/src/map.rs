//! Maps as text, and the ones that ship with the game.

use std::fmt::{self, Write};

use subpy_message::{Message, msg};

use crate::constants::{MAX_SIDE, MIN_SIDE};
use crate::error::admit;
use crate::{Cell, Field, ReadError, Side, Terrain};

/// A field, and where the tanks start on it. `Display` writes what [`Map::parse`] reads.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    pub(crate) field: Field,
    pub(crate) starts: [Cell; 2],
}

/// A map that ships with the game.
#[derive(Clone, Debug)]
pub struct NamedMap {
    /// What `--map` and scenarios call it.
    pub name: &'static str,
    /// What it is like, in one line.
    pub about: Message,
    /// Its file.
    pub text: &'static str,
}

macro_rules! named_maps {
    ($($name:literal: $about:literal,)*) => {
        &[$(NamedMap {
            name: $name,
            about: msg!($about),
            text: include_str!(concat!("../maps/", $name, ".txt")),
        }),*]
    };
}

/// The maps that ship with the game. Each is the same after a half turn.
pub static NAMED_MAPS: &[NamedMap] = named_maps! {
    "open": "nothing to hide behind",
    "pillars": "steel posts to bank shots off",
    "river": "water down the middle, with two fords",
    "fortress": "each tank starts behind its own walls",
    "maze": "corridors, with bricks to shoot a way through",
    "pit": "a small room for a quick fight",
};

const LETTERS: Message = msg!(
    "a map is made of `.` (empty), `+` (brick), `#` (steel), `~` (water), and one `A` and one `B` \
     for the starts"
);

/// A line of a map without the space around it, and the byte at which it starts.
struct Row<'a> {
    offset: usize,
    letters: &'a str,
}

impl Map {
    /// The shipped map of that name.
    pub fn named(name: &str) -> Option<Self> {
        let named = NAMED_MAPS.iter().find(|map| map.name == name)?;
        Some(Self::parse(named.text).expect("the shipped maps are tested"))
    }

    /// Reads a map. Blank lines and the space around each row do not count.
    pub fn parse(text: &str) -> Result<Self, ReadError> {
        let text = admit(text)?;
        let rows = rows(text)?;
        let mut field = Field::walled(rows[0].letters.len() as i32, rows.len() as i32);
        let mut starts = [None; 2];
        for (row, y) in rows.iter().zip(0..) {
            for (x, letter) in row.letters.char_indices() {
                let fault = |message| ReadError::at(text, row.offset + x, message);
                let cell = Cell::new(x as i32, y);
                if field.is_on_ring(cell) && letter != Terrain::Steel.letter() {
                    let message = msg!("the edge of a map must be steel, but this is `{letter}`");
                    return Err(fault(message).help(msg!("put `#` all the way round")));
                }
                field.set(cell, terrain(letter).unwrap_or(Terrain::Empty));
                if side(letter).is_some_and(|side| starts[side].replace(cell).is_some()) {
                    return Err(fault(msg!("this is a second `{letter}`")).help(LETTERS));
                }
            }
        }
        let start = |side: Side| {
            starts[side].ok_or_else(|| {
                let letter = side.letter();
                ReadError::at(text, rows[0].offset, msg!("this map has no `{letter}`"))
                    .help(msg!("put `{letter}` on the empty cell where that tank starts"))
            })
        };
        Ok(Self { field, starts: [start(Side::A)?, start(Side::B)?] })
    }

    /// The cells.
    pub fn field(&self) -> &Field {
        &self.field
    }

    /// The cells at whose centres the tanks start.
    pub fn starts(&self) -> [Cell; 2] {
        self.starts
    }
}

fn terrain(letter: char) -> Option<Terrain> {
    Terrain::ALL.into_iter().find(|terrain| terrain.letter() == letter)
}

fn side(letter: char) -> Option<Side> {
    Side::BOTH.into_iter().find(|side| side.letter() == letter)
}

/// The rows of a map, checked to be a rectangle of known letters and of an allowed size.
fn rows(text: &str) -> Result<Vec<Row<'_>>, ReadError> {
    let mut rows = Vec::new();
    let mut end = 0;
    for line in text.split_inclusive(['\n', '\r']) {
        end += line.len();
        let row = Row { offset: end - line.trim_start().len(), letters: line.trim() };
        let mut letters = row.letters.char_indices();
        if let Some((x, odd)) = letters.find(|&(_, c)| terrain(c).is_none() && side(c).is_none()) {
            let message = msg!("{odd:?} is not a map letter");
            return Err(ReadError::at(text, row.offset + x, message).help(LETTERS));
        }
        if !row.letters.is_empty() {
            rows.push(row);
        }
    }
    let fault =
        |row: Option<&Row>, message| ReadError::at(text, row.map_or(0, |r| r.offset), message);
    let sizes = msg!("a map is {MIN_SIDE} to {MAX_SIDE} cells a side, its steel edge included");
    if !(MIN_SIDE..=MAX_SIDE).contains(&rows.len()) {
        let message = match rows.len() {
            0 => msg!("this map is empty"),
            1 => msg!("this map has only one row"),
            height => msg!("this map has {height} rows"),
        };
        return Err(fault(rows.get(MAX_SIDE).or(rows.first()), message).help(sizes));
    }
    // The commonest width is taken as the right one, so that a slip in the first row is found
    // there.
    let widths = || rows.iter().map(|row| row.letters.len());
    let width = widths().rev().max_by_key(|&width| widths().filter(|&w| w == width).count());
    let width = width.unwrap_or_default();
    if let Some(row) = rows.iter().find(|row| row.letters.len() != width) {
        let message =
            msg!("this row is {found} cells wide, not {width}", found = row.letters.len());
        return Err(fault(Some(row), message).help(msg!("make all the rows the same length")));
    }
    if !(MIN_SIDE..=MAX_SIDE).contains(&width) {
        return Err(fault(rows.first(), msg!("this map is {width} cells wide")).help(sizes));
    }
    Ok(rows)
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for row in self.field.rows() {
            for cell in row {
                let start = Side::BOTH.into_iter().find(|&side| self.starts[side] == cell);
                f.write_char(start.map_or(self.field.terrain(cell).letter(), Side::letter))?;
            }
            f.write_char('\n')?;
        }
        Ok(())
    }
}
