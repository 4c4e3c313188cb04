//! Lowers the resolved syntax tree, once, to a tree of closures that machines walk.
//!
//! Prices come from the syntax tree alone: lowering an expression adds its unconditional cost to
//! `Lowering::price`, whatever node it picks, and the statement or arm around it prepays the sum.

mod arguments;
mod arithmetic;
mod assign;
mod assigned;
mod block;
mod call;
mod code;
mod comprehension;
mod condition;
mod display;
mod expr;
mod feed;
mod fstring;
mod function;
mod generator;
mod item;
mod loops;
mod method;
mod node;
mod peek;
mod sink;
mod slice;
mod stmt;
mod target;
mod trace;
mod variable;

use std::sync::Arc;

use ahash::AHashMap;
use subpy_syntax::LineIndex;

use assigned::Assigned;
pub(crate) use block::Flow;
pub(crate) use code::Code;
use variable::Frame;

use crate::error::Source;
use crate::heap::{Heap, Str};
use crate::host::Keyword;
use crate::ops::Attribute;
use crate::registers::Window;
use crate::resolve::{MODULE, Scopes};
use crate::value::{Tag, Value};
use crate::{Analysis, Library, stdlib};

/// What one entry of a session leaves for the next.
#[derive(Default)]
pub(crate) struct Earlier {
    pub codes: Vec<Arc<Code>>,
    keywords: AHashMap<Box<str>, u32>,
    next_window: Window,
}

struct Lowering<'a> {
    scopes: &'a Scopes,
    library: &'static Library,
    source: Arc<Source>,
    traced: bool,
    heap: &'a mut Heap,
    earlier: &'a mut Earlier,
    strings: AHashMap<Box<str>, Value>,
    attributes: AHashMap<Box<str>, Arc<Attribute>>,
    /// The stack position of each global, by its variable.
    globals: AHashMap<usize, usize>,
    /// By scope, how many locals its frame holds besides those that it captures.
    own_variables: Vec<usize>,
    frame: Frame,
    assigned: Assigned,
    /// How many things have been lowered that may reach a safe point.
    safe_points: u64,
    /// The unconditional cost of what has been lowered of the current statement or arm.
    price: u64,
    /// How many names have been lowered.
    names: u64,
}

/// Adds the script's codes to `earlier`, its top level last, and its literals to `heap`.
/// Returns the first value of each global.
pub(crate) fn lower(
    source: &str,
    Analysis { module, scopes, .. }: &Analysis,
    library: &'static Library,
    traced: bool,
    heap: &mut Heap,
    earlier: &mut Earlier,
) -> Vec<Value> {
    let globals = &scopes.scopes[MODULE].variables;
    let mut own_variables = vec![0; scopes.scopes.len()];
    for scope in &scopes.scopes[MODULE + 1..] {
        own_variables[scope.frame] += scope.variables.len();
    }
    let mut lowering = Lowering {
        scopes,
        library,
        source: Arc::new(Source { text: source.into(), lines: LineIndex::new(source) }),
        traced,
        heap,
        earlier,
        strings: AHashMap::new(),
        attributes: AHashMap::new(),
        globals: globals.iter().copied().zip(0..).collect(),
        own_variables,
        frame: Frame::new(MODULE, Window::default()),
        assigned: Assigned::new(scopes.variables.len()),
        safe_points: 0,
        price: 0,
        names: 0,
    };
    lowering.top_level(&module.body);
    // A name cannot be deleted, so a global that hides a built-in simply starts as that.
    let first_value = |&global: &usize| match &*scopes.variables[global].name {
        "__name__" => lowering.string(library.script_name),
        name => stdlib::builtin(library, name).unwrap_or_default(),
    };
    globals.iter().map(first_value).collect()
}

impl Lowering<'_> {
    /// Lowers something that pays when it is entered, and gives its price.
    fn priced<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> (T, u64) {
        let around = std::mem::take(&mut self.price);
        let lowered = lower(self);
        (lowered, std::mem::replace(&mut self.price, around))
    }

    /// Lowers something that runs `levels` native calls deeper.
    fn nested<T>(&mut self, levels: usize, lower: impl FnOnce(&mut Self) -> T) -> T {
        self.frame.depth += levels as u32;
        self.frame.deepest = self.frame.deepest.max(self.frame.depth);
        let lowered = lower(self);
        self.frame.depth -= levels as u32;
        lowered
    }

    fn string(&mut self, text: &str) -> Value {
        if text.len() <= Value::SHORT_MAX {
            return Value::short(text);
        }
        *self.strings.entry(text.into()).or_insert_with(|| {
            let string = Value::object(Tag::Str, self.heap.strs.add(Str::new(text.into())), 0);
            self.heap.literals.push(string);
            string
        })
    }

    fn keyword(&mut self, text: &str) -> Keyword {
        let next = self.earlier.keywords.len() as u32;
        Keyword { id: *self.earlier.keywords.entry(text.into()).or_insert(next), text: text.into() }
    }

    fn attribute(&mut self, text: &str) -> Arc<Attribute> {
        let (name, library) = (self.string(text), self.library);
        self.attributes
            .entry(text.into())
            .or_insert_with(|| Arc::new(Attribute::new(library, text, name)))
            .clone()
    }
}
