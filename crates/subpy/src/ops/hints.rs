//! What to tell a beginner whose operands do not fit their operator.

use subpy_message::{Message, msg};
use subpy_syntax::ast::BinOp;

use super::arithmetic::repeats;
use crate::Machine;
use crate::runtime::Special;
use crate::value::{Tag, Value};

/// Whether one side passes each test, in either order.
fn pairs(a: Value, b: Value, one: fn(Value) -> bool, other: fn(Value) -> bool) -> bool {
    (one(a) && other(b)) || (one(b) && other(a))
}

fn is_number(value: Value) -> bool {
    value.as_number().is_some()
}

pub(super) const ONE_ITEM: Message = msg!("to add one item to a list, write items.append(item)");

impl Machine {
    pub(super) fn arithmetic_hint(&self, op: BinOp, a: Value, b: Value) -> Option<Message> {
        Some(match op {
            _ if a.tag == Tag::Instance || b.tag == Tag::Instance => {
                let [own, reflected, _] = Special::operator(op);
                let (symbol, method) =
                    (op.symbol(), if a.tag == Tag::Instance { own } else { reflected }.name().text);
                msg!(
                    "for `{symbol}` to work on it here, its class needs a method `{method}` that takes the other side"
                )
            }
            BinOp::Add if pairs(a, b, Value::is_str, is_number) => {
                msg!(
                    "to join text and a number, write an f-string such as f\"hp {{hp}}\"; to add them, \
                 make a number of the text with int() or float()"
                )
            }
            BinOp::Add if a.tag == Tag::List && !b.is_none() => ONE_ITEM,
            BinOp::Mul if pairs(a, b, |side| repeats(side) && !side.is_str(), is_number) => {
                msg!(
                    "`*` repeats a sequence a whole number of times; to scale each item, write [x * k \
                 for x in items]"
                )
            }
            BinOp::Mul if pairs(a, b, Value::is_str, is_number) => {
                msg!("text is repeated a whole number of times; int(x) makes a whole number")
            }
            BinOp::BitXor if is_number(a) && is_number(b) => {
                msg!("a power is written `**`; `^` works on the bits of integers")
            }
            BinOp::BitAnd | BinOp::BitOr if is_number(a) && is_number(b) => {
                msg!(
                    "conditions are joined with `and` and `or`; `&` and `|` work on the bits of \
                 integers"
                )
            }
            _ if a.is_tuple() && b.is_tuple() => {
                msg!("tuples are not vectors; work on each part, as in (a[0] - b[0], a[1] - b[1])")
            }
            _ => return self.operand_hint(a, b),
        })
    }

    /// `is_inner` says that the two are items of what was compared.
    pub(super) fn order_hint(&self, a: Value, b: Value, is_inner: bool) -> Message {
        if a.tag == Tag::Instance && !is_inner {
            return msg!(
                "give its class a method `__lt__`, or compare one of its attributes, as with key="
            );
        }
        if is_inner {
            return msg!(
                "tuples that tie are ordered by their next item; put a number before it, or use \
                    key="
            );
        }
        self.operand_hint(a, b).unwrap_or(msg!(
            "compare numbers with numbers and text with text; to sort other things, give key="
        ))
    }

    /// The slips that break any operator.
    fn operand_hint(&self, a: Value, b: Value) -> Option<Message> {
        Some(if a.is_none() || b.is_none() {
            msg!(
                "one side is None, which is also what a function gives if it ends without `return`; \
             test for it with `is None`"
            )
        } else if self.is_callable(a) || self.is_callable(b) {
            msg!("one side is a function; write () after its name to call it")
        } else if pairs(a, b, Value::is_str, is_number) {
            msg!(
                "one side is text, not a number; leave out the quotes, or convert it with int() or \
             float()"
            )
        } else if pairs(a, b, Value::is_tuple, is_number) {
            msg!(
                "one side is a tuple, as a comma makes; pick one item, as in pair[0], and write \
             fractions with a point"
            )
        } else if pairs(a, b, |side| side.tag == Tag::List, is_number) {
            msg!(
                "one side is a whole list; use one item, as in items[0], or its length, len(items)"
            )
        } else if a.tag == Tag::Record || b.tag == Tag::Record {
            msg!("one side is a whole record; read one of its parts, with a dot")
        } else {
            return None;
        })
    }
}
