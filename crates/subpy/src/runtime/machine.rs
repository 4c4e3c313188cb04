//! One running instance of a program, and how a host enters it.

use std::any::Any;
use std::rc::Rc;
use std::sync::Arc;

use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use subpy_syntax::Span;

use super::class::StandIns;
use super::describe::Printing;
use super::draft::Draft;
use super::exception::Handling;
use super::frame::Depth;
use super::fuel::Fuel;
use super::generator::Resumption;
use super::inspect::OpenFrames;
use super::members::MemberCache;
use super::memory::Meter;
use super::module::Imports;
use super::registers::Registers;
use super::stack::Stack;
use super::unwind::Rising;
use super::{Code, Compiled, Host, Library, Standard};
use crate::error::{Error, Result};
use crate::heap::{Heap, Seeds, hasher};
use crate::source::Sources;
use crate::value::{Tag, Value};

const STACK_NEEDED: usize = if cfg!(debug_assertions) { 224 << 20 } else { 24 << 20 };

/// Runs `work` on a native stack that no script can overflow.
///
/// [`Machine::enter`] does this itself, but reserving a stack takes microseconds. Wrap a whole
/// match or worker thread in it once, and each call inside finds the stack already there.
#[inline]
pub fn with_stack<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(STACK_NEEDED, STACK_NEEDED + (8 << 20), work)
}

/// How to set up a [`Machine`].
#[derive(Debug, Clone, Copy)]
pub struct Settings {
    /// The most reachable data, in the bytes of [`price::SIZES`](crate::price::SIZES).
    pub memory: u64,
    /// The seed of the `random` module.
    pub seed: u64,
    /// For tests: collect garbage at every safe point, and never reuse a handle.
    pub stress_collector: bool,
}

impl Default for Settings {
    fn default() -> Settings {
        Settings { memory: 16 << 20, seed: 1, stress_collector: false }
    }
}

/// One instance of a [`Program`](crate::Program), with its own globals, heap and `random` stream.
// What every node touches comes first, in one page: a processor confuses a load with an earlier
// store that is a whole number of pages away.
#[repr(C)]
pub struct Machine {
    pub(crate) stack: Stack,
    pub(super) fuel: Fuel,
    pub(super) depth: Depth,
    pub(super) draft: Draft,
    pub(super) meter: Meter,
    /// An `Rc` of our own, so that a call can hold its code without an atomic count.
    pub(super) codes: Rc<[Arc<Code>]>,
    last_return: Span,
    hasher: Seeds,
    pub(super) heap: Heap,
    pub(super) registers: Registers,
    pub(super) global_names: Arc<[Box<str>]>,
    pub(super) sources: Sources,
    pub(super) imports: Imports,
    pub(super) standard: &'static Standard,
    pub(super) host: Box<dyn Host>,
    /// Text being put together. Nested uses stack up in it.
    pub(super) buffer: String,
    pub(super) kept: Vec<Value>,
    pub(super) rising: Rising,
    pub(super) handling: Handling,
    pub(super) stand_ins: StandIns,
    pub(super) printing: Printing,
    pub(super) resumption: Resumption,
    pub(super) open_frames: OpenFrames,
    library: &'static Library,
    random: Pcg64Mcg,
    serial: u32,
    pub(super) members: MemberCache,
}

impl Machine {
    /// A machine with no code yet.
    pub(crate) fn empty(
        (standard, library): (&'static Standard, &'static Library),
        heap: Heap,
        settings: Settings,
        host: Box<dyn Host>,
    ) -> Machine {
        Machine {
            registers: Registers::new(),
            stack: Stack::new(),
            fuel: Fuel::default(),
            depth: Depth::default(),
            draft: Draft::default(),
            meter: Meter::new(settings.memory, settings.stress_collector),
            heap,
            codes: Rc::new([]),
            global_names: Arc::default(),
            sources: Sources::default(),
            imports: Imports::default(),
            standard,
            host,
            buffer: String::new(),
            kept: Vec::new(),
            rising: Rising::default(),
            handling: Handling::default(),
            members: MemberCache::default(),
            stand_ins: StandIns::default(),
            printing: Printing::default(),
            resumption: Resumption::default(),
            open_frames: OpenFrames::default(),
            library,
            hasher: hasher(),
            random: Pcg64Mcg::seed_from_u64(settings.seed),
            serial: 0,
            last_return: Span::default(),
        }
    }

    /// Takes a program whose literals are in its heap, or the next stage of a session's.
    pub(crate) fn load(&mut self, program: &Compiled) {
        let known = self.global_names.len();
        self.registers.add_globals(known, &program.first_values[known..]);
        self.global_names = program.global_names.clone();
        self.codes = program.codes.iter().cloned().collect();
        self.sources = program.sources.clone();
        self.imports = Imports::new(&program.modules);
    }

    /// For the literals of a session's next entry.
    pub(crate) fn literal_heap(&mut self) -> &mut Heap {
        &mut self.heap
    }

    /// Runs the program's top level.
    pub fn run(&mut self, fuel: u64) -> Result<(), Box<Error>> {
        self.enter(fuel, Machine::run_top_level).map(drop)
    }

    /// Does `work` with a budget of `fuel`: typically it builds arguments, makes one
    /// [`call`](Machine::call) and reads the result. After an error the machine is still usable,
    /// with its globals as the script left them. Host functions use `call` directly, not this.
    #[inline]
    pub fn enter<T>(
        &mut self,
        fuel: u64,
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T, Box<Error>> {
        self.fuel = Fuel::new(fuel);
        self.rising.forgive();
        self.last_return = Span::default();
        with_stack(|| work(self)).map_err(|_| self.recover())
    }

    #[inline(always)]
    pub(crate) fn note_return(&mut self, span: Span) {
        self.last_return = span;
    }

    /// The line of the `return` that ended the last call, for blaming a bad result.
    pub fn last_return_line(&self) -> Option<u32> {
        self.last_return().map(|span| self.sources.line(span))
    }

    /// The path of that line's file from the main file's folder, unless it is in the main file.
    pub fn last_return_file(&self) -> Option<&str> {
        self.sources[self.last_return()?.file].path.as_deref()
    }

    /// The place of that `return`.
    pub fn last_return(&self) -> Option<Span> {
        Some(self.last_return).filter(|&span| span != Span::default())
    }

    /// The host that [`Machine::new`] was given.
    ///
    /// # Panics
    /// If it is not a `T`.
    #[inline]
    pub fn host<T: Host>(&self) -> &T {
        (&*self.host as &dyn Any).downcast_ref().expect("the host has another type")
    }

    /// As [`Machine::host`], for changing it.
    #[inline]
    pub fn host_mut<T: Host>(&mut self) -> &mut T {
        (&mut *self.host as &mut dyn Any).downcast_mut().expect("the host has another type")
    }

    /// Keeps `value` alive between calls, in place of what the host last kept in `slot`.
    pub fn keep(&mut self, slot: usize, value: Value) {
        if slot >= self.kept.len() {
            self.kept.resize(slot + 1, Value::UNSET);
        }
        self.kept[slot] = value;
    }

    #[inline(always)]
    pub(crate) fn library(&self) -> &'static Library {
        self.library
    }

    #[inline(always)]
    pub(crate) fn hasher(&self) -> &Seeds {
        &self.hasher
    }

    /// [`Heap::hash_of_str`]
    #[inline(always)]
    pub(crate) fn hash_of_str(&mut self, string: Value) -> u32 {
        self.heap.hash_of_str(string, &self.hasher)
    }

    pub(crate) fn random(&mut self) -> &mut Pcg64Mcg {
        &mut self.random
    }

    /// Hands printed text to the host, and tells whether it took it.
    pub(crate) fn print(&mut self, text: &str) -> bool {
        self.host.print(text)
    }

    /// A number that it has not given lately.
    pub(crate) fn next_serial(&mut self) -> u32 {
        self.serial = self.serial.wrapping_add(1);
        self.serial
    }

    /// A view of a dict, which `is` tells from every other.
    pub(crate) fn new_view(&mut self, tag: Tag, dict: Value) -> Value {
        Value::object(tag, dict.handle(), self.next_serial())
    }
}
