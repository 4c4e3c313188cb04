//! A running program: its machine, fuel, memory, calls and errors, and what a host declares to it.
//!
//! Each part of a [`Machine`] is a type whose fields only its own file sees. Other folders get the
//! operand stack, and methods for all else.
//!
//! Allocation never collects. Whatever may run script code may collect, and roots its own operands
//! meanwhile; any other handle that is held across it needs [`Machine::root`].

mod bind;
mod block;
mod call;
mod class;
mod code;
mod collector;
mod construct;
mod describe;
mod draft;
mod exception;
mod frame;
mod fuel;
mod function;
mod generator;
mod globals;
mod host;
mod hot;
mod inspect;
mod kinds;
mod machine;
mod make;
mod members;
mod memory;
mod module;
mod natives;
mod place;
mod print;
mod print_kinds;
mod read;
mod record;
mod registers;
mod shortcuts;
mod special;
mod stack;
mod strings;
mod type_of;
mod unwind;
mod upkeep;
mod variable;

pub(crate) use block::{At, Block, Flow, Node, Step};
pub(crate) use class::{Flag, Part};
pub(crate) use code::{Code, Compiled, Keyword};
pub(crate) use construct::{MOST_DIRECT, Maker};
pub(crate) use frame::LEAST_WEIGHT;
pub use function::{Args, Function, OnFloats};
pub(crate) use generator::{GeneratorBody, Visitor};
pub use host::{Constant, Event, Host, Library, Watch};
pub(crate) use hot::{Hot, Learner, Quick};
pub(crate) use inspect::Named;
pub use inspect::{ActiveCall, Variables};
pub use machine::{Machine, Settings, with_stack};
pub(crate) use members::Name;
pub(crate) use module::{Global, Modules, OwnModule, Places, Stage};
pub use natives::Owner;
pub(crate) use natives::{Native, Standard};
pub(crate) use place::Place;
pub use record::{Field, RecordType};
pub(crate) use registers::{Address, NEAR, Register, Window};
pub(crate) use shortcuts::{Key, Question};
pub(crate) use special::{Found, Special};
pub(crate) use unwind::Checkpoint;
pub(crate) use variable::Slot;
