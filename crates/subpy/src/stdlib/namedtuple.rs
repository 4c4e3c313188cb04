//! `collections.namedtuple`

use subpy_syntax::{continues_name, starts_name};

use super::typed::{Named, builtin};
use crate::price::EXAMINED_BYTES;
use crate::text::unicode::is_space;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail};

const KEYWORDS: &str = "False None True and as assert async await break class continue def \
    del elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";
/// Checking one name, besides its length.
const NAME_CHECK: u64 = 30;

pub(super) const FUNCTIONS: &[Function] = &[builtin!(
    "namedtuple(typename, field_names, *, rename=False, defaults=None)",
    20,
    "A new type of tuple whose items have names: `Spot = namedtuple('Spot', 'x y')`.",
    |m, typename: Value, fields: Value, rename: Value, defaults: Option<Value>| {
        let rename = m.is_true(rename)?;
        namedtuple(m, typename, fields, rename, defaults)
    }
)
.narrowed()
.plus("33 a name and up to 3 a byte")];

pub(super) const METHODS: &[Function] = &[
    builtin!(
        "_asdict(self, /) -> dict",
        4,
        "A dict of a named tuple's fields.",
        |m, tuple: Value| {
            let (names, dict) = (field_names(m, tuple)?, m.new_table(Tag::Dict)?);
            (0..m.seq(names).len())
                .try_for_each(|at| m.insert(dict, m.seq(names)[at], m.seq(tuple)[at]))
                .map(|()| dict)
        }
    )
    .plus("3 a field"),
    builtin!(
        "_replace(self, /, **changes)",
        4,
        "A copy of a named tuple with some fields changed.",
        |m, tuple: Value, changes: Named| {
            let names = field_names(m, tuple)?;
            let len = m.seq(names).len();
            m.pay_items(len)?;
            let copy =
                m.build(Tag::Tuple, len as u64, |m, out| out.extend_from_slice(m.seq(tuple)))?;
            for (name, value) in changes.each() {
                let at = m.field_position(names, name)?;
                m.seq_mut(copy)[at] = value;
            }
            Ok(Value::object(Tag::Tuple, copy.handle(), tuple.extra()))
        }
    )
    .plus("1 a field, and as much again for each change"),
];

fn field_names(m: &Machine, tuple: Value) -> Result<Value> {
    let plain = || {
        fail!(m, AttributeError, "a plain tuple has no fields";
            "this method is for tuples made by namedtuple()")
    };
    tuple.class().map_or_else(plain, |class| Ok(m.seq(class)[1]))
}

fn is_usable(name: &str) -> bool {
    name.starts_with(starts_name)
        && name.chars().all(continues_name)
        && !KEYWORDS.split(' ').any(|word| word == name)
}

/// `str(name)`, with its check paid for.
fn checkable(m: &mut Machine, name: Value) -> Result<Value> {
    let name = m.to_str(name)?;
    m.pay(NAME_CHECK + m.str_of(name).size() as u64 / EXAMINED_BYTES).map(|()| name)
}

/// A new, rooted list of the names in a string or an iterable.
pub(super) fn listed_names(m: &mut Machine, given: Value) -> Result<Value> {
    let names = m.list(&[])?;
    m.root(names);
    let add = |m: &mut Machine, name| checkable(m, name).and_then(|name| m.push(names, name));
    let Some(text) = m.text(given) else { return m.each(given, add).map(|()| names) };
    m.pay_bulk(text.size(), EXAMINED_BYTES)?;
    let text = text.to_string();
    for name in text.split(|c| c == ',' || is_space(c)).filter(|name| !name.is_empty()) {
        m.str(name).and_then(|name| add(m, name))?;
    }
    Ok(names)
}

#[cold]
fn unusable(m: &Machine, name: Value) -> Result<Value> {
    fail!(m, ValueError, "{} cannot be the name of a type or a field", m.show(name);
        "names are like those of variables; fields differ, and do not start with `_`")
}

pub(super) fn namedtuple(
    m: &mut Machine,
    title: Value,
    fields: Value,
    rename: bool,
    defaults: Option<Value>,
) -> Result<Value> {
    let (fields, title) = (listed_names(m, fields)?, checkable(m, title)?);
    let seen = m.new_table(Tag::Set)?;
    m.root(title);
    m.root(seen);
    if !is_usable(&m.str_of(title)) {
        return unusable(m, title);
    }
    for at in 0..m.seq(fields).len() {
        let name = m.seq(fields)[at];
        let text = m.str_of(name);
        if is_usable(&text) && !text.starts_with('_') && m.find(seen, name)?.is_none() {
            m.insert(seen, name, Value::NONE)?;
        } else if rename {
            m.seq_mut(fields)[at] = m.str(&format!("_{at}"))?;
        } else {
            return unusable(m, name);
        }
    }
    let defaults = match defaults {
        Some(defaults) => m.collect(defaults)?,
        None => m.list(&[])?,
    };
    if m.seq(defaults).len() > m.seq(fields).len() {
        return fail!(m, TypeError, "got more default values than field names");
    }
    m.row(Tag::Class, 0, &[title, Value { tag: Tag::Tuple, ..fields }, defaults])
}
