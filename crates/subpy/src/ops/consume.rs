//! Working through a whole iterable, and paying for its items.

use crate::heap::{Cursor, Entry, Kind};
use crate::price::ITEM;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

impl Machine {
    /// The next item, paid for. This is a safe point.
    #[inline(always)]
    pub(crate) fn next(&mut self, cursor: &mut Cursor) -> Result<Option<Value>> {
        self.safe_point()?;
        let item = self.step(cursor)?;
        if item.is_some() {
            self.pay(ITEM)?;
        }
        Ok(item)
    }

    /// Calls `visit` with each item of `iterable`, paying for them. Root anything else that is
    /// needed afterwards, since this may run script code.
    #[inline]
    pub fn each(
        &mut self,
        iterable: Value,
        mut visit: impl FnMut(&mut Machine, Value) -> Result<()>,
    ) -> Result<()> {
        self.each_while(
            iterable,
            #[inline(always)]
            |m, item| visit(m, item).map(|()| true),
        )
    }

    /// As `each`, until `visit` gives `false`.
    #[inline]
    pub(crate) fn each_while(
        &mut self,
        iterable: Value,
        mut visit: impl FnMut(&mut Machine, Value) -> Result<bool>,
    ) -> Result<()> {
        self.scoped(|m| {
            let mut cursor = m.iterate(iterable)?;
            if let Some(generator) = m.private_generator(iterable) {
                return m.drain_generator(iterable, generator, &mut visit);
            }
            while let Some(item) = m.next(&mut cursor)? {
                if !visit(m, item)? {
                    break;
                }
            }
            Ok(())
        })
    }

    /// What `work` makes of all the items of a list or tuple, for the fuel that `each` would cost.
    /// After `None` nothing is paid, so go on to `each`, which must then get as far as `work` did.
    #[inline(always)]
    pub(crate) fn at_once<T>(
        &self,
        iterable: Value,
        work: impl FnOnce(&[Value]) -> Option<T>,
    ) -> Option<T> {
        let items = self.items(iterable)?;
        let price = Some(items.len() as u64 * ITEM).filter(|&price| price <= self.fuel_left())?;
        work(&items).filter(|_| self.pay(price).is_ok())
    }

    /// `list.extend(iterable)`, for a rooted list.
    pub(crate) fn extend(&mut self, list: Value, iterable: Value) -> Result<()> {
        let Some(len) = self.size(iterable) else {
            if iterable.tag == Tag::Iterator
                && self.holding([iterable], |m| m.drain(iterable, list))?
            {
                return Ok(());
            }
            return self.each(iterable, |m, item| m.push(list, item));
        };
        self.pay(len.saturating_mul(ITEM))?;
        self.request_slots(0, len)?;
        let added = self.seq(list).len()..self.seq(list).len() + len as usize;
        if list.is(iterable) {
            self.seq_part_mut(list, added).extend_from_within(..);
            return Ok(());
        }
        // What has a size runs no script code, so the list can be out of the heap meanwhile.
        let mut cursor = self.cursor(iterable)?;
        let mut items = std::mem::take(self.seq_part_mut(list, added));
        items.reserve(len as usize);
        let mut fill = || {
            match self.items(iterable) {
                Some(more) => items.extend_from_slice(&more),
                None if iterable.is_str() => items.extend(self.str_of(iterable).characters()),
                None if iterable.tag == Tag::Deque => items.extend(&self.deque(iterable).items),
                None if matches!(iterable.tag, Tag::Dict | Tag::Set | Tag::Keys) => {
                    items.extend(self.table(iterable).iter().map(Entry::key));
                }
                None => {
                    while let Some(item) = self.step(&mut cursor)? {
                        items.push(item);
                    }
                }
            }
            Ok(())
        };
        let result = fill();
        *self.seq_part_mut(list, 0..0) = items;
        result
    }

    /// Adds the items of a rooted `iter` or `reversed` to a list as `each` would, for as long as it
    /// can be stepped in place. Tells whether that was to its end.
    fn drain(&mut self, iterator: Value, list: Value) -> Result<bool> {
        if !matches!(self.heap().iter(iterator).kind, Kind::Plain) {
            return Ok(false);
        }
        loop {
            self.safe_point()?;
            let stepped = match self.step_within(iterator, 0) {
                None => self.step_plainly_within(iterator, 0),
                stepped => stepped,
            };
            let Some(Some(item)) = stepped else { return Ok(stepped.is_some()) };
            self.pay(ITEM)?;
            self.push(list, item)?;
        }
    }

    /// Puts the items of `iterable` on the stack, and pays for them.
    pub(crate) fn push_items(&mut self, iterable: Value) -> Result<()> {
        match self.two_items(iterable) {
            Some(two) => {
                self.pay_items(2).map(|()| two.into_iter().for_each(|item| self.stack.push(item)))
            }
            None if matches!(iterable.tag, Tag::List | Tag::Tuple) => {
                self.pay_for_list(self.seq(iterable).len()).map(|()| self.push_row(iterable))
            }
            None => {
                let list = self.scoped(|m| m.collect(iterable))?;
                self.push_row(list);
                Ok(())
            }
        }
    }

    /// A new, rooted list of the items of `iterable`.
    pub(crate) fn collect(&mut self, iterable: Value) -> Result<Value> {
        if matches!(iterable.tag, Tag::List | Tag::Tuple) {
            return self
                .list_from([(iterable, 0..self.seq(iterable).len())])
                .inspect(|&list| self.root(list));
        }
        let list = self.list(&[])?;
        self.root(list);
        self.extend(list, iterable).map(|()| list)
    }

    /// `iterable` if it is a list or tuple, or else a new list of its items. Either way it is
    /// rooted.
    pub(crate) fn as_row(&mut self, iterable: Value) -> Result<Value> {
        self.root(iterable);
        if self.items(iterable).is_some() { Ok(iterable) } else { self.collect(iterable) }
    }
}
