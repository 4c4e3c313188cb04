//! The state of the walk that builds the tree.

use ahash::AHashMap;
use subpy_syntax::{FileId, ast};

use super::assigned::Assigned;
use super::variable::Layout;
use super::{AttributeName, Module, Priced};
use crate::heap::Heap;
use crate::resolve::{MODULE, Scopes, VariableId};
use crate::runtime::Library;
use crate::stdlib;
use crate::value::Value;

pub(super) struct Builder<'a> {
    pub scopes: &'a Scopes,
    pub library: &'static Library,
    pub heap: &'a mut Heap,
    strings: AHashMap<Box<str>, Value>,
    pub global_slots: AHashMap<VariableId, usize>,
    pub layout: Layout,
    /// What starts the `__qualname__` of a class here.
    pub path: String,
    pub assigned: Assigned,
    /// The unconditional cost of what has been built of the current statement or arm.
    pub price: u64,
    /// How many names of variables have been met.
    pub names: u64,
}

/// The tree of a script that has no errors. Its literals go to `heap`.
pub(crate) fn build(
    (file, module): (FileId, &ast::Module),
    scopes: &Scopes,
    library: &'static Library,
    heap: &mut Heap,
) -> Module {
    let globals = &scopes.scopes[MODULE].variables;
    let mut builder = Builder {
        scopes,
        library,
        heap,
        strings: AHashMap::new(),
        global_slots: globals.iter().copied().zip(scopes.links.first_global..).collect(),
        layout: Layout::new(MODULE),
        assigned: Assigned::new(scopes.variables.len()),
        path: String::new(),
        price: 0,
        names: 0,
    };
    let top_level = builder.top_level(file, &module.body);
    // A global that hides a built-in simply starts as that.
    let first_value = |&global: &usize| match &*scopes.variables[global].name {
        "__name__" if !scopes.links.name.is_empty() => builder.string(&scopes.links.name),
        "__name__" => builder.string(library.script_name),
        name => stdlib::builtin(library, name).unwrap_or_default(),
    };
    let first_values = globals.iter().map(first_value).collect();
    let variables = scopes.variables.iter();
    let names =
        variables.map(|variable| variable.imported.is_none().then(|| variable.name.clone()));
    Module { top_level, first_values, names: names.collect() }
}

impl Builder<'_> {
    /// Builds something that pays when it is entered.
    pub fn priced<T>(&mut self, build: impl FnOnce(&mut Self) -> T) -> Priced<T> {
        let around = std::mem::take(&mut self.price);
        let inner = build(self);
        Priced { price: std::mem::replace(&mut self.price, around), inner }
    }

    /// Builds something that runs `levels` native calls deeper.
    pub fn nested<T>(&mut self, levels: usize, build: impl FnOnce(&mut Self) -> T) -> T {
        self.layout.depth += levels as u32;
        self.layout.deepest = self.layout.deepest.max(self.layout.depth);
        let built = build(self);
        self.layout.depth -= levels as u32;
        built
    }

    /// Equal literals are the same string.
    pub fn string(&mut self, text: &str) -> Value {
        if text.len() <= Value::SHORT_MAX {
            return Value::short(text);
        }
        *self.strings.entry(text.into()).or_insert_with(|| self.heap.add_literal_str(text))
    }

    pub fn attribute_name(&mut self, name: &ast::Name) -> AttributeName {
        AttributeName { text: name.text.clone(), string: self.string(&name.text) }
    }
}
