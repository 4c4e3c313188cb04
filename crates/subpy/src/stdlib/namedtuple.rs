//! `collections.namedtuple`

use ahash::AHashSet;

use crate::error::cut;
use crate::host::Keyword;
use crate::price::{EXAMINED_BYTES, OBJECT};
use crate::text::unicode::{is_alnum, is_alpha, is_space};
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
.plus("30 a name and 1 a byte")];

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
    name.starts_with(|c| c == '_' || is_alpha(c))
        && name.chars().all(|c| c == '_' || is_alnum(c))
        && !KEYWORDS.split(' ').any(|word| word == name)
}

fn namedtuple(m: &mut Machine, args: &Args) -> Result<Value> {
    let mut names = Vec::new();
    let mut take = |m: &Machine, name: &str| {
        m.pay(NAME_CHECK + name.len() as u64 / EXAMINED_BYTES)
            .map(|()| names.push(name.to_string()))
    };
    let title = m.to_str(args[0])?;
    m.root(title);
    take(m, &m.str_of(title))?;
    match m.text(args[1]) {
        Some(text) => {
            m.pay_bulk(text.size(), EXAMINED_BYTES)?;
            text.split(|c| c == ',' || is_space(c))
                .filter(|name| !name.is_empty())
                .try_for_each(|name| take(m, name))?;
        }
        None => {
            m.each(args[1], |m, name| m.to_str(name).and_then(|name| take(m, &m.str_of(name))))?
        }
    }
    let (renames, mut seen, fields) =
        (args.get(2).is_some_and(|rename| m.truth(rename)), AHashSet::new(), m.list(&[])?);
    m.root(fields);
    for (at, name) in names.iter().enumerate() {
        let is_good = is_usable(name) && (at == 0 || (!name.starts_with('_') && seen.insert(name)));
        if !is_good && (at == 0 || !renames) {
            return fail!(m, ValueError, "'{}' cannot be the name of a type or a field", cut(name);
                "names are like those of variables; fields differ, and do not start with `_`");
        }
        if at > 0 {
            let field = if is_good { m.str(name)? } else { m.str(&format!("_{}", at - 1))? };
            m.push(fields, field)?;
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
                    "{}() takes one value for each of its fields", cut(&self.name_of_type(class));
                    "the fields are {}", self.show(names));
            }
        }
        self.row_from_stack(Tag::Tuple, class.handle() + 1, start)
    }
}
