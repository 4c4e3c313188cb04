//! What is amiss with bots that do play: their warnings, their faults, and a tank that never acts.
//!
//! Each block of text starts with a blank line, and there is no text if all is well.

use std::path::Path;

use arena_bot::{Fault, Match};
use arena_engine::Side;
use subpy::Diagnostic;
use subpy_message::{Message, msg};

use crate::bots::BotFile;
use crate::terminal::{self, WARNING, grouped, note_line, printable};
use crate::{misnamed, summary};

const MOST_FAULTS_SHOWN: usize = 10;
/// Columns and rows. Faults that do not fit this are named again at the end, in short.
const SMALL_SCREEN: (usize, usize) = (80, 22);
/// So many of each bot's are named then.
const MOST_FAULTS_RECALLED: usize = 3;

/// What `arena check` would say of these bots.
pub fn warnings(files: &[BotFile]) -> String {
    let mut texts: Vec<_> = files.iter().map(|file| warnings_beside(file, &[])).collect();
    texts.dedup();
    texts.concat()
}

/// All the troubles of a match that has been played. The gravest come last, to stay on the screen.
pub fn of_match(files: &[BotFile; 2], game: &Match) -> String {
    let mut warnings = Side::BOTH.map(|s| warnings_beside(&files[s], game.faults(s))).to_vec();
    warnings.dedup();
    let mut text = warnings.concat();
    let report = game.report();
    let who = Side::BOTH.map(|side| summary::who(&report, side));
    text.extend(idle_tanks(files, game).map(|note| format!("\n{}", note_line(note))));
    let whole = Side::BOTH.map(|side| faults(&who[side], &files[side], game.faults(side))).concat();
    text += &whole;
    if textwrap::wrap(&whole, SMALL_SCREEN.0).len() > SMALL_SCREEN.1 {
        text += &format!("\n{WARNING}{}{WARNING:#}\n", msg!("The first faults, in short:"));
        for side in Side::BOTH {
            let first = game.faults(side).iter().take(MOST_FAULTS_RECALLED);
            text.extend(first.map(|fault| in_short(side, &files[side], fault)));
        }
    }
    text
}

/// Names each player's bot that never acted, unless its faults explain that.
pub fn idle_tanks(files: &[BotFile; 2], game: &Match) -> impl Iterator<Item = Message> {
    let is_idle = |&side: &Side| {
        let faulty_frames: u32 = game.faults(side).iter().map(|fault| fault.count).sum();
        !game.has_acted(side) && faulty_frames < game.world().frame() && !files[side].is_built_in()
    };
    Side::BOTH.into_iter().filter(is_idle).map(|side| never_acted(&files[side].label))
}

/// Says that a bot asked for nothing in any frame.
pub fn never_acted(bot: &str) -> Message {
    msg!(
        "{bot}: your tank never acted. It acts on what `update` returns, such as \
         {{\"fire\": True}}."
    )
}

/// Leaves out what is said of a line that had one of `faults`, which says it better.
fn warnings_beside(file: &BotFile, faults: &[Fault]) -> String {
    if file.is_built_in() {
        return String::new();
    }
    let is_news = |found: &Diagnostic| {
        let place = (file.code.path(found.span.file), Some(file.code.line(found.span)));
        !found.is_error() || faults.iter().all(|fault| (fault.file.as_deref(), fault.line) != place)
    };
    let found: Vec<_> = arena_bot::check_files(&file.code).into_iter().filter(is_news).collect();
    let blocks = [
        misnamed::newer_copy(Path::new(&file.label)).map(note_line),
        (!found.is_empty()).then(|| file.render(&found)),
    ];
    blocks.iter().flatten().map(|block| format!("\n{}\n", block.trim_end())).collect()
}

/// Each fault with its source line.
fn faults(who: &str, file: &BotFile, faults: &[Fault]) -> String {
    let mut text = String::new();
    for fault in faults.iter().take(MOST_FAULTS_SHOWN) {
        let heading = msg!(fault.count =>
            "{who} stood idle in frame {first}:",
            "{who} stood idle in {frames} frames, first in frame {first}:",
            first = fault.first_frame, frames = grouped(fault.count.into()));
        let shown = fault.render(&file.label, &file.code, terminal::stderr_has_color());
        text += &format!("\n{heading}\n{}\n", shown.trim_end());
    }
    if let more @ 1.. = faults.len().saturating_sub(MOST_FAULTS_SHOWN) {
        let rest = msg!(more =>
            "{who} had {more} more fault, which --json lists",
            "{who} had {more} more faults, which --json lists");
        text += &format!("\n{rest}\n");
    }
    text
}

fn in_short(side: Side, file: &BotFile, fault: &Fault) -> String {
    const MOST_CHARS: usize = 100;
    let line = fault.line.map(|line| format!(":{line}")).unwrap_or_default();
    let message: String = fault.message.to_string().chars().take(MOST_CHARS).collect();
    let name = file.code.name(file.file(fault.file.as_deref()), &file.label);
    let said = format!("{name}{line}: {}: {message}", fault.kind);
    format!("{0}{1}{0:#} {2}\n", terminal::SIDES[side], side.letter(), printable(&said))
}
