//! The host's side of one bot's machine: what the bot is looking at, and what it has put out.

use std::cell::RefCell;
use std::rc::Rc;

use arena_engine::Side;
use subpy::{Event, Host, Value, Variables, Watch};
use subpy_message::msg;

use crate::log::Log;
use crate::routes::Routes;
use crate::snapshot::Snapshot;
use crate::{MAX_SHAPES, Shape};

/// Follows a bot line by line. Its methods are those of [`Host`].
pub trait Tracer {
    /// How closely it is watching just now.
    fn watching(&self) -> Watch;
    /// Hears of an event.
    fn trace(&mut self, event: Event<'_>);
    /// Hears which file the next function is in.
    fn trace_file(&mut self, _path: Option<&str>) {}
    /// A chance to read the variables.
    fn inspect(&mut self, variables: Variables<'_>);
}

pub(crate) struct BotHost {
    pub side: Side,
    pub now: Rc<Snapshot>,
    pub log: Log,
    /// What the running or latest call has drawn.
    pub shapes: Vec<Shape>,
    were_shapes_cut: bool,
    /// `grid` and `durability` as last built, each with the field's revision then.
    pub layers: [Option<(u32, Value)>; 2],
    pub routes: Routes,
    pub tracer: Option<Rc<RefCell<dyn Tracer>>>,
}

impl BotHost {
    pub fn new(side: Side, now: Rc<Snapshot>) -> Self {
        Self {
            side,
            now,
            log: Log::default(),
            shapes: Vec::new(),
            were_shapes_cut: false,
            layers: [None; 2],
            routes: Routes::default(),
            tracer: None,
        }
    }

    #[inline]
    pub fn begin_call(&mut self, now: &Rc<Snapshot>) {
        self.now = now.clone();
        self.log.begin_call();
        self.shapes.clear();
    }

    /// Keeps a shape, or says once in the log that there was no room.
    pub fn draw(&mut self, shape: Shape) {
        if self.shapes.len() < MAX_SHAPES {
            self.shapes.push(shape);
        } else if !std::mem::replace(&mut self.were_shapes_cut, true) {
            let notice = msg!("[drawing cut: a bot can draw {MAX_SHAPES} shapes a frame]");
            self.log.notify(self.now.frame, &notice);
        }
    }
}

impl Host for BotHost {
    fn print(&mut self, text: &str) -> bool {
        self.log.print(self.now.frame, text);
        true
    }

    fn watching(&self) -> Watch {
        self.tracer.as_ref().map_or(Watch::Nothing, |tracer| tracer.borrow().watching())
    }

    fn trace(&mut self, event: Event<'_>) {
        if let Some(tracer) = &self.tracer {
            tracer.borrow_mut().trace(event);
        }
    }

    fn trace_file(&mut self, path: Option<&str>) {
        if let Some(tracer) = &self.tracer {
            tracer.borrow_mut().trace_file(path);
        }
    }

    fn inspect(&mut self, variables: Variables<'_>) {
        if let Some(tracer) = &self.tracer {
            tracer.borrow_mut().inspect(variables);
        }
    }
}
