//! `functools.cache` and `functools.lru_cache`.

use super::functools::forward;
use super::ordered::move_to_end;
use super::typed::{Arg, Named, Rest, builtin};
use crate::price::{COPIED_BYTES, ITEM};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, msg};

// The slots of a cached function.
const FUNCTION: usize = 0;
/// A dict of the results. With a `maxsize`, the one that was used longest ago is first.
const RESULTS: usize = 2;
const MAXSIZE: usize = 3;
const TYPED: usize = 4;
const HITS: usize = 5;
const MISSES: usize = 6;
/// The class of what `cache_info` gives, once it has been asked.
const INFO: usize = 7;

/// Stands in a key between the positional arguments and the others. No script can get it.
const KEYWORDS_FOLLOW: Value = Type::NewName.value();
const USUAL_SIZE: Value = Value::int(128);

pub(super) const FUNCTIONS: &[Function] = &[
    builtin!(
        "cache(function, /)",
        10,
        "As `@cache` above a `def`, it makes the function keep every result, by its arguments.",
        |m, function: Arg| cached(m, function, Value::NONE, false)
    ),
    builtin!(
        "lru_cache(maxsize=128, typed=False)",
        10,
        "As `cache`, but it keeps only the `maxsize` results that were used last. With `typed`, \
         `1` and `1.0` are always different arguments.",
        |m, maxsize: Arg, typed: Value| {
            let typed = m.is_true(typed)?;
            let size = match maxsize.value.as_int() {
                Some(size) => Value::int(size.max(0)),
                None if maxsize.value.is_none() => Value::NONE,
                None if m.is_callable(maxsize.value) => {
                    return cached(m, maxsize, USUAL_SIZE, typed);
                }
                None => return maxsize.wrong_type(m, msg!("an integer, a function or None")),
            };
            let decorator = m.new_object(Type::CacheDecorator, &[size, Value::bool(typed)])?;
            let name = m.str("decorating_function")?;
            m.function_like(decorator, name)
        }
    ),
];

pub(super) const CALLS: &[Function] = &[
    builtin!(
        "_cache_decorator(self, function, /)",
        10,
        "The function with a cache.",
        |m, decorator: Value, function: Arg| {
            cached(m, function, m.seq(decorator)[0], m.truth(m.seq(decorator)[1]))
        }
    ),
    builtin!(
        "_lru_cache_wrapper(self, /, *args, **named)",
        3,
        "The result that it has kept for these arguments, or else that of the function.",
        |m, cache: Value, args: Rest, named: Named| call(m, cache, &args, named)
    )
    .plus("1 an argument and 6 a keyword, as a dict's key; with a `maxsize`, 6 more"),
];

pub(super) const METHODS: &[Function] = &[
    builtin!("cache_clear(self, /) -> None", 2, "Forgets every result.", |m, cache: Value| {
        m.seq_mut(cache)[HITS..=MISSES].fill(Value::int(0));
        m.clear_table(m.seq(cache)[RESULTS])
    }),
    builtin!(
        "cache_info(self, /)",
        12,
        "A named tuple of `hits`, `misses`, `maxsize` and `currsize`.",
        |m, cache: Value| info(m, cache)
    ),
];

fn cached(m: &mut Machine, function: Arg, maxsize: Value, typed: bool) -> Result<Value> {
    if !m.is_callable(function.value) {
        return function.wrong_type(m, msg!("a function"));
    }
    let name = m.name_of(function.value).map_or(Ok(Value::NONE), |name| m.str(&name))?;
    let (results, zero) = (m.new_table(Tag::Dict)?, Value::int(0));
    let slots =
        [function.value, name, results, maxsize, Value::bool(typed), zero, zero, Value::NONE];
    m.new_object(Type::Cached, &slots)
}

fn info(m: &mut Machine, cache: Value) -> Result<Value> {
    if m.seq(cache)[INFO].is_none() {
        let [hits, misses, maxsize] = ["hits", "misses", "maxsize"].map(Value::short);
        let names = [hits, misses, maxsize, m.str("currsize")?];
        let parts = [m.str("CacheInfo")?, m.tuple(&names)?, m.list(&[])?];
        m.seq_mut(cache)[INFO] = m.row(Tag::Class, 0, &parts)?;
    }
    let slots = m.seq(cache);
    let fields =
        [slots[HITS], slots[MISSES], slots[MAXSIZE], Value::count(m.table(slots[RESULTS]).len())];
    m.row(Tag::Tuple, slots[INFO].handle() + 1, &fields)
}

/// As in CPython, one `int` or string is its own key, so that `f(1.0)` is not taken for `f(1)`.
fn key(m: &mut Machine, args: &[Value], named: Named, typed: bool) -> Result<Value> {
    let has_keywords = named.each().next().is_some();
    m.pay_items(args.len())?;
    if !typed && !has_keywords {
        return match *args {
            [only] if only.tag == Tag::Int || only.is_str() => Ok(only),
            _ => m.tuple(args),
        };
    }
    let start = m.stack.len();
    m.stack.extend(args.iter().copied().chain([KEYWORDS_FOLLOW]));
    for (name, value) in named.each() {
        m.pay(6 * ITEM + name.len() as u64 / COPIED_BYTES)?;
        let name = m.str(name)?;
        m.stack.extend([name, value]);
    }
    for value in args.iter().copied().chain(named.each().map(|(_, value)| value)).filter(|_| typed)
    {
        let ty = m.type_of(value);
        m.stack.push(ty);
    }
    m.tuple_from_stack(start)
}

fn call(m: &mut Machine, cache: Value, args: &[Value], named: Named) -> Result<Value> {
    let slots = m.seq(cache);
    let (function, results, maxsize) = (slots[FUNCTION], slots[RESULTS], slots[MAXSIZE].as_int());
    let tally = |m: &mut Machine, slot: usize| m.seq_mut(cache)[slot].bits += 1;
    if maxsize == Some(0) {
        tally(m, MISSES);
        return forward(m, function, args.iter().copied(), named);
    }
    let key = key(m, args, named, m.truth(slots[TYPED]))?;
    m.root(key);
    if let Some(at) = m.find(results, key)? {
        let result = m.table(results).entry(at).value();
        tally(m, HITS);
        return maxsize.map_or(Ok(()), |_| move_to_end(m, results, at, true)).map(|()| result);
    }
    tally(m, MISSES);
    let result = forward(m, function, args.iter().copied(), named)?;
    m.root(result);
    if let Some(maxsize) = maxsize {
        // The call itself may have left a result for these arguments.
        if m.find(results, key)?.is_some() {
            return Ok(result);
        }
        let table = m.table(results);
        if let Some(oldest) = table.next(0).filter(|_| table.len() as i64 >= maxsize) {
            m.remove_at(results, oldest)?;
        }
    }
    m.insert(results, key, result).map(|()| result)
}
