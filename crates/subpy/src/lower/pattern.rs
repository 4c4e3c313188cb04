//! The patterns of a `match`.

use std::sync::Arc;

use subpy_syntax::ast::CmpOp;

use super::Lowering;
use super::node::{Eval, Operand};
use crate::ir::{self, AttributeName, Expr};
use crate::price::OBJECT;
use crate::runtime::{At, Node};
use crate::stdlib::Attribute;
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Result, fail};

type Pattern = ir::Pattern<Operand, Arc<Attribute>>;

impl Pattern {
    /// What it captures waits on the stack from `base` on. It roots what it needs.
    fn matches(&self, m: &mut Machine, subject: Value, base: usize) -> Result<bool> {
        match self {
            Pattern::Any => Ok(true),
            Pattern::Same(value) => Ok(subject.is(*value)),
            Pattern::Equal(value) => {
                let value = value.eval_holding(m, subject)?;
                m.compare(CmpOp::Eq, subject, value)
            }
            Pattern::Capture(inner, at) => {
                m.stack[base + at] = subject;
                if matches!(**inner, Pattern::Any) {
                    Ok(true)
                } else {
                    inner.matches(m, subject, base)
                }
            }
            _ => m.scoped(|m| {
                m.root(subject);
                self.matches_parts(m, subject, base)
            }),
        }
    }

    #[inline(never)]
    fn matches_parts(&self, m: &mut Machine, subject: Value, base: usize) -> Result<bool> {
        let start = m.stack.len();
        match self {
            Pattern::Or(choices) => {
                for choice in choices {
                    if choice.matches(m, subject, base)? {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            Pattern::Sequence(items, star) => {
                let wants_middle = star.is_some_and(|star| !matches!(items[star], Pattern::Any));
                Ok(push_sequence(m, subject, items.len(), *star, wants_middle)?
                    && all(m, items, start, base)?)
            }
            Pattern::Mapping(items, rest) => {
                Ok(subject.tag == Tag::Dict && mapping(m, subject, items, *rest, base)?)
            }
            Pattern::Class(class, args, named) => {
                let class = class.eval(m)?;
                if !m.push_positional_parts(
                    subject,
                    class,
                    args.len(),
                    named.iter().map(|(name, _)| name.text()),
                )? {
                    return Ok(false);
                }
                for (attribute, _) in named {
                    let read = |m: &mut Machine| m.attribute(subject, attribute);
                    let Some(part) = m.catching_any(&[ErrorKind::AttributeError], read)? else {
                        return Ok(false);
                    };
                    m.stack.push(part);
                }
                all(m, args.iter().chain(named.iter().map(|(_, pattern)| pattern)), start, base)
            }
            _ => unreachable!("`matches` takes the others"),
        }
    }
}

/// Whether each pattern matches its value on the stack, from `start` on.
fn all<'a>(
    m: &mut Machine,
    patterns: impl IntoIterator<Item = &'a Pattern>,
    start: usize,
    base: usize,
) -> Result<bool> {
    for (pattern, at) in patterns.into_iter().zip(start..) {
        if !pattern.matches(m, m.stack[at], base)? {
            return Ok(false);
        }
    }
    Ok(true)
}

/// Pushes a value for each of `count` patterns, if `subject` is a sequence that has them.
fn push_sequence(
    m: &mut Machine,
    subject: Value,
    count: usize,
    star: Option<usize>,
    wants_middle: bool,
) -> Result<bool> {
    let is_sequence =
        matches!(subject.tag, Tag::List | Tag::Tuple | Tag::Pair | Tag::Deque | Tag::Range);
    let Some(len) = m.size(subject).filter(|_| is_sequence).map(|len| len as usize) else {
        return Ok(false);
    };
    if if star.is_some() { len < count - 1 } else { len != count } {
        return Ok(false);
    }
    let nth = |m: &mut Machine, at: usize| m.item(subject, Value::count(at));
    for at in 0..count {
        let part = match star {
            Some(star) if at > star => nth(m, len + at - count)?,
            Some(star) if at == star && wants_middle => {
                m.pay(OBJECT)?;
                m.pay_items(len + 1 - count)?;
                let middle = m.list(&[])?;
                m.holding([middle], |m| {
                    (star..star + len + 1 - count)
                        .try_for_each(|at| nth(m, at).and_then(|item| m.push(middle, item)))
                })?;
                middle
            }
            Some(star) if at == star => Value::NONE,
            _ => nth(m, at)?,
        };
        m.stack.push(part);
    }
    Ok(true)
}

fn mapping(
    m: &mut Machine,
    dict: Value,
    items: &[(Operand, Pattern)],
    rest: Option<usize>,
    base: usize,
) -> Result<bool> {
    if m.table(dict).len() < items.len() {
        return Ok(false);
    }
    let seen = m.new_table(Tag::Set)?;
    m.root(seen);
    let start = m.stack.len();
    for (nth, (key, _)) in items.iter().enumerate() {
        let key = key.eval(m)?;
        m.holding([key], |m| m.insert(seen, key, Value::NONE))?;
        if m.table(seen).len() == nth {
            return fail!(m, ValueError, "mapping pattern checks duplicate key ({})", m.show(key));
        }
        let Some(value) = m.get(dict, key)? else { return Ok(false) };
        m.stack.push(value);
    }
    let has_matched = all(m, items.iter().map(|(_, pattern)| pattern), start, base)?;
    if let Some(at) = rest.filter(|_| has_matched) {
        let others = m.new_table(Tag::Dict)?;
        m.stack[base + at] = others;
        m.update_dict(others, dict)?;
        m.each(seen, |m, key| m.remove(others, key).map(drop))?;
    }
    Ok(has_matched)
}

impl Lowering<'_> {
    pub(super) fn case(
        &mut self,
        ir::Case { subject, pattern, variables }: ir::Case,
    ) -> Node<bool> {
        let (span, subject, pattern) = (subject.span, self.expr(subject), self.pattern(pattern));
        let slots: Box<[_]> = variables.iter().map(|variable| self.slot(variable)).collect();
        Box::new(move |m| {
            let (subject, base) = (subject.eval(m)?, m.stack.len());
            slots.iter().for_each(|_| m.stack.push(Value::NONE));
            let has_matched = pattern.matches(m, subject, base).at(m, &span)?;
            if has_matched {
                slots.iter().zip(base..).for_each(|(slot, at)| slot.set(m, m.stack[at]));
            }
            m.stack.truncate(base);
            Ok(has_matched)
        })
    }

    fn patterns(&mut self, all: Vec<ir::Pattern<Expr, AttributeName>>) -> Vec<Pattern> {
        all.into_iter().map(|pattern| self.pattern(pattern)).collect()
    }

    fn pattern(&mut self, pattern: ir::Pattern<Expr, AttributeName>) -> Pattern {
        use ir::Pattern::*;
        match pattern {
            Any => Any,
            Same(value) => Same(value),
            Equal(value) => Equal(self.expr(value)),
            Capture(inner, at) => Capture(Box::new(self.pattern(*inner)), at),
            Sequence(items, star) => Sequence(self.patterns(items), star),
            Mapping(items, rest) => Mapping(
                items.into_iter().map(|(key, item)| (self.expr(key), self.pattern(item))).collect(),
                rest,
            ),
            Class(class, args, named) => {
                let named = named
                    .into_iter()
                    .map(|(name, it)| (self.attribute(name), self.pattern(it)))
                    .collect();
                Class(self.expr(class), self.patterns(args), named)
            }
            Or(choices) => Or(self.patterns(choices)),
        }
    }
}
