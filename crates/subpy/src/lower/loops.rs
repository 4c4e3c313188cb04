//! `while` and `for`.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Expr, ExprKind, Stmt};

use super::Lowering;
use super::block::{Block, Flow};
use super::condition::Decider;
use super::feed::Rounds;
use super::node::{At, Eval, Node, Operand, Run};

use crate::ops::Cursor;
use crate::price::{ARGUMENT, CALL, LOOP};

use crate::{Machine, Result, Type, Value, stdlib};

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

struct Loop {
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
    pub(super) fn iterable(&mut self, expr: &Expr) -> Iterable {
        if let ExprKind::Call { args, keywords, .. } = &expr.kind
            && self.is_call_of(expr, Type::Range.value())
            && keywords.is_empty()
            && (1..=3).contains(&args.len())
            && args.iter().all(|arg| !arg.starred)
        {
            self.price += CALL
                + args.len() as u64 * ARGUMENT
                + stdlib::constructor(Type::Range).map_or(0, |range| range.price);
            return Iterable::Range(
                args.iter().map(|arg| self.expr(&arg.value)).collect(),
                expr.span,
            );
        }
        Iterable::Other(self.expr(expr), expr.span)
    }

    pub(super) fn while_loop(
        &mut self,
        span: Span,
        test: &Expr,
        body: &[Stmt],
        orelse: &[Stmt],
    ) -> Node<Flow> {
        let (test, price) = self.priced(|this| this.open_condition(test));
        let [body, orelse] = [body, orelse].map(|block| self.perhaps(|this| this.block(block)));
        let price = price + LOOP;
        self.trace_test(span, price, test).decide(While(Loop { body, orelse, span }, price))
    }

    pub(super) fn for_loop(
        &mut self,
        span: Span,
        target: &ast::Target,
        iter: &Expr,
        body: &[Stmt],
        orelse: &[Stmt],
    ) -> Node<Flow> {
        let iterable = self.iterable(iter);
        let iterable = self.trace_iterable(iterable);
        let (feed, body) = self.perhaps(|this| (this.feed(target, iter), this.block(body)));
        let orelse = self.perhaps(|this| this.block(orelse));
        let each = Loop { body: self.trace_round(span, target, feed.price, body), orelse, span };
        Box::new(move |m| {
            let cursor = iterable.open(m)?;
            feed.run(m, cursor, &each)
        })
    }
}
