//! The collector, which also measures what it reaches. It marks and sweeps, and a mark stays, so
//! that most collections pass over all but the newest objects.

use std::hint::select_unpredictable;
use std::mem::take;

use super::Heap;
use super::barrier::{Age, Holder, Holders};
use crate::price::STR_SIZE;
use crate::value::{Tag, Value};

/// The room that the work list may keep after a large use.
const SPARE_WORK: usize = 1 << 15;

/// The objects that a collection looks at. It takes all others to be alive.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Scope {
    /// Those made since the last collection.
    Young,
    /// Those made since the last count.
    Recent,
    /// The same, as a count.
    Tally,
    /// All of them, as a count.
    All,
}

/// What a collection found.
#[derive(Default)]
pub(crate) struct Census {
    /// The bytes of the survivors, and those that the objects passed over have gained.
    pub size: i64,
    /// The number of survivors, and the bytes of those that hold other objects.
    pub objects: u64,
    pub holder_size: u64,
    /// The values that it read in roots and changed objects, and the words that it swept whole.
    pub overhead: u64,
}

/// The slabs, in the order of their marks.
#[derive(Clone, Copy)]
enum Kind {
    Row,
    Str,
    Table,
    Deque,
    Cell,
    Iter,
    Foreign,
    /// What is not in the heap passes for one object that is always marked.
    Immediate,
}

impl Kind {
    #[inline(always)]
    fn of(tag: Tag) -> Kind {
        match tag {
            Tag::Str => Kind::Str,
            Tag::Dict | Tag::Set | Tag::Keys | Tag::Values | Tag::Items => Kind::Table,
            Tag::Deque => Kind::Deque,
            Tag::Cell => Kind::Cell,
            Tag::Iterator => Kind::Iter,
            Tag::Foreign => Kind::Foreign,
            Tag::List | Tag::Tuple | Tag::Record | Tag::Function | Tag::Method | Tag::Range => {
                Kind::Row
            }
            Tag::Class | Tag::Instance | Tag::IntMember | Tag::Bound => Kind::Row,
            Tag::Int | Tag::Float | Tag::Bool | Tag::None | Tag::Unset | Tag::Short => {
                Kind::Immediate
            }
            Tag::Pair | Tag::Native | Tag::Type | Tag::Module | Tag::ErrorType | Tag::Singleton => {
                Kind::Immediate
            }
        }
    }
}

/// For each `Kind`, a bit for each object that has reached an age.
pub(super) type Marks = [Vec<u64>; Kind::Immediate as usize + 1];

/// Does the same with each slab of holders, and its `Kind`.
macro_rules! each_holder {
    ($heap:ident, |$holders:ident, $kind:pat_param| $work:expr) => {
        each_holder!($heap, $holders, $kind, $work,
            seqs Row, tables Table, deques Deque, cells Cell, iters Iter)
    };
    ($heap:ident, $holders:ident, $kind:pat, $work:expr, $($slab:ident $name:ident),*) => {{$(
        let ($holders, $kind) = (&mut $heap.$slab, Kind::$name as usize);
        $work;
    )*}};
}

impl Heap {
    /// Frees what neither `roots`, the literals nor the objects outside `scope` reach. Without
    /// `reuse`, no handle is ever given out again, so that a stale one is caught.
    pub fn collect(
        &mut self,
        roots: impl Iterator<Item = Value>,
        scope: Scope,
        reuse: bool,
    ) -> Census {
        let mut marker = Marker { marks: self.first_marks(scope), work: take(&mut self.work) };
        let mut census = Census::default();
        let mut reach = |value| {
            census.overhead += 1;
            marker.reach(value);
        };
        roots.chain(self.literals.iter().copied()).for_each(&mut reach);
        if scope == Scope::All {
            self.seqs.slab().warm(|row| row.object.first().map_or(0, |item| item.bits));
        } else {
            let age = if scope == Scope::Young { Age::Old } else { Age::Counted };
            each_holder!(self, |holders, _| census.size += holders.revisit(age, &mut reach));
        }
        each_holder!(self, |holders, _| holders.settle(Age::Old));
        if matches!(scope, Scope::Tally | Scope::All) {
            each_holder!(self, |holders, _| holders.settle(Age::Counted));
            marker.finish::<true>(self, scope == Scope::All, &mut census);
            self.counted.clone_from(&marker.marks);
        } else {
            marker.finish::<false>(self, false, &mut census);
        }
        (self.old, self.work) = (marker.marks, marker.work);
        self.work.shrink_to(SPARE_WORK);
        self.sweep(scope != Scope::Young, reuse);
        if scope != Scope::Young {
            census.overhead += self.old.iter().map(|marks| marks.len() as u64).sum::<u64>();
        }
        census
    }

    /// The marks of the objects outside `scope`.
    fn first_marks(&mut self, scope: Scope) -> Marks {
        let mut marks = take(&mut self.old);
        match scope {
            Scope::Young => {}
            Scope::Recent | Scope::Tally => marks.clone_from(&self.counted),
            Scope::All => marks.iter_mut().for_each(Vec::clear),
        }
        each_holder!(self, |holders, kind| marks[kind].resize(holders.slab().words(), 0));
        marks[Kind::Str as usize].resize(self.strs.words(), 0);
        marks[Kind::Foreign as usize].resize(self.foreign.words(), 0);
        marks[Kind::Immediate as usize].resize(1, 1);
        marks
    }

    fn sweep(&mut self, is_whole: bool, reuse: bool) {
        each_holder!(self, |holders, kind| holders.sweep(&self.old[kind], is_whole, reuse));
        self.strs.sweep(&self.old[Kind::Str as usize], is_whole, reuse);
        self.foreign.sweep(&self.old[Kind::Foreign as usize], is_whole, reuse);
    }
}

/// Walks the heap from a work list, so that data of any depth takes no native stack.
struct Marker {
    marks: Marks,
    work: Vec<Value>,
}

impl Marker {
    /// It branches only on whether the object is news, since a script chooses the order of tags.
    #[inline(always)]
    fn reach(&mut self, value: Value) {
        let handle = select_unpredictable(value.in_heap(), value.handle(), 0);
        let word = &mut self.marks[Kind::of(value.tag) as usize][handle as usize / 64];
        if *word >> (handle % 64) & 1 == 0 {
            *word |= 1 << (handle % 64);
            self.work.push(value);
        }
    }

    /// Reaches all that the work list leads to. A count takes the survivors' spare room.
    #[inline(never)]
    fn finish<const COUNTS: bool>(&mut self, heap: &mut Heap, is_tight: bool, census: &mut Census) {
        let (mut objects, mut holder_size, mut leaf_size) = (0, 0, 0);
        while let Some(value) = self.work.pop() {
            let handle = value.handle();
            objects += 1;
            holder_size += match Kind::of(value.tag) {
                Kind::Row => {
                    let is_member = value.tag == Tag::IntMember;
                    let owner = if is_member { heap.seqs[handle][0] } else { value };
                    owner.class().into_iter().for_each(|class| self.reach(class));
                    self.scan::<COUNTS, _>(&mut heap.seqs, handle, is_tight)
                }
                Kind::Table => self.scan::<COUNTS, _>(&mut heap.tables, handle, is_tight),
                Kind::Deque => self.scan::<COUNTS, _>(&mut heap.deques, handle, is_tight),
                Kind::Cell => self.scan::<COUNTS, _>(&mut heap.cells, handle, is_tight),
                Kind::Iter => self.scan::<COUNTS, _>(&mut heap.iters, handle, is_tight),
                Kind::Str => {
                    let text = &mut heap.strs[handle].text;
                    if COUNTS && text.capacity() > text.len() + 40 {
                        text.shrink_to_fit();
                    }
                    leaf_size += STR_SIZE + text.len() as u64;
                    0
                }
                Kind::Foreign | Kind::Immediate => {
                    leaf_size += heap.foreign[handle].size;
                    0
                }
            };
        }
        (census.objects, census.holder_size) = (objects, holder_size);
        census.size += (holder_size + leaf_size) as i64;
    }

    /// Reaches what an object holds, and returns the object's own size.
    #[inline(always)]
    fn scan<const COUNTS: bool, T: Holder>(
        &mut self,
        holders: &mut Holders<T>,
        handle: u32,
        is_tight: bool,
    ) -> u64 {
        let object = holders.promote(handle, if COUNTS { Age::Counted } else { Age::Old });
        object.holds(
            #[inline(always)]
            |held| self.reach(held),
        );
        if COUNTS {
            object.trim(is_tight);
        }
        object.size()
    }
}
