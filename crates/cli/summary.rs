//! One match, told for a person.

use std::io::{Result, Write};
use std::ops::Range;

use arena_bot::{Ending, FRAMES_A_SECOND, LogLine, Report, SideReport};
use arena_engine::{Cell, Side, Terrain, Vec2, World};
use subpy_message::{Message, msg};

use crate::counts;
use crate::table::Table;
use crate::terminal::{self, FAINT, GOOD, SIDES, WARNING, grouped, printable};

/// Both bots' prints, in the order of their frames.
pub fn write_prints(out: &mut impl Write, report: &Report) -> Result<()> {
    let mut logs = Side::BOTH.map(|side| report.side(side).log.iter().peekable());
    loop {
        let next = Side::BOTH.into_iter().filter_map(|side| Some((logs[side].peek()?.frame, side)));
        let Some((_, side)) = next.min_by_key(|&(frame, _)| frame) else { break };
        logs[side].next().map_or(Ok(()), |line| writeln!(out, "{}", print_line(side, &line)))?;
    }
    if report.a.log.is_empty() && report.b.log.is_empty() { Ok(()) } else { writeln!(out) }
}

/// A printed line, with its side and frame.
pub fn print_line(side: Side, line: &LogLine) -> String {
    let (style, letter, text) = (SIDES[side], side.letter(), printable(&line.text));
    let frame = msg!("frame {frame:<4}", frame = line.frame);
    format!("{style}{letter}{style:#} {FAINT}{frame}{FAINT:#} {text}")
}

/// The final field, who won and why, and each bot's numbers. Fuel shows only if bots ran.
pub fn write_result(out: &mut impl Write, report: &Report, world: &World) -> Result<()> {
    let field = world.field();
    write!(out, "{}", field_picture(world, 0..field.width(), 0..field.height()))?;
    writeln!(out, "\n{}\n", headline(report))?;
    let mut table = Table::new(1, [""]);
    table.extend_row([
        msg!("hp"),
        msg!("shots"),
        msg!("hits"),
        msg!("by bounce"),
        msg!("on itself"),
    ]);
    let bots_ran = report.a.fuel_total > 0;
    if bots_ran {
        table.extend_row([msg!("most fuel"), msg!("mean fuel"), msg!("faults")]);
    }
    for side in Side::BOTH {
        let &SideReport { hp, tally, fuel_max, fuel_total, faults, .. } = report.side(side);
        table.row([who(report, side)]);
        let numbers = [hp.into(), tally.shots, tally.hits, tally.bounce_hits, tally.self_hits];
        table.extend_row(numbers.map(|number| grouped(number.into())));
        if bots_ran {
            let faults = faults.iter().map(|fault| u64::from(fault.count)).sum();
            table.extend_row(
                [fuel_max, fuel_total / u64::from(report.frames.max(1)), faults].map(grouped),
            );
        }
    }
    let identity = msg!("seed {seed}, hash {hash}", seed = report.seed, hash = report.hash);
    writeln!(out, "{table}\n{FAINT}{identity}{FAINT:#}")
}

/// Who won and why, in one sentence.
pub fn headline(report: &Report) -> Message {
    let frames = counts::frames(report.frames.into());
    let length = msg!(
        "{frames} ({seconds:.1} s)",
        seconds = f64::from(report.frames) / f64::from(FRAMES_A_SECOND)
    );
    match report.ending() {
        Ending::Survived(side) => msg!(
            "{winner} {GOOD}wins{GOOD:#}: {loser} was destroyed after {length}.",
            winner = who(report, side),
            loser = who(report, side.other())
        ),
        Ending::MoreHp(side) => msg!(
            "{winner} {GOOD}wins{GOOD:#}: it had more hp when time ran out after {length}.",
            winner = who(report, side)
        ),
        Ending::NearerCentre(side) => msg!(
            "{winner} {GOOD}wins{GOOD:#}: with equal hp, it was nearer the centre when time ran \
             out after {length}.",
            winner = who(report, side)
        ),
        Ending::BothDestroyed => {
            msg!("{WARNING}A draw{WARNING:#}: both tanks were destroyed after {length}.")
        }
        Ending::Level => {
            msg!("{WARNING}A draw{WARNING:#}: time ran out with the tanks level after {length}.")
        }
    }
}

/// A bot's name and side, in its colour.
pub fn who(report: &Report, side: Side) -> String {
    let style = SIDES[side];
    format!("{style}{} ({}){style:#}", printable(report.side(side).name), side.letter())
}

/// A part of the field. Each cell is two columns wide, which looks about square and keeps close
/// tanks apart.
pub fn field_picture(world: &World, xs: Range<i32>, ys: Range<i32>) -> String {
    let (field, mut picture) = (world.field(), String::new());
    let is_at = |point: Vec2, cell: Cell, half: i32| {
        ((point.x * 2).to_num::<i32>(), point.y.to_num::<i32>()) == (cell.x * 2 + half, cell.y)
    };
    for y in ys {
        for (cell, half) in xs.clone().flat_map(|x| [0, 1].map(|half| (Cell::new(x, y), half))) {
            let tank =
                Side::BOTH.into_iter().find(|&s| is_at(world.tanks()[s].position, cell, half));
            let missile = world.missiles().iter().find(|m| is_at(m.position(), cell, half));
            let (letter, style) = match (tank, missile, field.terrain(cell)) {
                (Some(side), ..) => (side.letter(), SIDES[side]),
                (_, Some(missile), _) => ('*', SIDES[missile.owner]),
                (.., Terrain::Empty) => (if half == 0 { '.' } else { ' ' }, FAINT),
                (.., Terrain::Brick) if half == 1 && field.durability(cell) == 1 => (' ', FAINT),
                (.., terrain) => (terrain.letter(), terminal::TERRAIN[terrain as usize]),
            };
            picture += &format!("{style}{letter}{style:#}");
        }
        picture.push('\n');
    }
    picture
}
