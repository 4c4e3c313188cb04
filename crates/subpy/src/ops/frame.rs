//! Running a function of the script's in a frame of its own.

use std::rc::Rc;

use super::bind::Plan;
use crate::host::Keyword;
use crate::lower::{Code, Flow};
use crate::price::{ARGUMENT, CALL, SLOT_SIZE, VARIABLES};
use crate::registers::{CHUNK, NEAR};
use crate::value::{Tag, Value};
use crate::{Machine, Result};

impl Machine {
    pub(crate) fn run_top_level(&mut self) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let top = codes.last().expect("a program has a top level");
        let result = self.run_function(top, Value::NONE, |_| {})?;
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
            (0..N).for_each(|slot| code.window.early(slot).set(m, args[slot]));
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
            let codes = Rc::clone(&self.codes);
            let code = &*codes[callee.extra() as usize];
            if let Some(plan) = Plan::new(code, args.len(), keywords) {
                self.pay(keywords.len() as u64 * (code.params.len() as u64 / VARIABLES))?;
                let (args, rest) = args.split_at(plan.placed);
                let rest = if code.has_rest { self.tuple(rest)? } else { Value::UNSET };
                return self.run_function(code, callee, |m| plan.fill(m, code, callee, args, rest));
            }
        }
        let start = self.stack.len();
        args.iter().for_each(|&arg| self.stack.push(arg));
        self.invoke(callee, start, keywords)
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
        if code.plain_arity != self.stack.len() - start || !keywords.is_empty() {
            self.bind(code, function, start, keywords)?;
        }
        let count = self.stack.len() - start;
        if code.params.len() > CHUNK {
            self.pay_bulk(code.params.len(), VARIABLES)?;
        }
        let fill = |m: &mut Machine| {
            (0..count).for_each(|slot| code.window.local(slot).set(m, m.stack[start + slot]))
        };
        self.run_function(code, function, fill).inspect(|_| self.stack.truncate(start))
    }

    /// Calls a rooted `function` with each item of a rooted list or tuple, paying `price` besides
    /// the call, and gives `take` the item and the result. One frame serves for all the calls.
    #[inline(always)]
    pub(crate) fn call_each(
        &mut self,
        function: Value,
        row: Value,
        price: u64,
        mut take: impl FnMut(&mut Machine, Value, Value) -> Result<()>,
    ) -> Result<()> {
        let codes = Rc::clone(&self.codes);
        let code = codes.get(function.extra() as usize).filter(|code| {
            function.tag == Tag::Function && code.plain_arity == 1 && code.size <= CHUNK
        });
        let held = self.stack.len();
        self.stack.push(Value::NONE);
        let mut all = |m: &mut Machine| {
            let mut at = 0;
            while let Some(&item) = m.seq(row).get(at) {
                m.pay(price)?;
                m.stack[held] = item;
                let result = match code {
                    Some(code) => {
                        m.pay(CALL + ARGUMENT + code.price)?;
                        m.registers.clear(code.window.chunk(0));
                        code.window.early(0).set(m, item);
                        m.run_body(code, function)?
                    }
                    None => m.safe_point().and_then(|()| m.call(function, &[item]))?,
                };
                take(m, item, result)?;
                at += 1;
            }
            m.stack.truncate(held);
            Ok(())
        };
        match code {
            Some(code) if !self.seq(row).is_empty() => self.in_frame(code, &mut all),
            _ => all(self),
        }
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
        self.registers.clear(code.window.chunk(0));
        if code.size > CHUNK {
            self.close_wide(code, height);
        } else if self.registers.height() > height {
            self.registers.put_back();
        }
    }

    #[inline(never)]
    fn close_wide(&mut self, code: &Code, height: usize) {
        code.later_chunks().for_each(|chunk| self.registers.clear(chunk));
        (height..self.registers.height()).for_each(|_| self.registers.put_back());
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
        fill: impl FnOnce(&mut Machine),
    ) -> Result<Value> {
        self.pay(code.price)?;
        self.in_frame(
            code,
            #[inline(always)]
            |m| {
                fill(m);
                m.run_body(code, function)
            },
        )
    }

    #[inline(always)]
    fn in_frame<T>(
        &mut self,
        code: &Code,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        self.descend(code.weight)?;
        let height = self.open_window(code);
        let result = work(self);
        self.close_window(code, height);
        self.weight -= code.weight;
        result
    }

    #[inline(always)]
    fn run_body(&mut self, code: &Code, function: Value) -> Result<Value> {
        let prepared = if code.is_simple { Ok(()) } else { self.prepare(code, function) };
        match prepared.and_then(|()| self.safe_point()).and_then(
            #[inline(always)]
            |()| code.body.run(self),
        ) {
            Ok(Flow::Return(value)) => Ok(value),
            Ok(_) => Ok(Value::NONE),
            Err(_) => Err(self.unwind(code)),
        }
    }

    #[inline(always)]
    fn prepare(&mut self, code: &Code, function: Value) -> Result<()> {
        let Some(registers) = &code.plain_captures else { return self.prepare_any(code, function) };
        self.registers.set_each(registers, &self.heap.seqs[function.handle()]);
        Ok(())
    }

    #[inline(never)]
    fn prepare_any(&mut self, code: &Code, function: Value) -> Result<()> {
        for (at, &slot) in code.captures.iter().enumerate() {
            code.window.local(slot).set(self, self.seq(function)[at]);
        }
        for address in code.cells.iter().map(|&slot| code.window.local(slot)) {
            let cell = self.new_cell(address.get(self))?;
            address.set(self, cell);
        }
        self.check_stack()
    }
}
