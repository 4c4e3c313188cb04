//! Breakout itself, in fixed-point numbers. It knows nothing of scripts.
//!
//! x grows to the right and y grows down; speeds are per frame.

use rand_core::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::rule::{Fix, Rule, SPEED, Velocity};

const fn whole(number: i32) -> Fix {
    Fix::const_from_int(number as i64)
}

pub const WIDTH: Fix = whole(240);
pub const HEIGHT: Fix = whole(300);
pub const BALL_RADIUS: Fix = whole(3);
/// The top of the paddle.
pub const PADDLE_Y: Fix = whole(280);
pub const PADDLE_HEIGHT: Fix = whole(8);
pub const PADDLE_HALF: Fix = whole(30);
pub const PADDLE_SPEED: Fix = whole(8);
pub const BRICK_WIDTH: Fix = whole(30);
pub const BRICK_HEIGHT: Fix = whole(12);
const BRICKS_Y: Fix = whole(36);
const SERVE_Y: Fix = whole(120);
const COLUMNS: u32 = 8;
const ROWS: u32 = 4;

/// One bit for each brick that stands, row by row.
#[derive(Clone, Copy, PartialEq)]
pub struct Bricks(pub u32);

impl Bricks {
    pub const ALL: Self = Self(u32::MAX >> (32 - COLUMNS * ROWS));
    pub const NONE: Self = Self(0);

    pub fn centres(self) -> impl Iterator<Item = (Fix, Fix)> {
        let middle = |at: u32, size: Fix| size * i64::from(at) + size / 2;
        (0..COLUMNS * ROWS).filter(move |at| self.0 >> at & 1 == 1).map(move |at| {
            (middle(at % COLUMNS, BRICK_WIDTH), BRICKS_Y + middle(at / COLUMNS, BRICK_HEIGHT))
        })
    }

    /// Breaks the brick at a point, and says whether there was one.
    fn smash(&mut self, x: Fix, y: Fix) -> bool {
        let row = ((y - BRICKS_Y) / BRICK_HEIGHT).checked_to_num().filter(|&row: &u32| row < ROWS);
        let Some(row) = row else { return false };
        let brick = self.0 & 1 << (row * COLUMNS + (x / BRICK_WIDTH).to_num::<u32>());
        self.0 ^= brick;
        brick != 0
    }
}

#[derive(Clone, Copy)]
pub struct Ball {
    pub x: Fix,
    pub y: Fix,
    pub v: Velocity,
}

impl Ball {
    /// A new ball, on its way down at a random slant.
    fn serve(random: &mut Pcg32) -> Self {
        let mut between = |low: u32, high: u32| low + random.next_u32() % (high - low + 1);
        let (x, slant) = (Fix::from_num(between(20, 220)), Fix::from_num(between(15, 50)));
        let up = Velocity::upward(if between(0, 1) == 0 { slant } else { -slant }, SPEED);
        Self { x, y: SERVE_Y, v: Velocity { x: up.x, y: -up.y } }
    }

    /// Moves for one frame, across and then up or down. A brick is hit by the ball's centre.
    pub fn fly(&mut self, bricks: &mut Bricks) {
        let x = self.x + self.v.x;
        let wall = x.clamp(BALL_RADIUS, WIDTH - BALL_RADIUS);
        if x != wall {
            (self.x, self.v.x) = (wall * 2 - x, -self.v.x);
        } else if bricks.smash(x, self.y) {
            self.v.x = -self.v.x;
        } else {
            self.x = x;
        }
        let y = self.y + self.v.y;
        if y < BALL_RADIUS {
            (self.y, self.v.y) = (BALL_RADIUS * 2 - y, -self.v.y);
        } else if bricks.smash(self.x, y) {
            self.v.y = -self.v.y;
        } else {
            self.y = y;
        }
    }

    /// Whether it has come down as far as the top of the paddle.
    pub fn is_low(&self) -> bool {
        self.y + BALL_RADIUS > PADDLE_Y
    }
}

/// What became of the ball in a frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    /// The top of the paddle sent it back, from this place between -1 and 1.
    Returned(Fix),
    /// It fell off the field, and another was served.
    Lost,
}

pub struct Game {
    pub rule: Rule,
    pub frame: u32,
    pub ball: Ball,
    /// The paddle's centre.
    pub paddle_x: Fix,
    pub bricks: Bricks,
    random: Pcg32,
}

impl Game {
    pub fn new(rule: Rule, bricks: Bricks, seed: u64) -> Self {
        let mut random = Pcg32::seed_from_u64(seed);
        Self { rule, frame: 0, ball: Ball::serve(&mut random), paddle_x: WIDTH / 2, bricks, random }
    }

    /// Plays one frame: the paddle moves as far as it can of `wanted`, and then the ball flies.
    pub fn step(&mut self, wanted: Fix) -> Option<Event> {
        let from = self.paddle_x;
        let to = from + wanted.clamp(-PADDLE_SPEED, PADDLE_SPEED);
        self.paddle_x = to.clamp(PADDLE_HALF, WIDTH - PADDLE_HALF);
        self.frame += 1;

        let ball = &mut self.ball;
        let was_low = ball.is_low();
        ball.fly(&mut self.bricks);
        let offset = ball.x - self.paddle_x;
        let is_level = ball.is_low() && ball.y < PADDLE_Y + PADDLE_HEIGHT + BALL_RADIUS;
        let touches = is_level && offset.abs() <= PADDLE_HALF + BALL_RADIUS;
        if touches && !was_low {
            let place = (offset / PADDLE_HALF).clamp(-Fix::ONE, Fix::ONE);
            ball.y = PADDLE_Y - BALL_RADIUS;
            ball.v = self.rule.rebound(ball.v, place, self.paddle_x - from);
            return Some(Event::Returned(place));
        } else if touches {
            // The side of the paddle only knocks the ball away.
            ball.v.x = ball.v.x.abs() * offset.signum();
        } else if ball.y > HEIGHT {
            *ball = Ball::serve(&mut self.random);
            return Some(Event::Lost);
        }
        None
    }
}
