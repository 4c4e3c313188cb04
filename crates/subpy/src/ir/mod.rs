//! The intermediate tree: a resolved script with a slot for each variable, a price on all that
//! pays, and the effects of each expression.
//!
//! All that a script can observe of its own cost is settled here, from the syntax tree alone: fuel,
//! the weight of each call, and which displays are literals. An expression's unconditional cost
//! goes to the statement or arm around it, which prepays the sum. Later steps only copy prices.

mod assigned;
mod builder;
mod call;
mod class;
mod comprehension;
mod condition;
mod display;
mod enum_body;
mod expr;
mod function;
mod handling;
mod import;
mod pattern;
mod stmt;
mod target;
mod tree;
mod variable;
mod yielding;

pub(crate) use builder::build;
pub(crate) use tree::*;
