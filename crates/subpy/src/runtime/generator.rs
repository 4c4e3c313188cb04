//! Suspending and resuming a generator's frame.

use std::rc::Rc;

use super::{Address, Block, Code, Flow, Machine, NEAR};
use crate::error::{Raised, Result};
use crate::fail;
use crate::heap::{Cursor, Generator, Iter, Kind};
use crate::price::{GENERATOR, OBJECT, RESUME};
use crate::types::Type;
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

/// What passes between a generator function's frame and the code around it.
#[derive(Default)]
pub(super) struct Resumption {
    /// The `yield` that the running code is on its way back to, or 0.
    resume_at: u32,
    /// The one that has just run and its item, while it leaves the function as an error would.
    yielded: Option<(u32, Value)>,
    /// What the iterator that has just ended returned.
    stop_value: Value,
    /// The iterator that a `yield from` is about to step.
    delegate: Value,
}

fn body(code: &Code) -> &dyn GeneratorBody {
    code.generator.as_deref().expect("it is a generator's")
}

impl Machine {
    /// The number of the `yield` that the running code is on its way back to, if it is.
    #[inline(always)]
    pub(crate) fn resuming(&self) -> Option<u32> {
        Some(self.resumption.resume_at).filter(|&point| point != 0)
    }

    /// At a `yield`: whether it is being resumed, which then is over.
    #[inline(always)]
    pub(crate) fn has_resumed(&mut self, point: u32) -> bool {
        let is_here = self.resumption.resume_at == point;
        if is_here {
            self.resumption.resume_at = 0;
        }
        is_here
    }

    #[inline(always)]
    pub(crate) fn suspend(&mut self, point: u32, item: Value) -> Raised {
        self.resumption.yielded = Some((point, item));
        Raised(())
    }

    /// The item of the `yield` that is leaving the function, if it is that and not an error.
    pub(crate) fn yielded(&self) -> Option<Value> {
        self.resumption.yielded.map(|(_, item)| item)
    }

    pub(crate) fn set_stop_value(&mut self, value: Value) {
        self.resumption.stop_value = value;
    }

    /// What an iterator that has just ended gives to `yield from` and to its `StopIteration`.
    pub(crate) fn stop_value(&self, iterator: Value) -> Value {
        match self.heap.iter(iterator).kind {
            Kind::Generator(_) | Kind::Object(_) => self.resumption.stop_value,
            _ => Value::NONE,
        }
    }

    /// A `yield from` begins, and takes over its iterator.
    pub(crate) fn lend(&mut self, iterator: Value) -> Result<()> {
        if self.is_lent(iterator) {
            self.check_unshared(iterator)?;
        } else if let Kind::Generator(generator) = &mut self.iter_mut(iterator).kind {
            generator.is_lent = true;
        }
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn delegate_to(&mut self, iterator: Value) {
        self.resumption.delegate = iterator;
    }

    #[inline(always)]
    fn is_lent(&self, iterator: Value) -> bool {
        matches!(self.heap.iter(iterator).kind, Kind::Generator(Generator { is_lent: true, .. }))
    }

    /// CPython closes a lent generator when it frees the one that waits for it. That moment cannot
    /// be known here, so nothing else may step it meanwhile.
    #[cold]
    fn check_unshared(&self, iterator: Value) -> Result<()> {
        let Iter { kind, cursors } = self.heap.iter(iterator);
        if cursors.is_empty() || matches!(kind, Kind::Generator(Generator { running: true, .. })) {
            return Ok(());
        }
        crate::error::refuse!(self, RuntimeError,
            "in Sub-Python only the `yield from` that has begun a generator can go on with it";
            "to share a generator, write `for item in generator: yield item` in place of `yield from`")
    }

    /// What a call of a generator function gives: its frame as it now stands, put aside.
    pub(crate) fn start_generator(&mut self, id: u32) -> Result<Value> {
        let (window, size) = (self.codes[id as usize].window, self.codes[id as usize].size);
        self.pay(GENERATOR + OBJECT)?;
        let frame = self.build(Tag::List, size as u64, |m, slots| {
            slots.extend((0..size).map(|slot| window.local(slot).get(m)));
        })?;
        let generator =
            Generator { code: id, frame, clauses: 0, point: 0, running: false, is_lent: false };
        self.new_iterator(Type::Generator, Iter::new(Kind::Generator(generator), Cursor::Done))
    }

    /// Runs the body of a generator function from where `iterator` waits.
    #[inline(always)]
    pub(crate) fn run_to_yield(&mut self, iterator: Value, body: &Block) -> Result<Option<Value>> {
        self.pay(RESUME)?;
        let mut returned = Value::NONE;
        if !self.heap.iter(iterator).cursors.is_empty() {
            self.resumption.resume_at = self.generator_mut(iterator).point;
            let (before, flow) = (self.checkpoint(), body.run(self));
            self.resumption.resume_at = 0;
            if let Some((point, item)) = self.resumption.yielded.take() {
                self.rewind(before);
                self.generator_mut(iterator).point = point;
                return Ok(Some(item));
            }
            if let Flow::Return(value) = flow? {
                returned = value;
            }
        }
        self.iter_mut(iterator).cursors.clear();
        self.set_stop_value(returned);
        Ok(None)
    }

    #[inline(always)]
    fn generator_mut(&mut self, iterator: Value) -> &mut Generator {
        let Kind::Generator(generator) = &mut self.iter_mut(iterator).kind else {
            unreachable!("it is a generator")
        };
        generator
    }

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
        let generator = self.generator_mut(iterator);
        Generator { running: std::mem::replace(&mut generator.running, running), ..*generator }
    }

    /// The next item of a rooted generator. After an error it is finished.
    #[inline(never)]
    pub(crate) fn resume_generator(&mut self, iterator: Value) -> Result<Option<Value>> {
        if self.is_lent(iterator) && !std::mem::take(&mut self.resumption.delegate).is(iterator) {
            self.check_unshared(iterator)?;
        }
        let Generator { code, frame, running, .. } = self.set_running(iterator, true);
        if running {
            return fail!(self, ValueError, "generator already executing");
        }
        let codes = Rc::clone(&self.codes);
        let code = &*codes[code as usize];
        let has_frame = frame.in_heap();
        let height = has_frame.then(|| self.open_window(code));
        // A function's traced body notes its own frame.
        let is_traced = has_frame && code.body.0.is_empty() && self.open_frames.is_kept();
        if is_traced {
            self.note_frame(code.window, code.size);
        }
        let (near, far) = (..code.size.min(NEAR), NEAR..code.size);
        if has_frame {
            self.registers.load(code.window, &self.heap.seq(frame)[near]);
            far.clone().for_each(|slot| code.window.local(slot).set(self, self.seq(frame)[slot]));
        }
        let item = self
            .pay(code.price)
            .and_then(|()| self.descending(code.weight, |m| body(code).advance(m, iterator)));
        self.set_running(iterator, false);
        if item.is_ok() && has_frame {
            self.registers.save(code.window, &mut self.heap.seq_mut(frame)[near]);
            far.for_each(|slot| self.seq_mut(frame)[slot] = code.window.local(slot).get(self));
        } else if item.is_err() {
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
