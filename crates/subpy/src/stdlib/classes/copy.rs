//! The `copy` module.

use super::data_methods::listed_fields;
use crate::price::{ENTRY, OBJECT};
use crate::runtime::{Flag, LEAST_WEIGHT, Name, Part, Special};
use crate::stdlib::typed::builtin;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, refuse};

pub const FUNCTIONS: &[Function] = &[
    builtin!(
        "copy(x)",
        2,
        "A new container or instance that holds the same things.",
        |m, value: Value| {
            m.call_special(Special::COPY, [value])?.map_or_else(|| shallow(m, value), Ok)
        }
    )
    .plus("3, and 1 to 3 an item"),
    builtin!(
        "deepcopy(x, memo=None)",
        6,
        "A copy of `x` and of all that it holds. What was shared is still shared.",
        |m, value: Value, memo: Option<Value>| match memo {
            Some(memo) if memo.tag != Tag::Dict => refuse!(m, TypeError, "memo must be a dict"),
            Some(memo) => deep(m, value, memo),
            None => deep_copy(m, value),
        }
    )
    .plus("20 an object, and 2 to 7 an item"),
];

/// Remembering one object, so that it is copied once.
const MEMO: u64 = 12;

/// Whether a copy of it is itself.
fn is_atom(m: &Machine, value: Value) -> bool {
    match value.tag {
        Tag::Instance => m.is_enum(m.type_of(value)),
        Tag::Method => matches!(
            value.object_type(),
            None | Some(Type::Function | Type::Cached | Type::Property | Type::Alias)
        ),
        Tag::List | Tag::Tuple | Tag::Dict | Tag::Set | Tag::Deque | Tag::Bound => false,
        Tag::Iterator | Tag::Keys | Tag::Values | Tag::Items | Tag::Module => false,
        _ => true,
    }
}

fn copy_row(m: &mut Machine, row: Value) -> Result<Value> {
    let len = m.seq(row).len();
    m.pay(OBJECT + len as u64)?;
    let copy = m.build(row.tag, len as u64, |m, out| out.extend_from_slice(m.seq(row)))?;
    Ok(Value::object(row.tag, copy.handle(), row.extra()))
}

/// CPython copies a frozen dataclass that has slots by reading its fields, and nothing else.
fn strays_from_fields(m: &Machine, instance: Value) -> bool {
    let is_sealed = |class| m.has_flag(class, Flag::Frozen) && m.has_flag(class, Flag::Closed);
    instance.class().is_some_and(|class| m.lineage(class).any(is_sealed))
        && m.dataclass_of(instance)
            .is_some_and(|class| listed_fields(m, class).len() != m.stored_all(instance).count())
}

fn shallow(m: &mut Machine, value: Value) -> Result<Value> {
    match value.tag {
        _ if is_atom(m, value) => Ok(value),
        Tag::Tuple | Tag::Bound => Ok(value),
        Tag::List => copy_row(m, value),
        // CPython would make the copy by calling that with the `args`.
        Tag::Instance
            if m.error_kind(m.type_of(value)).is_some()
                && m.special(value, Special::INIT)?.is_some() =>
        {
            refuse!(m, TypeError, "an exception that has its own `__init__` cannot be copied in Sub-Python";
                "make a new one")
        }
        Tag::Instance if strays_from_fields(m, value) => {
            refuse!(m, TypeError, "in Sub-Python a frozen dataclass with slots can be copied only if its \
                attributes are exactly its fields"; "declare each attribute as a field, and give it a value")
        }
        Tag::Instance => {
            let (copy, class) =
                (copy_row(m, value)?, value.class().expect("an instance has a class"));
            // The number that it is hashed by is its own.
            if let Some(slot) =
                m.find_name(m.sure_part(class, Part::Layout), &m.str_of(Name::HIDDEN))
            {
                m.set_slot(copy, slot, Value::UNSET)?;
            }
            Ok(copy)
        }
        Tag::Dict | Tag::Set => {
            let copy = m.copy_table(value)?;
            (m.table_mut(copy).kind, m.table_mut(copy).factory) =
                (m.table(value).kind, m.table(value).factory);
            m.pay(OBJECT).map(|()| copy)
        }
        Tag::Deque => m.copy_deque(value),
        _ => {
            refuse!(m, TypeError, "a '{}' object cannot be copied in Sub-Python", m.type_name(value);
            "make a list of its items, or a new one")
        }
    }
}

pub(super) fn deep_copy(m: &mut Machine, value: Value) -> Result<Value> {
    if is_atom(m, value) {
        return Ok(value);
    }
    let memo = m.new_table(Tag::Dict)?;
    m.holding([value, memo], |m| deep(m, value, memo))
}

/// `memo` holds each object that has been met and its copy, by the object's place in the heap.
#[inline]
fn deep(m: &mut Machine, value: Value, memo: Value) -> Result<Value> {
    m.pay_items(1)?;
    if is_atom(m, value) {
        Ok(value)
    } else {
        m.descending(LEAST_WEIGHT / 2, |m| m.holding([value], |m| deep_object(m, value, memo)))
    }
}

#[inline(never)]
fn deep_object(m: &mut Machine, value: Value, memo: Value) -> Result<Value> {
    m.pay(MEMO)?;
    let key = Value::int(i64::from(value.handle()) << 8 | value.tag as i64);
    let known = |m: &mut Machine| m.get(memo, key).map(|pair| Some(m.two_items(pair?)?[1]));
    let remember = |m: &mut Machine, copy| {
        m.root(copy);
        m.tuple(&[value, copy]).and_then(|pair| m.insert(memo, key, pair)).map(|()| copy)
    };
    if let Some(copy) = known(m)? {
        return Ok(copy);
    }
    if let Some(copy) = m.call_special(Special::DEEP_COPY, [value, memo])? {
        return if copy.is(value) { Ok(copy) } else { remember(m, copy) };
    }
    let is_fixed = matches!(value.tag, Tag::Tuple | Tag::Bound);
    let copy = if is_fixed {
        copy_row(m, value).inspect(|&copy| m.root(copy))?
    } else {
        shallow(m, value).and_then(|copy| remember(m, copy))?
    };
    match value.tag {
        Tag::Dict | Tag::Set => fill_table(m, copy, memo)?,
        Tag::Deque => {
            for at in 0..m.deque(copy).items.len() {
                let Some(item) = m.nth(copy, at) else { break };
                let item = deep(m, item, memo)?;
                m.deque_items_mut(copy, at..at + 1)
                    .get_mut(at)
                    .into_iter()
                    .for_each(|place| *place = item);
            }
        }
        _ => {
            for at in 0..m.seq(copy).len() {
                let Some(&item) = m.seq(copy).get(at) else { break };
                let item = deep(m, item, memo)?;
                m.set_nth(copy, at, item);
            }
        }
    }
    // A tuple that holds itself through a list has been copied meanwhile.
    if is_fixed { known(m)?.map_or_else(|| remember(m, copy), Ok) } else { Ok(copy) }
}

/// Replaces what a shallow copy holds by deep copies.
fn fill_table(m: &mut Machine, copy: Value, memo: Value) -> Result<()> {
    m.pay_items(m.table(copy).len())?;
    if m.table(copy).iter().all(|entry| is_atom(m, entry.key()) && is_atom(m, entry.value())) {
        return Ok(());
    }
    let start = m.stack.len();
    let mut cursor = m.cursor(copy)?;
    while let Some(pair) = m.step_table(&mut cursor)? {
        m.stack.extend(pair);
    }
    let end = m.stack.len();
    m.clear_table(copy)?;
    for at in (start..end).step_by(2) {
        m.pay(ENTRY)?;
        for at in [at + 1, at] {
            m.stack[at] = deep(m, m.stack[at], memo)?;
        }
        m.insert(copy, m.stack[at], m.stack[at + 1])?;
    }
    Ok(())
}
