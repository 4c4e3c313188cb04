//! What `**` does in a dict display and in a call.

use crate::price::{ARGUMENT, COPIED_BYTES, ENTRY, OBJECT};
use crate::runtime::{Keyword, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail, refuse};

impl Machine {
    /// Adds `key: value` to a rooted dict, or all of `**value` if there is no key.
    pub(crate) fn merge_part(
        &mut self,
        dict: Value,
        key: Option<Value>,
        value: Value,
        in_call: bool,
    ) -> Result<()> {
        if let Some(key) = key {
            let (before, ()) =
                (self.table(dict).len(), self.holding([key], |m| m.insert(dict, key, value))?);
            if in_call && self.table(dict).len() == before {
                return fail!(
                    self,
                    TypeError,
                    "got multiple values for keyword argument {}",
                    self.show(key)
                );
            }
            return Ok(());
        }
        if value.tag != Tag::Dict {
            if self.special(value, Special::GET_ITEM)?.is_some() {
                return refuse!(
                    self,
                    TypeError,
                    "in Sub-Python `**` takes only a dict, not '{}'",
                    self.type_name(value)
                );
            }
            return fail!(self, TypeError, "'{}' object is not a mapping", self.type_name(value);
                "`**` spreads the keys and values of a dict");
        }
        self.holding([value], |m| {
            let mut cursor = m.cursor(value)?;
            while let Some([key, value]) = m.step_table(&mut cursor)? {
                m.pay(ENTRY)?;
                m.merge_part(dict, Some(key), value, in_call)?;
            }
            Ok(())
        })
    }

    /// Calls a rooted `callee` with the arguments on the stack from `start` on, and the dict `named`.
    pub(crate) fn invoke_with_dict(
        &mut self,
        callee: Value,
        start: usize,
        named: Value,
    ) -> Result<Value> {
        let (mut keywords, mut cursor) = (Vec::new(), self.cursor(named)?);
        while let Some([key, value]) = self.step_table(&mut cursor)? {
            let Some(text) = self.text(key) else {
                // Some of CPython's built-ins, such as `partial` and `str.format`, never look.
                let failed = fail!(self, TypeError, "keywords must be strings");
                let is_native = matches!(callee.tag, Tag::Native | Tag::Method | Tag::Type);
                return failed.map_err(|raised| if is_native { self.refusal() } else { raised });
            };
            self.pay(ARGUMENT + OBJECT + text.size() as u64 / COPIED_BYTES)?;
            keywords.push(Keyword::computed(&text));
            self.stack.push(value);
        }
        self.invoke(callee, start, &keywords)
    }
}
