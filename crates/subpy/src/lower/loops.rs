//! `while` and `for`.

use subpy_syntax::Span;

use super::Lowering;
use super::condition::Decider;
use super::feed::{Feed, Rounds};
use super::node::{Eval, Operand, Run};
use crate::heap::Cursor;
use crate::ir::{self, Expr, Priced};
use crate::runtime::{At, Block, Flow, Node};
use crate::{Machine, Result, Value, stdlib};

/// What a `for` walks through.
pub(super) enum Iterable {
    /// The arguments of a call of `range`, for which no object is made.
    Range(Box<[Operand]>, Span),
    Other(Operand, Span),
}

impl Iterable {
    /// The caller roots the cursor's source.
    #[inline(always)]
    pub fn open(&self, m: &mut Machine) -> Result<Cursor> {
        match self {
            Iterable::Other(operand, span) => {
                let iterable = operand.eval(m)?;
                m.cursor(iterable).at(m, span)
            }
            Iterable::Range(operands, span) => {
                let mut args = [Value::UNSET; 3];
                for (arg, operand) in args.iter_mut().zip(operands) {
                    // Only a wrong argument is ever rooted here, and its error clears the stack.
                    *arg = operand.eval(m)?;
                    m.root(*arg);
                }
                stdlib::hot::range(m, &args[..operands.len()]).map(Cursor::over).at(m, span)
            }
        }
    }
}

pub(super) struct Loop {
    body: Block,
    orelse: Block,
    span: Span,
}

impl Rounds for &Loop {
    type Out = Flow;

    #[inline(always)]
    fn run(
        self,
        m: &mut Machine,
        mut another: impl FnMut(&mut Machine) -> Result<bool>,
    ) -> Result<Flow> {
        let fuel = m.fuel_left();
        let ending = loop {
            match m.safe_point().and_then(|()| another(m)) {
                Ok(true) => {}
                Ok(false) => break Ok(Flow::Continue),
                Err(raised) => break Err(raised),
            }
            match self.body.run(m) {
                Ok(Flow::Next | Flow::Continue) => {}
                other => break other,
            }
        };
        m.leave_loop(fuel, self.span);
        match ending {
            Ok(Flow::Continue) if !self.orelse.0.is_empty() => self.orelse.enter(m),
            Ok(Flow::Continue | Flow::Break) => Ok(Flow::Next),
            other => other,
        }
    }
}

/// With the price of each test.
struct While(Loop, u64);

impl Decider for While {
    type Built = Node<Flow>;

    fn build(self, test: impl Run<bool>) -> Node<Flow> {
        Box::new(move |m| self.0.run(m, |m| m.pay(self.1).and_then(|()| test(m))))
    }
}

impl Lowering<'_> {
    pub(super) fn iterable(&mut self, iterable: ir::Iterable) -> Iterable {
        match iterable {
            ir::Iterable::Range(args, span) => Iterable::Range(self.exprs(args), span),
            ir::Iterable::Other(expr @ Expr { span, .. }) => Iterable::Other(self.expr(expr), span),
        }
    }

    pub(super) fn while_loop(
        &mut self,
        span: Span,
        test: Priced<Expr>,
        blocks: ir::Loop,
    ) -> Node<Flow> {
        let test = self.traced_test(span, test);
        let (body, orelse) = (self.block(blocks.body), self.block(blocks.orelse));
        test.inner.decide(While(Loop { body, orelse, span }, test.price))
    }

    pub(super) fn for_loop(
        &mut self,
        span: Span,
        iterable: ir::Iterable,
        feed: ir::Feed,
        blocks: ir::Loop,
    ) -> Node<Flow> {
        let (iterable, feed, each) = self.for_parts(span, iterable, feed, blocks);
        Box::new(move |m| {
            let cursor = iterable.open(m)?;
            feed.run(m, cursor, &each)
        })
    }

    pub(super) fn for_parts(
        &mut self,
        span: Span,
        iterable: ir::Iterable,
        feed: ir::Feed,
        blocks: ir::Loop,
    ) -> (Iterable, Feed, Loop) {
        let iterable = self.iterable(iterable);
        let (iterable, body) = (self.trace_iterable(iterable), self.block(blocks.body));
        let body = self.trace_round(span, &feed.target, body);
        (iterable, self.feed(feed), Loop { body, orelse: self.block(blocks.orelse), span })
    }
}
