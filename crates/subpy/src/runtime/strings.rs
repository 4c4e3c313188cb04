//! Making strings. Each is paid for by its length before it takes any memory.

use std::ops::Range;

use super::Machine;
use crate::error::Result;
use crate::price::{COPIED_BYTES, STR_SIZE};
use crate::value::{Tag, Value};

impl Machine {
    /// A new string, paid for by its length.
    #[inline]
    pub fn str(&mut self, text: &str) -> Result<Value> {
        if text.len() <= Value::SHORT_MAX {
            return Ok(Value::short(text));
        }
        self.build_str(text.len() as u64, false, |_, out| out.push_str(text))
    }

    /// A new string that costs memory but no fuel.
    pub(super) fn free_str(&mut self, text: &str) -> Result<Value> {
        if text.len() <= Value::SHORT_MAX {
            return Ok(Value::short(text));
        }
        self.request_large(STR_SIZE + text.len() as u64)?;
        let string = self.heap.add_empty_str(0);
        self.heap.put_text(string, text.into(), false);
        Ok(string)
    }

    /// A string of `size` bytes that `fill` writes, paid for beforehand. `is_ascii` says that it is
    /// sure to be, which spares counting its characters.
    #[inline]
    pub(crate) fn build_str(
        &mut self,
        size: u64,
        is_ascii: bool,
        fill: impl FnOnce(&Machine, &mut String),
    ) -> Result<Value> {
        if size <= Value::SHORT_MAX as u64 {
            return self.compose(|m, out| {
                fill(m, out);
                Ok(())
            });
        }
        let string = self.empty_str(size)?;
        let mut text = self.heap.take_text(string);
        fill(self, &mut text);
        debug_assert_eq!(text.len() as u64, size);
        self.heap.put_text(string, text, is_ascii);
        Ok(string)
    }

    /// A string of unknown size that `write` appends to the machine's text buffer, checking
    /// with [`Machine::afford_text`] as it goes.
    #[inline]
    pub(crate) fn compose(
        &mut self,
        write: impl FnOnce(&mut Machine, &mut String) -> Result<()>,
    ) -> Result<Value> {
        let start = self.buffer.len();
        self.with_buffer(write)?;
        self.finish_text(start)
    }

    #[inline(always)]
    pub(crate) fn with_buffer<T>(
        &mut self,
        write: impl FnOnce(&mut Machine, &mut String) -> T,
    ) -> T {
        let mut buffer = std::mem::take(&mut self.buffer);
        let result = write(self, &mut buffer);
        self.buffer = buffer;
        result
    }

    /// Where the next text will start in the buffer, for [`Machine::finish_text`].
    #[inline(always)]
    pub(crate) fn start_text(&self) -> usize {
        self.buffer.len()
    }

    /// Appends to the text buffer, if a string of that could still be had.
    #[inline(always)]
    pub(crate) fn push_text(&mut self, text: &str) -> Result<()> {
        self.afford_text(&self.buffer, text.len() as u64).map(|()| self.buffer.push_str(text))
    }

    /// Takes the text buffer from `start` on as a string.
    pub(crate) fn finish_text(&mut self, start: usize) -> Result<Value> {
        let end = self.buffer.len();
        if end - start <= Value::SHORT_MAX {
            let made = Value::short_part(self.buffer.as_bytes(), start..end);
            self.buffer.truncate(start);
            return Ok(made);
        }
        self.with_buffer(|m, buffer| {
            let made = m.str(&buffer[start..]);
            buffer.truncate(start);
            made
        })
    }

    /// Fails if `out` with `more` bytes would be too much to make a string of.
    #[inline]
    pub(crate) fn afford_text(&self, out: &str, more: u64) -> Result<()> {
        let size = more.saturating_add(out.len() as u64);
        if size / COPIED_BYTES > self.fuel_left() {
            return Err(self.out_of_fuel());
        }
        self.afford(size)
    }

    /// The part of `string` between two byte offsets.
    #[inline(always)]
    pub(crate) fn substring(&mut self, string: Value, part: Range<usize>) -> Result<Value> {
        match string.tag {
            Tag::Short => Ok(Value::short_word(string.bits >> (8 * part.start), part.len())),
            _ if part.len() <= Value::SHORT_MAX => {
                Ok(Value::short_part(self.str_of(string).as_bytes(), part))
            }
            _ => self.long_substring(string, part),
        }
    }

    #[inline(never)]
    fn long_substring(&mut self, string: Value, part: Range<usize>) -> Result<Value> {
        let made = self.empty_str(part.len() as u64)?;
        self.heap.fill_str(made, string, part);
        Ok(made)
    }

    /// With room for `size` bytes, which are paid for.
    #[inline(always)]
    fn empty_str(&mut self, size: u64) -> Result<Value> {
        self.pay(size / COPIED_BYTES)?;
        self.request_large(size.saturating_add(STR_SIZE))?;
        Ok(self.heap.add_empty_str(size as usize))
    }

    /// `a + b`, for strings that are too long together to be kept in a value.
    #[inline(always)]
    pub(crate) fn joined(&mut self, a: Value, b: Value, size: u64) -> Result<Value> {
        let made = self.empty_str(size)?;
        self.heap.extend_str(made, a);
        self.heap.extend_str(made, b);
        Ok(made)
    }
}
