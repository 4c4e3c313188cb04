//! The `itertools` module. Each iterator has a cursor for each iterable that it reads, and a list of
//! slots for all else that it keeps. It takes items when CPython does, since that can be seen.

mod choices;
mod groups;
mod streams;

use crate::heap::{Cursor, Iter, Kind};
use crate::price::{CURSOR_SIZE, ITEM};
use crate::{Function, Machine, Result, Type, Value};

pub(super) const CHOICES: &[Function] = choices::TYPES;
pub(super) const GROUPS: &[Function] = groups::TYPES;
pub(super) const STREAMS: &[Function] = streams::TYPES;
pub(super) use streams::{CHAIN_STATICS, repeated_keys};

type Item = Result<Option<Value>>;

/// A rooted native iterator.
#[derive(Clone, Copy)]
struct Native {
    iterator: Value,
    slots: Value,
}

impl Native {
    /// A new, rooted one over rooted iterables.
    fn create(m: &mut Machine, ty: Type, iterables: &[Value], slots: &[Value]) -> Result<Value> {
        let kind = Kind::Native(m.list(slots)?);
        let iterator = m.new_iterator(ty, Iter { kind, ..Iter::default() })?;
        m.root(iterator);
        m.pay_items(2 * iterables.len())?;
        m.request_large(iterables.len() as u64 * CURSOR_SIZE)?;
        for &iterable in iterables {
            let cursor = m.cursor(iterable)?;
            m.iter_mut(iterator).cursors.push(cursor);
        }
        Ok(iterator)
    }

    fn get<const N: usize>(self, m: &Machine) -> [Value; N] {
        *m.seq(self.slots).first_chunk().expect("each type has its own number of slots")
    }

    fn set(self, m: &mut Machine, slot: usize, value: Value) {
        m.seq_mut(self.slots)[slot] = value;
    }

    /// The next item of one of its iterables, paid for. This is a safe point.
    fn pull(self, m: &mut Machine, which: usize) -> Item {
        m.safe_point()?;
        m.pay(ITEM)?;
        m.step_inner(self.iterator, which)
    }

    /// As `pull`, but an iterable that has ended or failed is never asked again.
    fn pull_or_close(self, m: &mut Machine, which: usize) -> Item {
        m.safe_point()?;
        m.pay(ITEM)?;
        let item = m.step_inner(self.iterator, which);
        if !matches!(item, Ok(Some(_))) {
            self.close(m, which);
        }
        item
    }

    fn close(self, m: &mut Machine, which: usize) {
        m.set_cursor(self.iterator, which, Cursor::Done);
    }
}

pub(super) fn step(m: &mut Machine, iterator: Value, slots: Value) -> Item {
    let step = match Type::ALL[iterator.extra() as usize] {
        Type::Accumulate => streams::accumulate,
        Type::Chain => streams::chain,
        Type::Count => streams::count,
        Type::Cycle => streams::cycle,
        Type::Dropwhile => streams::dropwhile,
        Type::Islice => streams::islice,
        Type::Repeat => streams::repeat,
        Type::Starmap => streams::starmap,
        Type::Takewhile => streams::takewhile,
        Type::Batched => groups::batched,
        Type::Groupby => groups::groupby,
        Type::Grouper => groups::group,
        Type::Pairwise => groups::pairwise,
        Type::ZipLongest => groups::zip_longest,
        Type::Combinations => choices::combinations,
        Type::CombinationsWithReplacement => choices::combinations_with_replacement,
        Type::Permutations => choices::permutations,
        Type::Product => choices::product,
        other => unreachable!("{other:?} is no native iterator"),
    };
    m.scoped(|m| step(m, Native { iterator, slots }))
}
