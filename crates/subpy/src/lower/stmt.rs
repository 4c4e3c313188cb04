//! Statements: the dispatch, `if`, `assert` and imports.

use subpy_syntax::Span;

use super::Lowering;
use super::condition::{Condition, Decider};
use super::node::{Eval, Run};
use super::sink::{Discard, Return, Sink};
use super::variable::store;
use super::yielding::resumable;
use crate::error::cut;
use crate::ir::{self, Priced, StmtKind};
use crate::runtime::{Block, Flow, Node, Step};
use crate::{Machine, Message, Result, fail};

/// An `if` whose first test is still to be built in.
struct If {
    then: Block,
    /// Each `elif`: its test and body.
    others: Box<[(Priced<Node<bool>>, Block)]>,
    orelse: Block,
}

impl If {
    #[inline(never)]
    fn run_rest(&self, m: &mut Machine) -> Result<Flow> {
        for (test, body) in &self.others {
            if test.holds(m)? {
                return body.enter(m);
            }
        }
        self.orelse.enter(m)
    }
}

impl Decider for If {
    type Built = Node<Flow>;

    fn build(self, test: impl Run<bool>) -> Node<Flow> {
        let has_rest = !(self.others.is_empty() && self.orelse.0.is_empty());
        Box::new(move |m| match test(m)? {
            true => self.then.enter(m),
            false if !has_rest => Ok(Flow::Next),
            false if self.others.is_empty() => self.orelse.enter(m),
            false => self.run_rest(m),
        })
    }
}

pub(super) fn step(Priced { price, inner: run }: Priced<Node<Flow>>, span: Span) -> Step {
    Step { price: price.try_into().expect("a file is too small for more"), run, span }
}

impl Lowering<'_> {
    pub(super) fn block(&mut self, body: ir::Block) -> Block {
        let pausing = (body.iter().enumerate()).filter(|(_, stmt)| stmt.inner.last_point != 0);
        let pausing: Box<[_]> = pausing.map(|(at, stmt)| (stmt.inner.last_point, at)).collect();
        let lower = |stmt: Priced<ir::Stmt>| {
            let (span, watched) = (stmt.inner.span, self.watch(&stmt));
            step(stmt.map(|stmt| watched.around(self.stmt(stmt))), span)
        };
        resumable(Block(body.into_iter().map(lower).collect()), pausing)
    }

    fn stmt(&mut self, ir::Stmt { kind, span, .. }: ir::Stmt) -> Node<Flow> {
        match kind {
            StmtKind::Expr(value) => self.discard(value),
            StmtKind::Assign(targets, value) => self.assign(targets, value),
            StmtKind::AssignEach(targets, values) => self.assign_each(targets, values),
            StmtKind::Augment(target, op, value) => self.augment(*target, op, value, span),
            StmtKind::If(branches, orelse) => self.branches(branches, orelse),
            StmtKind::While(test, blocks) => self.while_loop(span, *test, blocks),
            StmtKind::For(head, blocks) => self.for_loop(span, head.0, head.1, blocks),
            StmtKind::PausingFor(head, after, blocks) => {
                self.pausing_for(span, *head, after, blocks)
            }
            StmtKind::Try(parts) => self.try_blocks(*parts),
            StmtKind::Raise(parts) => self.raise(parts),
            StmtKind::FinishClass(namespace) => self.finish_class(*namespace),
            StmtKind::Break => Box::new(|_| Ok(Flow::Break)),
            StmtKind::Continue => Box::new(|_| Ok(Flow::Continue)),
            StmtKind::Pass => Box::new(|_| Ok(Flow::Next)),
            StmtKind::Return(value) => self.expr_into(value, Return(span)),
            StmtKind::Def(variable, function) => store(self.slot(&variable), self.expr(function)),
            StmtKind::Assert(test, message) => self.assert(test, message.map(|message| *message)),
            StmtKind::Delete(targets) => self.delete(targets),
            StmtKind::Import(imports) => self.imports(imports),
        }
    }

    /// Only a call and a `yield` are common enough as statements to get nodes of their own.
    fn discard(&mut self, value: ir::Expr) -> Node<Flow> {
        match value.kind {
            ir::ExprKind::Call(call) => self.call(*call, value.span, Discard),
            ir::ExprKind::Yield(point, value) => self.yield_value(point, *value, Discard),
            _ => Discard.take(self.expr(value)),
        }
    }

    fn branches(
        &mut self,
        branches: Vec<(Priced<ir::Expr>, ir::Block)>,
        orelse: ir::Block,
    ) -> Node<Flow> {
        let mut branches = branches.into_iter();
        let (test, then) = branches.next().expect("an `if` has a branch");
        let (test, then) = (self.open_condition(test.inner), self.block(then));
        let lower = |(test, body): (Priced<ir::Expr>, _)| {
            (self.traced_test(test.inner.span, test).map(Condition::close), self.block(body))
        };
        let others = branches.map(lower).collect();
        test.decide(If { then, others, orelse: self.block(orelse) })
    }

    fn assert(&mut self, test: ir::Expr, message: Option<Priced<ir::Expr>>) -> Node<Flow> {
        let (test, message) = (self.condition(test), message.map(|message| self.priced(message)));
        Box::new(move |m| {
            if test(m)? {
                return Ok(Flow::Next);
            }
            let Some(message) = &message else {
                return fail!(m, AssertionError, Message::default());
            };
            let message = message.eval(m)?;
            let text = m.text(message).map_or_else(|| m.glimpse(message), |text| cut(&text));
            fail!(m, AssertionError, Message::verbatim(text)).map_err(|_| m.with_argument(message))
        })
    }
}
