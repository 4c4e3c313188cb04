//! Running a function of the script's: its frame, and how arguments find their parameters.

use std::rc::Rc;

use crate::error::cut;
use crate::host::Keyword;
use crate::lower::{Code, Flow};
use crate::price::{SLOT_SIZE, VARIABLES};
use crate::value::{Tag, Value};
use crate::{Machine, Result, fail};

/// A frame with up to this many variables to clear takes no loop.
const CHUNK: usize = 8;

impl Machine {
    pub(crate) fn run_top_level(&mut self) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let top = codes.last().expect("a program has a top level");
        let start = self.open_frame(top)?;
        let result = self.run_frame(top, Value::NONE, start)?;
        self.holding([result], Machine::safe_point).map(|()| result)
    }

    /// Calls anything with the `N` positional arguments that are on the stack from `start` on.
    #[inline(always)]
    pub(crate) fn invoke_plainly<const N: usize>(
        &mut self,
        callee: Value,
        start: usize,
    ) -> Result<Value> {
        if callee.tag == Tag::Function && self.codes[callee.extra() as usize].plain_arity == N {
            let codes = Rc::clone(&self.codes);
            let code = &*codes[callee.extra() as usize];
            self.extend_frame(code, start, N)?;
            return self.run_frame(code, callee, start);
        }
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
        if keywords.is_empty() && given <= code.params.len() && !code.has_rest {
            self.extend_frame(code, start, given)?;
            self.place_defaults(code, function, start, given)?;
            return self.run_frame(code, function, start);
        }
        let frame = self.bind(code, function, start, keywords)?;
        let result = self.run_frame(code, function, frame)?;
        self.stack.truncate(start);
        Ok(result)
    }

    /// Pays for a frame of unset variables on top of the stack, and gives its start.
    #[inline(always)]
    pub(crate) fn open_frame(&mut self, code: &Code) -> Result<usize> {
        let start = self.stack.len();
        self.extend_frame(code, start, 0).map(|()| start)
    }

    #[inline(always)]
    fn extend_frame(&mut self, code: &Code, start: usize, filled: usize) -> Result<()> {
        self.pay(code.price)?;
        if code.size > filled + CHUNK {
            return self.extend_large_frame(start + code.size);
        }
        if code.size > filled {
            self.stack.extend_from_slice(&[Value::UNSET; CHUNK]);
            self.stack.truncate(start + code.size);
        }
        Ok(())
    }

    #[inline(never)]
    fn extend_large_frame(&mut self, end: usize) -> Result<()> {
        self.stack.resize(end, Value::UNSET);
        self.check_stack()
    }

    /// Slots on the stack are not requested, so whatever adds many of them calls this.
    pub(crate) fn check_stack(&self) -> Result<()> {
        if self.stack.len() as u64 * SLOT_SIZE > self.meter.limit {
            Err(self.out_of_memory())
        } else {
            Ok(())
        }
    }

    /// Runs a function whose parameters are in place, and takes its frame off the stack.
    #[inline(always)]
    pub(crate) fn run_frame(
        &mut self,
        code: &Code,
        function: Value,
        start: usize,
    ) -> Result<Value> {
        self.descend(code.weight)?;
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
        if !code.captures.is_empty() {
            let (frame, held) = (&mut self.stack[start..], &self.heap.seqs[function.handle()]);
            code.captures.iter().zip(held).for_each(|(&slot, &captured)| frame[slot] = captured);
        }
        if code.cells.is_empty() { Ok(()) } else { self.make_cells(code, start) }
    }

    #[inline(never)]
    fn make_cells(&mut self, code: &Code, start: usize) -> Result<()> {
        for &slot in &code.cells {
            self.stack[start + slot] = self.new_cell(self.stack[start + slot])?;
        }
        Ok(())
    }

    /// Opens a frame above the arguments, fills its parameters from them, and gives its start.
    #[inline(never)]
    fn bind(
        &mut self,
        code: &Code,
        function: Value,
        start: usize,
        keywords: &[Keyword],
    ) -> Result<usize> {
        let (frame, count) = (self.open_frame(code)?, code.params.len());
        let given = frame - start - keywords.len();
        let placed = given.min(count);
        (0..placed).for_each(|at| self.stack[frame + at] = self.stack[start + at].fieldwise());
        if code.has_rest {
            (start + placed..start + given).for_each(|at| self.stack.push(self.stack[at]));
            self.stack[frame + count] = self.tuple_from_stack(frame + code.size)?;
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
