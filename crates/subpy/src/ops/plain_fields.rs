//! Comparing and hashing a dataclass whose fields are plain, with no call of its method.

use subpy_syntax::ast::CmpOp;

use super::quick_compare;
use crate::price::CALL;
use crate::runtime::{Flag, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type};

/// Those of the bits that are set.
#[inline(always)]
pub(super) fn positions(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let at = (bits != 0).then(|| bits.trailing_zeros() as usize)?;
        bits &= bits - 1;
        Some(at)
    })
}

/// The fuel for comparing or hashing the fields that have a bit in `chosen`.
#[inline(always)]
pub(super) fn price_of_fields(chosen: u64) -> u64 {
    CALL + u64::from(chosen.count_ones())
}

/// `op` between the chosen fields of two instances, if numbers and short strings settle it.
#[inline(always)]
pub(super) fn compare_fields(op: CmpOp, chosen: u64, a: &[Value], b: &[Value]) -> Option<bool> {
    for at in positions(chosen) {
        let (&x, &y) = (a.get(at)?, b.get(at)?);
        match quick_compare(CmpOp::Eq, x, y) {
            Some(true) => {}
            // A NaN equals itself in a tuple.
            Some(false) if !x.is(y) => return quick_compare(op, x, y),
            _ => return None,
        }
    }
    Some(matches!(op, CmpOp::Eq | CmpOp::Le | CmpOp::Ge))
}

impl Machine {
    /// A bit for each slot of `instance` that `method` reads, if `dataclass` has made it as `which`
    /// of that very class.
    #[inline(always)]
    fn fields_read_by(&self, method: Value, which: Special, instance: Value) -> Option<u64> {
        let &[class, chosen, made_as] =
            method.is_a(Type::DataMethod).then(|| self.seq(method).first_chunk())??;
        let fits = chosen.tag == Tag::Int
            && made_as.is(which.value())
            && instance.extra() == class.handle() + 1
            && instance.tag == Tag::Instance;
        (fits && self.has_flag(class, Flag::InOrder)).then_some(chosen.bits)
    }

    /// As `fields_read_by`, if the method is known already and costs nothing to find.
    #[inline(always)]
    pub(super) fn known_fields(&self, instance: Value, which: Special) -> Option<u64> {
        self.fields_read_by(self.quick_method(instance, which.name().id)?, which, instance)
    }

    /// As `fields_read_by`, paid for.
    #[inline(always)]
    pub(super) fn chosen_fields(
        &self,
        method: Value,
        which: Special,
        instance: Value,
    ) -> Result<Option<u64>> {
        let chosen = self.fields_read_by(method, which, instance);
        self.pay(chosen.map_or(0, price_of_fields)).map(|()| chosen)
    }

    /// `a op b` for two of one dataclass, if numbers and short strings settle it.
    #[inline(always)]
    pub(super) fn compare_plain_fields(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
    ) -> Result<Option<bool>> {
        let which = Special::comparison(op);
        let is_pair = a.tag == Tag::Instance && b.tag == Tag::Instance && a.extra() == b.extra();
        let Some(method) = (if is_pair { self.special(a, which)? } else { None }) else {
            return Ok(None);
        };
        let chosen = self.chosen_fields(method, which, a)?;
        Ok(chosen.and_then(|chosen| compare_fields(op, chosen, self.seq(a), self.seq(b))))
    }
}
