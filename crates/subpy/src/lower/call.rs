//! Calls. A built-in that nothing hides is called directly.

use subpy_syntax::Span;

use super::Lowering;
use super::arguments::{Arguments, pass};
use super::display::Fixed;
use super::formula::Given;
use super::merge::call_merged;
use super::node::{Eval, Operand, by_shape};
use super::sink::{General, Sink};
use crate::ir::{self, Callee};
use crate::runtime::{At, Register, Slot};
use crate::stdlib::{self, hot};
use crate::value::Value;
use crate::{Function, Machine, Result};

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
    pub(super) fn call<S: Sink>(&mut self, call: ir::Call, span: Span, sink: S) -> S::Built {
        let ir::Call { callee, args, keywords, has_merged_keywords } = call;
        let given = match &callee {
            Callee::Other(callee) if !has_merged_keywords => {
                self.call_of_given(callee, (&args, &keywords))
            }
            _ => None,
        };
        let keywords = keywords.into_iter().map(|name| self.keyword(name)).collect();
        let args = Arguments { elements: self.elements(args), keywords, span };
        let (steady, callee) = match callee {
            Callee::Native(function) => return native(function, args, sink),
            Callee::Method(receiver, name, span) => {
                let call = self.method_call(name, span, args);
                return call.node(self.expr(receiver), sink);
            }
            Callee::Other(callee) if has_merged_keywords => {
                let callee = self.expr(callee);
                return sink.take(Operand::node(move |m: &mut Machine| {
                    callee.eval(m).and_then(|callee| call_merged(m, callee, &args))
                }));
            }
            Callee::Other(callee) => (self.steady_slot(&callee), self.expr(callee)),
        };
        if let Some(given) = given {
            return sink.build(move |m: &mut Machine| pass_given(m, &given, &callee, &args));
        }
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
    fn steady_slot(&self, callee: &ir::Expr) -> Option<(Slot, Register)> {
        let ir::ExprKind::Variable(variable) = &callee.kind else { return None };
        let slot = self.slot(variable);
        slot.register().filter(|_| !variable.is_shared).map(|register| (slot, register))
    }
}

#[inline(never)]
fn pass_given(m: &mut Machine, given: &Given, callee: &Operand, args: &Arguments) -> Result<Value> {
    m.scoped(|m| {
        let (start, callee) = (m.stack.len(), callee.eval(m)?);
        m.stack.push(callee);
        args.elements.push(m)?;
        match given.run(m, m.stack.len() - start, |m, nth| m.stack[start + nth]) {
            Some(result) => Ok(result),
            None => m.invoke(callee, start + 1, &args.keywords).at(m, &args.span),
        }
    })
}

fn native<S: Sink>(function: &'static Function, args: Arguments, sink: S) -> S::Built {
    let count = args.plain_count().filter(|&count| function.signature.takes(count));
    let name = (function.price == 0 && stdlib::is_standard(function)).then(|| function.name());
    match (name, count) {
        (Some("len"), Some(1)) => return unary(function, args, sink, hot::len),
        (Some("abs"), Some(1)) => return unary(function, args, sink, |_, x| hot::abs(x)),
        (Some("int"), Some(1)) => return unary(function, args, sink, |_, x| hot::int(x)),
        (Some("sqrt"), Some(1)) => return unary(function, args, sink, |_, x| hot::sqrt(x)),
        (Some("min"), Some(2)) => return binary(function, args, sink, hot::min),
        (Some("max"), Some(2)) => return binary(function, args, sink, hot::max),
        _ => {}
    }
    match count {
        Some(1) => direct::<1, S>(function, args, sink),
        Some(2) => direct::<2, S>(function, args, sink),
        Some(3) => direct::<3, S>(function, args, sink),
        Some(4) => direct::<4, S>(function, args, sink),
        Some(5) => direct::<5, S>(function, args, sink),
        Some(_) => sink.build(move |m: &mut Machine| args.pass_directly(m, function, None)),
        None => {
            sink.take(Operand::node(move |m: &mut Machine| args.pass_on_stack(m, function, None)))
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
