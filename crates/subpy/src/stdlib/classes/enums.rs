//! The `enum` module.

use crate::error::cut;
use crate::runtime::{Part, Special};
use crate::stdlib::typed::{Rest, Str, builtin};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Function, Machine, Result, Type, fail, refuse};

pub const TYPES: &[Function] = &[
    builtin!(
        "Enum(name, names, /)",
        0,
        "The base of a class whose constants are its only instances; or a new one, from its members' names.",
        |m, name: Str, names: Value| listed(m, Type::Enum, name.0, names)
    ).narrowed()
    .plus("as a `class`"),
    builtin!(
        "IntEnum(name, names, /)",
        0,
        "As `Enum`, with members that are integers too.",
        |m, name: Str, names: Value| listed(m, Type::IntEnum, name.0, names)
    ).narrowed()
    .plus("as a `class`"),
    builtin!("auto()", 3, "The next number, as the value of a member.", |m| m.new_object(Type::Auto, &[Value::UNSET])).narrowed(),
];

pub const CALLS: &[Function] =
    &[builtin!(
        "Enum(self, value, /, *more)",
        2,
        "The member that has this value. Several are a tuple.",
        |m, class: Value, value: Value, more: Rest| {
            let start = m.stack.len();
            m.stack.push(value);
            m.stack.extend(more.iter().copied());
            let value = if more.is_empty() { value } else { m.tuple_from_stack(start)? };
            if m.type_of(value).is(class) {
                return Ok(value);
            }
            m.enum_member(class, value)?.map_or_else(
            || fail!(m, ValueError, "{} is not a valid {}", m.show(value), m.name_of_type(class);
                "round brackets take a member's value, and square ones its name"),
            Ok,
        )
        }
    )
    .narrowed()];

/// `Enum("Mode", "HUNT FLEE")`
fn listed(m: &mut Machine, base: Type, name: Value, names: Value) -> Result<Value> {
    let (class, is_dict) = (m.begin_class(name, base.value())?, names.tag == Tag::Dict);
    let names = if is_dict { names } else { crate::stdlib::namedtuple::listed_names(m, names)? };
    let namespace: Vec<_> = match m.entries(names) {
        Some(entries) => entries.collect(),
        None => {
            m.seq(names).iter().zip(1..).map(|(&name, number)| (name, Value::int(number))).collect()
        }
    };
    namespace.iter().for_each(|&(name, value)| m.stack.extend([name, value]));
    if !namespace.iter().all(|&(name, _)| {
        m.text(name).is_some_and(|name| name.chars().take(200).all(subpy_syntax::continues_name))
    }) {
        return refuse!(
            m,
            TypeError,
            "give the members as names, or as a dict of names and values"
        );
    }
    let mut seen = std::collections::BTreeSet::new();
    let mut names = namespace.iter().map(|&(name, _)| m.name_text(name));
    if let Some(name) = names.find(|name| !seen.insert(name.clone())) {
        return crate::stdlib::enum_guards::already_defined(m, &name);
    }
    let annotated = m.tuple(&[])?;
    m.finish_class(class, &namespace, annotated).map(|()| class)
}

/// Turns the constants of a new enum into its members.
pub(super) fn add_members(
    m: &mut Machine,
    class: Value,
    namespace: &[(Value, Value)],
) -> Result<()> {
    let (members, by_value) = (m.list(&[])?, m.new_table(Tag::Dict)?);
    m.set_part(class, Part::Members, members);
    m.set_part(class, Part::ByValue, by_value);
    let private = format!("_{}__", m.name_of_type(class).trim_start_matches('_'));
    let mut highest = Some(0);
    for &(name, mut value) in namespace {
        let text = m.str_of(name).to_string();
        if text.len() > 2 && text.starts_with('_') && text.ends_with('_') && !text.starts_with("__")
        {
            return refuse!(
                m,
                ValueError,
                "`{}` is a name that `Enum` keeps for itself",
                cut(&text)
            );
        }
        if is_method(value) || text.starts_with("__") || text.starts_with(&private) {
            continue;
        }
        if value.is_a(Type::Auto) {
            let Some(next) = highest.and_then(|n: i64| n.checked_add(1)) else {
                return refuse!(m, TypeError, "in Sub-Python auto() can follow only integers");
            };
            if m.seq(value)[0].is_unset() {
                m.seq_mut(value)[0] = Value::int(next);
            }
            value = m.seq(value)[0];
        } else if m
            .items(value)
            .is_some_and(|items| items.iter().take(64).any(|item| item.is_a(Type::Auto)))
        {
            return refuse!(
                m,
                TypeError,
                "in Sub-Python auto() must be the whole value of a member"
            );
        }
        let is_first = m.seq(members).is_empty();
        highest = highest
            .zip(value.as_int())
            .map(|(highest, n)| if is_first { n } else { highest.max(n) });
        let member = match m.enum_member(class, value)? {
            Some(alias) => alias,
            None => new_member(m, class, name, value)?,
        };
        m.define_attribute(class, name, member)?;
    }
    Ok(())
}

fn is_method(value: Value) -> bool {
    use Type::{Cached, CachedProperty, ClassMethod, Function, Partial, Property, StaticMethod};
    matches!(value.tag, Tag::Function | Tag::Class)
        || matches!(
            value.object_type(),
            Some(
                Cached
                    | CachedProperty
                    | ClassMethod
                    | Function
                    | Partial
                    | Property
                    | StaticMethod
            )
        )
}

fn new_member(m: &mut Machine, class: Value, name: Value, mut value: Value) -> Result<Value> {
    let instance = m.new_instance(class)?;
    let mut member = instance;
    if m.origin(class).is(Type::IntEnum.value()) {
        let Some(small) = value.as_int().and_then(|n| i32::try_from(n).ok()) else {
            return refuse!(
                m,
                ValueError,
                "in Sub-Python the members of an IntEnum are integers of 32 bits"
            );
        };
        m.set_slot(instance, 0, instance)?;
        (member, value) = (
            Value::object(Tag::IntMember, instance.handle(), small as u32),
            Value::int(small.into()),
        );
    }
    m.store(member, Value::short("name"), name)?;
    m.store(member, Value::short("value"), value)?;
    m.push(m.sure_part(class, Part::Members), member)?;
    m.catching_any(&[ErrorKind::TypeError], |m| {
        m.insert(m.sure_part(class, Part::ByValue), value, member)
    })?;
    if let Some(init) = m.special(member, Special::INIT)? {
        let found = m.reached(init, Some(member), class)?;
        let (callee, start) = m.begin_call(found);
        if value.is_tuple() {
            m.push_items(value)?
        } else {
            m.stack.push(value)
        }
        m.call_on_stack(callee, start)?;
    }
    Ok(member)
}
