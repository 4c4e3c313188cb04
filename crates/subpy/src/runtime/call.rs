//! Calling anything, with the arguments on the stack.

use smallvec::SmallVec;

use super::{Function, Keyword, LEAST_WEIGHT, Machine, Native, Owner};
use crate::advice;
use crate::error::Result;
use crate::price::{ARGUMENT, CALL};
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
                let Some(call) = self.call_of(callee) else { return self.not_callable(callee) };
                self.stack.insert(start, callee);
                call
            }
            Tag::Method => {
                self.stack.insert(start, self.seq(callee)[0]);
                self.native(callee.extra()).function
            }
            Tag::Class => return self.instantiate(callee, start, keywords),
            _ => match self.constructor(callee) {
                Some(constructor) => constructor,
                None => return self.not_callable(callee),
            },
        };
        // Built-ins can call each other without end, through `key=` or `map`.
        self.descending(LEAST_WEIGHT / 4, |m| m.invoke_native(function, start, keywords))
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
    fn not_callable(&self, callee: Value) -> Result<Value> {
        let hint = match callee.tag {
            Tag::Int | Tag::Float | Tag::Bool => advice::NUMBER_IS_CALLED,
            Tag::List | Tag::Tuple | Tag::Pair | Tag::Dict => advice::collection_is_called(""),
            _ => msg!("only functions can be called; has a variable taken the function's name?"),
        };
        fail!(self, TypeError, "'{}' object is not callable", self.type_name(callee); hint)
    }

    /// Whether `value` is something that can be called.
    pub fn is_callable(&self, value: Value) -> bool {
        matches!(value.tag, Tag::Function | Tag::Native | Tag::Method | Tag::Class | Tag::Type)
            && (value.object_type().is_none() || self.call_of(value).is_some())
    }

    /// Whether `value` is a function of the script's that can be called with `count` arguments.
    pub fn accepts(&self, value: Value, count: usize) -> bool {
        let code = self.codes.get(value.extra() as usize).filter(|_| value.tag == Tag::Function);
        code.is_some_and(|code| code.arity.takes(count))
    }
}
