//! Operands that a node can read by itself, such as `a[0]` and `me.x`.
//!
//! Reading them has no effect, so a node can try `a[0] + b[0]` with no call at all, and start again
//! the general way if a value is not what it hoped for. For one operator that beats a formula, which
//! takes a call of its own.

use super::node::Operand;
use crate::runtime::{Key, Register};
use crate::value::Tag;
use crate::{Machine, Value};

#[derive(Clone, Copy)]
pub(super) enum Peek {
    Variable(Register),
    Constant(Value),
    /// `variable[variable]`
    Item(Register, Register),
    /// `variable[2]`
    Nth(Register, i64),
    /// `variable.name`
    Field(Register, Key),
}

impl Peek {
    #[inline(always)]
    pub fn read(&self, m: &Machine) -> Option<Value> {
        let (object, index) = match *self {
            Peek::Variable(register) => return Some(register.get(m)),
            Peek::Constant(value) => return Some(value),
            Peek::Field(object, key) => return m.quick_field(object.get(m), key),
            Peek::Item(object, index) => (object, index.get(m)),
            Peek::Nth(object, index) => (object, Value::int(index)),
        };
        m.quick_item(object.get(m), index)
    }

    pub fn item(object: &Operand, index: &Operand) -> Option<Peek> {
        match (object.peek()?, index.peek()?) {
            (Peek::Variable(object), Peek::Variable(index)) => Some(Peek::Item(object, index)),
            (Peek::Variable(object), Peek::Constant(index)) if index.tag == Tag::Int => {
                Some(Peek::Nth(object, index.i64()))
            }
            _ => None,
        }
    }

    pub fn field(object: &Operand, key: Key) -> Option<Peek> {
        let Peek::Variable(object) = object.peek()? else { return None };
        Some(Peek::Field(object, key))
    }

    /// The two operands of a number's operator, if peeking at them would spare a call.
    pub fn both(left: &Operand, right: &Operand) -> Option<[Peek; 2]> {
        let is_computed = |operand: &Operand| matches!(operand, Operand::Computed(_));
        let may_be_number =
            |operand: &Operand| operand.constant().is_none_or(|value| value.as_number().is_some());
        let is_worth_it = (is_computed(left) || is_computed(right))
            && may_be_number(left)
            && may_be_number(right);
        Some([left.peek()?, right.peek()?]).filter(|_| is_worth_it)
    }
}

impl Operand {
    pub fn peek(&self) -> Option<Peek> {
        match self {
            &Operand::Variable { register, .. } => Some(Peek::Variable(register)),
            &Operand::Constant(value) => Some(Peek::Constant(value)),
            Operand::Computed(computed) => computed.peek.as_deref().copied(),
        }
    }
}
