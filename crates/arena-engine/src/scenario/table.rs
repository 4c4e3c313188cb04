//! Typed access to a TOML table, with errors that name the key and its place.

use std::ops::RangeInclusive;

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
pub(super) struct Entry<'a> {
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
            Some(near) if likeness(near) <= near.len() / 3 => format!("did you mean `{near}`?"),
            _ if super::read::TOP_KEYS.contains(&name.as_str()) => {
                format!("move `{name}` to the top of the file, above every `[section]`")
            }
            _ => format!("the keys here are `{}`", known.join("`, `")),
        };
        let message = format!("unknown key `{}`", name.escape_debug());
        Err(ReadError::at(text, key.span().start, message).help(help))
    }

    pub fn get(&self, key: &'a str) -> Option<Entry<'a>> {
        self.entries.get(key).map(|value| Entry { text: self.text, key, value })
    }

    /// The value of `key` as `read` takes it, if the key is there.
    pub fn optional<T>(
        &self,
        key: &'a str,
        read: impl FnOnce(Entry<'a>) -> Result<T, ReadError>,
    ) -> Result<Option<T>, ReadError> {
        self.get(key).map(read).transpose()
    }

    pub fn fault(&self, message: impl Into<String>) -> ReadError {
        ReadError::at(self.text, self.offset, message)
    }
}

impl<'a> Entry<'a> {
    pub fn fault(self, message: impl Into<String>) -> ReadError {
        ReadError::at(self.text, self.value.span().start, message)
    }

    /// The value as it is written in the file.
    pub fn source(self) -> &'a str {
        &self.text[self.value.span()]
    }

    pub fn must_be(self, wanted: &str) -> ReadError {
        let found = match self.value.get_ref() {
            DeValue::Table(_) => "a section".to_owned(),
            DeValue::Array(_) => "a list".to_owned(),
            _ if self.source().len() > 40 || self.source().contains('\n') => "this".to_owned(),
            _ => self.source().to_owned(),
        };
        self.fault(format!("`{}` must be {wanted}, not {found}", self.key))
    }

    pub fn string(self, wanted: &str) -> Result<&'a str, ReadError> {
        self.value.get_ref().as_str().ok_or_else(|| self.must_be(wanted))
    }

    pub fn boolean(self) -> Result<bool, ReadError> {
        self.value.get_ref().as_bool().ok_or_else(|| self.must_be("true or false"))
    }

    pub fn number(self, range: RangeInclusive<i32>) -> Result<f64, ReadError> {
        self.number_in(&range).ok_or_else(|| {
            self.must_be(&format!("a number from {} to {}", range.start(), range.end()))
        })
    }

    pub fn whole(self, low: u32, high: u32) -> Result<u32, ReadError> {
        let whole = self.number_in(&(low as i32..=high as i32)).filter(|n| n.trunc() == *n);
        whole
            .map(|n| n as u32)
            .ok_or_else(|| self.must_be(&format!("a whole number from {low} to {high}")))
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
            entries.ok_or_else(|| self.must_be(&format!("a `[{}]` section", self.key)))?;
        Table::new(self.text, self.value.span().start, entries, known)
    }

    /// The entries of a list of `[[key]]` sections.
    pub fn list(self) -> Result<impl Iterator<Item = Self>, ReadError> {
        let list = self.value.get_ref().as_array().ok_or_else(|| {
            self.must_be("a list").help(format!("start each one with `[[{}]]`", self.key))
        })?;
        Ok(list.iter().map(move |value| Self { value, ..self }))
    }
}
