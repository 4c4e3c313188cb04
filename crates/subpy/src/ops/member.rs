//! `in`, and finding an item in a sequence.

use std::ops::Range;

use super::number::exact_int;
use crate::price::{ITEM, SEARCHED_BYTES};
use crate::text::find_bytes;
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

impl Machine {
    /// The first position `within` a list, tuple or deque that holds `wanted`.
    #[inline]
    pub(crate) fn position(
        &mut self,
        sequence: Value,
        mut within: Range<usize>,
        wanted: Value,
    ) -> Result<Option<usize>> {
        if wanted.is_exact() && sequence.tag != Tag::Deque {
            // Items of its own kind need no script code and nothing rooted.
            let items = self.items_of(sequence);
            let items = items.iter().take(within.end).skip(within.start);
            for item in items.take_while(|item| item.tag == wanted.tag) {
                self.pay(ITEM)?;
                if item.bits == wanted.bits {
                    return Ok(Some(within.start));
                }
                within.start += 1;
            }
        }
        self.holding([sequence, wanted], |m| {
            for at in within {
                let Some(item) = m.nth(sequence, at) else { break };
                m.pay(ITEM)?;
                if m.same(item, wanted)? {
                    return Ok(Some(at));
                }
            }
            Ok(None)
        })
    }

    /// `item in container`
    #[inline(always)]
    pub(crate) fn contains(&mut self, container: Value, item: Value) -> Result<bool> {
        match container.tag {
            Tag::Dict | Tag::Set if item.tag != Tag::Set => {
                Ok(self.find(container, item)?.is_some())
            }
            Tag::Short | Tag::Str if item.is_str() => self.has_substring(container, item),
            _ => self.contains_other(container, item),
        }
    }

    #[inline(never)]
    fn has_substring(&self, text: Value, part: Value) -> Result<bool> {
        let (text, part) = (self.str_of(text), self.str_of(part));
        self.pay_bulk(text.size() + part.size(), SEARCHED_BYTES)?;
        Ok(find_bytes(text.as_bytes(), part.as_bytes()).is_some())
    }

    #[inline(never)]
    fn contains_other(&mut self, container: Value, item: Value) -> Result<bool> {
        match container.tag {
            Tag::List | Tag::Tuple | Tag::Pair => {
                Ok(self.position(container, 0..usize::MAX, item)?.is_some())
            }
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Items => self.has_member(container, item),
            Tag::Range => {
                let n = if item.tag == Tag::Float { exact_int(item.f64()) } else { item.as_int() };
                Ok(n.and_then(|n| self.range(container).position(n)).is_some())
            }
            Tag::Short | Tag::Str => {
                fail!(
                    self,
                    TypeError,
                    "'in <string>' requires string as left operand, not {}",
                    self.type_name(item)
                )
            }
            _ => self.holding([item], |m| {
                if let Some(found) = m.object_contains(container, item)? {
                    return Ok(found);
                }
                let mut cursor = m.iterate(container)?;
                while let Some(candidate) = m.next(&mut cursor)? {
                    if m.same(candidate, item)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }),
        }
    }
}
