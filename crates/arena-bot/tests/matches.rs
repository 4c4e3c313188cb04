//! Matches from a bot's side. Each file in `bots/` plays A in a small room, and its snapshot shows
//! the source beside all that came of it.

use std::cell::RefCell;
use std::fmt::Write;
use std::rc::Rc;

use arena_bot::{Bot, FRAME_PRINT_BYTES, MATCH_PRINT_BYTES, MAX_SHAPES, Match, Setup, Tracer};
use arena_engine::{Scenario, Side};
use subpy::{Event, Variables, Watch, with_stack};

const IDLE: &str = "def update(state):\n    return None\n";
const ROOM: &str = r#"
frames = 40
map = """
###########
#A.......B#
#.........#
#....~....#
#.........#
#....#....#
#.........#
#....+....#
###########
"""
a = { x = 2.5, y = 4.5, angle = 0 }
b = { angle = 180 }
missiles = [
    { owner = "b", x = 8.5, y = 2.5, angle = 180 },
    { owner = "b", x = 6.5, y = 4.5, angle = 180 },
    { owner = "a", x = 2.5, y = 1.2, angle = 270 },
    { owner = "a", x = 4.9, y = 7.5, angle = 0 },
    { owner = "a", x = 4.4, y = 7.5, angle = 0 },
]
"#;

fn room() -> Setup {
    Scenario::parse(ROOM).unwrap().into()
}

fn played(a: &str, b: &str, setup: &Setup, seed: u64) -> Match {
    let [a, b] = [a, b].map(|source| Bot::compile("bot", source).unwrap());
    let mut game = Match::new([&a, &b], setup, seed).unwrap();
    game.play();
    game
}

fn tell(source: &str) -> String {
    let (bot, idle) = (Bot::compile("bot", source).unwrap(), Bot::compile("idle", IDLE).unwrap());
    let mut game = match Match::new([&bot, &idle], &room(), 1) {
        Ok(game) => game,
        Err(errors) => {
            return format!("{:?}\n{}", errors[0].log, errors[0].error.render("bot.py", false));
        }
    };
    let mut told = String::new();
    while game.world().outcome().is_none() {
        let frame = game.world().frame();
        game.step();
        let turn = game.turn(Side::A);
        turn.prints.iter().for_each(|line| writeln!(told, "{frame}: {}", line.text).unwrap());
        turn.shapes.iter().for_each(|shape| writeln!(told, "{frame}: {shape:?}").unwrap());
    }
    for fault in game.faults(Side::A) {
        let (count, first, hint) =
            (fault.count, fault.first_frame, fault.hint.clone().unwrap_or(subpy::msg!("none")));
        writeln!(
            told,
            "line {:?}, {count} from frame {first}: {}: {}\n    hint: {hint}",
            fault.line, fault.kind, fault.message
        )
        .unwrap();
    }
    told
}

#[test]
fn bots_see_and_are_told_this() {
    insta::glob!("bots/*.py", |path| {
        let source = std::fs::read_to_string(path).unwrap();
        insta::assert_snapshot!(format!("{source}---\n{}", with_stack(|| tell(&source))));
    });
}

#[test]
fn printing_is_cut_at_its_limits_and_that_is_said_once() {
    let flood = "def update(state):\n    print('é' * 1500)\n    print('é' * 1500)\n";
    let game = played(flood, IDLE, &Scenario::default().with_frames(300).into(), 1);
    let (notices, lines): (Vec<_>, Vec<_>) =
        game.log(Side::A).iter().partition(|line| line.text.starts_with('['));
    let bytes = |frames: u32| -> usize {
        lines.iter().filter(|line| line.frame < frames).map(|line| line.text.len()).sum()
    };
    assert_eq!((notices.len(), notices[0].frame), (1, 0));
    assert_eq!(bytes(1), FRAME_PRINT_BYTES - 2);
    assert_eq!(bytes(300), MATCH_PRINT_BYTES / FRAME_PRINT_BYTES * bytes(1));
}

#[test]
fn shapes_are_bounded_beyond_the_usual_fuel_and_that_is_said_once() {
    let flood = "def update(state):\n    while True: draw_circle(1, 1, 1)\n";
    let usual = Setup::from(Scenario::default().with_frames(2));
    assert!(played(flood, IDLE, &usual, 1).log(Side::A).is_empty());
    let game = played(flood, IDLE, &Setup { fuel: 1_000_000, ..usual }, 1);
    assert_eq!(game.turn(Side::A).shapes.len(), MAX_SHAPES);
    let said = Vec::from_iter(game.log(Side::A).iter().map(|line| (line.frame, line.text)));
    assert_eq!(said, [(0, "[drawing cut: a bot can draw 16384 shapes a frame]".into())]);
}

#[test]
fn pieces_of_a_line_join_up_within_a_call_only() {
    let bot = "print('top', end='')\ndef update(state):\n    print('a\\n\\nb', end='')\n    \
        print(end='')\n    print('c\\r', end='')\n";
    let game = played(bot, IDLE, &Scenario::default().with_frames(2).into(), 1);
    let lines = game.log(Side::A).iter().map(|line| format!("{}:{}", line.frame, line.text));
    assert_eq!(Vec::from_iter(lines), ["0:top", "0:a", "0:", "0:bc\r", "1:a", "1:", "1:bc\r"]);
    assert_eq!(game.turn(Side::A).prints.iter().count(), 3);
}

#[test]
fn each_side_and_seed_has_its_own_random_stream() {
    let roll = format!("import random\nprint(random.random())\n{IDLE}");
    let rolls = |seed| {
        let game = played(&roll, &roll, &room(), seed);
        Side::BOTH.map(|side| game.log(side).to_vec()[0].text.clone())
    };
    let all: std::collections::BTreeSet<_> = (0..5).flat_map(rolls).collect();
    assert_eq!((all.len(), rolls(3)), (10, rolls(3)));
}

#[test]
fn every_kept_state_shows_its_own_frame_to_the_end() {
    let hoarder = "
kept = []
def update(state):
    me = state.me
    kept.append((state, me.x, me.reload))
    if state.frames_left == 1:
        for frame, (old, x, reload) in enumerate(kept):
            assert (old.frame, old.me.x) == (frame, x)
            if reload == 29:
                assert distance(x, old.me.y, old.my_missiles[-1].x, old.my_missiles[-1].y) < 0.3
        print('checked', len(kept))
    return {'drive': 'forward', 'steer': state.frame, 'fire': True, 'barrier': state.frame % 240 == 15}
";
    let open =
        Scenario::parse("map = 'open'\nframes = 600\na = { x = 10, y = 4, angle = 0 }").unwrap();
    let game = played(hoarder, IDLE, &open.into(), 1);
    assert_eq!(game.log(Side::A).to_vec()[0].text, "checked 600", "{:?}", game.faults(Side::A));
}

#[test]
fn a_bot_that_hoards_runs_out_of_memory_and_the_match_goes_on() {
    let hoarder = "kept = []\ndef update(state):\n    kept.append([0] * 50000)\n";
    let game = played(hoarder, IDLE, &room(), 1);
    assert_eq!((game.world().frame(), &*game.faults(Side::A)[0].kind), (40, "MemoryError"));
}

struct Lines(Vec<u32>);

impl Tracer for Lines {
    fn watching(&self) -> Watch {
        Watch::Values
    }

    fn trace(&mut self, event: Event<'_>) {
        if let Event::Line { line, .. } = event {
            self.0.push(line);
        }
    }

    fn inspect(&mut self, variables: Variables<'_>) {
        let all = variables.calls().flat_map(|call| call.locals()).chain(variables.globals());
        all.for_each(|(_, value)| drop(variables.show(value)));
    }
}

#[test]
fn watching_changes_nothing() {
    let source = include_str!("bots/helpers.py");
    let (traced, idle) =
        (Bot::compile_traced("bot", source).unwrap(), Bot::compile("bot", IDLE).unwrap());
    let mut watched = Match::new([&traced, &idle], &room(), 1).unwrap();
    let lines = Rc::new(RefCell::new(Lines(Vec::new())));
    watched.watch(Side::A, Some(lines.clone()));
    watched.play();
    let plain = played(source, IDLE, &room(), 1);
    assert_eq!(format!("{:?}", watched.report()), format!("{:?}", plain.report()));
    assert_eq!(lines.borrow().0[..2], [6, 8]);
}

/// The first frame of a bot that has this top level and returns this action.
fn first_turn(top_level: &str, action: &str) -> (arena_engine::Action, u64, Option<String>) {
    let source = format!("{top_level}\ndef update(state):\n    return {action}");
    let bot = Bot::compile("bot", &source).unwrap();
    let mut game = Match::new([&bot, &bot], &Setup::default(), 1).unwrap();
    game.step();
    let turn = game.turn(Side::A);
    (turn.action, turn.fuel, turn.fault.map(|fault| fault.kind.clone()))
}

#[test]
fn an_instance_in_an_action_is_as_true_as_python_says() {
    const CLASSES: &str = "from enum import IntEnum
class Way(IntEnum):
    EAST = 0
    SOUTH = 90
class Plain: pass
class Sized:
    def __init__(self, size): self.size = size
    def __len__(self): return self.size
class Wasteful:
    def __bool__(self):
        for _ in range(300): [[n] for n in range(20)]
        return False
class Endless:
    def __bool__(self):
        while True: pass";
    let flags = |action| {
        let (action, _, fault) = first_turn(CLASSES, action);
        (action.fire, action.barrier, fault)
    };
    assert_eq!(flags("{'fire': Plain(), 'barrier': Sized(0)}"), (true, false, None));
    assert_eq!(flags("{'fire': Way.EAST, 'barrier': Way.SOUTH}"), (false, true, None));
    assert_eq!(flags("{'fire': Wasteful(), 'barrier': Sized(2)}"), (false, true, None));
    assert_eq!(flags("{'fire': Sized(-1), 'barrier': 1}").2.unwrap(), "ValueError");
    let (action, fuel, fault) = first_turn(CLASSES, "{'barrier': True, 'fire': Endless()}");
    assert_eq!(
        (action.barrier, fuel, fault.unwrap()),
        (false, Setup::default().fuel, "OutOfFuel".into())
    );
    assert_eq!(first_turn(CLASSES, "{'steer': Way.SOUTH}").0, first_turn("", "{'steer': 90}").0);
}

#[test]
fn a_route_asked_for_again_costs_the_same_and_follows_the_field() {
    let source = "
def ask():
    before = fuel_left()
    route = find_path(4.5, 7.5, 6.5, 7.5)
    answer = len(route), before - fuel_left()
    route.clear()
    return answer

def update(state):
    first = ask()
    assert ask() == first
    print(first[0], state.grid[7][5] == BRICK)
";
    let game = played(source, IDLE, &room(), 1);
    assert!(game.faults(Side::A).is_empty());
    let mut lines: Vec<_> = game.log(Side::A).to_vec().into_iter().map(|line| line.text).collect();
    lines.dedup();
    assert_eq!(lines, ["4 True", "2 False"]);
}

#[test]
fn a_move_that_is_unpacked_leaves_those_that_are_kept_alone() {
    let source = "
def update(state):
    kept, unpacked = [], []
    for n in range(500):
        kept.append(predict_move(2.5, 4.5, n, 'forward', None))
        x, y, angle = predict_move(2.5, 4.5, n, 'forward', None)
        unpacked.append((x, y, angle))
    assert kept == unpacked and len(set(kept)) == 360
";
    assert!(played(source, IDLE, &room(), 1).faults(Side::A).is_empty());
}
