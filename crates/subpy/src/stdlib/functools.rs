//! The `functools` module, but for its caches.

use super::ordering;
use super::typed::{Arg, Named, Rest, builtin};
use crate::price::{ARGUMENT, CALL, COPIED_BYTES, ENTRY};
use crate::runtime::Keyword;
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, fail, msg, refuse};

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "reduce(function, iterable, /, initial=...)",
        2,
        "What is left after `total = function(total, item)` for each item.",
        |m, function: Value, iterable: Value, initial: Option<Value>| {
            let total = m.stack.len();
            m.stack.push(initial.unwrap_or(Value::UNSET));
            m.each(iterable, |m, item| {
                let before = m.stack[total];
                m.stack[total] =
                    if before.is_unset() { item } else { m.call(function, &[before, item])? };
                Ok(())
            })?;
            match m.stack[total] {
                none if none.is_unset() => {
                    fail!(m, TypeError, "reduce() of empty iterable with no initial value";
                    "give a third argument to start from")
                }
                total => Ok(total),
            }
        }
    )
    .plus("1 an item"),
    builtin!(
        "cmp_to_key(mycmp)",
        3,
        "A `key=` that orders by `mycmp(a, b)`, which is below 0 if `a` comes first.",
        |m, compare: Value| m.new_object(Type::KeyWrapper, &[Value::UNSET, compare])
    ),
    builtin!(
        "total_ordering(cls)",
        30,
        "Above a class with `__eq__` and one of `__lt__`, `__le__`, `__gt__` and `__ge__`, it adds \
         the others.",
        |m, class: Value| ordering::complete(m, class).map(|()| class)
    )
    .plus("4 a base, and 23 a method"),
    builtin!(
        "wraps(wrapped)",
        3,
        "As `@wraps(function)` above a `def`, it gives that the `__name__` of `function`.",
        |m, wrapped: Value| {
            if wrapped.tag == Tag::Class || m.is_object(wrapped) {
                return refuse!(m, TypeError, "wraps() takes only a function in Sub-Python";
                    "leave it out");
            }
            let name = m.name_of(wrapped).map_or(Ok(Value::NONE), |name| m.str(&name))?;
            m.new_object(Type::Wraps, &[name])
        }
    )
    .narrowed(),
];

pub(super) const TYPES: &[Function] = &[
    builtin!(
        "cached_property(func)",
        3,
        "As `property`, but it runs once, and the instance then keeps the value as an attribute.",
        |m, getter: Value| m.new_object(Type::CachedProperty, &[getter, Value::NONE])
    ),
    builtin!(
        "partial(func, /, *args, **keywords)",
        10,
        "A function that calls `func` with these arguments before its own. It has those three \
         attributes.",
        |m, function: Arg, args: Rest, named: Named| {
            if !m.is_callable(function.value) {
                return function.wrong_type(m, msg!("a function"));
            }
            partial(m, function.value, &args, named)
        }
    )
    .plus("1 an argument, and 3 a keyword"),
];

pub(super) const CALLS: &[Function] = &[
    builtin!(
        "partial(self, /, *args, **named)",
        2,
        "What `func` gives for all the arguments.",
        |m, partial: Value, args: Rest, named: Named| call_partial(m, partial, &args, named)
    )
    .plus("6 a keyword"),
    builtin!(
        "KeyWrapper(self, obj)",
        3,
        "Something that compares as `mycmp` says of `obj`.",
        |m, key: Value, object: Value| m.new_object(Type::KeyWrapper, &[object, m.seq(key)[1]])
    ),
    builtin!(
        "_comparison(self, a, b, /)",
        2,
        "A comparison that `total_ordering` has added.",
        |m, method: Value, a: Value, b: Value| ordering::derived(m, method, a, b)
    ),
    builtin!(
        "_wraps(self, wrapper, /)",
        3,
        "`wrapper`, renamed.",
        |m, wraps: Value, wrapper: Value| { rename(m, wrapper, m.seq(wraps)[0]).map(|()| wrapper) }
    ),
];

/// Calls a rooted function, and pays for the call.
fn call_with<'a>(
    m: &mut Machine,
    function: Value,
    start: usize,
    names: impl Iterator<Item = &'a str>,
) -> Result<Value> {
    let keywords: Vec<_> = names.map(Keyword::computed).collect();
    let bytes: usize = keywords.iter().map(|keyword| keyword.text.len()).sum();
    m.pay(CALL + (m.stack.len() - start) as u64 * ARGUMENT)?;
    m.pay(keywords.len() as u64 * ENTRY + bytes as u64 / COPIED_BYTES)?;
    // The copies of the names last as long as the call, which may come here again.
    m.request_large(2 * bytes as u64)?;
    m.invoke(function, start, &keywords)
}

/// Calls a rooted function with the arguments that a native one was given.
pub(super) fn forward(
    m: &mut Machine,
    function: Value,
    args: impl Iterator<Item = Value>,
    named: Named,
) -> Result<Value> {
    let start = m.stack.len();
    m.stack.extend(args.chain(named.each().map(|(_, value)| value)));
    call_with(m, function, start, named.each().map(|(name, _)| name))
}

/// As in CPython, one of another takes over its function and arguments.
fn partial(m: &mut Machine, function: Value, args: &[Value], named: Named) -> Result<Value> {
    let inner = function.is_a(Type::Partial).then(|| parts(m, function));
    let keywords = match inner {
        Some([_, _, keywords]) => m.copy_table(keywords)?,
        None => m.new_table(Tag::Dict)?,
    };
    super::dict::update(m, keywords, None, named)?;
    let start = m.stack.len();
    inner.map_or(Ok(()), |[_, earlier, _]| m.push_items(earlier))?;
    m.pay_items(args.len())?;
    m.stack.extend(args.iter().copied());
    let args = m.tuple_from_stack(start)?;
    m.new_object(
        Type::Partial,
        &[inner.map_or(function, |[function, ..]| function), args, keywords],
    )
}

fn parts(m: &Machine, partial: Value) -> [Value; 3] {
    *m.seq(partial).first_chunk().expect("a partial has three slots")
}

fn call_partial(m: &mut Machine, partial: Value, args: &[Value], named: Named) -> Result<Value> {
    let [function, earlier, mut keywords] = parts(m, partial);
    if named.each().next().is_some() {
        keywords = m.copy_table(keywords)?;
        super::dict::update(m, keywords, None, named)?;
    }
    let (start, mut names) = (m.stack.len(), Vec::new());
    for at in 0..m.items_of(earlier).len() {
        let argument = m.items_of(earlier)[at];
        m.stack.push(argument);
    }
    m.stack.extend(args.iter().copied());
    let mut cursor = m.cursor(keywords)?;
    while let Some([name, value]) = m.step_table(&mut cursor)? {
        let Some(name) = m.text(name) else {
            return fail!(m, TypeError, "keywords must be strings");
        };
        m.pay_bulk(name.size(), COPIED_BYTES)?;
        names.push(name.to_string());
        m.stack.push(value);
    }
    call_with(m, function, start, names.iter().map(String::as_str))
}

/// Gives a function the name, unless that is `None`.
fn rename(m: &mut Machine, wrapper: Value, name: Value) -> Result<()> {
    match wrapper.tag {
        // An instance's `__name__` cannot be read.
        Tag::Instance => Ok(()),
        Tag::Function if name.is_none() => Ok(()),
        Tag::Function => {
            let new = m.new_object(Type::NewName, &[name])?;
            m.seq_mut(wrapper).pop_if(|last| last.is_a(Type::NewName));
            m.push(wrapper, new)
        }
        _ if wrapper.is_a(Type::Cached) || wrapper.is_a(Type::Function) => {
            m.seq_mut(wrapper)[1] = if name.is_none() { m.seq(wrapper)[1] } else { name };
            Ok(())
        }
        _ => {
            refuse!(m, TypeError, "@wraps goes only above a function in Sub-Python"; "leave it out")
        }
    }
}
