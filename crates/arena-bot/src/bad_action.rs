//! What is said of a value that is no action, by the checker and in a match alike.

use arena_engine::Drive;
use subpy_message::{Message, msg};
use subpy_syntax::nearest;

use crate::ACTION_KEYS;

/// Words that people guess, and the key or the drive value that they mean.
const SYNONYMS: &[(&str, &str)] = &[
    ("move go throttle", "drive"),
    ("turn angle aim rotate heading direction", "steer"),
    ("shoot attack", "fire"),
    ("shield block", "barrier"),
    ("ahead front fwd", "forward"),
    ("back reverse", "backward"),
    ("halt brake stay wait idle", "stop"),
];

/// Why a value is no action. In each case `shown` is the value as Python, and `word` its text if
/// it is a string.
pub(crate) struct BadAction {
    pub message: Message,
    pub hint: Message,
}

/// What stands in the place of an angle.
pub(crate) enum NoAngle {
    NotFinite,
    None,
    Other,
}

pub(crate) fn keys() -> Vec<&'static str> {
    ACTION_KEYS.iter().map(|key| key.name).collect()
}

pub(crate) fn drives() -> Vec<&'static str> {
    Drive::ALL.map(Drive::name).into()
}

/// Names the one of `words` that `word` is a slip or another word for.
fn meant(word: Option<&str>, words: &[&'static str]) -> Option<Message> {
    let given = word?;
    let synonym = SYNONYMS.iter().find(|(guesses, word)| {
        words.contains(word) && guesses.split(' ').any(|guess| guess == given)
    });
    let near = synonym.map(|&(_, word)| word).or_else(|| nearest(given, words.iter().copied()))?;
    Some(msg!("did you mean \"{near}\"?"))
}

impl BadAction {
    pub fn not_a_dict(shown: &str, word: Option<&str>) -> BadAction {
        let example = match word.filter(|word| drives().contains(word)) {
            Some(drive) => format!("{{\"drive\": \"{drive}\"}}"),
            None => "{\"drive\": \"forward\", \"steer\": 90, \"fire\": True}".to_owned(),
        };
        BadAction {
            message: msg!("update() must return a dict or None, not {shown}"),
            hint: msg!("write it like this: return {example}"),
        }
    }

    pub fn key(shown: &str, word: Option<&str>) -> BadAction {
        BadAction {
            message: msg!("an action has no key {shown}"),
            hint: meant(word, &keys())
                .unwrap_or(msg!("the keys are \"drive\", \"steer\", \"fire\" and \"barrier\"")),
        }
    }

    pub fn drive(shown: &str, word: Option<&str>) -> BadAction {
        BadAction {
            message: msg!("\"drive\" must be \"forward\", \"backward\" or \"stop\", not {shown}"),
            hint: meant(word, &drives())
                .unwrap_or(msg!("a tank drives at one speed along its angle; \"steer\" turns it")),
        }
    }

    pub fn steer(shown: &str, given: NoAngle) -> BadAction {
        let hint = match given {
            NoAngle::NotFinite => msg!(
                "look for a sum that gave inf or nan, such as one with the `eta` of a missile that \
                 misses"
            ),
            NoAngle::None => msg!("to keep the angle, leave \"steer\" out or give state.me.angle"),
            NoAngle::Other => msg!("give the angle to face, in degrees: 0 is right, 90 is down"),
        };
        BadAction { message: msg!("\"steer\" must be a finite number, not {shown}"), hint }
    }
}
