//! The kinds of node, and the generics that specialise them.
//!
//! An operator is written once over [`Eval`] operands and a [`Sink`] for its result, and
//! [`by_shape!`] picks the instance, so that `x = a + 1` is one call with nothing to dispatch
//! inside.

use super::peek::Peek;
use super::sink::{Keep, Sink};
use crate::ir::Priced;
use crate::runtime::{Node, Register};
use crate::value::Tag;
use crate::{Machine, Result, Value};

/// A closure that can be a node.
pub(super) trait Run<T>: Fn(&mut Machine) -> Result<T> + Send + Sync + 'static {}
impl<T, F: Fn(&mut Machine) -> Result<T> + Send + Sync + 'static> Run<T> for F {}

/// Something that gives a value.
pub(super) trait Eval: Send + Sync + 'static {
    /// It cannot fail and keeps its value alive, so it may be read after the operand on its right.
    const IS_STEADY: bool = false;

    fn eval(&self, m: &mut Machine) -> Result<Value>;

    /// Evaluates it while `held` stays alive.
    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, _held: Value) -> Result<Value> {
        self.eval(m)
    }
}

impl Eval for Value {
    const IS_STEADY: bool = true;

    #[inline(always)]
    fn eval(&self, _: &mut Machine) -> Result<Value> {
        Ok(*self)
    }
}

/// An integer literal, whose tag the compiler then knows.
impl Eval for i64 {
    #[inline(always)]
    fn eval(&self, _: &mut Machine) -> Result<Value> {
        Ok(Value::int(*self))
    }
}

/// A variable that is sure to have a value. See [`Operand::before`] for why it counts as steady.
impl Eval for Register {
    const IS_STEADY: bool = true;

    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        Ok(self.get(m))
    }
}

/// Any other expression.
pub(super) struct Computed {
    pub run: Node<Value>,
    /// As [`Effects`](crate::ir::Effects) has it.
    pub runs_script: bool,
    pub peek: Option<Box<Peek>>,
}

impl Eval for Computed {
    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        (self.run)(m)
    }

    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<Value> {
        if self.runs_script && held.in_heap() { self.eval_rooted(m, held) } else { self.eval(m) }
    }
}

impl Computed {
    #[inline(never)]
    fn eval_rooted(&self, m: &mut Machine, held: Value) -> Result<Value> {
        m.stack.push(held);
        let value = self.eval(m)?;
        m.stack.pop();
        Ok(value)
    }
}

/// A lowered expression, with the two commonest shapes laid open.
#[repr(u8)]
pub(super) enum Operand {
    /// `is_shared` tells a global that some function assigns.
    Variable {
        register: Register,
        is_shared: bool,
    },
    Constant(Value),
    Computed(Computed),
}

/// Evaluates `$body` with `$name` as the operand's own shape.
macro_rules! by_shape {
    ($name:ident => $body:expr) => {
        match $name {
            $crate::lower::node::Operand::Variable { register: $name, .. } => $body,
            $crate::lower::node::Operand::Constant($name) => $body,
            $crate::lower::node::Operand::Computed($name) => $body,
        }
    };
}

/// As `by_shape!`, for a left and a right operand.
macro_rules! by_shapes {
    ($left:ident, $right:ident => $body:expr) => {{
        let $left = $left.before(&$right);
        match $right.int() {
            Some($right) => $crate::lower::node::by_shape!($left => $body),
            None => $crate::lower::node::by_shape!($left => {
                $crate::lower::node::by_shape!($right => $body)
            }),
        }
    }};
}
pub(super) use {by_shape, by_shapes};

impl Operand {
    pub fn node(run: impl Run<Value>) -> Operand {
        Keep::finish(Box::new(run))
    }

    pub fn constant(&self) -> Option<Value> {
        if let Operand::Constant(value) = self { Some(*value) } else { None }
    }

    pub fn int(&self) -> Option<i64> {
        self.constant().filter(|value| value.tag == Tag::Int).map(Value::i64)
    }

    pub fn runs_script(&self) -> bool {
        matches!(self, Operand::Computed(computed) if computed.runs_script)
    }

    /// Makes sure that it is read first if `right` could assign it.
    pub fn before(self, right: &Operand) -> Operand {
        match (self, right) {
            (Operand::Variable { register, is_shared: true }, _) if right.runs_script() => {
                Operand::node(move |m: &mut Machine| register.eval(m))
            }
            (left, _) => left,
        }
    }
}

impl Eval for Operand {
    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        let operand = self;
        by_shape!(operand => operand.eval(m))
    }

    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<Value> {
        let operand = self;
        by_shape!(operand => operand.eval_holding(m, held))
    }
}

/// Evaluates `operand` while all of `held` stay alive.
#[inline(always)]
pub(super) fn eval_holding_all<const N: usize>(
    m: &mut Machine,
    operand: &Operand,
    held: [Value; N],
) -> Result<Value> {
    match operand {
        Operand::Computed(Computed { run, runs_script: true, .. }) => m.holding(held, run),
        _ => operand.eval(m),
    }
}

/// Evaluates two operands, as if in order.
#[inline(always)]
pub(super) fn both<L: Eval>(
    m: &mut Machine,
    left: &L,
    right: &impl Eval,
) -> Result<(Value, Value)> {
    if L::IS_STEADY {
        let b = right.eval(m)?;
        return Ok((left.eval(m)?, b));
    }
    let a = left.eval(m)?;
    Ok((a, right.eval_holding(m, a)?))
}

impl Eval for Priced<Operand> {
    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        m.pay(self.price)?;
        self.inner.eval(m)
    }

    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<Value> {
        m.pay(self.price)?;
        self.inner.eval_holding(m, held)
    }
}

impl Priced<Node<bool>> {
    #[inline(always)]
    pub(super) fn holds(&self, m: &mut Machine) -> Result<bool> {
        m.pay(self.price)?;
        (self.inner)(m)
    }
}
