//! The operand stack: arguments on their way, rooted values, and variables that have no register.

use std::ops::{Deref, DerefMut};

use super::Machine;
use crate::error::Result;
use crate::value::Value;

/// The room that it may keep after a large use.
const SPARE_SLOTS: usize = 1 << 17;

/// All of it is reachable. It dereferences to a slice, whose length is its height.
pub(crate) struct Stack(Vec<Value>);

impl Stack {
    pub(super) fn new() -> Stack {
        Stack(Vec::with_capacity(32))
    }

    #[inline(always)]
    pub fn push(&mut self, value: Value) {
        self.0.push(value);
    }

    #[inline(always)]
    pub fn pop(&mut self) {
        self.0.pop();
    }

    #[inline(always)]
    pub fn extend(&mut self, values: impl IntoIterator<Item = Value>) {
        self.0.extend(values);
    }

    #[inline(always)]
    pub fn truncate(&mut self, height: usize) {
        self.0.truncate(height);
    }

    /// Cuts it to `height`, or fills it with unset values.
    pub(super) fn resize(&mut self, height: usize) {
        self.0.resize(height, Value::UNSET);
    }

    pub(super) fn insert(&mut self, at: usize, value: Value) {
        self.0.insert(at, value);
    }

    pub fn remove(&mut self, at: usize) {
        self.0.remove(at);
    }

    pub(super) fn trim(&mut self) {
        self.0.shrink_to(SPARE_SLOTS.max(2 * self.0.len()));
    }
}

impl Deref for Stack {
    type Target = [Value];

    #[inline(always)]
    fn deref(&self) -> &[Value] {
        &self.0
    }
}

impl DerefMut for Stack {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Value] {
        &mut self.0
    }
}

impl Machine {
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

    /// Does `work` with `values` rooted.
    #[inline(always)]
    pub(crate) fn holding<T, const N: usize>(
        &mut self,
        values: [Value; N],
        work: impl FnOnce(&mut Machine) -> Result<T>,
    ) -> Result<T> {
        self.scoped(
            #[inline(always)]
            |m| {
                values.into_iter().for_each(|value| m.root(value));
                work(m)
            },
        )
    }

    /// Pushes all the items of a row.
    pub(crate) fn push_row(&mut self, row: Value) {
        self.stack.0.extend_from_slice(self.heap.seq(row));
    }
}
