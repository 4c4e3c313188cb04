//! The host's side of one bot's machine: what the bot is looking at, and what it has put out.

use std::rc::Rc;

use arena_engine::Side;
use subpy::{Event, Host, Value, Watch};

use crate::Shape;
use crate::log::Log;
use crate::snapshot::Snapshot;

pub(crate) type Tracer = Box<dyn FnMut(Event<'_>)>;

pub(crate) struct BotHost {
    pub side: Side,
    pub now: Rc<Snapshot>,
    pub log: Log,
    /// What the running or latest call has drawn.
    pub shapes: Vec<Shape>,
    /// `grid` and `durability` as last built, each with the field's revision then.
    pub layers: [Option<(u32, Value)>; 2],
    pub tracer: Option<(Watch, Tracer)>,
}

impl BotHost {
    pub fn new(side: Side, now: Rc<Snapshot>) -> Self {
        Self { side, now, log: Log::default(), shapes: Vec::new(), layers: [None; 2], tracer: None }
    }

    #[inline]
    pub fn begin_call(&mut self, now: &Rc<Snapshot>) {
        self.now = now.clone();
        self.log.begin_call();
        self.shapes.clear();
    }
}

impl Host for BotHost {
    fn print(&mut self, text: &str) -> bool {
        self.log.print(self.now.frame, text);
        true
    }

    fn watching(&self) -> Watch {
        self.tracer.as_ref().map_or(Watch::Nothing, |&(watch, _)| watch)
    }

    fn trace(&mut self, event: Event<'_>) {
        if let Some((_, tracer)) = &mut self.tracer {
            tracer(event);
        }
    }
}
