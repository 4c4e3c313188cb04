//! What a lesson can ask for, and how a tank's history is judged against it.

use arena_engine::{Drive, Event, Side, Tally, Terrain};
use serde::Deserialize;

use crate::history::{History, Moment, gap};
use crate::shortfall::{Aim, Exposure, Fate, Hindrance, Motion, Parking, Shortfall};

/// So near to its start, in cells, a tank is home.
const HOME: f64 = 0.5;
/// So near to the enemy it is still beside it.
const BESIDE: f64 = 1.5;
/// A tank needs about so many frames to leave a missile's path.
const DODGE_FRAMES: u32 = 20;

/// One thing that the player's tank must do in each position.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Come within so many cells of the enemy.
    Reach(f64),
    /// End standing still, between these distances from the enemy.
    Park(f64, f64),
    /// Be back at the start after coming nearest to the enemy.
    ComeHome,
    /// Take the enemy's last hit point.
    Destroy,
    /// Leave no brick.
    BreakBricks,
    /// Hit the enemy with each shot.
    WasteNothing,
    /// Lose no hit point.
    Unhurt,
}

impl Goal {
    /// What has gone wrong that the rest of the match cannot mend.
    pub(crate) fn slip(self, history: &History) -> Option<Shortfall> {
        match self {
            Self::WasteNothing => wasted_shot(history),
            Self::Unhurt => wound(history),
            _ => None,
        }
    }

    /// What would be missing if the match ended now.
    pub(crate) fn lack(self, history: &History) -> Option<Shortfall> {
        match self {
            Self::Reach(cells) => {
                (!history.ever(|moment| moment.gap <= cells)).then(|| not_reached(history))
            }
            Self::Park(near, far) => not_parked(history, near, far),
            Self::ComeHome => not_home(history),
            Self::Destroy => (history.enemy().hp > 0).then(|| not_destroyed(history)),
            Self::BreakBricks => bricks_left(history),
            Self::WasteNothing => spare_shots(history),
            Self::Unhurt => None,
        }
    }

    /// Whether playing on could still undo it.
    pub(crate) fn is_open(self, history: &History) -> bool {
        match self {
            Self::Park(..) => true,
            Self::WasteNothing | Self::Unhurt => !history.now.missiles().is_empty(),
            _ => false,
        }
    }
}

fn not_reached(history: &History) -> Shortfall {
    let went_away = gap(&history.now) > gap(&history.start);
    let place = history.me().position.to_f64();
    let hindrance = if !history.ever(Moment::drives) {
        return Shortfall::NeverDrove;
    } else if history.enemy().hp == 0 {
        Hindrance::EnemyDestroyed
    } else if went_away && !history.ever(|moment| moment.action.drive == Drive::Forward) {
        return Shortfall::DroveAway;
    } else if history.is_stuck() && !history.ever(|moment| moment.action.steer.is_some()) {
        Hindrance::NeverSteered
    } else if history.is_stuck() {
        Hindrance::Stuck(place)
    } else if !history.lately().iter().any(Moment::drives) {
        Hindrance::Stopped(place)
    } else {
        Hindrance::OutOfTime
    };
    let nearest = history.nearest().map_or(0.0, |(_, moment)| moment.gap);
    Shortfall::NotReached { hindrance, nearest }
}

fn not_parked(history: &History, near: f64, far: f64) -> Option<Shortfall> {
    let motion = match history.lately().iter().any(Moment::drives) {
        true => Motion::Driving,
        false if history.ever(Moment::drives) => Motion::Stopped,
        false => Motion::NeverMoved,
    };
    let gap = gap(&history.now);
    let parking = match gap {
        _ if history.enemy().hp == 0 => return Some(Shortfall::DestroyedWhileParking),
        _ if gap < near => Parking::TooClose,
        _ if gap > far => Parking::TooFar,
        _ if motion == Motion::Driving => Parking::Right,
        _ => return None,
    };
    Some(Shortfall::NotParked { motion, gap, parking })
}

fn not_home(history: &History) -> Option<Shortfall> {
    let (turned, _) = history.nearest()?;
    let since = history.moments[turned..].iter().map(|moment| history.way_home(&moment.me));
    let closest = since.fold(f64::INFINITY, f64::min);
    let home = history.start.tanks()[Side::A].position.to_f64();
    (closest > HOME).then(|| match gap(&history.now) < BESIDE {
        true => Shortfall::StayedAway { home },
        false => Shortfall::MissedHome { end: history.me().position.to_f64(), home },
    })
}

fn never_fired(history: &History) -> bool {
    !history.ever(|moment| moment.action.fire)
}

fn not_destroyed(history: &History) -> Shortfall {
    let Tally { shots, hits, .. } = history.now.tallies()[Side::A];
    match hits {
        _ if never_fired(history) => Shortfall::NeverFired,
        _ if history.me().hp == 0 => Shortfall::DestroyedItself,
        0 => Shortfall::NeverHit { shots, angle: history.me().angle.degrees() },
        _ => Shortfall::EnemySurvived { hp: history.enemy().hp, shots, hits },
    }
}

fn bricks_left(history: &History) -> Option<Shortfall> {
    let field = history.now.field();
    let cell = field.rows().flatten().find(|&cell| field.terrain(cell) == Terrain::Brick)?;
    Some(Shortfall::BrickStands { cell, never_fired: never_fired(history) })
}

fn wasted_shot(history: &History) -> Option<Shortfall> {
    let (missile, fate) = history.events.iter().find_map(|&(_, event)| match event {
        Event::Spent { missile, .. } => Some((missile, Fate::Missed)),
        Event::BrickHit { missile, .. } => Some((missile, Fate::HitBrick)),
        Event::TankHit { missile, target: Side::A, .. } => Some((missile, Fate::BouncedBack)),
        Event::Cancelled { missiles: [missile, _], .. } => Some((missile, Fate::Cancelled)),
        _ => None,
    })?;
    wasted(history, missile, fate)
}

fn wasted(history: &History, missile: u32, fate: Fate) -> Option<Shortfall> {
    let frame = history.shots().find(|shot| shot.id == missile)?.frame;
    let Moment { action, me, in_sight, .. } = &history.moments[frame as usize];
    let aim = match action.steer.filter(|&wanted| wanted != me.angle) {
        Some(wanted) => Aim::Turning(wanted.degrees()),
        None if *in_sight => Aim::InSight,
        None => Aim::Blocked,
    };
    Some(Shortfall::WastedShot { frame, fate, angle: me.angle.degrees(), aim })
}

fn spare_shots(history: &History) -> Option<Shortfall> {
    let flying = history.now.missiles().iter().find(|missile| missile.owner == Side::A)?;
    if flying.eta(Side::B, history.enemy().position).is_none() {
        return wasted(history, flying.id, Fate::Missed);
    }
    let Tally { shots, hits, .. } = history.now.tallies()[Side::A];
    Some(Shortfall::SpareShots { shots, hits })
}

fn wound(history: &History) -> Option<Shortfall> {
    let (frame, owner) = history.events.iter().find_map(|&(frame, event)| match event {
        Event::TankHit { target: Side::A, absorbed: false, owner, .. } => Some((frame, owner)),
        _ => None,
    })?;
    let raised = history.events.iter().rfind(|(_, e)| *e == Event::BarrierRaised { side: Side::A });
    let exposure = match raised {
        _ if owner == Side::A => Exposure::OwnMissile,
        Some(&(raised, _)) => Exposure::BarrierGone(raised),
        None if history.start.tanks()[Side::A].barrier_cooldown == 0 => Exposure::BarrierUnused,
        None if history.ever(|moment| moment.action.barrier) => Exposure::BarrierNotReady,
        None => match history.moments.iter().position(Moment::drives).map(|first| first as u32) {
            None => Exposure::NeverMoved,
            Some(first) if first > 0 && first + DODGE_FRAMES > frame => Exposure::SetOffLate(first),
            Some(_) => Exposure::InItsPath,
        },
    };
    Some(Shortfall::Wounded { frame, exposure })
}
