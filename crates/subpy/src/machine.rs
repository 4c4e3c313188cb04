//! One running instance of a program: its stack, heap and fuel.

use std::any::Any;
use std::cell::{Cell, RefCell};
use std::fmt;
use std::rc::Rc;
use std::sync::Arc;

use rand_core::SeedableRng;
use rand_pcg::Pcg64Mcg;
use subpy_syntax::Span;

use crate::error::cut;
use crate::heap::{Heap, Meter};
use crate::inspect::OpenFrame;
use crate::lower::Code;
use crate::price::{FREE_OBJECTS, MAX_DEPTH, SLOT_SIZE};
use crate::registers::{Address, NEAR, Registers};
use crate::value::{Tag, Value};
use crate::{Error, ErrorKind, Host, Library, Program, Raised, Result, fail};

/// What a call or a nested iterator weighs at least. A function that nests deeper weighs its depth.
pub(crate) const LEAST_WEIGHT: u32 = 40;
/// The weight of all calls under way, which bounds the native stack in use.
const MOST_WEIGHT: u32 = LEAST_WEIGHT * MAX_DEPTH;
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

/// The run of a loop that has used the most fuel in this call.
#[derive(Clone, Copy, Default)]
pub(crate) struct HotLoop {
    pub spent: u64,
    fuel_at_start: u64,
    span: Span,
}

/// One instance of a [`Program`], with its own globals, heap and `random` stream.
pub struct Machine {
    pub(crate) registers: Registers,
    /// Arguments on their way, rooted values, and the variables that have no register.
    pub(crate) stack: Vec<Value>,
    /// Where those of the running function start.
    pub(crate) base: usize,
    pub(crate) fuel: Cell<u64>,
    pub(crate) weight: u32,
    pub(crate) meter: Meter,
    pub(crate) heap: Heap,
    /// An `Rc` of our own, so that a call can hold its code without an atomic count.
    pub(crate) codes: Rc<[Arc<Code>]>,
    pub(crate) globals: Arc<[Box<str>]>,
    pub(crate) library: &'static Library,
    pub(crate) host: Box<dyn Host>,
    pub(crate) hasher: ahash::RandomState,
    pub(crate) random: Pcg64Mcg,
    /// Text being put together. Nested uses stack up in it.
    pub(crate) buffer: String,
    pub(crate) kept: Vec<Value>,
    pub(crate) views_made: u32,
    pub(crate) hot_loop: HotLoop,
    pub(crate) last_return: Span,
    pub(crate) budget: u64,
    pub(crate) error: RefCell<Option<Box<Error>>>,
    /// Outermost first. Only a traced program keeps them.
    pub(crate) open_frames: Vec<OpenFrame>,
}

impl Machine {
    /// A fresh instance, whose top level has not yet [`run`](Machine::run).
    pub fn new(program: &Program, settings: Settings, host: impl Host) -> Machine {
        let mut registers = Registers::new();
        registers.add_globals(0, &program.initial_globals);
        Machine {
            registers,
            stack: Vec::with_capacity(32),
            base: 0,
            fuel: Cell::new(0),
            weight: 0,
            meter: Meter::new(settings.memory, settings.stress_collector),
            heap: program.literals.clone().into(),
            codes: program.codes.iter().cloned().collect(),
            globals: program.globals.clone(),
            library: program.library,
            host: Box::new(host),
            hasher: crate::ops::hasher(),
            random: Pcg64Mcg::seed_from_u64(settings.seed),
            buffer: String::new(),
            kept: Vec::new(),
            views_made: 0,
            hot_loop: HotLoop::default(),
            last_return: Span::default(),
            budget: 0,
            error: RefCell::new(None),
            open_frames: Vec::new(),
        }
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
        self.budget = fuel;
        self.fuel.set(fuel);
        self.hot_loop.spent = 0;
        self.last_return = Span::default();
        with_stack(|| work(self)).map_err(|_| self.recover())
    }

    #[cold]
    fn recover(&mut self) -> Box<Error> {
        self.stack.clear();
        self.weight = 0;
        self.buffer = String::new();
        let mut error = self.error.take().expect("a `Raised` comes from this machine's `raise`");
        match error.kind {
            ErrorKind::OutOfFuel => error.hint = Some(self.fuel_hint(&error)),
            ErrorKind::MemoryError => error.hint = self.memory_hint().or(error.hint),
            _ => {}
        }
        error
    }

    fn fuel_hint(&self, error: &Error) -> String {
        let percent = u128::from(self.hot_loop.spent) * 100 / u128::from(self.budget.max(1));
        match (error.frames.first(), error.recursive_function()) {
            (Some(frame), _) if percent >= 20 => format!(
                "the loop on line {} used {percent}% of the fuel; check that it ends, or let it do \
                 less",
                frame.source.lines.line(self.hot_loop.span.start)
            ),
            _ if self.pays_upkeep() => format!(
                "while it holds over {FREE_OBJECTS} lists, tuples and the like, each new one costs \
                 more fuel; keep fewer"
            ),
            (_, Some(name)) => format!(
                "{name} calls itself very often; let it stop sooner, or keep its results in a dict"
            ),
            _ => {
                "big lists and strings cost fuel by their size, and so does each call; do less at \
                 a time"
                    .into()
            }
        }
    }

    /// Names the longest of the first globals, if it is long enough to be the cause.
    fn memory_hint(&self) -> Option<String> {
        let globals = self.globals.iter().zip(0..NEAR);
        let lengths = globals.filter_map(|(name, slot)| {
            let value = self.global_at(slot).filter(|v| v.tag != Tag::Range && !v.is_str())?;
            Some((self.size(value)?, name))
        });
        let (len, name) = lengths.max().filter(|&(len, _)| len >= 1000)?;
        Some(format!(
            "`{}` has {len} items; if it only ever grows, drop those that are no longer needed",
            cut(name)
        ))
    }

    /// Notes a loop that began with `fuel_at_start` and has ended or failed.
    #[inline(always)]
    pub(crate) fn leave_loop(&mut self, fuel_at_start: u64, span: Span) {
        let spent = fuel_at_start - self.fuel.get();
        if spent > self.hot_loop.spent {
            // An outer loop is to blame only if the one inside it was not most of its cost.
            let encloses = fuel_at_start >= self.hot_loop.fuel_at_start;
            if !encloses || spent / 2 >= self.hot_loop.spent {
                self.hot_loop = HotLoop { spent, fuel_at_start, span };
            }
        }
    }

    /// The value of a global variable, if it has one.
    pub fn global(&self, name: &str) -> Option<Value> {
        self.global_slot(name).and_then(|slot| self.global_at(slot))
    }

    /// [Calls](Machine::call) the script's function of this name, or raises if there is none.
    pub fn call_global(&mut self, name: &str, args: &[Value]) -> Result<Value> {
        match self.global(name) {
            Some(function) => self.call(function, args),
            None => fail!(self, NameError, "the script has no function `{name}`";
                "define it at the top level, with `def {name}(...):`"),
        }
    }

    /// The global variables that hold data, rather than nothing, a function or a module.
    pub fn data_globals(&self) -> impl Iterator<Item = (&str, Value)> {
        let globals = self
            .globals
            .iter()
            .map(|name| &**name)
            .zip((0..).map(|slot| Address::global(slot).get(self)));
        globals.filter(|&(_, value)| {
            !value.is_unset() && !self.is_callable(value) && value.tag != Tag::Module
        })
    }

    /// The position of a global, the same in every machine of a program.
    pub fn global_slot(&self, name: &str) -> Option<usize> {
        self.globals.iter().position(|global| **global == *name)
    }

    /// The value of the global at `slot`, if it has one. This is quicker than [`Machine::global`].
    #[inline]
    pub fn global_at(&self, slot: usize) -> Option<Value> {
        (slot < self.globals.len())
            .then(|| Address::global(slot).get(self))
            .filter(|value| !value.is_unset())
    }

    /// The line of the last `return` that ran, for blaming a bad result.
    pub fn last_return_line(&self) -> Option<u32> {
        let code = self.codes.last().filter(|_| self.last_return != Span::default())?;
        Some(code.source.lines.line(self.last_return.start))
    }

    /// The place of the last `return` that ran.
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

    /// Keeps `value` alive until the running built-in or host function returns.
    #[inline(always)]
    pub fn root(&mut self, value: Value) {
        if value.in_heap() {
            self.stack.push(value);
        }
    }

    /// Does `work`, and then lets go of all that it rooted.
    #[inline(always)]
    pub(crate) fn scoped<T>(&mut self, work: impl FnOnce(&mut Machine) -> Result<T>) -> Result<T> {
        let height = self.stack.len();
        let result = work(self)?;
        self.stack.truncate(height);
        Ok(result)
    }

    /// The fuel that remains of the budget.
    pub fn fuel_left(&self) -> u64 {
        self.fuel.get()
    }

    /// The fuel used since the last [`enter`](Machine::enter) or [`run`](Machine::run) began.
    pub fn fuel_used(&self) -> u64 {
        self.budget - self.fuel.get()
    }

    /// Takes `price` from the fuel, or raises `OutOfFuel`. Pay before doing the work.
    #[inline(always)]
    pub fn pay(&self, price: u64) -> Result<()> {
        let (left, is_short) = self.fuel.get().overflowing_sub(price);
        self.fuel.set(left);
        if is_short { Err(self.out_of_fuel()) } else { Ok(()) }
    }

    /// Pays for working through `count` items.
    #[inline(always)]
    pub(crate) fn pay_items(&self, count: usize) -> Result<()> {
        self.pay(count as u64 * crate::price::ITEM)
    }

    /// Pays one unit for each `per_unit` of `count`.
    #[inline(always)]
    pub(crate) fn pay_bulk(&self, count: usize, per_unit: u64) -> Result<()> {
        self.pay(count as u64 / per_unit)
    }

    #[cold]
    #[inline(never)]
    pub(crate) fn out_of_fuel(&self) -> Raised {
        self.fuel.set(0);
        self.raise(ErrorKind::OutOfFuel, format_args!("used up all {} fuel", self.budget), None)
    }

    /// Adds to the weight of the calls under way; the caller takes it off again.
    #[inline(always)]
    pub(crate) fn descend(&mut self, weight: u32) -> Result<()> {
        self.weight += weight;
        // Variables and waiting arguments are not requested, so no count would ever come for them.
        let is_full = self.stack.len() as u64 > self.meter.limit / SLOT_SIZE;
        if self.weight > MOST_WEIGHT + LEAST_WEIGHT || is_full { self.too_deep() } else { Ok(()) }
    }

    #[cold]
    #[inline(never)]
    fn too_deep(&self) -> Result<()> {
        if self.weight <= MOST_WEIGHT + LEAST_WEIGHT {
            return Err(self.out_of_memory());
        }
        fail!(self, RecursionError, "maximum recursion depth exceeded";
            "calls nest at most {MAX_DEPTH} deep; a function that calls itself needs a case in \
             which it stops")
    }

    /// Starts an error on its way up. [`fail!`](crate::fail) is the short way to write it.
    #[cold]
    #[inline(never)]
    pub fn raise(&self, kind: ErrorKind, message: fmt::Arguments, hint: Option<String>) -> Raised {
        let message = message.to_string();
        let error = Error {
            kind,
            message,
            hint,
            frames: Vec::new(),
            more_calls: 0,
            values: Vec::new(),
            place: None,
        };
        self.error.replace(Some(Box::new(error)));
        Raised(())
    }

    /// Gives a rising error a better hint than the code that raised it could.
    #[cold]
    #[inline(never)]
    pub(crate) fn hint(&self, hint: String) -> Raised {
        if let Some(error) = self.error.borrow_mut().as_mut() {
            error.hint = Some(hint);
        }
        Raised(())
    }

    /// Gives a rising error its place in the running function, unless it has a closer one.
    #[cold]
    #[inline(never)]
    pub(crate) fn at(&self, span: Span) -> Raised {
        if let Some(error) = self.error.borrow_mut().as_mut() {
            error.place.get_or_insert(span);
        }
        Raised(())
    }
}
