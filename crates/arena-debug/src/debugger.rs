//! Following a bot through one call of a match. It must have been compiled by
//! [`Bot::compile_traced`].

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::ops::{ControlFlow, Range};
use std::rc::Rc;

use arena_bot::{Bot, Match, Setup};
use arena_engine::Side;
use serde::Serialize;
use subpy::with_stack;
use subpy_message::{Message, msg};
use ts_rs::TS;

use crate::wording::describe_fault;
use crate::{Call, Detail, StepRecorder, describe_action};

/// The most steps in one [`CallView`].
const WINDOW: u64 = 2000;

/// All that it takes to play a match again, which is how the debugger goes back in time.
pub struct Debuggee {
    /// The bots, traced.
    pub bots: [Bot; 2],
    /// The conditions of the match.
    pub setup: Setup,
    /// Its seed.
    pub seed: u64,
}

/// Answers questions about any call of one match, in any order.
pub struct Debugger {
    debuggee: Debuggee,
    /// The match as the last question left it, from which a later frame is quickly reached.
    paused: Option<Match>,
}

/// All that the page's debugger shows of a call, for the steps around one.
#[derive(Serialize, TS)]
pub struct CallView {
    source: String,
    /// By path, the text of the other files that its steps are in.
    imported: BTreeMap<String, String>,
    /// Its action or its fault.
    #[ts(type = "string")]
    ending: Message,
    #[serde(flatten)]
    call: Call,
}

impl Debugger {
    /// It plays nothing until it is asked.
    pub fn new(debuggee: Debuggee) -> Self {
        Self { debuggee, paused: None }
    }

    /// A bot's call in `frame`, with step number `step`, or else its last, among the steps. `None`
    /// if the match has no such frame.
    pub fn view(&mut self, side: Side, frame: u32, step: u64) -> Option<CallView> {
        let mut view = self.window(side, frame, step - step % WINDOW)?;
        let step = step.min(view.call.total.saturating_sub(1));
        // A window of many variables ends early. Starting nearer leaves room to go either way.
        for back in [view.call.steps.len() as u64 / 2, 0] {
            let Call { from, ref steps, total, .. } = view.call;
            if total > 0 && !(from..from + steps.len() as u64).contains(&step) {
                view = self.window(side, frame, step.saturating_sub(back))?;
            }
        }
        Some(view)
    }

    fn window(&mut self, side: Side, frame: u32, from: u64) -> Option<CallView> {
        let Debuggee { bots, setup, seed } = &self.debuggee;
        let game = match self.paused.take().filter(|game| game.world().frame() <= frame) {
            Some(game) => game,
            None => Match::new(bots.each_ref(), setup, *seed).ok()?,
        };
        let game = self.paused.insert(game);
        if !play_until(game, frame) {
            return None;
        }
        let call = follow_call(game, side, from..from.saturating_add(WINDOW), Detail::Everything);
        let turn = game.turn(side);
        let ending = match turn.fault {
            Some(fault) => describe_fault(fault),
            None => msg!("Action: {action}", action = describe_action(turn.action)),
        };
        let (files, plain) =
            (bots[side].files(), |text: &str| text.trim_start_matches('\u{feff}').to_owned());
        let is_shown =
            |path: &str| call.steps.iter().any(|step| step.file.as_deref() == Some(path));
        let shown = files.imported().filter(|(path, _)| is_shown(path));
        let imported = shown.map(|(path, text)| (path.to_owned(), plain(text))).collect();
        Some(CallView { source: plain(files.main()), imported, ending, call })
    }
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
pub fn follow_call(game: &mut Match, side: Side, window: Range<u64>, detail: Detail) -> Call {
    let recorder = Rc::new(RefCell::new(StepRecorder::new(window, detail)));
    game.watch(side, Some(recorder.clone()));
    with_stack(|| {
        // For a call that never reaches the window.
        recorder.borrow_mut().read_opening(game.variables(side));
        game.step();
    });
    game.watch(side, None);
    recorder.take().finish(game.turn(side).fuel)
}
