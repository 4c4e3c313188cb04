//! Tracing wraps statements in calls to the host. In a plain program each function here hands
//! back what it was given, so a plain run pays nothing.

use std::sync::Arc;

use subpy_syntax::Span;
use subpy_syntax::ast::{Expr, ExprKind, Name, Params, Stmt, StmtKind, Target, TargetKind};

use super::Lowering;
use super::block::{Block, Flow, Step};
use super::condition::Condition;
use super::loops::Iterable;
use super::node::{Eval, Node, Operand};
use super::variable::Slot;
use crate::inspect::Named;
use crate::resolve::{Meaning, ScopeKind};
use crate::{Event, Host, Machine, Value, Watch};

/// The variables to report after something has run.
struct Changed(Vec<(Box<str>, Slot)>);

impl Changed {
    fn report(&self, m: &mut Machine) {
        if m.host.watching() == Watch::Values {
            for (name, slot) in &self.0 {
                let value = m.show(slot.peek(m));
                m.host.trace(Event::Assigned { name, value: &value });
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
        let fuel_used = m.fuel_used() - self.prepaid;
        report(m, Event::Line { line: self.line, span: self.span, fuel_used });
    }
}

fn report(m: &mut Machine, event: Event) {
    if m.host.watching() >= Watch::Lines {
        offer_variables(m);
        m.host.trace(event);
    }
}

/// Stands in for the host while that looks at the machine which owns it.
struct Absent;

impl Host for Absent {
    fn print(&mut self, _text: &str) -> bool {
        true
    }
}

fn offer_variables(m: &mut Machine) {
    if m.host.watching() == Watch::Values {
        let mut host = std::mem::replace(&mut m.host, Box::new(Absent));
        host.inspect(m.variables());
        m.host = host;
    }
}

impl Lowering<'_> {
    fn line(&self, span: Span, prepaid: u64) -> Line {
        Line { line: self.source.lines.line(span.start), span, prepaid }
    }

    /// It may only look up slots that lowering has already given out, or frames would differ.
    fn changed(&mut self, names: Vec<&Name>) -> Changed {
        let slot = |name: &Name| match self.scopes.meaning(name) {
            Meaning::Variable(id) if self.scopes.variables[id].imported.is_none() => {
                Some((name.text.clone(), self.slot_of(id, name.span)))
            }
            _ => None,
        };
        Changed(names.into_iter().filter_map(slot).collect())
    }

    pub(super) fn trace_step(&mut self, stmt: &Stmt, step: Step) -> Step {
        if !self.traced {
            return step;
        }
        let mut names = Vec::new();
        match &stmt.kind {
            StmtKind::Assign { targets, .. } | StmtKind::Del(targets) => {
                targets.iter().for_each(|target| gather(target, &mut names))
            }
            StmtKind::AugAssign { target, .. } => gather(target, &mut names),
            StmtKind::Expr(Expr { kind: ExprKind::Call { callee, .. }, .. }) => {
                if let ExprKind::Attribute { object, .. } = &callee.kind {
                    names.extend(container(object));
                }
            }
            _ => {}
        }
        let (line, changed, run) =
            (self.line(step.span, step.price), self.changed(names), step.run);
        // A `while` is reported at each test instead.
        let line = Some(line).filter(|_| !matches!(stmt.kind, StmtKind::While { .. }));
        let run: Node<Flow> = Box::new(move |m| {
            line.inspect(|line| line.report(m));
            let flow = run(m)?;
            changed.report(m);
            offer_variables(m);
            Ok(flow)
        });
        Step { run, ..step }
    }

    /// The test of a `while` or an `elif`, which prepays `price`.
    pub(super) fn trace_test(&self, span: Span, price: u64, test: Condition) -> Condition {
        if !self.traced {
            return test;
        }
        let (line, test) = (self.line(span, price), test.close());
        Condition::Other(Box::new(move |m| {
            line.report(m);
            test(m)
        }))
    }

    /// What a `for` walks through. Its step ends before the first round assigns the target.
    pub(super) fn trace_iterable(&self, mut iterable: Iterable) -> Iterable {
        let last = match &mut iterable {
            Iterable::Range(operands, _) => operands.last_mut(),
            Iterable::Other(operand, _) => Some(operand),
        };
        if let Some(last) = last.filter(|_| self.traced) {
            let plain = std::mem::replace(last, Operand::Constant(Value::NONE));
            *last =
                Operand::node(move |m: &mut Machine| plain.eval(m).inspect(|_| offer_variables(m)));
        }
        iterable
    }

    /// The body of a `for`, each round of which prepays `price`.
    pub(super) fn trace_round(
        &mut self,
        span: Span,
        target: &Target,
        price: u64,
        body: Block,
    ) -> Block {
        if !self.traced {
            return body;
        }
        let mut names = Vec::new();
        gather(target, &mut names);
        let (line, changed) = (self.line(span, price), self.changed(names));
        let run: Node<Flow> = Box::new(move |m| {
            line.report(m);
            changed.report(m);
            Ok(Flow::Next)
        });
        Block([Step { price: 0, run, span }].into_iter().chain(body.0).collect())
    }

    /// A `lambda` has no steps, but its frame may hold the registers of a call that has.
    pub(super) fn trace_lambda(&self, body: Block) -> Block {
        if !self.traced {
            return body;
        }
        let (window, size, span) = (self.frame.window, self.frame.size(), body.0[0].span);
        let run: Node<Flow> = Box::new(move |m| {
            m.note_frame(window, size);
            let flow = body.run(m);
            m.open_frames.pop();
            flow
        });
        Block([Step { price: 0, run, span }].into())
    }

    /// The variables of the frame whose body has just been lowered: its own in the order of their
    /// first binding, then those that it captures.
    fn named(&self, function: &str) -> Named {
        let (scopes, variables) = (&self.scopes.scopes, &self.scopes.variables);
        let slots = self.frame.slots();
        let mut slots: Vec<_> = slots
            .filter(|&(id, _)| scopes[variables[id].scope].kind != ScopeKind::Inline)
            .collect();
        slots.sort_unstable_by_key(|&(id, _)| (std::cmp::Reverse(variables[id].scope), id));
        let variables = slots.into_iter().map(|(id, slot)| (variables[id].name.clone(), slot));
        Named { function: function.into(), variables: variables.collect() }
    }

    pub(super) fn trace_body(
        &mut self,
        function: &str,
        span: Span,
        params: &Params,
        body: Block,
    ) -> Block {
        if !self.traced {
            return body;
        }
        let line = self.line(span, 0).line;
        let params = self
            .changed(params.named.iter().map(|param| &param.name).chain(&params.rest).collect());
        let (named, window, size) =
            (Arc::new(self.named(function)), self.frame.window, self.frame.size());
        let run: Node<Flow> = Box::new(move |m| {
            let own = m.open_frames.len();
            m.note_frame(window, size);
            report(m, Event::Enter { function: &named.function, line, fuel_used: m.fuel_used() });
            m.open_frames[own].named = Some(named.clone());
            params.report(m);
            let flow = body.run(m);
            let returned = flow
                .as_ref()
                .ok()
                .map(|flow| if let Flow::Return(value) = flow { *value } else { Value::NONE });
            let value =
                returned.filter(|_| m.host.watching() == Watch::Values).map(|value| m.show(value));
            report(m, Event::Leave { value: value.as_deref(), fuel_used: m.fuel_used() });
            m.open_frames.pop();
            flow
        });
        Block([Step { price: 0, run, span }].into())
    }
}

fn gather<'a>(target: &'a Target, names: &mut Vec<&'a Name>) {
    match &target.kind {
        TargetKind::Name(name) => names.push(name),
        TargetKind::Item { object, .. } | TargetKind::Slice { object, .. } => {
            names.extend(container(object))
        }
        TargetKind::Unpack { targets, .. } => {
            targets.iter().for_each(|target| gather(target, names))
        }
        TargetKind::Refused => {}
    }
}

/// The variable that `grid[y][x]` is a part of.
fn container(expr: &Expr) -> Option<&Name> {
    match &expr.kind {
        ExprKind::Name(name) => Some(name),
        ExprKind::Item { object, .. } => container(object),
        _ => None,
    }
}
