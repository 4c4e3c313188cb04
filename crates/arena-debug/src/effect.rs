//! The engine's events as pages and traces tell them: one missile at one point.

use arena_engine::{Event, Side};
use serde::Serialize;
use ts_rs::TS;

#[derive(Clone, Copy, Debug, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum EffectKind {
    Fired,
    Bounced,
    Spent,
    Brick,
    Cancelled,
    Hit,
    Absorbed,
}

#[derive(Clone, Copy, Debug, Serialize, TS)]
pub struct Effect {
    pub kind: EffectKind,
    pub missile: u32,
    pub x: f64,
    pub y: f64,
    /// The tank that fired, or that was hit.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional, type = "SideKey")]
    pub side: Option<Side>,
    /// The brick's cell, and the durability that it has left.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub brick: Option<(i32, i32, u8)>,
}

/// A barrier makes none, as it shows in its tank.
pub fn effects(events: &[Event]) -> Vec<Effect> {
    let mut effects = Vec::new();
    let mut add = |kind, missile, at: arena_engine::Vec2, side, brick| {
        let (x, y) = at.to_f64();
        effects.push(Effect { kind, missile, x, y, side, brick });
    };
    for &event in events {
        match event {
            Event::BarrierRaised { .. } => {}
            Event::Fired { side, missile, at } => {
                add(EffectKind::Fired, missile, at, Some(side), None)
            }
            Event::Bounced { missile, at } => add(EffectKind::Bounced, missile, at, None, None),
            Event::Spent { missile, at } => add(EffectKind::Spent, missile, at, None, None),
            Event::BrickHit { missile, at, cell, durability } => {
                add(EffectKind::Brick, missile, at, None, Some((cell.x, cell.y, durability)));
            }
            Event::Cancelled { missiles, at } => {
                (0..2).for_each(|i| add(EffectKind::Cancelled, missiles[i], at[i], None, None));
            }
            Event::TankHit { missile, target, at, absorbed, .. } => {
                add(
                    if absorbed { EffectKind::Absorbed } else { EffectKind::Hit },
                    missile,
                    at,
                    Some(target),
                    None,
                );
            }
        }
    }
    effects
}
