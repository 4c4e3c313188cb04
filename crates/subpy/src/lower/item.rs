//! Reading `x[i]`, and `grid[y][x]` in one node.

use subpy_syntax::Span;

use super::Lowering;
use super::node::{Eval, Operand, both, by_shape, by_shapes};
use super::peek::Peek;
use super::sink::{General, Keep, Sink};
use crate::ir::{Expr, ExprKind};
use crate::runtime::{At, Register};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

struct Item(Span);

impl General for Item {
    #[inline(always)]
    fn apply(&self, m: &mut Machine, object: Value, index: Value) -> Result<Value> {
        m.item_of_any(object, index).at(m, &self.0)
    }
}

impl Item {
    fn node<S: Sink>(self, object: Operand, index: Operand, sink: S) -> S::Built {
        if let Some(key) = index.constant().filter(|key| key.tag == Tag::Short) {
            let quick = |m: &Machine, dict, key: Value| {
                m.quick_value(dict, Value { tag: Tag::Short, ..key })
            };
            return by_shape!(object => sink.build_quick((object, key), quick, self));
        }
        if let Some(key) = index.constant().filter(|key| key.tag == Tag::Str) {
            return by_shape!(object => sink.build_quick((object, key), Machine::literal_value, self));
        }
        let (peek, quick) = (Peek::item(&object, &index), Machine::quick_item);
        let built = by_shapes!(object, index => sink.build_quick((object, index), quick, self));
        S::peekable(built, peek)
    }

    #[inline(never)]
    fn apply_apart(&self, m: &mut Machine, object: Value, index: Value) -> Result<Value> {
        self.apply(m, object, index)
    }
}

/// `variable[index]` as the operand of another node.
struct Row<I>(Register, I, Item);

impl<I: Eval> Eval for Row<I> {
    #[inline(always)]
    fn eval(&self, m: &mut Machine) -> Result<Value> {
        let (object, index) = both(m, &self.0, &self.1)?;
        match m.quick_item(object, index) {
            Some(item) => Ok(item),
            None => self.2.apply_apart(m, object, index),
        }
    }
}

impl Lowering<'_> {
    pub(super) fn item<S: Sink>(
        &mut self,
        [object, index]: [Expr; 2],
        span: Span,
        sink: S,
    ) -> S::Built {
        let ExprKind::Item(parts) = object.kind else {
            return Item(span).node(self.expr(object), self.expr(index), sink);
        };
        let [outer, first] = parts.map(|part| self.expr(part));
        let (inner, second) = (Item(object.span), self.expr(index));
        let is_text = |index: &Operand| index.constant().is_some_and(Value::is_str);
        match outer {
            Operand::Variable { register, is_shared: false }
                if !is_text(&first) && !is_text(&second) =>
            {
                by_shape!(first => by_shape!(second => {
                    let operands = (Row(register, first, inner), second);
                    sink.build_quick(operands, Machine::quick_item, Item(span))
                }))
            }
            outer => Item(span).node(inner.node(outer, first, Keep), second, sink),
        }
    }
}
