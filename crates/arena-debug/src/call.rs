//! Following a bot line by line: through one call to debug it, or through all to profile it.
//!
//! The bot must have been compiled by [`Bot::compile_traced`].

use std::cell::RefCell;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use arena_bot::{Bot, Match, PlayedFrame, Setup};
use arena_engine::{Action, Side};
use serde::Serialize;
use subpy::Watch;

use crate::steps::StepRecorder;
use crate::{LineCost, Scope, Step};

/// A bot with more globals than this has its first ones shown.
const MAX_GLOBALS: usize = 200;

/// All that it takes to play a match again, which is how the debugger goes back in time.
pub struct Debuggee {
    /// The bots, traced.
    pub bots: [Bot; 2],
    /// Their files.
    pub sources: [String; 2],
    /// The conditions of the match.
    pub setup: Setup,
    /// Its seed.
    pub seed: u64,
}

/// One call of `update`, with those of its steps that were asked for.
#[derive(Debug, Serialize)]
pub struct Call {
    /// The global variables before the call, with their values.
    pub globals: Vec<(String, String)>,
    /// The number of the first of `steps`.
    pub from: u64,
    /// The calls in progress before that step, outermost first.
    pub stack: Vec<Scope>,
    /// The steps that were asked for.
    pub steps: Vec<Step>,
    /// The number of steps in the whole call.
    pub total: u64,
    /// Each line that ran in the whole call.
    pub lines: Vec<LineCost>,
    /// The fuel of the whole call.
    pub fuel: u64,
}

/// Plays on until `frame` is next, and says whether the match gets that far.
pub fn play_until(game: &mut Match, frame: u32) -> bool {
    if game.world().frame() < frame {
        let _ = game.play_with(|played| match played.after.frame() < frame {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        });
    }
    game.world().outcome().is_none()
}

/// Plays one frame and follows one bot's call, keeping the steps whose numbers are in `window`.
/// [`Match::turn`] then tells the rest.
pub fn inspect(game: &mut Match, side: Side, window: Range<u64>) -> Call {
    let globals = game.globals(side).take(MAX_GLOBALS).collect();
    let from = window.start;
    let recorder = follow(game, side, Watch::Values, window);
    game.step();
    game.watch(side, Watch::Nothing, |_| {});

    let (mut recorder, fuel) = (recorder.take(), game.turn(side).fuel);
    recorder.end_call(fuel);
    let lines = recorder.costs();
    let StepRecorder { steps, total, opening_stack: stack, .. } = recorder;
    Call { globals, from, stack, steps, total, lines, fuel }
}

fn follow(
    game: &mut Match,
    side: Side,
    watch: Watch,
    window: Range<u64>,
) -> Rc<RefCell<StepRecorder>> {
    let recorder = Rc::new(RefCell::new(StepRecorder::new(window)));
    let listener = recorder.clone();
    game.watch(side, watch, move |event| listener.borrow_mut().hear(event));
    recorder
}

/// Adds up both bots' fuel by line. The top level has fuel of its own, and is left out.
pub struct Profiler([Rc<RefCell<StepRecorder>>; 2]);

impl Profiler {
    /// Starts to follow both bots.
    pub fn attach(game: &mut Match) -> Self {
        Self(Side::BOTH.map(|side| follow(game, side, Watch::Lines, 0..0)))
    }

    /// Takes each frame once it has been played.
    pub fn add(&self, frame: &PlayedFrame) {
        for (recorder, turn) in self.0.iter().zip(frame.turns.iter().flatten()) {
            recorder.borrow_mut().end_call(turn.fuel);
        }
    }

    /// The lines of a bot that have run, in order.
    pub fn costs(&self, side: Side) -> Vec<LineCost> {
        self.0[side].borrow().costs()
    }
}

/// An action in a few words, such as `forward, steer 90.0, fire`.
pub fn describe_action(Action { drive, steer, fire, barrier }: Action) -> String {
    let steer = steer.map(|angle| format!(", steer {:.1}", angle.degrees())).unwrap_or_default();
    let word = |asked, word| if asked { word } else { "" };
    format!("{}{steer}{}{}", drive.name(), word(fire, ", fire"), word(barrier, ", barrier"))
}
