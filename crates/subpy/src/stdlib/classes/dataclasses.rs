//! The `dataclasses` module: what the decorator does to a class.

use super::copy::deep_copy;
use super::data_methods::{Field, Method, fields_of, listed_fields, read_field};
use crate::price::{ENTRY, OBJECT};
use crate::runtime::{Flag, LEAST_WEIGHT, Name, Part, Special};
use crate::stdlib::typed::{Named, builtin};
use crate::value::{Tag, Value};
use crate::{Constant, ErrorKind, Function, Machine, Result, Type, fail, refuse};

/// The options of `dataclass`, in the order of its signature.
#[derive(Clone, Copy)]
enum Wanted {
    Init,
    Repr,
    Eq,
    Order,
    UnsafeHash,
    Frozen,
    MatchArgs,
    KwOnly,
    Slots,
}

const OPTIONS: [(&str, bool); 9] = [
    ("init", true),
    ("repr", true),
    ("eq", true),
    ("order", false),
    ("unsafe_hash", false),
    ("frozen", false),
    ("match_args", true),
    ("kw_only", false),
    ("slots", false),
];

pub const CONSTANTS: &[Constant] = &[Constant {
    name: "FrozenInstanceError",
    value: ErrorKind::FrozenInstanceError.value(),
    doc: "What changing a frozen dataclass raises.",
}];

pub const FUNCTIONS: &[Function] = &[
    builtin!(
        "dataclass(cls=None, /, **options)",
        20,
        "Gives a class `__init__`, `__repr__` and `__eq__` for its annotated fields. The options are \
         `init repr eq order unsafe_hash frozen match_args kw_only slots`.",
        |m, class: Option<Value>, given: Named| {
            let mut options: i64 = OPTIONS.iter().zip(0..).map(|(&(_, is_on), at)| i64::from(is_on) << at).sum();
            for (name, value) in given.each() {
                let Some(at) = OPTIONS.iter().position(|&(known, _)| known == name) else {
                    return refuse!(m, TypeError, "dataclass() has no option '{}' in Sub-Python", crate::error::cut(name));
                };
                options = options & !(1 << at) | i64::from(m.is_true(value)?) << at;
            }
            match class {
                Some(class) => decorate(m, class, options),
                None => m.new_object(Type::DataDecorator, &[Value::int(options)]),
            }
        }
    )
    .plus("about 60 a field, and 30 a method"),
    builtin!(
        "field(*, default=..., default_factory=..., init=True, repr=True, hash=None, compare=True, kw_only=...)",
        6,
        "Options for one field. `default_factory=list` gives each instance a list of its own.",
        |m, default: Option<Value>, factory: Option<Value>, init: Value, repr: Value, hash: Option<Value>, compare: Value, kw_only: Option<Value>| {
            if default.is_some() && factory.is_some() {
                return fail!(m, ValueError, "cannot specify both default and default_factory");
            }
            let mut slots = [Value::NONE, default.unwrap_or_default(), factory.unwrap_or_default(), init, repr, hash.unwrap_or(compare), compare, kw_only.unwrap_or_default()];
            for flag in slots[Field::Init as usize..].iter_mut().filter(|flag| !flag.is_unset()) {
                *flag = Value::bool(m.is_true(*flag)?);
            }
            m.new_object(Type::Field, &slots)
        }
    ).narrowed(),
    builtin!("replace(obj, /, **changes)", 4, "A new instance like `obj`, with some fields changed.", |m, object: Value, changes: Named| {
        let (fields, named) = (fields_of(m, object)?, m.new_table(Tag::Dict)?);
        m.root(named);
        for (name, value) in changes.each() {
            m.str(name).and_then(|name| m.insert(named, name, value))?;
        }
        for (at, field) in fields.into_iter().enumerate() {
            let name = Field::Name.of(m, field);
            match (m.find(named, name)?, Field::Init.holds(m, field)) {
                (None, true) => {
                    let value = read_field(m, object, Value::NONE, at, field)?;
                    m.insert(named, name, value)?;
                }
                (Some(_), false) => {
                    return fail!(m, TypeError, "the field {} has init=False, so replace() cannot set it", m.show(name));
                }
                _ => {}
            }
        }
        m.invoke_with_dict(m.type_of(object), m.stack.len(), named)
    })
    .plus("about 20 a field, and the call"),
    builtin!("asdict(obj, /) -> dict", 4, "A dict of the fields, with copies of all that they hold.", |m, object: Value| {
        fields_of(m, object).and_then(|_| plain_data(m, object, Tag::Dict))
    }).narrowed()
    .plus("as `deepcopy`"),
    builtin!("astuple(obj, /) -> tuple", 4, "A tuple of the fields, with copies of all that they hold.", |m, object: Value| {
        fields_of(m, object).and_then(|_| plain_data(m, object, Tag::Tuple))
    }).narrowed()
    .plus("as `deepcopy`"),
];

pub const CALLS: &[Function] = &[builtin!(
    "_decorator(self, cls, /)",
    0,
    "Makes a dataclass.",
    |m, decorator: Value, class: Value| { decorate(m, class, m.seq(decorator)[0].i64()) }
)];

/// A copy of `value` in which each dataclass has become a dict or a tuple.
fn plain_data(m: &mut Machine, value: Value, tag: Tag) -> Result<Value> {
    let is_data = m.dataclass_of(value).is_some();
    if !is_data && !matches!(value.tag, Tag::List | Tag::Tuple | Tag::Dict) {
        return m.pay_items(2).and_then(|()| deep_copy(m, value));
    }
    // CPython would count its pairs of key and count.
    if m.is_counter(value) {
        return refuse!(m, TypeError, "a Counter cannot be turned into plain data in Sub-Python";
            "keep dict(counter) in the field");
    }
    m.pay(4 * OBJECT)?;
    m.descending(LEAST_WEIGHT / 2, |m| {
        m.holding([value], |m| {
            let is_dict = if is_data { tag == Tag::Dict } else { value.tag == Tag::Dict };
            let start = m.stack.len();
            if is_data {
                for (at, field) in fields_of(m, value)?.into_iter().enumerate() {
                    m.stack.extend(is_dict.then(|| Field::Name.of(m, field)));
                    let part = m.scoped(|m| read_field(m, value, Value::NONE, at, field))?;
                    m.stack.push(part);
                }
            } else if is_dict {
                let mut cursor = m.cursor(value)?;
                while let Some(pair) = m.step_table(&mut cursor)? {
                    m.stack.extend(pair);
                }
            } else {
                m.push_row(value);
            }
            let parts = start..m.stack.len();
            for at in parts.clone() {
                m.stack[at] = plain_data(m, m.stack[at], tag)?;
            }
            if !is_dict {
                return if is_data || value.extra() == 0 && value.is_tuple() {
                    m.tuple_from_stack(start)
                } else {
                    m.row_from_stack(value.tag, value.extra(), start)
                };
            }
            let dict = m.new_table(Tag::Dict)?;
            if !is_data {
                (m.table_mut(dict).kind, m.table_mut(dict).factory) =
                    (m.table(value).kind, m.table(value).factory);
            }
            parts
                .step_by(2)
                .try_for_each(|at| {
                    m.pay(ENTRY).and_then(|()| m.insert(dict, m.stack[at], m.stack[at + 1]))
                })
                .map(|()| dict)
        })
    })
}

fn decorate(m: &mut Machine, class: Value, options: i64) -> Result<Value> {
    let wants = |option: Wanted| options >> option as u32 & 1 == 1;
    let is_plain = class.tag == Tag::Class
        && m.part(class, Part::Fields).is_none()
        && m.part(class, Part::Members).is_none();
    if !is_plain || m.part(class, Part::Annotated).is_none() {
        return refuse!(m, TypeError, "dataclass() takes a plain class of your own, once");
    }
    let base = m.lineage(class).find(|&base| m.part(base, Part::Members).is_some());
    let by_name = match base {
        Some(base) => m.copy_table(m.sure_part(base, Part::Members))?,
        None => m.new_table(Tag::Dict)?,
    };
    m.root(by_name);
    for name in m.seq(m.sure_part(class, Part::Annotated)).clone() {
        if name.is_str() {
            let field = own_field(m, class, name, wants(Wanted::KwOnly), wants(Wanted::Slots))?;
            m.insert(by_name, name, field)?;
        } else {
            // It hides a field of the base, and keeps a place for one of a subclass.
            let name = m.seq(name)[0];
            class_variable(m, class, name)?;
            m.insert(by_name, name, Value::NONE)?;
        }
    }
    check_annotated(m, class)?;
    if base.is_some_and(|base| m.has_flag(base, Flag::Frozen) != wants(Wanted::Frozen)) {
        return fail!(m, TypeError, "a dataclass must be frozen if and only if its base is");
    }
    m.set_part(class, Part::Members, by_name);
    if wants(Wanted::Order) && !wants(Wanted::Eq) {
        return fail!(m, ValueError, "eq must be true if order is true");
    }
    let fields = listed_fields(m, class);
    let mut is_in_order = true;
    for (at, &field) in fields.iter().enumerate() {
        let name = Field::Name.of(m, field);
        if wants(Wanted::Slots) {
            m.hide_inherited(class, name)?;
        }
        let member = m.member(class, Name::computed(&m.name_text(name)))?;
        is_in_order &= m.slot_for(class, name)? == at
            && !m.class_value(&member).is_some_and(|it| it.is_a(Type::Property));
    }
    add_methods(m, class, &fields, &wants)?;
    m.set_flag(class, Flag::InOrder, is_in_order);
    m.set_flag(class, Flag::Frozen, wants(Wanted::Frozen));
    if wants(Wanted::Slots) {
        m.close_class(class)?;
    }
    Ok(class)
}

/// Leaves the default of a `field(...)` that is annotated with `ClassVar`.
fn class_variable(m: &mut Machine, class: Value, name: Value) -> Result<()> {
    let text = m.name_text(name);
    let Some(given) = m.defined(class, &text).filter(|it| it.is_a(Type::Field)) else {
        return Ok(());
    };
    if [Field::Factory, Field::KwOnly].iter().any(|option| !option.of(m, given).is_unset()) {
        return fail!(
            m,
            TypeError,
            "the ClassVar {text} cannot have `default_factory` or `kw_only`"
        );
    }
    match Field::Default.of(m, given) {
        default if default.is_unset() => m.undefine(class, &text).map(drop),
        default => m.define_attribute(class, name, default),
    }
}

/// A `field(...)` that is still in the class was not annotated.
fn check_annotated(m: &Machine, class: Value) -> Result<()> {
    let Some(attributes) = m.part(class, Part::Attributes) else { return Ok(()) };
    match m.table(attributes).iter().find(|entry| entry.value().is_a(Type::Field)) {
        Some(entry) => {
            fail!(m, TypeError, "{} is a field but has no type annotation", m.show(entry.key());
            "write a type after its name, as in `hp: int = field(...)`")
        }
        None => Ok(()),
    }
}

/// The field for one annotation. The class keeps its default, unless it has `slots`.
fn own_field(
    m: &mut Machine,
    class: Value,
    name: Value,
    kw_only: bool,
    slots: bool,
) -> Result<Value> {
    let text = m.name_text(name);
    let member = m.member(class, Name::computed(&text))?;
    let (given, yes) = (m.class_value(&member).unwrap_or_default(), Value::bool(true));
    let mut parts = if given.is_a(Type::Field) {
        m.seq(given).clone()
    } else {
        vec![name, given, Value::UNSET, yes, yes, yes, yes, Value::UNSET]
    };
    parts[Field::Name as usize] = name;
    if parts[Field::KwOnly as usize].is_unset() {
        parts[Field::KwOnly as usize] = Value::bool(kw_only);
    }
    let default = parts[Field::Default as usize];
    let is_mutable = matches!(
        default.tag,
        Tag::List | Tag::Dict | Tag::Set | Tag::Deque | Tag::Keys | Tag::Items
    ) && (default.tag != Tag::Set || m.kind_of(default) != Some(Type::FrozenSet))
        || default.is_a(Type::KeyWrapper);
    if is_mutable || m.special(default, Special::HASH)?.is_some_and(Value::is_none) {
        return fail!(m, ValueError, "mutable default {} for field {text} is not allowed", m.type_name(default);
            "all instances would share it; write `field(default_factory=...)`, as in `field(default_factory=list)`");
    }
    if default.is_unset() || slots {
        m.undefine(class, &text)?;
    } else if given.is_a(Type::Field) {
        m.define_attribute(class, name, default)?;
    }
    m.new_object(Type::Field, &parts)
}

fn add_methods(
    m: &mut Machine,
    class: Value,
    fields: &[Value],
    wants: &dyn Fn(Wanted) -> bool,
) -> Result<()> {
    let positional = fields.iter().filter(|&&field| Field::is_positional(m, field));
    let has_default = |&&field: &&Value| Field::has_default(m, field);
    if let Some(&late) = positional
        .clone()
        .skip_while(|it| !has_default(it))
        .find(|it| !has_default(it))
        .filter(|_| wants(Wanted::Init))
    {
        return fail!(m, TypeError, "non-default argument {} follows default argument", m.show(Field::Name.of(m, late));
            "put the fields that have defaults last");
    }
    let names: Vec<_> = positional.map(|&field| Field::Name.of(m, field)).collect();
    let own_hash = m
        .defined(class, "__hash__")
        .is_some_and(|hash| !hash.is_none() || m.defined(class, "__eq__").is_none());
    let is_hashed =
        wants(Wanted::UnsafeHash) || (wants(Wanted::Eq) && wants(Wanted::Frozen) && !own_hash);
    let (row, plain_count) = (
        m.list(fields)?,
        if names.len() == fields.len() { Value::count(names.len()) } else { Value::NONE },
    );
    for (method, special) in Method::ALL {
        let name = special.name().text;
        let (is_wanted, is_own) = match method {
            Method::Init => (wants(Wanted::Init), m.defined(class, name).is_some()),
            Method::Repr => (wants(Wanted::Repr), m.defined(class, name).is_some()),
            Method::Eq => (wants(Wanted::Eq), m.defined(class, name).is_some()),
            Method::Hash => (is_hashed, own_hash),
            _ => (wants(Wanted::Order), m.defined(class, name).is_some()),
        };
        if is_wanted && is_own && !matches!(method, Method::Init | Method::Repr | Method::Eq) {
            return fail!(
                m,
                TypeError,
                "Cannot overwrite attribute {name} in class {}",
                m.name_of_type(class)
            );
        }
        if is_wanted && !is_own {
            let flag = if matches!(method, Method::Hash) { Field::Hash } else { Field::Compare };
            let chosen = || {
                fields
                    .iter()
                    .zip(0..)
                    .map(|(&field, at)| i64::from(flag.holds(m, field)) << at)
                    .sum()
            };
            let direct = match method {
                Method::Init => plain_count,
                _ if fields.len() < 63 => Value::int(chosen()),
                _ => Value::NONE,
            };
            let made = m.new_object(Type::DataMethod, &[class, direct, special.value(), row])?;
            m.define_named(class, name, made)?;
        }
    }
    if wants(Wanted::Eq) && !is_hashed && !own_hash {
        m.define_named(class, "__hash__", Value::NONE)?;
    }
    if wants(Wanted::MatchArgs) && m.defined(class, "__match_args__").is_none() {
        let names = m.tuple(&names)?;
        m.define_named(class, "__match_args__", names)?;
    }
    Ok(())
}
