//! The objects that a machine owns, named by handles. The heap only stores and frees them; the
//! runtime pays for them and says when to collect.

mod barrier;
mod change;
mod cursor;
mod hash;
mod holders;
mod iter;
mod mark;
mod objects;
mod range;
mod slab;
mod table;
mod view;

use std::any::Any;
use std::rc::Rc;

use barrier::Holders;
pub(crate) use cursor::{Counter, Cursor, InRow};
pub(crate) use hash::{FoldHasher, Seeds, hash_immediate, hash_text, hasher, scatter, write_hash};
pub(crate) use holders::Deque;
pub(crate) use iter::{Generator, Iter, Kind};
use mark::Marks;
pub(crate) use mark::{Census, Scope};
pub(crate) use range::Range;
use slab::{Object, Slab};
pub(crate) use table::{Entry, Table};
pub use view::{Items, Text};

use crate::value::Value;

#[derive(Default)]
pub(crate) struct Heap {
    /// Everything that is a row of values: lists, tuples, records, functions and more.
    seqs: Holders<Vec<Value>>,
    strs: Slab<Str>,
    tables: Holders<Table>,
    deques: Holders<Deque>,
    cells: Holders<Value>,
    iters: Holders<Iter>,
    foreign: Slab<Foreign>,
    /// The program's literals, which are always reachable.
    literals: Vec<Value>,
    /// The objects that have survived a collection, and those of them that have survived a count.
    old: Marks,
    counted: Marks,
    has_young_class: bool,
    /// Room for the collector's work list.
    work: Vec<Value>,
}

/// The part of a heap that literals fill. A program keeps it, and each machine starts from a copy,
/// so the handles in the lowered tree are right for all of them.
#[derive(Clone)]
pub(crate) struct Literals {
    seqs: Holders<Vec<Value>>,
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
    /// What `hash_text` has given, or 0.
    hash: u32,
}

impl Str {
    #[inline]
    fn new(text: String) -> Str {
        let chars = if text.is_ascii() { text.len() } else { text.chars().count() };
        Str { text, chars, hash: 0 }
    }
}

#[derive(Default)]
struct Foreign {
    data: Option<Rc<dyn Any>>,
    size: u64,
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

impl Object for Foreign {}
