//! What the operators and protocols mean for each type. Each has a quick part, which nodes inline,
//! and a general part that they call.
//!
//! Any of them that takes `&mut Machine` may run script code. It keeps its own operands alive, and
//! borrows nothing from the heap meanwhile, so it survives a container that changes under it.

mod arithmetic;
mod attribute;
mod compare;
mod consume;
mod counter;
mod cursor;
mod deque;
mod equality;
mod float_digits;
mod format;
mod hash;
mod hints;
mod item;
mod iterator;
mod kinds;
mod member;
mod merge;
pub(crate) mod number;
mod objects;
mod pairs;
mod percent;
mod plain;
mod plain_fields;
mod probe;
mod ranking;
mod set;
mod slice;
mod sort;
mod table;
mod unpack;
mod visible_hash;

pub(crate) use compare::{compare_numbers, quick_compare};
pub(crate) use objects::share_a_builtin;
pub(crate) use pairs::Zipped;
pub(crate) use ranking::Ranking;
pub(crate) use slice::clamp_index;
pub(crate) use unpack::unpack;
