//! The modules that are a program's own files: where their globals are, and running each once.
//!
//! The globals of all files are in the machine's one table. A module's value holds only the number
//! of its file, and how many of its runs had failed before.

use std::ops::Range;
use std::rc::Rc;
use std::sync::Arc;

use ahash::{AHashMap, AHashSet};
use subpy_syntax::FileId;

use super::{Address, Machine};
use crate::error::Result;
use crate::price::{ITEM, MODULE_RUN};
use crate::value::{Tag, Value};

/// The handle of the first own module. Those of the library's are below it.
const FIRST_OWN: u32 = 1 << 16;

/// What all the machines of a program know of its files. A program of one file has none.
#[derive(Default)]
pub(crate) struct Modules {
    /// By [`FileId`].
    pub files: Vec<OwnModule>,
    /// By slot.
    pub globals: Vec<Global>,
    pub places: AHashMap<Box<str>, Places>,
}

pub(crate) struct OwnModule {
    pub name: Box<str>,
    pub package: Option<FileId>,
    pub is_package: bool,
    /// A folder without `__init__.py` has none.
    pub code: Option<u32>,
    pub slots: Range<usize>,
    /// The slot of a dict of the attributes that its own file never names.
    pub extras: usize,
    /// The built-ins that its code is bound to, and that so cannot be hidden from outside.
    pub builtins: AHashSet<Box<str>>,
    /// Its code checks each global that it reads, so they can be unset for another run.
    pub may_restart: bool,
}

pub(crate) struct Global {
    pub name: Box<str>,
    pub first_value: Value,
    /// It starts as the built-in that it hides, which is not the module's to give.
    pub hides_builtin: bool,
    /// Its own file assigns it somewhere.
    pub is_bound: bool,
    pub submodule: Option<FileId>,
}

/// For one name, each file that has such a global, in order, with its slot.
#[derive(Clone, Default)]
pub(crate) struct Places(pub Arc<[(FileId, u32)]>);

impl Places {
    #[inline]
    fn slot(&self, file: FileId) -> Option<usize> {
        let at = self.0.binary_search_by_key(&file, |place| place.0).ok()?;
        Some(self.0[at].1 as usize)
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(crate) enum Stage {
    #[default]
    Waiting,
    Running,
    Done,
    Failed,
}

#[derive(Clone, Copy, Default)]
struct State {
    stage: Stage,
    restarts: u32,
}

/// A program's modules, and how far each has come in one machine.
#[derive(Default)]
pub(super) struct Imports {
    modules: Arc<Modules>,
    states: Vec<State>,
}

impl Imports {
    pub fn new(modules: &Arc<Modules>) -> Imports {
        Imports { modules: modules.clone(), states: vec![State::default(); modules.files.len()] }
    }
}

impl Value {
    /// The file, if this is one of a program's own modules.
    #[inline]
    pub(crate) fn own_module(self) -> Option<FileId> {
        self.handle().checked_sub(FIRST_OWN).filter(|_| self.tag == Tag::Module).map(FileId)
    }
}

impl Machine {
    pub(crate) fn modules(&self) -> &Arc<Modules> {
        &self.imports.modules
    }

    pub(crate) fn module(&self, FileId(at): FileId) -> &OwnModule {
        &self.imports.modules.files[at as usize]
    }

    pub(crate) fn stage(&self, FileId(at): FileId) -> Stage {
        self.imports.states[at as usize].stage
    }

    /// The value of a module's latest run.
    #[inline]
    pub(crate) fn module_value(&self, FileId(at): FileId) -> Value {
        Value::object(Tag::Module, FIRST_OWN + at, self.imports.states[at as usize].restarts)
    }

    pub(crate) fn module_slot(&self, file: FileId, name: &str) -> Option<usize> {
        self.imports.modules.places.get(name)?.slot(file)
    }

    /// What a file's global holds, as seen from outside.
    #[inline]
    pub(crate) fn module_global(&self, file: FileId, slot: usize) -> Option<Value> {
        let (value, global) =
            (Address::global(slot).get(self), &self.imports.modules.globals[slot]);
        let is_borrowed = global.hides_builtin
            && value.is(global.first_value)
            && !(global.is_bound && self.stage(file) == Stage::Done);
        (!value.is_unset() && !is_borrowed).then_some(value)
    }

    /// The attribute, if `object` is an own module and it is one of its globals.
    #[inline]
    pub(crate) fn quick_global(&self, object: Value, places: &Places) -> Option<Value> {
        let file = object.own_module().filter(|&file| self.module_value(file).is(object))?;
        self.module_global(file, places.slot(file)?)
    }

    /// The names and values of a file's globals.
    pub(crate) fn globals_of(&self, file: FileId) -> impl Iterator<Item = (&str, Value)> {
        let Modules { files, globals, .. } = &*self.imports.modules;
        let slots =
            files.get(file.0 as usize).map_or(0..self.global_names.len(), |it| it.slots.clone());
        slots.filter_map(move |slot| match globals.get(slot) {
            Some(global) => Some((&*global.name, self.module_global(file, slot)?)),
            None => Some((&*self.global_names[slot], self.global_at(slot)?)),
        })
    }

    /// Runs a module's top level.
    pub(crate) fn run_module(&mut self, file: FileId) -> Result<()> {
        let (modules, at) = (self.imports.modules.clone(), file.0 as usize);
        let module = &modules.files[at];
        self.pay(MODULE_RUN + module.slots.len() as u64 * ITEM)?;
        if self.stage(file) == Stage::Failed && module.may_restart {
            let restarts = &mut self.imports.states[at].restarts;
            *restarts = restarts.wrapping_add(1);
            for slot in module.slots.clone() {
                Address::global(slot).set(self, modules.globals[slot].first_value);
            }
            Address::global(module.extras).set(self, Value::UNSET);
        }
        self.imports.states[at].stage = Stage::Running;
        let codes = Rc::clone(&self.codes);
        let result = module.code.map_or(Ok(()), |id| self.run_file(&codes[id as usize]).map(drop));
        self.imports.states[at].stage = if result.is_ok() { Stage::Done } else { Stage::Failed };
        result
    }
}
