//! The kinds of node, and the generics that specialise them.
//!
//! An operator is written once over [`Eval`] operands and a [`Sink`] for its result, and
//! [`by_shape!`] picks the instance, so that `x = a + 1` is one call with nothing to dispatch inside.

use subpy_syntax::Span;

use super::peek::Peek;
use crate::registers::Register;
use crate::value::Tag;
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
    /// It may reach a safe point.
    pub collects: bool,
    pub peek: Option<Box<Peek>>,
}

impl Eval for Computed {
    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        (self.run)(m)
    }

    #[inline(always)]
    fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<Value> {
        if self.collects && held.in_heap() { self.eval_rooted(m, held) } else { self.eval(m) }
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
            None => $crate::lower::node::by_shape!($left => $crate::lower::node::by_shape!($right => $body)),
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

    pub fn collects(&self) -> bool {
        matches!(self, Operand::Computed(computed) if computed.collects)
    }

    /// Makes sure that it is read first if `right` could assign it.
    pub fn before(self, right: &Operand) -> Operand {
        match (self, right) {
            (Operand::Variable { register, is_shared: true }, Operand::Computed(_)) => {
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

/// The general form of an operation on two values.
pub(super) trait General: Send + Sync + 'static {
    fn apply(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value>;
}

/// Where an expression's value goes.
pub(super) trait Sink: Copy + Send + Sync + 'static {
    type Out: 'static;
    type Built;

    fn put(&self, m: &mut Machine, value: Value) -> Self::Out;

    fn finish(node: Node<Self::Out>) -> Self::Built;

    /// The node of something that `finish` made.
    fn reopen(built: Self::Built) -> Node<Self::Out>;

    /// Notes that `peek` gives the same value as `built`.
    fn peekable(built: Self::Built, _peek: Option<Peek>) -> Self::Built {
        built
    }

    /// Tries `quick` on two operands that it reads by itself, and else runs `general`.
    fn build_peeking(
        self,
        [left, right]: [Peek; 2],
        quick: impl Fn(Value, Value) -> Option<Value> + Send + Sync + 'static,
        general: Self::Built,
    ) -> Self::Built {
        let general = Self::reopen(general);
        Self::finish(Box::new(move |m| match left.read(m).and_then(|a| quick(a, right.read(m)?)) {
            Some(value) => Ok(self.put(m, value)),
            None => general(m),
        }))
    }

    fn build(self, run: impl Run<Value>) -> Self::Built {
        Self::finish(Box::new(move |m| {
            let value = run(m)?;
            Ok(self.put(m, value))
        }))
    }

    /// An operation whose commonest case `quick` does in line. The rest is a tail call, so that
    /// the node saves no registers for it.
    fn build_quick(
        self,
        (left, right): (impl Eval, impl Eval),
        quick: impl Fn(&Machine, Value, Value) -> Option<Value> + Send + Sync + 'static,
        general: impl General,
    ) -> Self::Built {
        let rest = (general, self);
        Self::finish(Box::new(move |m| {
            let (rest, (a, b)) = (&rest, both(m, &left, &right)?);
            match quick(m, a, b) {
                Some(value) => Ok(rest.1.put(m, value)),
                None => apply_generally(rest, m, a, b),
            }
        }))
    }

    fn take(self, operand: Operand) -> Self::Built {
        by_shape!(operand => self.build(move |m: &mut Machine| operand.eval(m)))
    }
}

#[inline(never)]
fn apply_generally<S: Sink>(
    (general, sink): &(impl General, S),
    m: &mut Machine,
    a: Value,
    b: Value,
) -> Result<S::Out> {
    let value = general.apply(m, a, b)?;
    Ok(sink.put(m, value))
}

/// The value is an operand of something else.
#[derive(Clone, Copy)]
pub(super) struct Keep;

impl Sink for Keep {
    type Out = Value;
    type Built = Operand;

    #[inline(always)]
    fn put(&self, _: &mut Machine, value: Value) -> Value {
        value
    }

    fn finish(run: Node<Value>) -> Operand {
        Operand::Computed(Computed { run, collects: true, peek: None })
    }

    fn reopen(built: Operand) -> Node<Value> {
        let Operand::Computed(computed) = built else { unreachable!("`finish` made it") };
        computed.run
    }

    fn peekable(mut built: Operand, peek: Option<Peek>) -> Operand {
        if let Operand::Computed(computed) = &mut built {
            computed.peek = peek.map(Box::new);
        }
        built
    }

    fn take(self, operand: Operand) -> Operand {
        operand
    }
}

/// Implements `Sink` for something that makes a statement of an expression.
macro_rules! statement_sink {
    ($sink:ty, |$this:pat_param, $m:pat_param, $value:pat_param| $put:expr) => {
        impl Sink for $sink {
            type Out = Flow;
            type Built = Node<Flow>;

            #[inline(always)]
            fn put(&self, $m: &mut Machine, $value: Value) -> Flow {
                let $this = self;
                $put
            }

            fn finish(node: Node<Flow>) -> Node<Flow> {
                node
            }

            fn reopen(node: Node<Flow>) -> Node<Flow> {
                node
            }
        }
    };
}

/// The value is returned by the statement at this place.
#[derive(Clone, Copy)]
pub(super) struct Return(pub Span);

/// The value is not wanted.
#[derive(Clone, Copy)]
pub(super) struct Discard;

statement_sink!(Register, |register, m, value| {
    register.set(m, value);
    Flow::Next
});
statement_sink!(Return, |Return(span), m, value| {
    m.last_return = *span;
    Flow::Return(value)
});
statement_sink!(Discard, |_, _, _| Flow::Next);

/// A statement, with the price of what it does unconditionally.
pub(super) struct Step {
    pub price: u64,
    pub run: Node<Flow>,
    pub span: Span,
}

impl Step {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        m.pay(self.price).and_then(|()| (self.run)(m)).at(m, &self.span)
    }
}

#[derive(Default)]
pub(crate) struct Block(pub(super) Box<[Step]>);

impl Block {
    #[inline(always)]
    pub fn run(&self, m: &mut Machine) -> Result<Flow> {
        for step in &self.0 {
            match step.run(m) {
                Ok(Flow::Next) => {}
                other => return other,
            }
        }
        Ok(Flow::Next)
    }

    /// As `run`, for a node that should not save registers for a long block that it may not enter.
    #[inline(always)]
    pub fn enter(&self, m: &mut Machine) -> Result<Flow> {
        if let [only] = &*self.0 { only.run(m) } else { self.run_apart(m) }
    }

    #[inline(never)]
    fn run_apart(&self, m: &mut Machine) -> Result<Flow> {
        self.run(m)
    }
}
