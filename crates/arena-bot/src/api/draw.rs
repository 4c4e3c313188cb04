//! Shapes that a bot draws for the viewer. They cost the same whether or not anyone is looking.

use arena_engine::constants::MAX_SIDE;
use serde::Serialize;
use subpy::{Args, Function, Machine, Result, Value, fail};

use super::geometry::numbers;
use crate::bot_host::BotHost;

/// The most shapes that are kept of one call: four for each cell of the largest map, and more than
/// the usual fuel can pay for.
pub const MAX_SHAPES: usize = 4 * MAX_SIDE * MAX_SIDE;
/// Longer texts are cut.
const MAX_TEXT_CHARS: usize = 80;
const MAX_COLOR_BYTES: usize = 24;

/// Something that a bot drew. Its numbers are finite, in cells.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Shape {
    /// What and where.
    #[serde(flatten)]
    pub figure: Figure,
    /// ASCII letters, or `#` and hexadecimal digits; `None` for the tank's own colour.
    pub color: Option<String>,
}

/// The outline of a [`Shape`], with the arguments that it was drawn with.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
#[expect(missing_docs, reason = "the fields are the parameters of the `draw_` functions")]
pub enum Figure {
    Line {
        x1: f64,
        y1: f64,
        x2: f64,
        y2: f64,
    },
    Circle {
        x: f64,
        y: f64,
        r: f64,
    },
    Text {
        x: f64,
        y: f64,
        text: String,
        /// The text went on, which the viewer shows.
        #[serde(skip)]
        is_cut: bool,
    },
}

pub const FUNCTIONS: &[Function] = &[
    Function::new(
        "draw_line(x1: float, y1: float, x2: float, y2: float, color: str | None = None) -> None",
        6,
        "Draws a line in the viewer, for this frame. A colour is a name such as `\"red\"`, or \
         `\"#ff8800\"`.",
        |m, args| draw(m, args, 4, |[x1, y1, x2, y2]| Figure::Line { x1, y1, x2, y2 }),
    ),
    Function::new(
        "draw_circle(x: float, y: float, r: float, color: str | None = None) -> None",
        6,
        "Draws a circle in the viewer, for this frame.",
        |m, args| draw(m, args, 3, |[x, y, r]| Figure::Circle { x, y, r: r.abs() }),
    ),
    Function::new(
        "draw_text(x: float, y: float, text: object, color: str | None = None) -> None",
        12,
        "Writes up to 80 characters in the viewer, for this frame.",
        |m, args| {
            let text = m.to_str(args[2])?;
            let shown = m.text(text).map(|whole| {
                let text: String = whole.chars().take(MAX_TEXT_CHARS).collect();
                (text.len() < whole.len(), text)
            });
            let (is_cut, text) = shown.unwrap_or_default();
            draw(m, args, 3, |[x, y]| Figure::Text { x, y, text, is_cut })
        },
    )
    .plus("what `str(text)` costs"),
];

/// Adds the figure that the first `N` arguments place. One at infinity is nowhere, and is no fault.
fn draw<const N: usize>(
    m: &mut Machine,
    args: &Args,
    color_at: usize,
    figure: impl FnOnce([f64; N]) -> Figure,
) -> Result<Value> {
    let numbers = numbers(m, args)?;
    let color = args.some(color_at).map(|_| color(m, args, color_at)).transpose()?;
    if numbers.iter().all(|number| number.is_finite()) {
        m.host_mut::<BotHost>().draw(Shape { figure: figure(numbers), color });
    }
    Ok(Value::NONE)
}

fn color(m: &Machine, args: &Args, at: usize) -> Result<String> {
    let color = args.text(m, at)?;
    let is_color = match color.as_bytes() {
        [b'#', digits @ ..] => {
            matches!(digits.len(), 3 | 4 | 6 | 8) && digits.iter().all(u8::is_ascii_hexdigit)
        }
        name => {
            (1..=MAX_COLOR_BYTES).contains(&name.len()) && name.iter().all(u8::is_ascii_alphabetic)
        }
    };
    if !is_color {
        return fail!(m, ValueError, "{} is not a colour", m.show(args[at]);
            "give a name such as \"red\", or digits such as \"#ff8800\"");
    }
    Ok(color.to_string())
}
