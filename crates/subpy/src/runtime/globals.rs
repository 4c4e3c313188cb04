//! The global variables, by name and by position.

use super::{Address, Machine};
use crate::error::Result;
use crate::fail;
use crate::value::{Tag, Value};

impl Machine {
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
            .global_names
            .iter()
            .map(|name| &**name)
            .zip((0..).map(|slot| Address::global(slot).get(self)));
        globals.filter(|&(_, value)| {
            !value.is_unset() && !self.is_callable(value) && value.tag != Tag::Module
        })
    }

    /// The position of a global, the same in every machine of a program.
    pub fn global_slot(&self, name: &str) -> Option<usize> {
        self.global_names.iter().position(|global| **global == *name)
    }

    /// The value of the global at `slot`, if it has one. This is quicker than [`Machine::global`].
    #[inline]
    pub fn global_at(&self, slot: usize) -> Option<Value> {
        (slot < self.global_names.len())
            .then(|| Address::global(slot).get(self))
            .filter(|value| !value.is_unset())
    }

    pub(crate) fn global_names(&self) -> &[Box<str>] {
        &self.global_names
    }

    /// Assigns a global variable, which may be new.
    pub(crate) fn define(&mut self, name: &str, value: Value) {
        let Some(slot) = self.global_slot(name) else {
            self.registers.add_globals(self.global_names.len(), &[value]);
            self.global_names = self.global_names.iter().cloned().chain([name.into()]).collect();
            return;
        };
        Address::global(slot).set(self, value);
    }
}
