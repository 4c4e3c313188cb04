//! The methods that `dataclass` adds.
//!
//! Each is an object that holds its class, a short cut, which method it is, and the fields. The short
//! cut of `__init__` is how many arguments simply fill the first slots; that of the others has a bit
//! for each field that they read.

use smallvec::SmallVec;
use subpy_syntax::ast::CmpOp;

use crate::arity::Arity;
use crate::price::OBJECT;
use crate::runtime::{Flag, LEAST_WEIGHT, Name, Part, Special};
use crate::stdlib::typed::{Named, Rest, builtin};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, fail};

/// The slots of a field.
#[derive(Clone, Copy)]
pub(super) enum Field {
    Name,
    Default,
    Factory,
    Init,
    Repr,
    Hash,
    Compare,
    KwOnly,
}

impl Field {
    #[inline(always)]
    pub fn of(self, m: &Machine, field: Value) -> Value {
        m.seq(field)[self as usize]
    }

    #[inline(always)]
    pub fn holds(self, m: &Machine, field: Value) -> bool {
        self.of(m, field).bits != 0
    }

    pub fn is_positional(m: &Machine, field: Value) -> bool {
        Field::Init.holds(m, field) && !Field::KwOnly.holds(m, field)
    }

    pub fn has_default(m: &Machine, field: Value) -> bool {
        !(Field::Default.of(m, field).is_unset() && Field::Factory.of(m, field).is_unset())
    }
}

#[derive(Clone, Copy)]
pub(super) enum Method {
    Init,
    Repr,
    Hash,
    Eq,
    Lt,
    Le,
    Gt,
    Ge,
}

impl Method {
    pub const ALL: [(Method, Special); 8] = [
        (Method::Init, Special::INIT),
        (Method::Repr, Special::REPR),
        (Method::Hash, Special::HASH),
        (Method::Eq, Special::EQ),
        (Method::Lt, Special::LT),
        (Method::Le, Special::LE),
        (Method::Gt, Special::GT),
        (Method::Ge, Special::GE),
    ];
}

type Fields = SmallVec<[Value; 8]>;

pub const CALLS: &[Function] = &[builtin!(
    "_method(self, instance, /, *args, **named)",
    0,
    "A method that `dataclass` has made.",
    |m, method: Value, instance: Value, args: Rest, named: Named| {
        let &[class, _, which, fields] = &m.seq(method)[..] else {
            unreachable!("it has four slots")
        };
        let (which, special) = Method::ALL
            .into_iter()
            .find(|(_, special)| special.value().is(which))
            .expect("it is one of them");
        let name = special.name().text;
        m.pay_items(m.seq(fields).len())?;
        let fields = Fields::from_slice(m.seq(fields));
        m.descending(LEAST_WEIGHT * 3 / 4, |m| match (which, &args[..]) {
            _ if instance.tag != Tag::Instance => {
                fail!(m, TypeError, "{name}() needs an instance as its first argument")
            }
            (Method::Init, _) => init(m, instance, class, &fields, &args, named),
            (Method::Repr, []) => repr(m, instance, class, &fields),
            (Method::Hash, []) => {
                let parts = parts(m, instance, class, &fields, Field::Hash)?;
                m.visible_hash(parts).map(Value::int)
            }
            (Method::Repr | Method::Hash, _) | (_, [] | [_, _, ..]) => {
                fail!(m, TypeError, "{name}() got the wrong number of arguments")
            }
            (_, &[other]) if other.tag != Tag::Instance || other.extra() != instance.extra() => {
                Ok(Value::NOT_IMPLEMENTED)
            }
            (_, &[other]) => compare(m, which, [instance, other], class, &fields),
        })
    }
)
.plus("1 to 4 a field")];

impl Machine {
    /// The nearest dataclass of an instance.
    pub(super) fn dataclass_of(&self, value: Value) -> Option<Value> {
        let class =
            value.class().filter(|&class| value.tag == Tag::Instance && !self.is_enum(class))?;
        self.lineage(class).find(|&class| self.part(class, Part::Members).is_some())
    }
}

pub(super) fn fields_of(m: &Machine, instance: Value) -> Result<Fields> {
    let Some(class) = m.dataclass_of(instance) else {
        return fail!(
            m,
            TypeError,
            "this takes an instance of a dataclass, not '{}'",
            m.type_name(instance)
        );
    };
    m.pay_items(m.table(m.sure_part(class, Part::Members)).len())?;
    Ok(listed_fields(m, class))
}

/// The fields of a dataclass, whose table has `None` for each `ClassVar`.
pub(super) fn listed_fields(m: &Machine, class: Value) -> Fields {
    let members = m.table(m.sure_part(class, Part::Members)).iter();
    members.map(|entry| entry.value()).filter(|field| !field.is_none()).collect()
}

/// Whether the fields of `class` are simply the first slots of `instance`.
#[inline(always)]
fn is_in_order(m: &Machine, instance: Value, class: Value) -> bool {
    instance.class().is_some_and(|own| own.is(class) && m.has_flag(class, Flag::InOrder))
}

/// The field at a position among those of `class`.
#[inline(always)]
pub(super) fn read_field(
    m: &mut Machine,
    instance: Value,
    class: Value,
    at: usize,
    field: Value,
) -> Result<Value> {
    match m.slot_value(instance, at).filter(|_| is_in_order(m, instance, class)) {
        Some(value) => Ok(value),
        None => m.attribute_named(instance, Field::Name.of(m, field)),
    }
}

fn init(
    m: &mut Machine,
    instance: Value,
    class: Value,
    fields: &[Value],
    args: &[Value],
    named: Named,
) -> Result<Value> {
    // The parameters, as positions among the fields.
    let mut params: SmallVec<[usize; 8]> =
        (0..fields.len()).filter(|&at| Field::is_positional(m, fields[at])).collect();
    let arity = Arity::plain(params.len(), 0, false);
    params.extend(
        (0..fields.len())
            .filter(|&at| Field::Init.holds(m, fields[at]) && Field::KwOnly.holds(m, fields[at])),
    );
    let (mut values, given): (Fields, Fields) = (
        Fields::from_elem(Value::UNSET, fields.len()),
        named.each().map(|(_, value)| value).collect(),
    );
    m.pay_items(given.len() * fields.len() / 2)?;
    params.iter().zip(args).for_each(|(&at, &arg)| values[at] = arg);
    let parameter = |(name, _): (&str, _)| {
        params
            .iter()
            .position(|&at| m.str_of(Field::Name.of(m, fields[at])).as_bytes() == name.as_bytes())
    };
    let fit = arity.bind(args.len(), named.each().map(parameter), |nth, param| {
        values[params[param]] = given[nth]
    });
    let missing =
        params.iter().find(|&&at| values[at].is_unset() && !Field::has_default(m, fields[at]));
    if fit.is_err() || missing.is_some() {
        let names: Vec<_> =
            params.iter().take(20).map(|&at| m.name_text(Field::Name.of(m, fields[at]))).collect();
        return fail!(m, TypeError, "{}() takes one value for each of its fields", m.name_of_type(class);
            "the fields are {}", names.join(", "));
    }
    for (at, (&field, mut value)) in fields.iter().zip(values).enumerate() {
        if value.is_unset() {
            let factory = Field::Factory.of(m, field);
            // The default of a field that is no parameter stays in the class, unless it has slots.
            if factory.is_unset() && !Field::Init.holds(m, field) {
                let name = m.name_text(Field::Name.of(m, field));
                let member = m.member(class, Name::computed(&name))?;
                if m.class_value(&member).is_some() {
                    continue;
                }
            }
            value = if factory.is_unset() {
                Field::Default.of(m, field)
            } else {
                m.call(factory, &[])?
            };
        }
        match value {
            _ if value.is_unset() => {}
            _ if is_in_order(m, instance, class) => m.set_slot(instance, at, value)?,
            _ if m.has_flag(class, Flag::Frozen) => {
                m.pay(OBJECT).and_then(|()| m.store(instance, Field::Name.of(m, field), value))?
            }
            _ => m.set_attribute_named(instance, Field::Name.of(m, field), value)?,
        }
    }
    m.after_init(instance, class).map(|()| Value::NONE)
}

fn repr(m: &mut Machine, instance: Value, class: Value, fields: &[Value]) -> Result<Value> {
    let text = m.printing(instance, |m| {
        let (start, own) = (m.start_text(), m.type_of(instance));
        let name =
            m.part(own, Part::Path).map_or_else(|| m.name_of_type(own), |path| m.name_text(path));
        m.push_text(&name)?;
        let mut separator = "(";
        for (at, &field) in fields.iter().enumerate() {
            if Field::Repr.holds(m, field) {
                m.push_text(&format!(
                    "{}{}=",
                    std::mem::replace(&mut separator, ", "),
                    m.name_text(Field::Name.of(m, field))
                ))?;
                let value = read_field(m, instance, class, at, field)?;
                m.holding([value], |m| m.with_buffer(|m, out| m.write_repr(out, value)))?;
            }
        }
        m.push_text(if separator == "(" { "()" } else { ")" })?;
        m.finish_text(start)
    })?;
    Ok(text.unwrap_or(Value::short("...")))
}

/// A tuple of the fields for which `flag` holds.
fn parts(
    m: &mut Machine,
    instance: Value,
    class: Value,
    fields: &[Value],
    flag: Field,
) -> Result<Value> {
    let start = m.stack.len();
    for (at, &field) in fields.iter().enumerate() {
        if flag.holds(m, field) {
            let value = m.scoped(|m| read_field(m, instance, class, at, field))?;
            m.stack.push(value);
        }
    }
    m.pay(OBJECT)?;
    m.tuple_from_stack(start)
}

fn compare(
    m: &mut Machine,
    which: Method,
    [a, b]: [Value; 2],
    class: Value,
    fields: &[Value],
) -> Result<Value> {
    let op = [CmpOp::Eq, CmpOp::Lt, CmpOp::Le, CmpOp::Gt, CmpOp::Ge]
        [which as usize - Method::Eq as usize];
    for (at, &field) in fields.iter().enumerate().filter(|_| op != CmpOp::Eq || !a.is(b)) {
        if Field::Compare.holds(m, field) {
            let x = read_field(m, a, class, at, field)?;
            let y = m.holding([x], |m| read_field(m, b, class, at, field))?;
            // An order goes as between tuples, where each thing equals itself.
            let is_same = m.holding([x, y], |m| {
                if op == CmpOp::Eq { m.compare(op, x, y) } else { m.same(x, y) }
            })?;
            if !is_same {
                return if op == CmpOp::Eq {
                    Ok(Value::bool(false))
                } else {
                    m.comparison(op, x, y)
                };
            }
        }
    }
    Ok(Value::bool(matches!(op, CmpOp::Eq | CmpOp::Le | CmpOp::Ge)))
}
