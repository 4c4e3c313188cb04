//! Reading, assigning and deleting `x[i]`.

use crate::advice;
use crate::error::cut;
use crate::price::COPIED_BYTES;
use crate::runtime::Special;
use crate::value::{Tag, Value};
use crate::{Machine, Message, Result, fail, msg};

/// The position that a possibly negative index means, if it is below `len`.
#[inline(always)]
fn locate(index: i64, len: u64) -> Option<u64> {
    let at = if index < 0 { len.checked_add_signed(index)? } else { index as u64 };
    (at < len).then_some(at)
}

impl Machine {
    /// The position in `sequence`, of length `len`, that `index` means.
    #[inline(always)]
    pub(crate) fn index(&self, sequence: Value, index: Value, len: u64) -> Result<u64> {
        match index.as_int().and_then(|index| locate(index, len)) {
            Some(at) => Ok(at),
            None => self.bad_index(sequence, index, len),
        }
    }

    #[cold]
    #[inline(never)]
    fn bad_index(&self, sequence: Value, index: Value, len: u64) -> Result<u64> {
        let kind = if sequence.is_str() { "string".into() } else { self.type_name(sequence) };
        match index.as_int() {
            Some(_) if len == 0 => fail!(self, IndexError, "{kind} index out of range";
                "the {kind} is empty; an empty one counts as false, so test it first with `if`"),
            Some(index) => fail!(self, IndexError, "{kind} index out of range";
                "the index is {index}, but the length is {len}, so the last index is {}", len - 1),
            None => {
                let hint = match index.tag {
                    Tag::Float => {
                        msg!("an index is a whole number; write int(x), and divide with `//`")
                    }
                    Tag::Tuple | Tag::Pair => msg!("index one level at a time, as in grid[y][x]"),
                    _ => msg!("an index is a whole number, counted from 0"),
                };
                fail!(self, TypeError,
                    "{kind} indices must be integers, not {}", self.type_name(index);
                    hint)
            }
        }
    }

    /// `object[index]`, if that is an item of a list or tuple.
    #[inline(always)]
    pub(crate) fn quick_item(&self, object: Value, index: Value) -> Option<Value> {
        if index.tag != Tag::Int {
            None
        } else if matches!(object.tag, Tag::List | Tag::Tuple) {
            let items = self.seq(object);
            let at = |at: u64| items.get(usize::try_from(at).ok()?).copied();
            at(index.bits).or_else(|| at(locate(index.i64(), items.len() as u64)?))
        } else if object.tag == Tag::Pair && index.bits < 2 {
            Some(Value::int(((object.bits >> (32 * index.bits)) as i32).into()))
        } else {
            None
        }
    }

    /// `object[index]`
    #[inline(always)]
    pub(crate) fn item(&mut self, object: Value, index: Value) -> Result<Value> {
        match self.quick_item(object, index) {
            Some(item) => Ok(item),
            None => self.item_of_any(object, index),
        }
    }

    #[inline(always)]
    pub(crate) fn item_of_any(&mut self, object: Value, index: Value) -> Result<Value> {
        self.may_run_script([object, index]);
        match object.tag {
            Tag::Dict => match self.get(object, index)? {
                Some(value) => Ok(value),
                None => self.missing(object, index),
            },
            Tag::Instance
            | Tag::IntMember
            | Tag::Class
            | Tag::Type
            | Tag::Singleton
            | Tag::Method => self
                .object_item(object, index)?
                .map_or_else(|| self.has_no_items(object, index), Ok),
            _ if index.tag == Tag::Method => self.item_by_object(object, index),
            Tag::Short | Tag::Str => self.character_at(object, index),
            _ => self.item_of_other(object, index),
        }
    }

    #[cold]
    fn item_by_object(&mut self, object: Value, index: Value) -> Result<Value> {
        match self.slice_bounds(index) {
            Some(bounds) => self.slice(object, &bounds),
            None if object.is_str() => self.character_at(object, index),
            None => self.item_of_other(object, index),
        }
    }

    #[inline(always)]
    fn character_at(&self, string: Value, index: Value) -> Result<Value> {
        let text = self.str_of(string);
        if text.all_ascii() {
            let at = self.index(string, index, text.size() as u64)? as usize;
            return Ok(Value::short_word(text.as_bytes()[at].into(), 1));
        }
        self.wide_character_at(string, index)
    }

    #[inline(never)]
    fn wide_character_at(&self, string: Value, index: Value) -> Result<Value> {
        let text = self.str_of(string);
        let at = self.index(string, index, text.char_count() as u64)? as usize;
        self.pay_bulk(text.size(), COPIED_BYTES)?;
        Ok(text.chars().nth(at).map_or(Value::NONE, Value::char))
    }

    #[inline(never)]
    fn item_of_other(&self, object: Value, index: Value) -> Result<Value> {
        match object.tag {
            Tag::List | Tag::Tuple | Tag::Pair => {
                let items = self.items_of(object);
                Ok(items[self.index(object, index, items.len() as u64)? as usize])
            }
            Tag::Deque => {
                let items = &self.deque(object).items;
                Ok(items[self.index(object, index, items.len() as u64)? as usize])
            }
            Tag::Range => {
                let range = self.range(object);
                Ok(Value::int(range.at(self.index(object, index, range.len())?)))
            }
            _ => self.has_no_items(object, index),
        }
    }

    #[cold]
    pub(super) fn has_no_items<T>(&self, object: Value, index: Value) -> Result<T> {
        let hint = match object.tag {
            Tag::Record if index.is_str() => {
                advice::record_is_indexed("", &cut(&self.str_of(index)))
            }
            Tag::None => msg!("the value before `[` is None; test for that first with `is None`"),
            Tag::Instance => {
                msg!("for `[...]` to work on it, its class needs a method `__getitem__`")
            }
            Tag::Function | Tag::Native | Tag::Method => advice::function_is_indexed("", "..."),
            Tag::Set | Tag::Keys | Tag::Values | Tag::Items | Tag::Iterator => {
                msg!("make a list of it first, with list(...)")
            }
            _ => msg!("the value before `[` is {}", self.show(object)),
        };
        fail!(self, TypeError, "'{}' object is not subscriptable", self.type_name(object); hint)
    }

    /// `object[index] = value`.
    #[inline(always)]
    pub(crate) fn set_item(&mut self, object: Value, index: Value, value: Value) -> Result<()> {
        self.may_run_script([object, index, value]);
        if object.tag == Tag::List
            && index.tag == Tag::Int
            && let Ok(at) = usize::try_from(index.bits)
            && self.set_nth(object, at, value).is_some()
        {
            return Ok(());
        }
        if object.tag == Tag::Dict {
            self.set_key(object, index, value)
        } else {
            self.set_item_of_other(object, index, value)
        }
    }

    #[inline(never)]
    fn set_key(&mut self, dict: Value, key: Value, value: Value) -> Result<()> {
        let table = self.table(dict);
        if key.tag == Tag::Short
            && table.is_small()
            && let Some(at) = table.scan(key)
        {
            self.set_value(dict, at, value);
            return Ok(());
        }
        self.insert(dict, key, value)
    }

    #[inline(never)]
    fn set_item_of_other(&mut self, object: Value, index: Value, value: Value) -> Result<()> {
        if object.tag == Tag::Instance {
            let done = self.call_special(Special::SET_ITEM, [object, index, value])?;
            return done.map_or_else(|| self.cannot_assign(object), |_| Ok(()));
        }
        if let Some(bounds) = self.slice_bounds(index) {
            return self.set_slice(object, bounds, value);
        }
        match object.tag {
            Tag::List => {
                let at = self.index(object, index, self.seq(object).len() as u64)?;
                self.set_nth(object, at as usize, value);
                Ok(())
            }
            Tag::Deque => {
                let at = self.index(object, index, self.deque(object).items.len() as u64)? as usize;
                self.deque_items_mut(object, at..at + 1)[at] = value;
                Ok(())
            }
            _ => self.cannot_assign(object),
        }
    }

    /// `del object[index]`.
    pub(crate) fn delete_item(&mut self, object: Value, index: Value) -> Result<()> {
        if let Some(bounds) = self.slice_bounds(index).filter(|_| object.tag == Tag::List) {
            return self.delete_slice(object, bounds);
        }
        match object.tag {
            Tag::Dict if self.is_counter(object) => self.remove(object, index).map(drop),
            Tag::Dict => self
                .remove(object, index)?
                .map_or_else(|| self.key_error(object, index), |_| Ok(())),
            Tag::List | Tag::Deque => {
                let at = self.index(object, index, self.size(object).unwrap_or(0))?;
                self.take_item(object, at as usize).map(drop)
            }
            _ => self
                .call_special(Special::DELETE_ITEM, [object, index])?
                .map_or_else(|| self.cannot_delete(object), |_| Ok(())),
        }
    }

    /// Removes the item at a valid position of a list or deque, paying for those that move.
    #[inline]
    pub(crate) fn take_item(&mut self, sequence: Value, at: usize) -> Result<Value> {
        if sequence.tag == Tag::List {
            let moved = at..self.seq(sequence).len() - 1;
            self.pay_items(moved.len())?;
            return Ok(self.seq_part_mut(sequence, moved).remove(at));
        }
        let after = self.deque(sequence).items.len() - at - 1;
        self.pay_items(at.min(after))?;
        Ok(self.move_fewer(sequence, [at, after], -1).remove(at).unwrap_or(Value::NONE))
    }

    #[cold]
    pub(super) fn cannot_assign(&self, object: Value) -> Result<()> {
        self.lacks_half(object, Special::SET_ITEM, Special::DELETE_ITEM)?;
        fail!(self, TypeError, "'{}' object does not support item assignment", self.type_name(object);
            never_changes(object))
    }

    #[cold]
    pub(super) fn cannot_delete(&self, object: Value) -> Result<()> {
        self.lacks_half(object, Special::DELETE_ITEM, Special::SET_ITEM)?;
        fail!(self, TypeError, "'{}' object does not support item deletion", self.type_name(object);
            never_changes(object))
    }

    /// In CPython a class that has one of `__setitem__` and `__delitem__` is asked for the other.
    fn lacks_half(&self, object: Value, lacked: Special, other: Special) -> Result<()> {
        let mut classes = self.class_of(object).into_iter().flat_map(|class| self.lineage(class));
        if classes.any(|class| self.defined(class, other.name().text).is_some()) {
            return fail!(
                self,
                AttributeError,
                "'{}' object has no attribute '{}'",
                self.type_name(object),
                lacked.name().text
            );
        }
        Ok(())
    }
}

fn never_changes(object: Value) -> Message {
    match object.tag {
        Tag::Tuple | Tag::Pair => msg!("a tuple never changes; list(...) makes a copy that can"),
        Tag::Short | Tag::Str => msg!("a string never changes; build a new one from slices"),
        Tag::Record => msg!("this is read-only; keep your own notes in a global dict"),
        _ => msg!("only lists, dicts and deques have items that can change"),
    }
}
