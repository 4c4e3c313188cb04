//! Statements: the dispatch, `if`, `assert` and imports.

use std::sync::Arc;

use subpy_syntax::Span;

use super::Lowering;
use super::condition::{Condition, Decider};
use super::node::{Eval, Run};
use super::sink::{Discard, Return, Sink};
use super::variable::store;
use super::yielding::resumable;
use crate::error::cut;
use crate::ir::{self, Priced, StmtKind};
use crate::runtime::{Block, Flow, Hot, Node, Shortcut, Step, Then};
use crate::{Machine, Message, fail};

/// An `if` whose first test is still to be built in.
struct If(Arc<[Block; 2]>);

impl Decider for If {
    type Built = Node<Flow>;

    fn build(self, test: impl Run<bool>) -> Node<Flow> {
        let has_rest = !self.0[1].0.is_empty();
        Box::new(move |m| match test(m)? {
            true => self.0[0].enter(m),
            false if has_rest => self.0[1].enter(m),
            false => Ok(Flow::Next),
        })
    }
}

/// A lowered statement.
pub(super) struct Lowered(pub Node<Flow>, pub Option<Box<Shortcut>>);

impl Lowered {
    pub fn new((hot, run): (Option<Hot>, Node<Flow>), then: Then) -> Lowered {
        Lowered(run, hot.map(|hot| Box::new(Shortcut { hot, then })))
    }
}

impl From<Node<Flow>> for Lowered {
    fn from(run: Node<Flow>) -> Lowered {
        Lowered(run, None)
    }
}

pub(super) fn step(
    Priced { price, inner: Lowered(run, shortcut) }: Priced<Lowered>,
    span: Span,
) -> Step {
    Step { price: price.try_into().expect("a file is too small for more"), run, span, shortcut }
}

impl Lowering<'_> {
    pub(super) fn block(&mut self, body: ir::Block) -> Block {
        let pausing = (body.iter().enumerate()).filter(|(_, stmt)| stmt.inner.last_point != 0);
        let pausing: Box<[_]> = pausing.map(|(at, stmt)| (stmt.inner.last_point, at)).collect();
        let lower = |stmt: Priced<ir::Stmt>| {
            let (span, watched) = (stmt.inner.span, self.watch(&stmt));
            let lower = |stmt| {
                let Lowered(run, shortcut) = self.stmt(stmt);
                Lowered(watched.around(run), shortcut)
            };
            step(stmt.map(lower), span)
        };
        resumable(Block(body.into_iter().map(lower).collect()), pausing)
    }

    fn stmt(&mut self, ir::Stmt { kind, span, .. }: ir::Stmt) -> Lowered {
        let run: Node<Flow> = match kind {
            StmtKind::Expr(value) => self.discard(value),
            StmtKind::Assign(targets, value) => return self.assign(targets, value),
            StmtKind::AssignEach(targets, values) => self.assign_each(targets, values),
            StmtKind::Augment(target, op, value) => return self.augment(*target, op, value, span),
            StmtKind::If(branches, orelse) => return self.branches(branches, orelse, span),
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
            StmtKind::Return(value) => return self.return_value(value, span),
            StmtKind::Def(variable, function) => store(self.slot(&variable), self.expr(function)),
            StmtKind::Assert(test, message) => self.assert(test, message.map(|message| *message)),
            StmtKind::Delete(targets) => self.delete(targets),
            StmtKind::Import(imports) => self.imports(imports),
        };
        run.into()
    }

    pub(super) fn return_value(&mut self, value: ir::Expr, span: Span) -> Lowered {
        Lowered::new(self.fronted(value, Return(span)), Then::Return)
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
        span: Span,
    ) -> Lowered {
        let mut branches = branches.into_iter();
        let (test, then) = branches.next().expect("an `if` has a branch");
        let (test, then) = (self.open_condition(test.inner), self.block(then));
        let lower = |(test, body): (Priced<ir::Expr>, _)| {
            (self.traced_test(test.inner.span, test).map(Condition::test), self.block(body))
        };
        let (others, mut orelse): (Box<[_]>, _) =
            (branches.map(lower).collect(), self.block(orelse));
        if !others.is_empty() {
            let run = move |m: &mut Machine| {
                for (test, body) in &others {
                    if test.holds(m)? {
                        return body.enter(m);
                    }
                }
                orelse.enter(m)
            };
            orelse = Block([Step::new(0, Box::new(run), span)].into());
        }
        let (arms, (hot, test)) = (Arc::new([then, orelse]), test.split());
        Lowered::new((hot.map(|hot| *hot), test.decide(If(arms.clone()))), Then::Branch(arms))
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
