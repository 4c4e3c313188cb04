//! The four ways in which a paddle can send the ball back.

pub type Fix = fixed::types::I32F32;

/// The speed of a serve, and of every return under [`Model::Angle`].
pub const SPEED: Fix = Fix::lit("4");
/// What a hit on the very end of the paddle adds under [`Model::Additive`].
const PUSH: Fix = Fix::lit("2");
/// The part of the paddle's speed that the ball takes under [`Model::Spin`].
const GRIP: Fix = Fix::lit("0.5");
/// Adding stops here, or the ball would outrun the paddle.
const MAX_VX: Fix = Fix::lit("6");

#[derive(Clone, Copy, Debug, PartialEq, clap::ValueEnum)]
pub enum Model {
    /// Only vy flips
    Mirror,
    /// The place of contact alone decides the angle
    Angle,
    /// The place of contact adds to vx
    Additive,
    /// The paddle's speed adds to vx
    Spin,
}

impl Model {
    pub fn name(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Velocity {
    pub x: Fix,
    pub y: Fix,
}

impl Velocity {
    /// Up, and `degrees` to the right of the vertical.
    pub fn upward(degrees: Fix, speed: Fix) -> Self {
        // `libm` gives the same bits on every machine, which the standard library does not.
        let (sin, cos) = libm::sincos(degrees.to_num::<f64>().to_radians());
        Self { x: speed * Fix::from_num(sin), y: -speed * Fix::from_num(cos) }
    }
}

#[derive(Clone, Copy)]
pub struct Rule {
    pub model: Model,
    /// In degrees from the vertical; only [`Model::Angle`] uses it.
    pub max_angle: Fix,
}

impl Rule {
    /// How a ball leaves that came in with `v`. `place` runs from -1 at the paddle's left end to 1.
    pub fn rebound(self, v: Velocity, place: Fix, paddle_vx: Fix) -> Velocity {
        let added = match self.model {
            Model::Angle => return Velocity::upward(place * self.max_angle, SPEED),
            Model::Mirror => Fix::ZERO,
            Model::Additive => place * PUSH,
            Model::Spin => paddle_vx * GRIP,
        };
        Velocity { x: v.x.saturating_add(added).clamp(-MAX_VX, MAX_VX), y: -v.y }
    }
}
