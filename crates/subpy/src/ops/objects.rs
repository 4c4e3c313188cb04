//! The operators on what has a class: each tries special methods in Python's order.

use subpy_syntax::ast::{BinOp, CmpOp, UnaryOp};

use super::equality::Walk;
use crate::heap::{Cursor, Iter, Kind};
use crate::price::OBJECT;
use crate::runtime::{Part, Special};
use crate::value::{Tag, Value};
use crate::{ErrorKind, Machine, Result, Type, fail};

/// What `b op a` asks, if `a op b` is the question.
fn mirrored(op: CmpOp) -> CmpOp {
    match op {
        CmpOp::Lt => CmpOp::Gt,
        CmpOp::Le => CmpOp::Ge,
        CmpOp::Gt => CmpOp::Lt,
        CmpOp::Ge => CmpOp::Le,
        same => same,
    }
}

/// Whether both come from `tuple` or both from `int`, and so can be compared as that.
#[inline(always)]
pub(crate) fn share_a_builtin(a: Value, b: Value) -> bool {
    (a.is_tuple() && b.is_tuple()) || (a.as_int().is_some() && b.as_int().is_some())
}

impl Machine {
    /// The answer of a special method, unless there is none or it gives `NotImplemented`.
    #[inline(always)]
    fn answer(&mut self, which: Special, a: Value, b: Value) -> Result<Option<Value>> {
        Ok(self.call_special(which, [a, b])?.filter(|result| !result.is(Value::NOT_IMPLEMENTED)))
    }

    /// Whether the type of `b` comes from that of `a`, and so has the first word.
    #[inline(always)]
    fn is_more_special(&self, b: Value, a: Value) -> Result<bool> {
        if !self.is_object(b) || (a.tag == b.tag && a.class().is_some() && a.extra() == b.extra()) {
            return Ok(false);
        }
        let (a, b) = (self.type_of(a), self.type_of(b));
        Ok(!a.is(b) && self.is_subclass(b, a)?)
    }

    /// `a op b` by their special methods, unless none has an answer.
    #[inline(never)]
    pub(super) fn object_binary(
        &mut self,
        op: BinOp,
        in_place: bool,
        a: Value,
        b: Value,
    ) -> Result<Option<Value>> {
        let [own, reflected, changing] = Special::operator(op);
        if in_place && let Some(result) = self.answer(changing, a, b)? {
            return Ok(Some(result));
        }
        // In CPython `*=` repeats its right side only for a built-in number on its left.
        let is_row = matches!(b.tag, Tag::List | Tag::Deque) || b.is_tuple() || b.is_str();
        if in_place && op == BinOp::Mul && a.tag == Tag::IntMember && is_row && !self.is_object(b) {
            return fail!(self, TypeError, "unsupported operand type(s) for *=: '{}' and '{}'",
                self.type_name(a), self.type_name(b); "write `x = x * items`");
        }
        // A dict's `|=` and a Counter's like it take anything, as `update` does.
        let is_counting =
            self.is_counter(a) && matches!(op, BinOp::Add | BinOp::Sub | BinOp::BitAnd);
        if in_place && a.tag == Tag::Dict && (op == BinOp::BitOr || is_counting) {
            return Ok(None);
        }
        let mut has_asked = false;
        if self.is_more_special(b, a)? {
            let (theirs, ours) = (self.special(b, reflected)?, self.special(a, reflected)?);
            has_asked = theirs.is_some_and(|theirs| !ours.is_some_and(|ours| ours.is(theirs)));
            if has_asked && let Some(result) = self.answer(reflected, b, a)? {
                return Ok(Some(result));
            }
        }
        if let Some(result) = self.answer(own, a, b)? {
            return Ok(Some(result));
        }
        // A string formats anything.
        if has_asked || self.type_of(a).is(self.type_of(b)) || (op == BinOp::Mod && a.is_str()) {
            return Ok(None);
        }
        self.answer(reflected, b, a)
    }

    pub(super) fn object_unary(&mut self, op: UnaryOp, value: Value) -> Result<Option<Value>> {
        let which = [Special::NEG, Special::POS, Special::INVERT][op as usize];
        match self.call_special(which, [value])? {
            None if value.tag == Tag::IntMember => self.unary(op, value.plain()).map(Some),
            result => Ok(result),
        }
    }

    /// `a op b` by the special methods of one side. `!=` is the opposite of `==` unless it is defined.
    #[inline(always)]
    pub(crate) fn own_comparison(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
    ) -> Result<Option<Value>> {
        // `tuple` and `int` have a `!=` of their own.
        if op != CmpOp::Ne || a.tag != Tag::Instance || self.special(a, Special::NE)?.is_some() {
            return self.answer(Special::comparison(op), a, b);
        }
        let Some(equal) = self.answer(Special::EQ, a, b)? else { return Ok(None) };
        self.holding([a, b], |m| m.is_true(equal)).map(|equal| Some(Value::bool(!equal)))
    }

    /// `a op b` by their special methods, unless none has an answer.
    #[inline(never)]
    pub(super) fn object_comparison(
        &mut self,
        op: CmpOp,
        a: Value,
        b: Value,
        walk: Walk,
    ) -> Result<Option<Value>> {
        if let Some(holds) = self.compare_plain_fields(op, a, b)? {
            return Ok(Some(Value::bool(holds)));
        }
        // The data that it is inside takes native stack too.
        self.descending(walk.weight(), |m| m.ask_both_sides(op, a, b))
    }

    #[inline(always)]
    fn ask_both_sides(&mut self, op: CmpOp, a: Value, b: Value) -> Result<Option<Value>> {
        let mut sides = [(op, a, b), (mirrored(op), b, a)];
        if self.is_more_special(b, a)? {
            sides.reverse();
        }
        for (op, a, b) in sides {
            let has_own = self.special(a, Special::comparison(op))?.is_some();
            if (has_own || op == CmpOp::Ne)
                && let Some(result) = self.own_comparison(op, a, b)?
            {
                return Ok(Some(result));
            }
            // What it has from `tuple` or `int` answers before the other side is asked.
            let is_builtin_pair = share_a_builtin(a, b);
            // Between two of one class, `==` is missing on both sides or on neither.
            if !has_own
                && (is_builtin_pair
                    || (op == CmpOp::Eq && a.class().is_some() && a.extra() == b.extra()))
            {
                break;
            }
        }
        Ok(None)
    }

    #[inline(never)]
    pub(super) fn object_truth(&mut self, value: Value) -> Result<bool> {
        match self.call_special(Special::BOOL, [value])? {
            Some(Value { tag: Tag::Bool, bits }) => Ok(bits != 0),
            Some(other) => fail!(
                self,
                TypeError,
                "__bool__ should return bool, returned {}",
                self.type_name(other)
            ),
            None => Ok(self.object_len(value)?.map_or_else(|| self.truth(value), |len| len > 0)),
        }
    }

    /// `len(value)` by `__len__`, or the number of an enum's members.
    pub(crate) fn object_len(&mut self, value: Value) -> Result<Option<i64>> {
        if let Some(members) = self.enum_members(value) {
            return Ok(Some(self.seq(members).len() as i64));
        }
        let Some(len) = self.call_special(Special::LEN, [value])? else { return Ok(None) };
        match len.as_int() {
            Some(len @ 0..) => Ok(Some(len)),
            Some(_) => fail!(self, ValueError, "__len__() should return >= 0"),
            None => fail!(
                self,
                TypeError,
                "'{}' object cannot be interpreted as an integer",
                self.type_name(len)
            ),
        }
    }

    /// The list of them, if `value` is an enum.
    pub(crate) fn enum_members(&self, value: Value) -> Option<Value> {
        self.is_enum(value).then(|| self.sure_part(value, Part::Members))
    }

    /// What `iter(value)` gives by `__iter__` or `__getitem__`.
    pub(crate) fn object_iterator(&mut self, value: Value) -> Result<Option<Value>> {
        let Some(iterator) = self.call_special(Special::ITER, [value])? else {
            let is_indexed = self.special(value, Special::GET_ITEM)?.is_some();
            let kind = Kind::Indexed { object: value, next: 0, step: 1 };
            return is_indexed
                .then(|| self.new_iterator(Type::Iterator, Iter::new(kind, Cursor::Done)))
                .transpose();
        };
        if iterator.tag == Tag::Iterator || self.special(iterator, Special::NEXT)?.is_some() {
            return Ok(Some(iterator));
        }
        fail!(self, TypeError, "iter() returned non-iterator of type '{}'", self.type_name(iterator);
            "let `__iter__` use `yield`, or return iter(...)")
    }

    /// The start of what has a class or is an enum, if that can be walked through.
    #[inline(never)]
    pub(super) fn object_cursor(&mut self, value: Value) -> Result<Option<Cursor>> {
        let Some(source) = self
            .enum_members(value)
            .map_or_else(|| self.object_iterator(value), |list| Ok(Some(list)))?
        else {
            return Ok(None);
        };
        if !self.is_object(source) {
            return self.cursor(source).map(Some);
        }
        let iterator =
            self.new_iterator(Type::Iterator, Iter::new(Kind::Object(source), Cursor::Done))?;
        Ok(Some(Cursor::Shared(iterator)))
    }

    /// What `reversed(value)` gives by `__reversed__`, or by `__len__` and `__getitem__`.
    pub(crate) fn object_reversed(&mut self, value: Value) -> Result<Option<Value>> {
        if let Some(iterator) = self.call_special(Special::REVERSED, [value])? {
            return Ok(Some(iterator));
        }
        let len = if self.special(value, Special::GET_ITEM)?.is_some() {
            self.object_len(value)?
        } else {
            None
        };
        let kind = len.map(|len| Kind::Indexed { object: value, next: len - 1, step: -1 });
        kind.map(|kind| self.new_iterator(Type::Reversed, Iter::new(kind, Cursor::Done)))
            .transpose()
    }

    /// The next item of an iterator over `object[next]`, which ends for good at an `IndexError`.
    pub(super) fn step_indexed(
        &mut self,
        iterator: Value,
        object: Value,
        next: i64,
        step: i8,
    ) -> Result<Option<Value>> {
        if next < 0 {
            return Ok(None);
        }
        let ends = [ErrorKind::IndexError, ErrorKind::StopIteration];
        let item = self.catching_any(&ends, |m| m.nested(|m| m.item(object, Value::int(next))))?;
        let next = if item.is_some() { next + i64::from(step) } else { -1 };
        self.iter_mut(iterator).kind = Kind::Indexed { object, next, step };
        Ok(item)
    }

    /// The next item of something that has `__next__`.
    pub(super) fn step_object(&mut self, object: Value) -> Result<Option<Value>> {
        self.catching_any(&[ErrorKind::StopIteration], |m| m.nested(|m| m.next_of_object(object)))
    }

    pub(crate) fn next_of_object(&mut self, object: Value) -> Result<Value> {
        match self.call_special(Special::NEXT, [object])? {
            Some(item) => Ok(item),
            None => {
                fail!(self, TypeError, "'{}' object is not an iterator", self.type_name(object);
                "write next(iter(items)), or items[0]")
            }
        }
    }

    /// `item in container` by `__contains__`, or for an enum.
    pub(super) fn object_contains(
        &mut self,
        container: Value,
        item: Value,
    ) -> Result<Option<bool>> {
        if self.is_enum(container) {
            let is_member = self.type_of(item).is(container);
            return Ok(Some(is_member || self.enum_member(container, item)?.is_some()));
        }
        let found = self.call_special(Special::CONTAINS, [container, item])?;
        found.map(|found| self.is_true(found)).transpose()
    }

    /// The member of an enum that has this value.
    pub(crate) fn enum_member(&mut self, class: Value, value: Value) -> Result<Option<Value>> {
        let by_value = self.sure_part(class, Part::ByValue);
        self.holding([class, value], |m| {
            if let Some(found) =
                m.catching_any(&[ErrorKind::TypeError], |m| m.get(by_value, value))?
            {
                return Ok(found);
            }
            // What cannot be hashed is compared with each.
            let (members, mut at) = (m.sure_part(class, Part::Members), 0);
            while let Some(member) = m.nth(members, at) {
                m.pay_items(4)?;
                if m.same(m.stored(member, "value").unwrap_or(Value::NONE), value)? {
                    return Ok(Some(member));
                }
                at += 1;
            }
            Ok(None)
        })
    }

    /// `object[index]` by `__getitem__`, as the name of an enum's member, or as a type's alias.
    #[inline(never)]
    pub(super) fn object_item(&mut self, object: Value, index: Value) -> Result<Option<Value>> {
        if self.is_enum(object) {
            if !index.is_str() {
                self.holding([object, index], |m| m.hash(index))?;
            }
            let named = self.text(index).and_then(|name| self.defined(object, &name));
            let member = named.filter(|&member| self.type_of(member).is(object));
            return member.map_or_else(
                || self.key_error(self.sure_part(object, Part::Attributes), index),
                |member| Ok(Some(member)),
            );
        }
        if is_generic(object) {
            self.pay(OBJECT)?;
            let origin = if object.is_a(Type::Alias) { Value::NONE } else { object };
            return self.new_object(Type::Alias, &[origin]).map(Some);
        }
        self.call_special(Special::GET_ITEM, [object, index])
    }

    /// `a | b` for two types, which `isinstance` can take.
    pub(super) fn union(&mut self, a: Value, b: Value) -> Result<Option<Value>> {
        let is_type = |side: Value| side.is_type() || is_generic(side) || side.is_none();
        if !is_type(a) || !is_type(b) || (a.is_none() && b.is_none()) {
            return Ok(None);
        }
        self.pay(OBJECT)?;
        self.new_object(Type::Alias, &[a, b]).map(Some)
    }
}

/// Whether `value[...]` is a type for annotations.
fn is_generic(value: Value) -> bool {
    use crate::Type::{
        Alias, Counter, DefaultDict, Deque, Dict, Enumerate, FrozenSet, List, OrderedDict, Set,
        Tuple,
    };
    let generic = [
        List,
        Tuple,
        Dict,
        Set,
        FrozenSet,
        Deque,
        DefaultDict,
        Counter,
        OrderedDict,
        Type::Type,
        Enumerate,
    ];
    value.is_a(Alias) || value.is_annotation() || generic.iter().any(|ty| value.is(ty.value()))
}
