//! Reads what a machine's variables hold, in every call in progress, for a debugger.

use std::sync::Arc;

use subpy_syntax::FileId;

use super::{Address, Event, Host, Machine, Watch, Window};
use crate::types::Type;
use crate::value::{Tag, Value};

/// What a debugger needs to know of a `def` function or the top level.
pub(crate) struct Named {
    pub function: Box<str>,
    pub file: FileId,
    /// Its own and its captured variables with their slots, but none of a comprehension's.
    pub variables: Box<[(Box<str>, usize)]>,
}

/// A frame of a traced program. Every frame needs one, because each may set registers aside.
struct OpenFrame {
    /// `None` for a `lambda` or a generator expression, which a debugger passes over.
    named: Option<Arc<Named>>,
    window: Window,
    size: usize,
    /// How many chunks were set aside once it had its registers.
    height: usize,
    base: usize,
}

/// Outermost first. Only a traced program keeps them.
#[derive(Default)]
pub(super) struct OpenFrames(Vec<OpenFrame>);

impl OpenFrames {
    #[inline(always)]
    pub fn is_kept(&self) -> bool {
        !self.0.is_empty()
    }
}

/// Stands in for the host while that looks at the machine which owns it.
struct Absent;

impl Host for Absent {
    fn print(&mut self, _text: &str) -> bool {
        true
    }
}

/// A look at a machine's variables. Looking costs no fuel and changes nothing.
#[derive(Clone, Copy)]
pub struct Variables<'a>(&'a Machine);

/// A call of a `def` function, or the top level, that is in progress.
#[derive(Clone, Copy)]
pub struct ActiveCall<'a> {
    m: &'a Machine,
    named: &'a Named,
    /// Its own frame, and then those that were opened after it.
    frames: &'a [OpenFrame],
}

impl Machine {
    /// Its variables as they are now. Only a traced program knows its calls in progress.
    pub fn variables(&self) -> Variables<'_> {
        Variables(self)
    }

    /// Notes the frame that has just got its registers. [`Machine::forget_frame`] must follow.
    pub(crate) fn note_frame(&mut self, window: Window, size: usize) {
        let (height, base) = (self.registers.height(), self.registers.far_base());
        self.open_frames.0.push(OpenFrame { named: None, window, size, height, base });
    }

    /// Makes the frame last noted one that a debugger shows.
    pub(crate) fn name_frame(&mut self, named: &Arc<Named>) {
        self.open_frames.0.last_mut().expect("it was just noted").named = Some(named.clone());
    }

    /// Makes it one that a debugger passes over again.
    pub(crate) fn unname_frame(&mut self) {
        self.open_frames.0.last_mut().expect("it is still open").named = None;
    }

    pub(crate) fn forget_frame(&mut self) {
        self.open_frames.0.pop();
    }

    pub(crate) fn watches_values(&self) -> bool {
        self.host.watching() == Watch::Values
    }

    pub(crate) fn report_file(&mut self, file: FileId) {
        self.host.trace_file(self.sources[file].path.as_deref());
    }

    /// Tells a host that is watching.
    pub(crate) fn report(&mut self, event: Event) {
        if self.host.watching() >= Watch::Lines {
            if !matches!(event, Event::Assigned { .. }) {
                self.offer_variables();
            }
            self.host.trace(event);
        }
    }

    /// Lets a host that watches values look at them.
    pub(crate) fn offer_variables(&mut self) {
        if self.watches_values() {
            let mut host = std::mem::replace(&mut self.host, Box::new(Absent));
            host.inspect(self.variables());
            self.host = host;
        }
    }
}

impl<'a> Variables<'a> {
    /// The calls in progress, outermost first.
    pub fn calls(self) -> impl DoubleEndedIterator<Item = ActiveCall<'a>> {
        let m = self.0;
        m.open_frames.0.iter().enumerate().filter_map(move |(at, frame)| {
            Some(ActiveCall { m, named: frame.named.as_deref()?, frames: &m.open_frames.0[at..] })
        })
    }

    /// The main file's globals that hold data, or a function of the script's under another name
    /// than its own.
    pub fn globals(self) -> impl Iterator<Item = (&'a str, Value)> {
        self.globals_of(FileId::MAIN)
    }

    /// The same of each own module, after the module's name.
    pub fn module_globals(self) -> impl Iterator<Item = (&'a str, &'a str, Value)> {
        self.0.modules().files.iter().zip(0..).skip(1).flat_map(move |(module, file)| {
            self.globals_of(FileId(file)).map(|(name, value)| (&*module.name, name, value))
        })
    }

    fn globals_of(self, file: FileId) -> impl Iterator<Item = (&'a str, Value)> {
        let m = self.0;
        m.globals_of(file).filter(move |&(name, value)| match value.tag {
            _ if value.tag == Tag::Function || value.is_a(Type::Function) => {
                m.name_of(value).is_none_or(|own| own != name)
            }
            Tag::Module => false,
            Tag::Instance => true,
            _ if value.is_annotation() || value.is_a(Type::Alias) => false,
            _ => name != "__name__" && !m.is_callable(value),
        })
    }

    /// As [`Machine::show`].
    pub fn show(self, value: Value) -> String {
        self.0.glimpse(value)
    }
}

impl<'a> ActiveCall<'a> {
    /// The function's name, or `<module>`.
    pub fn function(self) -> &'a str {
        &self.named.function
    }

    /// The name of its module, unless it is in the main file.
    pub fn module(self) -> Option<&'a str> {
        (self.named.file != FileId::MAIN).then(|| &*self.m.module(self.named.file).name)
    }

    /// The path of its file from the main file's folder, unless it is in the main file.
    pub fn file(self) -> Option<&'a str> {
        self.m.sources[self.named.file].path.as_deref()
    }

    /// Its own and its captured variables that have a value, parameters first.
    pub fn locals(self) -> impl Iterator<Item = (&'a str, Value)> {
        let all = self.named.variables.iter().map(move |(name, slot)| (&**name, self.read(*slot)));
        all.filter(|(_, value)| !value.is_unset())
    }

    fn read(self, slot: usize) -> Value {
        let (m, own) = (self.m, &self.frames[0]);
        let held = match own.window.local(slot) {
            Address::Near(register) => {
                // The first later frame that needed the register has set its value aside.
                let mut pairs = self.frames.iter().zip(&self.frames[1..]);
                match pairs.find(|(_, later)| later.window.covers(later.size, register)) {
                    Some((before, taker)) => {
                        m.registers.set_aside_value(before.height..taker.height, register)
                    }
                    None => register.get(m),
                }
            }
            Address::FarLocal(at) => m.stack[own.base + at],
            Address::FarGlobal(_) => unreachable!("a frame holds no global"),
        };
        if held.tag == Tag::Cell { *m.heap.cell(held) } else { held }
    }
}
