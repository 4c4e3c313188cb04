//! The `state` that `update` gets. Its lists and grids are built when they are first read.

use std::any::Any;
use std::rc::Rc;

use arena_engine::constants::MAX_MISSILES;
use arena_engine::{Missile, Side, Vec2};
use smallvec::SmallVec;
use subpy::{Field, Machine, RecordType, Result, Value};

use super::records::{self, TANK, TankFields, int};
use crate::bot_host::BotHost;
use crate::snapshot::Snapshot;

/// The type of `state`.
pub static STATE: RecordType = RecordType::new(
    "State",
    "The world at the start of a frame. It is read-only, and still shows that frame if a bot \
     keeps it.",
    &[
        Field::new("frame", "int", "The number of this frame, from 0."),
        Field::new("frames_left", "int", "The frames still to play, this one included."),
        Field::new("width", "int", "The columns of the field."),
        Field::new("height", "int", "The rows of the field."),
        Field::new("me", "Tank", "My tank."),
        Field::new("enemy", "Tank", "The other tank."),
        Field::new("my_missiles", "list[Missile]", "My missiles in flight, by `id`."),
        Field::new(
            "incoming_missiles",
            "list[Missile]",
            "The enemy's missiles and my own bounced ones, by `eta` and then `id`.",
        ),
        Field::new(
            "grid",
            "tuple[tuple[int, ...], ...]",
            "`grid[y][x]` is `EMPTY`, `BRICK`, `STEEL` or `WATER`.",
        ),
        Field::new(
            "durability",
            "tuple[tuple[int, ...], ...]",
            "`durability[y][x]` is the hits that a brick can still take, and 0 elsewhere.",
        ),
    ],
)
.lazy(build_field);

// The positions of the lazy fields above.
const MY_MISSILES: usize = 6;
const INCOMING_MISSILES: usize = 7;
const GRID: usize = 8;

/// A list of missiles, which needs no allocation unless a scenario has added to them.
type Few<T> = SmallVec<[T; 2 * MAX_MISSILES]>;

/// The tanks are built at once, since nearly every bot reads both.
#[inline]
pub(crate) fn state(
    m: &mut Machine,
    now: &Rc<Snapshot>,
    me: &TankFields,
    enemy: &TankFields,
) -> Result<Value> {
    let (frame, left) = (int(now.frame), int(now.frames_left));
    let (width, height) = (int(now.field.width() as u32), int(now.field.height() as u32));
    let (me, enemy, later) = (m.record(&TANK, me)?, m.record(&TANK, enemy)?, Value::LAZY);
    let fields = [frame, left, width, height, me, enemy, later, later, later, later];
    m.lazy_record(&STATE, &fields, now.clone(), now.size())
}

fn build_field(m: &mut Machine, data: &dyn Any, field: usize) -> Result<Value> {
    let then: &Snapshot = data.downcast_ref().expect("a state holds a snapshot");
    let host = m.host::<BotHost>();
    let (side, is_old) = (host.side, then.frame != host.now.frame);
    let me = then.tanks[side];
    if is_old {
        // Each frame's own state is free, but a bot could keep thousands and read them at once.
        m.pay(OLD_STATE_PRICE * (1 + then.missiles.len() as u64))?;
    }
    let mut missiles = Few::new();
    match field {
        MY_MISSILES => {
            for missile in then.missiles.iter().filter(|missile| missile.owner == side) {
                missiles.push((missile, missile.eta(side, me)));
            }
        }
        INCOMING_MISSILES => list_incoming(&mut missiles, &then.missiles, side, me),
        _ => return layer(m, then, field - GRID),
    }
    let mut records = Few::new();
    for &(missile, eta) in &missiles {
        records.push(records::missile(m, missile, side, eta)?);
    }
    m.list(&records)
}

/// What the first read of each list or grid of an earlier frame's state costs, and as much again
/// for each missile then in flight.
const OLD_STATE_PRICE: u64 = 4;

/// Those of `missiles` that can hit `side`, whose tank is at `tank`, each with its `eta`, in the
/// order of `state.incoming_missiles`.
pub fn incoming_missiles(
    missiles: &[Missile],
    side: Side,
    tank: Vec2,
) -> Few<(&Missile, Option<u32>)> {
    let mut incoming = Few::new();
    list_incoming(&mut incoming, missiles, side, tank);
    incoming
}

/// It fills the list in place, since moving one that has just been written is slow.
#[inline(always)]
fn list_incoming<'a>(
    incoming: &mut Few<(&'a Missile, Option<u32>)>,
    missiles: &'a [Missile],
    side: Side,
    tank: Vec2,
) {
    for missile in missiles.iter().filter(|missile| missile.threatens(side)) {
        incoming.push((missile, missile.eta(side, tank)));
    }
    // The sort is stable and they came by id. Mostly they all miss, and are in order already.
    let key = |&(_, eta): &(_, Option<u32>)| eta.unwrap_or(u32::MAX);
    if !incoming.is_sorted_by_key(key) {
        incoming.sort_by_key(key);
    }
}

/// `grid` (layer 0) or `durability` (layer 1). States share them until a brick is hit.
#[inline(never)]
fn layer(m: &mut Machine, then: &Snapshot, layer: usize) -> Result<Value> {
    let (host, field) = (m.host::<BotHost>(), &then.field);
    if let Some((_, built)) =
        host.layers[layer].filter(|&(revision, _)| revision == then.field_revision)
    {
        return Ok(built);
    }
    let is_current = then.field_revision == host.now.field_revision;
    if !is_current {
        m.pay((field.width() * field.height()) as u64)?;
    }
    let value_of = |cell| match layer {
        0 => Value::int(field.terrain(cell) as i64),
        _ => Value::int(field.durability(cell).into()),
    };
    let rows = field.rows().map(|row| m.tuple(&row.map(value_of).collect::<Vec<_>>()));
    let rows = rows.collect::<Result<Vec<_>>>()?;
    let built = m.tuple(&rows)?;
    if is_current {
        m.keep(layer, built);
        m.host_mut::<BotHost>().layers[layer] = Some((then.field_revision, built));
    }
    Ok(built)
}
