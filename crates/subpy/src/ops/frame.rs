//! Running a function of the script's in a frame of its own.

use std::rc::Rc;

use crate::host::Keyword;
use crate::lower::{Code, Flow};
use crate::price::SLOT_SIZE;
use crate::registers::{CHUNK, NEAR};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

impl Machine {
    pub(crate) fn run_top_level(&mut self) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let top = codes.last().expect("a program has a top level");
        let result = self.run_function(top, Value::NONE, |_| Ok(()))?;
        self.holding([result], Machine::safe_point).map(|()| result)
    }

    /// Calls anything with `N` arguments, which need not be rooted. The last of them are named by
    /// `keywords`.
    #[inline(always)]
    pub(crate) fn invoke_counted<const N: usize>(
        &mut self,
        callee: Value,
        args: [Value; N],
        keywords: &[Keyword],
    ) -> Result<Value> {
        if callee.tag != Tag::Function
            || self.codes[callee.extra() as usize].plain_arity != N
            || !keywords.is_empty()
        {
            return self.invoke_with(callee, &args.each_ref().map(Value::fieldwise), keywords);
        }
        let codes = Rc::clone(&self.codes);
        let code = &codes[callee.extra() as usize];
        self.run_function(code, callee, |m| {
            (0..N).for_each(|slot| code.window.local(slot).set(m, args[slot]));
            Ok(())
        })
    }

    #[inline(never)]
    fn invoke_with(
        &mut self,
        callee: Value,
        args: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        if callee.tag == Tag::Function {
            return self.invoke_function(callee, args.len(), |_, at| args[at], keywords);
        }
        let start = self.stack.len();
        args.iter().for_each(|&arg| self.stack.push(arg));
        self.invoke(callee, start, keywords)
    }

    /// Calls a function with the `count` arguments that `arg` gives.
    #[inline(always)]
    pub(super) fn invoke_function(
        &mut self,
        function: Value,
        count: usize,
        arg: impl Fn(&Machine, usize) -> Value,
        keywords: &[Keyword],
    ) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let code = &*codes[function.extra() as usize];
        self.run_function(code, function, |m| m.bind(code, function, count, arg, keywords))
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
        let height = self.registers.height();
        self.registers.vacate(code.window.chunk(0));
        if code.size > CHUNK {
            self.open_wide(code);
        }
        height
    }

    #[inline(never)]
    fn open_wide(&mut self, code: &Code) {
        code.later_chunks().for_each(|chunk| self.registers.vacate(chunk));
        if code.size > NEAR {
            // The caller's base waits just under the new one.
            self.stack.push(Value::count(self.base));
            self.base = self.stack.len();
            self.stack.resize(self.base + code.size - NEAR, Value::UNSET);
        }
    }

    #[inline(always)]
    pub(crate) fn close_window(&mut self, code: &Code, height: usize) {
        if code.size > CHUNK {
            self.close_wide(code);
        }
        self.registers.clear(code.window.chunk(0));
        self.registers.put_back(height);
    }

    #[inline(never)]
    fn close_wide(&mut self, code: &Code) {
        code.later_chunks().for_each(|chunk| self.registers.clear(chunk));
        if code.size > NEAR {
            let under = self.base - 1;
            self.base = self.stack[under].bits as usize;
            self.stack.truncate(under);
        }
    }

    /// Runs a function, whose parameters `fill` assigns.
    #[inline(always)]
    fn run_function(
        &mut self,
        code: &Code,
        function: Value,
        fill: impl FnOnce(&mut Machine) -> Result<()>,
    ) -> Result<Value> {
        self.pay(code.price)?;
        self.descend(code.weight)?;
        let height = self.open_window(code);
        let result = match fill(self).map(|()| self.run_body(code, function)) {
            Ok(Ok(Flow::Return(value))) => Ok(value),
            Ok(Ok(_)) => Ok(Value::NONE),
            Ok(Err(_)) => Err(self.unwind(code)),
            // Wrong arguments are the caller's fault.
            Err(raised) => Err(raised),
        };
        self.close_window(code, height);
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
        for (at, &(_, address)) in code.captures.iter().enumerate() {
            address.set(self, self.seq(function)[at]);
        }
        if code.cells.is_empty() && code.size <= NEAR { Ok(()) } else { self.make_cells(code) }
    }

    #[inline(never)]
    fn make_cells(&mut self, code: &Code) -> Result<()> {
        for address in code.cells.iter().map(|&slot| code.window.local(slot)) {
            let cell = self.new_cell(address.get(self))?;
            address.set(self, cell);
        }
        self.check_stack()
    }
}
