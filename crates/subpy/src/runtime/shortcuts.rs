//! The machine's quickest cache: what has been found out about a name in a class or a type of
//! record, as one number. Nodes are shared by all machines, so they cannot hold it themselves.

use super::Machine;
use crate::value::{Tag, Value};

const ENTRY_BITS: u32 = 10;

/// What is asked about a name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Question {
    /// The slot, if reading it takes nothing more. No question is 0, which an empty entry has.
    Read = 1,
    Write,
    /// The slot, and above it the price of reading it.
    Slot,
    /// The bits of a plain method.
    Function,
    /// The code of a plain method, of a property's getter and of a static method.
    Method,
    Getter,
    Static,
    /// That the class does not define it.
    Lacks,
    /// That it defines neither `==` nor `!=`.
    Identity,
    /// That it defines neither `==` nor a hash.
    PlainHash,
    /// How the class makes its instances.
    Fields,
    Init,
}

/// A question about one name.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Key(u64);

impl Key {
    /// An id has 22 bits.
    pub const fn new(question: Question, id: u32) -> Key {
        const { assert!(Tag::COUNT <= 1 << 6) };
        Key((id as u64) << 10 | (question as u64) << 6)
    }

    /// With the tag in it, finding an entry also proves what kind of value the subject is.
    #[inline(always)]
    fn about(self, subject: Value) -> (usize, u64) {
        let key = u64::from(subject.extra()) << 32 | self.0 | subject.tag as u64;
        ((key.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - ENTRY_BITS)) as usize, key)
    }
}

pub(super) struct Shortcuts {
    /// Keys and answers.
    entries: [(u64, u64); 1 << ENTRY_BITS],
    /// One place of each pair that is in use.
    filled: Vec<u16>,
}

impl Default for Shortcuts {
    fn default() -> Shortcuts {
        Shortcuts { entries: [(0, 0); _], filled: Vec::new() }
    }
}

impl Shortcuts {
    pub fn forget(&mut self) {
        let pairs = self.filled.drain(..).flat_map(|at| [at, at ^ 1]);
        pairs.for_each(|at| self.entries[usize::from(at)].0 = 0);
    }
}

impl Machine {
    /// The answer for all values with the tag and the `extra` of `subject`, if it is at hand.
    #[inline(always)]
    pub(crate) fn recall(&self, subject: Value, key: Key) -> Option<u64> {
        let (at, key) = key.about(subject);
        match self.members.shortcuts.entries[at] {
            (known, answer) if known == key => Some(answer),
            _ => self.recall_displaced(at, key),
        }
    }

    #[cold]
    #[inline(always)]
    fn recall_displaced(&self, at: usize, key: u64) -> Option<u64> {
        let (known, answer) = self.members.shortcuts.entries[at ^ 1];
        (known == key).then_some(answer)
    }

    /// What has its place moves to the next, so that two do not keep driving each other out.
    pub(crate) fn remember(&mut self, subject: Value, key: Key, answer: u64) {
        let ((at, key), Shortcuts { entries, filled }) =
            (key.about(subject), &mut self.members.shortcuts);
        if entries[at].0 == 0 && entries[at ^ 1].0 == 0 {
            filled.push(at as u16);
        }
        let displaced = std::mem::replace(&mut entries[at], (key, answer));
        if displaced.0 != 0 && displaced.0 != key {
            entries[at ^ 1] = displaced;
        }
    }

    /// `object.name` for a key of [`Question::Read`], if that is a field that is there to be read.
    #[inline(always)]
    pub(crate) fn quick_field(&self, object: Value, key: Key) -> Option<Value> {
        self.slot_value(object, self.recall(object, key)? as usize)
    }

    /// `object.name = value` for a key of [`Question::Write`]. Tells whether it did that.
    #[inline(always)]
    pub(crate) fn quick_store(&mut self, object: Value, key: Key, value: Value) -> bool {
        let slot = self.recall(object, key);
        slot.and_then(|slot| self.heap.set_nth(object, slot as usize, value)).is_some()
    }
}
