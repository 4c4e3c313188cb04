//! `repr()` of the kinds of dict and set, and of native objects.

use std::cmp::Reverse;

use super::Machine;
use super::print::Printer;
use crate::error::Result;
use crate::heap::Kind;
use crate::price::COMPARISON;
use crate::refuse;
use crate::types::Type;
use crate::value::{Tag, Value};

impl Machine {
    /// Whether it is for [`Printer::parts`].
    pub(super) fn shows_parts(&self, value: Value) -> bool {
        match value.tag {
            Tag::Iterator => {
                matches!(Type::ALL[value.extra() as usize], Type::Count | Type::Repeat)
            }
            _ => self.kind_of(value).or_else(|| self.ordered_view(value)).is_some_and(|ty| {
                (Type::FrozenSet as u8..=Type::Partial as u8).contains(&(ty as u8))
            }),
        }
    }
}

impl Printer<'_> {
    pub fn parts(&mut self, value: Value) -> Result<()> {
        let m = self.m;
        let ty = Type::from_value(m.type_of(value)).expect("it is built in");
        let name = ty.name().trim_start_matches("collections.").trim_start_matches("itertools.");
        let entries = || m.table(value).iter().map(|entry| [entry.key(), entry.value()]);
        self.name(name)?;
        match ty {
            Type::FrozenSet | Type::Counter | Type::OrderedDict if m.table(value).len() == 0 => {
                self.name("()")
            }
            Type::FrozenSet => self.listed("({", entries(), "})", |this, [key, _]| this.value(key)),
            Type::Counter if !self.is_glimpse => self.pairs(self.by_count(value)?),
            Type::Counter | Type::OrderedDict => self.pairs(entries()),
            Type::OrderedKeys | Type::OrderedValues => {
                let at = usize::from(ty == Type::OrderedValues);
                self.listed("([", entries(), "])", |this, pair| this.value(pair[at]))
            }
            Type::OrderedItems => self.listed("([", entries(), "])", |this, pair| {
                this.listed("(", &pair, ")", Self::item)
            }),
            Type::Count | Type::Repeat => {
                let Kind::Native(state) = m.heap().iter(value).kind else { unreachable!() };
                let (parts, default) =
                    (m.seq(state), if ty == Type::Count { Value::int(1) } else { Value::NONE });
                let is_default = parts[1].is(default) || parts[1].is(Value::bool(true));
                self.listed("(", &parts[..if is_default { 1 } else { 2 }], ")", Self::item)
            }
            Type::Partial => {
                let parts = m.seq(value);
                self.out.push('(');
                self.value(parts[0])?;
                for &argument in m.items_of(parts[1]).iter() {
                    self.out.push_str(", ");
                    self.value(argument)?;
                }
                for entry in m.table(parts[2]).iter() {
                    self.out.push_str(", ");
                    self.field(m.text(entry.key()).as_deref().unwrap_or("?"), entry.value())?;
                }
                self.name(")")
            }
            _ => self.listed("(", m.seq(value), ")", Self::item),
        }
    }

    fn pairs(&mut self, pairs: impl IntoIterator<Item = [Value; 2]>) -> Result<()> {
        self.listed("({", pairs, "})", |this, [key, value]| {
            this.value(key)?;
            this.out.push_str(": ");
            this.value(value)
        })
    }

    /// The keys and counts of a `Counter`, the commonest first.
    fn by_count(&self, counter: Value) -> Result<Vec<[Value; 2]>> {
        let table = self.m.table(counter);
        let len = table.len() as u64;
        self.pay(len * u64::from(u64::BITS - len.leading_zeros()) * COMPARISON)?;
        let mut pairs: Vec<_> = table.iter().map(|entry| [entry.key(), entry.value()]).collect();
        if pairs.iter().any(|[_, count]| count.as_number().is_none_or(f64::is_nan)) {
            return refuse!(self.m, TypeError, "a Counter whose counts are not numbers cannot be shown";
                "write dict(counter)");
        }
        // Integers that round to one float differ by what the rounding lost.
        pairs.sort_by_cached_key(|[_, count]| {
            let x = count.as_number().unwrap_or_default() + 0.0;
            let bits = x.to_bits() as i64;
            let lost = count.as_int().map_or(0, |n| (i128::from(n) - x as i128) as i64);
            Reverse((if bits < 0 { bits ^ i64::MAX } else { bits }, lost))
        });
        Ok(pairs)
    }
}
