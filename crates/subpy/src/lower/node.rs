//! The kinds of node, and the generics that specialise them.
//!
//! An operator is written once over [`Eval`] operands and a [`Sink`] for its result, and
//! [`by_shape!`] picks the instance, so that `x = a + 1` is one call with nothing to dispatch inside.

use subpy_syntax::Span;

use super::variable::Slot;
use crate::{Machine, Result, Value};

pub(super) type Node<T> = Box<dyn Fn(&mut Machine) -> Result<T> + Send + Sync>;

/// A closure that can be a node.
pub(super) trait Run<T>: Fn(&mut Machine) -> Result<T> + Send + Sync + 'static {}
impl<T, F: Fn(&mut Machine) -> Result<T> + Send + Sync + 'static> Run<T> for F {}

/// How a statement ended.
#[derive(Clone, Copy)]
pub(crate) enum Flow {
    Next,
    Break,
    Continue,
    Return(Value),
}

/// Something that gives a value.
pub(super) trait Eval: Send + Sync + 'static {
    fn eval(&self, m: &mut Machine) -> Result<Value>;

    /// Evaluates it while `held` stays alive.
    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, _held: Value) -> Result<Value> {
        self.eval(m)
    }
}

impl Eval for Value {
    #[inline(always)]
    fn eval(&self, _: &mut Machine) -> Result<Value> {
        Ok(*self)
    }
}

impl Eval for Node<Value> {
    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        self(m)
    }

    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<Value> {
        if held.in_heap() { eval_rooted(self, m, held) } else { self(m) }
    }
}

#[inline(never)]
fn eval_rooted(node: &Node<Value>, m: &mut Machine, held: Value) -> Result<Value> {
    m.stack.push(held);
    let value = node(m)?;
    m.stack.pop();
    Ok(value)
}

/// A lowered expression, with the two commonest shapes laid open.
pub(super) enum Operand {
    Slot(Slot),
    Constant(Value),
    Node(Node<Value>),
}

/// Evaluates `$body` with `$name` as the operand's own shape.
macro_rules! by_shape {
    ($name:ident => $body:expr) => {
        match $name {
            $crate::lower::node::Operand::Slot($name) => $body,
            $crate::lower::node::Operand::Constant($name) => $body,
            $crate::lower::node::Operand::Node($name) => $body,
        }
    };
}
pub(super) use by_shape;

impl Operand {
    pub fn node(run: impl Run<Value>) -> Operand {
        Operand::Node(Box::new(run))
    }

    pub fn constant(&self) -> Option<Value> {
        if let Operand::Constant(value) = self { Some(*value) } else { None }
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

/// Evaluates two operands in order.
#[inline(always)]
pub(super) fn both(m: &mut Machine, left: &impl Eval, right: &impl Eval) -> Result<(Value, Value)> {
    let a = left.eval(m)?;
    Ok((a, right.eval_holding(m, a)?))
}

/// Gives a failed operation its place in the source.
pub(super) trait At<T> {
    fn at(self, m: &Machine, span: &Span) -> Result<T>;
}

impl<T> At<T> for Result<T> {
    #[inline(always)]
    fn at(self, m: &Machine, span: &Span) -> Result<T> {
        self.map_err(|_| m.at(*span))
    }
}

/// Where an expression's value goes.
pub(super) trait Sink: Sized {
    type Built;

    fn build(self, run: impl Run<Value>) -> Self::Built;

    fn take(self, operand: Operand) -> Self::Built {
        by_shape!(operand => self.build(#[inline(always)] move |m: &mut Machine| operand.eval(m)))
    }
}

/// The value is an operand of something else.
pub(super) struct Keep;

impl Sink for Keep {
    type Built = Operand;

    fn build(self, run: impl Run<Value>) -> Operand {
        Operand::node(run)
    }

    fn take(self, operand: Operand) -> Operand {
        operand
    }
}

/// The value is assigned to a variable.
impl Sink for Slot {
    type Built = Node<Flow>;

    fn build(self, run: impl Run<Value>) -> Node<Flow> {
        let place = self.place;
        Box::new(move |m| {
            let value = run(m)?;
            place.set(m, value);
            Ok(Flow::Next)
        })
    }
}

/// The value is returned by the statement at this place.
pub(super) struct Return(pub Span);

impl Sink for Return {
    type Built = Node<Flow>;

    fn build(self, run: impl Run<Value>) -> Node<Flow> {
        Box::new(move |m| {
            let value = run(m)?;
            m.last_return = self.0;
            Ok(Flow::Return(value))
        })
    }
}

/// The value is not wanted.
pub(super) struct Discard;

impl Sink for Discard {
    type Built = Node<Flow>;

    fn build(self, run: impl Run<Value>) -> Node<Flow> {
        Box::new(move |m| run(m).map(|_| Flow::Next))
    }
}

/// A statement, with the price of what it does unconditionally.
pub(super) struct Step {
    pub price: u64,
    pub run: Node<Flow>,
    pub span: Span,
}

#[derive(Default)]
pub(crate) struct Block(pub(super) Box<[Step]>);

impl Block {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        for step in &self.0 {
            match m.pay(step.price).and_then(|()| (step.run)(m)) {
                Ok(Flow::Next) => {}
                other => return other.at(m, &step.span),
            }
        }
        Ok(Flow::Next)
    }
}
