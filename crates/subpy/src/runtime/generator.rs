//! Suspending and resuming a generator's frame.

use std::rc::Rc;

use super::{Address, Code, Machine};
use crate::error::Result;
use crate::fail;
use crate::heap::{Cursor, Generator, Kind};
use crate::value::{Tag, Value};

/// Takes an item, and tells whether it wants another.
pub(crate) type Visitor<'a> = &'a mut dyn FnMut(&mut Machine, Value) -> Result<bool>;

/// The lowered code of a generator. Its variables are in place when either of these runs.
pub(crate) trait GeneratorBody: Send + Sync {
    /// Goes on from the cursors of `iterator` to the next item.
    fn advance(&self, m: &mut Machine, iterator: Value) -> Result<Option<Value>>;

    /// Runs as a plain loop from its start, paying `price` for each item after the first.
    fn drain(&self, m: &mut Machine, first: Cursor, price: u64, visit: Visitor) -> Result<()>;
}

fn body(code: &Code) -> &dyn GeneratorBody {
    code.generator.as_deref().expect("it is a generator's")
}

impl Machine {
    /// The variables of a generator that has not started, with those that it captures.
    pub(crate) fn generator_frame(&mut self, id: u32, captured: &[Address]) -> Result<Value> {
        let codes = Rc::clone(&self.codes);
        let code = &codes[id as usize];
        let frame = self.build(Tag::List, code.size as u64, |m, slots| {
            slots.resize(code.size, Value::UNSET);
            for (&slot, outer) in code.captures.iter().zip(captured) {
                slots[slot] = outer.get(m);
            }
        })?;
        for &slot in &code.cells {
            self.seq_mut(frame)[slot] = self.new_cell(Value::UNSET)?;
        }
        Ok(frame)
    }

    /// The code of the generator that `value` is, if no script can get hold of it.
    #[inline]
    pub(crate) fn private_generator(&self, value: Value) -> Option<u32> {
        match (value.tag == Tag::Iterator).then(|| &self.heap.iter(value).kind)? {
            Kind::Generator(generator) if !generator.frame.in_heap() => Some(generator.code),
            _ => None,
        }
    }

    /// Runs a private generator as a plain loop, for the fuel that asking for each item would cost.
    pub(crate) fn drain_generator(
        &mut self,
        iterator: Value,
        code: u32,
        visit: Visitor,
    ) -> Result<()> {
        let codes = Rc::clone(&self.codes);
        let code = &*codes[code as usize];
        let cursor = self.iter_mut(iterator).cursors.pop().unwrap_or_default();
        self.pay(code.price)?;
        self.descending(code.weight, |m| {
            let fuel = m.fuel_left();
            let ending = body(code).drain(m, cursor, code.price, visit);
            m.leave_loop(fuel, code.span);
            ending.map_err(|_| m.unwind(code))
        })
    }

    /// Marks a generator as running or not, and gives what it was before.
    #[inline(always)]
    fn set_running(&mut self, iterator: Value, running: bool) -> Generator {
        let Kind::Generator(generator) = &mut self.iter_mut(iterator).kind else {
            unreachable!("it is a generator")
        };
        Generator { running: std::mem::replace(&mut generator.running, running), ..*generator }
    }

    /// The next item of a rooted generator. After an error it is finished.
    #[inline(never)]
    pub(crate) fn resume_generator(&mut self, iterator: Value) -> Result<Option<Value>> {
        let Generator { code, frame, running, .. } = self.set_running(iterator, true);
        if running {
            return fail!(self, ValueError, "generator already executing");
        }
        let codes = Rc::clone(&self.codes);
        let code = &*codes[code as usize];
        let has_frame = frame.in_heap();
        let height = has_frame.then(|| self.open_window(code));
        let is_traced = has_frame && self.open_frames.is_kept();
        if is_traced {
            self.note_frame(code.window, code.size);
        }
        let slots = 0..if has_frame { code.size } else { 0 };
        slots.clone().for_each(|slot| code.window.local(slot).set(self, self.seq(frame)[slot]));
        let item = self
            .pay(code.price)
            .and_then(|()| self.descending(code.weight, |m| body(code).advance(m, iterator)));
        self.set_running(iterator, false);
        if item.is_ok() {
            slots.for_each(|slot| self.seq_mut(frame)[slot] = code.window.local(slot).get(self));
        } else {
            self.iter_mut(iterator).cursors.clear();
            self.leave_generator();
            self.unwind(code);
        }
        if is_traced {
            self.forget_frame();
        }
        height.into_iter().for_each(|height| self.close_window(code, height));
        item
    }
}
