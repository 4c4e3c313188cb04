//! Where an expression's value goes. Building that into its node spares a call.

use subpy_syntax::Span;

use super::node::{Computed, Eval, Operand, Run, both, by_shape};
use super::peek::Peek;
use crate::runtime::{Flow, Node, Register};
use crate::{Machine, Result, Value};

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
        Operand::Computed(Computed { run, runs_script: true, peek: None })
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
    m.note_return(*span);
    Flow::Return(value)
});
statement_sink!(Discard, |_, _, _| Flow::Next);
