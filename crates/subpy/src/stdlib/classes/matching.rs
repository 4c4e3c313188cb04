//! What a class pattern takes from its subject.

use crate::runtime::{Part, Special};
use crate::value::{Tag, Value};
use crate::{Machine, Result, Type, fail};

impl Machine {
    /// Whether a rooted `subject` fits `case class(...)`. If so, this has pushed a value for each of
    /// `count` positional patterns. `named` are the attributes that the others name.
    pub(crate) fn push_positional_parts<'a>(
        &mut self,
        subject: Value,
        class: Value,
        count: usize,
        named: impl Iterator<Item = &'a str> + Clone,
    ) -> Result<bool> {
        use Type::{
            Bool, Counter, DefaultDict, Dict, Float, FrozenSet, Int, List, OrderedDict, Set, Str,
            Tuple,
        };
        if !class.is_type() {
            return fail!(self, TypeError, "called match pattern must be a class");
        }
        let is_instance = self.is_subclass(self.type_of(subject), class)?;
        if !is_instance || count == 0 {
            return Ok(is_instance);
        }
        let names = if class.tag == Tag::Class {
            let member = self.member(class, Special::MATCH_ARGS.name())?;
            self.class_value(&member).or(self.part(class, Part::Fields))
        } else {
            None
        };
        let origin =
            Type::from_value(if class.tag == Tag::Class { self.origin(class) } else { class });
        let is_whole = matches!(
            origin,
            Some(
                Bool | Int
                    | Float
                    | Str
                    | List
                    | Tuple
                    | Dict
                    | Set
                    | FrozenSet
                    | DefaultDict
                    | Counter
                    | OrderedDict
                    | Type::IntEnum
            )
        );
        let most = match names {
            Some(names) if !names.is_tuple() => {
                return fail!(self, TypeError, "__match_args__ must be a tuple");
            }
            Some(names) => self.items_of(names).len(),
            None => usize::from(is_whole),
        };
        if count > most {
            return fail!(self, TypeError, "{}() accepts {most} positional sub-patterns ({count} given)", self.name_of_type(class);
                "name the attributes, as in `case Point(x=0, y=y):`");
        }
        let Some(names) = names else {
            self.stack.push(subject);
            return Ok(true);
        };
        // Reading an attribute may change the class, so the names wait where their values will.
        let start = self.stack.len();
        (0..count).for_each(|at| self.stack.push(self.items_of(names)[at]));
        for at in start..start + count {
            self.pay_items(count + named.clone().count())?;
            let Some(text) = self.text(self.stack[at]) else {
                return fail!(self, TypeError, "__match_args__ elements must be strings");
            };
            let is_later = |&later: &Value| later.is(self.stack[at]);
            if named.clone().any(|name| name == &*text) || self.stack[at + 1..].iter().any(is_later)
            {
                return fail!(
                    self,
                    TypeError,
                    "got multiple sub-patterns for attribute {}",
                    self.show(self.stack[at])
                );
            }
            let Some(part) = self.attribute_if_any(subject, self.stack[at])? else {
                return Ok(false);
            };
            self.stack[at] = part;
        }
        self.stack.truncate(start + count);
        Ok(true)
    }
}
