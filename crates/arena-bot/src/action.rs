//! Reads the action that `update` returns.

use arena_engine::{Action, Angle, Drive};
use subpy::{Field, Machine, Value};
use subpy_syntax::nearest;

/// The keys of an action, with the type and meaning of each one's value.
pub const ACTION_KEYS: &[Field] = &[
    Field::new(
        "drive",
        "str",
        "`\"forward\"`, `\"backward\"` or `\"stop\"`. Left out, the tank stops.",
    ),
    Field::new(
        "steer",
        "float",
        "The angle to turn toward, in degrees. Left out, the tank keeps its angle.",
    ),
    Field::new("fire", "bool", "Whether to fire, if the tank can."),
    Field::new("barrier", "bool", "Whether to raise the barrier, if it is ready."),
];

const DRIVE: Value = Value::short(ACTION_KEYS[0].name);
const STEER: Value = Value::short(ACTION_KEYS[1].name);
const FIRE: Value = Value::short(ACTION_KEYS[2].name);
const BARRIER: Value = Value::short(ACTION_KEYS[3].name);

/// Why a returned value is no action.
pub(crate) struct BadAction {
    pub message: String,
    pub hint: String,
}

#[inline]
pub(crate) fn read_action(m: &Machine, returned: Value) -> Result<Action, BadAction> {
    let mut action = Action::IDLE;
    let Some(entries) = m.entries(returned) else {
        return if returned.is_none() { Ok(action) } else { Err(not_a_dict(m, returned)) };
    };
    for (key, value) in entries {
        if key.is(DRIVE) {
            action.drive = read_drive(m, value).ok_or_else(|| bad_drive(m, value))?;
        } else if key.is(STEER) {
            action.steer = Some(read_angle(value).ok_or_else(|| bad_steer(m, value))?);
        } else if key.is(FIRE) {
            action.fire = m.truth(value);
        } else if key.is(BARRIER) {
            action.barrier = m.truth(value);
        } else {
            return Err(bad_key(m, key));
        }
    }
    Ok(action)
}

#[inline]
pub(crate) fn read_drive(m: &Machine, value: Value) -> Option<Drive> {
    const STOP: Value = Value::short(Drive::Stop.name());
    const FORWARD: Value = Value::short(Drive::Forward.name());
    match value {
        _ if value.is(FORWARD) => Some(Drive::Forward),
        _ if value.is(STOP) => Some(Drive::Stop),
        _ => (m.text(value)?.as_bytes() == Drive::Backward.name().as_bytes())
            .then_some(Drive::Backward),
    }
}

/// Any finite number as an angle. An integer is reduced before it can lose digits as a float.
#[inline]
pub(crate) fn read_angle(value: Value) -> Option<Angle> {
    match value.as_int() {
        Some(degrees) => Some(Angle::from_tenths((degrees % 360) as i32 * 10)),
        None => Angle::from_degrees(value.as_number()?),
    }
}

/// The one of `words` that `value` is a slip for.
fn meant<'a>(
    m: &Machine,
    value: Value,
    words: impl IntoIterator<Item = &'a str>,
) -> Option<&'a str> {
    nearest(&m.text(value)?, words)
}

#[cold]
fn not_a_dict(m: &Machine, returned: Value) -> BadAction {
    let example = match read_drive(m, returned) {
        Some(drive) => format!("{{\"drive\": \"{}\"}}", drive.name()),
        None => "{\"drive\": \"forward\", \"steer\": 90, \"fire\": True}".to_owned(),
    };
    BadAction {
        message: format!("update() must return a dict or None, not {}", m.show(returned)),
        hint: format!("write it like this: return {example}"),
    }
}

#[cold]
fn bad_key(m: &Machine, key: Value) -> BadAction {
    BadAction {
        message: format!("an action has no key {}", m.show(key)),
        hint: match meant(m, key, ACTION_KEYS.iter().map(|key| key.name)) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "the keys are \"drive\", \"steer\", \"fire\" and \"barrier\"".to_owned(),
        },
    }
}

#[cold]
pub(crate) fn bad_drive(m: &Machine, value: Value) -> BadAction {
    let wanted = "\"forward\", \"backward\" or \"stop\"";
    BadAction {
        message: format!("\"drive\" must be {wanted}, not {}", m.show(value)),
        hint: match meant(m, value, Drive::ALL.map(Drive::name)) {
            Some(near) => format!("did you mean \"{near}\"?"),
            None => "a tank drives at one speed along its angle; \"steer\" turns it".to_owned(),
        },
    }
}

#[cold]
fn bad_steer(m: &Machine, value: Value) -> BadAction {
    let hint = match value.as_number() {
        Some(_) => {
            "look for a sum that gave inf or nan, such as one with the `eta` of a missile that \
             misses"
        }
        None if value.is_none() => "to keep the angle, leave \"steer\" out or give state.me.angle",
        None => "give the angle to face, in degrees: 0 is right, 90 is down",
    };
    BadAction {
        message: format!("\"steer\" must be a finite number, not {}", m.show(value)),
        hint: hint.to_owned(),
    }
}
