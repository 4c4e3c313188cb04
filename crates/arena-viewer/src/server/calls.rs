//! Answers the page's debugger: `/call?side=a&frame=120&step=0`.

use std::sync::mpsc::Receiver;

use arena_bot::Match;
use arena_debug::{Call, describe_action, describe_fault, inspect, play_until};
use arena_engine::Side;
use serde::Serialize;
use tiny_http::Request;

use super::{JSON, Showing, TEXT, reply};

/// The steps in one answer.
const WINDOW: u64 = 5000;

#[derive(Serialize)]
struct Answer<'a> {
    source: &'a str,
    ending: String,
    #[serde(flatten)]
    call: Call,
}

/// The match as the last question left it, from which a later frame is quickly reached.
type Paused = Option<(String, Match)>;

pub(super) fn answer(questions: Receiver<(Request, Showing)>) {
    let mut paused = None;
    for (request, showing) in questions {
        match call(request.url(), &showing, &mut paused) {
            Some(json) => reply(request, 200, JSON, &json),
            None => reply(request, 404, TEXT, "This match has no such call."),
        }
    }
}

fn call(url: &str, showing: &Showing, paused: &mut Paused) -> Option<String> {
    let field = |name| url.split(['?', '&']).find_map(|pair| pair.strip_prefix(name));
    let side = Side::BOTH.into_iter().find(|side| field("side=") == Some(side.key()))?;
    let frame: u32 = field("frame=")?.parse().ok()?;
    let step: u64 = field("step=")?.parse().ok()?;
    let debuggee = showing.debuggee.as_deref()?;

    let usable = |(revision, game): &(String, Match)| {
        *revision == showing.revision && game.world().frame() <= frame
    };
    let game = match paused.take().filter(usable) {
        Some((_, game)) => game,
        None => Match::new(debuggee.bots.each_ref(), &debuggee.setup, debuggee.seed).ok()?,
    };
    let (_, game) = paused.insert((showing.revision.clone(), game));
    if !play_until(game, frame) {
        return None;
    }
    let from = step - step % WINDOW;
    let call = inspect(game, side, from..from.saturating_add(WINDOW));
    let turn = game.turn(side);
    let ending = match turn.fault {
        Some(fault) => describe_fault(fault),
        None => format!("Action: {}", describe_action(turn.action)),
    };
    let source = debuggee.sources[side].trim_start_matches('\u{feff}');
    serde_json::to_string(&Answer { source, ending, call }).ok()
}
