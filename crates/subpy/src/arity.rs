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
        let count = params.named.len();
        Arity::plain(count, count - params.defaults().count(), params.rest.is_some())
    }

    /// That of `count` parameters that can each be given by position or by name.
    pub(crate) fn plain(count: usize, required: usize, variadic: bool) -> Arity {
        Arity { required, positional: count, variadic, ..Arity::default() }
    }

    /// Whether it can be called with `count` positional arguments and no others.
    #[inline]
    pub fn takes(&self, count: usize) -> bool {
        count >= self.required && (count <= self.positional || self.variadic)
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
        let mut missing = self.required.saturating_sub(given);
        for (nth, parameter) in keywords.into_iter().enumerate() {
            match parameter.filter(|&at| at >= self.positional_only) {
                Some(at) if at < given.min(self.positional) => return Err(Misfit::Twice(nth)),
                Some(at) => {
                    missing -= usize::from(at < self.required);
                    place(nth, at);
                }
                None if self.any_keyword => {}
                None => return Err(Misfit::Unknown(nth)),
            }
        }
        if missing == 0 { Ok(()) } else { Err(Misfit::Missing) }
    }
}
