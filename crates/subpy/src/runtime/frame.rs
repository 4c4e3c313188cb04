//! Running a function of the script's in a frame of its own.

use std::rc::Rc;

use subpy_syntax::Span;

use super::bind::Plan;
use super::registers::CHUNK;
use super::{Code, Flow, Keyword, Machine, NEAR};
use crate::error::{ErrorKind, Raised, Result};
use crate::price::{ARGUMENT, CALL, MAX_DEPTH, VARIABLES};
use crate::value::{Tag, Value};
use crate::{fail, msg};

/// What a call or a nested iterator weighs at least. A function that nests deeper weighs its depth.
pub(crate) const LEAST_WEIGHT: u32 = 40;
/// Enough for the top level and the most calls under it.
const MOST_WEIGHT: u32 = LEAST_WEIGHT * (MAX_DEPTH + 1);

/// The weight of all calls under way, which bounds the native stack in use.
#[derive(Clone, Copy, Default)]
pub(super) struct Depth(u32);

impl Machine {
    pub(crate) fn run_top_level(&mut self) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        self.run_file(codes.last().expect("a program has a top level"))
    }

    pub(super) fn run_file(&mut self, top: &Code) -> Result<Value> {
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
            || self.codes[callee.extra() as usize].plain_count != N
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
    pub(crate) fn invoke_with(
        &mut self,
        callee: Value,
        args: &[Value],
        keywords: &[Keyword],
    ) -> Result<Value> {
        if callee.tag == Tag::Function {
            let codes = Rc::clone(&self.codes);
            let code = &*codes[callee.extra() as usize];
            let plain_counts = code.arity.required..=code.plain_count;
            if keywords.is_empty()
                && code.plain_count <= CHUNK
                && plain_counts.contains(&args.len())
            {
                return self.invoke_plainly(code, callee, args);
            }
            if let Some(plan) = Plan::new(code, args.len(), keywords) {
                self.pay(keywords.len() as u64 * (code.params.len() as u64 / VARIABLES))?;
                let (args, rest) = args.split_at(plan.placed);
                let rest = if code.arity.variadic { self.tuple(rest)? } else { Value::UNSET };
                return self.run_function(code, callee, |m| plan.fill(m, code, callee, args, rest));
            }
        } else if callee.tag == Tag::Class
            && let Some(made) = self.construct_directly(callee, args, keywords)
        {
            return made;
        }
        let start = self.stack.len();
        args.iter().for_each(|&arg| self.stack.push(arg));
        self.invoke(callee, start, keywords)
    }

    /// With the first of its parameters by position, and the defaults of the others.
    #[inline(never)]
    fn invoke_plainly(&mut self, code: &Code, function: Value, args: &[Value]) -> Result<Value> {
        self.run_function(code, function, |m| {
            args.iter()
                .enumerate()
                .for_each(|(slot, arg)| code.window.early(slot).set(m, arg.fieldwise()));
            for slot in args.len()..code.plain_count {
                code.window.early(slot).set(m, m.default_of(code, function, slot));
            }
        })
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
        if code.plain_count != self.stack.len() - start || !keywords.is_empty() {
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
            function.tag == Tag::Function && code.plain_count == 1 && code.size <= CHUNK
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

    /// Does `work` one level down, which weighs `weight`.
    #[inline(always)]
    pub(crate) fn descending<T>(
        &mut self,
        weight: u32,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        self.depth.0 += weight;
        // Variables and waiting arguments are not requested, so no count would ever come for them.
        if self.depth.0 > MOST_WEIGHT || self.is_stack_full() {
            return Err(self.too_deep());
        }
        let result = work(self);
        self.depth.0 -= weight;
        result
    }

    /// Whether calls that weigh so much in all would meet no limit. They root fewer values than that.
    #[inline(always)]
    pub(super) fn has_room_for(&self, weight: u32) -> bool {
        self.depth.0 + weight <= MOST_WEIGHT && !self.would_fill_stack(weight.into())
    }

    #[cold]
    #[inline(never)]
    fn too_deep(&self) -> Raised {
        if self.depth.0 <= MOST_WEIGHT {
            return self.out_of_memory();
        }
        let hint = msg!(
            "calls nest at most {MAX_DEPTH} deep; a function that calls itself needs a case in \
             which it stops"
        );
        self.raise(ErrorKind::RecursionError, msg!("maximum recursion depth exceeded"), Some(hint))
    }

    /// One level further into data that is compared, hashed or printed.
    #[inline(always)]
    pub(crate) fn deeper(&self, depth: u32) -> Result<u32> {
        if depth < MAX_DEPTH { Ok(depth + 1) } else { self.nested_too_deep() }
    }

    #[cold]
    fn nested_too_deep(&self) -> Result<u32> {
        fail!(self, RecursionError, "data is nested more than {MAX_DEPTH} deep";
            "does a list or dict contain itself?")
    }

    /// Gives `code` unset variables. The result is for `close_window`, which must follow.
    #[inline(always)]
    pub(super) fn open_window(&mut self, code: &Code) -> usize {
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
            self.stack.push(Value::count(self.registers.far_base()));
            let base = self.stack.len();
            self.registers.set_far_base(base);
            self.stack.resize(base + code.size - NEAR);
        }
    }

    #[inline(always)]
    pub(super) fn close_window(&mut self, code: &Code, height: usize) {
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
            let under = self.registers.far_base() - 1;
            self.registers.set_far_base(self.stack[under].bits as usize);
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
        self.descending(
            code.weight,
            #[inline(always)]
            |m| {
                let height = m.open_window(code);
                let result = work(m);
                m.close_window(code, height);
                result
            },
        )
    }

    #[inline(always)]
    fn run_body(&mut self, code: &Code, function: Value) -> Result<Value> {
        let prepared = if code.is_simple { Ok(()) } else { self.prepare(code, function) };
        match prepared.and_then(|()| self.safe_point()).and_then(
            #[inline(always)]
            |()| code.body.run(self),
        ) {
            Ok(Flow::Return(value)) => Ok(value),
            Ok(_) => {
                self.note_return(Span::default());
                Ok(Value::NONE)
            }
            Err(_) => Err(self.unwind(code)),
        }
    }

    #[inline(always)]
    fn prepare(&mut self, code: &Code, function: Value) -> Result<()> {
        let Some(registers) = &code.plain_captures else { return self.prepare_any(code, function) };
        self.registers.set_each(registers, self.heap.seq(function));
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
