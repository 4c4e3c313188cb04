//! What a lesson can ask for, and the words for each way of falling short.

use arena_engine::{Drive, Event, Side, Terrain, Vec2};
use serde::Deserialize;

use super::story::{self, Moment, Story};
use crate::terminal::count;

/// So near to its start, in cells, a tank is home.
const HOME: f64 = 0.5;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Goal {
    /// Come within so many cells of the enemy.
    Reach(f64),
    /// End standing still, between these distances from the enemy.
    Park(f64, f64),
    /// Be back at the start after coming nearest to the enemy.
    ComeHome,
    Destroy,
    BreakBricks,
    /// Each shot hits the enemy.
    WasteNothing,
    Unhurt,
}

impl Goal {
    /// An order, to be joined with others.
    pub fn wording(self) -> String {
        match self {
            Self::Reach(1.0) => "get within 1 cell of the enemy".into(),
            Self::Reach(cells) => format!("get within {cells} cells of the enemy"),
            Self::Park(near, far) => format!("stop between {near} and {far} cells from the enemy"),
            Self::ComeHome => "drive back to where you started".into(),
            Self::Destroy => "destroy the enemy".into(),
            Self::BreakBricks => "break every brick".into(),
            Self::WasteNothing => "waste no missile".into(),
            Self::Unhurt => "lose no hp".into(),
        }
    }

    /// What has gone wrong that the rest of the match cannot mend.
    pub fn slip(self, story: &Story) -> Option<String> {
        match self {
            Self::WasteNothing => wasted_shot(story),
            Self::Unhurt => wound(story),
            _ => None,
        }
    }

    /// What would be missing if the match ended now.
    pub fn lack(self, story: &Story) -> Option<String> {
        match self {
            Self::Reach(cells) => {
                (!story.ever(|moment| moment.gap <= cells)).then(|| not_reached(story))
            }
            Self::Park(near, far) => not_parked(story, near, far),
            Self::ComeHome => not_home(story),
            Self::Destroy => (story.enemy().hp > 0).then(|| not_destroyed(story)),
            Self::BreakBricks => bricks_left(story),
            Self::WasteNothing => spare_shots(story),
            Self::Unhurt => None,
        }
    }

    /// Whether playing on could still undo it.
    pub fn is_open(self, story: &Story) -> bool {
        match self {
            Self::Park(..) => true,
            Self::WasteNothing | Self::Unhurt => !story.now.missiles().is_empty(),
            _ => false,
        }
    }
}

fn place(point: Vec2) -> String {
    let (x, y) = point.to_f64();
    format!("({x:.1}, {y:.1})")
}

fn never_drove(story: &Story) -> bool {
    !story.ever(|moment| moment.action.drive != Drive::Stop)
}

fn nearest(story: &Story) -> Option<(usize, &Moment)> {
    story.moments.iter().enumerate().min_by(|(_, a), (_, b)| a.gap.total_cmp(&b.gap))
}

fn not_reached(story: &Story) -> String {
    let closest = nearest(story).map_or(0.0, |(_, moment)| moment.gap);
    let went_away = story::gap(&story.now) > story::gap(&story.start);
    let what = if never_drove(story) {
        return "Your tank did not move: its \"drive\" was \"stop\", or left out, in every frame."
            .into();
    } else if story.enemy().hp == 0 {
        "You destroyed the enemy before you got there".into()
    } else if went_away && !story.ever(|moment| moment.action.drive == Drive::Forward) {
        return "Your tank drove backward, away from the enemy.".into();
    } else if story.is_stuck() && !story.ever(|moment| moment.action.steer.is_some()) {
        "Your tank never steered, so it drove into a wall".into()
    } else if story.is_stuck() {
        format!("Your tank got stuck at {}, with something in its way", place(story.me().position))
    } else if story.lately().iter().all(|moment| moment.action.drive == Drive::Stop) {
        format!("Your tank stopped at {} and stayed there", place(story.me().position))
    } else {
        "Time ran out while your tank was still driving".into()
    };
    format!("{what}. The nearest that it came was {closest:.2} cells.")
}

fn not_parked(story: &Story, near: f64, far: f64) -> Option<String> {
    let gap = story::gap(&story.now);
    let is_driving = story.lately().iter().any(|moment| moment.action.drive != Drive::Stop);
    let how = match is_driving {
        true => "was still driving",
        false if never_drove(story) => "never moved",
        false => "stopped",
    };
    let verdict = match gap {
        _ if story.enemy().hp == 0 => {
            return Some("You destroyed the enemy. Hold your fire!".into());
        }
        _ if gap < near => "That is too close.",
        _ if gap > far => "That is too far.",
        _ if is_driving => "The distance is right, so there it should \"stop\".",
        _ => return None,
    };
    Some(format!("Your tank {how}, and ended {gap:.2} cells from the enemy. {verdict}"))
}

fn not_home(story: &Story) -> Option<String> {
    let (turned, _) = nearest(story)?;
    let since = story.moments[turned..].iter().map(|moment| story.way_home(&moment.me));
    let closest = since.fold(f64::INFINITY, f64::min);
    let home = place(story.start.tanks()[Side::A].position);
    (closest > HOME).then(|| match story::gap(&story.now) < 1.5 {
        true => format!("You got to the enemy, but then stayed beside it. Home is at {home}."),
        false => {
            let end = place(story.me().position);
            format!("You got to the enemy and left again, but ended at {end}. Home is at {home}.")
        }
    })
}

fn never_fired(story: &Story) -> Option<String> {
    let asked = story.ever(|moment| moment.action.fire);
    (!asked).then(|| "Your tank never fired: its \"fire\" was never True.".into())
}

fn not_destroyed(story: &Story) -> String {
    let (tally, hp) = (story.now.tallies()[Side::A], story.enemy().hp);
    let (shots, angle) = (count(tally.shots, "missile"), story.me().angle.degrees());
    never_fired(story).unwrap_or_else(|| match tally.hits {
        _ if story.me().hp == 0 => "Your own missiles bounced back and destroyed you.".into(),
        0 => format!("You fired {shots} and never hit. Your tank ended up facing {angle} degrees."),
        hits => format!(
            "Time ran out with the enemy at {hp} hp. You fired {shots}, of which {hits} hit."
        ),
    })
}

fn bricks_left(story: &Story) -> Option<String> {
    let field = story.now.field();
    let brick = field.rows().flatten().find(|&cell| field.terrain(cell) == Terrain::Brick)?;
    let why = never_fired(story).map(|why| format!(" {why}")).unwrap_or_default();
    Some(format!("The brick at x = {}, y = {} still stands.{why}", brick.x, brick.y))
}

fn wasted_shot(story: &Story) -> Option<String> {
    let &(_, event) = story.events.iter().find(|(_, event)| match event {
        Event::TankHit { target, .. } => *target == Side::A,
        Event::Spent { .. } | Event::BrickHit { .. } | Event::Cancelled { .. } => true,
        _ => false,
    })?;
    let (id, fate) = match event {
        Event::Spent { missile, .. } => (missile, "missed"),
        Event::BrickHit { missile, .. } => (missile, "hit a brick"),
        Event::TankHit { missile, .. } => (missile, "bounced back at you"),
        Event::Cancelled { missiles: [missile, _], .. } => (missile, "flew into another one"),
        _ => return None,
    };
    missed(story, id, fate)
}

fn missed(story: &Story, id: u32, fate: &str) -> Option<String> {
    let frame = story.shots().find(|shot| shot.id == id)?.frame;
    let Moment { action, me, in_sight, .. } = &story.moments[frame as usize];
    let angle = me.angle.degrees();
    let how = match action.steer.filter(|&wanted| wanted != me.angle) {
        Some(wanted) => {
            format!("still turning: it faced {angle} degrees, on its way to {}", wanted.degrees())
        }
        None if *in_sight => format!("facing {angle} degrees"),
        None => format!("facing {angle} degrees, with a wall between it and the enemy"),
    };
    Some(format!("The missile that you fired in frame {frame} {fate}. Your tank was {how}."))
}

fn spare_shots(story: &Story) -> Option<String> {
    let flying = story.now.missiles().iter().find(|missile| missile.owner == Side::A)?;
    if flying.eta(Side::B, story.enemy().position).is_none() {
        return missed(story, flying.id, "missed");
    }
    let tally = story.now.tallies()[Side::A];
    let (shots, hits) = (count(tally.shots, "missile"), count(tally.hits, "hit"));
    Some(format!("You fired {shots}, but it took only {hits} to destroy the enemy."))
}

fn wound(story: &Story) -> Option<String> {
    let (frame, owner) = story.events.iter().find_map(|&(frame, event)| match event {
        Event::TankHit { target: Side::A, absorbed: false, owner, .. } => Some((frame, owner)),
        _ => None,
    })?;
    let raised = story.events.iter().rfind(|(_, e)| *e == Event::BarrierRaised { side: Side::A });
    let why = match raised {
        _ if owner == Side::A => "It was your own, which bounced off the steel.".into(),
        Some((raised, _)) => {
            format!("Your barrier went up in frame {raised}, and was gone by then.")
        }
        None if story.start.tanks()[Side::A].barrier_cooldown == 0 => {
            "Your barrier was ready, but you had not raised it.".into()
        }
        None if story.ever(|moment| moment.action.barrier) => {
            "Your barrier is not ready in this lesson.".into()
        }
        None if never_drove(story) => "Your tank had not moved.".into(),
        None => match story.moments.iter().position(|moment| moment.action.drive != Drive::Stop) {
            Some(set_off) if set_off > 0 && set_off + 20 > frame as usize => {
                format!("You set off in frame {set_off}, too late to get out of its way.")
            }
            _ => "You drove, but were in its path when it came.".into(),
        },
    };
    Some(format!("A missile hit you in frame {frame}. {why}"))
}
