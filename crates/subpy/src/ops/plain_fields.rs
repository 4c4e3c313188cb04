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

impl Machine {
    /// A bit for each slot of `instance` that `method` reads, paid for, if `dataclass` has made it
    /// as `which` of that very class.
    #[inline(always)]
    pub(super) fn chosen_fields(
        &self,
        method: Value,
        which: Special,
        instance: Value,
    ) -> Result<Option<u64>> {
        let Some(&[class, chosen, made_as]) =
            method.is_a(Type::DataMethod).then(|| self.seq(method).first_chunk()).flatten()
        else {
            return Ok(None);
        };
        let fits = chosen.tag == Tag::Int
            && made_as.is(which.value())
            && instance.extra() == class.handle() + 1
            && instance.tag == Tag::Instance;
        if !fits || !self.has_flag(class, Flag::InOrder) {
            return Ok(None);
        }
        self.pay(CALL + u64::from(chosen.bits.count_ones())).map(|()| Some(chosen.bits))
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
        let Some(chosen) = self.chosen_fields(method, which, a)? else { return Ok(None) };
        let (left, right) = (self.seq(a), self.seq(b));
        for at in positions(chosen) {
            let (Some(&x), Some(&y)) = (left.get(at), right.get(at)) else { return Ok(None) };
            match quick_compare(CmpOp::Eq, x, y) {
                Some(true) => {}
                // A NaN equals itself in a tuple.
                Some(false) if !x.is(y) => return Ok(quick_compare(op, x, y)),
                _ => return Ok(None),
            }
        }
        Ok(Some(matches!(op, CmpOp::Eq | CmpOp::Le | CmpOp::Ge)))
    }
}
