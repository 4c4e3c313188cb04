//! Splitting a value among the targets of an assignment.

use crate::heap::{Cursor, Kind};
use crate::price::ITEM;
use crate::value::{Tag, Value};
use crate::{Machine, Raised, Result, fail, msg};

/// A new, rooted list of one value for each of `count` targets.
pub(crate) fn unpack(
    m: &mut Machine,
    value: Value,
    count: usize,
    star: Option<usize>,
) -> Result<Value> {
    let mut cursor = m.iterate(value).map_err(|_| misfit(m, value, count))?;
    let items = m.list(&[])?;
    m.root(items);
    loop {
        // Python makes a list of the rest, which asks an own iterator for its `__iter__`.
        if let Cursor::Shared(iterator) = cursor
            && star == Some(m.seq(items).len())
            && let Kind::Object(object) = m.heap().iter(iterator).kind
        {
            cursor = m.iterate(object)?;
        }
        let Some(item) = m.step(&mut cursor)? else { break };
        if m.seq(items).len() >= count {
            if star.is_none() {
                return fail!(m, ValueError, "too many values to unpack (expected {count})")
                    .map_err(|_| misfit(m, value, count));
            }
            m.pay(ITEM)?;
        }
        m.push(items, item)?;
        m.safe_point()?;
    }
    let (got, least) = (m.seq(items).len(), count - usize::from(star.is_some()));
    if got < least {
        let message = match star {
            Some(_) => msg!("not enough values to unpack (expected at least {least}, got {got})"),
            None => msg!("not enough values to unpack (expected {least}, got {got})"),
        };
        return fail!(m, ValueError, message).map_err(|_| misfit(m, value, count));
    }
    if let Some(star) = star {
        let middle = star..star + got - least;
        let rest = m.build(Tag::List, middle.len() as u64, |m, out| {
            out.extend_from_slice(&m.seq(items)[middle.clone()])
        })?;
        m.seq_mut(items).splice(middle, [rest]);
    }
    Ok(items)
}

#[cold]
fn misfit(m: &Machine, value: Value, count: usize) -> Raised {
    let shown = m.show(value);
    let problem = msg!(count => "{shown} cannot be split among one name",
        "{shown} cannot be split among {count} names");
    m.hint(match value.tag {
        Tag::Record => msg!("{problem}; read its parts by name, with a dot"),
        Tag::None => msg!("{problem}; a function gives None if it ends without `return`"),
        Tag::Short | Tag::Str => {
            msg!("{problem}; a loop over a dict gives only its keys, and .items() gives pairs")
        }
        _ => problem,
    })
}
