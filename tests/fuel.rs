//! Fuel is a rule of the game. This snapshot changes only with a line in the changelog.

use std::fmt::Write;
use std::fs;

use arena_bot::{Bot, Match, Setup};
use arena_engine::{Scenario, Side};

#[test]
fn bundled_bots() {
    let rival = Bot::compile("lead", include_str!("../bots/lead.py")).unwrap();
    let mut rows = String::new();
    insta::glob!("..", "bots/*.py", |path| {
        let name = path.file_stem().unwrap().to_str().unwrap();
        let bot = Bot::compile(name, &fs::read_to_string(path).unwrap()).unwrap();
        for map in ["pillars", "maze"] {
            let scenario = Scenario::parse(&format!("map = '{map}'\nframes = 300")).unwrap();
            let mut game = Match::new([&bot, &rival], &Setup::from(scenario), 1).unwrap();
            game.play();
            assert!(game.faults(Side::A).is_empty());
            let side = game.report().a;
            let (total, most) = (side.fuel_total, side.fuel_max);
            writeln!(rows, "{name} against lead on {map}: {total} in all, at most {most} a frame")
                .unwrap();
        }
    });
    insta::assert_snapshot!(rows);
}
