//! List, tuple, set and dict displays.

use subpy_syntax::Span;

use super::Lowering;
use super::node::{Eval, Operand};
use super::sink::Sink;
use crate::ir::{Expr, ExprKind, NamedDict};
use crate::runtime::At;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// More items than this are worth holding against the memory limit.
const MANY: usize = 16;

/// Expressions whose values go on the stack: items of a display, or arguments.
pub(super) struct Elements {
    pub operands: Box<[Operand]>,
    /// For each operand, its place if it is starred. Empty if none is.
    stars: Box<[Option<Span>]>,
}

impl Elements {
    pub fn into_array<const N: usize>(self) -> [Operand; N] {
        self.operands
            .into_vec()
            .try_into()
            .unwrap_or_else(|_| unreachable!("the caller has counted them"))
    }

    pub fn has_stars(&self) -> bool {
        !self.stars.is_empty()
    }

    #[inline(always)]
    pub fn push(&self, m: &mut Machine) -> Result<()> {
        if self.has_stars() || self.operands.len() > MANY {
            return self.push_many(m);
        }
        for operand in &self.operands {
            let value = operand.eval(m)?;
            m.stack.push(value);
        }
        Ok(())
    }

    /// As `push`, for the arguments of a call, of which the last are named by `keywords`.
    #[inline(always)]
    pub fn push_arguments(&self, m: &mut Machine, keywords: usize) -> Result<()> {
        match *self.stars {
            [Some(span), _, ..] if self.operands.len() == keywords + 1 => self.push_lone(m, &span),
            _ => self.push(m),
        }
    }

    /// Python spreads a `*` that is the only positional argument after it has the keywords' values.
    #[inline(never)]
    fn push_lone(&self, m: &mut Machine, star: &Span) -> Result<()> {
        let start = m.stack.len();
        for operand in &self.operands {
            m.check_stack()?;
            let value = operand.eval(m)?;
            m.stack.push(value);
        }
        m.push_items(m.stack[start]).at(m, star)?;
        m.stack[start..].rotate_left(self.operands.len());
        let spread = m.stack.len() - self.operands.len();
        m.stack.remove(spread);
        m.check_stack()
    }

    #[inline(never)]
    fn push_many(&self, m: &mut Machine) -> Result<()> {
        for (at, operand) in self.operands.iter().enumerate() {
            m.check_stack()?;
            let value = operand.eval(m)?;
            let Some(Some(span)) = self.stars.get(at) else {
                m.stack.push(value);
                continue;
            };
            m.push_items(value).at(m, span)?;
        }
        Ok(())
    }
}

/// Plain elements whose number the compiler knows, so that their values need not be on the stack.
pub(super) struct Fixed<const N: usize> {
    operands: [Operand; N],
    /// Some operand may run script code, and some operand after the first may.
    runs_script: bool,
    later_runs_script: bool,
}

impl<const N: usize> From<Elements> for Fixed<N> {
    fn from(elements: Elements) -> Fixed<N> {
        let runs_script = |from| elements.operands.iter().skip(from).any(Operand::runs_script);
        Fixed {
            runs_script: runs_script(0),
            later_runs_script: runs_script(1),
            operands: elements.into_array(),
        }
    }
}

impl<const N: usize> Fixed<N> {
    #[inline(always)]
    pub fn eval(&self, m: &mut Machine) -> Result<[Value; N]> {
        eval_all(m, &self.operands, (N > 1 && self.later_runs_script).then_some(Value::NONE))
    }

    /// Evaluates them while `held` stays alive.
    #[inline(always)]
    pub fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<[Value; N]> {
        eval_all(m, &self.operands, (N > 0 && self.runs_script).then_some(held))
    }
}

/// If there is something to be `held`, it and the earlier values stay alive meanwhile.
#[inline(always)]
pub(super) fn eval_all<const N: usize>(
    m: &mut Machine,
    operands: &[Operand; N],
    held: Option<Value>,
) -> Result<[Value; N]> {
    match held {
        Some(held) => m.holding(
            [held],
            #[inline(always)]
            |m| eval_each(m, operands, Machine::root),
        ),
        None => eval_each(m, operands, |_, _| {}),
    }
}

/// `keep` gets each value but the last.
#[inline(always)]
fn eval_each<const N: usize>(
    m: &mut Machine,
    operands: &[Operand; N],
    keep: impl Fn(&mut Machine, Value),
) -> Result<[Value; N]> {
    let mut values = [Value::UNSET; N];
    // Written out, since the compiler would leave a loop of four or more as a loop.
    macro_rules! each {
            ($($at:literal)*) => {$(
                if let (Some(value), Some(operand)) = (values.get_mut($at), operands.get($at)) {
                    *value = operand.eval(m)?;
                    if $at + 1 < N {
                        keep(m, *value);
                    }
                }
            )*};
        }
    const { assert!(N <= 6) };
    each!(0 1 2 3 4 5);
    Ok(values)
}

impl Lowering<'_> {
    pub(super) fn elements(&mut self, items: Vec<Expr>) -> Elements {
        let star = |item: &Expr| matches!(item.kind, ExprKind::Starred(_)).then_some(item.span);
        let has_stars = items.iter().any(|item| star(item).is_some());
        let stars = if has_stars { items.iter().map(star).collect() } else { Box::default() };
        let lower = |item: Expr| match item.kind {
            ExprKind::Starred(iterable) => self.expr(*iterable),
            _ => self.expr(item),
        };
        Elements { operands: items.into_iter().map(lower).collect(), stars }
    }

    /// A set of `parts`, or a dict of its keys and values by turns.
    pub(super) fn table(&mut self, tag: Tag, parts: Vec<Expr>, span: Span) -> Operand {
        let elements = self.elements(parts);
        Operand::node(move |m: &mut Machine| {
            m.scoped(|m| {
                let start = m.stack.len();
                elements.push(m)?;
                let table = m.new_table(tag)?;
                for at in (start..m.stack.len()).step_by(if tag == Tag::Dict { 2 } else { 1 }) {
                    let value = if tag == Tag::Dict { m.stack[at + 1] } else { Value::NONE };
                    m.insert(table, m.stack[at], value).at(m, &span)?;
                }
                Ok(table)
            })
        })
    }

    pub(super) fn named_dict(&mut self, NamedDict { keys, values }: NamedDict) -> Operand {
        let values = self.elements(values);
        Operand::node(move |m: &mut Machine| {
            let start = m.stack.len();
            values.push(m)?;
            m.pay(keys.price)?;
            m.dict_from_stack(&keys.inner, start)
        })
    }

    /// A list or a tuple.
    pub(super) fn row<S: Sink>(&mut self, tag: Tag, items: Vec<Expr>, sink: S) -> S::Built {
        let elements = self.elements(items);
        match elements.operands.len() {
            _ if elements.has_stars() => {}
            0 => return short_row::<0, S>(tag, elements, sink),
            1 => return short_row::<1, S>(tag, elements, sink),
            2 => return short_row::<2, S>(tag, elements, sink),
            3 => return short_row::<3, S>(tag, elements, sink),
            4 => return short_row::<4, S>(tag, elements, sink),
            5 => return short_row::<5, S>(tag, elements, sink),
            6 => return short_row::<6, S>(tag, elements, sink),
            _ => {}
        }
        sink.build(move |m: &mut Machine| {
            let start = m.stack.len();
            elements.push(m)?;
            if tag == Tag::Tuple {
                m.tuple_from_stack(start)
            } else {
                m.row_from_stack(tag, 0, start)
            }
        })
    }
}

/// A list or tuple whose items need not pass through the stack.
fn short_row<const N: usize, S: Sink>(tag: Tag, elements: Elements, sink: S) -> S::Built {
    let items = Fixed::<N>::from(elements);
    sink.build(move |m: &mut Machine| {
        let items = items.eval(m)?;
        if tag == Tag::Tuple { m.tuple(&items) } else { m.row(Tag::List, 0, &items) }
    })
}
