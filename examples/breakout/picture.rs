//! A game as an SVG picture: the ball's paths, and beside them what the rule does to one ball.

use crate::game::{
    BALL_RADIUS, BRICK_HEIGHT, BRICK_WIDTH, Ball, Bricks, Event, Game, HEIGHT, PADDLE_HALF,
    PADDLE_HEIGHT, PADDLE_Y, WIDTH,
};
use crate::rule::{Fix, Rule, SPEED, Velocity};

/// The paddle's fifths, from the left. A path has the colour of the one that it left from.
const ZONES: [&str; 5] = ["#4d9fff", "#4fe0d0", "#f2f2f2", "#ffd24d", "#ff6f61"];
const SERVE: &str = "#8790a5";
const BRICK: &str = "#7d5fc4";

pub fn svg(game: &Game, track: &[(Ball, Option<Event>)], caption: &str) -> String {
    let mut shapes = vec![rectangle(Fix::ZERO, Fix::ZERO, WIDTH, HEIGHT, "fill='#1b2233'")];
    for (x, y) in Bricks::ALL.centres() {
        let stands = game.bricks.centres().any(|centre| centre == (x, y));
        let opacity = if stands { 1.0 } else { 0.15 };
        let style = format!("fill='{BRICK}' fill-opacity='{opacity}' stroke='#1b2233'");
        let (left, top) = (x - BRICK_WIDTH / 2, y - BRICK_HEIGHT / 2);
        shapes.push(rectangle(left, top, BRICK_WIDTH, BRICK_HEIGHT, &style));
    }
    shapes.extend(paths(track));
    shapes.push(paddle(game.paddle_x, PADDLE_Y));
    let Ball { x, y, .. } = game.ball;
    shapes.push(format!("<circle cx='{x:.1}' cy='{y:.1}' r='{BALL_RADIUS}'/>"));
    for (row, label, vx) in [(0, "moving left", -3), (1, "still", 0), (2, "moving right", 3)] {
        shapes.push(fan(game.rule, Fix::from_num(70 + 100 * row), label, Fix::from_num(vx)));
    }
    format!(
        "<svg xmlns='http://www.w3.org/2000/svg' viewBox='-10 -28 430 338' width='860' \
         height='676' font-family='sans-serif' font-size='9' fill='#dde3f0'>\n\
         <rect x='-10' y='-28' width='430' height='338' fill='#0e1320'/>\n\
         <text y='-11'>{caption}</text>\n{}\n</svg>\n",
        shapes.join("\n")
    )
}

/// One line for each flight, from a serve or the paddle to the next.
fn paths(track: &[(Ball, Option<Event>)]) -> Vec<String> {
    let (mut lines, mut colour) = (Vec::new(), SERVE);
    let mut corners = vec![(track[0].0.x, track[0].0.y)];
    for (&(before, _), &(ball, event)) in track.iter().zip(&track[1..]) {
        let ended = if event == Some(Event::Lost) { before } else { ball };
        if ball.v != before.v || event.is_some() {
            corners.push((ended.x, ended.y));
        }
        if let Some(event) = event {
            lines.push(line(&corners, colour));
            corners = vec![(ball.x, ball.y)];
            colour = if let Event::Returned(place) = event { zone(place) } else { SERVE };
        }
    }
    corners.extend(track.last().map(|(ball, _)| (ball.x, ball.y)));
    lines.push(line(&corners, colour));
    lines
}

/// The same ball, dashed, meets the middle of each zone of a paddle whose top is at `y`.
fn fan(rule: Rule, y: Fix, label: &str, paddle_vx: Fix) -> String {
    let (centre, top) = (WIDTH + Fix::from_num(85), y - BALL_RADIUS);
    let up = Velocity::upward(Fix::from_num(-25), SPEED);
    let coming = Velocity { x: -up.x, y: -up.y };
    let mut shapes = vec![paddle(centre, y)];
    for place in [-4, -2, 0, 2, 4].map(|fifths| Fix::from_num(fifths) / 5) {
        let (x, out) = (centre + place * PADDLE_HALF, rule.rebound(coming, place, paddle_vx));
        let arrival = line(&[(x + up.x * 8, top + up.y * 8), (x, top)], SERVE);
        shapes.push(format!("<g stroke-dasharray='2'>{arrival}</g>"));
        shapes.push(line(&[(x, top), (x + out.x * 13, top + out.y * 13)], zone(place)));
    }
    let below = y + Fix::from_num(20);
    shapes
        .push(format!("<text x='{centre}' y='{below}' text-anchor='middle'>paddle {label}</text>"));
    shapes.join("\n")
}

fn zone(place: Fix) -> &'static str {
    ZONES[((place + Fix::ONE) * 5 / 2).to_num::<usize>().min(ZONES.len() - 1)]
}

fn paddle(centre: Fix, y: Fix) -> String {
    let width = PADDLE_HALF * 2 / 5;
    let part = |(colour, at): (&str, i64)| {
        let left = centre - PADDLE_HALF + width * at;
        rectangle(left, y, width, PADDLE_HEIGHT, &format!("fill='{colour}'"))
    };
    ZONES.into_iter().zip(0..).map(part).collect()
}

fn rectangle(x: Fix, y: Fix, width: Fix, height: Fix, style: &str) -> String {
    format!("<rect x='{x:.1}' y='{y:.1}' width='{width}' height='{height}' {style}/>")
}

fn line(points: &[(Fix, Fix)], colour: &str) -> String {
    let points: Vec<_> = points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect();
    let style = "fill='none' stroke-width='0.7' stroke-opacity='0.85'";
    format!("<polyline points='{}' stroke='{colour}' {style}/>", points.join(" "))
}
