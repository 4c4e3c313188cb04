//! Functions written in Rust, built-in or the host's, and how arguments reach them.

use std::ops::{Index, RangeInclusive};

use subpy_message::{Message, msg};

use super::bind::{keyword_misfit, missing_argument};
use super::{Keyword, Machine};
use crate::arity::Misfit;
use crate::error::Result;
use crate::fail;
use crate::heap::Text;
use crate::signature::{MAX_PARAMS, Signature};
use crate::value::{Tag, Value};

const INTEGER: Message = msg!("an integer");

/// A native function: its signature, price, documentation and code.
pub struct Function {
    pub signature: Signature,
    /// Fuel that each call pays first, on top of the call itself.
    pub price: u64,
    /// What else it pays, in words, if its work varies.
    pub extra_price: &'static str,
    pub doc: &'static str,
    /// CPython's takes more arguments, so one that does not fit is refused.
    is_narrowed: bool,
    pub(crate) on_floats: Option<OnFloats>,
    pub(crate) is_fresh: bool,
    pub(crate) body: fn(&mut Machine, &Args) -> Result<Value>,
}

/// What a function gives for so many numbers, with no effect and for no more than its price. A result
/// that is not finite stands for a case that is left to the function's body.
#[derive(Clone, Copy)]
pub enum OnFloats {
    One(fn(f64) -> f64),
    Two(fn(f64, f64) -> f64),
    Four(fn(f64, f64, f64, f64) -> f64),
}

impl OnFloats {
    pub(crate) fn count(self) -> usize {
        match self {
            OnFloats::One(_) => 1,
            OnFloats::Two(_) => 2,
            OnFloats::Four(_) => 4,
        }
    }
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
        let signature = Signature::parse(signature);
        Function {
            signature,
            price,
            extra_price: "",
            doc,
            is_narrowed: false,
            on_floats: None,
            is_fresh: false,
            body,
        }
    }

    pub(crate) const fn narrowed(self) -> Function {
        Function { is_narrowed: true, ..self }
    }

    /// Lets a formula call `quick` in place of the body, with which it must agree bit for bit.
    pub const fn on_floats(self, quick: OnFloats) -> Function {
        Function { on_floats: Some(quick), ..self }
    }

    /// Promises that making a tuple that it returns is the last thing it does. In `x, y, z = f()`
    /// that tuple's memory is then used again at once, while it is still in the CPU's cache.
    pub const fn fresh(self) -> Function {
        Function { is_fresh: true, ..self }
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
        let (arity, names) = (&signature.arity, signature.names());
        let mut placed = [Value::UNSET; MAX_PARAMS];
        placed
            .iter_mut()
            .zip(given)
            .take(arity.positional)
            .for_each(|(slot, &value)| *slot = value);
        let parameter = |keyword: &Keyword| names.iter().position(|&name| *name == *keyword.text);
        let place = |nth: usize, at: usize| placed[at] = named[nth];
        if let Err(misfit) = arity.bind(given.len(), keywords.iter().map(parameter), place) {
            let message = self.misfit(misfit, given.len(), &placed, keywords);
            let may_fit =
                self.is_narrowed && matches!(misfit, Misfit::Unknown(_) | Misfit::TooMany);
            let failed = fail!(m, TypeError, message; self.usage());
            return failed.map_err(|raised| if may_fit { m.refusal() } else { raised });
        }
        if arity.variadic || arity.any_keyword {
            m.pay(self.price)?;
            return (self.body)(m, &Args { values, keywords, function: self });
        }
        self.call_checked(m, &placed[..names.len()])
    }

    #[cold]
    fn misfit(
        &self,
        misfit: Misfit,
        given: usize,
        placed: &[Value],
        keywords: &[Keyword],
    ) -> Message {
        let (name, names) = (self.name(), self.signature.names());
        keyword_misfit(name, misfit, keywords).unwrap_or_else(|| {
            if misfit == Misfit::Missing {
                let at = placed.iter().take_while(|value| !value.is_unset()).count();
                return missing_argument(name, names[at]);
            }
            let own = usize::from(self.signature.is_method());
            let (most, count) = (self.signature.arity.positional - own, given - own);
            msg!(most => "{name}() takes at most {most} positional argument ({count} given)",
                "{name}() takes at most {most} positional arguments ({count} given)")
        })
    }

    /// How to call it, as a hint.
    pub fn usage(&self) -> Message {
        msg!("it is called as `{signature}`", signature = self.signature.plain())
    }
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
        let Some(x) = self[at].as_number() else { return self.wrong_type(m, at, msg!("a number")) };
        Ok(x)
    }

    /// An argument that must be a number within `range`, and so not NaN.
    pub fn number_in(&self, m: &Machine, at: usize, range: RangeInclusive<f64>) -> Result<f64> {
        let x = self.number(m, at)?;
        if range.contains(&x) {
            return Ok(x);
        }
        let (argument, (low, high), value) =
            (self.describe(at), range.into_inner(), m.show(self[at]));
        fail!(m, ValueError, "{argument} must be from {low} to {high}, not {value}";
            self.function.usage())
    }

    /// An argument that must be an integer.
    #[inline(always)]
    pub fn int(&self, m: &Machine, at: usize) -> Result<i64> {
        let Some(n) = self[at].as_int() else { return self.wrong_type(m, at, INTEGER) };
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
        let Some(text) = m.text(self[at]) else { return self.wrong_type(m, at, msg!("a string")) };
        Ok(text)
    }

    /// Raises the `TypeError` for an argument that is not `wanted`, such as `msg!("a missile")`.
    #[cold]
    #[inline(never)]
    pub fn wrong_type<T>(&self, m: &Machine, at: usize, wanted: Message) -> Result<T> {
        let hint = match self[at].tag {
            Tag::Float if wanted == INTEGER => {
                msg!("int(x) or round(x) makes a whole number of it")
            }
            _ => {
                let (value, signature) = (m.show(self[at]), self.function.signature.plain());
                msg!("it got {value}; it is called as `{signature}`")
            }
        };
        let (argument, ty) = (self.describe(at), m.type_name(self[at]));
        let failed = fail!(m, TypeError, "{argument} must be {wanted}, not {ty}"; hint);
        // CPython takes many more things in place of a number or a sequence.
        let mut lineage = m.class_of(self[at]).into_iter().flat_map(|class| m.lineage(class));
        let converts = |class| {
            ["__float__", "__getitem__"].iter().any(|name| m.defined(class, name).is_some())
        };
        failed.map_err(|raised| if lineage.any(converts) { m.refusal() } else { raised })
    }

    /// Such as `pour() argument 'litres'`.
    fn describe(&self, at: usize) -> Message {
        let (signature, function) = (&self.function.signature, self.function.name());
        match signature.names()[..signature.arity.positional].get(at) {
            Some(name) => msg!("{function}() argument '{name}'"),
            None => msg!("{function}() argument {number}", number = at + 1),
        }
    }
}
