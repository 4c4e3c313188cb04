//! Sight, room to drive and routes.

use arena_engine::{Cell, Field, Map, Terrain, Vec2};

use crate::chance::{Chance, half_turned, half_turned_map, point};

/// Calls `check` with many segments on many maps, and with the same field turned half round.
fn for_segments(mut check: impl FnMut(&Field, &Field, Vec2, Vec2)) {
    for seed in 0..60 {
        let mut chance = Chance::new(seed);
        let map = chance.map();
        let (field, turned) = (map.field(), half_turned_map(&map));
        for _ in 0..150 {
            let from = chance.point_where(field, |p| seed % 2 == 0 || field.fits_tank(p));
            let to = chance.point_where(field, |p| seed % 2 == 0 || field.fits_tank(p));
            check(field, turned.field(), from, to);
        }
    }
}

/// Whether the segment comes strictly within `reach`, on both axes, of the centre of a cell that
/// `stops` it. It clips in floats, and shares nothing with the engine.
fn passes_within(
    field: &Field,
    from: Vec2,
    to: Vec2,
    reach: f64,
    stops: fn(Terrain) -> bool,
) -> bool {
    let ((x, y), (dx, dy)) = (from.to_f64(), (to - from).to_f64());
    field.rows().flatten().filter(|&cell| stops(field.terrain(cell))).any(|cell| {
        let (cx, cy) = cell.centre().to_f64();
        let (mut enter, mut leave) = (0.0_f64, 1.0_f64);
        for (gap, step) in [(cx - x, dx), (cy - y, dy)] {
            let (one, other) = ((gap - reach) / step, (gap + reach) / step);
            (enter, leave) = (enter.max(one.min(other)), leave.min(one.max(other)));
        }
        enter < leave
    })
}

#[test]
fn sight_is_the_same_both_ways_and_agrees_with_clipping() {
    for_segments(|field, turned, from, to| {
        let sight = field.line_of_sight(from, to);
        assert_eq!(sight, field.line_of_sight(to, from));
        assert_eq!(sight, turned.line_of_sight(half_turned(field, from), half_turned(field, to)));
        let reach = if sight.value { 0.5 - 1e-7 } else { 0.5 + 1e-7 };
        assert_ne!(sight.value, passes_within(field, from, to, reach, Terrain::is_block));
    });
}

#[test]
fn can_drive_is_the_same_both_ways_and_agrees_with_clipping() {
    for_segments(|field, turned, from, to| {
        let room = field.can_drive(from, to);
        assert_eq!(room, field.can_drive(to, from));
        assert_eq!(room, turned.can_drive(half_turned(field, from), half_turned(field, to)));
        let reach = if room.value { 0.85 - 1e-7 } else { 0.85 + 1e-7 };
        assert_ne!(room.value, passes_within(field, from, to, reach, |t| t != Terrain::Empty));
    });
}

#[test]
fn routes_are_unbroken_and_favour_no_side() {
    for_segments(|field, turned, from, to| {
        let route = field.find_path(from, to);
        let twin = turned.find_path(half_turned(field, from), half_turned(field, to));
        if from == to {
            return;
        }
        assert_eq!((route.cells, route.value.is_some()), (twin.cells, twin.value.is_some()));
        let (route, twin) = (route.value.unwrap_or_default(), twin.value.unwrap_or_default());
        let centres = route.iter().map(|cell| half_turned(field, cell.centre()));
        assert!(centres.eq(twin.iter().map(|cell| cell.centre())));
        assert!(route.iter().all(|&cell| field.terrain(cell) == Terrain::Empty));
        assert!(route.windows(2).all(|p| p[0].x.abs_diff(p[1].x) + p[0].y.abs_diff(p[1].y) == 1));
    });
}

const ROOM: &str = "
    ########
    #A.....#
    #.##...#
    #...#..#
    #.~..+.#
    #.~...B#
    ########";

#[test]
fn sight_at_faces_seams_and_corners() {
    let map = Map::parse(ROOM).unwrap();
    for (case, [x1, y1, x2, y2], clear) in [
        ("along an exposed face", [1.0, 2.0, 6.0, 2.0], true),
        ("along the outer wall", [1.0, 1.0, 1.0, 6.0], true),
        ("down a seam", [3.0, 1.5, 3.0, 3.5], false),
        ("up to a seam", [3.0, 1.5, 3.0, 2.0], true),
        ("past one corner", [1.5, 2.5, 2.5, 1.5], true),
        ("between touching corners", [3.5, 3.5, 4.5, 2.5], false),
        ("between them on a grid line", [3.5, 3.0, 4.5, 3.0], false),
        ("up to touching corners", [3.5, 3.5, 4.0, 3.0], true),
        ("between steel and brick", [4.5, 4.5, 5.5, 3.5], false),
        ("over water", [1.5, 4.5, 3.5, 4.5], true),
        ("a point in a block", [2.5, 2.5, 2.5, 2.5], false),
        ("a point on a face", [2.5, 2.0, 2.5, 2.0], true),
        ("off the field", [1.5, 1.5, -0.5, 1.5], false),
    ] {
        assert_eq!(map.field().line_of_sight(point(x1, y1), point(x2, y2)).value, clear, "{case}");
    }
}

#[test]
fn a_tank_may_touch_walls() {
    let map = Map::parse(ROOM).unwrap();
    let along = |y| map.field().can_drive(point(1.35, y), point(6.65, y)).value;
    assert_eq!([1.349, 1.35, 1.65, 1.651].map(along), [false, true, true, false]);
}

#[test]
fn routes_are_shortest_and_leave_out_the_start() {
    let map = Map::parse(ROOM).unwrap();
    let route = |x, y| map.field().find_path(point(1.5, 4.5), point(x, y)).value;
    let round_the_water = [(1, 3), (2, 3), (3, 3), (3, 4)].map(|(x, y)| Cell::new(x, y));
    assert_eq!(route(3.5, 4.5), Some(round_the_water.to_vec()));
    assert_eq!((route(1.2, 4.9), route(2.5, 4.5), route(99.0, 1.0)), (Some(vec![]), None, None));
}
