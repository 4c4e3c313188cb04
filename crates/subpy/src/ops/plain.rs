//! The operators on those operands for which they run no script code and make nothing, as a
//! formula needs them. `None` stands for any other operands, and for an error.

use subpy_syntax::ast::CmpOp;

use crate::Machine;
use crate::runtime::{Key, Question, Special};
use crate::value::{Tag, Value};

/// The longest list or tuple that is looked through before that is paid for.
const MOST_SCANNED: usize = 16;

const IDENTITY: Key = Key::new(Question::Identity, 0);

fn is_flat(value: Value) -> bool {
    !value.in_heap() || value.tag == Tag::Str
}

impl Machine {
    #[inline(never)]
    pub(crate) fn plain_truth(&mut self, value: Value) -> Option<bool> {
        if !self.is_object(value) {
            return (!value.is(Value::NOT_IMPLEMENTED)).then(|| self.truth(value));
        }
        self.lacks_all(value, [Special::BOOL, Special::LEN]).then_some(true)
    }

    #[inline(never)]
    pub(crate) fn plain_test(&mut self, op: CmpOp, a: Value, b: Value) -> Option<bool> {
        let is_plain = match (op, b.tag) {
            (CmpOp::Is | CmpOp::IsNot, _) => true,
            (CmpOp::In | CmpOp::NotIn, Tag::List | Tag::Tuple) => {
                let has_identity = self.has_identity(a);
                let is_alike = |&item: &Value| match has_identity {
                    true => item.tag == a.tag && item.extra() == a.extra(),
                    false => is_flat(item),
                };
                let items = self.seq(b);
                (has_identity || is_flat(a))
                    && items.len() <= MOST_SCANNED
                    && items.iter().all(is_alike)
            }
            (CmpOp::In | CmpOp::NotIn, tag) => {
                is_flat(a) && matches!(tag, Tag::Short | Tag::Str | Tag::Pair)
            }
            (CmpOp::Eq | CmpOp::Ne, Tag::Instance) => {
                a.tag == b.tag && a.extra() == b.extra() && self.has_identity(a)
            }
            _ => is_flat(a) && is_flat(b),
        };
        is_plain.then(|| self.attempt(|m| m.test(op, a, b)))?
    }

    #[inline(never)]
    pub(crate) fn plain_item(&mut self, object: Value, index: Value) -> Option<Value> {
        match object.tag {
            Tag::Dict => {
                let at = self.plain_position(object, index)??;
                Some(self.table(object).entry(at).value())
            }
            Tag::Short | Tag::Str | Tag::Pair | Tag::Deque if index.tag == Tag::Int => {
                self.attempt(|m| m.item_of_any(object, index))
            }
            _ => self.quick_item(object, index),
        }
    }

    /// Where a dict or a set has a key, if it does.
    #[inline(always)]
    pub(crate) fn plain_position(&mut self, table: Value, key: Value) -> Option<Option<usize>> {
        let is_plain = matches!(table.tag, Tag::Dict | Tag::Set) && self.is_plain_key(table, key);
        is_plain.then(|| self.attempt(|m| m.find(table, key)))?
    }

    /// As `plain_item`, for a short string in a small dict.
    #[inline(always)]
    pub(crate) fn plain_value(&self, dict: Value, key: Value) -> Option<Value> {
        self.quick_value(dict, key).filter(|_| !self.table(dict).is_visible())
    }

    #[inline(always)]
    fn is_plain_key(&self, table: Value, key: Value) -> bool {
        let table = self.table(table);
        let is_short = key.tag == Tag::Short && table.is_small() && !table.is_visible();
        // Any other search might come upon a key that has an `__eq__`.
        let is_held = || key.tag == Tag::Str && table.is_small() && table.scan(key).is_some();
        (key.is_exact() && table.is_exact()) || is_short || is_held()
    }

    /// `a == b`, if that is whether they are the same.
    #[inline(always)]
    pub(crate) fn plainly_equal(&self, a: Value, b: Value) -> Option<bool> {
        let is_identity = || a.extra() == b.extra() && self.recall(a, IDENTITY).is_some();
        (a.tag == b.tag && (a.is_exact() || is_identity())).then_some(a.bits == b.bits)
    }

    /// Whether it is an instance that equals only itself, as the members of an enum do.
    fn has_identity(&mut self, value: Value) -> bool {
        let is_so = self.lacks_all(value, [Special::EQ, Special::NE]);
        if is_so {
            self.remember(value, IDENTITY, 0);
        }
        is_so
    }

    #[inline(always)]
    fn lacks_all(&mut self, instance: Value, specials: [Special; 2]) -> bool {
        specials.into_iter().all(|which| self.lacks(instance, which.name()))
    }
}
