//! `yield`, and the nodes that lead back to one. All others in a generator are the ordinary ones.

use subpy_syntax::Span;

use super::Lowering;
use super::feed::Rounds;
use super::loops::Loop;
use super::node::{Eval, Operand};
use super::sink::Sink;
use crate::heap::Cursor;
use crate::ir::{self, Expr, Point, Variable};
use crate::price::DELEGATION;
use crate::runtime::{At, Block, Flow, GeneratorBody, Node, Step, Visitor};
use crate::{Machine, Result, Value};

/// The body of a generator function.
pub(super) struct Yielding(pub Block);

impl GeneratorBody for Yielding {
    fn advance(&self, m: &mut Machine, iterator: Value) -> Result<Option<Value>> {
        m.run_to_yield(iterator, &self.0)
    }

    fn drain(&self, _: &mut Machine, _: Cursor, _: u64, _: Visitor) -> Result<()> {
        unreachable!("it has a frame of its own, so it is never private")
    }
}

/// The last `yield` in a block, or 0.
pub(super) fn last_point(block: &ir::Block) -> Point {
    block.iter().map(|stmt| stmt.inner.last_point).max().unwrap_or(0)
}

/// `pausing` has the last `yield` and the position of each statement that has one.
pub(super) fn resumable(block: Block, pausing: Box<[(Point, usize)]>) -> Block {
    let Some(span) = pausing.first().map(|_| block.0[0].span) else { return block };
    let run: Node<Flow> = Box::new(move |m| {
        let Some(point) = m.resuming() else { return block.run(m) };
        let at = pausing[pausing.partition_point(|&(last, _)| last < point)].1;
        let (mut flow, mut rest) =
            ((block.0[at].run)(m).at(m, &block.0[at].span)?, block.0[at + 1..].iter());
        while let (Flow::Next, Some(step)) = (flow, rest.next()) {
            flow = step.run(m)?;
        }
        Ok(flow)
    });
    Block([Step { price: 0, run, span }].into())
}

/// Whether the running code is on its way back to a `yield` after `point`.
#[inline(always)]
fn is_past(m: &Machine, point: Point) -> bool {
    m.resuming().is_some_and(|resumed| resumed > point)
}

impl Lowering<'_> {
    pub(super) fn yield_value<S: Sink>(&mut self, point: Point, value: Expr, sink: S) -> S::Built {
        let value = self.expr(value);
        sink.build(move |m: &mut Machine| {
            if m.has_resumed(point) {
                return Ok(Value::NONE);
            }
            let item = value.eval(m)?;
            Err(m.suspend(point, item))
        })
    }

    pub(super) fn yield_from(
        &mut self,
        point: Point,
        (kept, iterable): (Variable, Expr),
    ) -> Operand {
        let (kept, span, iterable) = (self.slot(&kept), iterable.span, self.expr(iterable));
        Operand::node(move |m: &mut Machine| {
            if !m.has_resumed(point) {
                let iterable = iterable.eval(m)?;
                let iterator =
                    m.cursor(iterable).and_then(|cursor| m.iterator_over(cursor)).at(m, &span)?;
                m.lend(iterator).at(m, &span)?;
                kept.set(m, iterator);
            }
            let iterator = kept.peek(m);
            m.pay(DELEGATION)?;
            m.delegate_to(iterator);
            match m.next(&mut Cursor::Shared(iterator)).at(m, &span)? {
                Some(item) => Err(m.suspend(point, item)),
                None => Ok(m.stop_value(iterator)),
            }
        })
    }

    pub(super) fn saved(&mut self, point: Point, (kept, value): (Variable, Expr)) -> Operand {
        let (kept, value) = (self.slot(&kept), self.expr(value));
        Operand::node(move |m: &mut Machine| {
            if is_past(m, point) {
                Ok(kept.peek(m))
            } else {
                value.eval(m).inspect(|&value| kept.set(m, value))
            }
        })
    }

    pub(super) fn gate(&mut self, [after, until]: [Point; 2], value: Expr) -> Operand {
        let value = self.expr(value);
        Operand::node(move |m: &mut Machine| {
            if is_past(m, after) { Ok(Value::bool(!is_past(m, until))) } else { value.eval(m) }
        })
    }

    pub(super) fn gate_test(&mut self, [after, until]: [Point; 2], test: Expr) -> Node<bool> {
        let test = self.condition(test);
        Box::new(move |m| if is_past(m, after) { Ok(!is_past(m, until)) } else { test(m) })
    }

    pub(super) fn pausing_for(
        &mut self,
        span: Span,
        (iterable, feed, kept): (ir::Iterable, ir::Feed, Variable),
        after: Point,
        blocks: ir::Loop,
    ) -> Node<Flow> {
        let (kept, until) = (self.slot(&kept), last_point(&blocks.body));
        let (iterable, feed, each): (_, _, Loop) = self.for_parts(span, iterable, feed, blocks);
        Box::new(move |m| {
            if !is_past(m, after) {
                let mut start = Cursor::Done;
                iterable.open(m, &mut start)?;
                let iterator = m.iterator_over(start)?;
                kept.set(m, iterator);
            }
            let mut cursor = Cursor::Shared(kept.peek(m));
            (&each).run(m, |m| {
                if m.resuming().is_some() {
                    return Ok(!is_past(m, until));
                }
                let Some(item) = m.step(&mut cursor)? else { return Ok(false) };
                m.pay(feed.price)?;
                feed.target.assign(m, item).map(|()| true)
            })
        })
    }
}
