//! The objects that a machine owns, named by handles.
//!
//! Allocation never collects. Code that holds a handle across anything that may call or iterate
//! roots it with [`Machine::root`](crate::Machine::root).

mod build;
mod collect;
mod mark;
mod slab;
mod strings;
mod table;
mod upkeep;
mod view;

use std::any::Any;
use std::collections::VecDeque;
use std::rc::Rc;

pub(crate) use collect::Meter;
use slab::Object;
pub(crate) use slab::Slab;
pub(crate) use table::{Entry, Table};
pub use view::{Items, Text};

use crate::ops::Iter;
use crate::value::Value;

#[derive(Default)]
pub(crate) struct Heap {
    /// Everything that is a row of values: lists, tuples, records, functions and more.
    pub seqs: Slab<Vec<Value>>,
    pub strs: Slab<Str>,
    pub tables: Slab<Table>,
    pub deques: Slab<Deque>,
    pub cells: Slab<Value>,
    pub iters: Slab<Iter>,
    pub foreign: Slab<Foreign>,
    /// The program's literals, which are always reachable.
    pub literals: Vec<Value>,
}

/// The part of a heap that literals fill. A program keeps it, and each machine starts from a copy,
/// so the handles in the lowered tree are right for all of them.
#[derive(Clone)]
pub(crate) struct Literals {
    seqs: Slab<Vec<Value>>,
    strs: Slab<Str>,
    values: Vec<Value>,
}

impl From<Heap> for Literals {
    fn from(heap: Heap) -> Literals {
        Literals { seqs: heap.seqs, strs: heap.strs, values: heap.literals }
    }
}

impl From<Literals> for Heap {
    fn from(Literals { seqs, strs, values }: Literals) -> Heap {
        Heap { seqs, strs, literals: values, ..Heap::default() }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Str {
    pub text: String,
    pub chars: usize,
}

impl Str {
    #[inline]
    pub fn new(text: String) -> Str {
        Str { chars: if text.is_ascii() { text.len() } else { text.chars().count() }, text }
    }
}

#[derive(Clone, Default)]
pub(crate) struct Deque {
    pub items: VecDeque<Value>,
    pub maxlen: Option<u64>,
    /// Changes whenever an item comes, goes or moves.
    pub version: u32,
}

#[derive(Default)]
pub(crate) struct Foreign {
    pub data: Option<Rc<dyn Any>>,
    pub size: u64,
}

/// The most items in a buffer that a dead row keeps.
const SPARE_ITEMS: usize = 16;

impl Object for Vec<Value> {
    #[inline]
    fn release(&mut self, spare: bool) {
        if spare && self.capacity() <= SPARE_ITEMS { self.clear() } else { *self = Vec::new() }
    }
}

impl Object for Str {
    #[inline]
    fn release(&mut self, spare: bool) {
        if spare && self.text.capacity() <= 256 {
            self.text.clear()
        } else {
            self.text = String::new()
        }
    }
}

impl Object for Deque {}
impl Object for Value {}
impl Object for Iter {}
impl Object for Foreign {}

/// Memory is counted by length, so a survivor may not keep much more room than that.
#[inline]
fn is_roomy(len: usize, capacity: usize) -> bool {
    capacity > 2 * len + 4
}

#[inline]
fn trim<T>(items: &mut Vec<T>) {
    if is_roomy(items.len(), items.capacity()) {
        items.shrink_to(items.len() + items.len() / 2);
    }
}
