//! `try` and `raise`. Until an error rises, a `try` only notes the height of the stack.

use subpy_syntax::Span;

use super::Lowering;
use super::node::{Eval, Operand};
use super::yielding::last_point;
use crate::ir::{self, Expr, Point, Priced};
use crate::runtime::{At, Block, Checkpoint, Flow, Node, Slot};
use crate::{Machine, Result, Value};

struct Handler {
    types: Option<Priced<Operand>>,
    name: Option<(Slot, Value)>,
    kept: Option<Slot>,
    body: Block,
    last_point: Point,
    span: Span,
}

impl Handler {
    fn takes(&self, m: &mut Machine) -> Result<bool> {
        let Some(types) = &self.types else { return Ok(true) };
        types.eval(m).and_then(|types| m.handles(types)).at(m, &self.span)
    }

    fn enter(&self, m: &mut Machine) -> Result<Flow> {
        for slot in self.name.iter().map(|(slot, _)| slot).chain(&self.kept) {
            let exception = m.handled_exception()?;
            slot.set(m, exception);
        }
        self.run(m)
    }

    fn run(&self, m: &mut Machine) -> Result<Flow> {
        let flow = self.body.run(m);
        if let (Some((slot, hidden)), None) = (&self.name, m.yielded()) {
            slot.set(m, *hidden);
        }
        flow
    }
}

/// All of a `try` but its `finally`.
struct Except {
    body: Block,
    orelse: Block,
    /// The last `yield` of each of those two.
    points: [Point; 2],
    handlers: Box<[Handler]>,
}

impl Except {
    #[inline(always)]
    fn run(&self, m: &mut Machine) -> Result<Flow> {
        let before = m.checkpoint();
        match self.body.run(m) {
            Ok(Flow::Next) => self.orelse.run(m),
            Err(_) => self.catch(m, before),
            other => other,
        }
    }

    #[inline(never)]
    fn catch(&self, m: &mut Machine, before: Checkpoint) -> Result<Flow> {
        m.begin_handling(before)?;
        for handler in &self.handlers {
            let flow = match handler.takes(m) {
                Ok(false) => continue,
                taken => taken.and_then(|_| handler.enter(m)),
            };
            m.end_handling();
            return flow;
        }
        Err(m.pass_on())
    }

    fn run_or_resume(&self, m: &mut Machine) -> Result<Flow> {
        let Some(point) = m.resuming().filter(|&point| point > self.points[0]) else {
            return self.run(m);
        };
        if point <= self.points[1] {
            return self.orelse.run(m);
        }
        m.pay_items(self.handlers.len())?;
        let handler = self
            .handlers
            .iter()
            .find(|handler| point <= handler.last_point)
            .expect("one has the `yield`");
        m.resume_handling(handler.kept.expect("it has a `yield`").peek(m));
        let flow = handler.run(m);
        m.end_handling();
        flow
    }
}

fn with_finally(guarded: Node<Flow>, finally: Block) -> Node<Flow> {
    Box::new(move |m| {
        let before = m.checkpoint();
        if let Ok(flow) = guarded(m) {
            let returned = if let Flow::Return(value) = flow { value } else { Value::NONE };
            let place = m.last_return().unwrap_or_default();
            let last = m.holding([returned], |m| finally.run(m))?;
            if !matches!(last, Flow::Next) {
                return Ok(last);
            }
            m.note_return(place);
            return Ok(flow);
        }
        m.begin_handling(before)?;
        match finally.run(m) {
            Ok(Flow::Next) => Err(m.pass_on()),
            other => {
                m.end_handling();
                other
            }
        }
    })
}

impl Lowering<'_> {
    pub(super) fn try_blocks(
        &mut self,
        ir::Try { body, orelse, handlers, finally }: ir::Try,
    ) -> Node<Flow> {
        let points = [last_point(&body), last_point(&orelse)];
        let (body, orelse) = (self.block(body), self.block(orelse));
        let handlers = handlers.into_iter().map(|handler| self.handler(handler)).collect();
        let except = Except { body, orelse, points, handlers };
        let guarded: Node<Flow> = if except.handlers.is_empty() {
            Box::new(move |m| except.body.run(m))
        } else if points[1] != 0 || except.handlers.iter().any(|handler| handler.kept.is_some()) {
            Box::new(move |m| except.run_or_resume(m))
        } else {
            Box::new(move |m| except.run(m))
        };
        if finally.is_empty() { guarded } else { with_finally(guarded, self.block(finally)) }
    }

    fn handler(&mut self, ir::Handler { types, name, kept, body, span }: ir::Handler) -> Handler {
        Handler {
            types: types.map(|types| self.traced_value(span, types)),
            name: name.map(|(variable, hidden)| (self.slot(&variable), hidden)),
            kept: kept.map(|variable| self.slot(&variable)),
            last_point: last_point(&body),
            body: self.block(body),
            span,
        }
    }

    pub(super) fn raise(&mut self, parts: Vec<Expr>) -> Node<Flow> {
        let parts = self.exprs(parts);
        Box::new(move |m| {
            let Some(exception) = parts.first() else { return m.throw_again() };
            let exception = exception.eval(m)?;
            let cause =
                parts.get(1).map_or(Ok(Value::NONE), |cause| cause.eval_holding(m, exception))?;
            let exception = m.holding([cause], |m| m.exception_from(exception))?;
            if !cause.is_none() {
                m.holding([exception], |m| m.exception_from(cause))?;
            }
            Err(m.throw(exception))
        })
    }
}
