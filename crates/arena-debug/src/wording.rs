//! Actions, faults, hits and endings in words.

use arena_bot::Fault;
use arena_engine::{Action, Event, Reason, Side, World};
use serde::Serialize;
use subpy_message::{Message, msg};
use ts_rs::TS;

/// What the page shows over the field when a film is over.
#[derive(Clone, Default, Serialize, TS)]
pub struct Banner {
    /// A few words.
    #[ts(type = "string")]
    pub heading: Message,
    /// Why.
    #[ts(type = "string")]
    pub sentence: Message,
    /// Whose colour it has.
    #[ts(type = "SideKey | null")]
    pub side: Option<Side>,
}

/// An action in the words of a bot's code, such as `forward, steer 90.0, fire`.
pub fn describe_action(Action { drive, steer, fire, barrier }: Action) -> String {
    let steer = steer.map(|angle| format!(", steer {:.1}", angle.degrees())).unwrap_or_default();
    let word = |asked, word| if asked { word } else { "" };
    format!("{}{steer}{}{}", drive.name(), word(fire, ", fire"), word(barrier, ", barrier"))
}

/// A fault without its source line.
pub fn describe_fault(fault: &Fault) -> Message {
    let (place, message) = (place_of_fault(fault), &fault.message);
    match &fault.hint {
        Some(hint) => msg!("{place}: {message}\nhelp: {hint}"),
        None => msg!("{place}: {message}"),
    }
}

/// Only a fault's kind and line.
pub fn place_of_fault(Fault { kind, line, .. }: &Fault) -> Message {
    line.map_or_else(|| Message::verbatim(kind.to_string()), |line| msg!("{kind} on line {line}"))
}

/// The tank that `event` hits and what happens to it, if it is a hit.
pub fn describe_hit(event: &Event) -> Option<(Side, Message)> {
    let &Event::TankHit { missile, target, owner, absorbed, bounced, .. } = event else {
        return None;
    };
    let (tank, enemy) = (target.letter(), owner.letter());
    let sentence = match (absorbed, target == owner, bounced) {
        (true, true, _) => msg!("{tank}'s barrier stops its own missile {missile}"),
        (true, false, _) => msg!("{tank}'s barrier stops {enemy}'s missile {missile}"),
        (false, true, _) => msg!("{tank} is hit by its own missile {missile}"),
        (false, false, true) => {
            msg!("{tank} is hit by {enemy}'s missile {missile}, after a bounce")
        }
        (false, false, false) => msg!("{tank} is hit by {enemy}'s missile {missile}"),
    };
    Some((target, sentence))
}

/// Who has won the match that ended in `world`, and why.
pub fn describe_ending(world: &World, names: [&str; 2]) -> Option<Banner> {
    let outcome = world.outcome()?;
    let [a, b] = world.tanks().each_ref().map(|tank| tank.hp);
    let heading = outcome.winner.map_or(msg!("A draw"), |side| {
        msg!("{name} ({letter}) wins!", name = names[side], letter = side.letter())
    });
    let sentence = match (outcome.reason, outcome.winner) {
        (Reason::Destroyed, Some(_)) => msg!("with {hp} hp left", hp = a.max(b)),
        (Reason::Destroyed, None) => msg!("both tanks were destroyed"),
        (Reason::Timeout, None) => msg!("time is up"),
        (Reason::Timeout, Some(_)) if a == b => msg!("time is up: nearer the centre"),
        (Reason::Timeout, Some(_)) => msg!("time is up: more hp"),
    };
    Some(Banner { heading, sentence, side: outcome.winner })
}
