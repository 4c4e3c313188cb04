//! Reads a native function's Python signature at compile time, so that it is written only once.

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
    /// How many parameters, from the first, have no default.
    pub required: usize,
    /// How many can be given by position, `*rest` aside.
    pub positional: usize,
    /// How many cannot be given by keyword.
    pub positional_only: usize,
    /// It has a `*rest`.
    pub variadic: bool,
    /// It has a `**named`.
    pub any_keyword: bool,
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
            required: 0,
            positional: 0,
            positional_only: 0,
            variadic: false,
            any_keyword: false,
        };
        let mut keyword_only = false;
        while rest.as_bytes()[0] != b')' {
            let param;
            (param, rest) = split(rest.split_at(1).1, b",)");
            match param.as_bytes() {
                [] => {}
                b"/" => signature.positional_only = signature.count,
                b"*" => keyword_only = true,
                [b'*', b'*', ..] => signature.any_keyword = true,
                [b'*', ..] => (signature.variadic, keyword_only) = (true, true),
                _ => {
                    signature.names[signature.count] = split(param, b":=").0;
                    signature.count += 1;
                    if !keyword_only {
                        signature.positional += 1;
                    }
                    if split(param, b"=").1.is_empty() {
                        signature.required += 1;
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

    /// The text without `self` and the markers `/` and `*`, which scripts cannot write.
    pub fn plain(&self) -> String {
        let text = self.text.replace("self, ", "").replace(", /", "").replace("(/, ", "(");
        text.replace("(/)", "()").replace(", *,", ",").replace("(*, ", "(")
    }

    /// Whether it can be called with `count` positional arguments and no others.
    #[inline]
    pub fn takes(&self, count: usize) -> bool {
        count >= self.required && (count <= self.positional || self.variadic)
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
