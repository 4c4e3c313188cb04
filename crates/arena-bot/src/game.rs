//! One match between two bots.

use std::cell::RefCell;
use std::convert::Infallible;
use std::ops::ControlFlow;
use std::rc::Rc;

use arena_engine::{Action, Event, Outcome, Side, World};
use subpy::{Error, Variables, with_stack};

use crate::api::tank_fields;
use crate::bot_host::BotHost;
use crate::player::Player;
use crate::snapshot::Camera;
use crate::{Bot, Fault, LogLine, Prints, Report, Setup, SideReport, Tracer, Turn};

/// A bot whose top level failed, so that it plays no match.
#[derive(Clone, Debug)]
pub struct LoadError {
    /// Which bot.
    pub side: Side,
    /// What went wrong.
    pub error: Box<Error>,
    /// What it had printed by then.
    pub log: Vec<LogLine>,
}

/// One frame, whole, as an observer sees it.
pub struct PlayedFrame<'a> {
    /// What the bots saw.
    pub world: &'a World,
    /// The world that the frame left.
    pub after: &'a World,
    /// What they asked for. A replay knows only the part that had an effect.
    pub actions: [Action; 2],
    /// What then happened.
    pub events: &'a [Event],
    /// What else their calls did. A replay does not know.
    pub turns: Option<[Turn<'a>; 2]>,
}

/// A match, which can be played whole or a frame at a time. Wrap a loop of frames in
/// [`subpy::with_stack`], or each call of a bot reserves a stack of its own.
pub struct Match {
    world: World,
    camera: Camera,
    players: [Player; 2],
    seed: u64,
    fuel: u64,
}

impl Match {
    /// Sets the match up and runs both top levels. If either fails, this gives one error for each
    /// that did, A's first.
    pub fn new(bots: [&Bot; 2], setup: &Setup, seed: u64) -> Result<Self, Vec<LoadError>> {
        let world = setup.scenario.world(seed);
        let mut camera = Camera::new(&world);
        let start = camera.take(&world);
        let mut players = Side::BOTH.map(|side| Player::new(bots[side], side, seed, start));
        let load = |side: Side| {
            let error = players[side].load().err()?;
            Some(LoadError { side, error, log: players[side].host().log.lines().to_vec() })
        };
        let errors: Vec<_> = with_stack(|| Side::BOTH.into_iter().filter_map(load).collect());
        if !errors.is_empty() {
            return Err(errors);
        }
        Ok(Self { world, camera, players, seed, fuel: setup.fuel })
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// Plays to the end.
    pub fn play(&mut self) -> Outcome {
        let ControlFlow::Continue(outcome) = self.each_frame(|game| {
            game.step();
            ControlFlow::<Infallible>::Continue(())
        });
        outcome
    }

    /// Plays on, and shows `observer` each frame once it has been played, until the match ends or
    /// the observer breaks. After a break the match can go on from the next frame.
    pub fn play_with<B>(
        &mut self,
        mut observer: impl FnMut(&PlayedFrame) -> ControlFlow<B>,
    ) -> ControlFlow<B, Outcome> {
        let mut events = Vec::new();
        self.each_frame(|game| {
            let (world, actions) = (&game.world.clone(), game.decide());
            events.clear();
            game.advance(actions, |event| events.push(event));
            let turns = Some(Side::BOTH.map(|side| game.turn(side)));
            observer(&PlayedFrame { world, after: &game.world, actions, events: &events, turns })
        })
    }

    /// As [`Self::play_with`], for an observer that never breaks.
    pub fn play_showing(&mut self, mut observer: impl FnMut(&PlayedFrame)) -> Outcome {
        let ControlFlow::Continue(outcome) = self.play_with(|frame| {
            observer(frame);
            ControlFlow::<Infallible>::Continue(())
        });
        outcome
    }

    /// The match loop. `play_frame` plays one frame, so a plain match pays for no observer.
    #[inline]
    fn each_frame<B>(
        &mut self,
        mut play_frame: impl FnMut(&mut Self) -> ControlFlow<B>,
    ) -> ControlFlow<B, Outcome> {
        with_stack(|| {
            loop {
                match self.world.outcome() {
                    Some(outcome) => return ControlFlow::Continue(outcome),
                    None => play_frame(self)?,
                }
            }
        })
    }

    /// Plays one frame.
    pub fn step(&mut self) {
        let actions = self.decide();
        self.world.step(actions);
    }

    /// The first half of a frame: both bots see the world, and say what to do.
    pub fn decide(&mut self) -> [Action; 2] {
        let (now, [a, b]) = (self.camera.take(&self.world), self.world.tanks());
        let (a, b) = (&tank_fields(a), &tank_fields(b));
        [self.players[0].decide(now, a, b, self.fuel), self.players[1].decide(now, b, a, self.fuel)]
    }

    /// The second half: the world moves on, and tells `observe` what happens.
    pub fn advance(&mut self, actions: [Action; 2], observe: impl FnMut(Event)) {
        self.world.step_with(actions, observe);
    }

    /// What a bot did in the latest [`Self::decide`] or [`Self::step`].
    pub fn turn(&self, side: Side) -> Turn<'_> {
        self.players[side].turn()
    }

    /// From now on, tells `tracer` of each line that a bot runs, if it was compiled by
    /// [`Bot::compile_traced`]. `None` stops that again.
    pub fn watch(&mut self, side: Side, tracer: Option<Rc<RefCell<dyn Tracer>>>) {
        self.players[side].machine.host_mut::<BotHost>().tracer = tracer;
    }

    /// A bot's variables between two frames.
    pub fn variables(&self, side: Side) -> Variables<'_> {
        self.players[side].machine.variables()
    }

    /// A bot's faults so far, in the order of their first frames.
    pub fn faults(&self, side: Side) -> &[Fault] {
        self.players[side].faults.list()
    }

    /// Whether a bot has yet asked its tank to do anything.
    pub fn has_acted(&self, side: Side) -> bool {
        self.players[side].has_acted
    }

    /// All the fuel that a bot has used so far, its top level's included.
    pub fn fuel_used(&self, side: Side) -> u64 {
        self.players[side].load_fuel + self.players[side].fuel_total
    }

    /// All that a bot has printed so far.
    pub fn log(&self, side: Side) -> Prints<'_> {
        self.players[side].host().log.lines()
    }

    /// The match so far, as `arena run --json` gives it.
    pub fn report(&self) -> Report<'_> {
        let sides = Side::BOTH.map(|side| SideReport {
            fuel_max: self.players[side].fuel_max,
            fuel_total: self.players[side].fuel_total,
            faults: self.faults(side),
            log: self.log(side),
            ..SideReport::new(&self.world, side, &self.players[side].name)
        });
        Report::with_sides(&self.world, self.seed, sides)
    }
}
