//! Calling a class, an instance or a bound method.

use super::{Flag, Found, Keyword, Machine, Owner, Part, Special};
use crate::error::{ErrorKind, Result};
use crate::price::OBJECT;
use crate::types::Type;
use crate::value::{Tag, Value};
use crate::{fail, refuse};

/// The most arguments that reach `__init__` without passing through the stack.
pub(crate) const MOST_DIRECT: usize = 7;

/// How a class with nothing unusual about it makes an instance.
#[derive(Clone, Copy)]
pub(crate) enum Maker {
    /// By calling this function.
    Init(Value),
    /// As a row of so many arguments: a dataclass's instance, or a named tuple.
    Fields(Tag, usize),
}

impl Machine {
    #[inline(always)]
    pub(crate) fn plain_maker(&mut self, class: Value) -> Option<Maker> {
        if let Some(names) = self.part(class, Part::Fields) {
            return Some(Maker::Fields(Tag::Tuple, self.seq(names).len()));
        }
        let origin = self.origin(class);
        let is_plain = origin.is(Type::Object.value())
            || (origin.is(Type::Abc.value()) && self.part(class, Part::Abstract).is_none());
        let init = is_plain.then(|| self.free_member(class, Special::INIT.name()))??;
        let init = self.class_value(&init)?;
        if !init.is_a(Type::DataMethod) {
            return (init.tag == Tag::Function).then_some(Maker::Init(init));
        }
        let [owner, count, which] = *self.seq(init).first_chunk()?;
        let is_direct = owner.is(class) && which.is(Special::INIT.value()) && count.tag == Tag::Int;
        (is_direct && self.has_flag(class, Flag::InOrder))
            .then_some(Maker::Fields(Tag::Instance, count.bits as usize))
    }

    /// Calls a class that has a [`Maker`] and takes these arguments as they are.
    #[inline(never)]
    pub(super) fn construct_directly(
        &mut self,
        class: Value,
        args: &[Value],
        keywords: &[Keyword],
    ) -> Option<Result<Value>> {
        match self.plain_maker(class).filter(|_| args.len() <= MOST_DIRECT)? {
            Maker::Fields(tag, count) => (count == args.len() && keywords.is_empty()).then(|| {
                // The price of the slower way.
                self.pay(OBJECT + args.len() as u64)?;
                let made = self.row(tag, class.handle() + 1, args)?;
                if tag == Tag::Instance {
                    self.after_init(made, class)?;
                }
                Ok(made)
            }),
            Maker::Init(init) => Some(self.new_instance(class).and_then(|instance| {
                let mut all = [instance; MOST_DIRECT + 1];
                all[1..].iter_mut().zip(args).for_each(|(place, arg)| *place = arg.fieldwise());
                self.stack.push(all[0]);
                let result = self.invoke_with(init, &all[..=args.len()], keywords)?;
                self.stack.pop();
                self.initialised(all[0], result)
            })),
        }
    }

    /// The last thing that a dataclass's `__init__` does.
    #[inline(always)]
    pub(crate) fn after_init(&mut self, instance: Value, class: Value) -> Result<()> {
        let member = self.member(class, Special::POST_INIT.name())?;
        self.class_value(&member)
            .map_or(Ok(()), |_| self.call_special(Special::POST_INIT, [instance]).map(drop))
    }

    #[inline(always)]
    fn initialised(&self, instance: Value, result: Value) -> Result<Value> {
        if result.is_none() {
            return Ok(instance);
        }
        fail!(self, TypeError, "__init__() should return None, not '{}'", self.type_name(result);
            "`__init__` only sets attributes; leave out its `return`")
    }

    /// Calls a class with the arguments on the stack from `start` on, and takes them off.
    pub(super) fn construct(
        &mut self,
        class: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        if self.part(class, Part::Fields).is_some() {
            return self.instantiate(class, start, keywords);
        }
        if self.is_enum(class) {
            self.stack.insert(start, class);
            let call = (self.standard.of_type)(Owner::Calls, Type::Enum).expect("it is declared");
            return self.invoke_native(call, start, keywords);
        }
        if let Some(names) = self.part(class, Part::Abstract) {
            return fail!(self, TypeError,
                "Can't instantiate abstract class {} without an implementation for {}",
                self.name_of_type(class), self.show(self.seq(names)[0]);
                "define each abstract method in a subclass, and call that");
        }
        let member = self.member(class, Special::INIT.name())?;
        let instance = self.new_instance(class)?;
        let is_exception = self.error_kind(class).is_some();
        if is_exception {
            self.set_args(instance, start..self.stack.len() - keywords.len())?;
        }
        self.stack.insert(start, instance);
        let result = match self.class_value(&member) {
            Some(init) => {
                let found = self.reached(init, Some(instance), class)?;
                self.invoke_found(found, start + 1, keywords)?
            }
            None if keywords.is_empty() && (is_exception || self.stack.len() == start + 1) => {
                Value::NONE
            }
            None if is_exception => {
                return fail!(
                    self,
                    TypeError,
                    "{}() takes no keyword arguments",
                    self.name_of_type(class)
                );
            }
            None => {
                return fail!(self, TypeError, "{}() takes no arguments", self.name_of_type(class);
                    "give the class a method `def __init__(self, ...):`, with two underscores at each end");
            }
        };
        self.stack.truncate(start);
        self.initialised(instance, result)
    }

    /// Makes a part of the stack the `args` of an exception.
    pub(crate) fn set_args(
        &mut self,
        exception: Value,
        args: std::ops::Range<usize>,
    ) -> Result<()> {
        let (height, first) = (self.stack.len(), self.stack[args.clone()].first().copied());
        self.pay_items(args.len())?;
        for at in args {
            let arg = self.stack[at];
            self.stack.push(arg);
        }
        let args = self.tuple_from_stack(height)?;
        self.set_slot(exception, 0, args)?;
        if self.error_kind(self.type_of(exception)) == Some(ErrorKind::StopIteration) {
            self.store(exception, Value::short("value"), first.unwrap_or(Value::NONE))?;
        }
        Ok(())
    }

    fn invoke_found(&mut self, found: Found, start: usize, keywords: &[Keyword]) -> Result<Value> {
        let (Found::Value(callee) | Found::Method(callee, _)) = found;
        if let Found::Method(_, receiver) = found {
            self.stack.insert(start, receiver);
        }
        self.stack.insert(start, callee);
        self.invoke(callee, start + 1, keywords).inspect(|_| self.stack.truncate(start))
    }

    /// Calls what is neither a function nor a native one.
    pub(super) fn invoke_object(
        &mut self,
        callee: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let found = match (callee.tag, callee.object_type()) {
            (Tag::Class, _) => return self.construct(callee, start, keywords),
            (Tag::Bound, _) => Found::Method(self.seq(callee)[0], self.seq(callee)[1]),
            (_, Some(Type::Function | Type::StaticMethod)) => Found::Value(self.seq(callee)[0]),
            (_, Some(Type::Alias)) => match self.seq(callee)[..] {
                [origin] if self.is_callable(origin) => Found::Value(origin),
                _ => {
                    return refuse!(
                        self,
                        TypeError,
                        "this type is only for annotations, and cannot be called"
                    );
                }
            },
            (Tag::ErrorType, _) => Found::Value(self.stand_in(callee)?),
            _ if callee.is_annotation() || callee.tag == Tag::Type => {
                return refuse!(
                    self,
                    TypeError,
                    "{} cannot be called in Sub-Python",
                    self.show(callee)
                );
            }
            _ => match (self.special(callee, Special::CALL)?, self.class_of(callee)) {
                (Some(method), Some(class)) => self.reached(method, Some(callee), class)?,
                _ => return self.not_callable(callee),
            },
        };
        self.invoke_found(found, start, keywords)
    }
}
