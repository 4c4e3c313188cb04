//! The `state` that `update` gets. Its parts are built when they are first read.

use std::any::Any;
use std::rc::Rc;

use arena_engine::{Missile, Side, Vec2};
use subpy::{Field, Machine, RecordType, Result, Value};

use super::records::{self, int};
use crate::seat::{Seat, Snapshot};

/// The type of `state`.
pub static STATE: RecordType = RecordType::new(
    "State",
    "The world at the start of a frame. It is read-only, and still shows that frame if a bot keeps it.",
    &[
        Field::new("frame", "int", "The number of this frame, from 0."),
        Field::new("frames_left", "int", "The frames still to play, this one included."),
        Field::new("width", "int", "The columns of the field."),
        Field::new("height", "int", "The rows of the field."),
        Field::new("me", "Tank", "My tank."),
        Field::new("enemy", "Tank", "The other tank."),
        Field::new("my_missiles", "list[Missile]", "My missiles in flight, by `id`."),
        Field::new("incoming_missiles", "list[Missile]", "The enemy's missiles and my own bounced ones, by `eta` and then `id`."),
        Field::new("grid", "tuple[tuple[int, ...], ...]", "`grid[y][x]` is `EMPTY`, `BRICK`, `STEEL` or `WATER`."),
        Field::new("durability", "tuple[tuple[int, ...], ...]", "`durability[y][x]` is the hits that a brick can still take, and 0 elsewhere."),
    ],
)
.lazy(build_field);

// The positions of the lazy fields above.
const ME: usize = 4;
const ENEMY: usize = 5;
const MY_MISSILES: usize = 6;
const INCOMING_MISSILES: usize = 7;
const GRID: usize = 8;
const FIELDS: usize = 10;

#[inline]
pub(crate) fn state(m: &mut Machine, now: &Rc<Snapshot>) -> Result<Value> {
    let mut fields = [Value::LAZY; FIELDS];
    let (width, height) = (now.field.width() as u32, now.field.height() as u32);
    fields[..ME].copy_from_slice(&[now.frame, now.frames_left, width, height].map(int));
    m.lazy_record(&STATE, &fields, now.clone(), now.size())
}

fn build_field(m: &mut Machine, data: &dyn Any, field: usize) -> Result<Value> {
    let then: &Snapshot = data.downcast_ref().expect("a state holds a snapshot");
    let seat = m.host::<Seat>();
    let (side, is_old) = (seat.side, then.frame != seat.now.frame);
    let me = then.tanks[side].position;
    if is_old {
        // Each frame's own state is free, but a bot could keep thousands and read them at once.
        m.pay(OLD_STATE_PRICE * (1 + then.missiles.len() as u64))?;
    }
    match field {
        ME => records::tank(m, &then.tanks[side]),
        ENEMY => records::tank(m, &then.tanks[side.other()]),
        MY_MISSILES => {
            let own = then.missiles.iter().filter(|missile| missile.owner == side);
            missile_list(m, side, own.map(|missile| (missile, missile.eta(side, me))))
        }
        INCOMING_MISSILES => missile_list(m, side, incoming_missiles(&then.missiles, side, me)),
        _ => layer(m, then, field - GRID),
    }
}

/// What the first read of each part of an earlier frame's state costs, and as much again for each
/// missile then in flight.
const OLD_STATE_PRICE: u64 = 4;

/// Those of `missiles` that can hit `side`, whose tank is at `tank`, each with its `eta`, in the
/// order of `state.incoming_missiles`.
pub fn incoming_missiles(
    missiles: &[Missile],
    side: Side,
    tank: Vec2,
) -> Vec<(&Missile, Option<u32>)> {
    let threats = missiles.iter().filter(|missile| missile.threatens(side));
    let mut incoming: Vec<_> = threats.map(|missile| (missile, missile.eta(side, tank))).collect();
    incoming.sort_unstable_by_key(|&(missile, eta)| (eta.unwrap_or(u32::MAX), missile.id));
    incoming
}

fn missile_list<'a>(
    m: &mut Machine,
    side: Side,
    missiles: impl IntoIterator<Item = (&'a Missile, Option<u32>)>,
) -> Result<Value> {
    let records =
        missiles.into_iter().map(|(missile, eta)| records::missile(m, missile, side, eta));
    let records = records.collect::<Result<Vec<_>>>()?;
    m.list(&records)
}

/// `grid` (layer 0) or `durability` (layer 1). States share them until a brick is hit.
fn layer(m: &mut Machine, then: &Snapshot, layer: usize) -> Result<Value> {
    let (seat, field) = (m.host::<Seat>(), &then.field);
    if let Some((_, built)) =
        seat.layers[layer].filter(|&(revision, _)| revision == then.field_revision)
    {
        return Ok(built);
    }
    let is_current = then.field_revision == seat.now.field_revision;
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
        m.host_mut::<Seat>().layers[layer] = Some((then.field_revision, built));
    }
    Ok(built)
}
