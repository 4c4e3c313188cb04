//! Calling anything, with the arguments on the stack.

use smallvec::SmallVec;

use super::{Function, Keyword, LEAST_WEIGHT, Machine, Native, Owner, Part};
use crate::advice;
use crate::error::Result;
use crate::price::{ARGUMENT, CALL};
use crate::types::Type;
use crate::value::{Tag, Value};
use crate::{fail, msg};

impl Machine {
    /// Calls `callee`, and pays for the call. Use it inside [`Machine::enter`] or a host function.
    /// Other values that are needed afterwards must be [rooted](Machine::root).
    #[inline]
    pub fn call(&mut self, callee: Value, args: &[Value]) -> Result<Value> {
        if let [only] = *args {
            return self.call_with_one(callee, only);
        }
        let start = self.stack.len();
        args.iter().for_each(|&arg| self.stack.push(arg));
        self.call_on_stack(callee, start)
    }

    /// As `key=`, `filter` and most hosts call.
    #[inline(never)]
    fn call_with_one(&mut self, callee: Value, arg: Value) -> Result<Value> {
        self.pay(CALL + ARGUMENT)?;
        self.invoke_counted(callee, [arg], &[])
    }

    /// Pays for and makes a call whose arguments are on the stack from `start` on.
    #[inline]
    pub(crate) fn call_on_stack(&mut self, callee: Value, start: usize) -> Result<Value> {
        self.pay(CALL + (self.stack.len() - start) as u64 * ARGUMENT)?;
        self.invoke(callee, start, &[])
    }

    /// Makes a call, and takes its arguments off the stack. The last of them are named by
    /// `keywords`.
    #[inline(always)]
    pub(crate) fn invoke(
        &mut self,
        callee: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        match callee.tag {
            Tag::Function => self.invoke_function(callee, start, keywords),
            _ => self.invoke_other(callee, start, keywords),
        }
    }

    #[inline(never)]
    fn invoke_other(&mut self, callee: Value, start: usize, keywords: &[Keyword]) -> Result<Value> {
        let function = match callee.tag {
            Tag::Native => self.unbound(self.native(callee.handle()), start)?,
            Tag::Method if callee.object_type().is_some() => {
                let Some(call) = self.call_of(callee) else {
                    return self.invoke_indirectly(callee, start, keywords);
                };
                self.stack.insert(start, callee);
                call
            }
            Tag::Method => {
                self.stack.insert(start, self.seq(callee)[0]);
                self.native(callee.extra()).function
            }
            Tag::Class if self.part(callee, Part::Fields).is_some() => {
                return self.instantiate(callee, start, keywords);
            }
            _ => match self.constructor(callee) {
                Some(constructor) => constructor,
                None => return self.invoke_indirectly(callee, start, keywords),
            },
        };
        // Built-ins can call each other without end, through `key=` or `map`.
        self.descending(LEAST_WEIGHT / 4, |m| m.invoke_native(function, start, keywords))
    }

    /// One object's call can be another's, without end.
    fn invoke_indirectly(
        &mut self,
        callee: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        self.descending(LEAST_WEIGHT / 8, |m| m.invoke_object(callee, start, keywords))
    }

    /// Checks the receiver of a method that was taken from its type, as `str.lower` is.
    fn unbound(&self, native: Native, start: usize) -> Result<&'static Function> {
        match (native.owner, self.stack.get(start)) {
            (Owner::Methods(ty), Some(&receiver)) if !self.has_methods_of(receiver, ty) => {
                fail!(
                    self,
                    TypeError,
                    "{}.{}() does not apply to a '{}' object",
                    ty.name(),
                    native.function.name(),
                    self.type_name(receiver)
                )
                // CPython writes `Counter` in Python, so its methods take any receiver.
                .map_err(|raised| if ty == Type::Counter { self.refusal() } else { raised })
            }
            _ => Ok(native.function),
        }
    }

    pub(crate) fn invoke_native(
        &mut self,
        function: &Function,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let mut args = SmallVec::<[Value; 8]>::new();
        self.stack[start..].iter().for_each(|&value| args.push(value));
        let result = function.call(self, &args, keywords)?;
        self.stack.truncate(start);
        Ok(result)
    }

    #[cold]
    pub(super) fn not_callable(&self, callee: Value) -> Result<Value> {
        let hint = match callee.tag {
            Tag::Int | Tag::Float | Tag::Bool => advice::NUMBER_IS_CALLED,
            Tag::List | Tag::Tuple | Tag::Pair | Tag::Dict => advice::collection_is_called(""),
            _ => msg!("only functions can be called; has a variable taken the function's name?"),
        };
        fail!(self, TypeError, "'{}' object is not callable", self.type_name(callee); hint)
    }

    /// Whether `value` is something that can be called.
    pub fn is_callable(&self, value: Value) -> bool {
        match (value.object_type(), self.class_of(value)) {
            (Some(ty), _) => {
                matches!(ty, Type::Function | Type::StaticMethod) || self.call_of(value).is_some()
            }
            (_, Some(class)) => {
                self.lineage(class).any(|class| self.defined(class, "__call__").is_some())
            }
            _ => {
                value.is_type()
                    || matches!(value.tag, Tag::Function | Tag::Native | Tag::Method | Tag::Bound)
            }
        }
    }

    /// Whether `value` is the script's, and can be called with `count` arguments as far as is known.
    pub fn accepts(&self, value: Value, count: usize) -> bool {
        let code = self.codes.get(value.extra() as usize).filter(|_| value.tag == Tag::Function);
        let is_other =
            matches!(value.tag, Tag::Bound | Tag::Instance) || value.object_type().is_some();
        code.map_or_else(|| is_other && self.is_callable(value), |code| code.arity.takes(count))
    }
}
