//! Reads a native function's Python signature at compile time, so that it is written only once.

use crate::arity::Arity;
use crate::value::Value;

/// The most parameters of a native function.
pub(crate) const MAX_PARAMS: usize = 8;

/// The parameters of a native function.
#[derive(Debug, Clone, Copy)]
pub struct Signature {
    /// As declared, such as `round(number, ndigits=None)`. It may have annotations.
    pub text: &'static str,
    pub name: &'static str,
    /// The annotation after `->`, or nothing.
    pub returns: &'static str,
    names: [&'static str; MAX_PARAMS],
    count: usize,
    pub arity: Arity,
}

impl Signature {
    pub(crate) const fn parse(text: &'static str) -> Signature {
        let (name, mut rest) = split(text, b"(");
        let mut signature = Signature {
            text,
            name,
            returns: "",
            names: [""; MAX_PARAMS],
            count: 0,
            arity: Arity {
                required: 0,
                positional: 0,
                positional_only: 0,
                required_keywords: 0,
                variadic: false,
                any_keyword: false,
            },
        };
        let mut keyword_only = false;
        while rest.as_bytes()[0] != b')' {
            let param;
            (param, rest) = split(rest.split_at(1).1, b",)");
            match param.as_bytes() {
                [] => {}
                b"/" => signature.arity.positional_only = signature.count,
                b"*" => keyword_only = true,
                [b'*', b'*', ..] => signature.arity.any_keyword = true,
                [b'*', ..] => (signature.arity.variadic, keyword_only) = (true, true),
                _ => {
                    signature.names[signature.count] = split(param, b":=").0;
                    signature.count += 1;
                    if !keyword_only {
                        signature.arity.positional += 1;
                    }
                    if split(param, b"=").1.is_empty() {
                        signature.arity.required += 1;
                    }
                }
            }
        }
        if let [b')', b' ', b'-', b'>', ..] = rest.as_bytes() {
            signature.returns = rest.split_at(4).1.trim_ascii();
        }
        signature
    }

    /// The names of the parameters, `*rest` and `**named` aside.
    pub fn names(&self) -> &[&'static str] {
        &self.names[..self.count]
    }

    /// Whether its first parameter is `self`.
    pub fn is_method(&self) -> bool {
        self.names().first() == Some(&"self")
    }

    /// The text without `self` and the markers `/` and `*`, which scripts cannot write.
    pub fn plain(&self) -> String {
        let text = self.text.replace("self, ", "").replace(", /", "").replace("(/, ", "(");
        text.replace("(/)", "()").replace(", *,", ",").replace("(*, ", "(")
    }

    /// Whether it can be called with `count` positional arguments and no others.
    #[inline]
    pub fn takes(&self, count: usize) -> bool {
        self.arity.takes(count)
    }
}

/// Splits before the first of `stops` that is outside brackets and quotes, and trims the first
/// part.
const fn split(text: &'static str, stops: &[u8]) -> (&'static str, &'static str) {
    let (mut at, mut depth, mut quoted) = (0, 0, false);
    'text: while at < text.len() {
        let byte = text.as_bytes()[at];
        let mut stop = 0;
        while stop < stops.len() {
            if byte == stops[stop] && depth == 0 && !quoted {
                break 'text;
            }
            stop += 1;
        }
        match byte {
            b'\'' | b'"' => quoted = !quoted,
            b'(' | b'[' if !quoted => depth += 1,
            b')' | b']' if !quoted => depth -= 1,
            _ => {}
        }
        at += 1;
    }
    let (before, after) = text.split_at(at);
    (before.trim_ascii(), after)
}

/// How a typed parameter finds its argument.
#[derive(Clone, Copy)]
pub(crate) struct Parameter {
    /// Its position among the parameters, `/` and `*` aside.
    pub at: usize,
    /// Its name, if it follows `*rest` and so has no place of its own among the arguments.
    pub keyword: Option<&'static str>,
    pub is_required: bool,
    /// Unset if it has none that is a literal.
    pub default: Value,
}

/// The `N` parameters of a signature, `*rest` and `**named` included.
pub(crate) const fn parameters<const N: usize>(text: &'static str) -> [Parameter; N] {
    let mut found =
        [Parameter { at: 0, keyword: None, is_required: false, default: Value::UNSET }; N];
    let (mut rest, mut at, mut follows_rest) = (split(text, b"(").1, 0, false);
    while rest.as_bytes()[0] != b')' {
        let param;
        (param, rest) = split(rest.split_at(1).1, b",)");
        if !matches!(param.as_bytes(), b"" | b"/" | b"*") {
            let (name, default) = split(param, b"=");
            let keyword = if follows_rest { Some(name) } else { None };
            let is_required = default.is_empty() && !follows_rest && param.as_bytes()[0] != b'*';
            found[at] =
                Parameter { at, keyword, is_required, default: literal(default.as_bytes()) };
            follows_rest |= param.as_bytes()[0] == b'*';
            at += 1;
        }
    }
    assert!(at == N, "the closure and the signature have different parameters");
    found
}

/// The value of a default that is written after `=`.
const fn literal(text: &[u8]) -> Value {
    match text {
        b"=None" => Value::NONE,
        b"=True" => Value::bool(true),
        b"=False" => Value::bool(false),
        b"='\\n'" => Value::short("\n"),
        [b'=', b'\'', text @ .., b'\''] => Value::short_bytes(text),
        [b'=', b'-', digits @ ..] => Value::int(-whole(digits)),
        [b'=', digits @ .., b'.', b'0'] => Value::float(whole(digits) as f64),
        [b'=', b'1', b'e', b'-', digits @ ..] => {
            Value::float(1.0 / 10i64.pow(whole(digits) as u32) as f64)
        }
        [b'=', b'0'..=b'9', ..] => Value::int(whole(text.split_at(1).1)),
        _ => Value::UNSET,
    }
}

const fn whole(digits: &[u8]) -> i64 {
    match digits {
        [] => 0,
        [before @ .., last @ b'0'..=b'9'] => 10 * whole(before) + (*last - b'0') as i64,
        _ => panic!("this form of default is not known"),
    }
}
