//! Reading, assigning and deleting `x[start:stop:step]`.

use crate::heap::Range;
use crate::price::COPIED_BYTES;
use crate::value::{Tag, Value};
use crate::{Machine, Result, Text, fail};

/// A possibly negative bound, brought into `0..=len`.
#[inline]
pub(crate) fn clamp_index(index: i64, len: usize) -> usize {
    let len = len as i64;
    (if index < 0 { (index + len).max(0) } else { index.min(len) }) as usize
}

impl Machine {
    /// A bound of a slice, unless it is `None`.
    #[inline(always)]
    pub(crate) fn bound(&self, bound: Value) -> Result<Option<i64>> {
        match bound.as_int() {
            None if !bound.is_none() => self.not_a_bound(bound),
            bound => Ok(bound),
        }
    }

    #[cold]
    fn not_a_bound(&self, bound: Value) -> Result<Option<i64>> {
        fail!(self, TypeError, "slice indices must be integers or None, not {}", self.type_name(bound);
            "write int(x), and divide with `//`")
    }

    /// The start, stop and step that a slice means in a sequence of `len` items.
    #[inline(always)]
    pub(crate) fn resolve_slice(
        &self,
        &[start, stop, step]: &[Value; 3],
        len: u64,
    ) -> Result<(i128, i128, i64)> {
        let step = self.bound(step)?.unwrap_or(1);
        if step == 0 {
            return fail!(self, ValueError, "slice step cannot be zero");
        }
        let len = i128::from(len);
        let (first, last) = if step > 0 { (0, len) } else { (len - 1, -1) };
        let place = |bound: i64| {
            (i128::from(bound) + if bound < 0 { len } else { 0 })
                .clamp(first.min(last), first.max(last))
        };
        Ok((self.bound(start)?.map_or(first, place), self.bound(stop)?.map_or(last, place), step))
    }

    /// The positions that a slice picks from something that is in memory.
    #[inline(always)]
    fn positions(&self, slice: &[Value; 3], len: usize) -> Result<Range> {
        let (start, stop, step) = self.resolve_slice(slice, len as u64)?;
        Ok(Range { start: start as i64, stop: stop as i64, step })
    }

    /// `object[start:stop]`
    #[inline(always)]
    pub(crate) fn stretch(&mut self, object: Value, start: Value, stop: Value) -> Result<Value> {
        let place = |bound: Value, default, len| match bound.tag {
            Tag::Int => Some(clamp_index(bound.i64(), len)),
            Tag::None => Some(default),
            _ => None,
        };
        let part = |len| {
            let start = place(start, 0, len)?;
            Some(start..place(stop, len, len)?.max(start))
        };
        if object.tag == Tag::List {
            if let Some(part) = part(self.seq(object).len()) {
                return self.list_from([(object, part)]);
            }
        } else if let Some(part) =
            self.text(object).filter(Text::all_ascii).and_then(|text| part(text.size()))
        {
            return self.substring(object, part);
        }
        self.slice(object, &[start, stop, Value::NONE])
    }

    #[inline(never)]
    pub(crate) fn slice(&mut self, object: Value, slice: &[Value; 3]) -> Result<Value> {
        match object.tag {
            Tag::List | Tag::Tuple | Tag::Pair => {
                let picked = self.positions(slice, self.items_of(object).len())?;
                self.pick_items(object, picked)
            }
            Tag::Short | Tag::Str => {
                let picked = self.positions(slice, self.str_of(object).char_count())?;
                self.pick_characters(object, picked)
            }
            _ => self.slice_other(object, slice),
        }
    }

    fn pick_items(&mut self, row: Value, picked: Range) -> Result<Value> {
        let (tag, len) = (if row.tag == Tag::List { Tag::List } else { Tag::Tuple }, picked.len());
        self.build_sequence(tag, len, |m, out| {
            let items = &*m.items_of(row);
            out.extend(each(picked).map(|at| items[at]));
        })
    }

    #[cold]
    fn slice_other(&mut self, object: Value, slice: &[Value; 3]) -> Result<Value> {
        match object.tag {
            Tag::Range => {
                let whole = self.range(object);
                let (start, stop, step) = self.resolve_slice(slice, whole.len())?;
                let at = |index: i128| {
                    self.narrow(
                        index.saturating_mul(whole.step.into()).saturating_add(whole.start.into()),
                    )
                };
                let step = self.narrow(i128::from(step) * i128::from(whole.step))?.i64();
                self.new_range(Range { start: at(start)?.i64(), stop: at(stop)?.i64(), step })
            }
            Tag::Dict if self.takes_slices(object, slice) => {
                self.new_slice(*slice).and_then(|key| self.item_of_any(object, key))
            }
            Tag::Dict | Tag::Deque => self.cannot_slice(object, *slice),
            Tag::Instance | Tag::Class | Tag::Type => {
                self.new_slice(*slice).and_then(|key| self.item_of_any(object, key))
            }
            _ => self.has_no_items(object, Value::NONE),
        }
    }

    /// Whether a slice of a dict can be anything but a missing key.
    fn takes_slices(&self, dict: Value, slice: &[Value; 3]) -> bool {
        let table = self.table(dict);
        let may_be_unhashable = slice.iter().any(|part| part.in_heap());
        may_be_unhashable
            || table.has_compounds
            || table.kind.is_some()
            || !table.factory.is_unset()
    }

    #[cold]
    fn cannot_slice<T>(&mut self, object: Value, slice: [Value; 3]) -> Result<T> {
        match object.tag {
            // Python takes the slice for a key.
            Tag::Dict => self.new_slice(slice).and_then(|key| self.key_error(object, key)),
            _ => fail!(self, TypeError, "a deque cannot be sliced";
                "make a list of it first, with list(...)"),
        }
    }

    fn pick_characters(&mut self, string: Value, picked: Range) -> Result<Value> {
        let text = self.str_of(string);
        if !text.all_ascii() {
            // With a step, it is read once to find the start and once to pick.
            self.pay_bulk(text.size() * if picked.step == 1 { 1 } else { 2 }, COPIED_BYTES)?;
        }
        if picked.step == 1 {
            let part = text.offset(picked.start as usize)
                ..text.offset(picked.start.max(picked.stop) as usize);
            return self.substring(string, part);
        }
        let (start, count) = (picked.start as usize, picked.len() as usize);
        self.pay_items(count)?;
        if string.tag == Tag::Short && text.all_ascii() {
            let word =
                each(picked).rev().fold(0, |word, at| word << 8 | string.bits >> (8 * at) & 0xff);
            return Ok(Value::short_word(word, count));
        }
        self.compose(|m, out| {
            let text = m.str_of(string);
            if text.all_ascii() {
                let bytes = text.as_bytes();
                out.extend(each(picked).map(|at| char::from(bytes[at] & 0x7f)));
            } else if count > 0 {
                let stride = usize::try_from(picked.step.unsigned_abs()).unwrap_or(usize::MAX);
                if picked.step > 0 {
                    out.extend(text[text.offset(start)..].chars().step_by(stride).take(count));
                } else {
                    let before = text[..text.offset(start + 1)].chars().rev();
                    out.extend(before.step_by(stride).take(count));
                }
            }
            Ok(())
        })
    }

    /// `list[slice] = source`. It roots what it needs.
    pub(crate) fn set_slice(
        &mut self,
        list: Value,
        slice: [Value; 3],
        source: Value,
    ) -> Result<()> {
        if matches!(list.tag, Tag::Dict | Tag::Instance) {
            return self.new_slice(slice).and_then(|key| self.set_item(list, key, source));
        }
        if list.tag != Tag::List {
            return self.cannot_assign(list);
        }
        self.positions(&slice, 0)?;
        let copy = self.holding([list, source], |m| m.collect(source))?;
        let len = self.seq(list).len();
        let picked = self.positions(&slice, len)?;
        let count = picked.len() as usize;
        if count == self.seq(copy).len() {
            each(picked)
                .enumerate()
                .for_each(|(nth, at)| _ = self.set_nth(list, at, self.seq(copy)[nth]));
            return Ok(());
        }
        let new = std::mem::take(self.seq_mut(copy));
        if picked.step == 1 {
            let start = picked.start as usize;
            self.pay_items(len - start)?;
            self.seq_part_mut(list, start..len - count + new.len())
                .splice(start..start + count, new);
        } else {
            return fail!(
                self,
                ValueError,
                "attempt to assign sequence of size {} to extended slice of size {count}",
                new.len()
            );
        }
        Ok(())
    }

    pub(crate) fn delete_slice(&mut self, list: Value, slice: [Value; 3]) -> Result<()> {
        match list.tag {
            Tag::List => {}
            Tag::Dict | Tag::Instance
                if list.tag == Tag::Instance || self.takes_slices(list, &slice) =>
            {
                return self.new_slice(slice).and_then(|key| self.delete_item(list, key));
            }
            Tag::Dict | Tag::Deque => return self.cannot_slice(list, slice),
            _ => return self.cannot_delete(list),
        }
        let len = self.seq(list).len();
        let picked = self.positions(&slice, len)?;
        let Some(last) = picked.len().checked_sub(1).map(|last| picked.at(last)) else {
            return Ok(());
        };
        let (low, high) = (picked.start.min(last) as usize, picked.start.max(last) as usize);
        self.pay_items(len - low)?;
        let (items, mut kept) = (self.seq_part_mut(list, low..len), low);
        for at in low..len {
            if at > high || !((at - low) as u64).is_multiple_of(picked.step.unsigned_abs()) {
                items[kept] = items[at];
                kept += 1;
            }
        }
        items.truncate(kept);
        Ok(())
    }
}

fn each(positions: Range) -> impl DoubleEndedIterator<Item = usize> {
    (0..positions.len() as usize).map(move |index| positions.at(index as u64) as usize)
}
