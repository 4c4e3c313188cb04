use clap::ValueEnum;

use super::*;
use crate::game::{BALL_RADIUS, Ball, Event, PADDLE_HALF, PADDLE_Y};
use crate::rule::{SPEED, Velocity};

/// What the command prints, and then its error.
fn output(arguments: &str) -> String {
    let mut out = String::new();
    let args = Args::parse_from(["breakout"].into_iter().chain(arguments.split(' ')));
    let error = run(&args, &mut out).err();
    out + &error.unwrap_or_default()
}

fn models() -> impl Iterator<Item = String> {
    Model::value_variants().iter().map(|model| model.name())
}

/// Balls that fall at several slants.
fn falling() -> [Velocity; 5] {
    let up = [-50, -20, 0, 15, 40].map(|slant| Velocity::upward(Fix::from_num(slant), SPEED));
    up.map(|up| Velocity { x: up.x, y: -up.y })
}

/// Plays the frame in which a ball meets a paddle that moves by `step`, and gives how it leaves.
fn bounce(model: Model, max_angle: i32, v: Velocity, place: f64, step: i32) -> Velocity {
    let rule = Rule { model, max_angle: Fix::from_num(max_angle) };
    let (place, step) = (Fix::from_num(place), Fix::from_num(step));
    let mut game = Game::new(rule, Bricks::NONE, 1);
    let x = game.paddle_x + step + place * PADDLE_HALF - v.x;
    game.ball = Ball { x, y: PADDLE_Y - BALL_RADIUS, v };
    assert_eq!(game.step(step), Some(Event::Returned(place)));
    game.ball.v
}

#[test]
fn under_angle_the_ends_give_the_maximum_and_the_centre_0_at_the_same_speed() {
    for (max_angle, step) in [(60, 0), (60, 5), (30, -5), (85, 0)] {
        for v in falling() {
            for place in [-1.0, -0.5, 0.0, 0.25, 1.0] {
                let out = bounce(Model::Angle, max_angle, v, place, step);
                let angle = out.x.to_num::<f64>().atan2(-out.y.to_num::<f64>()).to_degrees();
                assert!((angle - place * f64::from(max_angle)).abs() < 1e-6, "{place}: {angle}");
                assert!(out.x.hypot(out.y).dist(v.x.hypot(v.y)) < 1e-6);
            }
        }
    }
}

#[test]
fn mirror_keeps_vx_and_the_other_two_add_to_it() {
    for v in falling() {
        for (place, step) in [(-1.0, 0), (0.0, 4), (0.5, -2), (1.0, 0)] {
            let added = [0.0, place * 2.0, f64::from(step) / 2.0];
            for (model, added) in [Model::Mirror, Model::Additive, Model::Spin].iter().zip(added) {
                let expected = Velocity { x: v.x + Fix::from_num(added), y: -v.y };
                assert_eq!(bounce(*model, 60, v, place, step), expected, "{model:?}");
            }
        }
    }
}

#[test]
fn the_side_of_the_paddle_does_not_save_the_ball() {
    let mut game = Game::new(Rule { model: Model::Angle, max_angle: SPEED }, Bricks::NONE, 1);
    let v = falling()[4];
    game.ball = Ball { x: game.paddle_x - PADDLE_HALF - BALL_RADIUS, y: PADDLE_Y, v };
    assert_eq!((game.step(Fix::ZERO), game.ball.v), (None, Velocity { x: -v.x, y: v.y }));
    assert_eq!((0..20).find_map(|_| game.step(Fix::ZERO)), Some(Event::Lost));
}

#[test]
fn the_probe_prints_its_table() {
    for model in models() {
        let arguments = format!("--model {model} --probe");
        let table = output(&arguments);
        assert!(table.ends_with(&format!("\nmodel: {model}\n")), "{table}");
        insta::assert_snapshot!(model, format!("$ breakout {arguments}\n{table}"));
    }
}

#[test]
fn the_probe_names_the_rule_with_other_seeds_and_angles() {
    let cases = models().map(|model| (model, 60)).chain([0, 5, 89].map(|a| ("angle".into(), a)));
    for ((model, angle), seed) in cases.zip(2..) {
        let table = output(&format!("--model {model} --probe --max-angle {angle} --seed {seed}"));
        assert!(table.ends_with(&format!("\nmodel: {model}\n")), "{table}");
    }
}

#[test]
fn the_aimer_loses_no_ball_and_clears_the_field_where_it_can_aim() {
    let result =
        |model| format!("{}\n", output(&format!("--model {model}")).lines().next().unwrap());
    let results: String = models().map(result).collect();
    for result in results.lines() {
        assert!(result.ends_with("balls lost: 0"), "{result}");
        assert!(result.contains("bricks left: 0;") || result.starts_with("mirror"), "{result}");
    }
    insta::assert_snapshot!(results);
}

#[test]
fn under_angle_the_aimer_hits_a_lone_brick_with_its_first_return() {
    let program = play::compile("aimer.py", include_str!("aimer.py"), &api::PLAYER).unwrap();
    let rule = Rule { model: Model::Angle, max_angle: Fix::from_num(60) };
    for column in 0..8 {
        let played = play::play(&program, Game::new(rule, Bricks(1 << column), column), 1, 2000);
        let returns = played.track.iter().filter(|(_, event)| event.is_some()).count();
        assert_eq!((played.table().game.bricks.0, returns), (0, 1), "column {column}");
    }
}

#[test]
fn a_script_that_goes_wrong_is_told_why() {
    let mut shown = String::new();
    for (library, source) in [
        (&api::PLAYER, "def update(state):\n    return state.bal.x"),
        (&api::PLAYER, "def move(state):\n    return 1"),
        (&api::PLAYER, "def update(state):\n    return 'left'"),
        (&api::PLAYER, "def update(state):\n    return float('nan')"),
        (&api::PLAYER, "def update(state):\n    return rebound(1, 1, float('nan'), 0)[0]"),
        (&api::PLAYER, "def update(state):\n    while True:\n        landing()"),
        (&api::PLAYER, "def update(state):\n    print('x' * 9000)"),
        (&api::PLAYER, "def update(state):\n    return 1e300"),
        (&api::PROBE, "def update(state):\n    return rebound(1, 1, 0, 0)[0]"),
    ] {
        let game = Game::new(Rule { model: Model::Spin, max_angle: SPEED }, Bricks::ALL, 1);
        let error = play::compile("bot.py", source, library).map(|program| {
            let error = play::play(&program, game, 1, 200).error;
            error.map_or("no error".into(), |error| error.render("bot.py", false))
        });
        shown += &format!("{source}\n---\n{}\n\n", error.unwrap_or_else(|e| e).trim_end());
    }
    insta::assert_snapshot!(shown);
}

#[test]
fn the_picture_and_the_stub_are_current() {
    for (path, current) in [
        ("docs/images/breakout.svg", output("--svg --frames 1500")),
        ("examples/breakout/breakout.pyi", api::PLAYER.stub()),
    ] {
        let path = format!("{}/{path}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("UPDATE_DOCS").is_some() {
            fs::write(&path, &current).unwrap();
        }
        let is_current = fs::read_to_string(&path).unwrap() == current;
        assert!(is_current, "{path} is stale: run UPDATE_DOCS=1 cargo test --example breakout");
    }
}

#[test]
fn the_manual_quotes_this_code() {
    let squeezed = |text: &str| text.split_whitespace().collect::<String>();
    let code = squeezed(concat!(include_str!("api.rs"), include_str!("play.rs")));
    let page = include_str!("../../docs/embedding.md");
    let quotes = page.split("```rust\n").skip(1).map(|rest| rest.split_once("```").unwrap().0);
    assert!(
        quotes.inspect(|quote| assert!(code.contains(&squeezed(quote)), "{quote}")).count() > 3
    );
}
