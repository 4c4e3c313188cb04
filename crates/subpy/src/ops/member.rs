//! `in`, and finding an item in a sequence.

use crate::price::{ITEM, SEARCHED_BYTES};
use crate::text::find_bytes;
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

impl Machine {
    /// The first position in `items` that holds `wanted`.
    #[inline]
    pub(crate) fn position<'v>(
        &self,
        items: impl IntoIterator<Item = &'v Value>,
        wanted: Value,
    ) -> Result<Option<usize>> {
        for (at, &item) in items.into_iter().enumerate() {
            self.pay(ITEM)?;
            if self.same(item, wanted, 0)? {
                return Ok(Some(at));
            }
        }
        Ok(None)
    }

    /// `item in container`. It roots what it needs.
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
                Ok(self.position(&*self.items_of(container), item)?.is_some())
            }
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Items => self.has_member(container, item),
            Tag::Range => Ok(self.range(container).position(item).is_some()),
            Tag::Short | Tag::Str => {
                fail!(
                    self,
                    TypeError,
                    "'in <string>' requires string as left operand, not {}",
                    self.type_name(item)
                )
            }
            _ => self.holding([item], |m| {
                let mut cursor = m.iterate(container)?;
                while let Some(candidate) = m.next(&mut cursor)? {
                    if m.same(candidate, item, 0)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }),
        }
    }
}
