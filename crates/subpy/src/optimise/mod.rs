//! Makes quicker stand-ins for the expressions of the tree that have no effects, in passes:
//!
//! 1. `survey` finds the names of the functions that are simple enough to inline.
//! 2. `extract` copies an expression, or the body of such a function, into a [`Formula`].
//! 3. Once one has run often, `specialise` looks at the values that it meets, and gives a [`Term`]:
//!    each operator has a type, `inline` has put bodies in place of calls, and the tuples and
//!    instances that only pass between those are never made (`objects`).
//! 4. `simplify` picks cheaper operators, and `forward` joins the terms that inlining has parted.
//!
//! A term checks all that it assumes, and adds up the very prices of the tree. If a check fails, the
//! general nodes run from the start of the expression, so only they ever raise an error.

mod calls;
mod conditions;
mod extract;
mod extract_body;
mod fact;
mod formula;
mod forward;
mod inline;
mod objects;
mod simplify;
mod specialise;
mod survey;
mod term;

pub(crate) use extract::Extractor;
pub(crate) use fact::Fact;
pub(crate) use formula::{Body, Formula};
pub(crate) use simplify::computed_as;
pub(crate) use specialise::{Seen, specialise};
pub(crate) use survey::Survey;
pub(crate) use term::{Between, Block, Check, Term, TermKind, Ty, Unary};

/// When a program's formulas are specialised. All three give the same output, errors and fuel.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Optimisation {
    /// Never: the reference for the others.
    Off,
    /// Once each has run often.
    #[default]
    Usual,
    /// For tests: at their first run.
    Eager,
}
