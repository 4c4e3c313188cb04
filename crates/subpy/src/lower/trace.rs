//! Tracing wraps statements in calls to the host. In a plain program each function here hands
//! back what it was given, so a plain run pays nothing.

use std::sync::Arc;

use subpy_syntax::Span;

use super::Lowering;
use super::condition::Condition;
use super::loops::Iterable;
use super::node::{Eval, Operand};
use crate::ir::{Callee, Expr, ExprKind, Priced, Stmt, StmtKind, Target, Variable};
use crate::resolve::CLASS_CELL;
use crate::runtime::{Block, Flow, Named, Node, Slot, Step};
use crate::{Event, Machine, Value};

/// The variables to report after something has run.
struct Changed(Vec<(Box<str>, Slot)>);

impl Changed {
    fn report(&self, m: &mut Machine) {
        if m.watches_values() && m.resuming().is_none() {
            for (name, slot) in &self.0 {
                // `module.act()` may change the module's globals, which are told by themselves.
                if slot.peek(m).own_module().is_none() && !slot.peek(m).is_unset() {
                    let value = m.glimpse(slot.peek(m));
                    m.report(Event::Assigned { name, value: &value });
                }
            }
        }
    }
}

#[derive(Clone, Copy)]
struct Line {
    line: u32,
    span: Span,
    /// What it has already paid by the time that it is reported.
    prepaid: u64,
}

impl Line {
    fn report(self, m: &mut Machine) {
        if m.resuming().is_none() {
            let fuel_used = m.fuel_used() - self.prepaid;
            m.report(Event::Line { line: self.line, span: self.span, fuel_used });
        }
    }
}

/// What a traced program reports before and after a statement.
pub(super) struct Watched(Option<(Option<Line>, Changed)>);

impl Watched {
    pub fn around(self, run: Node<Flow>) -> Node<Flow> {
        let Some((line, changed)) = self.0 else { return run };
        Box::new(move |m| {
            line.inspect(|line| line.report(m));
            let flow = run(m)?;
            changed.report(m);
            m.offer_variables();
            Ok(flow)
        })
    }
}

impl Lowering<'_> {
    fn line(&self, span: Span, prepaid: u64) -> Line {
        Line { line: self.output.compiled.sources.line(span), span, prepaid }
    }

    fn changed<'v>(&self, variables: impl IntoIterator<Item = &'v Variable>) -> Changed {
        let named = |variable: &Variable| {
            Some((
                self.names
                    .get(variable.id as usize)?
                    .clone()
                    .filter(|name| &**name != CLASS_CELL)?,
                self.slot(variable),
            ))
        };
        Changed(variables.into_iter().filter_map(named).collect())
    }

    pub(super) fn watch(&self, Priced { price, inner: stmt }: &Priced<Stmt>) -> Watched {
        if !self.traced || matches!(stmt.kind, StmtKind::FinishClass(_)) {
            return Watched(None);
        }
        let mut variables = Vec::new();
        match &stmt.kind {
            StmtKind::Assign(targets, _)
            | StmtKind::AssignEach(targets, _)
            | StmtKind::Delete(targets) => {
                targets.iter().for_each(|target| gather(target, &mut variables))
            }
            StmtKind::Augment(target, ..) => gather(target, &mut variables),
            StmtKind::Expr(Expr { kind: ExprKind::Call(call), .. }) => {
                if let Callee::Method(receiver, ..) = &call.callee {
                    variables.extend(container(receiver));
                }
            }
            _ => {}
        }
        // A `while` is reported at each test instead.
        let line =
            (!matches!(stmt.kind, StmtKind::While(..))).then(|| self.line(stmt.span, *price));
        Watched(Some((line, self.changed(variables))))
    }

    /// The test of a `while` or an `elif`.
    pub(super) fn traced_test(&mut self, span: Span, test: Priced<Expr>) -> Priced<Condition> {
        let (price, test) = (test.price, test.map(|test| self.open_condition(test)));
        if !self.traced {
            return test;
        }
        let line = self.line(span, price);
        test.map(Condition::close).map(|test| {
            Condition::Other(Box::new(move |m| {
                line.report(m);
                test(m)
            }))
        })
    }

    /// What follows `except`.
    pub(super) fn traced_value(&mut self, span: Span, value: Priced<Expr>) -> Priced<Operand> {
        let value = self.priced(value);
        if !self.traced {
            return value;
        }
        let line = self.line(span, value.price);
        value.map(|value| {
            Operand::node(move |m: &mut Machine| {
                line.report(m);
                value.eval(m)
            })
        })
    }

    /// What a `for` walks through. Its step ends before the first round assigns the target.
    pub(super) fn trace_iterable(&self, mut iterable: Iterable) -> Iterable {
        let last = match &mut iterable {
            Iterable::Range(operands, _) => operands.last_mut(),
            Iterable::Other(operand, _) => Some(operand),
        };
        if let Some(last) = last.filter(|_| self.traced) {
            let plain = std::mem::replace(last, Operand::Constant(Value::NONE));
            *last = Operand::node(move |m: &mut Machine| {
                plain.eval(m).inspect(|_| m.offer_variables())
            });
        }
        iterable
    }

    /// The body of a `for`.
    pub(super) fn trace_round(&self, span: Span, target: &Priced<Target>, body: Block) -> Block {
        if !self.traced {
            return body;
        }
        let mut variables = Vec::new();
        gather(&target.inner, &mut variables);
        let (line, changed) = (self.line(span, target.price), self.changed(variables));
        let run: Node<Flow> = Box::new(move |m| {
            line.report(m);
            changed.report(m);
            Ok(Flow::Next)
        });
        Block([Step { price: 0, run, span }].into_iter().chain(body.0).collect())
    }

    /// A `lambda` has no steps, but its frame may hold the registers of a call that has.
    pub(super) fn trace_lambda(&self, size: usize, body: Block) -> Block {
        if !self.traced {
            return body;
        }
        let (window, span) = (self.window, body.0[0].span);
        let run: Node<Flow> = Box::new(move |m| {
            m.note_frame(window, size);
            let flow = body.run(m);
            m.forget_frame();
            flow
        });
        Block([Step { price: 0, run, span }].into())
    }

    pub(super) fn trace_body(
        &self,
        (function, span): (&str, Span),
        params: &[(Box<str>, Variable)],
        (variables, size): (Vec<(Box<str>, usize)>, usize),
        body: Block,
    ) -> Block {
        if !self.traced {
            return body;
        }
        let (line, window) = (self.line(span, 0).line, self.window);
        // A class is put together after its body has ended, as a part of the `class` line.
        let is_class = params.first().is_some_and(|(name, _)| &**name == CLASS_CELL);
        let mut steps = body.0.into_vec();
        let finish = Block(steps.pop_if(|_| is_class).into_iter().collect());
        let body = Block(steps.into());
        let params = self.changed(params.iter().map(|(_, variable)| variable));
        let named = Arc::new(Named {
            function: function.into(),
            file: span.file,
            variables: variables.into(),
        });
        let run: Node<Flow> = Box::new(move |m| {
            m.note_frame(window, size);
            m.report_file(span.file);
            m.report(Event::Enter { function: &named.function, line, fuel_used: m.fuel_used() });
            m.name_frame(&named);
            params.report(m);
            let flow = body.run(m);
            let returned = flow
                .as_ref()
                .ok()
                .map(|flow| if let Flow::Return(value) = flow { *value } else { Value::NONE });
            let value = returned.or(m.yielded()).filter(|_| m.watches_values()).map(|value| {
                if is_class { format!("<class '{}'>", named.function) } else { m.glimpse(value) }
            });
            m.report(Event::Leave { value: value.as_deref(), fuel_used: m.fuel_used() });
            m.unname_frame();
            let flow = flow.and_then(|flow| finish.run(m).map(|_| flow));
            m.forget_frame();
            flow
        });
        Block([Step { price: 0, run, span }].into())
    }
}

fn gather<'a>(target: &'a Target, variables: &mut Vec<&'a Variable>) {
    match target {
        Target::Variable(variable) => variables.push(variable),
        Target::Unbound(..) => {}
        Target::Attribute(parts, _) => variables.extend(container(&parts.0)),
        Target::Item(parts, _) => variables.extend(container(&parts[0])),
        Target::Slice(slice, _) => variables.extend(container(&slice.object)),
        Target::Unpack(targets, ..) => targets.iter().for_each(|target| gather(target, variables)),
    }
}

/// The variable that `grid[y][x]` is a part of.
fn container(expr: &Expr) -> Option<&Variable> {
    match &expr.kind {
        ExprKind::Variable(variable) => Some(variable),
        ExprKind::Item(parts) => container(&parts[0]),
        ExprKind::Attribute(parts) => container(&parts.0),
        _ => None,
    }
}
