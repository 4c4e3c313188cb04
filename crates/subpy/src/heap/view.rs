//! Reading objects, wherever their data is kept.

use std::ops::Deref;

use ascii::AsciiStr;

use super::{Deque, Table};
use crate::Machine;
use crate::value::{Tag, Value};

/// The characters of a string. It dereferences to `str`.
#[derive(Clone, Copy)]
pub struct Text<'a>(Kept<'a>);

#[derive(Clone, Copy)]
enum Kept<'a> {
    InValue([u8; 8]),
    InHeap(&'a super::Str),
}

impl Text<'_> {
    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        match &self.0 {
            Kept::InValue(bytes) => &bytes[..usize::from(bytes[7] & 7)],
            Kept::InHeap(string) => string.text.as_bytes(),
        }
    }

    /// The length in bytes.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.as_bytes().len()
    }

    #[inline(always)]
    pub(crate) fn all_ascii(&self) -> bool {
        match self.0 {
            Kept::InValue(bytes) => u64::from_le_bytes(bytes) & 0x8080_8080_8080_8080 == 0,
            Kept::InHeap(string) => string.chars == string.text.len(),
        }
    }

    #[inline]
    pub(crate) fn char_count(&self) -> usize {
        match self.0 {
            Kept::InHeap(string) => string.chars,
            Kept::InValue(_) if self.all_ascii() => self.size(),
            Kept::InValue(_) => self.chars().count(),
        }
    }

    /// The byte at which character `index` starts, or the end.
    #[inline]
    pub(crate) fn offset(&self, index: usize) -> usize {
        if self.all_ascii() {
            return index.min(self.size());
        }
        let mut rest = self.chars();
        index.checked_sub(1).map(|last| rest.nth(last));
        self.size() - rest.as_str().len()
    }

    #[inline(always)]
    pub(crate) fn push_to(&self, out: &mut String) {
        if let Kept::InValue(bytes) = &self.0
            && let Some(padded) = as_ascii(bytes)
        {
            // A copy of a fixed length needs no call.
            let end = out.len() + self.size();
            out.push_str(padded.as_str());
            out.truncate(end);
        } else {
            out.push_str(self);
        }
    }
}

impl Deref for Text<'_> {
    type Target = str;

    #[inline(always)]
    fn deref(&self) -> &str {
        match &self.0 {
            Kept::InValue(bytes) => match as_ascii(bytes) {
                Some(padded) => padded[..self.size()].as_str(),
                None => validated(self.as_bytes()),
            },
            Kept::InHeap(string) => &string.text,
        }
    }
}

/// This takes one instruction, where validating UTF-8 takes dozens.
#[inline(always)]
fn as_ascii(bytes: &[u8; 8]) -> Option<&AsciiStr> {
    AsciiStr::from_ascii(bytes).ok()
}

#[inline(never)]
fn validated(bytes: &[u8]) -> &str {
    str::from_utf8(bytes).expect("short strings are made from `str`")
}

/// The items of a list or tuple. It dereferences to a slice.
#[derive(Clone, Copy)]
pub struct Items<'a>(Row<'a>);

#[derive(Clone, Copy)]
enum Row<'a> {
    InValue([Value; 2]),
    InHeap(&'a [Value]),
}

impl Deref for Items<'_> {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        match &self.0 {
            Row::InValue(pair) => pair,
            Row::InHeap(items) => items,
        }
    }
}

impl Machine {
    /// The characters of `value`, if it is a string.
    #[inline]
    pub fn text(&self, value: Value) -> Option<Text<'_>> {
        value.is_str().then(|| self.str_of(value))
    }

    /// The items of `value`, if it is a list or a tuple.
    #[inline]
    pub fn items(&self, value: Value) -> Option<Items<'_>> {
        matches!(value.tag, Tag::List | Tag::Tuple | Tag::Pair).then(|| self.items_of(value))
    }

    /// The keys and values of `value`, if it is a dict.
    #[inline]
    pub fn entries(&self, value: Value) -> Option<impl Iterator<Item = (Value, Value)>> {
        (value.tag == Tag::Dict)
            .then(|| self.table(value).iter().map(|entry| (entry.key(), entry.value())))
    }

    #[inline(always)]
    pub(crate) fn str_of(&self, string: Value) -> Text<'_> {
        Text(match string.tag {
            Tag::Short => Kept::InValue(string.bits.to_le_bytes()),
            _ => Kept::InHeap(&self.heap.strs[string.handle()]),
        })
    }

    #[inline(always)]
    pub(crate) fn items_of(&self, row: Value) -> Items<'_> {
        Items(match row.tag {
            Tag::Pair => Row::InValue(row.halves()),
            _ => Row::InHeap(self.seq(row)),
        })
    }

    #[inline(always)]
    pub(crate) fn seq(&self, row: Value) -> &Vec<Value> {
        &self.heap.seqs[row.handle()]
    }

    #[inline(always)]
    pub(crate) fn seq_mut(&mut self, row: Value) -> &mut Vec<Value> {
        &mut self.heap.seqs[row.handle()]
    }

    #[inline(always)]
    pub(crate) fn table(&self, table: Value) -> &Table {
        &self.heap.tables[table.handle()]
    }

    #[inline(always)]
    pub(crate) fn table_mut(&mut self, table: Value) -> &mut Table {
        &mut self.heap.tables[table.handle()]
    }

    #[inline]
    pub(crate) fn deque(&self, deque: Value) -> &Deque {
        &self.heap.deques[deque.handle()]
    }

    /// A deque that is about to change, which ends any iteration over it.
    #[inline]
    pub(crate) fn deque_mut(&mut self, deque: Value) -> &mut Deque {
        let deque = &mut self.heap.deques[deque.handle()];
        deque.version = deque.version.wrapping_add(1);
        deque
    }
}
