//! Strings and rows, whether their data is in the heap or in the value.

use std::ops::Deref;

use ascii::AsciiStr;

use super::{Heap, Slab, Str};
use crate::value::{Tag, Value};

/// The characters of a string. It dereferences to `str`.
#[derive(Clone, Copy)]
pub struct Text<'a> {
    /// The value's own bits, which are the text unless it is in the heap.
    word: Word,
    in_heap: Option<&'a Str>,
}

/// Aligned and read as a whole, since bytes that were stored in pieces are slow to load at once.
#[derive(Clone, Copy)]
#[repr(align(8))]
struct Word([u8; 8]);

impl Word {
    #[inline(always)]
    fn bits(self) -> u64 {
        u64::from_le_bytes(self.0)
    }

    #[inline(always)]
    fn len(self) -> usize {
        (self.bits() >> 56 & 7) as usize
    }

    /// This takes one instruction, where validating UTF-8 takes dozens.
    #[inline(always)]
    fn as_ascii(&self) -> Option<&AsciiStr> {
        AsciiStr::from_ascii(&self.0).ok()
    }
}

impl<'a> Text<'a> {
    #[inline(always)]
    pub(super) fn new(string: Value, strings: &'a Slab<Str>) -> Text<'a> {
        if string.tag == Tag::Short {
            Text::short(string)
        } else {
            Text::long(&strings[string.handle()])
        }
    }

    #[inline(always)]
    pub(super) fn short(string: Value) -> Text<'a> {
        Text { word: Word(string.bits.to_le_bytes()), in_heap: None }
    }

    #[inline(always)]
    pub(super) fn long(string: &'a Str) -> Text<'a> {
        Text { word: Word([0; 8]), in_heap: Some(string) }
    }

    #[inline(always)]
    pub fn as_bytes(&self) -> &[u8] {
        match self.in_heap {
            None => &self.word.0[..self.word.len()],
            Some(string) => string.text.as_bytes(),
        }
    }

    /// The length in bytes.
    #[inline(always)]
    pub(crate) fn size(&self) -> usize {
        self.as_bytes().len()
    }

    #[inline(always)]
    pub(crate) fn all_ascii(&self) -> bool {
        match self.in_heap {
            None => self.word.bits() & 0x8080_8080_8080_8080 == 0,
            Some(string) => string.chars == string.text.len(),
        }
    }

    #[inline(always)]
    pub(crate) fn char_count(&self) -> usize {
        match self.in_heap {
            Some(string) => string.chars,
            None if self.all_ascii() => self.size(),
            None => {
                // Each byte but those of the form 10xxxxxx starts a character.
                let bits = self.word.bits();
                self.size() - (bits & !(bits << 1) & 0x8080_8080_8080_8080).count_ones() as usize
            }
        }
    }

    /// Each as a string. It never branches on their widths, which a script may mix at random.
    #[inline(always)]
    pub(crate) fn characters(&self) -> impl Iterator<Item = Value> {
        let (bytes, mut end) = (self.as_bytes(), 0);
        std::iter::from_fn(move || {
            let start = end;
            end += bytes.get(start)?.leading_ones().max(1) as usize;
            Some(Value::short_part(bytes, start..end))
        })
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
        if self.in_heap.is_none()
            && let Some(padded) = self.word.as_ascii()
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
        match (self.in_heap, self.word.as_ascii()) {
            (Some(string), _) => &string.text,
            (None, Some(padded)) => padded[..self.word.len()].as_str(),
            (None, None) => validated(self.as_bytes()),
        }
    }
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

impl Heap {
    /// The items of a list or tuple, or of anything else that is a row.
    #[inline(always)]
    pub fn items(&self, row: Value) -> Items<'_> {
        Items(match row.tag {
            Tag::Pair => Row::InValue(row.halves()),
            _ => Row::InHeap(self.seq(row)),
        })
    }
}
