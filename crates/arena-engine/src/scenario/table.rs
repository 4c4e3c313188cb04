//! Typed access to a TOML table, with errors that name the key and its place.

use std::ops::RangeInclusive;

use subpy_message::{Message, msg};
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::ReadError;

pub(super) struct Table<'a> {
    text: &'a str,
    offset: usize,
    entries: &'a DeTable<'a>,
}

/// The value of one key.
#[derive(Clone, Copy)]
pub(super) struct Setting<'a> {
    text: &'a str,
    key: &'a str,
    value: &'a Spanned<DeValue<'a>>,
}

impl<'a> Table<'a> {
    /// A table that starts at byte `offset` of `text`, and may have only the `known` keys.
    pub fn new(
        text: &'a str,
        offset: usize,
        entries: &'a DeTable<'a>,
        known: &[&str],
    ) -> Result<Self, ReadError> {
        let unknown = entries.keys().filter(|key| !known.contains(&key.get_ref().as_ref()));
        let Some(key) = unknown.min_by_key(|key| key.span().start) else {
            return Ok(Self { text, offset, entries });
        };
        let name: String = key.get_ref().chars().take(40).collect();
        let likeness = |known: &str| strsim::osa_distance(&name.to_lowercase(), known);
        let help = match known.iter().min_by_key(|known| likeness(known)) {
            Some(near) if likeness(near) <= near.len() / 3 => msg!("did you mean `{near}`?"),
            _ if super::read::TOP_KEYS.contains(&name.as_str()) => {
                msg!("move `{name}` to the top of the file, above every `[section]`")
            }
            _ => msg!("the keys here are `{keys}`", keys = known.join("`, `")),
        };
        let message = msg!("unknown key `{key}`", key = name.escape_debug());
        Err(ReadError::at(text, key.span().start, message).help(help))
    }

    pub fn get(&self, key: &'a str) -> Option<Setting<'a>> {
        self.entries.get(key).map(|value| Setting { text: self.text, key, value })
    }

    /// The value of `key` as `read` takes it, if the key is there.
    pub fn optional<T>(
        &self,
        key: &'a str,
        read: impl FnOnce(Setting<'a>) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        self.get(key).map(read).transpose()
    }

    pub fn fault(&self, message: Message) -> ReadError {
        ReadError::at(self.text, self.offset, message)
    }
}

impl<'a> Setting<'a> {
    pub fn fault(self, message: Message) -> ReadError {
        ReadError::at(self.text, self.value.span().start, message)
    }

    /// The value as it is written in the file.
    pub fn source(self) -> &'a str {
        &self.text[self.value.span()]
    }

    pub fn must_be(self, wanted: Message) -> ReadError {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => msg!("a section"),
            DeValue::Array(_) => msg!("a list"),
            _ if self.source().len() > 40 || self.source().contains('\n') => msg!("this"),
            _ => Message::verbatim(self.source()),
        };
        self.fault(msg!("`{key}` must be {wanted}, not {found}", key = self.key))
    }

    pub fn string(self, wanted: Message) -> Result<&'a str, ReadError> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be(wanted))
    }

    pub fn boolean(self) -> Result<bool, ReadError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be(msg!("true or false")))
    }

    pub fn number(self, range: RangeInclusive<i32>) -> Result<f64, ReadError> {
        self.number_in(&range).ok_or_else(|| {
            self.must_be(msg!(
                "a number from {low} to {high}",
                low = range.start(),
                high = range.end()
            ))
        })
    }

    pub fn whole(self, low: u32, high: u32) -> Result<u32, ReadError> {
        let whole = self.number_in(&(low as i32..=high as i32)).filter(|n| n.trunc() == *n);
        whole
            .map(|n| n as u32)
            .ok_or_else(|| self.must_be(msg!("a whole number from {low} to {high}")))
    }

    fn number_in(self, range: &RangeInclusive<i32>) -> Option<f64> {
        let number = match self.value.get_ref() {
            DeValue::Integer(n) => i32::from_str_radix(n.as_str(), n.radix()).ok()?.into(),
            DeValue::Float(n) => n.as_str().parse().ok()?,
            _ => return None,
        };
        (f64::from(*range.start())..=f64::from(*range.end())).contains(&number).then_some(number)
    }

    pub fn table(self, known: &[&str]) -> Result<Table<'a>, ReadError> {
        let entries = self.value.get_ref().as_table();
        let entries =
            entries.ok_or_else(|| self.must_be(msg!("a `[{key}]` section", key = self.key)))?;
        Table::new(self.text, self.value.span().start, entries, known)
    }

    /// The sections of a list of `[[key]]` sections.
    pub fn list(self) -> Result<impl Iterator<Item = Self>, ReadError> {
        let list = self.value.get_ref().as_array().ok_or_else(|| {
            self.must_be(msg!("a list"))
                .help(msg!("start each one with `[[{key}]]`", key = self.key))
        })?;
        Ok(list.iter().map(move |value| Self { value, ..self }))
    }
}
