//! One match between two bots.

use arena_engine::{Action, Event, Outcome, Side, World};
use subpy::{Error, Watch, with_stack};

use crate::api::tank_fields;
use crate::player::Player;
use crate::seat::Seat;
use crate::snapshot::Camera;
use crate::{Bot, Fault, LogLine, Report, Setup, SideReport, Turn};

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
            Some(LoadError { side, error, log: players[side].seat().log.lines().to_vec() })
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
        with_stack(|| {
            loop {
                match self.world.outcome() {
                    Some(outcome) => return outcome,
                    None => self.step(),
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
    /// [`Bot::compile_traced`]. [`Watch::Nothing`] stops that again.
    pub fn watch(
        &mut self,
        side: Side,
        watch: Watch,
        tracer: impl FnMut(subpy::Event<'_>) + 'static,
    ) {
        self.players[side].machine.host_mut::<Seat>().tracer = Some((watch, Box::new(tracer)));
    }

    /// The names of a bot's global variables, with their values as a debugger shows them.
    pub fn globals(&self, side: Side) -> impl Iterator<Item = (String, String)> {
        let machine = &self.players[side].machine;
        machine
            .data_globals()
            .filter(|(name, _)| *name != "__name__")
            .map(|(name, value)| (name.to_owned(), machine.show(value)))
    }

    /// A bot's faults so far, in the order of their first frames.
    pub fn faults(&self, side: Side) -> &[Fault] {
        self.players[side].faults.list()
    }

    /// All that a bot has printed so far.
    pub fn log(&self, side: Side) -> &[LogLine] {
        self.players[side].seat().log.lines()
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
