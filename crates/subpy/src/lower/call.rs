//! Calls. A built-in that nothing hides is called directly.

use subpy_syntax::Span;
use subpy_syntax::ast::{Element, Expr, ExprKind, Name};

use super::Lowering;
use super::arguments::{Arguments, pass};
use super::display::Fixed;
use super::method::MethodCall;
use super::node::{At, Eval, Operand, by_shape};
use super::sink::{General, Sink};
use super::variable::Slot;
use crate::price::{ACCESS, ARGUMENT, CALL};
use crate::registers::Register;
use crate::resolve::Meaning;
use crate::stdlib::{self, hot};
use crate::value::Value;
use crate::{Function, Library, Machine, Result};

/// A call of a built-in with one or two arguments, which `Sink::build_quick` falls back on.
struct Builtin {
    function: &'static Function,
    count: usize,
    span: Span,
}

impl General for Builtin {
    fn apply(&self, m: &mut Machine, a: Value, b: Value) -> Result<Value> {
        m.holding([a, b], |m| self.function.call_checked(m, &[a, b][..self.count]))
            .at(m, &self.span)
    }
}

impl Lowering<'_> {
    pub(super) fn call<S: Sink>(
        &mut self,
        span: Span,
        callee: &Expr,
        args: &[Element],
        keywords: &[(Name, Expr)],
        sink: S,
    ) -> S::Built {
        self.price += CALL + (args.len() + keywords.len()) as u64 * ARGUMENT;
        let arguments = |this: &mut Self| Arguments {
            elements: this
                .nested(1, |this| this.elements(args, keywords.iter().map(|(_, value)| value))),
            keywords: keywords.iter().map(|(name, _)| this.keyword(&name.text)).collect(),
            span,
        };
        if let Some(function) = self.known(callee, stdlib::function) {
            let args = arguments(self);
            return self.known_call(function, args, sink);
        }
        self.safe_points += 1;
        if let ExprKind::Attribute { object, name } = &callee.kind {
            self.price += ACCESS;
            let (receiver, args) = (self.expr(object), arguments(self));
            return MethodCall::new(self.attribute(&name.text), callee.span, args)
                .node(receiver, &name.text, sink);
        }
        let (steady, callee, args) = (self.steady_slot(callee), self.expr(callee), arguments(self));
        match Some(args.elements.operands.len()).filter(|_| !args.elements.has_stars()) {
            Some(0) => counted::<0, S>(steady, callee, args, sink),
            Some(1) => counted::<1, S>(steady, callee, args, sink),
            Some(2) => counted::<2, S>(steady, callee, args, sink),
            Some(3) => counted::<3, S>(steady, callee, args, sink),
            Some(4) => counted::<4, S>(steady, callee, args, sink),
            Some(5) => counted::<5, S>(steady, callee, args, sink),
            Some(6) => counted::<6, S>(steady, callee, args, sink),
            _ => sink.build(move |m: &mut Machine| {
                callee.eval(m).and_then(|callee| args.pass_to(m, callee))
            }),
        }
    }

    /// The variable that `callee` is, if that keeps its value alive throughout a call.
    fn steady_slot(&mut self, callee: &Expr) -> Option<(Slot, Register)> {
        let ExprKind::Name(name) = &callee.kind else { return None };
        let Meaning::Variable(id) = self.scopes.meaning(name) else { return None };
        let slot = self.slot_of(id, name.span);
        slot.register().filter(|_| !self.is_shared(id)).map(|register| (slot, register))
    }

    /// What `expr` must be, if it is a built-in, an imported name or a module's member and passes
    /// `wanted`. In that case this stands for lowering it.
    pub(super) fn known<T>(
        &mut self,
        expr: &Expr,
        wanted: impl FnOnce(&'static Library, Value) -> Option<T>,
    ) -> Option<T> {
        let (head, member) = match &expr.kind {
            ExprKind::Attribute { object, name } => (&object.kind, Some(name)),
            other => (other, None),
        };
        let ExprKind::Name(name) = head else { return None };
        let meaning = self.scopes.meaning(name);
        let mut value = match meaning {
            Meaning::Builtin(value) => value,
            Meaning::Variable(id) => {
                self.scopes.variables[id].imported.filter(|_| self.assigned.has(id))?
            }
            Meaning::Undefined => return None,
        };
        if let Some(member) = member {
            value = stdlib::member(self.library, value, &member.text)?;
        }
        let known = wanted(self.library, value)?;
        self.price += member.map_or(0, |_| ACCESS);
        if let Meaning::Variable(_) = meaning {
            // Prices go by the variables that a function names, whatever node it gets.
            self.slot(name);
        }
        Some(known)
    }

    fn known_call<S: Sink>(
        &mut self,
        function: &'static Function,
        args: Arguments,
        sink: S,
    ) -> S::Built {
        let count = args.plain_count().filter(|&count| function.signature.takes(count));
        let name = (function.price == 0 && stdlib::is_standard(function)).then(|| function.name());
        // None of these runs script code or allocates before it has read its arguments.
        match (name, count) {
            (Some("len"), Some(1)) => return unary(function, args, sink, hot::len),
            (Some("abs"), Some(1)) => return unary(function, args, sink, |_, x| hot::abs(x)),
            (Some("int"), Some(1)) => return unary(function, args, sink, |_, x| hot::int(x)),
            (Some("sqrt"), Some(1)) => return unary(function, args, sink, |_, x| hot::sqrt(x)),
            (Some("min"), Some(2)) => return binary(function, args, sink, hot::min),
            (Some("max"), Some(2)) => return binary(function, args, sink, hot::max),
            _ => self.safe_points += 1,
        }
        match count {
            Some(1) => direct::<1, S>(function, args, sink),
            Some(2) => direct::<2, S>(function, args, sink),
            Some(3) => direct::<3, S>(function, args, sink),
            Some(4) => direct::<4, S>(function, args, sink),
            Some(_) => sink.build(move |m: &mut Machine| args.pass_directly(m, function, None)),
            None => sink
                .take(Operand::node(move |m: &mut Machine| args.pass_on_stack(m, function, None))),
        }
    }
}

/// A call with no stars, for a count of arguments that the compiler knows.
fn counted<const N: usize, S: Sink>(
    steady: Option<(Slot, Register)>,
    callee: Operand,
    Arguments { elements, keywords, span }: Arguments,
    sink: S,
) -> S::Built {
    let args = Fixed::<N>::from(elements);
    match steady {
        Some((slot, register)) if keywords.is_empty() => sink.build(move |m: &mut Machine| {
            let callee = slot.checked(m, register.get(m))?;
            let args = args.eval(m)?;
            m.invoke_counted(callee, args, &[]).at(m, &span)
        }),
        _ => sink.build(move |m: &mut Machine| {
            let callee = callee.eval(m)?;
            let args = args.eval_holding(m, callee)?;
            m.invoke_counted(callee, args, &keywords).at(m, &span)
        }),
    }
}

fn unary<S: Sink>(
    function: &'static Function,
    args: Arguments,
    sink: S,
    quick: impl Fn(&Machine, Value) -> Option<Value> + Send + Sync + 'static,
) -> S::Built {
    let (general, [operand]) =
        (Builtin { function, count: 1, span: args.span }, args.elements.into_array());
    by_shape!(operand => sink.build_quick((operand, 0), move |m, x, _| quick(m, x), general))
}

fn binary<S: Sink>(
    function: &'static Function,
    args: Arguments,
    sink: S,
    quick: impl Fn(Value, Value) -> Option<Value> + Send + Sync + 'static,
) -> S::Built {
    let (general, [a, b]) =
        (Builtin { function, count: 2, span: args.span }, args.elements.into_array());
    let a = a.before(&b);
    by_shape!(a => by_shape!(b => sink.build_quick((a, b), move |_, a, b| quick(a, b), general)))
}

/// `Arguments::pass_directly`, for a count that the compiler knows.
fn direct<const N: usize, S: Sink>(
    function: &'static Function,
    args: Arguments,
    sink: S,
) -> S::Built {
    let (span, operands) = (args.span, args.elements.into_array::<N>());
    sink.build(move |m: &mut Machine| pass::<N>(m, function, None, &operands, &span))
}
