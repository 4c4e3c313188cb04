//! A frame as one line of JSON, for analysis elsewhere. Names are those of a bot's `state`.

use std::io::{self, Write};

use arena_bot::{Shape, Turn};
use arena_engine::{Drive, Missile, Side, Vec2};
use serde::Serialize;

use crate::effect::{Effect, effects};
use arena_bot::PlayedFrame;

/// What every line starts with.
pub const TRACE_START: &str = "{\"version\":1,\"frame\":";

#[derive(Serialize)]
struct Line<'a> {
    version: u8,
    frame: u32,
    a: TankLine<'a>,
    b: TankLine<'a>,
    missiles: Vec<MissileLine>,
    events: Vec<Effect>,
}

#[derive(Serialize)]
struct Motion {
    x: f64,
    y: f64,
    vx: f64,
    vy: f64,
}

#[derive(Serialize)]
struct TankLine<'a> {
    #[serde(flatten)]
    motion: Motion,
    angle: f64,
    hp: u8,
    reload: u32,
    can_fire: bool,
    barrier: bool,
    barrier_cooldown: u32,
    action: ActionLine,
    #[serde(flatten)]
    turn: Option<TurnLine<'a>>,
}

#[derive(Serialize)]
struct ActionLine {
    drive: Drive,
    steer: Option<f64>,
    fire: bool,
    barrier: bool,
}

#[derive(Serialize)]
struct TurnLine<'a> {
    fuel: u64,
    fault: Option<FaultLine<'a>>,
    prints: Vec<String>,
    shapes: &'a [Shape],
}

#[derive(Serialize)]
struct FaultLine<'a> {
    kind: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    file: Option<&'a str>,
    line: Option<u32>,
}

#[derive(Serialize)]
struct MissileLine {
    id: u32,
    owner: Side,
    #[serde(flatten)]
    motion: Motion,
    bounced: bool,
}

/// Writes a frame, with its line end.
pub fn write_trace_line(mut out: impl Write, frame: &PlayedFrame) -> io::Result<()> {
    let [a, b] = Side::BOTH.map(|side| tank_line(frame, side));
    let missiles = frame.world.missiles().iter().map(missile_line).collect();
    let events = effects(frame.events);
    let line = Line { version: 1, frame: frame.world.frame(), a, b, missiles, events };
    // A line has hundreds of small pieces, which `out` would take one call at a time.
    let mut text = Vec::with_capacity(2048);
    serde_json::to_writer(&mut text, &line)?;
    text.push(b'\n');
    out.write_all(&text)
}

fn motion(position: Vec2, velocity: Vec2) -> Motion {
    let ((x, y), (vx, vy)) = (position.to_f64(), velocity.to_f64());
    Motion { x, y, vx, vy }
}

fn tank_line<'a>(frame: &PlayedFrame<'a>, side: Side) -> TankLine<'a> {
    let (tank, action) = (&frame.world.tanks()[side], frame.actions[side]);
    TankLine {
        motion: motion(tank.position, tank.velocity),
        angle: tank.angle.degrees(),
        hp: tank.hp,
        reload: tank.reload,
        can_fire: tank.can_fire(),
        barrier: tank.barrier(),
        barrier_cooldown: tank.barrier_cooldown,
        action: ActionLine {
            drive: action.drive,
            steer: action.steer.map(|angle| angle.degrees()),
            fire: action.fire,
            barrier: action.barrier,
        },
        turn: frame.turns.map(|turns| turn_line(turns[side])),
    }
}

fn turn_line(Turn { fuel, fault, prints, shapes, .. }: Turn) -> TurnLine {
    let fault = fault.map(|fault| FaultLine {
        kind: &fault.kind,
        file: fault.file.as_deref(),
        line: fault.line,
    });
    TurnLine { fuel, fault, prints: prints.iter().map(|line| line.text).collect(), shapes }
}

fn missile_line(missile: &Missile) -> MissileLine {
    let motion = motion(missile.position(), missile.velocity());
    MissileLine { id: missile.id, owner: missile.owner, motion, bounced: missile.bounced() }
}
