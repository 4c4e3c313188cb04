//! `while` and `for`.

use subpy_syntax::Span;
use subpy_syntax::ast::{self, Expr, ExprKind, Stmt};

use super::Lowering;
use super::condition::Decider;
use super::node::{At, Block, Eval, Flow, Node, Operand, Run};
use super::target::Target;
use crate::ops::Cursor;
use crate::price::{ARGUMENT, CALL, LOOP};
use crate::registers::Register;
use crate::resolve::Meaning;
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
                operand.eval(m).and_then(|iterable| m.cursor(iterable).at(m, span))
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
    /// Of each round, its body aside.
    price: u64,
    body: Block,
    orelse: Block,
    span: Span,
}

impl Loop {
    /// Runs the body as long as `another` says that a round begins.
    #[inline(always)]
    fn run(
        &self,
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

    #[inline(always)]
    fn begin(&self, m: &mut Machine, register: Register, item: Option<Value>) -> Result<bool> {
        let Some(item) = item else { return Ok(false) };
        m.pay(self.price)?;
        register.set(m, item);
        Ok(true)
    }

    /// `for name in ...`, with loops of their own for ranges and for lists.
    fn over(self, iterable: Iterable, register: Register) -> Node<Flow> {
        Box::new(move |m| match iterable.open(m)? {
            Cursor::Range { next, step, left } => {
                let mut cursor = Cursor::Range { next, step, left };
                self.run(m, |m| self.begin(m, register, cursor.step_simple(&m.heap.seqs).flatten()))
            }
            Cursor::Row { row, at } => m.holding([row], |m| {
                let mut cursor = Cursor::Row { row, at };
                self.run(m, |m| self.begin(m, register, cursor.step_simple(&m.heap.seqs).flatten()))
            }),
            mut cursor => m.holding([cursor.source()], |m| {
                self.run(m, |m| m.step(&mut cursor).and_then(|item| self.begin(m, register, item)))
            }),
        })
    }

    fn unpacking(self, iterable: Iterable, target: Target) -> Node<Flow> {
        Box::new(move |m| {
            let cursor = iterable.open(m)?;
            m.holding([cursor.source()], |m| {
                let mut feed = target.feed(m, cursor);
                self.run(m, |m| target.take_next(m, &mut feed, self.price))
            })
        })
    }
}

impl Decider for Loop {
    type Built = Node<Flow>;

    fn build(self, test: impl Run<bool>) -> Node<Flow> {
        Box::new(move |m| self.run(m, |m| m.pay(self.price).and_then(|()| test(m))))
    }
}

impl Lowering<'_> {
    pub(super) fn iterable(&mut self, expr: &Expr) -> Iterable {
        if let ExprKind::Call { callee, args, keywords } = &expr.kind
            && let ExprKind::Name(name) = &callee.kind
            && matches!(self.scopes.meaning(name), Meaning::Builtin(value) if value.is(Type::Range.value()))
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
        self.trace_test(span, price, test).decide(Loop { price, body, orelse, span })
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
        let ((lowered, price), body) =
            self.perhaps(|this| (this.priced(|this| this.target(target)), this.block(body)));
        let orelse = self.perhaps(|this| this.block(orelse));
        let body = self.trace_round(span, target, price + LOOP, body);
        let each = Loop { price: price + LOOP, body, orelse, span };
        match lowered {
            Target::Plain(register) => each.over(iterable, register),
            target => each.unpacking(iterable, target),
        }
    }
}
