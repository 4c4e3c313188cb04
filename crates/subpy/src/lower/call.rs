//! Calls. A built-in that nothing hides is called directly, and a method without being bound.

use std::sync::Arc;

use subpy_syntax::Span;
use subpy_syntax::ast::{Element, Expr, ExprKind, Name};

use super::Lowering;
use super::display::Elements;
use super::node::{At, Eval, Operand, Sink};
use super::variable::Slot;
use crate::host::Keyword;
use crate::ops::Attribute;
use crate::price::{ACCESS, ARGUMENT, CALL};
use crate::resolve::Meaning;
use crate::stdlib::{self, hot};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result};

/// The most arguments that go to a native function without passing through the stack.
const MOST_DIRECT: usize = 6;

struct Arguments {
    elements: Elements,
    keywords: Box<[Keyword]>,
    span: Span,
}

impl Arguments {
    /// Their number, if they are all plain and positional.
    fn plain_count(&self) -> Option<usize> {
        let count = self.elements.operands.len();
        (self.keywords.is_empty() && !self.elements.has_stars() && count < MOST_DIRECT)
            .then_some(count)
    }

    #[inline(always)]
    fn pass_to(&self, m: &mut Machine, callee: Value) -> Result<Value> {
        m.stack.push(callee);
        let start = m.stack.len();
        self.elements.push(m)?;
        let result = m.invoke(callee, start, &self.keywords).at(m, &self.span)?;
        m.stack.truncate(start - 1);
        Ok(result)
    }

    /// Passes plain arguments whose number fits, after `receiver` if there is one.
    #[inline(always)]
    fn pass_directly(
        &self,
        m: &mut Machine,
        function: &Function,
        receiver: Option<Value>,
    ) -> Result<Value> {
        m.scoped(
            #[inline(always)]
            |m| {
                let (mut values, mut count) = ([Value::UNSET; MOST_DIRECT], 0);
                if let Some(receiver) = receiver {
                    m.root(receiver);
                    (values[0], count) = (receiver, 1);
                }
                for operand in &self.elements.operands {
                    let value = operand.eval(m)?;
                    m.root(value);
                    values[count] = value;
                    count += 1;
                }
                function.call_checked(m, &values[..count]).at(m, &self.span)
            },
        )
    }

    #[inline(never)]
    fn pass_on_stack(
        &self,
        m: &mut Machine,
        function: &Function,
        receiver: Option<Value>,
    ) -> Result<Value> {
        let start = m.stack.len();
        m.stack.extend(receiver);
        self.elements.push(m)?;
        m.invoke_native(function, start, &self.keywords).at(m, &self.span)
    }
}

/// A native function that is known before running.
struct Known {
    function: &'static Function,
    /// The variable that it was imported through, which must have been assigned by now.
    import: Option<Slot>,
}

impl Known {
    #[inline(always)]
    fn check(&self, m: &mut Machine) -> Result<()> {
        self.import.as_ref().map_or(Ok(()), |import| import.eval(m).map(drop))
    }
}

struct MethodCall {
    attribute: Arc<Attribute>,
    attribute_span: Span,
    args: Arguments,
    plain_count: Option<usize>,
}

impl MethodCall {
    #[inline(never)]
    fn on(&self, m: &mut Machine, receiver: Value) -> Result<Value> {
        match self.attribute.method(receiver).map(|method| method.function) {
            Some(method)
                if self.plain_count.is_some_and(|count| method.signature.takes(count + 1)) =>
            {
                self.args.pass_directly(m, method, Some(receiver))
            }
            Some(method) => self.args.pass_on_stack(m, method, Some(receiver)),
            None => self.on_other(m, receiver),
        }
    }

    #[inline(never)]
    fn on_other(&self, m: &mut Machine, receiver: Value) -> Result<Value> {
        let callee = m.attribute(receiver, &self.attribute).at(m, &self.attribute_span)?;
        self.args.pass_to(m, callee)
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
        if let Some(known) = self.known(callee) {
            return known_call(known, arguments(self), sink);
        }
        let ExprKind::Attribute { object, name } = &callee.kind else {
            let (callee, args) = (self.expr(callee), arguments(self));
            return sink.build(
                #[inline(always)]
                move |m: &mut Machine| {
                    let callee = callee.eval(m)?;
                    args.pass_to(m, callee)
                },
            );
        };
        self.price += ACCESS;
        let (receiver, args) = (self.expr(object), arguments(self));
        let call = MethodCall {
            attribute: self.attribute(&name.text),
            attribute_span: callee.span,
            plain_count: args.plain_count(),
            args,
        };
        if &*name.text == "append" && call.plain_count == Some(1) {
            return sink.build(
                #[inline(always)]
                move |m: &mut Machine| {
                    let list = receiver.eval(m)?;
                    if list.tag != Tag::List {
                        return call.on(m, list);
                    }
                    let item = call.args.elements.operands[0].eval_holding(m, list)?;
                    hot::append(m, list, item).at(m, &span)
                },
            );
        }
        sink.build(
            #[inline(always)]
            move |m: &mut Machine| {
                let receiver = receiver.eval(m)?;
                call.on(m, receiver)
            },
        )
    }

    /// The native function that `callee` must be: a built-in, an imported name or a module's member.
    fn known(&mut self, callee: &Expr) -> Option<Known> {
        let (head, member) = match &callee.kind {
            ExprKind::Attribute { object, name } => (&object.kind, Some(name)),
            other => (other, None),
        };
        let ExprKind::Name(name) = head else { return None };
        let meaning = self.scopes.meaning(name);
        let mut value = match meaning {
            Meaning::Builtin(value) => value,
            Meaning::Variable(id) => {
                let variable = &self.scopes.variables[id];
                // A global that hides a built-in is that built-in until the import has run.
                let is_plain =
                    !variable.captured && stdlib::builtin(self.library, &name.text).is_none();
                variable.imported.filter(|_| is_plain)?
            }
            Meaning::Undefined => return None,
        };
        if let Some(member) = member {
            value = stdlib::member(self.library, value, &member.text)?;
        }
        let function = stdlib::function(self.library, value)?;
        self.price += member.map_or(0, |_| ACCESS);
        Some(Known {
            function,
            import: matches!(meaning, Meaning::Variable(_)).then(|| self.slot(name)),
        })
    }
}

fn known_call<S: Sink>(known: Known, args: Arguments, sink: S) -> S::Built {
    let function = known.function;
    let Some(count) = args.plain_count().filter(|&count| function.signature.takes(count)) else {
        return sink.take(Operand::node(move |m: &mut Machine| {
            known.check(m)?;
            args.pass_on_stack(m, function, None)
        }));
    };
    match (stdlib::is_standard(function).then(|| function.name()), count) {
        (Some("len"), 1) => inlined(known, args, sink, |m, [x]| hot::len(m, x)),
        (Some("abs"), 1) => inlined(known, args, sink, |_, [x]| hot::abs(x)),
        (Some("int"), 1) => inlined(known, args, sink, |_, [x]| hot::int(x)),
        (Some("sqrt"), 1) => inlined(known, args, sink, |_, [x]| hot::sqrt(x)),
        (Some("min"), 2) => inlined(known, args, sink, |_, [a, b]| hot::min(a, b)),
        (Some("max"), 2) => inlined(known, args, sink, |_, [a, b]| hot::max(a, b)),
        _ => sink.build(
            #[inline(always)]
            move |m: &mut Machine| {
                known.check(m)?;
                args.pass_directly(m, function, None)
            },
        ),
    }
}

/// A call with one or two arguments, whose commonest case `quick` does without a call.
fn inlined<const N: usize, S: Sink>(
    known: Known,
    Arguments { elements, span, .. }: Arguments,
    sink: S,
    quick: impl Fn(&Machine, [Value; N]) -> Option<Value> + Send + Sync + 'static,
) -> S::Built {
    let Ok(operands) = <[Operand; N]>::try_from(elements.operands.into_vec()) else {
        unreachable!("the caller counted")
    };
    sink.build(
        #[inline(always)]
        move |m: &mut Machine| {
            known.check(m)?;
            let mut values = [operands[0].eval(m)?; N];
            if let Some(second) = operands.get(1) {
                values[N - 1] = second.eval_holding(m, values[0])?;
            }
            let result = match quick(m, values) {
                Some(result) => m.pay(known.function.price).map(|()| result),
                None => call_rooted(m, known.function, values),
            };
            result.at(m, &span)
        },
    )
}

#[inline(never)]
fn call_rooted<const N: usize>(
    m: &mut Machine,
    function: &Function,
    values: [Value; N],
) -> Result<Value> {
    m.holding(values, |m| function.call_checked(m, &values))
}
