//! Statements: the dispatch, `if`, `assert` and imports.

use subpy_syntax::Span;
use subpy_syntax::ast::{Alias, Branch, Expr, ExprKind, Name, Stmt, StmtKind};

use super::Lowering;
use super::assign::store;
use super::assigned::Common;
use super::block::{Block, Flow, Step};
use super::condition::Decider;
use super::node::{Eval, Node, Operand, Run};
use super::sink::{Discard, Return, Sink};
use super::target::Target;
use crate::price::{ARGUMENT, STATEMENT};
use crate::{Machine, Result, Value, fail, stdlib};

/// An `if` whose first test is still to be built in.
struct If {
    then: Block,
    /// Each `elif`: its price, test and body.
    others: Box<[(u64, Node<bool>, Block)]>,
    orelse: Block,
}

impl If {
    #[inline(never)]
    fn run_rest(&self, m: &mut Machine) -> Result<Flow> {
        for (price, test, body) in &self.others {
            m.pay(*price)?;
            if test(m)? {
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

impl Lowering<'_> {
    pub(super) fn block(&mut self, body: &[Stmt]) -> Block {
        // Docstrings and declarations do nothing when they run, so they cost nothing.
        let runs = |stmt: &&Stmt| match &stmt.kind {
            StmtKind::Expr(value) => !matches!(value.kind, ExprKind::Str(_)),
            kind => {
                !matches!(kind, StmtKind::Global(_) | StmtKind::Nonlocal(_) | StmtKind::Declare(_))
            }
        };
        let lower = |stmt: &Stmt| {
            let (run, price) = self.priced(|this| this.nested(2, |this| this.stmt(stmt)));
            self.trace_step(stmt, Step { price: price + STATEMENT, run, span: header(stmt) })
        };
        Block(body.iter().filter(runs).map(lower).collect())
    }

    fn stmt(&mut self, stmt: &Stmt) -> Node<Flow> {
        match &stmt.kind {
            StmtKind::Expr(Expr { kind: ExprKind::Call { callee, args, keywords }, span }) => {
                self.call(*span, callee, args, keywords, Discard)
            }
            StmtKind::Expr(value) => Discard.take(self.expr(value)),
            StmtKind::Assign { targets, value } => self.assign(targets, value),
            StmtKind::AugAssign { target, op, value } => {
                self.augment(target, *op, value, stmt.span)
            }
            StmtKind::If { branches, orelse } => self.branches(branches, orelse),
            StmtKind::While { test, body, orelse } => {
                self.while_loop(header(stmt), test, body, orelse)
            }
            StmtKind::For { target, iter, body, orelse } => {
                self.for_loop(header(stmt), target, iter, body, orelse)
            }
            StmtKind::Break => Box::new(|_| Ok(Flow::Break)),
            StmtKind::Continue => Box::new(|_| Ok(Flow::Continue)),
            StmtKind::Return(Some(value)) => self.expr_into(value, Return(stmt.span)),
            StmtKind::Return(None) => Return(stmt.span).take(Operand::Constant(Value::NONE)),
            StmtKind::Def { name, params, body } => {
                let function = self.def(name, stmt.span, params, body);
                store(self.bound_slot(name), function)
            }
            StmtKind::Assert { test, message } => self.assert(test, message.as_ref()),
            StmtKind::Del(targets) => self.delete(targets),
            StmtKind::Import(aliases) => {
                let library = self.library;
                self.bind_imports(aliases, |name| stdlib::module(library, name))
            }
            StmtKind::FromImport { module, names } => self.import_from(module, names.as_deref()),
            StmtKind::Pass | StmtKind::Global(_) | StmtKind::Nonlocal(_) | StmtKind::Declare(_) => {
                Box::new(|_| Ok(Flow::Next))
            }
            StmtKind::Refused { .. } => unreachable!("refused source is not lowered"),
        }
    }

    fn branches(&mut self, branches: &[Branch], orelse: &[Stmt]) -> Node<Flow> {
        let mut common = Common::default();
        let (test, then) =
            (self.open_condition(&branches[0].test), self.arm(&branches[0].body, &mut common));
        let lower = |Branch { test, body }: &Branch| {
            let (lowered, price) = self.priced(|this| this.open_condition(test));
            let price = price + STATEMENT;
            (price, self.trace_test(test.span, price, lowered).close(), self.arm(body, &mut common))
        };
        let others = branches[1..].iter().map(lower).collect();
        let orelse = self.arm(orelse, &mut common);
        self.join_arms(common);
        test.decide(If { then, others, orelse })
    }

    fn assert(&mut self, test: &Expr, message: Option<&Expr>) -> Node<Flow> {
        let test = self.condition(test);
        let message = message.map(|message| self.priced(|this| this.expr(message)));
        Box::new(move |m| {
            if test(m)? {
                return Ok(Flow::Next);
            }
            let Some((message, price)) = &message else { return fail!(m, AssertionError, "") };
            m.pay(*price)?;
            let message = message.eval(m)?;
            fail!(
                m,
                AssertionError,
                "{}",
                m.text(message).map_or_else(|| m.show(message), |text| crate::error::cut(&text))
            )
        })
    }

    fn import_from(&mut self, module: &Name, names: Option<&[Alias]>) -> Node<Flow> {
        let library = self.library;
        let value = stdlib::module(library, &module.text).expect("unknown modules are refused");
        if let Some(aliases) = names {
            return self.bind_imports(aliases, |name| stdlib::member(library, value, name));
        }
        let bindings = stdlib::members(library, value).into_iter().filter_map(|(name, member)| {
            let global = self.scopes.global(name)?;
            self.assigned.add(global);
            Some((self.slot_of(global, module.span).into(), member))
        });
        let bindings = bindings.collect();
        self.bind(bindings)
    }

    fn bind_imports(
        &mut self,
        aliases: &[Alias],
        find: impl Fn(&str) -> Option<Value>,
    ) -> Node<Flow> {
        let bindings = aliases
            .iter()
            .filter_map(|alias| {
                Some((self.bound_slot(alias.bound()).into(), find(&alias.name.text)?))
            })
            .collect();
        self.bind(bindings)
    }

    fn bind(&mut self, bindings: Box<[(Target, Value)]>) -> Node<Flow> {
        self.price += bindings.len() as u64 * ARGUMENT;
        Box::new(move |m| {
            bindings
                .iter()
                .try_for_each(|(target, value)| target.assign(m, *value))
                .map(|()| Flow::Next)
        })
    }
}

/// A statement without the blocks under it.
fn header(stmt: &Stmt) -> Span {
    match &stmt.kind {
        StmtKind::If { branches, .. } => stmt.span.to(branches[0].test.span),
        StmtKind::While { test: last, .. } | StmtKind::For { iter: last, .. } => {
            stmt.span.to(last.span)
        }
        StmtKind::Def { name, .. } => stmt.span.to(name.span),
        _ => stmt.span,
    }
}
