//! Tanks, missiles and shots as a bot sees them.

use arena_engine::{Missile, Shot, Side, Tank, Vec2};
use subpy::{Field, Machine, RecordType, Result, Value};

/// The type of `state.me` and `state.enemy`.
pub static TANK: RecordType = RecordType::new(
    "Tank",
    "A tank at the start of a frame.",
    &[
        Field::new("x", "float", "Its centre, in cells from the left edge."),
        Field::new("y", "float", "Its centre, in cells from the top edge."),
        Field::new(
            "angle",
            "float",
            "Where its hull and gun point, in degrees: 0 is right, 90 is down.",
        ),
        Field::new("vx", "float", "How far it really moved to the right in the last frame."),
        Field::new("vy", "float", "How far it really moved down in the last frame."),
        Field::new("hp", "int", "The hits that it can still take."),
        Field::new("reload", "int", "The frames to wait for its gun; 0 is ready."),
        Field::new("barrier_cooldown", "int", "The frames to wait for its barrier; 0 is ready."),
        Field::new(
            "can_fire",
            "bool",
            "Whether its gun is ready, its barrier is down and it has a missile to spare.",
        ),
        Field::new("barrier", "bool", "Whether its barrier is still up in this frame."),
    ],
);

/// The fields of a [`TANK`], which are the same for both bots.
pub(crate) type TankFields = [Value; 10];

#[inline]
pub(crate) fn tank_fields(tank: &Tank) -> TankFields {
    let ([x, y], [vx, vy]) = (coordinates(tank.position), coordinates(tank.velocity));
    let (hp, reload, cooldown) =
        (int(tank.hp.into()), int(tank.reload), int(tank.barrier_cooldown));
    let (angle, can_fire, barrier) = (tank.angle.degrees(), tank.can_fire(), tank.barrier());
    [x, y, angle.into(), vx, vy, hp, reload, cooldown, can_fire.into(), barrier.into()]
}

/// The type of the items of `state.my_missiles` and `state.incoming_missiles`.
pub static MISSILE: RecordType = RecordType::new(
    "Missile",
    "A missile at the start of a frame.",
    &[
        Field::new("id", "int", "Its number. Missiles count from 0 as they are fired."),
        Field::new("x", "float", "Its centre, in cells from the left edge."),
        Field::new("y", "float", "Its centre, in cells from the top edge."),
        Field::new("vx", "float", "How far it flies to the right in a frame."),
        Field::new("vy", "float", "How far it flies down in a frame."),
        Field::new(
            "bounced",
            "bool",
            "Whether it has bounced. From then on it can hit its owner too.",
        ),
        Field::new("mine", "bool", "Whether I fired it."),
        Field::new(
            "eta",
            "float",
            "The frames, this one included, until it hits me if I stand still; `math.inf` if it \
             would miss.",
        ),
    ],
);

#[inline]
pub(super) fn missile(
    m: &mut Machine,
    missile: &Missile,
    me: Side,
    eta: Option<u32>,
) -> Result<Value> {
    let ([x, y], [vx, vy]) = (coordinates(missile.position()), coordinates(missile.velocity()));
    let (bounced, mine) = (missile.bounced().into(), (missile.owner == me).into());
    let eta = eta.map_or(Value::float(f64::INFINITY), int);
    m.record(&MISSILE, &[int(missile.id), x, y, vx, vy, bounced, mine, eta])
}

/// What a [`MISSILE`] record tells the engine.
pub(super) struct SeenMissile {
    pub id: u32,
    pub position: Vec2,
    pub velocity: Vec2,
    pub bounced: bool,
}

#[inline]
pub(super) fn read_missile(m: &Machine, record: Value) -> Option<SeenMissile> {
    let &[id, x, y, vx, vy, bounced, ..] = m.fields(record, &MISSILE)? else { return None };
    let vector = |x: Value, y: Value| Vec2::from_f64(x.as_number()?, y.as_number()?);
    let (position, velocity) = (vector(x, y)?, vector(vx, vy)?);
    Some(SeenMissile { id: id.as_int()? as u32, position, velocity, bounced: m.truth(bounced) })
}

/// The type of what `trace_shot` returns.
pub static SHOT: RecordType = RecordType::new(
    "Shot",
    "The whole flight of a shot.",
    &[
        Field::new(
            "points",
            "list[tuple[float, float]]",
            "The muzzle, the bounce if there is one, and the end.",
        ),
        Field::new("bounced", "bool", "Whether it bounces before it ends."),
        Field::new("frames", "int", "The frames that it flies, the one of firing included."),
        Field::new(
            "hits",
            "str",
            "What ends it: `\"enemy\"`, `\"me\"`, `\"brick\"` or `\"steel\"`.",
        ),
    ],
);

pub(super) fn shot(m: &mut Machine, shot: &Shot) -> Result<Value> {
    let (muzzle, end) = (point(m, shot.muzzle)?, point(m, shot.end)?);
    let points = match shot.bounce {
        Some(bounce) => point(m, bounce).and_then(|bounce| m.list(&[muzzle, bounce, end]))?,
        None => m.list(&[muzzle, end])?,
    };
    let hits = Value::short(shot.hits.name());
    m.record(&SHOT, &[points, shot.bounce.is_some().into(), int(shot.frames), hits])
}

#[inline]
pub(super) fn int(number: u32) -> Value {
    Value::int(number.into())
}

#[inline]
pub(super) fn coordinates(point: Vec2) -> [Value; 2] {
    let (x, y) = point.to_f64();
    [x.into(), y.into()]
}

/// The tuple `(x, y)`.
#[inline(always)]
pub(super) fn point(m: &mut Machine, point: Vec2) -> Result<Value> {
    m.tuple(&coordinates(point))
}
