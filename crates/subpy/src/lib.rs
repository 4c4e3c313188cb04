//! A sandboxed, fuel-metered interpreter for Sub-Python, a subset of Python.
//!
//! A script can reach nothing but what the host declares, stops when its fuel or memory runs out,
//! and gives the same results, fuel included, on every machine.
//!
//! # Running a script
//!
//! Compile once to a [`Program`], then make a [`Machine`] for each instance.
//!
//! ```
//! use subpy::{ErrorKind, Library, Machine, Program, Settings, Value};
//!
//! let source = "print('ready')
//! total = 0
//! def add(n):
//!     global total
//!     total += n
//!     return total
//! def spin():
//!     while True: pass
//! ";
//! let program = Program::compile(source, &Library::SCRIPT).expect("it is valid");
//! // A `String` is the simplest host: it collects what is printed.
//! let mut one = Machine::new(&program, Settings::default(), String::new());
//! let mut two = Machine::new(&program, Settings::default(), String::new());
//! one.run(1_000)?;
//! two.run(1_000)?;
//! assert_eq!(one.host::<String>(), "ready\n");
//!
//! // Each `enter` has a budget of its own, and each machine its own globals.
//! let add = |m: &mut Machine| m.call_global("add", &[Value::int(21)]);
//! assert_eq!(one.enter(100, add)?.as_int(), Some(21));
//! assert_eq!(one.enter(100, add)?.as_int(), Some(42));
//! assert_eq!(two.enter(100, add)?.as_int(), Some(21));
//! assert_eq!(one.fuel_used(), two.fuel_used());
//!
//! // An error ends the call, not the machine.
//! let error = one.enter(100, |m| m.call_global("spin", &[])).unwrap_err();
//! assert_eq!((error.kind, error.line(), one.fuel_used()), (ErrorKind::OutOfFuel, Some(8), 100));
//! assert_eq!(one.enter(100, add)?.as_int(), Some(63));
//! # Ok::<(), Box<subpy::Error>>(())
//! ```
//!
//! # Declaring functions, constants and records
//!
//! A [`Library`] lists what the host adds. Each thing is declared once, with its signature, price
//! and documentation. Functions reach the host's own state through [`Machine::host`].
//!
//! ```
//! use subpy::{Constant, Field, Function, Host, Library, RecordType, fail};
//! use subpy::{Machine, Program, Settings, Value};
//!
//! struct Garden {
//!     water: f64,
//! }
//!
//! impl Host for Garden {
//!     fn print(&mut self, _text: &str) -> bool {
//!         true
//!     }
//! }
//!
//! static PLANT: RecordType =
//!     RecordType::new("Plant", "A plant.", &[Field::new("thirst", "float", "Litres it needs.")]);
//!
//! const TOOLS: &[Function] = &[Function::new(
//!     "pour(litres: float) -> float",
//!     5,
//!     "Waters; returns what is left.",
//!     |m, args| {
//!         let litres = args.number(m, 0)?;
//!         if litres > m.host::<Garden>().water {
//!             return fail!(m, ValueError, "not enough water"; "pour at most CAN litres");
//!         }
//!         m.host_mut::<Garden>().water -= litres;
//!         Ok(m.host::<Garden>().water.into())
//!     },
//! )];
//!
//! static GARDEN: Library = Library {
//!     script_name: "gardener",
//!     module: Some("garden"),
//!     functions: &[TOOLS],
//!     constants: &[Constant { name: "CAN", value: Value::float(10.0), doc: "A full can." }],
//!     records: &[&PLANT],
//! };
//!
//! let source = "def tend(plant):\n    return pour(min(plant.thirst, CAN))";
//! let program = Program::compile(source, &GARDEN).unwrap();
//! let mut machine = Machine::new(&program, Settings::default(), Garden { water: 10.0 });
//! machine.run(1_000)?;
//! let left = machine.enter(100, |m| {
//!     let plant = m.record(&PLANT, &[Value::float(2.5)])?;
//!     m.call_global("tend", &[plant])
//! })?;
//! assert_eq!(left.as_number(), Some(7.5));
//! # Ok::<(), Box<subpy::Error>>(())
//! ```
//!
//! # Rules for hosts
//!
//! - Making values never collects garbage; running script code may. A heap value that Rust holds
//!   across [`Machine::call`] or [`Machine::each`] needs [`Machine::root`], and one that it holds
//!   between calls needs [`Machine::keep`] or must be read from its global again.
//! - Work that grows with its input is paid first, with [`Machine::pay`]. A unit is worth up to
//!   about ten nanoseconds.
//! - Wrap a run of many calls in [`with_stack`].

#![deny(clippy::disallowed_macros, clippy::disallowed_methods, clippy::disallowed_types)]

mod advice;
mod arity;
pub mod check;
mod error;
mod heap;
mod ir;
mod lower;
mod ops;
mod optimise;
pub mod price;
mod program;
mod project;
pub mod resolve;
mod runtime;
mod session;
mod signature;
mod source;
pub mod stdlib;
mod stub;
mod text;
mod types;
mod value;

pub use arity::Arity;
pub use check::Analysis;
pub(crate) use error::refuse;
pub use error::{Error, ErrorKind, Frame, Raised, Result};
pub use heap::{Items, Text};
pub use optimise::Optimisation;
pub use program::Program;
pub use project::{Files, Folder, Found, Project};
pub use runtime::{
    ActiveCall, Args, Constant, Event, Field, Function, Host, Library, Machine, OnFloats,
    RecordType, Settings, Variables, Watch, with_stack,
};
pub use session::{EntryError, Session};
pub use signature::Signature;
pub use subpy_message::{Message, msg};
pub use subpy_syntax::{self as syntax, Diagnostic, FileId, Span};
pub use types::Type;
pub use value::Value;
