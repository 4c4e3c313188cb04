//! `a < b` for sorts and heaps. What they mostly meet is settled in line, for the fuel that
//! `compare` would take, and with no branch on how it comes out.

use std::cmp::Ordering;
use std::hint::select_unpredictable;

use subpy_syntax::ast::CmpOp;

use super::compare_numbers;
use super::equality::Walk;
use super::plain_fields::{compare_fields, price_of_fields};
use crate::price::{COPIED_BYTES, ITEM};
use crate::runtime::Special;
use crate::value::{Tag, Value};
use crate::{Machine, Result};

/// The most items of a tuple and bytes of a string that are compared before any is paid for.
const FIRST_ITEMS: usize = 8;
const FIRST_BYTES: usize = 256;

/// Whether one thing is less than another, and the price of finding out.
type Settled = Option<(bool, u64)>;

/// A number that is in the same order as the pairs.
#[inline(always)]
fn rank_of_pair(pair: Value) -> i64 {
    (pair.bits.rotate_left(32) ^ 1 << 31) as i64
}

#[inline(always)]
fn price_of_pairs(a: Value, b: Value) -> u64 {
    (1 + u64::from(a.handle() == b.handle())) * ITEM
}

/// For what is not in the heap. Numbers that differ in form but not in order are left unsettled.
#[inline(always)]
fn settle_plain(a: Value, b: Value) -> Settled {
    if a.tag == Tag::Int && b.tag == Tag::Int {
        Some((a.i64() < b.i64(), 0))
    } else if a.tag == Tag::Float && b.tag == Tag::Float {
        ((a.f64() < b.f64()) | (a.f64() > b.f64())).then_some((a.f64() < b.f64(), 0))
    } else if a.tag == Tag::Pair && b.tag == Tag::Pair {
        Some((rank_of_pair(a) < rank_of_pair(b), price_of_pairs(a, b)))
    } else if a.tag == Tag::Short && b.tag == Tag::Short {
        Some((a.bits.swap_bytes() < b.bits.swap_bytes(), 0))
    } else {
        compare_numbers(a, b)?.filter(|order| order.is_ne()).map(|it| (it.is_lt(), 0))
    }
}

/// The order of two strings of a modest length, and the price of one comparison of them.
#[inline(never)]
fn order_of_texts(m: &Machine, a: Value, b: Value) -> Option<(Ordering, u64)> {
    let (a, b) = (m.text(a)?, m.text(b)?);
    let common = Some(a.size().min(b.size())).filter(|&size| size <= FIRST_BYTES)?;
    Some((a.as_bytes().cmp(b.as_bytes()), common as u64 / COPIED_BYTES))
}

/// For two items of tuples that are not the very same.
#[inline(always)]
fn settle_items(m: &Machine, a: Value, b: Value) -> Settled {
    // Strings are compared twice: for equality, and then for order.
    let by_text = || order_of_texts(m, a, b).filter(|(order, _)| order.is_ne());
    match settle_plain(a, b) {
        None => by_text().map(|(order, price)| (order.is_lt(), 2 * price)),
        settled => settled,
    }
}

#[inline(always)]
fn settle_rows(m: &Machine, a: &[Value], b: &[Value]) -> Settled {
    let mut at = 0;
    // A first integer ties too often for a branch, so the item after it is ranked at once.
    if let (&[x, next_x, ..], &[y, next_y, ..]) = (a, b)
        && x.tag as u8 | y.tag as u8 == Tag::Int as u8
        && (next_x.tag == next_y.tag) & ((next_x.tag == Tag::Int) | (next_x.tag == Tag::Pair))
    {
        let (is_tie, is_pair) = (x.bits == y.bits, next_x.tag == Tag::Pair);
        let rank = |first: Value, next: Value| {
            let next = if is_pair { rank_of_pair(next) } else { next.i64() };
            select_unpredictable(is_tie, next, first.i64())
        };
        let (x, y) = (rank(x, next_x), rank(y, next_y));
        if x != y {
            let more = ITEM + if is_pair { price_of_pairs(next_x, next_y) } else { 0 };
            return Some((x < y, ITEM + u64::from(is_tie) * more));
        }
        at = 2;
    }
    while let (Some(&x), Some(&y)) = (a.get(at), b.get(at)) {
        at += 1;
        if !x.is(y) {
            return settle_items(m, x, y)
                .map(|(is_less, price)| (is_less, price + at as u64 * ITEM));
        } else if at == FIRST_ITEMS {
            return None;
        }
    }
    Some((a.len() < b.len(), at as u64 * ITEM))
}

/// What a run of comparisons has learnt of an ordered dataclass. It holds until script code runs.
#[derive(Clone, Copy, Default)]
pub(crate) struct Ranking {
    /// The `extra` of its instances, or 0.
    class: u32,
    chosen: u64,
    price: u64,
}

impl Ranking {
    /// For things that are like `item`.
    #[inline(always)]
    pub fn of(m: &Machine, item: Value) -> Ranking {
        let chosen = (item.tag == Tag::Instance).then(|| m.known_fields(item, Special::LT));
        chosen.flatten().map_or_else(Ranking::default, |chosen| Ranking {
            class: item.extra(),
            chosen,
            price: price_of_fields(chosen),
        })
    }

    /// `a < b`, unless that may take script code.
    #[inline(always)]
    pub fn settle(&self, m: &Machine, a: Value, b: Value) -> Settled {
        if a.tag == Tag::Tuple && b.tag == Tag::Tuple {
            let is_plain = a.extra() | b.extra() == 0 || !(m.is_object(a) || m.is_object(b));
            if is_plain { settle_rows(m, m.seq(a), m.seq(b)) } else { None }
        } else if a.tag == Tag::Instance && b.tag == Tag::Instance {
            let is_known = a.extra() == self.class && b.extra() == self.class;
            if is_known { self.settle_fields(m.seq(a), m.seq(b)) } else { None }
        } else {
            settle_plain(a, b)
                .or_else(|| order_of_texts(m, a, b).map(|(order, price)| (order.is_lt(), price)))
        }
    }

    #[inline(always)]
    fn settle_fields(&self, a: &[Value], b: &[Value]) -> Settled {
        let first = self.chosen.trailing_zeros() as usize;
        let (&x, &y) = (a.get(first)?, b.get(first)?);
        let is_tie = (x.bits == y.bits) & (x.tag as u8 | y.tag as u8 == Tag::Int as u8);
        let chosen = self.chosen & self.chosen.wrapping_sub(is_tie.into());
        compare_fields(CmpOp::Lt, chosen, a, b).map(|is_less| (is_less, self.price))
    }

    #[inline(always)]
    pub fn less(&mut self, m: &mut Machine, a: Value, b: Value) -> Result<bool> {
        m.may_run_script([a, b]);
        match self.settle(m, a, b) {
            Some((is_less, price)) => m.pay(price).map(|()| is_less),
            None => self.unsettled(m, a, b),
        }
    }

    /// `a < b`, where `settle` has no answer.
    #[inline(always)]
    pub fn unsettled(&mut self, m: &mut Machine, a: Value, b: Value) -> Result<bool> {
        let is_less = m.less_by_any_means(a, b)?;
        *self = Ranking::of(m, a);
        Ok(is_less)
    }
}

impl Machine {
    /// `a < b`, once.
    pub(crate) fn less(&mut self, a: Value, b: Value) -> Result<bool> {
        Ranking::of(self, a).less(self, a, b)
    }

    #[inline(never)]
    fn less_by_any_means(&mut self, a: Value, b: Value) -> Result<bool> {
        let is_alike = b.tag == Tag::Instance && a.extra() == b.extra();
        let method = self.quick_method(a, Special::LT.name().id);
        let Some(method) = method.filter(|method| is_alike && method.tag == Tag::Function) else {
            return self.compare(CmpOp::Lt, a, b);
        };
        let answer = match self.call_method(method, [a, b])? {
            answer if answer.tag == Tag::Bool => return Ok(answer.bits != 0),
            answer if answer.is(Value::NOT_IMPLEMENTED) => self.own_comparison(CmpOp::Gt, b, a)?,
            answer => Some(answer),
        };
        match answer {
            Some(answer) => self.is_true(answer),
            None => self.builtin_comparison(CmpOp::Lt, a, b, Walk::PAID),
        }
    }
}
