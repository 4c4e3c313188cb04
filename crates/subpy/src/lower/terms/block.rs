//! The terms that inlining makes: values kept for later, checks, and new objects.

use std::sync::Arc;

use smallvec::SmallVec;

use super::leaf::{Any, Open, Source};
use crate::optimise::{Block, Check, Fact, Term};
use crate::price::{OBJECT_SIZE, SLOT_SIZE};
use crate::runtime::{Key, Place, Quick};
use crate::value::Tag;
use crate::{Machine, Value};

/// A [`Check::Fact`], with the key to its answer.
struct Asked {
    subject: Place,
    is_class: bool,
    key: Key,
    answer: u64,
    fact: Arc<Fact>,
}

impl Asked {
    /// What stands for the subject among the machine's shortcuts. A class goes by the same number as
    /// its instances do.
    #[inline(always)]
    fn kind(&self, m: &Machine) -> Value {
        let subject = self.subject.get(m);
        match (self.is_class, subject.tag == Tag::Class) {
            (true, true) => Value::object(Tag::Class, 0, subject.handle() + 1),
            (true, false) => Value::NONE,
            (false, _) => subject,
        }
    }

    #[inline(always)]
    fn holds(&self, m: &mut Machine) -> bool {
        m.recall(self.kind(m), self.key) == Some(self.answer) || self.work_out(m)
    }

    #[cold]
    #[inline(never)]
    fn work_out(&self, m: &mut Machine) -> bool {
        let answer = self.fact.answer(m, self.subject.get(m), self.is_class);
        answer.inspect(|&answer| m.remember(self.kind(m), self.key, answer)) == Some(self.answer)
    }
}

#[inline(always)]
fn holds(check: &Check, m: &Machine) -> bool {
    let value = check.subject().get(m);
    match *check {
        Check::Code(_, code) => value.tag == Tag::Function && value.extra() == code,
        Check::Float(_) => value.tag == Tag::Float,
        Check::Plain(_) => !m.is_object(value) && !value.is_str() && !value.is_unset(),
        Check::Answer(_) => !value.is(Value::NOT_IMPLEMENTED) && !value.is_unset(),
        Check::Length(_, count) => m.items(value).is_some_and(|items| items.len() == count),
        Check::Fact { .. } => unreachable!("these are asked"),
    }
}

pub(super) fn block(block: &Block) -> Quick {
    let &Block { price, bytes, weight, .. } = block;
    let lets: Box<[_]> = block.lets.iter().map(|(place, term)| (*place, Open::of(term))).collect();
    let (mut facts, mut checks) = (Vec::new(), Vec::new());
    for check in block.checks.iter().cloned() {
        match check {
            Check::Fact { subject, is_class, fact, answer } => {
                facts.push(Asked { subject, is_class, key: fact.key(), answer, fact })
            }
            _ => checks.push(check),
        }
    }
    let value = Any::of(&block.value);
    Box::new(move |m| {
        for (place, term) in &lets {
            let value = term.value(m)?;
            place.set(m, value);
        }
        if !(checks.iter().all(|check| holds(check, m)) && facts.iter().all(|fact| fact.holds(m))) {
            return None;
        }
        m.charge(price)?;
        let value = value.value(m)?;
        match weight {
            Some(weight) => m.settle(weight, bytes)?,
            None => m.owe_memory(bytes),
        }
        Some(value)
    })
}

pub(super) fn row(tag: Tag, class: Option<Place>, items: &[Term]) -> Quick {
    let make = move |m: &mut Machine, items: &[Value]| {
        let extra = match class.map(|class| class.get(m)) {
            None => 0,
            Some(class) if class.tag == Tag::Class => class.handle() + 1,
            Some(_) => return None,
        };
        Some(m.draft_row(tag, extra, items))
    };
    macro_rules! counted {
        ($($count:literal)*) => {
            match items.len() {
                $($count => {
                    let items: [_; $count] = std::array::from_fn(|at| Any::of(&items[at]));
                    Box::new(move |m| {
                        let mut values = [Value::NONE; $count];
                        for at in 0..$count {
                            values[at] = items[at].value(m)?;
                        }
                        make(m, &values)
                    })
                })*
                _ => {
                    let items: Box<[_]> = items.iter().map(Any::of).collect();
                    Box::new(move |m| {
                        let values: SmallVec<[_; 16]> = items.iter().map(|item| item.value(m)).collect::<Option<_>>()?;
                        make(m, &values)
                    })
                }
            }
        };
    }
    counted!(2 3 4 5)
}

pub(super) fn two(items: &[Term; 2]) -> Quick {
    let [a, b] = items.each_ref().map(Any::of);
    Box::new(move |m| {
        let (a, b) = (a.value(m)?, b.value(m)?);
        Value::pair(a, b).or_else(|| {
            m.owe_memory(OBJECT_SIZE + 2 * SLOT_SIZE);
            Some(m.draft_row(Tag::Tuple, 0, &[a, b]))
        })
    })
}
