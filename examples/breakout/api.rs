//! All that a script can see and do. Each thing is declared once: the interpreter, the checker and
//! `breakout.pyi` read the same declarations.

use subpy::{Args, Constant, Field, Function, Host, Library, Machine, RecordType, Result, Value};

use crate::game::{self, Ball, Game};
use crate::rule::{Fix, Velocity};

/// The host's side of a machine, which host functions reach by [`Machine::host`].
pub struct Table {
    pub game: Game,
    pub printed: String,
    pub is_stopped: bool,
}

/// The machine's memory limit does not cover what the host keeps.
const MAX_PRINTED_BYTES: usize = 1 << 20;

impl Host for Table {
    fn print(&mut self, text: &str) -> bool {
        let fits = self.printed.len() + text.len() <= MAX_PRINTED_BYTES;
        fits && self.printed.print(text)
    }
}

static STATE: RecordType = RecordType::new(
    "State",
    "What `update` is given. It returns how far to move the paddle to the right.",
    &[
        Field::new("frame", "int", "Counts from 0."),
        Field::new("ball", "Ball", "The ball."),
        Field::new("paddle_x", "float", "The paddle's centre."),
        Field::new("bricks", "list[Brick]", "The bricks that still stand."),
    ],
);

static BALL: RecordType = RecordType::new(
    "Ball",
    "The ball at one moment.",
    &[
        Field::new("frame", "int", "The frame in which it is here."),
        Field::new("x", "float", "From the left wall."),
        Field::new("y", "float", "From the top."),
        Field::new("vx", "float", "To the right, in a frame."),
        Field::new("vy", "float", "Down, in a frame."),
    ],
);

static BRICK: RecordType = RecordType::new(
    "Brick",
    "A brick's centre.",
    &[Field::new("x", "float", "From the left wall."), Field::new("y", "float", "From the top.")],
);

const fn constant(name: &'static str, value: Fix, doc: &'static str) -> Constant {
    let value = Value::float(value.to_bits() as f64 / Fix::ONE.to_bits() as f64);
    Constant { name, value, doc }
}

const CONSTANTS: &[Constant] = &[
    constant("WIDTH", game::WIDTH, "From wall to wall."),
    constant("BALL_RADIUS", game::BALL_RADIUS, "The ball turns this far from a wall."),
    constant("PADDLE_HALF", game::PADDLE_HALF, "From the paddle's centre to its end."),
    constant("PADDLE_SPEED", game::PADDLE_SPEED, "The most that the paddle moves in a frame."),
    constant("BRICK_HEIGHT", game::BRICK_HEIGHT, "From a brick's top to its bottom."),
];

const LANDING: Function = Function::new(
    "landing() -> Ball | None",
    5,
    "The ball as it next comes down to the paddle's height; None if it has fallen past.",
    |m, _| {
        let Game { mut ball, mut bricks, mut frame, .. } = m.host::<Table>().game;
        if ball.is_low() {
            return Ok(Value::NONE);
        }
        while !ball.is_low() {
            m.pay(1)?;
            ball.fly(&mut bricks);
            frame += 1;
        }
        ball_record(m, ball, frame)
    },
)
.plus("1 a frame");

const STOP: Function = Function::new("stop() -> None", 1, "Ends the game.", |m, _| {
    m.host_mut::<Table>().is_stopped = true;
    Ok(Value::NONE)
});

const REBOUND: Function = Function::new(
    "rebound(vx: float, vy: float, place: float, paddle_vx: float) -> tuple[float, float]",
    10,
    "The vx and vy with which a ball would leave the paddle. Its left end is place -1, its right \
     1.",
    |m, args| {
        let v = Velocity { x: within(m, args, 0, 100)?, y: within(m, args, 1, 100)? };
        let (place, paddle_vx) = (within(m, args, 2, 1)?, within(m, args, 3, 100)?);
        let out = m.host::<Table>().game.rule.rebound(v, place, paddle_vx);
        m.tuple(&[float(out.x), float(out.y)])
    },
);

pub static PLAYER: Library = Library {
    script_name: "bot",
    module: Some("breakout"),
    functions: &[&[LANDING, STOP, REBOUND]],
    constants: CONSTANTS,
    records: &[&STATE, &BALL, &BRICK],
};

/// Without `rebound`, nothing but the ball's behaviour can tell a script the rule.
pub static PROBE: Library = Library { functions: &[&[LANDING, STOP]], ..PLAYER };

pub fn state(m: &mut Machine) -> Result<Value> {
    let Game { frame, ball, paddle_x, bricks, .. } = m.host::<Table>().game;
    let bricks = bricks.centres().map(|(x, y)| m.record(&BRICK, &[float(x), float(y)]));
    let bricks = bricks.collect::<Result<Vec<_>>>()?;
    let (ball, bricks) = (ball_record(m, ball, frame)?, m.list(&bricks)?);
    m.record(&STATE, &[Value::int(frame.into()), ball, float(paddle_x), bricks])
}

fn ball_record(m: &mut Machine, Ball { x, y, v }: Ball, frame: u32) -> Result<Value> {
    m.record(&BALL, &[Value::int(frame.into()), float(x), float(y), float(v.x), float(v.y)])
}

fn float(number: Fix) -> Value {
    Value::float(number.to_num())
}

/// A script's number may be huge, or NaN, which a `Fix` cannot hold.
fn within(m: &Machine, args: &Args, at: usize, limit: i32) -> Result<Fix> {
    args.number_in(m, at, f64::from(-limit)..=f64::from(limit)).map(Fix::from_num)
}
