//! What the operators and protocols mean for each type. Each has a quick part, which nodes inline,
//! and a general part that they call.

mod arithmetic;
mod attribute;
mod bind;
mod call;
mod compare;
mod consume;
mod cursor;
mod frame;
mod hash;
mod hints;
mod item;
mod iterator;
mod member;
pub(crate) mod number;
mod range;
mod set;
mod slice;
mod sort;
mod table;
mod twos;

pub(crate) use attribute::Attribute;
pub(crate) use compare::{compare_numbers, quick_compare};
pub(crate) use cursor::{Counter, Cursor};
pub(crate) use hash::{hash_immediate, hash_text, hasher};
pub(crate) use iterator::{Generator, Iter, Kind};
pub(crate) use range::Range;
pub(crate) use slice::clamp_index;
