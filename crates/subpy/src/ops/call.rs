//! Calling anything: the arguments are on the stack, where a function's variables then begin.

use std::rc::Rc;

use smallvec::SmallVec;

use crate::error::cut;
use crate::host::Keyword;
use crate::lower::{Code, Flow};
use crate::machine::LEAST_WEIGHT;
use crate::price::{ARGUMENT, CALL, VARIABLES};
use crate::stdlib::{self, Native, Owner};
use crate::value::{Tag, Value};
use crate::{Function, Machine, Result, Type, fail};

impl Machine {
    /// Calls `callee`, and pays for the call. Use it inside [`Machine::enter`] or a host function.
    /// Other values that are needed afterwards must be [rooted](Machine::root).
    #[inline]
    pub fn call(&mut self, callee: Value, args: &[Value]) -> Result<Value> {
        let start = self.stack.len();
        args.iter().for_each(|&arg| self.stack.push(arg));
        self.call_on_stack(callee, start)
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
        if callee.tag != Tag::Function {
            return self.invoke_other(callee, start, keywords);
        }
        let codes = Rc::clone(&self.codes);
        let code = &*codes[callee.extra() as usize];
        if !keywords.is_empty() || self.stack.len() - start != code.plain_arity {
            self.bind(code, callee, start, keywords)?;
        }
        self.run_code(code, callee, start)
    }

    pub(crate) fn run_top_level(&mut self) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let top = codes.last().expect("a program has a top level");
        let result = self.run_code(top, Value::NONE, self.stack.len())?;
        self.holding([result], Machine::safe_point).map(|()| result)
    }

    /// Runs a function whose parameters are in place.
    #[inline(always)]
    fn run_code(&mut self, code: &Code, function: Value, start: usize) -> Result<Value> {
        self.pay(code.price)?;
        self.descend(code.weight)?;
        self.stack.resize(start + code.size, Value::UNSET);
        if code.has_cells {
            self.set_up_cells(code, function, start)?;
        }
        let caller = std::mem::replace(&mut self.base, start);
        let result = match self.safe_point().and_then(|()| code.body.run(self)) {
            Ok(Flow::Return(value)) => value,
            Ok(_) => Value::NONE,
            Err(_) => return Err(self.unwind(code, caller)),
        };
        self.base = caller;
        self.weight -= code.weight;
        self.stack.truncate(start);
        Ok(result)
    }

    #[inline(never)]
    fn set_up_cells(&mut self, code: &Code, function: Value, start: usize) -> Result<()> {
        for &slot in &code.cells {
            self.stack[start + slot] = self.new_cell(self.stack[start + slot])?;
        }
        if !code.captures.is_empty() {
            let cells = &self.heap.seqs[function.handle()][code.params.len() - code.required..];
            code.captures
                .iter()
                .zip(cells)
                .for_each(|(&slot, &cell)| self.stack[start + slot] = cell);
        }
        Ok(())
    }

    /// Moves the arguments to the places of their parameters.
    #[inline(never)]
    fn bind(
        &mut self,
        code: &Code,
        function: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<()> {
        let (name, count) = (&code.name, code.params.len());
        let given = self.stack.len() - start - keywords.len();
        self.pay(keywords.len() as u64 * (count as u64 / VARIABLES))?;
        let mut named = SmallVec::<[Value; 8]>::new();
        self.stack[start + given..].iter().for_each(|&value| named.push(value));
        self.stack.truncate(start + given);
        let rest = match code.has_rest {
            true => Some(self.tuple_from_stack(start + given.min(count))?),
            false if given > count => {
                let plural = if count == 1 { "" } else { "s" };
                let most = if code.required < count { "at most " } else { "" };
                return fail!(self, TypeError,
                    "{}() takes {most}{count} positional argument{plural} but got {given}",
                    cut(name);
                    "{}", code.usage());
            }
            false => None,
        };
        self.stack.resize(start + count, Value::UNSET);
        for (keyword, value) in keywords.iter().zip(named) {
            match code.params.iter().position(|param| param.id == keyword.id) {
                Some(at) if self.stack[start + at].is_unset() => self.stack[start + at] = value,
                found => {
                    let problem = if found.is_some() {
                        "multiple values for"
                    } else {
                        "an unexpected keyword"
                    };
                    return fail!(self, TypeError,
                        "{}() got {problem} argument '{}'", cut(name), cut(&keyword.text);
                        "{}", code.usage());
                }
            }
        }
        for at in given..count {
            if self.stack[start + at].is_unset() {
                let Some(default) = at.checked_sub(code.required) else {
                    let missing = cut(&code.params[at].text);
                    return fail!(self, TypeError,
                        "{}() missing required argument '{missing}'", cut(name);
                        "{}", code.usage());
                };
                self.stack[start + at] = self.seq(function)[default];
            }
        }
        self.stack.extend(rest);
        Ok(())
    }

    #[inline(never)]
    fn invoke_other(&mut self, callee: Value, start: usize, keywords: &[Keyword]) -> Result<Value> {
        let function = match callee.tag {
            Tag::Native => self.unbound(Native::from_id(self.library, callee.handle()), start)?,
            Tag::Method => {
                self.stack.insert(start, self.seq(callee)[0]);
                Native::from_id(self.library, callee.extra()).function
            }
            Tag::Class => return self.instantiate(callee, start, keywords),
            _ => match Type::from_value(callee).and_then(stdlib::constructor) {
                Some(constructor) => constructor,
                None => return self.not_callable(callee),
            },
        };
        // Built-ins can call each other without end, through `key=` or `map`.
        self.descend(LEAST_WEIGHT / 4)?;
        let result = self.invoke_native(function, start, keywords);
        self.weight -= LEAST_WEIGHT / 4;
        result
    }

    /// Checks the receiver of a method that was taken from its type, as `str.lower` is.
    fn unbound(&self, native: Native, start: usize) -> Result<&'static Function> {
        match (native.owner(), self.stack.get(start)) {
            (Owner::Methods(ty), Some(&receiver)) if !ty.tags().contains(&receiver.tag) => {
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
            Tag::Int | Tag::Float | Tag::Bool => {
                "leave out the `()` to read a value, or write `*` to multiply"
            }
            Tag::List | Tag::Tuple | Tag::Pair | Tag::Dict => "items are read with square brackets",
            _ => "only functions can be called; has a variable taken the function's name?",
        };
        fail!(self, TypeError, "'{}' object is not callable", self.type_name(callee); "{hint}")
    }

    /// Whether `value` is something that can be called.
    pub fn is_callable(&self, value: Value) -> bool {
        matches!(value.tag, Tag::Function | Tag::Native | Tag::Method | Tag::Class | Tag::Type)
    }

    /// Whether `value` is a function of the script's that can be called with `count` arguments.
    pub fn accepts(&self, value: Value, count: usize) -> bool {
        let code = self.codes.get(value.extra() as usize).filter(|_| value.tag == Tag::Function);
        code.is_some_and(|code| {
            count >= code.required && (count <= code.params.len() || code.has_rest)
        })
    }
}
