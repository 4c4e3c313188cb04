//! The shot that a tank would fire.

use crate::flight::{Contact, Flight};
use crate::tank::muzzle;
use crate::{Angle, Field, Metered, Missile, Side, Vec2};

/// What ends a shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Target {
    /// The other tank, even if the shot hits both at once.
    Enemy,
    /// The tank that fired it.
    Me,
    /// A brick.
    Brick,
    /// Steel, after the bounce.
    Steel,
}

impl Target {
    /// The word that a bot sees.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Enemy => "enemy",
            Self::Me => "me",
            Self::Brick => "brick",
            Self::Steel => "steel",
        }
    }
}

/// The whole flight of one shot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Shot {
    /// Where it starts.
    pub muzzle: Vec2,
    /// Where it bounces, if it gets that far.
    pub bounce: Option<Vec2>,
    /// Where its last step ends.
    pub end: Vec2,
    /// The frames that it flies, the one of firing included.
    pub frames: u32,
    /// What it hits.
    pub hits: Target,
}

/// The shot of a tank at `me` that faces `angle`, while both tanks stand still and no other missile
/// flies. It is `None` if that tank's centre or muzzle is inside a block or off the field.
pub fn trace_shot(field: &Field, me: Vec2, angle: Angle, enemy: Vec2) -> Option<Metered<Shot>> {
    let flight = Flight::launch(field, muzzle(me, angle), angle, false);
    if field.buries(me) || field.is_block(flight.cell) {
        return None;
    }
    let mut missile = Missile::new(0, Side::A, flight);
    let Metered { value: end, cells } = missile.plot(field);
    let block = if end.contact == Contact::Brick { Target::Brick } else { Target::Steel };
    let (frames, hits) = match (missile.eta(Side::B, enemy), missile.eta(Side::A, me)) {
        (Some(enemy), me) if me.is_none_or(|me| enemy <= me) => (enemy, Target::Enemy),
        (_, Some(me)) => (me, Target::Me),
        _ => (end.frames, block),
    };
    let shot = Shot {
        muzzle: flight.position,
        bounce: missile.bounce().filter(|&(frame, _)| frame <= frames).map(|(_, at)| at),
        end: missile.position_after(frames).unwrap_or(end.position),
        frames,
        hits,
    };
    Some(Metered { value: shot, cells })
}
