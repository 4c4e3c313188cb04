//! Questions about the current frame, which the engine answers with its own steps.
//!
//! How many cells an answer takes is known only afterwards. A field has at most 4,096, which
//! bounds the work that a call can do beyond its fuel.

use std::convert::Infallible;

use arena_engine::{Angle, Field, Metered, Missile, Vec2};
use subpy::{Args, Function, Machine, Raised, Result, Value, fail};

use super::geometry::degrees;
use super::records::{self, coordinates, point, read_missile};
use crate::action::{bad_drive, read_angle, read_drive};
use crate::bot_host::BotHost;

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "line_of_sight(x1: float, y1: float, x2: float, y2: float) -> bool",
        4,
        "Whether no brick or steel lies between two points. A point may be on a wall's face.",
        |m, args| is_clear(m, args, Field::line_of_sight, 3),
    )
    .plus("1 for each 3 cells across and down"),
    Function::new(
        "trace_shot(x: float, y: float, angle: float) -> Shot",
        20,
        "The shot that I would fire from `(x, y)` facing `angle`, if both tanks stood still.",
        trace_shot,
    )
    .plus("1 for each cell flown through"),
    Function::new(
        "missile_at(missile: Missile, frames: int) -> tuple[float, float] | None",
        3,
        "Where a missile is that many frames on, or `None` once a wall has ended it.",
        missile_at,
    )
    .plus("for a missile kept from an earlier frame, 6 and 1 for each cell ahead of it"),
    Function::new(
        "predict_move(x: float, y: float, angle: float, drive: str, steer: float | None) -> \
         tuple[float, float, float]",
        4,
        "The `(x, y, angle)` of a lone tank after one frame of that `drive` and `steer`.",
        predict_move,
    )
    .fresh(),
    Function::new(
        "can_drive(x1: float, y1: float, x2: float, y2: float) -> bool",
        6,
        "Whether a whole tank fits all along the straight line between two points.",
        |m, args| is_clear(m, args, Field::can_drive, 5),
    )
    .plus("1 for each cell across or down, whichever is more"),
    Function::new(
        "find_path(x1: float, y1: float, x2: float, y2: float) -> list[tuple[float, float]] | None",
        20,
        "The centres of the empty cells on a shortest four-way route, without the start; `None` \
         if there is none.",
        find_path,
    )
    .plus("1 for each cell searched and each 128 of the field, and 4 for each step of the route"),
];

#[inline(always)]
fn field(m: &Machine) -> &Field {
    &m.host::<BotHost>().now.field
}

/// Two arguments as a point, or `None` for one that is far off any field or not a number.
#[inline(always)]
fn place(m: &Machine, args: &Args, at: usize) -> Result<Option<Vec2>> {
    Ok(Vec2::from_f64(args.number(m, at)?, args.number(m, at + 1)?))
}

/// The first two arguments as the centre of a tank.
#[inline(always)]
fn tank_place(m: &Machine, args: &Args, field: &Field) -> Result<Vec2> {
    match place(m, args, 0)? {
        Some(point) if field.contains(point) => Ok(point),
        _ => Err(off_the_field(m, args, field)),
    }
}

#[cold]
#[inline(never)]
fn off_the_field(m: &Machine, args: &Args, field: &Field) -> Raised {
    raised(fail!(m, ValueError, "({}, {}) is off the field", m.show(args[0]), m.show(args[1]);
        "x goes from 0 to {} and y from 0 to {}", field.width(), field.height()))
}

#[inline(always)]
fn angle(m: &Machine, args: &Args, at: usize) -> Result<Angle> {
    match args.number(m, at)? {
        degrees if degrees.abs() < 1e6 => Ok(Angle::from_degrees(degrees).unwrap_or_default()),
        _ => huge_angle(m, args, at),
    }
}

#[cold]
#[inline(never)]
fn huge_angle(m: &Machine, args: &Args, at: usize) -> Result<Angle> {
    let degrees = degrees(m, args, at)?;
    read_angle(args[at]).map_or_else(
        || fail!(m, ValueError, "an angle must be finite, not {}", m.show(degrees.into())),
        Ok,
    )
}

#[cold]
#[inline(never)]
fn no_drive(m: &Machine, given: Value) -> Raised {
    let bad = bad_drive(m, given);
    raised(fail!(m, ValueError, bad.message; bad.hint))
}

/// The error alone, so that a caller's own result need not pass through memory.
fn raised(Err(raised): Result<Infallible>) -> Raised {
    raised
}

#[inline(always)]
fn is_clear(
    m: &Machine,
    args: &Args,
    ask: impl Fn(&Field, Vec2, Vec2) -> Metered<bool>,
    cells_per_fuel: u32,
) -> Result<Value> {
    let field = field(m);
    let Some((from, to)) = place(m, args, 0)?.zip(place(m, args, 2)?) else {
        return Ok(false.into());
    };
    let answer = ask(field, from, to);
    m.pay((answer.cells / cells_per_fuel).into())?;
    Ok(answer.value.into())
}

fn trace_shot(m: &mut Machine, args: &Args) -> Result<Value> {
    let BotHost { now, side, .. } = m.host();
    let (me, angle) = (tank_place(m, args, &now.field)?, angle(m, args, 2)?);
    let enemy = now.tanks[side.other()];
    let Some(shot) = arena_engine::trace_shot(&now.field, me, angle, enemy) else {
        return fail!(m, ValueError, "a shot from ({}, {}) would start inside a block",
            m.show(args[0]), m.show(args[1]);
            "trace from a place where a tank can stand; can_drive(x, y, x, y) tells whether one \
             can");
    };
    m.pay(shot.cells.into())?;
    records::shot(m, &shot.value)
}

fn missile_at(m: &mut Machine, args: &Args) -> Result<Value> {
    let Some(seen) = read_missile(m, args[0]) else {
        return args.wrong_type(m, 0, subpy::msg!("a missile"));
    };
    // An `eta` can be passed on as it is, even that of a missile that misses.
    let frames =
        if args[1].as_number() == Some(f64::INFINITY) { i64::MAX } else { args.int(m, 1)? };
    if frames < 0 {
        return fail!(m, ValueError, "missile_at() looks only ahead, but `frames` is {frames}";
            "0 frames gives where the missile is now");
    }
    let frames = u32::try_from(frames).unwrap_or(u32::MAX);
    let now = &m.host::<BotHost>().now;
    let current =
        now.missiles.binary_search_by_key(&seen.id, |missile| missile.id).map(|i| &now.missiles[i]);
    let position = match current {
        Ok(missile) if (missile.position(), missile.bounced()) == (seen.position, seen.bounced) => {
            missile.position_after(frames)
        }
        _ => {
            let earlier = Missile::resume(&now.field, seen.position, seen.velocity, seen.bounced);
            m.pay(6 + u64::from(earlier.cells))?;
            earlier.value.position_after(frames)
        }
    };
    position.map_or(Ok(Value::NONE), |position| point(m, position))
}

fn predict_move(m: &mut Machine, args: &Args) -> Result<Value> {
    let (field, steer) = (field(m), args[4]);
    let (position, facing) = (tank_place(m, args, field)?, angle(m, args, 2)?);
    let drive = read_drive(m, args[3]).ok_or_else(|| no_drive(m, args[3]))?;
    let steer = if steer.is_none() { None } else { Some(angle(m, args, 4)?) };
    let (position, facing) = field.predict_move(position, facing, drive, steer);
    let [x, y] = coordinates(position);
    m.tuple(&[x, y, facing.degrees().into()])
}

fn find_path(m: &mut Machine, args: &Args) -> Result<Value> {
    let Some((from, to)) = place(m, args, 0)?.zip(place(m, args, 2)?) else {
        return Ok(Value::NONE);
    };
    let BotHost { now, routes, .. } = m.host_mut();
    let (found, area) = (routes.between(now, from, to), now.field.width() * now.field.height());
    let steps = found.value.as_ref().map_or(0, Vec::len) as u64;
    m.pay(u64::from(found.cells) + area as u64 / 128 + 4 * steps)?;
    let Some(route) = &found.value else { return Ok(Value::NONE) };
    let mut centres = Vec::with_capacity(route.len());
    for cell in route {
        centres.push(point(m, cell.centre())?);
    }
    m.list(&centres)
}
