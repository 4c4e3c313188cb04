//! One rule at a time, in an 11 x 9 room with steel at (5, 5) and a brick at (5, 7).

use arena_engine::{Action, Angle, Cell, Drive, Outcome, Reason, Scenario, Side, Vec2, World};

const FIRE: Action = Action { fire: true, ..Action::IDLE };
const FORWARD: Action = Action { drive: Drive::Forward, ..Action::IDLE };

fn room(tanks: &str, missiles: &[(&str, f64, f64, f64)]) -> World {
    let empty = "#.........#\n";
    let mut text = format!(
        "{tanks}\nframes = 300\nmap = '''\n###########\n#A.......B#\n{empty}{empty}{empty}\
         #....#....#\n{empty}#....+....#\n###########'''\n"
    );
    for (owner, x, y, angle) in missiles {
        text += &format!("[[missiles]]\nowner = '{owner}'\nx = {x}\ny = {y}\nangle = {angle}\n");
    }
    Scenario::parse(&text).unwrap().world(1)
}

fn after(frames: u32, mut world: World, action: Action) -> World {
    (0..frames).for_each(|_| world.step([action, Action::IDLE]));
    world
}

fn ids(world: &World) -> Vec<u32> {
    world.missiles().iter().map(|missile| missile.id).collect()
}

#[track_caller]
fn assert_near(point: Vec2, x: f64, y: f64) {
    let (px, py) = point.to_f64();
    assert!((px - x).abs() < 1e-3 && (py - y).abs() < 1e-3, "({px}, {py})");
}

#[test]
fn steel_turns_a_missile_at_the_contact_point() {
    for (case, (x, y, angle), (at_x, at_y), (vx, vy)) in [
        ("side", (9.95, 4.5, 30.0), (9.92, 4.5), (-0.126, 0.073)),
        ("top", (5.5, 4.95, 60.0), (5.5, 4.92), (0.073, -0.126)),
        ("corner", (4.95, 4.95, 45.0), (4.92, 4.95), (-0.103, 0.103)),
        ("a flat wall across a column line", (2.95, 7.95, 45.0), (2.92, 7.95), (-0.103, 0.103)),
        ("from the face itself", (10.0, 4.5, 0.0), (9.92, 4.5), (-0.146, 0.0)),
    ] {
        let missile = after(1, room("", &[("a", x, y, angle)]), Action::IDLE).missiles()[0];
        assert!(missile.bounced(), "{case}");
        assert_near(missile.position(), at_x, at_y);
        assert_near(missile.velocity(), vx, vy);
    }
}

#[test]
fn a_brick_stands_until_all_missiles_have_flown() {
    let shots =
        [("a", 4.9, 7.2, 0.0), ("a", 4.9, 7.5, 0.0), ("a", 4.9, 7.8, 0.0), ("a", 4.0, 7.5, 0.0)];
    let durability = |world: &World| world.field().durability(Cell::new(5, 7));
    assert_eq!(durability(&after(1, room("", &shots[..1]), Action::IDLE)), 1);
    let world = after(20, room("", &shots), Action::IDLE);
    assert_eq!((durability(&world), ids(&world)), (0, vec![3]));
}

#[test]
fn missiles_cancel_once_by_ascending_id_and_within_a_step() {
    let three = [("a", 5.3, 3.5, 0.0), ("b", 5.5, 3.3, 90.0), ("b", 5.5, 3.7, 270.0)];
    assert_eq!(ids(&after(1, room("", &three), Action::IDLE)), [2]);
    let passing = |gap: f64| [("a", 3.0, 3.5, 0.0), ("a", 3.15, 3.5 + gap, 180.0)];
    assert_eq!(ids(&after(1, room("", &passing(0.159)), Action::IDLE)), [0; 0]);
    assert_eq!(ids(&after(1, room("", &passing(0.161)), Action::IDLE)), [0, 1]);
}

#[test]
fn the_gun_waits_for_its_reload_and_for_a_free_missile() {
    let mut world = room("a = { x = 1.5, y = 3.5, angle = 5 }", &[]);
    let mut fired = Vec::new();
    for frame in 0..125 {
        world.step([FIRE, Action::IDLE]);
        fired.extend((world.tanks()[0].reload == 29).then_some(frame));
    }
    assert_eq!(fired, [0, 30, 60, 121]);
}

#[test]
fn a_fires_first_in_even_frames_and_b_in_odd() {
    for (wait, first) in [(0, Side::A), (1, Side::B)] {
        let mut world = after(wait, room("a.angle = 90\nb.angle = 90", &[]), Action::IDLE);
        world.step([FIRE; 2]);
        assert_eq!(world.missiles()[0].owner, first);
    }
}

#[test]
fn the_barrier_lasts_twenty_frames_and_holds_the_gun() {
    let mut world = room("", &[]);
    let mut up = Vec::new();
    for frame in 0..242 {
        up.extend(world.tanks()[0].barrier().then_some(frame));
        world.step([Action { barrier: true, fire: frame < 20, ..Action::IDLE }, Action::IDLE]);
    }
    assert_eq!(up, (1..20).chain([241]).collect::<Vec<_>>());
    assert_eq!(world.tallies()[0].shots, 0);
}

#[test]
fn a_missile_hits_its_owner_only_after_the_bounce() {
    let world = after(40, room("a = { x = 8.5, y = 3.5, angle = 0 }", &[]), FIRE);
    assert_eq!(
        (world.tanks()[0].hp, world.tallies()[0].self_hits, world.tallies()[0].hits),
        (4, 1, 0)
    );
}

#[test]
fn a_tank_is_pushed_back_in_x_first_and_slides() {
    let world = after(1, room("a = { x = 4.64, y = 4.64, angle = 45 }", &[]), FORWARD);
    assert_near(world.tanks()[0].position, 4.675, 4.65);
    assert_near(world.tanks()[0].velocity, 0.035, 0.01);
}

#[test]
fn exactly_opposite_turns_toward_growing_angles() {
    let steer = Action { steer: Some(Angle::from_tenths(900)), ..Action::IDLE };
    assert_eq!(after(1, room("a.angle = 270", &[]), steer).tanks()[0].angle.tenths(), 2760);
}

#[test]
fn tanks_part_evenly_unless_a_wall_refuses() {
    for (a, b, parted) in
        [(5.5, 5.5, [5.15, 5.85]), (3.6, 3.1, [3.7, 3.0]), (1.4, 1.6, [1.35, 2.05])]
    {
        let tanks = format!("a = {{ x = {a}, y = 3.5 }}\nb = {{ x = {b}, y = 3.5 }}");
        let world = after(1, room(&tanks, &[]), Action::IDLE);
        Side::BOTH.into_iter().for_each(|s| assert_near(world.tanks()[s].position, parted[s], 3.5));
    }
}

#[test]
fn endings() {
    let at_both = [("b", 2.0, 1.5, 180.0), ("a", 9.0, 1.5, 0.0)];
    for (tanks, missiles, winner, reason) in [
        ("a.hp = 1\nb.hp = 1", &at_both[..], None, Reason::Destroyed),
        ("a.hp = 1", &at_both, Some(Side::B), Reason::Destroyed),
        ("a.x = 5\na.hp = 4", &[], Some(Side::B), Reason::Timeout),
        ("a.x = 1.51", &[], Some(Side::A), Reason::Timeout),
        ("", &[], None, Reason::Timeout),
    ] {
        let world = after(300, room(tanks, missiles), Action::IDLE);
        assert_eq!(world.outcome(), Some(Outcome { winner, reason }), "{tanks}");
    }
}
