//! The built-in bots do what the manual says of them. `.ci/ladder` plays the long series.

use std::fs;
use std::path::Path;

use arena_bot::{Bot, Match, Setup};
use arena_engine::{Event, NAMED_MAPS, Scenario, Side, Vec2};
use arena_folder::Disk;

/// The name and text of each file in a folder of the project.
fn files(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let read = |path: &Path| {
        (path.file_stem().unwrap().to_str().unwrap().into(), fs::read_to_string(path).unwrap())
    };
    entries.map(|entry| read(&entry.unwrap().path())).collect()
}

fn bot(name: &str) -> Bot {
    let (_, source) = files("bots").into_iter().find(|(file, _)| file == name).unwrap();
    Bot::compile(name, &source).unwrap()
}

fn start(a: &Bot, b: &Bot, scenario: &str) -> Match {
    let setup: Setup = Scenario::parse(scenario).unwrap().into();
    Match::new([a, b], &setup, 1).unwrap()
}

fn played(a: &Bot, b: &Bot, scenario: &str) -> Match {
    let mut game = start(a, b, scenario);
    game.play();
    game
}

/// Whether A's first shot at a moving B hits, or `None` if B changes course before it arrives.
fn first_shot_hits(mut game: Match) -> Option<bool> {
    let mut shot: Option<(Vec2, Vec2)> = None;
    while game.world().outcome().is_none() {
        let (before, actions) = (game.world().tanks()[Side::B].velocity, game.decide());
        let mut hit = None;
        game.advance(actions, |event| match event {
            Event::Fired { missile: 0, at, .. } => shot = Some((at, before)),
            Event::TankHit { missile: 0, bounced, .. } => hit = Some(!bounced),
            Event::Bounced { missile: 0, .. } => hit = Some(false),
            _ => {}
        });
        let Some((muzzle, course)) = shot else { continue };
        let target = game.world().tanks()[Side::B];
        if target.velocity != course || course == Vec2::ZERO {
            return None;
        }
        let flown =
            |point: Vec2| (point - muzzle).x.to_num::<f64>().hypot((point - muzzle).y.to_num());
        if hit.is_some() {
            return hit;
        } else if flown(game.world().missiles()[0].position()) > flown(target.position) {
            return Some(false);
        }
    }
    None
}

#[test]
fn lead_hits_a_tank_that_holds_its_course() {
    let lead = bot("lead");
    let mut shots = Vec::new();
    for drive in ["forward", "backward"] {
        let source = format!("def update(state):\n    return {{'drive': '{drive}'}}\n");
        let target = Bot::compile("target", &source).unwrap();
        for (x, y) in [(2, 2), (18, 4), (8, 9), (11, 13), (3, 8)] {
            for angle in (0..360).step_by(17) {
                let scenario = format!(
                    "map = 'open'\nframes = 200\na = {{ x = {x}, y = {y}, reload = 2 }}\n\
                     b = {{ x = 10.5, y = 7.5, angle = {angle} }}"
                );
                shots.extend(first_shot_hits(start(&lead, &target, &scenario)));
            }
        }
    }
    let hits = shots.iter().filter(|&&hit| hit).count();
    println!("{hits} of {} shots hit", shots.len());
    assert!(shots.len() > 150 && hits * 100 >= shots.len() * 95);
}

#[test]
fn ricochet_banks_off_either_kind_of_wall() {
    // Water holds A in its cell, and the only mirror that helps is the first row.
    let rows = [
        "#############",
        "#...........#",
        "#...........#",
        "#.~~~.#.....#",
        "#.~A~.#..B..#",
        "#.~~~.#.....#",
        "#############",
    ];
    let column = |x| rows.iter().map(|row| &row[x..=x]).collect::<String>();
    let turned: Vec<_> = (0..rows[0].len()).map(column).collect();
    for map in [rows.join("\n"), turned.join("\n")] {
        for map in [map.chars().rev().collect(), map] {
            let game = played(&bot("ricochet"), &bot("idle"), &format!("map = '''\n{map}\n'''"));
            let tally = game.report().a.tally;
            assert_eq!((tally.hits, tally.bounce_hits, tally.self_hits), (5, 5, 0), "\n{map}");
        }
    }
}

#[test]
fn no_bot_faults_on_any_map_or_in_odd_scenarios() {
    let named = NAMED_MAPS.iter().map(|map| (map.name.into(), format!("map = '{}'", map.name)));
    let scenarios: Vec<(String, String)> = named.chain(files("tests/sparring/scenarios")).collect();
    let rival = bot("lead");
    for (name, _) in files("bots") {
        for (place, scenario) in &scenarios {
            let game = played(&bot(&name), &rival, &format!("frames = 240\n{scenario}"));
            assert!(game.faults(Side::A).is_empty(), "{name}, {place}: {:?}", game.faults(Side::A));
        }
    }
}

#[test]
fn champion_gets_at_an_enemy_that_is_walled_off() {
    for map in [
        include_str!("sparring/scenarios/bricked.toml"),
        include_str!("sparring/scenarios/island.toml"),
    ] {
        assert_eq!(played(&bot("champion"), &bot("idle"), map).report().b.hp, 0, "{map}");
    }
}

#[test]
fn the_example_of_several_files_beats_starter() {
    let main = Path::new(env!("CARGO_MANIFEST_DIR")).join("examples/ranger/ranger.py");
    let source = fs::read_to_string(&main).unwrap();
    let files = Disk::around(&main).unwrap().read(&source, &arena_bot::LIBRARY);
    let (ranger, starter) = (Bot::of("ranger", &files).unwrap(), bot("starter"));
    let mut won = Vec::new();
    for map in NAMED_MAPS.iter().map(|map| format!("map = '{}'", map.name)) {
        for (side, a, b) in [(Side::A, &ranger, &starter), (Side::B, &starter, &ranger)] {
            let game = played(a, b, &map);
            assert!(game.faults(side).is_empty(), "{map}: {:?}", game.faults(side));
            won.push(game.world().outcome().unwrap().winner == Some(side));
        }
    }
    assert!(won.iter().filter(|&&won| won).count() * 4 > won.len() * 3, "{won:?}");
}
