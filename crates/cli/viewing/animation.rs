//! A match that moves in the terminal.
//!
//! Each picture is drawn over the last with cursor movements alone. No mode of the terminal is
//! ever changed, so there is none to restore, however the command is stopped.

use std::io::{self, IsTerminal, Write};
use std::time::{Duration, Instant};
use std::{env, thread};

use anstream::AutoStream;
use anstream::adapter::strip_str;
use arena_bot::{FRAMES_A_SECOND, PlayedFrame};
use arena_engine::constants::MAX_HP;
use arena_engine::{Side, World};
use subpy_message::msg;
use terminal_size::{Height, Width, terminal_size_of};
use unicode_width::UnicodeWidthChar;

use crate::summary;
use crate::terminal::{self, FAINT, SIDES, printable};

const BETWEEN_PICTURES: Duration = Duration::from_millis(30);
/// One for each tank, one for the frame, and one for the cursor to rest on.
const OTHER_LINES: i32 = 4;

/// Dropping it wipes the last picture.
pub struct Animation {
    names: [String; 2],
    frame_time: Duration,
    started: Instant,
    /// When the next picture may come, counted from the start.
    next: Duration,
    /// The latest line that each bot has printed.
    prints: [String; 2],
    lines_drawn: usize,
}

impl Animation {
    /// It is drawn on stderr, which leaves stdout to the result.
    pub fn start(names: [&str; 2], speed: f64) -> Option<Self> {
        if !io::stderr().is_terminal() || env::var_os("TERM").is_some_and(|term| term == "dumb") {
            terminal::note(msg!("--show needs a terminal, so it is skipped"));
            return None;
        }
        Some(Self {
            names: names.map(|name| printable(name).into_owned()),
            frame_time: Duration::from_secs_f64(1.0 / f64::from(FRAMES_A_SECOND) / speed),
            started: Instant::now(),
            next: Duration::ZERO,
            prints: Default::default(),
            lines_drawn: 0,
        })
    }

    pub fn add(&mut self, frame: &PlayedFrame) {
        for (latest, turn) in self.prints.iter_mut().zip(frame.turns.iter().flatten()) {
            if let Some(line) = turn.prints.iter().next_back() {
                *latest = printable(&line.text).replace('\t', " ");
            }
        }
        let due = self.frame_time * frame.world.frame();
        if due >= self.next {
            self.next = due + BETWEEN_PICTURES;
            thread::sleep(due.saturating_sub(self.started.elapsed()));
            let size = terminal_size_of(io::stderr()).unwrap_or((Width(80), Height(24)));
            self.draw(&self.picture(frame.world, size.0.0.into(), size.1.0.into()));
        }
    }

    /// No line is wider than the terminal, as one that wrapped would upset the count of lines.
    fn picture(&self, world: &World, columns: i32, lines: i32) -> String {
        // A field that does not fit is cut to the part around the first tank.
        let part = |centre: i32, room: i32, whole: i32| {
            let room = room.clamp(0, whole);
            let start = (centre - room / 2).clamp(0, whole - room);
            start..start + room
        };
        let (field, focus) = (world.field(), world.tanks()[Side::A].position);
        let xs = part(focus.x.to_num(), (columns - 1) / 2, field.width());
        let ys = part(focus.y.to_num(), lines - OTHER_LINES, field.height());
        let mut picture = summary::field_picture(world, xs, ys);

        let mut add_line = |style, text: String| {
            let mut room = columns - 1;
            let fits = |c: &char| {
                room -= c.width().unwrap_or(0) as i32;
                room >= 0
            };
            let text: String = text.chars().take_while(fits).collect();
            picture += &format!("{style}{text}{style:#}\n");
        };
        for side in Side::BOTH {
            let (tank, name, print) = (&world.tanks()[side], &self.names[side], &self.prints[side]);
            let arrow = ['→', '↘', '↓', '↙', '←', '↖', '↑', '↗']
                [(tank.angle.tenths() as usize + 225) / 450 % 8];
            let hp = "█".repeat(tank.hp.into()) + &"░".repeat((MAX_HP - tank.hp).into());
            let barrier = if tank.barrier() { "barrier" } else { "" };
            add_line(
                SIDES[side],
                format!("{} {arrow} {hp} {name} {barrier:7} {print}", side.letter()),
            );
        }
        add_line(FAINT, msg!("frame {frame}; Ctrl-C stops", frame = world.frame()).to_string());
        picture
    }

    fn draw(&mut self, picture: &str) {
        let plain;
        let picture = if terminal::stderr_has_color() {
            picture
        } else {
            plain = strip_str(picture).to_string();
            &plain
        };
        let up =
            if self.lines_drawn > 0 { format!("\x1b[{}A", self.lines_drawn) } else { "".into() };
        let text = format!("\r{up}{}\x1b[J", picture.replace('\n', "\x1b[K\n"));
        self.lines_drawn = picture.lines().count();
        // The match and its files matter more than its picture.
        let _ = AutoStream::always_ansi(io::stderr()).write_all(text.as_bytes());
    }
}

impl Drop for Animation {
    fn drop(&mut self) {
        if self.lines_drawn > 0 {
            self.draw("");
        }
    }
}

#[test]
fn a_picture_fits_the_terminal() {
    let animation = Animation {
        names: ["戦車".repeat(9), "b".into()],
        frame_time: Duration::ZERO,
        started: Instant::now(),
        next: Duration::ZERO,
        prints: [String::new(), "hello".into()],
        lines_drawn: 0,
    };
    let world = arena_engine::Scenario::from(arena_engine::Map::named("open").unwrap()).world(1);
    let picture = strip_str(&animation.picture(&world, 28, 9)).to_string();
    insta::assert_snapshot!(picture);
}
