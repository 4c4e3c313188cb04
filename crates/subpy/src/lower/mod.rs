//! Lowers the intermediate tree to a tree of closures that machines walk.
//!
//! It only picks the quickest closure for each shape. Slots, effects and the prices of the source
//! all come with the tree.

mod arguments;
mod arithmetic;
mod assign;
mod attribute;
mod call;
mod class;
mod comprehension;
mod condition;
mod display;
mod expr;
mod feed;
mod formula;
mod fstring;
mod function;
mod generator;
mod handling;
mod import;
mod item;
mod logic;
mod loops;
mod merge;
mod method;
mod node;
mod pattern;
mod peek;
mod sink;
mod slice;
mod stmt;
mod store;
mod target;
mod terms;
mod trace;
mod trials;
mod variable;
mod yielding;

use std::sync::Arc;

use ahash::AHashMap;

pub(crate) use self::formula::Optimiser;
use crate::ir;
use crate::runtime::{Compiled, Keyword, Library, Places, Special, Window};
use crate::stdlib::Attribute;

/// A program so far, to which a session adds each entry.
#[derive(Default)]
pub(crate) struct Output {
    pub compiled: Compiled,
    /// Where the globals of each name are, in a program of several files.
    pub places: AHashMap<Box<str>, Places>,
    names: AHashMap<Box<str>, u32>,
    next_window: Window,
}

struct Lowering<'a> {
    output: &'a mut Output,
    optimiser: Option<&'a mut Optimiser>,
    traced: bool,
    names: Vec<Option<Box<str>>>,
    attributes: Attributes,
    fittings: AHashMap<Option<(u32, usize)>, method::Fitting>,
    /// That of the function being lowered.
    window: Window,
}

/// What each name of an attribute can mean.
struct Attributes(&'static Library, AHashMap<Box<str>, Arc<Attribute>>);

pub(crate) enum Manner<'a> {
    /// A trace shows every call, so nothing is inlined.
    Traced,
    Plain(Option<&'a mut Optimiser>),
}

/// Adds the codes of a file whose source `output` has, its top level last.
pub(crate) fn lower(
    module: ir::Module,
    library: &'static Library,
    manner: Manner,
    output: &mut Output,
) {
    let ir::Module { top_level, first_values, names } = module;
    output.compiled.first_values = first_values;
    let (attributes, window) = (Attributes(library, AHashMap::new()), Window::default());
    let (traced, optimiser) = match manner {
        Manner::Traced => (true, None),
        Manner::Plain(optimiser) => (false, optimiser),
    };
    Lowering { output, optimiser, traced, names, attributes, fittings: AHashMap::new(), window }
        .framed(top_level);
}

impl Output {
    /// The same number for each keyword or attribute of this name.
    fn name_id(&mut self, text: &str) -> u32 {
        let next = Special::COUNT + self.names.len() as u32;
        *self.names.entry(text.into()).or_insert(next)
    }
}

impl Lowering<'_> {
    fn keyword(&mut self, text: Box<str>) -> Keyword {
        Keyword { id: self.output.name_id(&text), text }
    }

    fn attribute(&mut self, name: ir::AttributeName) -> Arc<Attribute> {
        self.attributes.get(self.output, &name)
    }
}

impl Attributes {
    fn get(&mut self, output: &mut Output, name: &ir::AttributeName) -> Arc<Attribute> {
        let (Attributes(library, known), text) = (self, &name.text);
        let work_out = || {
            let mut attribute = Attribute::new(library, text, name.string);
            attribute.id = output.name_id(text);
            attribute.places = output.places.get(text).cloned().unwrap_or_default();
            Arc::new(attribute)
        };
        known.entry(text.clone()).or_insert_with(work_out).clone()
    }
}
