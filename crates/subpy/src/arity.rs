//! The one rule by which arguments find their parameters. Script functions, native functions,
//! named tuples and the checker differ only in where they put the answer and how they word a misfit.

use subpy_syntax::ast::Params;

/// The parameters of something that can be called, without their names.
#[derive(Debug, Clone, Copy, Default)]
pub struct Arity {
    /// How many parameters, from the first, have no default.
    pub required: usize,
    /// How many can be given by position, `*rest` aside.
    pub positional: usize,
    /// How many cannot be given by keyword.
    pub positional_only: usize,
    /// A bit for each of the first keyword-only parameters that has no default.
    pub required_keywords: u64,
    /// It has a `*rest`.
    pub variadic: bool,
    /// It has a `**named`.
    pub any_keyword: bool,
}

/// Why the arguments of a call do not fit. The numbers count its keywords.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Misfit {
    TooMany,
    /// The keyword's parameter was also given by position.
    Twice(usize),
    Unknown(usize),
    /// A required parameter got no argument.
    Missing,
}

impl Arity {
    /// That of a `def` or a `lambda`.
    pub(crate) fn of(params: &Params) -> Arity {
        let (positional, by_keyword) = (params.positional(), params.by_keyword().iter().zip(0..64));
        Arity {
            required: positional.iter().filter(|param| param.default.is_none()).count(),
            positional: positional.len(),
            positional_only: params.positional_only,
            required_keywords: by_keyword
                .map(|(param, at)| u64::from(param.default.is_none()) << at)
                .sum(),
            variadic: params.rest.is_some(),
            any_keyword: params.named_rest.is_some(),
        }
    }

    /// That of `count` parameters that can each be given by position or by name.
    pub(crate) fn plain(count: usize, required: usize, variadic: bool) -> Arity {
        Arity { required, positional: count, variadic, ..Arity::default() }
    }

    /// Whether it can be called with `count` positional arguments and no others.
    #[inline]
    pub fn takes(&self, count: usize) -> bool {
        count >= self.required
            && self.required_keywords == 0
            && (count <= self.positional || self.variadic)
    }

    /// Whether the parameter at a position is sure to need an argument.
    #[inline(always)]
    pub(crate) fn requires(&self, at: usize) -> bool {
        match at.checked_sub(self.positional) {
            Some(nth) => nth < 64 && self.required_keywords >> nth & 1 == 1,
            None => at < self.required,
        }
    }

    /// Matches a call of `given` positional arguments and some keywords, which all differ.
    /// `keywords` gives the position of the parameter of each one's name, if there is one, and
    /// `place` hears of each keyword and the parameter that takes it.
    #[inline(always)]
    pub(crate) fn bind(
        &self,
        given: usize,
        keywords: impl IntoIterator<Item = Option<usize>>,
        mut place: impl FnMut(usize, usize),
    ) -> Result<(), Misfit> {
        if given > self.positional && !self.variadic {
            return Err(Misfit::TooMany);
        }
        let mut missing =
            self.required.saturating_sub(given) + self.required_keywords.count_ones() as usize;
        for (nth, parameter) in keywords.into_iter().enumerate() {
            match parameter.filter(|&at| at >= self.positional_only) {
                Some(at) if at < given.min(self.positional) => return Err(Misfit::Twice(nth)),
                Some(at) => {
                    missing -= usize::from(self.requires(at));
                    place(nth, at);
                }
                None if self.any_keyword => {}
                None => return Err(Misfit::Unknown(nth)),
            }
        }
        if missing == 0 { Ok(()) } else { Err(Misfit::Missing) }
    }
}
