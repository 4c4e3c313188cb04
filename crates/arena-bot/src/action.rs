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

/// Where the machine keeps the value of `"barrier"` while that of `"fire"` is asked for its truth.
/// The layers of the map have the slots before it.
const KEPT_FLAG: usize = 2;

/// The truth of an instance is for its own methods to say, so this is a part of the call.
#[inline]
pub(crate) fn read_action(
    m: &mut Machine,
    returned: Value,
) -> subpy::Result<Result<Action, Box<BadAction>>> {
    let (action, [fire, barrier]) = match read_entries(m, returned) {
        Ok(read) => read,
        Err(bad) => return Ok(Err(bad)),
    };
    let fire = match fire.as_int() {
        Some(number) => number != 0,
        None => {
            m.keep(KEPT_FLAG, barrier);
            let fire = m.is_true(fire);
            m.keep(KEPT_FLAG, Value::NONE);
            fire?
        }
    };
    Ok(Ok(Action { fire, barrier: m.is_true(barrier)?, ..action }))
}

/// The action but for its flags, and the values of those.
#[inline]
fn read_entries(m: &Machine, returned: Value) -> Result<(Action, [Value; 2]), Box<BadAction>> {
    let (mut action, mut flags) = (Action::IDLE, [Value::bool(false); 2]);
    let Some(entries) = m.entries(returned) else {
        return if returned.is_none() { Ok((action, flags)) } else { Err(not_a_dict(m, returned)) };
    };
    for (key, value) in entries {
        if key.is(DRIVE) {
            action.drive = read_drive(m, value).ok_or_else(|| bad_drive(m, value))?;
        } else if key.is(STEER) {
            action.steer = Some(read_angle(value).ok_or_else(|| bad_steer(m, value))?);
        } else if key.is(FIRE) {
            flags[0] = value;
        } else if key.is(BARRIER) {
            flags[1] = value;
        } else {
            return Err(bad_key(m, key));
        }
    }
    Ok((action, flags))
}

#[inline(always)]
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

/// Any finite number as an angle.
#[inline(always)]
pub(crate) fn read_angle(value: Value) -> Option<Angle> {
    match value.as_number()? {
        degrees if degrees.abs() < 1e6 => Angle::from_degrees(degrees),
        _ => read_huge_angle(value),
    }
}

/// An integer is reduced before it can lose digits as a float.
#[cold]
#[inline(never)]
fn read_huge_angle(value: Value) -> Option<Angle> {
    Angle::from_degrees(value.as_int().map(|degrees| (degrees % 360) as f64).or(value.as_number())?)
}

#[cold]
fn not_a_dict(m: &Machine, returned: Value) -> Box<BadAction> {
    BadAction::not_a_dict(&m.show(returned), m.text(returned).as_deref()).into()
}

#[cold]
fn bad_key(m: &Machine, key: Value) -> Box<BadAction> {
    BadAction::key(&m.show(key), m.text(key).as_deref()).into()
}

#[cold]
pub(crate) fn bad_drive(m: &Machine, value: Value) -> Box<BadAction> {
    BadAction::drive(&m.show(value), m.text(value).as_deref()).into()
}

#[cold]
fn bad_steer(m: &Machine, value: Value) -> Box<BadAction> {
    let given = match value.as_number() {
        Some(_) => NoAngle::NotFinite,
        None if value.is_none() => NoAngle::None,
        None => NoAngle::Other,
    };
    BadAction::steer(&m.show(value), given).into()
}
