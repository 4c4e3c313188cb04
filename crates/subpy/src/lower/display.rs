//! List, tuple, set and dict displays.

use subpy_syntax::Span;
use subpy_syntax::ast::{Element, Expr};

use super::Lowering;
use super::node::{At, Eval, Operand};
use super::sink::{Keep, Sink};
use crate::heap::Entry;
use crate::ops::{hash_immediate, hash_text, hasher};
use crate::price::{COPIED_BYTES, ENTRY, ENTRY_SIZE, ITEM, OBJECT};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// More items than this are worth holding against the memory limit.
const MANY: usize = 16;

type HashedKey = (Value, u32);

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
        m.stack.remove(m.stack.len() - self.operands.len());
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
    /// Some operand may reach a safe point, and some operand after the first may.
    collects: bool,
    collects_later: bool,
}

impl<const N: usize> From<Elements> for Fixed<N> {
    fn from(elements: Elements) -> Fixed<N> {
        let collects = |from| elements.operands.iter().skip(from).any(Operand::collects);
        Fixed {
            collects: collects(0),
            collects_later: collects(1),
            operands: elements.into_array(),
        }
    }
}

impl<const N: usize> Fixed<N> {
    #[inline(always)]
    pub fn eval(&self, m: &mut Machine) -> Result<[Value; N]> {
        eval_all(m, &self.operands, (N > 1 && self.collects_later).then_some(Value::NONE))
    }

    /// Evaluates them while `held` stays alive.
    #[inline(always)]
    pub fn eval_holding(&self, m: &mut Machine, held: Value) -> Result<[Value; N]> {
        eval_all(m, &self.operands, (N > 0 && self.collects).then_some(held))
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
    /// `elements`, and after them the plain expressions `more`.
    pub(super) fn elements<'e>(
        &mut self,
        elements: &'e [Element],
        more: impl Iterator<Item = &'e Expr>,
    ) -> Elements {
        let operands: Box<[Operand]> = elements
            .iter()
            .map(|element| &element.value)
            .chain(more)
            .map(|value| self.expr(value))
            .collect();
        let mut stars: Vec<_> =
            elements.iter().map(|element| element.starred.then_some(element.value.span)).collect();
        let starred = stars.iter().flatten().count() as u64;
        self.price += starred * OBJECT;
        self.safe_points += starred;
        stars.resize(if stars.iter().any(Option::is_some) { operands.len() } else { 0 }, None);
        Elements { operands, stars: stars.into() }
    }

    pub(super) fn display(&mut self, tag: Tag, items: &[Element], span: Span) -> Operand {
        self.price += OBJECT + items.len() as u64 * ITEM;
        let elements = self.elements(items, std::iter::empty());
        match tag {
            Tag::Set => Operand::node(move |m: &mut Machine| {
                m.scoped(|m| {
                    let start = m.stack.len();
                    elements.push(m)?;
                    let set = m.new_table(Tag::Set)?;
                    (start..m.stack.len())
                        .try_for_each(|at| m.insert(set, m.stack[at], Value::NONE))
                        .at(m, &span)?;
                    Ok(set)
                })
            }),
            _ => row(tag, elements, Keep),
        }
    }

    pub(super) fn tuple<S: Sink>(&mut self, items: &[Element], sink: S) -> S::Built {
        self.price += OBJECT + items.len() as u64 * ITEM;
        let elements = self.elements(items, std::iter::empty());
        let constants: Option<Vec<_>> = elements.operands.iter().map(Operand::constant).collect();
        if let Some(items) = constants.filter(|_| !elements.has_stars()) {
            let pair = <[Value; 2]>::try_from(&items[..]).ok().and_then(|[a, b]| Value::pair(a, b));
            return sink.take(Operand::Constant(pair.unwrap_or_else(|| {
                let tuple = Value::object(Tag::Tuple, self.heap.seqs.add(items), 0);
                self.heap.literals.push(tuple);
                tuple
            })));
        }
        row(Tag::Tuple, elements, sink)
    }

    /// The keys of a dict display with their hashes, and the price of adding them, if that needs no
    /// lookup. Equal literals are the same string.
    fn distinct_strings(&self, operands: &[Operand]) -> Option<(Box<[HashedKey]>, u64)> {
        let (state, mut seen, mut price) = (hasher(), ahash::AHashSet::new(), 0);
        let hashed = |key: &Operand| {
            let key = key
                .constant()
                .filter(|key| key.is_str() && seen.insert((key.tag as u8, key.bits)))?;
            price += ENTRY;
            if key.tag == Tag::Short {
                return Some((key, hash_immediate(&state, key)));
            }
            let text = &self.heap.strs[key.handle()].text;
            price += text.len() as u64 / COPIED_BYTES;
            Some((key, hash_text(&state, text)))
        };
        let keys = operands.iter().step_by(2).map(hashed).collect::<Option<_>>()?;
        Some((keys, price))
    }

    pub(super) fn dict(&mut self, pairs: &[(Expr, Expr)], span: Span) -> Operand {
        self.price += OBJECT + pairs.len() as u64 * ITEM;
        let mut elements = self.elements(&[], pairs.iter().flat_map(|(key, value)| [key, value]));
        let Some((keys, price)) = self.distinct_strings(&elements.operands) else {
            return Operand::node(move |m: &mut Machine| {
                m.scoped(|m| {
                    let start = m.stack.len();
                    elements.push(m)?;
                    let dict = m.new_table(Tag::Dict)?;
                    (start..m.stack.len())
                        .step_by(2)
                        .try_for_each(|at| m.insert(dict, m.stack[at], m.stack[at + 1]))
                        .at(m, &span)?;
                    Ok(dict)
                })
            });
        };
        elements.operands = elements.operands.into_iter().skip(1).step_by(2).collect();
        Operand::node(move |m: &mut Machine| {
            let start = m.stack.len();
            elements.push(m)?;
            m.pay(price)?;
            m.request(keys.len() as u64 * ENTRY_SIZE)?;
            let dict = m.new_table(Tag::Dict)?;
            let entries = keys
                .iter()
                .zip(&m.stack[start..])
                .map(|(&(key, hash), &value)| Entry::new(key, value, hash));
            m.heap.tables[dict.handle()].fill(entries);
            m.stack.truncate(start);
            Ok(dict)
        })
    }
}

fn row<S: Sink>(tag: Tag, elements: Elements, sink: S) -> S::Built {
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
        if tag == Tag::Tuple { m.tuple_from_stack(start) } else { m.row_from_stack(tag, 0, start) }
    })
}

/// A list or tuple whose items need not pass through the stack.
fn short_row<const N: usize, S: Sink>(tag: Tag, elements: Elements, sink: S) -> S::Built {
    let items = Fixed::<N>::from(elements);
    sink.build(move |m: &mut Machine| {
        let items = items.eval(m)?;
        if tag == Tag::Tuple { m.tuple(&items) } else { m.row(Tag::List, 0, &items) }
    })
}
