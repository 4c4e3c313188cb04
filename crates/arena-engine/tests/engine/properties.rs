//! What holds in every match.

use std::collections::BTreeSet;

use arena_engine::constants::{MISSILE_SPEED, TANK_RADIUS};
use arena_engine::{
    Action, Angle, Cell, Event, Map, Missile, NAMED_MAPS, Scenario, Side, Target, Terrain, Vec2,
    World, trace_shot,
};

use crate::chance::{Chance, Position, half_turned, half_turned_map};

fn events_of(world: &mut World, actions: [Action; 2]) -> Vec<Event> {
    let mut events = Vec::new();
    world.step_with(actions, |event| events.push(event));
    events
}

#[test]
fn a_tank_is_never_inside_a_blocking_cell() {
    for seed in 0..150 {
        let mut chance = Chance::new(seed);
        let world = chance.position().world();
        chance.play(world, |world, _| {
            let field = world.field();
            for cell in field.rows().flatten().filter(|&c| field.terrain(c) != Terrain::Empty) {
                for tank in world.tanks() {
                    let gap = tank.position - cell.centre();
                    let reach = TANK_RADIUS + Cell::new(0, 0).centre().x;
                    assert!(gap.x.abs() >= reach || gap.y.abs() >= reach, "seed {seed}");
                }
            }
        });
    }
}

/// A missile may clip one block's corner within a step, but it never gets to a cell that cannot be
/// reached without passing one. That covers a shot from a tank that touches a wall.
#[test]
fn a_missile_never_tunnels_or_bounces_twice() {
    let mut bounces = 0;
    for seed in 0..200 {
        let mut chance = Chance::new(seed);
        let world = chance.position().world();
        let mut bounced = BTreeSet::new();
        chance.play(world, |before, actions| {
            let mut after = before.clone();
            let events = events_of(&mut after, actions);
            let mut starts: Vec<_> =
                before.missiles().iter().map(|m| (m.id, m.position())).collect();
            for event in events {
                match event {
                    Event::Bounced { missile, .. } => {
                        assert!(bounced.insert(missile), "seed {seed}")
                    }
                    Event::Fired { missile, side, at } => {
                        assert!(
                            before.field().line_of_sight(after.tanks()[side].position, at).value
                        );
                        starts.push((missile, at));
                    }
                    _ => {}
                }
            }
            for missile in after.missiles() {
                let (_, from) = *starts.iter().find(|(id, _)| *id == missile.id).unwrap();
                let to = missile.position();
                let sees = |from, to| before.field().line_of_sight(from, to).value;
                let corners = [Vec2::new(from.x, to.y), Vec2::new(to.x, from.y)];
                let round_a_corner = corners.iter().any(|&via| sees(from, via) && sees(via, to));
                assert!(sees(from, to) || round_a_corner, "seed {seed}");
                assert!(from.x.dist(to.x).max(from.y.dist(to.y)) <= MISSILE_SPEED);
            }
        });
        bounces += bounced.len();
    }
    assert!(bounces > 500, "{bounces}");
}

#[test]
fn eta_and_position_after_equal_what_the_engine_does() {
    let (mut hits, mut bounce_hits) = (0, 0);
    for seed in 0..2500 {
        let mut chance = Chance::new(seed);
        let mut position = chance.position();
        position.missiles.truncate(1);
        let mut world = position.world();
        let Some(&first) = world.missiles().first() else { continue };
        let tanks = position.tanks.map(|(at, _)| at);
        if overlap(position.tanks) {
            continue;
        }
        let etas = |missile: &Missile| Side::BOTH.map(|side| missile.eta(side, tanks[side]));
        let soonest = etas(&first).into_iter().flatten().min();
        let mut hit = [None; 2];
        while let Some(missile) = world.missiles().first() {
            let frame = world.frame();
            assert_eq!(first.position_after(frame), Some(missile.position()), "seed {seed}");
            assert_eq!(etas(missile), etas(&first).map(|eta| eta.map(|eta| eta - frame)));
            for event in events_of(&mut world, [Action::IDLE; 2]) {
                if let Event::TankHit { target, bounced, .. } = event {
                    hit[target] = Some(frame + 1);
                    (hits, bounce_hits) = (hits + 1, bounce_hits + i32::from(bounced));
                }
            }
        }
        assert_eq!(hit, etas(&first).map(|eta| eta.filter(|_| eta == soonest)), "seed {seed}");
        assert_eq!(first.position_after(world.frame()).is_some(), soonest.is_some());
    }
    assert!(hits > 150 && bounce_hits > 30, "{hits} {bounce_hits}");
}

fn overlap([(a, _), (b, _)]: [(Vec2, Angle); 2]) -> bool {
    let (x, y) = (a - b).to_f64();
    x * x + y * y < 0.5
}

#[test]
fn a_missile_knows_its_path_after_bricks_fall() {
    for seed in 0..100 {
        let mut chance = Chance::new(seed);
        let world = chance.position().world();
        chance.play(world, |world, _| {
            for &missile in world.missiles() {
                let (at, velocity) = (missile.position(), missile.velocity());
                let afresh = Missile::resume(world.field(), at, velocity, missile.bounced()).value;
                let same = |frames| missile.position_after(frames) == afresh.position_after(frames);
                assert!(world.frame() == 0 || (0..100).step_by(3).all(same), "seed {seed}");
            }
        });
    }
}

#[test]
fn trace_shot_equals_what_the_engine_does() {
    let mut targets = BTreeSet::new();
    for seed in 0..1500 {
        let position = Position { missiles: Vec::new(), ..Chance::new(seed).position() };
        if overlap(position.tanks) {
            continue;
        }
        let mut world = position.world();
        let [(me, angle), (enemy, _)] = position.tanks;
        let shot = trace_shot(world.field(), me, angle, enemy).unwrap().value;
        let mut events =
            events_of(&mut world, [Action { fire: true, ..Action::IDLE }, Action::IDLE]);
        while !world.missiles().is_empty() {
            events.extend(events_of(&mut world, [Action::IDLE; 2]));
        }
        let bounce = events.iter().find_map(|event| match *event {
            Event::Bounced { at, .. } => Some(at),
            _ => None,
        });
        let end = match *events.last().unwrap() {
            Event::TankHit { at, target: Side::B, .. } => (at, Target::Enemy),
            Event::TankHit { at, .. } => (at, Target::Me),
            Event::BrickHit { at, .. } => (at, Target::Brick),
            Event::Spent { at, .. } => (at, Target::Steel),
            other => panic!("a shot ended with {other:?}"),
        };
        assert_eq!(events[0], Event::Fired { side: Side::A, missile: 0, at: shot.muzzle });
        assert_eq!((shot.bounce, (shot.end, shot.hits), shot.frames), (bounce, end, world.frame()));
        targets.insert(shot.hits.name());
    }
    assert_eq!(targets.len(), 4);
}

#[test]
fn predict_move_equals_what_the_engine_does_for_a_lone_tank() {
    for seed in 0..60 {
        let mut chance = Chance::new(seed);
        let world = chance.position().world();
        chance.play(world, |before, actions| {
            let mut after = before.clone();
            after.step(actions);
            let predicted = Side::BOTH.map(|side| {
                let (tank, action) = (before.tanks()[side], actions[side]);
                before.field().predict_move(tank.position, tank.angle, action.drive, action.steer)
            });
            if !overlap(predicted) {
                assert_eq!(after.tanks().map(|tank| (tank.position, tank.angle)), predicted);
            }
        });
    }
}

#[test]
fn a_half_turned_game_with_the_sides_swapped_is_the_same_game() {
    let mut frames = 0;
    for seed in 0..300 {
        let mut chance = Chance::new(seed);
        let position = chance.position();
        let mut mirror = position.half_turned().world();
        let mut tied = false;
        let end = chance.play(position.world(), |world, [a, b]| {
            // Coinciding centres are parted by a fixed tie-break, which names the sides.
            tied |= world.tanks()[0].position == world.tanks()[1].position;
            if tied {
                return;
            }
            let turn = |at| half_turned(world.field(), at);
            for side in Side::BOTH {
                let (tank, twin) = (world.tanks()[side], mirror.tanks()[side.other()]);
                let turned = (turn(tank.position), tank.angle.opposite(), tank.hp, tank.reload);
                assert_eq!(
                    turned,
                    (twin.position, twin.angle, twin.hp, twin.reload),
                    "seed {seed}"
                );
            }
            for side in Side::BOTH {
                let own = world.missiles().iter().filter(|m| m.owner == side);
                let twins = mirror.missiles().iter().filter(|m| m.owner != side);
                let own = own.map(|m| (turn(m.position()), -m.velocity()));
                assert!(own.eq(twins.map(|m| (m.position(), m.velocity()))), "seed {seed}");
            }
            mirror.step([b, a].map(|act| Action { steer: act.steer.map(Angle::opposite), ..act }));
            frames += 1;
        });
        if !tied {
            let winner = end.outcome().unwrap().winner.map(Side::other);
            assert_eq!(winner, mirror.outcome().unwrap().winner, "seed {seed}");
        }
    }
    assert!(frames > 50_000, "{frames}");
}

fn assert_symmetric_and_connected(map: &Map) {
    assert_eq!(*map, half_turned_map(map), "\n{map}");
    let [a, b] = map.starts().map(Cell::centre);
    assert!(map.field().find_path(a, b).value.is_some(), "\n{map}");
}

#[test]
fn generated_maps_are_as_the_rules_describe() {
    let mut seen = BTreeSet::new();
    for seed in (0..400).chain([u64::MAX]) {
        let map = Map::generate(seed);
        assert_symmetric_and_connected(&map);
        let (field, [a, b]) = (map.field(), map.starts().map(Cell::centre));
        assert_eq!((field.width(), field.height()), (21, 15));
        assert!(!field.line_of_sight(a, b).value, "\n{map}");
        let count = |kind| field.rows().flatten().filter(|&c| field.terrain(c) == kind).count();
        assert!((195..=209).contains(&count(Terrain::Empty)), "\n{map}");
        assert!(
            count(Terrain::Brick) > 0 && count(Terrain::Water) > 0 && count(Terrain::Steel) > 68
        );
        assert!(seen.insert(map.to_string()));
        let [a, b] = *Scenario::default().world(seed).tanks();
        assert_eq!(a.angle.opposite(), b.angle);
    }
}

#[test]
fn named_maps_are_symmetric_and_connected() {
    for named in NAMED_MAPS {
        assert_symmetric_and_connected(&Map::named(named.name).unwrap());
    }
}

#[test]
fn the_same_inputs_give_the_same_hash_and_others_another() {
    let hash = |map, play| {
        let world = Scenario::default().with_frames(200).world(map);
        Chance::new(play).play(world, |_, _| {}).hash()
    };
    let mut seen = BTreeSet::new();
    for (map, play) in (0..8).flat_map(|map| (0..8).map(move |play| (map, play))) {
        assert_eq!(hash(map, play), hash(map, play));
        assert!(seen.insert(hash(map, play)));
    }
}

#[test]
fn the_hash_remembers_a_turn_that_was_undone() {
    let hash = |first_turn| {
        let mut world = Scenario::default().world(1);
        let start = world.tanks()[0].angle;
        for steer in [start.turned(first_turn), start] {
            world.step([Action { steer: Some(steer), ..Action::IDLE }, Action::IDLE]);
        }
        world.hash()
    };
    assert_ne!(hash(0), hash(1));
}
