//! The registers as formulas reach them, and as many more that only formulas use. No collection
//! looks at those.

use std::ops::Range;

use seq_macro::seq;

use super::{Machine, NEAR, Register};
use crate::value::Value;

pub(super) const PLACES: usize = 4 * NEAR;
/// The integers that have a place that holds them for good.
const SMALL: Range<i64> = -1..7;
const FIRST_GIVEN: usize = 2 * NEAR + (SMALL.end - SMALL.start) as usize;

seq!(N in 0..512 {
    /// As an enum it has a range that the compiler knows, and so indexes with no check.
    #[derive(Clone, Copy, PartialEq, Eq)]
    #[repr(u16)]
    pub(crate) enum Place { #(At~N,)* }

    static ALL: [Place; PLACES] = [#(Place::At~N,)*];
});

impl Place {
    /// How many values can be handed to a formula, or taken from one.
    pub const GIVEN: usize = 8;

    pub(super) fn constants() -> impl Iterator<Item = (Place, Value)> {
        ALL[2 * NEAR..].iter().copied().zip(SMALL.map(Value::int))
    }

    pub fn of_constant(value: Value) -> Option<Place> {
        let is_it = |&(_, held): &(Place, Value)| held.is(value);
        Place::constants().find(is_it).map(|(place, _)| place)
    }

    #[inline(always)]
    pub fn given(nth: usize) -> Place {
        ALL[FIRST_GIVEN + nth % Place::GIVEN]
    }

    pub fn is_given(self) -> bool {
        (0..Place::GIVEN).any(|nth| Place::given(nth) == self)
    }

    /// Those for what a formula has worked out so far.
    pub fn temporary(nth: usize) -> Option<Place> {
        ALL.get(FIRST_GIVEN + Place::GIVEN + nth).copied()
    }

    #[inline(always)]
    pub fn get(self, m: &Machine) -> Value {
        m.registers.get(self as usize)
    }

    #[inline(always)]
    pub fn set(self, m: &mut Machine, value: Value) {
        m.registers.put(self as usize, value);
    }
}

impl From<Register> for Place {
    fn from(Register(at): Register) -> Place {
        ALL[usize::from(at)]
    }
}
