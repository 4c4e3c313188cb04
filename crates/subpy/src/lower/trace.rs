//! Tracing wraps statements in calls to the host. In a plain program each function here hands
//! back what it was given, so a plain run pays nothing.

use subpy_syntax::Span;
use subpy_syntax::ast::{Expr, ExprKind, Name, Params, Stmt, StmtKind, Target, TargetKind};

use super::Lowering;
use super::block::{Block, Flow, Step};
use super::condition::Condition;
use super::node::Node;
use super::variable::Slot;
use crate::resolve::Meaning;
use crate::{Event, Machine, Value, Watch};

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
        m.host.trace(event);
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
        // A `while` is reported at each test instead.
        if !self.traced || matches!(stmt.kind, StmtKind::While { .. }) {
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
        let run: Node<Flow> = Box::new(move |m| {
            line.report(m);
            run(m).inspect(|_| changed.report(m))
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
        let (function, line) = (Box::<str>::from(function), self.line(span, 0).line);
        let params = self
            .changed(params.named.iter().map(|param| &param.name).chain(&params.rest).collect());
        let run: Node<Flow> = Box::new(move |m| {
            report(m, Event::Enter { function: &function, line, fuel_used: m.fuel_used() });
            params.report(m);
            let flow = body.run(m);
            let returned = flow
                .as_ref()
                .ok()
                .map(|flow| if let Flow::Return(value) = flow { *value } else { Value::NONE });
            let value =
                returned.filter(|_| m.host.watching() == Watch::Values).map(|value| m.show(value));
            report(m, Event::Leave { value: value.as_deref(), fuel_used: m.fuel_used() });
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
