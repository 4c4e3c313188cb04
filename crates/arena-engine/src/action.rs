//! The two sides, and what each can do in a frame.

use std::ops::{Index, IndexMut};

use serde::{Deserialize, Serialize};

use crate::Angle;

/// One of the two tanks. It indexes any pair of things.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    /// The first tank.
    A,
    /// The second tank.
    B,
}

impl Side {
    /// A, then B.
    pub const BOTH: [Self; 2] = [Self::A, Self::B];

    /// This side's enemy.
    #[inline]
    pub const fn other(self) -> Self {
        match self {
            Self::A => Self::B,
            Self::B => Self::A,
        }
    }

    /// `'A'` or `'B'`, as on a map.
    pub const fn letter(self) -> char {
        match self {
            Self::A => 'A',
            Self::B => 'B',
        }
    }

    /// `"a"` or `"b"`, as in scenarios and JSON.
    pub const fn key(self) -> &'static str {
        match self {
            Self::A => "a",
            Self::B => "b",
        }
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;
    #[inline]
    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    #[inline]
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}

/// Which way a tank drives along its angle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Drive {
    /// Stand still.
    #[default]
    Stop,
    /// Along the angle.
    Forward,
    /// Against the angle, more slowly.
    Backward,
}

impl Drive {
    /// Every way to drive, in the order of their numbers.
    pub const ALL: [Self; 3] = [Self::Stop, Self::Forward, Self::Backward];

    /// The word that a bot uses.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Stop => "stop",
            Self::Forward => "forward",
            Self::Backward => "backward",
        }
    }
}

/// What a tank is asked to do in one frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Action {
    /// Which way to drive.
    pub drive: Drive,
    /// The angle to turn toward; `None` keeps the angle.
    pub steer: Option<Angle>,
    /// Whether to fire, if the tank can.
    pub fire: bool,
    /// Whether to raise the barrier, if it is ready.
    pub barrier: bool,
}

impl Action {
    /// Doing nothing.
    pub const IDLE: Self = Self { drive: Drive::Stop, steer: None, fire: false, barrier: false };
}
