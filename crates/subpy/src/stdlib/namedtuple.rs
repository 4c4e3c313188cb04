//! `collections.namedtuple`

use subpy_syntax::{continues_name, starts_name};

use crate::error::cut;
use crate::host::Keyword;
use crate::price::{EXAMINED_BYTES, OBJECT};
use crate::text::unicode::is_space;
use crate::value::{Tag, Value};
use crate::{Args, Function, Machine, Result, fail};

const KEYWORDS: &str = "False None True and as assert async await break class continue def \
    del elif else except finally for from global if import in is lambda nonlocal not or pass raise \
    return try while with yield";
/// Checking one name, besides its length.
const NAME_CHECK: u64 = 30;

pub(super) const FUNCTIONS: &[Function] = &[Function::new(
    "namedtuple(typename, field_names, *, rename=False, defaults=None)",
    20,
    "A new type of tuple whose items have names: `Spot = namedtuple('Spot', 'x y')`.",
    namedtuple,
)
.plus("33 a name and up to 3 a byte")];

pub(super) const METHODS: &[Function] = &[
    Function::new("_asdict(self, /) -> dict", 4, "A dict of a named tuple's fields.", |m, args| {
        let (names, dict) = (field_names(m, args[0])?, m.new_table(Tag::Dict)?);
        (0..m.seq(names).len())
            .try_for_each(|at| m.insert(dict, m.seq(names)[at], m.seq(args[0])[at]))
            .map(|()| dict)
    })
    .plus("3 a field"),
    Function::new(
        "_replace(self, /, **changes)",
        4,
        "A copy of a named tuple with some fields changed.",
        |m, args| {
            let names = field_names(m, args[0])?;
            let len = m.seq(names).len();
            m.pay_items(len)?;
            let copy =
                m.build(Tag::Tuple, len as u64, |m, out| out.extend_from_slice(m.seq(args[0])))?;
            for (name, value) in args.keywords() {
                let at = position(m, names, name)?;
                m.seq_mut(copy)[at] = value;
            }
            Ok(Value::object(Tag::Tuple, copy.handle(), args[0].extra()))
        },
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

fn position(m: &Machine, names: Value, name: &str) -> Result<usize> {
    let names = m.seq(names);
    m.pay(names.len() as u64 * (1 + name.len() as u64 / 64))?;
    let found = names.iter().position(|&field| m.str_of(field).as_bytes() == name.as_bytes());
    found.map_or_else(|| fail!(m, TypeError, "got an unexpected field name '{}'", cut(name)), Ok)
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
fn listed_names(m: &mut Machine, given: Value) -> Result<Value> {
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

fn namedtuple(m: &mut Machine, args: &Args) -> Result<Value> {
    let (fields, title) = (listed_names(m, args[1])?, checkable(m, args[0])?);
    let seen = m.new_table(Tag::Set)?;
    m.root(title);
    if !is_usable(&m.str_of(title)) {
        return unusable(m, title);
    }
    for at in 0..m.seq(fields).len() {
        let name = m.seq(fields)[at];
        let text = m.str_of(name);
        if is_usable(&text) && !text.starts_with('_') && m.find(seen, name)?.is_none() {
            m.insert(seen, name, Value::NONE)?;
        } else if args.get(2).is_some_and(|rename| m.truth(rename)) {
            m.seq_mut(fields)[at] = m.str(&format!("_{at}"))?;
        } else {
            return unusable(m, name);
        }
    }
    let defaults = match args.some(3) {
        Some(defaults) => m.collect(defaults)?,
        None => m.list(&[])?,
    };
    if m.seq(defaults).len() > m.seq(fields).len() {
        return fail!(m, TypeError, "got more default values than field names");
    }
    m.row(Tag::Class, 0, &[title, Value { tag: Tag::Tuple, ..fields }, defaults])
}

impl Machine {
    /// Calls a `namedtuple` class with the arguments on the stack from `start` on.
    pub(crate) fn instantiate(
        &mut self,
        class: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let (names, defaults) = (self.seq(class)[1], self.seq(class)[2]);
        let (count, given) = (self.seq(names).len(), self.stack.len() - start - keywords.len());
        self.pay(OBJECT + count as u64)?;
        if given != count || !keywords.is_empty() {
            let named = self.stack.split_off(start + given);
            let mut fits = given <= count;
            self.stack.resize(start + count, Value::UNSET);
            for (keyword, value) in keywords.iter().zip(named) {
                let at = position(self, names, &keyword.text)?;
                fits &= std::mem::replace(&mut self.stack[start + at], value).is_unset();
            }
            for (field, &default) in self.stack[start..]
                .iter_mut()
                .rev()
                .zip(self.heap.seqs[defaults.handle()].iter().rev())
            {
                *field = if field.is_unset() { default } else { *field };
            }
            if !fits || self.stack[start..].iter().any(|field| field.is_unset()) {
                return fail!(self, TypeError,
                    "{}() takes one value for each of its fields", self.name_of_type(class);
                    "the fields are {}", self.show(names));
            }
        }
        self.row_from_stack(Tag::Tuple, class.handle() + 1, start)
    }
}
