//! `while` and `for`.

use subpy_syntax::Span;

use super::Lowering;
use super::condition::Decider;
use super::feed::{Feed, Rounds};
use super::node::{Eval, Operand, Run};
use crate::heap::{Cursor, InRow};
use crate::ir::{self, Expr, Priced};
use crate::runtime::{At, Block, Flow, Node};
use crate::value::Tag;
use crate::{Machine, Result, Value, stdlib};

/// What a `for` walks through.
pub(super) enum Iterable {
    /// The arguments of a call of `range`, for which no object is made.
    Range(Box<[Operand]>, Span),
    Other(Operand, Span),
}

impl Iterable {
    /// Puts `cursor` at the start, since one that is returned gets copied in small pieces. The
    /// caller roots its source.
    #[inline(always)]
    pub fn open(&self, m: &mut Machine, cursor: &mut Cursor) -> Result<()> {
        match self {
            Iterable::Other(operand, span) => match operand.eval(m)? {
                row @ Value { tag: Tag::List | Tag::Tuple, .. } => {
                    *cursor = Cursor::Row(InRow { row, at: 0 })
                }
                other => open_other(m, other, cursor).at(m, span)?,
            },
            Iterable::Range(operands, span) => {
                *cursor = match &**operands {
                    [stop] => range(m, [stop], span)?,
                    [start, stop] => range(m, [start, stop], span)?,
                    all => return open_stepped(m, all, span, cursor),
                }
            }
        }
        Ok(())
    }
}

#[inline(always)]
fn range<const N: usize>(m: &mut Machine, operands: [&Operand; N], span: &Span) -> Result<Cursor> {
    let mut args = [Value::UNSET; N];
    for (arg, operand) in args.iter_mut().zip(operands) {
        // Only a wrong argument is ever rooted here, and its error clears the stack.
        *arg = operand.eval(m)?.plain();
        m.root(*arg);
    }
    stdlib::hot::range(m, &args).at(m, span).map(Cursor::over)
}

#[inline(never)]
fn open_stepped(m: &mut Machine, all: &[Operand], span: &Span, cursor: &mut Cursor) -> Result<()> {
    range(m, [&all[0], &all[1], &all[2]], span).map(|start| *cursor = start)
}

#[inline(never)]
fn open_other(m: &mut Machine, iterable: Value, cursor: &mut Cursor) -> Result<()> {
    m.cursor(iterable).map(|start| *cursor = start)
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
            let mut cursor = Cursor::Done;
            iterable.open(m, &mut cursor)?;
            feed.run(m, &cursor, &each)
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
