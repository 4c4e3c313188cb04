//! Actions, faults, hits and endings in words.

use arena_bot::{Ending, Fault, Report};
use arena_engine::{Action, Event, Side};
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
pub fn place_of_fault(Fault { kind, file, line, .. }: &Fault) -> Message {
    match (line, file) {
        (Some(line), Some(file)) => msg!("{kind} on line {line} of {file}"),
        (Some(line), None) => msg!("{kind} on line {line}"),
        (None, _) => Message::verbatim(kind.to_string()),
    }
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

/// Who has won a match that has ended, and why.
pub fn describe_ending(report: &Report) -> Banner {
    let heading = report.winner.map_or(msg!("A draw"), |side| {
        msg!("{name} ({letter}) wins!", name = report.side(side).name, letter = side.letter())
    });
    let sentence = match report.ending() {
        Ending::Survived(side) => msg!("with {hp} hp left", hp = report.side(side).hp),
        Ending::MoreHp(_) => msg!("time is up: more hp"),
        Ending::NearerCentre(_) => msg!("time is up: nearer the centre"),
        Ending::BothDestroyed => msg!("both tanks were destroyed"),
        Ending::Level => msg!("time is up"),
    };
    Banner { heading, sentence, side: report.winner }
}

#[test]
fn each_ending_has_its_banner() {
    use arena_engine::Reason::{Destroyed, Timeout};

    let world = arena_engine::Scenario::default().world(1);
    for (winner, reason, hp, expected) in [
        (Some(Side::B), Destroyed, [0, 2], "twin (B) wins! with 2 hp left"),
        (Some(Side::A), Timeout, [3, 2], "twin (A) wins! time is up: more hp"),
        (Some(Side::A), Timeout, [2, 2], "twin (A) wins! time is up: nearer the centre"),
        (None, Destroyed, [0, 0], "A draw both tanks were destroyed"),
        (None, Timeout, [5, 5], "A draw time is up"),
    ] {
        let start = Report::of_world(&world, 1, ["twin"; 2]);
        let mut report = Report { winner, reason: Some(reason), ..start };
        [report.a.hp, report.b.hp] = hp;
        let Banner { heading, sentence, side } = describe_ending(&report);
        assert_eq!((&*format!("{heading} {sentence}"), side), (expected, winner));
    }
}
