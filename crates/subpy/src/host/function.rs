//! Functions written in Rust, built-in or the host's, and how arguments reach them.

use std::ops::{Index, RangeInclusive};

use super::signature::{MAX_PARAMS, Signature};
use crate::error::cut;
use crate::heap::Text;
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

/// A native function: its signature, price, documentation and code.
pub struct Function {
    pub signature: Signature,
    /// Fuel that each call pays first, on top of the call itself.
    pub price: u64,
    /// What else it pays, in words, if its work varies.
    pub extra_price: &'static str,
    pub doc: &'static str,
    pub(crate) body: fn(&mut Machine, &Args) -> Result<Value>,
}

impl Function {
    /// `signature` is written as in Python, without `def`; a method starts with `self`. Arguments
    /// are matched to it before `body` runs. Defaults are only for readers: `body` applies them.
    pub const fn new(
        signature: &'static str,
        price: u64,
        doc: &'static str,
        body: fn(&mut Machine, &Args) -> Result<Value>,
    ) -> Function {
        Function { signature: Signature::parse(signature), price, extra_price: "", doc, body }
    }

    /// Publishes what the body pays with [`Machine::pay`], such as `"1 a cell"`.
    pub const fn plus(self, extra_price: &'static str) -> Function {
        Function { extra_price, ..self }
    }

    /// All that a call pays, in words.
    pub fn price_text(&self) -> String {
        match (self.price, self.extra_price) {
            (price, "") => price.to_string(),
            (0, extra) => extra.to_owned(),
            (price, extra) => format!("{price}, plus {extra}"),
        }
    }

    pub fn name(&self) -> &'static str {
        self.signature.name
    }

    /// Calls it with rooted, positional arguments whose number is known to fit.
    #[inline(always)]
    pub(crate) fn call_checked(&self, m: &mut Machine, values: &[Value]) -> Result<Value> {
        m.pay(self.price)?;
        (self.body)(m, &Args { values, keywords: &[], function: self })
    }

    /// Calls it with rooted arguments, of which the last are named by `keywords`.
    pub(crate) fn call(
        &self,
        m: &mut Machine,
        values: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        let signature = &self.signature;
        let (given, named) = values.split_at(values.len() - keywords.len());
        if keywords.is_empty() && signature.takes(given.len()) {
            return self.call_checked(m, values);
        }
        let name = signature.name;
        if given.len() > signature.positional && !signature.variadic {
            let own = usize::from(signature.names().first() == Some(&"self"));
            let (most, count) = (signature.positional - own, given.len() - own);
            let plural = if most == 1 { "" } else { "s" };
            return fail!(m, TypeError,
                "{name}() takes at most {most} positional argument{plural} ({count} given)";
                "{}", self.usage());
        }
        let mut placed = [Value::UNSET; MAX_PARAMS];
        placed
            .iter_mut()
            .zip(given)
            .take(signature.positional)
            .for_each(|(slot, &value)| *slot = value);
        for (keyword, &value) in keywords.iter().zip(named) {
            let by_name = &signature.names()[signature.positional_only..];
            match by_name.iter().position(|&name| *name == *keyword.text) {
                Some(at) if placed[at + signature.positional_only].is_unset() => {
                    placed[at + signature.positional_only] = value
                }
                Some(_) => {
                    return fail!(m, TypeError,
                        "{name}() got multiple values for argument '{}'", keyword.text;
                        "{}", self.usage());
                }
                None if signature.any_keyword => {}
                None => {
                    return fail!(m, TypeError,
                        "{name}() got an unexpected keyword argument '{}'", cut(&keyword.text);
                        "{}", self.usage());
                }
            }
        }
        if let Some(at) = placed[..signature.required].iter().position(|value| value.is_unset()) {
            return fail!(m, TypeError,
                "{name}() missing required argument '{}'", signature.names()[at];
                "{}", self.usage());
        }
        if signature.variadic || signature.any_keyword {
            m.pay(self.price)?;
            return (self.body)(m, &Args { values, keywords, function: self });
        }
        self.call_checked(m, &placed[..signature.names().len()])
    }

    fn usage(&self) -> String {
        format!("it is called as `{}`", self.signature.plain())
    }
}

/// The name of a keyword argument or a parameter. Equal names have equal ids.
#[derive(Clone)]
pub(crate) struct Keyword {
    pub id: u32,
    pub text: Box<str>,
}

/// The arguments of a native function, by the position of their parameters. Index it for a
/// required one. They stay alive throughout the call.
pub struct Args<'a> {
    values: &'a [Value],
    /// The names of the last `values`, for a function with `*rest` or `**named`.
    keywords: &'a [Keyword],
    function: &'a Function,
}

impl Index<usize> for Args<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, at: usize) -> &Value {
        &self.values[at]
    }
}

impl<'a> Args<'a> {
    /// An optional argument, if it was given.
    #[inline(always)]
    pub fn get(&self, at: usize) -> Option<Value> {
        self.positional().get(at).copied().filter(|value| !value.is_unset())
    }

    /// An optional argument, if it was given and is not `None`.
    #[inline(always)]
    pub fn some(&self, at: usize) -> Option<Value> {
        self.get(at).filter(|value| !value.is_none())
    }

    /// All the positional arguments of a function with `*rest`.
    #[inline(always)]
    pub fn positional(&self) -> &'a [Value] {
        &self.values[..self.values.len() - self.keywords.len()]
    }

    /// The keyword arguments of a function with `*rest` or `**named`.
    pub fn keywords(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        let named = &self.values[self.positional().len()..];
        self.keywords.iter().map(|keyword| &*keyword.text).zip(named.iter().copied())
    }

    /// One of [`Args::keywords`].
    #[inline]
    pub fn keyword(&self, name: &str) -> Option<Value> {
        self.keywords().find(|&(keyword, _)| keyword == name).map(|(_, value)| value)
    }

    /// An argument that must be a number.
    #[inline(always)]
    pub fn number(&self, m: &Machine, at: usize) -> Result<f64> {
        let Some(x) = self[at].as_number() else { return self.wrong_type(m, at, "a number") };
        Ok(x)
    }

    /// An argument that must be a number within `range`, and so not NaN.
    pub fn number_in(&self, m: &Machine, at: usize, range: RangeInclusive<f64>) -> Result<f64> {
        let x = self.number(m, at)?;
        if range.contains(&x) {
            return Ok(x);
        }
        fail!(m, ValueError, "{} must be from {} to {}, not {}",
            self.describe(at), range.start(), range.end(), m.show(self[at]);
            "{}", self.function.usage())
    }

    /// An argument that must be an integer.
    #[inline(always)]
    pub fn int(&self, m: &Machine, at: usize) -> Result<i64> {
        let Some(n) = self[at].as_int() else { return self.wrong_type(m, at, "an integer") };
        Ok(n)
    }

    /// An optional argument that must be an integer.
    #[inline(always)]
    pub fn int_or(&self, m: &Machine, at: usize, default: i64) -> Result<i64> {
        self.get(at).map_or(Ok(default), |_| self.int(m, at))
    }

    /// An argument that must be a string.
    #[inline(always)]
    pub fn text<'m>(&self, m: &'m Machine, at: usize) -> Result<Text<'m>> {
        let Some(text) = m.text(self[at]) else { return self.wrong_type(m, at, "a string") };
        Ok(text)
    }

    /// Raises the `TypeError` for an argument that is not `wanted`, such as `"a missile"`.
    #[cold]
    #[inline(never)]
    pub fn wrong_type<T>(&self, m: &Machine, at: usize, wanted: &str) -> Result<T> {
        let hint = match self[at].tag {
            Tag::Float if wanted == "an integer" => {
                "int(x) or round(x) makes a whole number of it".into()
            }
            _ => format!("it got {}; {}", m.show(self[at]), self.function.usage()),
        };
        fail!(m, TypeError,
            "{} must be {wanted}, not {}", self.describe(at), m.type_name(self[at]);
            "{hint}")
    }

    /// Such as `pour() argument 'litres'`.
    fn describe(&self, at: usize) -> String {
        let signature = &self.function.signature;
        match signature.names()[..signature.positional].get(at) {
            Some(name) => format!("{}() argument '{name}'", signature.name),
            None => format!("{}() argument {}", signature.name, at + 1),
        }
    }
}
