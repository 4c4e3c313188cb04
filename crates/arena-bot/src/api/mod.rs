//! All that the game adds to Sub-Python. Each thing is declared once, with its price and its line
//! of the manual.

mod constants;
mod draw;
mod geometry;
mod lookahead;
mod records;
mod state;

pub use draw::{Figure, MAX_SHAPES, Shape};
pub use records::{MISSILE, SHOT, TANK};
pub(crate) use records::{TankFields, tank_fields};
pub(crate) use state::state;
pub use state::{STATE, incoming_missiles};
use subpy::{Function, Library, Value};

/// The functions, constants and records that a bot can use.
pub static LIBRARY: Library = Library {
    script_name: "bot",
    module: Some("arena"),
    functions: &[geometry::FUNCTIONS, lookahead::FUNCTIONS, draw::FUNCTIONS, &[FUEL_LEFT]],
    constants: constants::CONSTANTS,
    records: &[&STATE, &TANK, &MISSILE, &SHOT],
};

const FUEL_LEFT: Function =
    Function::new("fuel_left() -> int", 0, "The fuel that remains in this call.", |m, _| {
        Ok(Value::int(m.fuel_left() as i64))
    });
