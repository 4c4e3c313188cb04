//! Reads the action that `update` returns.

use arena_engine::{Action, Angle, Drive};
use subpy::{Field, Machine, Value};

use crate::bad_action::{BadAction, NoAngle};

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

#[cold]
fn not_a_dict(m: &Machine, returned: Value) -> BadAction {
    BadAction::not_a_dict(&m.show(returned), m.text(returned).as_deref())
}

#[cold]
fn bad_key(m: &Machine, key: Value) -> BadAction {
    BadAction::key(&m.show(key), m.text(key).as_deref())
}

#[cold]
pub(crate) fn bad_drive(m: &Machine, value: Value) -> BadAction {
    BadAction::drive(&m.show(value), m.text(value).as_deref())
}

#[cold]
fn bad_steer(m: &Machine, value: Value) -> BadAction {
    let given = match value.as_number() {
        Some(_) => NoAngle::NotFinite,
        None if value.is_none() => NoAngle::None,
        None => NoAngle::Other,
    };
    BadAction::steer(&m.show(value), given)
}
