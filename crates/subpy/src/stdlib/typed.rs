//! Typed parameters: a built-in names each argument with its Rust type, and gets its default from
//! the signature.

use std::ops::Deref;

use crate::signature::Parameter;
use crate::value::Tag;
use crate::{Args, Machine, Message, Result, Text, Value};

/// A [`Function`](crate::Function) whose closure takes the machine and then each parameter of the
/// signature, as a type that is [`FromArg`].
macro_rules! builtin {
    ($signature:literal, $price:expr, $doc:expr,
     |$m:ident $(, $name:ident: $ty:ty)* $(,)?| $body:expr $(,)?) => {
        $crate::Function::new($signature, $price, $doc, #[allow(unused_braces, reason = "rustfmt puts them around a long closure")] |$m, _args| {
            let [$($name),*] = const { $crate::signature::parameters($signature) };
            $(let $name: $ty = $crate::stdlib::typed::read($m, _args, $name)?;)*
            $body
        })
    };
}
pub(super) use builtin;

#[inline(always)]
pub(super) fn read<'a, 'm, T: FromArg<'a, 'm>>(
    m: &'m Machine,
    args: &'a Args<'a>,
    parameter: Parameter,
) -> Result<T> {
    let Parameter { at, keyword, is_required, default } = parameter;
    let value = match keyword {
        _ if is_required => args[at],
        Some(name) => args.keyword(name).unwrap_or(default),
        None => args.get(at).unwrap_or(default),
    };
    T::from_arg(m, Arg { value, args, at, defaults_to_none: default.is_none() })
}

/// What a parameter can be declared as. A number or a string of the wrong type is a `TypeError`.
pub(super) trait FromArg<'a, 'm>: Sized {
    fn from_arg(m: &'m Machine, arg: Arg<'a>) -> Result<Self>;
}

/// An argument that the built-in looks at by itself, and can blame by name.
#[derive(Clone, Copy)]
pub(super) struct Arg<'a> {
    pub value: Value,
    args: &'a Args<'a>,
    at: usize,
    defaults_to_none: bool,
}

impl Arg<'_> {
    /// Whether the call has it, even if with the value of its default.
    pub fn is_given(self) -> bool {
        self.args.get(self.at).is_some()
    }

    #[inline(always)]
    pub fn number(self, m: &Machine) -> Result<f64> {
        match self.value.as_number() {
            Some(given) => Ok(given),
            None => self.args.number(m, self.at),
        }
    }

    #[inline(always)]
    pub fn int(self, m: &Machine) -> Result<i64> {
        match self.value.as_int() {
            Some(given) => Ok(given),
            None => self.args.int(m, self.at),
        }
    }

    #[inline(always)]
    pub fn text(self, m: &Machine) -> Result<Text<'_>> {
        match m.text(self.value) {
            Some(given) => Ok(given),
            None => self.args.text(m, self.at),
        }
    }

    #[inline(always)]
    pub fn wrong_type<T>(self, m: &Machine, wanted: Message) -> Result<T> {
        self.args.wrong_type(m, self.at, wanted)
    }
}

/// A string, for a built-in that still needs it after it has changed the machine.
#[derive(Clone, Copy)]
pub(super) struct Str(pub Value);

/// `*rest`. It dereferences to the values.
#[derive(Clone, Copy)]
pub(super) struct Rest<'a>(Arg<'a>);

impl<'a> Rest<'a> {
    pub fn each(self) -> impl Iterator<Item = Arg<'a>> {
        let places = self.0.at..self.0.args.positional().len();
        places.map(move |at| Arg { value: self.0.args[at], at, ..self.0 })
    }

    /// The argument before them, and then they.
    #[inline(always)]
    pub fn with_previous(self) -> &'a [Value] {
        &self.0.args.positional()[self.0.at - 1..]
    }
}

impl Deref for Rest<'_> {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0.args.positional()[self.0.at..]
    }
}

/// `**named`
#[derive(Clone, Copy)]
pub(super) struct Named<'a>(&'a Args<'a>);

impl<'a> Named<'a> {
    pub fn each(self) -> impl Iterator<Item = (&'a str, Value)> {
        self.0.keywords()
    }
}

macro_rules! from_arg {
    ($($ty:ty: |$m:pat_param, $arg:ident| $body:expr;)*) => {$(
        impl<'a, 'm> FromArg<'a, 'm> for $ty {
            #[inline(always)]
            fn from_arg($m: &'m Machine, $arg: Arg<'a>) -> Result<Self> {
                $body
            }
        }
    )*};
}

from_arg! {
    Value: |_, arg| {
        debug_assert!(!arg.value.is_unset(), "a parameter that may be left out is an `Option`");
        Ok(arg.value)
    };
    i64: |m, arg| arg.int(m);
    f64: |m, arg| arg.number(m);
    Text<'m>: |m, arg| arg.text(m);
    Str: |m, arg| arg.text(m).map(|_| Str(arg.value));
    Arg<'a>: |_, arg| Ok(arg);
    Rest<'a>: |_, arg| Ok(Rest(arg));
    Named<'a>: |_, arg| Ok(Named(arg.args));
}

/// A parameter that CPython only computes with, so that a float or an instance may do there. Here
/// those are refused.
pub(super) struct Strict<T>(pub T);

impl<'a, 'm, T: FromArg<'a, 'm>> FromArg<'a, 'm> for Strict<T> {
    #[inline(always)]
    fn from_arg(m: &'m Machine, arg: Arg<'a>) -> Result<Self> {
        let may_do = || arg.value.tag == Tag::Float || m.is_object(arg.value);
        T::from_arg(m, arg)
            .map(Strict)
            .map_err(|raised| if may_do() { m.refusal() } else { raised })
    }
}

/// `None` for an argument that is left out and has no literal default, or that is `None` as its
/// default is.
impl<'a, 'm, T: FromArg<'a, 'm>> FromArg<'a, 'm> for Option<T> {
    #[inline(always)]
    fn from_arg(m: &'m Machine, arg: Arg<'a>) -> Result<Self> {
        let is_absent = arg.value.is_unset() || (arg.value.is_none() && arg.defaults_to_none);
        if is_absent { Ok(None) } else { T::from_arg(m, arg).map(Some) }
    }
}
