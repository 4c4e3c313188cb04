//! Running a function of the script's: its frame, and how arguments find their parameters.

use std::rc::Rc;

use crate::error::cut;
use crate::host::Keyword;
use crate::lower::{Code, Flow};
use crate::price::{SLOT_SIZE, VARIABLES};
use crate::registers::{Address, CHUNK, NEAR};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

impl Machine {
    pub(crate) fn run_top_level(&mut self) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let top = codes.last().expect("a program has a top level");
        let result = self.run_function(top, Value::NONE, |_| {})?;
        self.holding([result], Machine::safe_point).map(|()| result)
    }

    /// Calls anything with `N` positional arguments, which need not be rooted.
    #[inline(always)]
    pub(crate) fn invoke_plainly<const N: usize>(
        &mut self,
        callee: Value,
        args: [Value; N],
    ) -> Result<Value> {
        if callee.tag == Tag::Function && self.codes[callee.extra() as usize].plain_arity == N {
            let codes = Rc::clone(&self.codes);
            let fill =
                |m: &mut Machine| (0..N).for_each(|slot| Address::local(slot).set(m, args[slot]));
            return self.run_function(&codes[callee.extra() as usize], callee, fill);
        }
        let start = self.stack.len();
        args.into_iter().for_each(|arg| self.stack.push(arg));
        self.invoke(callee, start, &[])
    }

    /// Calls a function whose arguments are on the stack from `start` on, and takes them off.
    #[inline(never)]
    pub(super) fn invoke_function(
        &mut self,
        function: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let code = &*codes[function.extra() as usize];
        let given = self.stack.len() - start;
        let frame = if keywords.is_empty() && given <= code.params.len() && !code.has_rest {
            self.push_unset(code.params.len() - given)?;
            self.place_defaults(code, function, start, given).map(|()| start)?
        } else {
            self.bind(code, function, start, keywords)?
        };
        self.run_from_stack(code, function, frame).inspect(|_| self.stack.truncate(start))
    }

    /// Makes room on the stack for `count` parameters, and gives its start.
    #[inline(always)]
    pub(crate) fn push_unset(&mut self, count: usize) -> Result<usize> {
        let start = self.stack.len();
        if count > CHUNK {
            self.pay_bulk(count, VARIABLES)?;
            self.stack.resize(start + count, Value::UNSET);
            return self.check_stack().map(|()| start);
        }
        self.stack.extend_from_slice(&[Value::UNSET; CHUNK]);
        self.stack.truncate(start + count);
        Ok(start)
    }

    /// Runs a function whose parameters are on the stack from `frame` on.
    #[inline(never)]
    pub(crate) fn run_from_stack(
        &mut self,
        code: &Code,
        function: Value,
        frame: usize,
    ) -> Result<Value> {
        let count = self.stack.len() - frame;
        self.run_function(code, function, |m| {
            (0..count).for_each(|slot| Address::local(slot).set(m, m.stack[frame + slot]))
        })
    }

    /// Slots on the stack are not requested, so whatever adds many of them calls this.
    pub(crate) fn check_stack(&self) -> Result<()> {
        if self.stack.len() as u64 * SLOT_SIZE > self.meter.limit {
            Err(self.out_of_memory())
        } else {
            Ok(())
        }
    }

    /// Gives `code` unset variables. The result is for `close_window`, which must follow.
    #[inline(always)]
    pub(crate) fn open_window(&mut self, code: &Code) -> usize {
        self.registers.set_aside(0);
        if code.size > CHUNK { self.open_wide(code.size) } else { 0 }
    }

    #[inline(never)]
    fn open_wide(&mut self, size: usize) -> usize {
        (1..size.min(NEAR).div_ceil(CHUNK)).for_each(|chunk| self.registers.set_aside(chunk));
        let base = self.stack.len();
        self.stack.resize(base + size.saturating_sub(NEAR), Value::UNSET);
        std::mem::replace(&mut self.base, base)
    }

    #[inline(always)]
    pub(crate) fn close_window(&mut self, code: &Code, caller: usize) {
        if code.size > CHUNK {
            self.close_wide(code.size, caller);
        }
        self.registers.put_back(0);
    }

    #[inline(never)]
    fn close_wide(&mut self, size: usize, caller: usize) {
        self.stack.truncate(std::mem::replace(&mut self.base, caller));
        (1..size.min(NEAR).div_ceil(CHUNK)).rev().for_each(|chunk| self.registers.put_back(chunk));
    }

    /// Runs a function, whose parameters `fill` assigns.
    #[inline(always)]
    fn run_function(
        &mut self,
        code: &Code,
        function: Value,
        fill: impl FnOnce(&mut Machine),
    ) -> Result<Value> {
        self.pay(code.price)?;
        self.descend(code.weight)?;
        let caller = self.open_window(code);
        fill(self);
        let result = match self.run_body(code, function) {
            Ok(Flow::Return(value)) => Ok(value),
            Ok(_) => Ok(Value::NONE),
            Err(_) => Err(self.unwind(code)),
        };
        self.close_window(code, caller);
        self.weight -= code.weight;
        result
    }

    #[inline(always)]
    fn run_body(&mut self, code: &Code, function: Value) -> Result<Flow> {
        if !code.is_simple {
            self.prepare(code, function)?;
        }
        self.safe_point()?;
        code.body.run(self)
    }

    #[inline(never)]
    fn prepare(&mut self, code: &Code, function: Value) -> Result<()> {
        for (at, &slot) in code.captures.iter().enumerate() {
            Address::local(slot).set(self, self.seq(function)[at]);
        }
        if code.cells.is_empty() && code.size <= NEAR { Ok(()) } else { self.make_cells(code) }
    }

    #[inline(never)]
    fn make_cells(&mut self, code: &Code) -> Result<()> {
        for address in code.cells.iter().map(|&slot| Address::local(slot)) {
            let cell = self.new_cell(address.get(self))?;
            address.set(self, cell);
        }
        self.check_stack()
    }

    /// Puts the parameters on the stack, above the arguments, and gives their start.
    #[inline(never)]
    fn bind(
        &mut self,
        code: &Code,
        function: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<usize> {
        let count = code.params.len();
        let frame = self.push_unset(count)?;
        let given = frame - start - keywords.len();
        let placed = given.min(count);
        (0..placed).for_each(|at| self.stack[frame + at] = self.stack[start + at].fieldwise());
        if code.has_rest {
            (start + placed..start + given).for_each(|at| self.stack.push(self.stack[at]));
            let rest = self.tuple_from_stack(frame + count)?;
            self.stack.push(rest);
        } else if given > count {
            return self.too_many(code, given);
        }
        for (keyword, at) in keywords.iter().zip(start + given..) {
            self.place_keyword(code, frame, keyword, self.stack[at])?;
        }
        self.place_defaults(code, function, frame, placed).map(|()| frame)
    }

    #[inline(always)]
    pub(crate) fn place_keyword(
        &mut self,
        code: &Code,
        frame: usize,
        keyword: &Keyword,
        value: Value,
    ) -> Result<()> {
        self.pay_bulk(code.params.len(), VARIABLES)?;
        match code
            .params
            .iter()
            .position(|param| param.id == keyword.id)
            .map(|at| &mut self.stack[frame + at])
        {
            Some(slot) if slot.is_unset() => *slot = value,
            Some(_) => return self.bad_argument(code, "got multiple values for", keyword),
            None => return self.bad_argument(code, "got an unexpected keyword", keyword),
        }
        Ok(())
    }

    /// Gives their defaults to the parameters after the first `placed` that have no value yet.
    #[inline(always)]
    pub(crate) fn place_defaults(
        &mut self,
        code: &Code,
        function: Value,
        frame: usize,
        placed: usize,
    ) -> Result<()> {
        for at in placed..code.params.len() {
            if self.stack[frame + at].is_unset() {
                let Some(default) = at.checked_sub(code.required) else {
                    return self.bad_argument(code, "missing required", &code.params[at]);
                };
                self.stack[frame + at] = self.seq(function)[code.captures.len() + default];
            }
        }
        Ok(())
    }

    #[cold]
    #[inline(never)]
    fn bad_argument(&self, code: &Code, problem: &str, name: &Keyword) -> Result<()> {
        fail!(self, TypeError, "{}() {problem} argument '{}'", cut(&code.name), cut(&name.text);
            "{}", code.usage())
    }

    #[cold]
    fn too_many(&self, code: &Code, given: usize) -> Result<usize> {
        let (name, count) = (cut(&code.name), code.params.len());
        let plural = if count == 1 { "" } else { "s" };
        let most = if code.required < count { "at most " } else { "" };
        fail!(self, TypeError,
            "{name}() takes {most}{count} positional argument{plural} but got {given}";
            "{}", code.usage())
    }
}
