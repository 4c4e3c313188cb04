//! The objects that a machine owns, named by handles. The heap only stores and frees them; the
//! runtime pays for them and says when to collect.

mod cursor;
mod hash;
mod iter;
mod mark;
mod objects;
mod range;
mod slab;
mod table;
mod view;

use std::any::Any;
use std::collections::VecDeque;
use std::rc::Rc;

pub(crate) use cursor::{Counter, Cursor, InRow, character_from};
pub(crate) use hash::{hash_immediate, hash_text, hasher, scatter, write_hash};
pub(crate) use iter::{Generator, Iter, Kind};
pub(crate) use mark::Census;
pub(crate) use range::Range;
use slab::{Object, Slab};
pub(crate) use table::{Entry, Table};
pub use view::{Items, Text};

use crate::value::Value;

#[derive(Default)]
pub(crate) struct Heap {
    /// Everything that is a row of values: lists, tuples, records, functions and more.
    seqs: Slab<Vec<Value>>,
    strs: Slab<Str>,
    tables: Slab<Table>,
    deques: Slab<Deque>,
    cells: Slab<Value>,
    iters: Slab<Iter>,
    foreign: Slab<Foreign>,
    /// The program's literals, which are always reachable.
    literals: Vec<Value>,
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
struct Str {
    text: String,
    chars: usize,
}

impl Str {
    #[inline]
    fn new(text: String) -> Str {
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
struct Foreign {
    data: Option<Rc<dyn Any>>,
    size: u64,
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
