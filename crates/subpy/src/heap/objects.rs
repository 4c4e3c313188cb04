//! Adding objects.

use std::any::Any;
use std::ops::Range;
use std::rc::Rc;

use super::holders::SPARE_ITEMS;
use super::{Deque, Foreign, Heap, Iter, Seeds, Str, Text, hash_text};
use crate::value::{Tag, Value};

impl Heap {
    #[inline(always)]
    pub fn text(&self, string: Value) -> Text<'_> {
        Text::new(string, &self.strs)
    }

    /// [`hash_text`] of a string in the heap, which it works out once.
    #[inline(always)]
    pub fn hash_of_str(&mut self, string: Value, seeds: &Seeds) -> u32 {
        let string = &mut self.strs[string.handle()];
        if string.hash == 0 {
            string.hash = hash_text(seeds, &string.text);
        }
        string.hash
    }

    pub fn foreign(&self, value: Value) -> Rc<dyn Any> {
        self.foreign[value.handle()].data.clone().expect("only a dead one has no data")
    }

    #[inline(always)]
    pub fn add_row(&mut self, tag: Tag, extra: u32, items: &[Value]) -> Value {
        let (handle, row) = self.claim_row(tag, items.len());
        row.extend(items.iter().map(Value::fieldwise));
        Value::object(tag, handle, extra)
    }

    /// With room for `len` items.
    #[inline(always)]
    pub fn add_empty_row(&mut self, tag: Tag, len: usize) -> Value {
        Value::object(tag, self.claim_row(tag, len).0, 0)
    }

    /// Frees the row that was made last, which nothing holds.
    #[inline(always)]
    pub fn free_newest_row(&mut self, row: Value) {
        self.seqs.unclaim(row.handle()).clear();
    }

    /// The handle of an empty row with room for `len` items, and the row.
    #[inline(always)]
    pub fn claim_row(&mut self, tag: Tag, len: usize) -> (u32, &mut Vec<Value>) {
        if tag == Tag::Class {
            self.has_young_class = true;
        }
        let (handle, row) = self.seqs.claim();
        if row.capacity() < len {
            make_room(row, len);
        }
        (handle, row)
    }

    /// Whether a class has been made since this was last asked.
    pub fn take_young_class(&mut self) -> bool {
        std::mem::take(&mut self.has_young_class)
    }

    /// Appends a part of another row to a new one.
    #[inline(always)]
    pub fn extend_row(&mut self, row: Value, source: Value, part: Range<usize>) {
        let (row, source) = self.seqs.new_and_source(row.handle(), source.handle());
        row.extend_from_slice(&source[part]);
    }

    #[inline(always)]
    pub fn add_table(&mut self, tag: Tag) -> Value {
        Value::object(tag, self.tables.claim().0, 0)
    }

    pub fn add_deque(&mut self, maxlen: Option<u64>) -> Value {
        Value::object(Tag::Deque, self.deques.add(Deque { maxlen, ..Deque::default() }), 0)
    }

    #[inline]
    pub fn add_cell(&mut self, content: Value) -> Value {
        Value::object(Tag::Cell, self.cells.add(content), 0)
    }

    #[inline]
    pub fn add_iter(&mut self, extra: u32, iter: Iter) -> Value {
        Value::object(Tag::Iterator, self.iters.add(iter), extra)
    }

    #[inline(always)]
    pub fn add_empty_iter(&mut self, extra: u32) -> (Value, &mut Iter) {
        let (handle, iter) = self.iters.claim();
        (Value::object(Tag::Iterator, handle, extra), iter)
    }

    #[inline]
    pub fn add_foreign(&mut self, data: Rc<dyn Any>, size: u64) -> Value {
        Value::object(Tag::Foreign, self.foreign.add(Foreign { data: Some(data), size }), 0)
    }

    /// With room for `size` bytes. It is no proper string until it has more than a short one.
    #[inline(always)]
    pub fn add_empty_str(&mut self, size: usize) -> Value {
        let handle = self.strs.claim();
        let string = &mut self.strs[handle];
        // `Text::push_to` may write a little past the end.
        string.text.reserve_exact((size + 8 + 31) & !31);
        (string.chars, string.hash) = (0, 0);
        Value::object(Tag::Str, handle, 0)
    }

    /// The buffer of a new string, for `put_text` to give back.
    #[inline(always)]
    pub fn take_text(&mut self, string: Value) -> String {
        std::mem::take(&mut self.strs[string.handle()].text)
    }

    /// `is_ascii` says that it is sure to be, which spares counting its characters.
    #[inline(always)]
    pub fn put_text(&mut self, string: Value, text: String, is_ascii: bool) {
        debug_assert!(text.is_ascii() || !is_ascii);
        self.strs[string.handle()] =
            if is_ascii { Str { chars: text.len(), text, hash: 0 } } else { Str::new(text) };
    }

    /// Appends another string to a new one.
    #[inline(always)]
    pub fn extend_str(&mut self, string: Value, more: Value) {
        let (made, text) = if more.tag == Tag::Short {
            (&mut self.strs[string.handle()], Text::short(more))
        } else {
            let [made, source] = self.strs.two_mut([string.handle(), more.handle()]);
            (made, Text::long(source))
        };
        text.push_to(&mut made.text);
        made.chars += text.char_count();
    }

    /// Fills a new string with some bytes of another in the heap.
    #[inline(always)]
    pub fn fill_str(&mut self, string: Value, source: Value, part: Range<usize>) {
        let [made, source] = self.strs.two_mut([string.handle(), source.handle()]);
        let part = &source.text[part];
        made.text.push_str(part);
        made.chars =
            if source.chars == source.text.len() { part.len() } else { part.chars().count() };
    }

    /// A string of the program's, too long for a value.
    pub fn add_literal_str(&mut self, text: &str) -> Value {
        let string = Value::object(Tag::Str, self.strs.add(Str::new(text.into())), 0);
        self.literals.push(string);
        string
    }

    /// A tuple of the program's.
    pub fn add_literal_tuple(&mut self, items: Vec<Value>) -> Value {
        let tuple = Value::object(Tag::Tuple, self.seqs.add(items), 0);
        self.literals.push(tuple);
        tuple
    }
}

/// A new buffer is quicker to get than a longer one, which would be searched for and copied.
#[cold]
fn make_room(empty: &mut Vec<Value>, len: usize) {
    // A slot that has outgrown one small buffer is likely to outgrow the next.
    let is_regrowing = empty.capacity() > 0 && len <= SPARE_ITEMS;
    *empty = Vec::with_capacity(if is_regrowing { len.next_power_of_two().max(4) } else { len });
}
