//! Completion and hover at a `$` in the source.

use arena_ide::{Mode, complete, hover};

fn at_cursor<T>(marked: &str, ask: fn(Mode, &str, usize) -> T) -> T {
    ask(Mode::Bot, &marked.replace('$', ""), marked.find('$').unwrap())
}

#[test]
fn completions() {
    let sources = [
        "def update(state):\n    state.$",
        "def update(s):\n    foe = s.enemy\n    if distance(foe.h$\n        pass",
        "def update(s):\n    print(f\"{s.incoming_missiles[0].$",
        "def aim(state):\n    return trace_shot(1, 2, 3).$",
        "def aim(state):\n    return state.me.$",
        "import heapq as h\nh.$",
        "from collections import deque, $",
        "import $",
        "def update(s):\n    return {\"$\"}",
        "def update(s):\n    return {\"drive\": \"f$\"}",
        "top = 1\ndef other(hidden):\n    pass\ndef update(state):\n    速さ = 1\n    x = $\n",
        "x = 1  # state.$",
        "x = 1.$",
    ];
    let show = |source: &str| {
        let labels: Vec<_> =
            at_cursor(source, complete).into_iter().take(11).map(|item| item.label).collect();
        format!("{source}\n=> {}\n", labels.join(" "))
    };
    insta::assert_snapshot!(sources.map(show).join("\n"));
}

const CLASSES: &str = "from dataclasses import dataclass
from enum import Enum
class Mode(Enum):
    HUNT = 1
@dataclass
class Vec:
    'A point.'
    x: float
    y: float = 0
class Bot:
    def __init__(self):
        self.goal = Vec(1)
        self.__mode = Mode.HUNT
    def step(self, state, lead=1):
        'One frame.'
        HERE
bot = Bot()
def update(s):
    return bot.step(s)
";

#[test]
fn own_classes() {
    let completed =
        ["self.$", "self.goal.$", "Mode.$", "self.__mode.$", "state.me.h$", "x = $", "def __$"];
    let complete = |line: &str| {
        let items = at_cursor(&CLASSES.replace("HERE", line), complete);
        let labels: Vec<_> = items.into_iter().take(7).map(|item| item.label).collect();
        format!("{line}\n=> {}\n", labels.join(" "))
    };
    let hovered =
        ["V$ec", "se$lf", "self.st$ep", "Bot.st$ep", "self.go$al = Vec(2)", "self.__m$ode"];
    let hover = |line: &str| {
        let (item, _) = at_cursor(&CLASSES.replace("HERE", line), hover).expect(line);
        format!("{line}\n=> {}\n{}\n", item.detail, item.doc)
    };
    insta::assert_snapshot!(
        completed.map(complete).join("\n") + "\n" + &hovered.map(hover).join("\n")
    );
}

#[test]
fn hovers() {
    let sources = [
        "def update(s):\n    s.enemy.re$load",
        "def update(s):\n    foe = s.enemy\n    f$oe",
        "angle_d$iff(1, 2)",
        "TANK_RADIUS$",
        "from math import hypot as h\n$h",
        "def aim(x, lead=1):\n    'Aims ahead.'\na$im(1)",
        "[].so$rt()",
        "unkno$wn",
    ];
    let show = |source: &str| match at_cursor(source, hover) {
        Some((item, _)) => format!("{source}\n=> {}\n{}\n", item.detail, item.doc),
        None => format!("{source}\n=> nothing\n"),
    };
    insta::assert_snapshot!(sources.map(show).join("\n"));
}

#[test]
fn the_cursor_can_be_anywhere() {
    let source = "\u{feff}def update(s):\r\n\tあ = f\"{s.me.x}\" # 😀\r\n\treturn {'drive': (s.\n";
    for (offset, _) in source.char_indices() {
        let items = complete(Mode::Bot, source, offset);
        assert!(items.iter().all(|item| !item.label.contains("typing")));
        assert!(
            hover(Mode::Bot, source, offset).is_none_or(|(_, span)| span.start as usize <= offset)
        );
    }
}
