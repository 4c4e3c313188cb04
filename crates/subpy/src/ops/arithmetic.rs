//! The unary and binary operators on every type.

use subpy_syntax::ast::{BinOp, UnaryOp};

use super::hints::ONE_ITEM;
use super::number::negated;
use crate::price::{ITEM, OBJECT};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Result, fail, msg};

impl Machine {
    /// Whether `if` takes `value` as true.
    #[inline(always)]
    pub fn is_true(&mut self, value: Value) -> Result<bool> {
        self.may_run_script([value]);
        match value.tag {
            Tag::Bool | Tag::Int | Tag::None => Ok(value.bits != 0),
            Tag::List => Ok(!self.seq(value).is_empty()),
            _ => self.is_other_true(value),
        }
    }

    #[inline(never)]
    fn is_other_true(&mut self, value: Value) -> Result<bool> {
        if value.is(Value::NOT_IMPLEMENTED) {
            return fail!(
                self,
                TypeError,
                "NotImplemented should not be used in a boolean context"
            );
        }
        if self.is_object(value) { self.object_truth(value) } else { Ok(self.truth(value)) }
    }

    /// Whether `if` takes a value of a built-in type as true. This runs no script code.
    #[inline(always)]
    pub fn truth(&self, value: Value) -> bool {
        match value.tag {
            Tag::Bool | Tag::Int | Tag::None => value.bits != 0,
            Tag::List => !self.seq(value).is_empty(),
            _ => self.truth_of_other(value),
        }
    }

    #[inline(never)]
    fn truth_of_other(&self, value: Value) -> bool {
        match value.tag {
            Tag::Float | Tag::IntMember => value.as_number() != Some(0.0),
            _ => self.size(value) != Some(0),
        }
    }

    #[inline(always)]
    pub(crate) fn unary(&mut self, op: UnaryOp, value: Value) -> Result<Value> {
        self.may_run_script([value]);
        match (op, value.tag) {
            (UnaryOp::Not, _) => self.is_true(value).map(|is_true| Value::bool(!is_true)),
            (UnaryOp::Minus, Tag::Float | Tag::Int | Tag::Bool) => {
                negated(value).map_or_else(|| self.int_overflow(), Ok)
            }
            (UnaryOp::Plus, Tag::Float) => Ok(value),
            (UnaryOp::Plus, Tag::Int | Tag::Bool) => Ok(Value::int(value.i64())),
            (UnaryOp::Invert, Tag::Int | Tag::Bool) => Ok(Value::int(!value.i64())),
            (UnaryOp::Plus | UnaryOp::Minus, Tag::Dict) if self.is_counter(value) => {
                self.signed_counts(value, op == UnaryOp::Minus)
            }
            _ => match self.object_unary(op, value)? {
                Some(result) => Ok(result),
                None => self.bad_operand(["unary -", "unary +", "unary ~"][op as usize], value),
            },
        }
    }

    #[cold]
    pub(crate) fn bad_operand(&self, operation: &str, value: Value) -> Result<Value> {
        fail!(self, TypeError, "bad operand type for {operation}: '{}'", self.type_name(value))
    }

    /// `a op b`, or `a op= b`.
    #[inline(always)]
    pub(crate) fn binary(
        &mut self,
        op: BinOp,
        in_place: bool,
        a: Value,
        b: Value,
    ) -> Result<Value> {
        self.may_run_script([a, b]);
        if op == BinOp::Add && a.is_str() && b.is_str() {
            self.concatenate_text(a, b)
        } else {
            self.binary_other(op, in_place, a, b)
        }
    }

    #[inline(never)]
    fn binary_other(&mut self, op: BinOp, in_place: bool, a: Value, b: Value) -> Result<Value> {
        if (self.is_object(a) || self.is_object(b))
            && let Some(result) = self.object_binary(op, in_place, a, b)?
        {
            return Ok(result);
        }
        let (a, b) = (a.plain(), if a.is_str() && op == BinOp::Mod { b } else { b.plain() });
        if let Some(result) = self.numeric(op, a, b) {
            return result;
        }
        let is_view = |value: Value| matches!(value.tag, Tag::Keys | Tag::Items);
        match (op, a.tag, b.tag) {
            (BinOp::Add, Tag::List, _) if in_place => {
                if b.tag != Tag::Instance {
                    self.cursor(b).map_err(|_| self.hint(ONE_ITEM))?;
                }
                self.holding([a, b], |m| m.extend(a, b)).map(|()| a)
            }
            (BinOp::Add, Tag::List, Tag::List) => {
                self.pay(OBJECT)?;
                self.list_from([a, b].map(|list| (list, 0..self.seq(list).len())))
            }
            (BinOp::Add, Tag::Tuple | Tag::Pair, Tag::Tuple | Tag::Pair) => {
                self.concatenate_tuples(a, b)
            }
            (BinOp::Add, Tag::Deque, _) if in_place || b.tag == Tag::Deque => {
                self.pay(OBJECT)?;
                let sum = if in_place { a } else { self.copy_deque(a)? };
                self.holding([sum, b], |m| m.extend_deque(sum, b, true)).map(|()| sum)
            }
            (BinOp::Mul, _, Tag::Int | Tag::Bool) if repeats(a) => {
                self.repeat(a, b.i64(), in_place)
            }
            (BinOp::Mul, Tag::Int | Tag::Bool, _) if repeats(b) => self.repeat(b, a.i64(), false),
            (BinOp::Mod, Tag::Short | Tag::Str, _) => self.percent(a, b),
            (_, Tag::Dict | Tag::Set, _) if self.has_own_operator(op, in_place, a, b) => {
                self.holding([a, b], |m| m.own_operator(op, in_place, a, b))
            }
            (BinOp::BitOr, Tag::Dict, _) if in_place || b.tag == Tag::Dict => {
                self.merge(a, b, in_place)
            }
            (BinOp::BitAnd, ..) if is_view(a) || is_view(b) => {
                self.holding([a, b], |m| m.intersect_view(a, b))
            }
            (BinOp::BitOr | BinOp::BitAnd | BinOp::BitXor | BinOp::Sub, ..)
                if (a.tag == Tag::Set && b.tag == Tag::Set) || is_view(a) || is_view(b) =>
            {
                self.holding([a, b], |m| m.set_operator(op, in_place && b.tag == Tag::Set, a, b))
            }
            (BinOp::BitOr, ..) => self.union(a, b)?.map_or_else(|| self.mismatch(op, a, b), Ok),
            _ => self.mismatch(op, a, b),
        }
    }

    #[cold]
    fn mismatch(&self, op: BinOp, a: Value, b: Value) -> Result<Value> {
        let hint = self.arithmetic_hint(op, a, b);
        let (symbol, a, b) = (op.symbol(), self.type_name(a), self.type_name(b));
        let message = msg!("unsupported operand type(s) for {symbol}: '{a}' and '{b}'");
        Err(self.raise(ErrorKind::TypeError, message, hint))
    }

    #[inline(never)]
    fn concatenate_text(&mut self, a: Value, b: Value) -> Result<Value> {
        self.pay(OBJECT)?;
        let (left, right) = (self.str_of(a).size(), self.str_of(b).size());
        if left + right <= Value::SHORT_MAX {
            let bits = a.bits + (b.bits << 8 >> 8 << (8 * left)) + ((right as u64) << 56);
            return Ok(Value { tag: Tag::Short, bits });
        }
        self.joined(a, b, left as u64 + right as u64)
    }

    fn concatenate_tuples(&mut self, a: Value, b: Value) -> Result<Value> {
        self.pay(OBJECT)?;
        let len = self.items_of(a).len() + self.items_of(b).len();
        self.build_sequence(Tag::Tuple, len as u64, |m, out| {
            out.extend_from_slice(&m.items_of(a));
            out.extend_from_slice(&m.items_of(b));
        })
    }

    fn repeat(&mut self, sequence: Value, times: i64, in_place: bool) -> Result<Value> {
        self.pay(OBJECT)?;
        let len = self.size(sequence).unwrap_or(0);
        let times = if len == 0 { 0 } else { times.max(0) as u64 };
        if sequence.is_str() {
            let size = times.saturating_mul(self.str_of(sequence).size() as u64);
            return self.build_str(size, self.str_of(sequence).all_ascii(), |m, out| {
                let (start, size) = (out.len(), size as usize);
                if times > 0 {
                    m.str_of(sequence).push_to(out);
                }
                while let done = out.len() - start
                    && done < size
                {
                    out.extend_from_within(start..start + done.min(size - done));
                }
            });
        }
        if in_place && sequence.tag == Tag::Deque && (times == 1 || len == 0) {
            // This is no change, so a loop over the deque goes on.
            return Ok(sequence);
        }
        let source = if sequence.tag == Tag::Deque {
            self.scoped(|m| m.collect(sequence))?
        } else {
            sequence
        };
        let tag = if sequence.is_tuple() { Tag::Tuple } else { Tag::List };
        let total = times.saturating_mul(len);
        let repeated = self.build_sequence(tag, total, |m, out| match *m.items_of(source) {
            [only] => out.resize(total as usize, only),
            ref items => (0..times).for_each(|_| out.extend_from_slice(items)),
        })?;
        match sequence.tag {
            Tag::Deque => {
                let deque =
                    if in_place { sequence } else { self.new_deque(self.deque(sequence).maxlen)? };
                self.deque_mut(deque).items.clear();
                self.holding([deque], |m| m.extend_deque(deque, repeated, true)).map(|()| deque)
            }
            Tag::List if in_place => {
                self.pay(len * ITEM)?;
                *self.seq_mut(sequence) = std::mem::take(self.seq_mut(repeated));
                Ok(sequence)
            }
            _ => Ok(repeated),
        }
    }

    pub(super) fn merge(&mut self, a: Value, b: Value, in_place: bool) -> Result<Value> {
        let merged = if in_place { a } else { self.copy_table(a)? };
        if !in_place && self.table(a).factory.is_unset() {
            self.table_mut(merged).factory = self.table(b).factory;
        }
        self.holding([merged, b], |m| m.update_dict(merged, b)).map(|()| merged)
    }
}

pub(super) fn repeats(value: Value) -> bool {
    matches!(value.tag, Tag::Short | Tag::Str | Tag::List | Tag::Tuple | Tag::Pair | Tag::Deque)
}
