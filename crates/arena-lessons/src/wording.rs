//! Goals and verdicts in words.

use subpy_message::{Message, msg};

use crate::shortfall::{Aim, Exposure, Fate, Hindrance, Motion, Parking, Point};
use crate::{Goal, Lesson, Shortfall};

impl Goal {
    /// What it asks for, as an order.
    pub fn order(self) -> Message {
        match self {
            Self::Reach(1.0) => msg!("get within 1 cell of the enemy"),
            Self::Reach(cells) => msg!("get within {cells} cells of the enemy"),
            Self::Park(near, far) => msg!("stop between {near} and {far} cells from the enemy"),
            Self::ComeHome => msg!("drive back to where you started"),
            Self::Destroy => msg!("destroy the enemy"),
            Self::BreakBricks => msg!("break every brick"),
            Self::WasteNothing => msg!("waste no missile"),
            Self::Unhurt => msg!("lose no hp"),
        }
    }
}

impl Lesson {
    /// All its goals, as one order.
    pub fn order(&self) -> Message {
        let orders = self.goals.iter().map(|goal| goal.order());
        orders.reduce(|first, second| msg!("{first}, and {second}")).unwrap_or_default()
    }

    /// Explains a [`Miss::Goal`](crate::Miss::Goal), with this lesson's own guess at its cause.
    pub fn explanation(&self, shortfall: &Shortfall, ended_unfired: bool) -> Message {
        let guess = self.if_no_shot.as_ref().filter(|_| ended_unfired).map(Message::verbatim);
        guess.into_iter().fold(shortfall.explanation(), then)
    }
}

impl Shortfall {
    /// What happened, in a sentence or two for the player.
    pub fn explanation(&self) -> Message {
        match *self {
            Self::NeverDrove => msg!(
                "Your tank did not move: its \"drive\" was \"stop\", or left out, in every frame."
            ),
            Self::DroveAway => msg!("Your tank drove backward, away from the enemy."),
            Self::NotReached { hindrance, nearest } => {
                then(hindered(hindrance), msg!("The nearest that it came was {nearest:.2} cells."))
            }
            Self::DestroyedWhileParking => msg!("You destroyed the enemy. Hold your fire!"),
            Self::NotParked { motion, gap, parking } => then(ended(motion, gap), parked(parking)),
            Self::StayedAway { home } => msg!(
                "You got to the enemy, but then stayed beside it. Home is at {home}.",
                home = place(home)
            ),
            Self::MissedHome { end, home } => msg!(
                "You got to the enemy and left again, but ended at {end}. Home is at {home}.",
                end = place(end),
                home = place(home)
            ),
            Self::NeverFired => msg!("Your tank never fired: its \"fire\" was never True."),
            Self::DestroyedItself => msg!("Your own missiles bounced back and destroyed you."),
            Self::NeverHit { shots, angle } => msg!(
                "You fired {missiles} and never hit. Your tank ended up facing {angle} degrees.",
                missiles = missiles(shots)
            ),
            Self::EnemySurvived { hp, shots, hits } => msg!(
                "Time ran out with the enemy at {hp} hp. You fired {missiles}, of which {hits} hit.",
                missiles = missiles(shots)
            ),
            Self::BrickStands { cell, never_fired } => {
                let stands =
                    msg!("The brick at x = {x}, y = {y} still stands.", x = cell.x, y = cell.y);
                if never_fired { then(stands, Self::NeverFired.explanation()) } else { stands }
            }
            Self::WastedShot { frame, fate, angle, aim } => {
                then(wasted(frame, fate), aimed(angle, aim))
            }
            Self::SpareShots { shots, hits } => msg!(hits =>
                "You fired {missiles}, but it took only {hits} hit to destroy the enemy.",
                "You fired {missiles}, but it took only {hits} hits to destroy the enemy.",
                missiles = missiles(shots)),
            Self::Wounded { frame, exposure } => {
                then(msg!("A missile hit you in frame {frame}."), exposed(exposure))
            }
        }
    }
}

/// Two sentences, as a language puts one after another.
fn then(first: Message, second: Message) -> Message {
    msg!("{first} {second}")
}

fn place((x, y): Point) -> String {
    format!("({x:.1}, {y:.1})")
}

fn missiles(count: u32) -> Message {
    msg!(count => "{count} missile", "{count} missiles")
}

fn hindered(hindrance: Hindrance) -> Message {
    match hindrance {
        Hindrance::EnemyDestroyed => msg!("You destroyed the enemy before you got there."),
        Hindrance::NeverSteered => msg!("Your tank never steered, so it drove into a wall."),
        Hindrance::Stuck(at) => {
            msg!("Your tank got stuck at {place}, with something in its way.", place = place(at))
        }
        Hindrance::Stopped(at) => {
            msg!("Your tank stopped at {place} and stayed there.", place = place(at))
        }
        Hindrance::OutOfTime => msg!("Time ran out while your tank was still driving."),
    }
}

fn ended(motion: Motion, gap: f64) -> Message {
    match motion {
        Motion::Driving => {
            msg!("Your tank was still driving, and ended {gap:.2} cells from the enemy.")
        }
        Motion::Stopped => msg!("Your tank stopped, and ended {gap:.2} cells from the enemy."),
        Motion::NeverMoved => {
            msg!("Your tank never moved, and ended {gap:.2} cells from the enemy.")
        }
    }
}

fn parked(parking: Parking) -> Message {
    match parking {
        Parking::TooClose => msg!("That is too close."),
        Parking::TooFar => msg!("That is too far."),
        Parking::Right => msg!("The distance is right, so there it should \"stop\"."),
    }
}

fn wasted(frame: u32, fate: Fate) -> Message {
    match fate {
        Fate::Missed => msg!("The missile that you fired in frame {frame} missed."),
        Fate::HitBrick => msg!("The missile that you fired in frame {frame} hit a brick."),
        Fate::BouncedBack => {
            msg!("The missile that you fired in frame {frame} bounced back at you.")
        }
        Fate::Cancelled => {
            msg!("The missile that you fired in frame {frame} flew into another one.")
        }
    }
}

fn aimed(angle: f64, aim: Aim) -> Message {
    match aim {
        Aim::Turning(wanted) => {
            msg!("Your tank was still turning: it faced {angle} degrees, on its way to {wanted}.")
        }
        Aim::InSight => msg!("Your tank was facing {angle} degrees."),
        Aim::Blocked => {
            msg!("Your tank was facing {angle} degrees, with a wall between it and the enemy.")
        }
    }
}

fn exposed(exposure: Exposure) -> Message {
    match exposure {
        Exposure::OwnMissile => msg!("It was your own, which bounced off the steel."),
        Exposure::BarrierGone(frame) => {
            msg!("Your barrier went up in frame {frame}, and was gone by then.")
        }
        Exposure::BarrierUnused => msg!("Your barrier was ready, but you had not raised it."),
        Exposure::BarrierNotReady => msg!("Your barrier is not ready in this lesson."),
        Exposure::NeverMoved => msg!("Your tank had not moved."),
        Exposure::SetOffLate(frame) => {
            msg!("You set off in frame {frame}, too late to get out of its way.")
        }
        Exposure::InItsPath => msg!("You drove, but were in its path when it came."),
    }
}
