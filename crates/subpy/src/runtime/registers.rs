//! Where variables live.
//!
//! The running function's variables and the globals are in one array of 256 inside the machine, so
//! a node reaches one by a `u8`, with no base and no bounds check. Functions start at different
//! places in it, so a call seldom finds its registers in use; if it does, as in recursion, it sets
//! their values aside. Variables past the 128th of either kind live in vectors.

use std::ops::Range;

use super::Machine;
use super::place::{PLACES, Place};
use crate::value::{Tag, Value};

/// Registers are set aside this many at a time.
pub(super) const CHUNK: usize = 8;
/// How many locals, and how many globals, get a register.
pub(crate) const NEAR: usize = 128;

#[derive(Clone, Copy)]
pub(crate) struct Register(pub(super) u8);

#[inline(always)]
fn is_in_use(chunk: [Tag; CHUNK]) -> bool {
    let word = |tags: [Tag; CHUNK]| u64::from_ne_bytes(tags.map(|tag| tag as u8));
    word(chunk) != word([Tag::Unset; CHUNK])
}

impl Register {
    #[inline(always)]
    pub fn get(self, m: &Machine) -> Value {
        m.registers.get(self.0.into())
    }

    #[inline(always)]
    pub fn set(self, m: &mut Machine, value: Value) {
        m.registers.set(self, value);
    }

    /// Gives each of `registers` its item of a row.
    #[inline(always)]
    pub fn set_from_row(m: &mut Machine, registers: &[Register], row: Value) {
        // The arms are the same, but the first one compiles to no loop.
        match (registers, &m.heap.seq(row)[..]) {
            (registers @ [_, _, _], items @ [_, _, _]) => m.registers.set_each(registers, items),
            (registers, items) => m.registers.set_each(registers, items),
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) enum Address {
    Near(Register),
    /// On the stack, counted from the running function's base.
    FarLocal(usize),
    FarGlobal(usize),
}

/// Where a function's variables start: a chunk of the locals, which wrap round.
#[derive(Clone, Copy, Default)]
pub(crate) struct Window(u8);

impl Window {
    /// The window that starts after `size` variables of this one.
    pub fn after(self, size: usize) -> Window {
        Window(self.chunk(size.div_ceil(CHUNK)) as u8)
    }

    #[inline(always)]
    pub fn chunk(self, nth: usize) -> usize {
        (usize::from(self.0) + nth) % (NEAR / CHUNK)
    }

    /// Whether a frame of `size` variables here takes over the chunk of `register`.
    pub fn covers(self, size: usize, Register(at): Register) -> bool {
        (0..size.clamp(1, NEAR).div_ceil(CHUNK))
            .any(|nth| self.chunk(nth) == usize::from(at) / CHUNK)
    }

    /// The register of a slot of the first chunk.
    #[inline(always)]
    pub fn early(self, slot: usize) -> Register {
        Register((self.chunk(0) * CHUNK + slot % CHUNK) as u8)
    }

    #[inline(always)]
    pub fn local(self, slot: usize) -> Address {
        match slot.checked_sub(NEAR) {
            None => {
                Address::Near(Register((self.chunk(slot / CHUNK) * CHUNK + slot % CHUNK) as u8))
            }
            Some(far) => Address::FarLocal(far),
        }
    }
}

impl Address {
    pub fn register(self) -> Option<Register> {
        if let Address::Near(register) = self { Some(register) } else { None }
    }

    #[inline(always)]
    pub fn global(slot: usize) -> Address {
        slot.checked_sub(NEAR)
            .map_or(Address::Near(Register((NEAR + slot) as u8)), Address::FarGlobal)
    }

    #[inline(always)]
    pub fn get(self, m: &Machine) -> Value {
        match self {
            Address::Near(register) => register.get(m),
            Address::FarLocal(at) => m.stack[m.registers.far_base + at],
            Address::FarGlobal(at) => m.registers.far_globals[at],
        }
    }

    #[inline(always)]
    pub fn set(self, m: &mut Machine, value: Value) {
        match self {
            Address::Near(register) => register.set(m, value),
            Address::FarLocal(at) => m.stack[m.registers.far_base + at] = value,
            Address::FarGlobal(at) => m.registers.far_globals[at] = value,
        }
    }
}

/// Tags and bits are apart, so that a chunk is quick to copy and to clear.
#[repr(C)]
pub(super) struct Registers {
    /// Only the first `height` count. Overwriting the others is quicker than pushing.
    set_aside: Vec<SetAside>,
    height: usize,
    far_globals: Vec<Value>,
    /// Where on the stack the running function's far locals start.
    far_base: usize,
    tags: [[Tag; CHUNK]; PLACES / CHUNK],
    bits: [[u64; CHUNK]; PLACES / CHUNK],
}

struct SetAside {
    bits: [u64; CHUNK],
    tags: [Tag; CHUNK],
    chunk: usize,
}

impl Registers {
    pub fn new() -> Registers {
        let mut registers = Registers {
            tags: [[Tag::Unset; CHUNK]; _],
            bits: [[0; CHUNK]; _],
            set_aside: Vec::new(),
            height: 0,
            far_globals: Vec::new(),
            far_base: 0,
        };
        Place::constants().for_each(|(place, value)| registers.put(place as usize, value));
        registers
    }

    #[inline(always)]
    pub fn get(&self, at: usize) -> Value {
        Value { tag: self.tags.as_flattened()[at], bits: self.bits.as_flattened()[at] }
    }

    #[inline(always)]
    pub fn put(&mut self, at: usize, value: Value) {
        self.tags.as_flattened_mut()[at] = value.tag;
        self.bits.as_flattened_mut()[at] = value.bits;
    }

    #[inline(always)]
    pub fn set(&mut self, Register(at): Register, value: Value) {
        self.put(at.into(), value);
    }

    #[inline(always)]
    pub fn set_each(&mut self, registers: &[Register], values: &[Value]) {
        registers
            .iter()
            .zip(values)
            .for_each(|(&register, value)| self.set(register, value.fieldwise()));
    }

    /// Gives the first variables of a window these values, of which there are at most [`NEAR`].
    #[inline(always)]
    pub fn load(&mut self, window: Window, values: &[Value]) {
        (window.chunk(0) * CHUNK..)
            .zip(values)
            .for_each(|(at, value)| self.put(at % NEAR, value.fieldwise()));
    }

    /// The opposite of `load`.
    #[inline(always)]
    pub fn save(&self, window: Window, values: &mut [Value]) {
        (window.chunk(0) * CHUNK..)
            .zip(values)
            .for_each(|(at, value)| *value = self.get(at % NEAR));
    }

    /// Gives their first values to the globals from `first` on, which are new.
    pub fn add_globals(&mut self, first: usize, values: &[Value]) {
        for (slot, &value) in (first..).zip(values) {
            match Address::global(slot) {
                Address::Near(register) => self.set(register, value),
                _ => self.far_globals.push(value),
            }
        }
    }

    pub fn far_base(&self) -> usize {
        self.far_base
    }

    pub fn set_far_base(&mut self, height: usize) {
        self.far_base = height;
    }

    /// How many chunks are set aside.
    #[inline(always)]
    pub fn height(&self) -> usize {
        self.height
    }

    /// Leaves a chunk of locals unset, and sets aside any values that it had.
    #[inline(always)]
    pub fn vacate(&mut self, chunk: usize) {
        if is_in_use(self.tags[chunk]) {
            if self.height == self.set_aside.len() {
                self.grow();
            }
            let aside = &mut self.set_aside[self.height];
            aside.bits = self.bits[chunk];
            (aside.tags, aside.chunk) = (self.tags[chunk], chunk);
            self.height += 1;
            self.clear(chunk);
        }
    }

    #[cold]
    fn grow(&mut self) {
        self.set_aside.push(SetAside { bits: [0; _], tags: [Tag::Unset; _], chunk: 0 });
    }

    #[inline(always)]
    pub fn clear(&mut self, chunk: usize) {
        self.tags[chunk] = [Tag::Unset; CHUNK];
    }

    /// Puts back the chunk that was last set aside.
    #[inline(always)]
    pub fn put_back(&mut self) {
        self.height -= 1;
        let aside = &self.set_aside[self.height];
        let chunk = aside.chunk % (NEAR / CHUNK);
        self.tags[chunk] = aside.tags;
        self.bits[chunk] = aside.bits;
    }

    /// What `register` held before the frame that set aside the chunks at `heights` took it.
    pub fn set_aside_value(&self, heights: Range<usize>, Register(at): Register) -> Value {
        let (chunk, at) = (usize::from(at) / CHUNK, usize::from(at) % CHUNK);
        let aside = self.set_aside[heights].iter().find(|aside| aside.chunk == chunk);
        aside.map_or(Value::UNSET, |aside| Value { tag: aside.tags[at], bits: aside.bits[at] })
    }

    /// The value of every variable that has one, in any call.
    pub fn values(&self) -> impl Iterator<Item = Value> {
        let chunks = self.tags[..2 * NEAR / CHUNK]
            .iter()
            .zip(&self.bits)
            .chain(self.set_aside[..self.height].iter().map(|aside| (&aside.tags, &aside.bits)));
        let near = chunks.filter(|(tags, _)| is_in_use(**tags)).flat_map(|(tags, bits)| {
            tags.iter().zip(bits).map(|(&tag, &bits)| Value { tag, bits })
        });
        near.chain(self.far_globals.iter().copied()).filter(|value| !value.is_unset())
    }
}
